//! Blocks and attributes.

use std::fmt;

use iacfix_engine::{Finding, Location};
use iacfix_grammars::hcl::{self, Item};

use super::{Expr, Module, Section, Site, Value, identified_by};

/// A top-level or nested block. It displays as the address of its top-level block.
#[derive(Clone, Copy)]
pub struct Block<'p> {
    pub site: Site<'p>,
    pub(crate) node: &'p hcl::Block,
}

identified_by!(Block, |block| (block.site.identity(), std::ptr::from_ref(block.node).addr()));

impl fmt::Display for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`", self.site.subject())
    }
}

impl From<Block<'_>> for Location {
    fn from(block: Block) -> Self {
        block.location()
    }
}

impl<'p> Block<'p> {
    pub fn module(self) -> Module<'p> {
        self.site.module
    }

    /// The address of the top-level block, such as `aws_vpc.main`.
    pub fn address(self) -> &'p str {
        self.site.address()
    }

    /// The type of the resource or data source that this is, or is in.
    pub fn type_name(self) -> &'p str {
        self.site.type_name()
    }

    /// The last label of the top-level block.
    pub fn name(self) -> &'p str {
        self.site.name()
    }

    pub fn is_resource(self, types: &[&str]) -> bool {
        self.site.section() == Section::Resource && types.contains(&self.type_name())
    }

    /// The same block in the source, in module instances that can be the same.
    pub fn is(self, other: Block) -> bool {
        std::ptr::eq(self.node, other.node) && self.module().overlaps(other.module())
    }

    /// The word that opens the block. For a dynamic block, the type that it makes.
    pub fn keyword(self) -> &'p str {
        if self.is_dynamic() { &self.node.labels[0] } else { &self.node.name }
    }

    pub fn label(self) -> Option<&'p str> {
        self.node.labels.first().map(|label| label.as_str())
    }

    pub fn is_top_level(self) -> bool {
        self.node.span.start == self.site.declaration.entry.span.start
    }

    /// The name by which a dynamic block's content reads the element.
    pub(super) fn iterator_name(self) -> &'p str {
        self.value("iterator").map_or(self.keyword(), |iterator| iterator.text().trim_matches('"'))
    }

    pub fn is_dynamic(self) -> bool {
        self.node.name == "dynamic" && self.node.labels.len() == 1
    }

    /// Where the arguments are: the `content` of a dynamic block, or else the block itself.
    pub fn content(self) -> Option<Self> {
        if self.is_dynamic() { self.block("content") } else { Some(self) }
    }

    pub fn attributes(self) -> impl Iterator<Item = Attribute<'p>> {
        self.items().filter_map(|(site, item)| match item {
            Item::Attribute(node) => Some(Attribute { site, node }),
            Item::Block(_) => None,
        })
    }

    pub fn attribute(self, name: &str) -> Option<Attribute<'p>> {
        self.attributes().find(|attribute| attribute.node.name == name)
    }

    /// Its own items, with those of override files in place of the ones that they replace.
    fn items(self) -> impl Iterator<Item = (Site<'p>, &'p Item)> {
        let is_overridden =
            self.site.overriders().next().is_some() && self.is_top_level() && self.site.section() != Section::Other;
        let (own, merged) = if is_overridden { (&[][..], self.merged_items()) } else { (&*self.node.items, &[][..]) };
        own.iter().map(move |item| (self.site, item)).chain(merged.iter().copied())
    }

    #[cold]
    fn merged_items(self) -> &'p [(Site<'p>, &'p Item)] {
        let project = self.module().project();
        project.indexes.merged.get(self, || project.keep_all(&self.overridden_items()))
    }

    /// `lifecycle` is merged setting by setting, so every such block stays, the strongest first.
    fn overridden_items(self) -> Vec<(Site<'p>, &'p Item)> {
        let name = |item: &'p Item| match item {
            Item::Attribute(attribute) => attribute.name.as_str(),
            Item::Block(node) => Self { site: self.site, node }.keyword(),
        };
        let mut items: Vec<(Site, &Item)> = Vec::new();
        for layer in self.site.overriders().rev().filter_map(Site::own_block).chain([self]) {
            let stronger: Vec<_> =
                items.iter().map(|(_, item)| name(item)).filter(|&name| name != "lifecycle").collect();
            items.extend(
                layer.node.items.iter().filter(|item| !stronger.contains(&name(item))).map(|item| (layer.site, item)),
            );
        }
        items
    }

    /// What an argument evaluates to. One that is not written is `null`.
    pub fn evaluate(self, name: &str) -> Value<'p> {
        self.attribute(name).map_or(Value::Null, |attribute| attribute.value().evaluate())
    }

    /// An argument's value. `null` means unset.
    pub fn value(self, name: &str) -> Option<Expr<'p>> {
        self.attribute(name).map(Attribute::value).filter(|value| !value.is_null())
    }

    /// An argument, unless it is `null` or only passes on an optional variable that no caller in sight sets.
    pub fn given(self, name: &str) -> Option<Attribute<'p>> {
        self.attribute(name).filter(|attribute| !attribute.value().evaluate().is_unset())
    }

    /// The nested blocks, static and dynamic.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.items().filter_map(|(site, item)| match item {
            Item::Block(node) => Some(Self { site, node }),
            Item::Attribute(_) => None,
        })
    }

    /// The first static block of this type.
    pub fn block(self, keyword: &str) -> Option<Self> {
        self.children().find(|child| child.node.name == keyword)
    }

    /// The blocks at a dotted path, such as `action.forward`. A dynamic block gives its content.
    pub fn blocks(self, path: &str) -> Vec<Self> {
        path.split('.').fold(vec![self], |blocks, keyword| {
            let children = blocks.into_iter().flat_map(Self::children);
            children.filter(|child| child.keyword() == keyword).filter_map(Self::content).collect()
        })
    }

    /// The values at a dotted path, such as `ec2_attributes.subnet_id`, through static and dynamic blocks.
    pub fn values(self, path: &str) -> Vec<Expr<'p>> {
        let (blocks, name) = path.rsplit_once('.').map_or((vec![self], path), |(path, name)| (self.blocks(path), name));
        blocks.into_iter().filter_map(|block| block.value(name)).collect()
    }

    /// The attributes at every depth, in source order. `ignore_changes` and `provider` hold no values, and are left out.
    pub fn all_attributes(self) -> Vec<Attribute<'p>> {
        let is_name = |name: &str| matches!(name, "ignore_changes" | "provider" | "providers");
        let own = self.attributes().filter(|attribute| !is_name(attribute.name()));
        let mut all: Vec<_> = own.chain(self.children().flat_map(Self::all_attributes)).collect();
        all.sort_by_key(|attribute| attribute.node.name_span.start);
        all
    }

    /// Orders blocks as they stand in the project's files.
    pub fn position(self) -> (&'p str, usize) {
        (self.site.file.path.as_str(), self.node.span.start)
    }

    pub fn location(self) -> Location {
        self.site.location(self.node.header.clone())
    }

    pub fn finding(self, message: impl Into<String>) -> Finding {
        Finding::new(self.location(), self.site.subject(), message)
    }
}

/// An argument of a block, or a local.
#[derive(Clone, Copy)]
pub struct Attribute<'p> {
    pub site: Site<'p>,
    pub(crate) node: &'p hcl::Attribute,
}

impl<'p> Attribute<'p> {
    pub fn name(self) -> &'p str {
        &self.node.name
    }

    pub fn value(self) -> Expr<'p> {
        Expr { site: self.site, node: &self.node.value }
    }

    pub fn location(self) -> Location {
        self.site.location(self.node.span())
    }

    pub fn finding(self, message: impl Into<String>) -> Finding {
        Finding::new(self.location(), self.site.subject(), message)
    }
}
