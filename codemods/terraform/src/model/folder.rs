//! A module's files, and the declarations in them.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ops::Range;

use iacfix_engine::{Location, ReadError, SourcePath, SourcePathBuf};
use iacfix_grammars::SyntaxError;
use iacfix_grammars::hcl::{self, Entry, Item};

use super::{Attribute, Block, Module, Project, identified_by};
use crate::editor::Lines;

pub fn is_terraform(path: &SourcePath) -> bool {
    matches!(path.extension(), Some("tf" | "tofu")) && path.file_name().is_some_and(|name| !name.starts_with('.'))
}

pub(super) struct Folder<'p> {
    project: &'p Project<'p>,
    pub path: SourcePathBuf,
    files: Vec<(SourcePathBuf, OnceCell<File>)>,
    overrides: Vec<(SourcePathBuf, OnceCell<File>)>,
    json_files: Vec<SourcePathBuf>,
    by_kind: OnceCell<HashMap<&'p str, Vec<Place<'p>>>>,
    by_address: OnceCell<HashMap<&'p str, Vec<Place<'p>>>>,
    by_mention: OnceCell<HashMap<&'p str, Vec<Place<'p>>>>,
}

pub(super) type Place<'p> = (&'p File, &'p Declaration);

impl<'p> Folder<'p> {
    pub fn new(project: &'p Project<'p>, path: &SourcePath) -> Self {
        let outside = path.starts_with("..");
        let all = if outside { Vec::new() } else { project.sources.files_in(path) };
        // OpenTofu reads `a.tofu` in place of `a.tf`.
        let shadowed = |file: &SourcePath| {
            file.extension() == Some("tf") && all.binary_search(&file.with_extension("tofu")).is_ok()
        };
        let files = all.iter().filter(|file| is_terraform(file) && !shadowed(file));
        let (overrides, files) =
            files.map(|file| (file.clone(), OnceCell::new())).partition(|(file, _)| is_override(file));
        let is_json = |file: &&SourcePathBuf| [".tf.json", ".tofu.json"].iter().any(|end| file.as_str().ends_with(end));
        Self {
            project,
            path: path.to_owned(),
            files,
            overrides,
            by_kind: OnceCell::new(),
            json_files: all.iter().filter(is_json).cloned().collect(),
            by_address: OnceCell::new(),
            by_mention: OnceCell::new(),
        }
    }

    pub fn paths(&self) -> impl Iterator<Item = &SourcePathBuf> {
        self.files.iter().map(|(path, _)| path)
    }

    /// Every declaration, but those of override files.
    pub fn places(&'p self) -> impl Iterator<Item = Place<'p>> {
        self.files.iter().flat_map(|file| self.load(file))
    }

    /// Reads only that file.
    pub fn places_in(&'p self, path: &SourcePath) -> impl Iterator<Item = Place<'p>> + use<'p> {
        let found = self.files.binary_search_by(|(other, _)| other.as_relative_path().cmp(path));
        found.into_iter().flat_map(|at| self.load(&self.files[at]))
    }

    fn load(&'p self, (path, file): &'p (SourcePathBuf, OnceCell<File>)) -> impl Iterator<Item = Place<'p>> {
        let file = file.get_or_init(|| File::load(self.project, path));
        file.declarations.iter().map(move |declaration| (file, declaration))
    }

    pub fn resources_of(&'p self, kind: &str) -> &'p [Place<'p>] {
        let kind_of = |declaration: &'p Declaration| {
            declaration.address.split('.').next().filter(|_| declaration.section == Section::Resource)
        };
        self.by_kind.get_or_init(|| self.index(kind_of)).get(kind).map_or(&[], Vec::as_slice)
    }

    pub fn declared_as(&'p self, address: &str) -> &'p [Place<'p>] {
        let index = self.by_address.get_or_init(|| self.index(|declaration| Some(&declaration.address)));
        index.get(address).map_or(&[], Vec::as_slice)
    }

    fn index(&'p self, key: impl Fn(&'p Declaration) -> Option<&'p str>) -> HashMap<&'p str, Vec<Place<'p>>> {
        let mut index: HashMap<_, Vec<_>> = HashMap::new();
        for (key, place) in self.places().filter_map(|place| Some((key(place.1)?, place))) {
            index.entry(key).or_default().push(place);
        }
        index
    }

