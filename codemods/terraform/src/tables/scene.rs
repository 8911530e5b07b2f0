//! The blocks that a row's paths start from.

use crate::model::{Attribute, Block, Reads, Value, closure};

/// A path is dotted through nested blocks. It starts at `block`, or at one of the `others` if its first word names one.
#[derive(Clone)]
pub struct Scene<'p> {
    pub block: Block<'p>,
    pub others: Vec<(&'static str, Block<'p>)>,
}

/// What a path leads to.
#[derive(Clone, Copy)]
pub enum Found<'p> {
    Argument(Attribute<'p>),
    Block(Block<'p>),
    /// Certainly nothing.
    Absent,
    /// A block that may be there, or several.
    Unsure,
}

impl<'p> Scene<'p> {
    pub fn of(block: Block<'p>) -> Self {
        Self { block, others: Vec::new() }
    }

    /// The block that a path starts at, and the rest of it.
    pub fn start<'a>(&self, path: &'a str) -> (Block<'p>, &'a str) {
        let other =
            self.others.iter().find_map(|(name, block)| Some((*block, path.strip_prefix(name)?.strip_prefix('.')?)));
        other.unwrap_or((self.block, path))
    }

    pub fn find(&self, path: &str) -> Found<'p> {
        let (start, path) = self.start(path);
        let found = path.split('.').fold(Found::Block(start), |found, word| match found {
            Found::Block(block) => step(block, word),
            // A list of objects in place of blocks.
            Found::Argument(_) => Found::Unsure,
            Found::Absent | Found::Unsure => found,
        });
        if start.site.facts().is_sensitive_name(path.rsplit('.').next().unwrap_or(path)) {
            Reads::SENSITIVE.note();
        }
        found
    }

    /// `null` for what is absent.
    pub fn value(&self, path: &str) -> Value<'p> {
        match self.find(path) {
            Found::Argument(argument) => argument.value().evaluate(),
            Found::Absent => Value::Null,
            Found::Block(_) | Found::Unsure => self.block.module().project().untraced(),
        }
    }
}

fn step<'p>(block: Block<'p>, word: &str) -> Found<'p> {
    if let Some(argument) = block.attribute(word) {
        return Found::Argument(argument);
    }
    let all: Vec<_> = block.children().filter(|child| child.keyword() == word).map(Block::instances).collect();
    match (all.iter().flat_map(|it| &it.certain).next(), all.iter().any(|it| !it.possible.is_empty())) {
        (Some(&first), _) => Found::Block(first),
        (None, true) => Found::Unsure,
        (None, false) => Found::Absent,
    }
}

impl<'p> Block<'p> {
    /// The arguments at a dotted path, each with the block that it is in.
    pub fn arguments_at(self, path: &str) -> Vec<(Self, Attribute<'p>)> {
        let (blocks, name) = path.rsplit_once('.').unwrap_or(("", path));
        let with_argument = |block: Self| Some((block, block.attribute(name)?));
        let first = blocks.split('.').next().unwrap_or(blocks);
        // Most paths of a type's facts lead nowhere.
        let found = match first {
            "" => Vec::from_iter(with_argument(self)),
            _ if first != "**" && self.children().all(|child| child.keyword() != first) => Vec::new(),
            _ if !self.site.holds(name) => Vec::new(),
            _ => self.each_at(blocks).into_iter().filter_map(with_argument).collect(),
        };
        if !found.is_empty() && self.site.facts().is_sensitive_name(name) {
            Reads::SENSITIVE.note();
        }
        found
    }

    /// The nested blocks at a dotted path, a dynamic one once for each element that it may have. An empty path gives the
    /// block itself, and `**` stands for any blocks on the way, or none.
    pub fn each_at(self, path: &str) -> Vec<Self> {
        path.split('.').filter(|word| !word.is_empty()).fold(vec![self], |blocks, word| {
            if word == "**" {
                return closure(blocks, |block| block.children().filter(|child| !child.is_dynamic()));
            }
            let all = blocks
                .into_iter()
                .flat_map(Self::children)
                .filter(|child| child.keyword() == word)
                .map(Self::instances);
            all.flat_map(|instances| [&instances.certain[..], &instances.possible].concat()).collect()
        })
    }
}
