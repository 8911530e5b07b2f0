//! The handle to a top-level block or a local.

use std::ops::Range;
use std::ptr::from_ref;

use iacfix_engine::{Location, SourcePathBuf, folder_of};
use iacfix_grammars::hcl::{self, Item};

use super::declaration::Declaration;
use super::{Attribute, Block, File, Module, Project, Section, Slot, Value, identified_by};
use crate::facts::TypeFacts;

/// A declaration in one module. Cheap to inspect; [`block`](Self::block) and [`attribute`](Self::attribute) parse it.
#[derive(Clone, Copy)]
pub struct Site<'p> {
    pub module: Module<'p>,
    pub file: &'p File<'p>,
    pub declaration: &'p Declaration,
    /// The values of `each`, `count` and iterators, where the handle stands for one instance or element.
    pub bindings: Option<&'p Binding<'p>>,
}

identified_by!(Site, |site| site.identity());

/// Finds a declaration again in another project of one workspace.
pub struct SiteKey(SourcePathBuf, usize);

impl<'p> Project<'p> {
    /// In its open module.
    pub fn site(&'p self, SiteKey(path, at): &SiteKey) -> Site<'p> {
        let file = self.file(path);
        self.open_module(folder_of(path)).site((file, &file.outline.declarations[*at]))
    }
}

pub struct Binding<'p> {
    name: &'p str,
    value: Slot<'p>,
    outer: Option<&'p Self>,
}

impl<'p> Site<'p> {
    pub(super) fn identity(self) -> [usize; 3] {
        [self.module.address(), from_ref(self.declaration).addr(), self.bindings.map_or(0, |it| from_ref(it).addr())]
    }

    pub fn key(self) -> SiteKey {
        let at = self.file.outline.declarations.element_offset(self.declaration);
        SiteKey(self.file.path.to_owned(), at.expect("a module's site is in its file's outline"))
    }

    pub fn section(self) -> Section {
        self.declaration.section
    }

    pub fn address(self) -> &'p str {
        &self.declaration.address
    }

    /// The same address, in module instances that can be the same. A reference can't tell two declarations of one apart.
    pub fn is(self, other: Site) -> bool {
        self.address() == other.address() && self.module.overlaps(other.module)
    }

    /// A resource's or data source's type.
    pub fn type_name(self) -> &'p str {
        self.declaration.parts().1
    }

    /// The type as the facts spell it, with `data.` before that of a data source.
    pub fn full_type(self) -> &'p str {
        self.address()[..self.address().len() - self.name().len()].trim_end_matches('.')
    }

    pub fn name(self) -> &'p str {
        self.declaration.parts().2
    }

    pub fn facts(self) -> &'static TypeFacts {
        self.declaration.facts()
    }

    /// Whether replacing the resource may lose something that can't be made again. It errs towards yes.
    pub fn holds_data(self) -> bool {
        const STORES: [&str; 24] = [
            "bucket",
            "cache",
            "cluster",
            "container",
            "database",
            "dataset",
            "db",
            "directory",
            "disk",
            "domain",
            "file_system",
            "instance",
            "key",
            "registry",
            "replication_group",
            "repository",
            "secret",
            "server",
            "share",
            "storage_account",
            "table",
            "user_pool",
            "vault",
            "volume",
        ];
        let ends_in = |store: &&str| self.type_name().strip_suffix(store).is_some_and(|start| start.ends_with('_'));
        self.section() == Section::Resource && STORES.iter().any(ends_in)
    }

    pub fn text(self) -> &'p str {
        &self.file.text[self.declaration.entry.span.clone()]
    }

    pub fn span(self) -> Range<usize> {
        self.declaration.entry.span.clone()
    }

    /// Whether its text, or that of an override, holds this. It is a quick way to rule a declaration out.
    pub fn holds(self, needle: &str) -> bool {
        self.text().contains(needle) || self.overriders().any(|other| other.text().contains(needle))
    }

    /// What is in an installed module is placed at the call that brings it in.
    pub fn location(self, range: Range<usize>) -> Location {
        self.module.installing_call().and_then(Self::block).map_or_else(|| self.file.location(range), Block::location)
    }

    /// The address by which findings name it.
    pub fn subject(self) -> String {
        match self.module.installing_call().and(self.module.own_call()) {
            Some(call) => format!("{}.{}", call.subject(), self.address()),
            None => self.address().to_owned(),
        }
    }

    /// An argument that is one quoted string, as written. Calls of modules are long, and this spares parsing them.
    pub(super) fn quoted_argument(self, name: &str) -> Option<&'p str> {
        let text = self.file.text;
        let mut arguments = hcl::outline(text, self.declaration.entry.body.clone()?);
        let argument = arguments.find(|entry| entry.words.first().is_some_and(|word| &text[word.clone()] == name))?;
        let value = text[argument.span].split_once('=')?.1.trim();
        value.strip_prefix('"')?.strip_suffix('"').filter(|value| !value.contains(['"', '$']))
    }

    /// Whether a resource has a namesake, as it may in a folder of snippets.
    pub fn is_declared_twice(self) -> bool {
        self.section().has_provider() && self.module.folder().is_repeated(self.declaration.parts())
    }

    /// The declarations in override files that change this one.
    pub fn overriders(self) -> impl DoubleEndedIterator<Item = Self> {
        self.module.folder().overriders(self.declaration).map(move |(file, declaration)| Self {
            file,
            declaration,
            ..self
        })
    }

    /// The block, with what overrides change in it.
    pub fn block(self) -> Option<Block<'p>> {
        let is_override = self.overriders().any(|other| std::ptr::eq(other.declaration, self.declaration));
        let base = is_override.then(|| self.module.folder().find(self.declaration.parts())).flatten();
        base.map_or(self, |(file, declaration)| Self { file, declaration, ..self }).own_block()
    }

    pub fn own_block(self) -> Option<Block<'p>> {
        match self.item()? {
            Item::Block(node) => Some(Block { site: self, node }),
            Item::Attribute(_) => None,
        }
    }

    /// A local, or an entry of a var file.
    pub fn attribute(self) -> Option<Attribute<'p>> {
        match self.item()? {
            Item::Attribute(node) => Some(Attribute { site: self, node }),
            Item::Block(_) => None,
        }
    }

    /// The local that this is, or the block's [attributes at every depth](Block::all_attributes).
    pub fn all_attributes(self) -> Vec<Attribute<'p>> {
        self.attribute().into_iter().chain(self.block().into_iter().flat_map(Block::all_attributes)).collect()
    }

    /// Asking makes the declaration needed, so a fault in it becomes an error of the run.
    pub(super) fn item(self) -> Option<&'p Item> {
        let report = |cause: &dyn ToString| self.module.project().error(self.file.path, cause.to_string());
        if let Some(cause) = &self.file.outline.problem {
            report(cause);
            return None;
        }
        let parsed = self.declaration.item(self.file.text);
        parsed.as_ref().inspect_err(|cause| report(&format!("{cause}, in `{}`", self.address()))).ok()
    }

    /// The same place, where a name has a value.
    pub(super) fn binding(self, name: &'p str, value: Slot<'p>) -> Self {
        Self { bindings: Some(self.module.project().keep(Binding { name, value, outer: self.bindings })), ..self }
    }

    pub(super) fn bound(self, name: &str) -> Option<Value<'p>> {
        let mut bindings = std::iter::successors(self.bindings, |binding| binding.outer);
        bindings.find(|binding| binding.name == name).map(|binding| binding.value.get())
    }
}
