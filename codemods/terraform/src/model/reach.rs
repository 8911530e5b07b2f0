//! The declarations that some others can have a bearing on, judged by names alone. It errs towards yes.

use std::sync::Arc;

use iacfix_engine::{Document, Focus, SourcePath, folder_of};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Block, Expr, FileKind, Module, Project, Section, Site, closure, distinct};

/// Calls can multiply. Past this, it is quicker to check everything.
const MAX_STEPS: usize = 200_000;

/// What a [`Focus`] is on, and all that is made from that or waits for it.
#[derive(Default)]
pub struct Reach {
    /// By folder.
    addresses: FxHashMap<String, FxHashSet<String>>,
    /// The types, as the facts spell them, whose blocks matter to a check that searches for them.
    types: FxHashSet<String>,
}

impl Reach {
    /// `None` if it could be anything.
    pub fn of<'p>(focus: &Focus, project: &'p Project<'p>) -> Option<Self> {
        let mut search = Search::default();
        for (path, earlier) in &focus.files {
            search.start(project, path, earlier.clone())?;
        }
        // A syntax error beside a named file is an error of the run, if any rule needs the block.
        let named = distinct(search.open.iter().map(|site| site.module).filter(|_| focus.needs_a_place));
        if named.into_iter().flat_map(Module::files).any(|file| file.damage().is_some()) {
            return None;
        }
        let starts = search.open.clone();
        while let Some(site) = search.open.pop() {
            search.follow(site).filter(|()| search.seen.len() < MAX_STEPS)?;
        }
        let mut reach = Self::default();
        search.seen.iter().chain(&search.put_off).for_each(|&site| reach.insert(site));

        // A block that a check searches for is a place of its finding, with the calls that lead to it, and no more.
        let sought = if focus.needs_a_place { with_called(starts) } else { Vec::from_iter(search.seen) };
        let types = sought.into_iter().filter(|site| site.section().has_provider()).map(Site::full_type);
        reach.types = types.chain(search.removed_types).map(str::to_owned).collect();
        Some(reach)
    }

    fn insert(&mut self, site: Site) {
        self.addresses.entry(site.module.path().to_string()).or_default().insert(site.address().to_owned());
    }

    pub fn has(&self, site: Site) -> bool {
        self.addresses.get(site.module.path().as_str()).is_some_and(|all| all.contains(site.address()))
    }

    pub fn has_type(&self, name: &str) -> bool {
        self.types.contains(name)
    }
}

#[derive(Default)]
struct Search<'p> {
    seen: FxHashSet<Site<'p>>,
    open: Vec<Site<'p>>,
    /// The modules that are reached in all their parts.
    whole: FxHashSet<Module<'p>>,
    /// The modules that are reached in any.
    entered: FxHashSet<Module<'p>>,
    /// These are reached, and lead no further.
    put_off: Vec<Site<'p>>,
    removed_types: Vec<&'p str>,
}

/// Each step gives `None` if it meets something whose bearing can't be followed.
impl<'p> Search<'p> {
    fn start(&mut self, project: &'p Project<'p>, path: &SourcePath, earlier: Option<Arc<Document>>) -> Option<()> {
        let module = (FileKind::of(path)? == FileKind::Module).then(|| project.open_module(folder_of(path)))?;
        let sites = module.sites_in(path);
        // An override is no site of its own.
        if sites.len() != project.file(path).outline.declarations.len() {
            return None;
        }
        let (mut unchanged, mut olds) = (FxHashSet::default(), FxHashMap::default());
        if let Some(file) = earlier.map(|document| project.revision(path, document)) {
            for old in file.outline.declarations.iter().map(|declaration| module.site((file, declaration))) {
                unchanged.insert((old.address(), old.text()));
                olds.insert(old.address(), old);
                if module.declared(old.address()).next().is_none() {
                    self.removed_types.push(old.section().has_provider().then(|| old.full_type())?);
                }
            }
        }
        for site in sites.into_iter().filter(|site| !unchanged.contains(&(site.address(), site.text()))) {
            if site.section() == Section::Other && !matches!(site.address(), "moved" | "removed") {
                return None;
            }
            match olds.get(site.address()).and_then(|old| old.own_block()).zip(site.own_block()) {
                Some((old, new)) if is_only_put_off(old, new) => self.put_off.push(site),
                _ => self.add(site),
            }
        }
        Some(())
    }

    fn add(&mut self, site: Site<'p>) {
        self.open.extend(self.seen.insert(site).then_some(site));
    }

