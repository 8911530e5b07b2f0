//! The handle to a top-level block or a local.

use std::ops::Range;

use iacfix_engine::{Location, SourcePathBuf};
use iacfix_grammars::hcl::{self, Item};

use super::file::Declaration;
use super::{Attribute, Block, File, Module, Section, identified_by};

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

    /// The same address, in module instances that can be the same. A reference can't tell two declarations of one apart.
    pub(super) fn is(self, other: Site) -> bool {
        self.address() == other.address() && self.module.overlaps(other.module)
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
        let mut arguments = hcl::outline(text, self.declaration.entry.body.clone()?);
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
        let parsed = self.declaration.item(&self.file.text);
        parsed.as_ref().inspect_err(|cause| report(&format!("{cause}, in `{}`", self.address()))).ok()
    }
}