    /// The declarations whose text holds the last two words of this address. It may be in a string or a comment.
    pub fn mentioning(&'p self, address: &str) -> &'p [Place<'p>] {
        let index = self.by_mention.get_or_init(|| {
            let mut index: HashMap<_, Vec<Place>> = HashMap::new();
            for place @ (file, declaration) in self.places() {
                for pair in dotted_pairs(&file.text[declaration.entry.span.clone()]) {
                    let places = index.entry(pair).or_default();
                    if !places.last().is_some_and(|last| std::ptr::eq(last.1, declaration)) {
                        places.push(place);
                    }
                }
            }
            index
        });
        dotted_pairs(address).last().and_then(|pair| index.get(pair)).map_or(&[], Vec::as_slice)
    }

    pub fn overrider(&'p self, declaration: &Declaration) -> Option<&'p SourcePathBuf> {
        let in_hcl = self
            .overrides
            .iter()
            .flat_map(|file| self.load(file))
            .find(|(_, other)| other.address == declaration.address);
        let in_json = || self.json_naming(&declaration.address).find(|path| is_override(path));
        in_hcl.map(|(file, _)| &file.path).or_else(in_json)
    }

    /// JSON configuration is not modelled, so a file that has each word of an address as a key may declare it.
    pub fn json_naming(&self, address: &str) -> impl Iterator<Item = &SourcePathBuf> {
        let words = address.split('.').filter(|word| !matches!(*word, "local" | "var"));
        let keys: Vec<_> = words.map(|word| format!("\"{word}\"")).collect();
        self.json_files.iter().filter(move |path| {
            self.project.sources.text(path).is_ok_and(|text| keys.iter().all(|key| text.contains(key)))
        })
    }
}

fn is_override(path: &SourcePath) -> bool {
    let name = path.file_name().unwrap_or("");
    let stem = name.trim_end_matches(".json").rsplit_once('.').map_or(name, |(stem, _)| stem);
    stem == "override" || stem.ends_with("_override")
}

fn dotted_pairs(text: &str) -> impl Iterator<Item = &str> {
    let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | 0x80..);
    let bytes = text.as_bytes();
    memchr::memchr_iter(b'.', bytes).filter_map(move |dot| {
        let first = text[dot - bytes[..dot].iter().rev().take_while(is_word).count()..dot].trim_start_matches('-');
        let end = dot + 1 + bytes[dot + 1..].iter().take_while(is_word).count();
        (matches!(first, "local" | "var" | "module") || first.contains('_')).then(|| &text[dot - first.len()..end])
    })
}

pub struct File {
    pub path: SourcePathBuf,
    pub text: String,
    /// An error only once a declaration in the file is needed.
    not_utf8: Option<ReadError>,
    declarations: Vec<Declaration>,
    lines: OnceCell<Lines>,
}

impl File {
    fn load(project: &Project, path: &SourcePath) -> Self {
        let bytes = project.sources.bytes(path).inspect_err(|cause| project.error(path, cause)).unwrap_or_default();
        let (text, not_utf8) = match String::from_utf8(bytes) {
            Ok(text) => (text, None),
            Err(error) => (String::from_utf8_lossy(error.as_bytes()).into_owned(), Some(error.utf8_error().into())),
        };
        let mut declarations = Vec::new();
        for entry in hcl::outline(&text, 0..text.len()) {
            match (&entry.words[..], &entry.body) {
                ([keyword], Some(body)) if &text[keyword.clone()] == "locals" => {
                    let end = if entry.is_closed { body.end } else { entry.span.end };
                    let locals = hcl::outline(&text, body.start..end).into_iter();
                    declarations.extend(locals.map(|local| Declaration::new(&text, local, true)));
                }
                _ => declarations.push(Declaration::new(&text, entry, false)),
            }
        }
        Self { path: path.to_owned(), text, not_utf8, declarations, lines: OnceCell::new() }
    }

    pub fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::new(&self.text))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    Resource,
    Data,
    Local,
    Variable,
    Module,
    Output,
    /// `terraform`, `provider`, `import`, `moved` and the like. The address is the keyword and its labels.
    Other,
}

/// A top-level block or one local, parsed when it is first needed.
pub(super) struct Declaration {
    pub section: Section,
    /// As a reference spells it: `aws_vpc.main`, `data.aws_vpc.main`, `local.tags`, `var.name`, `module.net`.
    pub address: String,
    entry: Entry,
    parsed: OnceCell<Result<Item, SyntaxError>>,
}

