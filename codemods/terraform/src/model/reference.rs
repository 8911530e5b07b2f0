//! References to resources, data sources and remote modules, and whether two name the same instance.

use super::{Block, Expr, Mention, Module, Name, Section, Site};

/// Such as `aws_subnet.private["a"].id`. What it names may be declared nowhere.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Reference<'p> {
    pub module: Module<'p>,
    pub section: Section,
    /// The type, or `module`.
    pub kind: &'p str,
    pub name: &'p str,
    pub key: Key<'p>,
    /// The first attribute or output that is read. `None` for the whole object.
    pub attribute: Option<&'p str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Key<'p> {
    /// No index: the only instance, or all of them.
    Whole,
    Literal(&'p str),
    Computed(Expr<'p>),
    /// Each instance in turn, as in a splat or a `for`.
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sameness {
    Same,
    /// The same block, with keys that can't be compared.
    Maybe,
    Different,
}

impl<'p> Reference<'p> {
    pub fn address(self) -> String {
        let prefix = if self.section == Section::Data { "data." } else { "" };
        format!("{prefix}{}.{}", self.kind, self.name)
    }

    pub fn is_resource(self, kinds: &[&str]) -> bool {
        self.section == Section::Resource && kinds.contains(&self.kind)
    }

    pub fn site(self) -> Option<Site<'p>> {
        self.module.declared(&self.address()).next()
    }

    pub fn block(self) -> Option<Block<'p>> {
        self.site()?.block()
    }

    /// Whether this names some instance of a top-level block.
    pub fn names(self, block: Block) -> bool {
        self.address() == block.address() && self.module.overlaps(block.module())
    }

    /// Whether two references name the same instance. The attributes that they read don't matter.
    pub fn sameness(self, other: Reference) -> Sameness {
        let same_block = (self.section, self.kind, self.name) == (other.section, other.kind, other.name);
        if !same_block || !self.module.overlaps(other.module) {
            return Sameness::Different;
        }
        match (self.key, other.key) {
            (Key::Literal(a), Key::Literal(b)) if a != b => Sameness::Different,
            _ if !self.module.is(other.module) => Sameness::Maybe,
            (Key::Whole, Key::Whole) | (Key::Literal(_), Key::Literal(_)) => Sameness::Same,
            (Key::Computed(a), Key::Computed(b)) if !a.varies_by_instance() && a.spelling() == b.spelling() => {
                Sameness::Same
            }
            _ if self.block().is_some_and(Block::has_one_instance_at_most) => Sameness::Same,
            _ => Sameness::Maybe,
        }
    }

    /// How the module that it is in spells the instance, unless its key is known only somewhere else.
    fn instance_address(self) -> Option<String> {
        match self.key {
            Key::Whole => Some(self.address()),
            Key::Literal(key) if self.is_repeated_by("count") => Some(format!("{}[{key}]", self.address())),
            Key::Literal(key) => Some(format!("{}[{}]", self.address(), crate::editor::quoted(key))),
            Key::Computed(_) | Key::Any => None,
        }
    }

    /// Whether the block has this meta-argument. Most don't, and their text says so without a parse.
    pub(super) fn is_repeated_by(self, meta_argument: &str) -> bool {
        let site = self.site().filter(|site| site.text().contains(meta_argument));
        site.and_then(Site::block).is_some_and(|block| block.value(meta_argument).is_some())
    }
}

impl<'p> Expr<'p> {
    /// Source text, valid in this expression's place, for another attribute of the resource that it reads one of.
    pub fn sibling_attribute(self, attribute: &str) -> Option<String> {
        let reference = self.optional_reference().filter(|reference| reference.module == self.module())?;
        let read = format!(".{}", reference.attribute?);
        let is_direct =
            |mention: &Mention| matches!(mention.name, Name::Object(_) | Name::EachValue | Name::IteratorValue(_));
        match self
            .mentions()
            .into_iter()
            .filter(is_direct)
            .map(|mention| mention.expr.text())
            .find(|text| text.ends_with(&read))
        {
            Some(written) => {
                let sibling = format!("{}.{attribute}", &written[..written.len() - read.len()]);
                Some(self.bare_text().replace(written, &sibling))
            }
            None => Some(format!("{}.{attribute}", self.only_reference()?.instance_address()?)),
        }
    }
}