    fn add_whole(&mut self, module: Module<'p>) {
        if self.whole.insert(module) {
            module.all_sites().for_each(|site| self.add(site));
        }
    }

    fn follow(&mut self, site: Site<'p>) -> Option<()> {
        let module = site.module;
        self.enter(module);
        match site.section() {
            Section::Other if site.type_name() == "provider" => self.add_whole(module),
            Section::Other => {}
            Section::Output => {
                let calls = match module.own_call() {
                    Some(call) => vec![call],
                    None if module.may_be_read_by_state() => return None,
                    None => module.callers_despite_backend(),
                };
                calls.into_iter().for_each(|call| self.add_readers_of_call(call, Some(site.name())));
            }
            Section::Module if let Some(called) = site.called_module(None) => self.add_whole(called),
            // The index of mentions has no such type as `data.http`.
            section if section.has_provider() && !site.type_name().contains('_') => return None,
            _ => module.mentioning(site.address()).for_each(|reader| self.add_reader(reader, site.address())),
        }
        Some(())
    }

    /// A call passes what it reads to some of its module's variables.
    fn add_reader(&mut self, reader: Site<'p>, address: &str) {
        let is_local = reader.source_folder().is_some();
        let Some((called, call)) =
            reader.called_module(None).filter(|_| is_local).and_then(|it| Some((it, reader.block()?)))
        else {
            return self.add(reader);
        };
        let reads = |value: Expr| address.split('.').all(|word| value.text().contains(word));
        if call.children().next().is_some() {
            return self.add(reader);
        }
        for argument in call.attributes().filter(|argument| reads(argument.value())) {
            // What is no variable is `count`, `depends_on` or the like.
            self.add(called.declaration(Section::Variable, "", argument.name()).unwrap_or(reader));
        }
    }

    /// Those that may read this output, or without one, those that take the call as a whole.
    fn add_readers_of_call(&mut self, call: Site<'p>, output: Option<&str>) {
        for reader in call.module.mentioning(call.address()) {
            let reads = |layer: Site| {
                let mut rests = layer.text().split(call.address()).skip(1).peekable();
                rests.peek().is_none()
                    || rests.any(|rest| output_named_by(rest).is_none_or(|name| Some(name) == output))
            };
            if reader.overriders().chain([reader]).any(reads) {
                self.add_reader(reader, call.address());
            }
        }
        self.enter(call.module);
    }

    /// Whatever takes a call as a whole, as `depends_on` does, waits for everything in it.
    fn enter(&mut self, module: Module<'p>) {
        if self.entered.insert(module) {
            calls_of(module).into_iter().for_each(|call| self.add_readers_of_call(call, None));
        }
    }
}

/// For what follows the address of a call. `None` for an index, a splat or nothing.
fn output_named_by(rest: &str) -> Option<&str> {
    let name = rest.strip_prefix('.')?.split(|it: char| !it.is_alphanumeric() && !matches!(it, '_' | '-')).next()?;
    name.starts_with(|first: char| !first.is_ascii_digit()).then_some(name)
}

fn with_called(sites: Vec<Site>) -> Vec<Site> {
    closure(sites, |site| site.called_module(None).into_iter().flat_map(Module::all_sites))
}

fn calls_of(module: Module) -> Vec<Site> {
    module.own_call().map_or_else(|| module.callers(), |call| vec![call])
}

/// Whether a block has only gained things to wait for, or `create_before_destroy`. That changes no value, and takes no
/// order away.
fn is_only_put_off(old: Block, new: Block) -> bool {
    fn contents(block: Block<'_>) -> Vec<&str> {
        let arguments = block.attributes().filter(|it| !matches!(it.name(), "depends_on" | "create_before_destroy"));
        let nested = block.children().flat_map(|child| match child.keyword() {
            "lifecycle" => contents(child),
            _ => vec![&block.site.file.text[child.node.span.clone()]],
        });
        arguments.flat_map(|it| [it.name(), it.value().text()]).chain(nested).collect()
    }
    fn awaited(block: Block<'_>) -> Option<Vec<&str>> {
        let entries = block.value("depends_on").map_or(Some(Vec::new()), Expr::elements)?;
        Some(entries.into_iter().map(Expr::text).collect())
    }
    let keeps_order = awaited(old).zip(awaited(new)).is_some_and(|(old, new)| old.iter().all(|it| new.contains(it)));
    keeps_order && contents(old) == contents(new)
}