impl Declaration {
    fn new(text: &str, entry: Entry, is_local: bool) -> Self {
        let words: Vec<_> = entry.words.iter().map(|word| &text[word.clone()]).collect();
        let (section, address) = match words[..] {
            _ if is_local => (Section::Local, format!("local.{}", words.first().unwrap_or(&""))),
            ["resource", ref labels @ ..] => (Section::Resource, labels.join(".")),
            ["variable", ref labels @ ..] => (Section::Variable, format!("var.{}", labels.join("."))),
            ["data", ..] => (Section::Data, words.join(".")),
            ["module", ..] => (Section::Module, words.join(".")),
            ["output", ..] => (Section::Output, words.join(".")),
            _ => (Section::Other, words.join(".")),
        };
        Self { section, address, entry, parsed: OnceCell::new() }
    }

    /// Labels become addresses, which fixes write into source, so they must be the right number of plain names.
    fn parse(&self, text: &str) -> Result<Item, SyntaxError> {
        let labels = match self.section {
            Section::Resource | Section::Data => 2,
            Section::Variable | Section::Module | Section::Output => 1,
            Section::Local | Section::Other => return self.entry.parse(text),
        };
        let is_name =
            |label: &String| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
        match self.entry.parse(text)? {
            Item::Block(block) if block.labels.len() == labels && block.labels.iter().all(is_name) => {
                Ok(Item::Block(block))
            }
            _ => Err(SyntaxError::invalid_at(text, self.entry.span.start)),
        }
    }
}

/// A declaration in one module. Cheap to inspect; [`block`](Self::block) and [`local`](Self::local) parse it.
#[derive(Clone, Copy)]
pub struct Site<'p> {
    pub module: Module<'p>,
    pub file: &'p File,
    pub(super) declaration: &'p Declaration,
}

identified_by!(Site, |site| (std::ptr::from_ref(site.module.0).addr(), std::ptr::from_ref(site.declaration).addr()));

impl<'p> Site<'p> {
    pub fn section(self) -> Section {
        self.declaration.section
    }

    pub fn address(self) -> &'p str {
        &self.declaration.address
    }

    /// The same declaration, in module instances that can be the same.
    pub(super) fn is(self, other: Site) -> bool {
        std::ptr::eq(self.declaration, other.declaration) && self.module.overlaps(other.module)
    }

    /// A resource's or data source's type.
    pub fn kind(self) -> &'p str {
        self.address().split('.').nth((self.section() == Section::Data).into()).unwrap_or("")
    }

    pub fn name(self) -> &'p str {
        self.address().rsplit('.').next().unwrap_or("")
    }

    pub fn text(self) -> &'p str {
        &self.file.text[self.declaration.entry.span.clone()]
    }

    pub fn location(self, range: Range<usize>) -> Location {
        Location::new(self.file.path.clone(), range)
    }

    /// An argument that is one quoted string, as written. Calls of modules are long, and this spares parsing them.
    pub(super) fn quoted_argument(self, name: &str) -> Option<&'p str> {
        let text = &self.file.text;
        let mut arguments = hcl::outline(text, self.declaration.entry.body.clone()?).into_iter();
        let argument = arguments.find(|entry| entry.words.first().is_some_and(|word| &text[word.clone()] == name))?;
        let value = text[argument.span].split_once('=')?.1.trim();
        value.strip_prefix('"')?.strip_suffix('"').filter(|value| !value.contains(['"', '$']))
    }

    /// The override file that changes this declaration.
    pub fn overrider(self) -> Option<&'p SourcePathBuf> {
        self.module.0.folder.overrider(self.declaration)
    }

    pub fn block(self) -> Option<Block<'p>> {
        match self.item()? {
            Item::Block(node) => Some(Block { site: self, node }),
            Item::Attribute(_) => None,
        }
    }

    pub fn local(self) -> Option<Attribute<'p>> {
        match self.item()? {
            Item::Attribute(node) => Some(Attribute { site: self, node }),
            Item::Block(_) => None,
        }
    }

    /// Asking makes the declaration needed, so a fault in it becomes an error of the run.
    pub(super) fn item(self) -> Option<&'p Item> {
        let report = |cause: &dyn ToString| self.module.project().error(&self.file.path, cause.to_string());
        if let Some(cause) = &self.file.not_utf8 {
            report(cause);
            return None;
        }
        let parsed = self.declaration.parsed.get_or_init(|| self.declaration.parse(&self.file.text));
        parsed.as_ref().inspect_err(|cause| report(&format!("{cause}, in `{}`", self.address()))).ok()
    }
}
