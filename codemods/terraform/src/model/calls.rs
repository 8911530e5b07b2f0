//! The tree of module calls.

use iacfix_engine::{SourcePathBuf, folder_of};

use super::module::MAX_INSTANCES;
use super::reads::Reads;
use super::survey::is_local_source;
use super::{Block, Expr, Identity, Module, Role, Section, Site, closure};

/// The resources of some types, in the files that don't sort after one.
pub struct Wanted<'p> {
    types: Vec<&'p str>,
    last_file: &'p str,
    pub identity: Identity,
}

impl<'p> Wanted<'p> {
    /// Those that can stand before any block of this module.
    pub fn up_to(module: Module<'p>, types: Vec<&'p str>) -> Self {
        let last_file = module.files().next_back().map_or("", |file| file.path.as_str());
        Self { identity: Identity::of((&types, last_file)), types, last_file }
    }

    pub fn sites_in(&self, module: Module<'p>) -> impl Iterator<Item = Site<'p>> {
        let all = self.types.iter().flat_map(move |name| module.sites_of_type(Section::Resource, name));
        all.filter(|site| site.file.path.as_str() <= self.last_file)
    }
}

impl<'p> Module<'p> {
    /// The call that this handle was reached through. An answer of `None` is complete only for a root.
    pub fn call(self) -> Option<Site<'p>> {
        if self.role() == Role::Open {
            Reads::CALLER.note();
        }
        self.own_call()
    }

    /// For what the answer is the same whoever calls an open module.
    pub(super) fn own_call(self) -> Option<Site<'p>> {
        if let Role::Called { call, .. } = self.role() { Some(call) } else { None }
    }

    /// The calls that this handle was reached through, from the nearest.
    pub(super) fn own_calls(self) -> impl Iterator<Item = Site<'p>> {
        std::iter::successors(self.own_call(), |call| call.module.own_call())
    }

    /// The names of those calls, which all their instances share.
    pub fn call_path(self) -> Vec<&'p str> {
        self.own_calls().map(Site::name).collect()
    }

    /// This module and each that calls it, up to the root.
    pub fn with_ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |module| Some(module.call()?.module))
    }

    pub fn root(self) -> Self {
        self.with_ancestors().last().unwrap_or(self)
    }

    /// This module and every one in sight that it calls, directly or not.
    pub fn with_descendants(self) -> Vec<Self> {
        closure([self], |module| module.sites(Section::Module).filter_map(|call| call.called_module(None)))
    }

    /// Every module in sight that is in one state with this one.
    pub fn family(self) -> &'p [Self] {
        let root = self.root();
        self.project().indexes.families.get(root, || self.project().keep_all(&root.with_descendants()))
    }

    /// How many such resources its folder declares, with those that it calls, each time that it does. It reads no values,
    /// and stops at two.
    pub fn declarations_below(self, wanted: &Wanted<'p>) -> usize {
        let (project, key) = (self.project(), (self.path().as_str(), wanted.identity));
        if let Some(&known) = project.indexes.counts.borrow().get(&key) {
            return known;
        }
        // A module that calls itself counts as many.
        project.indexes.counts.borrow_mut().insert(key, 2);
        let own = wanted.sites_in(self).take(2).count();
        let called = self.sites(Section::Module).filter_map(|call| call.called_module(None));
        let count =
            called.fold(own, |count, module| if count < 2 { count + module.declarations_below(wanted) } else { count });
        project.indexes.counts.borrow_mut().insert(key, count.min(2));
        count.min(2)
    }

    /// Every `module` block in the project that calls this folder, each in its open module.
    pub fn callers(self) -> Vec<Site<'p>> {
        self.calls_in(self.files_calling())
    }

    /// The same, though it has a backend. Terraform only warns of that.
    pub(super) fn callers_despite_backend(self) -> Vec<Site<'p>> {
        self.calls_in(self.project().files_calling(self.path()))
    }

    fn calls_in(self, files: &[SourcePathBuf]) -> Vec<Site<'p>> {
        let project = self.project();
        let calls = files.iter().flat_map(|file| project.open_module(folder_of(file)).sites_in(file));
        calls.filter(|call| call.source_folder().is_some_and(|path| path == self.path())).collect()
    }

    /// Those that seem to, by their text.
    pub fn files_calling(self) -> &'p [SourcePathBuf] {
        // Only a root has a backend. That spares most runs on a few files the search of the project.
        if self.backend().is_some() {
            return &[];
        }
        self.project().files_calling(self.path())
    }
}

impl<'p> Site<'p> {
    /// The module in sight that this `module` block calls. `None` if it is missing, not installed, or calls itself.
    pub fn called_module(self, key: Option<&'p str>) -> Option<Module<'p>> {
        let (project, call) = (self.module.project(), Site { bindings: None, ..self });
        if self.section() != Section::Module {
            return None;
        }
        project.indexes.called.get((call, key), || {
            let folder = project.folder(&call.source_folder().or_else(|| call.installed_folder())?);
            let mut chain = [call].into_iter().chain(call.module.own_calls());
            let is_endless =
                chain.any(|it| it.module.path() == folder.path) || project.modules.borrow().len() > MAX_INSTANCES;
            let instance = key.and_then(|key| call.block()?.instance(key));
            let role = Role::Called { call: instance.map_or(call, |instance| instance.site), key };
            (!folder.files.is_empty() && !is_endless).then(|| project.module(folder, role))
        })
    }

    /// What this `module` block gives a variable.
    pub(super) fn passes(self, variable: &str) -> Option<Expr<'p>> {
        Some(self.block()?.attribute(variable)?.value())
    }

    /// The folder of a local module.
    pub fn source_folder(self) -> Option<SourcePathBuf> {
        let source = self.module_source().filter(|source| is_local_source(source))?;
        Some(self.module.path().join_normalized(source))
    }

    pub fn module_source(self) -> Option<&'p str> {
        if self.section() != Section::Module {
            return None;
        }
        match self.overriders().next() {
            None => self.quoted_argument("source"),
            Some(_) => self.passes("source")?.literal(),
        }
    }
}

impl<'p> Block<'p> {
    /// This block, and then each `module` block on the way up, as far as its handle was reached through calls.
    pub fn with_calls(self) -> Vec<Self> {
        std::iter::successors(Some(self), |block| block.module().own_call()?.block()).collect()
    }

    /// This block in another handle of its module.
    pub fn within(self, module: Module<'p>) -> Self {
        Self { site: Site { module, bindings: None, ..self.site }, ..self }
    }
}
