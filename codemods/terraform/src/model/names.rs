//! What the names in an expression refer to.

use std::ops::Range;

use iacfix_grammars::hcl::{ExprKind, Item, Step, StepKind};

use super::{Block, Expr, Section, Site};

/// Locals can name each other in a loop.
const MAX_ALIASES: usize = 16;

/// A name in an expression, with the attributes and indexes that follow it.
#[derive(Clone, Copy)]
pub struct Mention<'p> {
    pub name: Name<'p>,
    /// The name and its steps.
    pub expr: Expr<'p>,
    pub(super) steps: &'p [Step],
    pub(super) steps_in_name: usize,
    name_end: usize,
}

#[derive(Clone, Copy)]
pub enum Name<'p> {
    Local(&'p str),
    Variable(&'p str),
    /// A resource, data source or module call.
    Object {
        section: Section,
        type_name: &'p str,
        name: &'p str,
    },
    EachKey,
    EachValue,
    CountIndex,
    /// The key of a `for` or of a dynamic block, with the collection.
    IteratorKey(Expr<'p>),
    IteratorValue(Expr<'p>),
    /// `path.module`, `terraform.workspace`, `self` and whatever else is not modelled.
    Other,
}

impl<'p> Mention<'p> {
    /// The name without the steps that follow.
    fn name_span(self) -> Range<usize> {
        self.expr.node.span.start..self.name_end
    }

    /// The declaration of a local, variable, resource, data source or module call.
    pub fn declaration(self) -> Option<Site<'p>> {
        match self.name {
            Name::Local(name) => self.expr.module().declaration(Section::Local, "", name),
            Name::Variable(name) => self.expr.module().declaration(Section::Variable, "", name),
            Name::Object { section, type_name, name } => self.expr.module().declaration(section, type_name, name),
            _ => None,
        }
    }

    /// The `key` of `type.name[key]`.
    pub fn instance_key(self) -> Option<Expr<'p>> {
        let (Name::Object { .. }, StepKind::Index(key)) = (self.name, &self.steps.first()?.kind) else { return None };
        Some(self.expr.at(key))
    }

    /// The name and each step, spelled so that `.a` equals `["a"]`.
    pub fn path(self) -> Vec<String> {
        let step = |step: &'p Step| match &step.kind {
            StepKind::Attribute(name) => format!("{name:?}"),
            StepKind::Index(index) => self.expr.at(index).spelling(),
            StepKind::Splat | StepKind::LegacySplat => "*".to_owned(),
        };
        let name = self.expr.site.file.text[self.name_span()].split_whitespace().collect();
        std::iter::once(name).chain(self.steps.iter().map(step)).collect()
    }

    /// For a local, the part of its definition that the steps select, as far as objects are written out. The flag
    /// says whether every step was followed.
    pub fn definition(self) -> Option<(Expr<'p>, bool)> {
        let Name::Local(_) = self.name else { return None };
        let mut value = self.declaration().filter(|local| local.overriders().next().is_none())?.attribute()?.value();
        for step in self.steps {
            match self.step_key(step).and_then(|key| value.entry(key)) {
                Some(part) => value = part,
                None => return Some((value, false)),
            }
        }
        Some((value, true))
    }

    pub(super) fn step_key(self, step: &'p Step) -> Option<&'p str> {
        match &step.kind {
            StepKind::Attribute(name) => Some(name),
            StepKind::Index(index) => self.expr.at(index).literal(),
            StepKind::Splat | StepKind::LegacySplat => None,
        }
    }
}

impl<'p> Expr<'p> {
    /// Every name in this expression, in source order.
    pub fn mentions(self) -> Vec<Mention<'p>> {
        let mut mentions: Vec<_> = self.descendants().into_iter().filter_map(Self::own_mention).collect();
        // A traversal is followed by its own first name.
        mentions.dedup_by_key(|mention| mention.expr.node.span.start);
        mentions
    }

    /// This expression, if it is just a name and its steps.
    pub fn mention(self) -> Option<Mention<'p>> {
        self.bare().own_mention()
    }

    /// The definition of the local that this names, as far as such names lead. Anything else is its own definition.
    pub fn defined(self) -> Self {
        let next = |expr: &Self| {
            expr.mention()?.definition().and_then(|(definition, is_whole)| is_whole.then_some(definition))
        };
        std::iter::successors(Some(self), next).take(MAX_ALIASES).last().unwrap_or(self).bare()
    }

    /// Like [`defined`](Self::defined), but also through variables where the module handle stands for one call. There,
    /// and only there, a default is the value.
    pub fn as_called(self) -> Self {
        let passed = |expr: &Self| {
            let (name, variable) = expr.variable()?;
            let given = expr.module().call()?.block()?.attribute(name).or_else(|| variable.attribute("default"))?;
            Some(given.value().defined())
        };
        std::iter::successors(Some(self.defined()), passed).take(MAX_ALIASES).last().unwrap_or(self)
    }

    /// The name and declaration of the variable that this is, whole.
    fn variable(self) -> Option<(&'p str, Block<'p>)> {
        let mention = self.mention().filter(|mention| mention.steps.is_empty())?;
        let Name::Variable(name) = mention.name else { return None };
        Some((name, mention.declaration()?.block()?))
    }

    /// Whether it can differ between the instances of a `count` or `for_each`.
    pub fn varies_by_instance(self) -> bool {
        self.mentions().iter().any(|mention| matches!(mention.name, Name::EachKey | Name::EachValue | Name::CountIndex))
    }

    /// The source text, with the names that `rename` has a replacement for replaced.
    pub fn text_with<'r>(self, rename: impl Fn(Name<'p>) -> Option<&'r String>) -> String {
        let (source, mut text, mut copied) = (&self.site.file.text, String::new(), self.node.span.start);
        for mention in self.mentions() {
            if let Some(replacement) = rename(mention.name) {
                text += &source[copied..mention.name_span().start];
                text += replacement;
                copied = mention.name_end;
            }
        }
        text + &source[copied..self.node.span.end]
    }

    /// The names that the `for` expressions in this one declare.
    pub fn iterator_names(self) -> Vec<&'p str> {
        let declared = self.descendants().into_iter().filter_map(|inner| match &inner.node.kind {
            ExprKind::For(each) => Some([each.key_name.as_deref(), Some(each.value_name.as_str())]),
            _ => None,
        });
        declared.flatten().flatten().collect()
    }

    fn own_mention(self) -> Option<Mention<'p>> {
        let (base, steps) = match &self.node.kind {
            ExprKind::Traversal(base, steps) => (&**base, &steps[..]),
            _ => (self.node, &[][..]),
        };
        let ExprKind::Variable(root) = &base.kind else { return None };
        let word = |index: usize| match &steps.get(index)?.kind {
            StepKind::Attribute(name) => Some(name.as_str()),
            _ => None,
        };
        let object = |section, type_name, name| Name::Object { section, type_name, name };
        let (name, used) = match (self.binder(root), root.as_str(), word(0)) {
            (Some(Binding::For(name)), _, _) => (name, 0),
            (Some(Binding::Dynamic(collection)), _, Some("key")) => (Name::IteratorKey(collection), 1),
            (Some(Binding::Dynamic(collection)), _, Some("value")) => (Name::IteratorValue(collection), 1),
            (Some(Binding::Dynamic(_)), _, _) | (_, "path" | "terraform" | "tofu" | "self", _) => (Name::Other, 0),
            (_, "local", Some(name)) => (Name::Local(name), 1),
            (_, "var", Some(name)) => (Name::Variable(name), 1),
            (_, "each", Some("key")) => (Name::EachKey, 1),
            (_, "each", Some("value")) => (Name::EachValue, 1),
            (_, "count", Some("index")) => (Name::CountIndex, 1),
            (_, "module", Some(name)) => (object(Section::Module, "module", name), 1),
            (_, "data", Some(type_name)) => {
                word(1).map_or((Name::Other, 0), |name| (object(Section::Data, type_name, name), 2))
            }
            (_, "ephemeral", Some(type_name)) => {
                word(1).map_or((Name::Other, 0), |name| (object(Section::Ephemeral, type_name, name), 2))
            }
            (_, type_name, Some(name)) => (object(Section::Resource, type_name, name), 1),
            (_, _, None) => (Name::Other, 0),
        };
        let name_end = steps[..used].last().map_or(base.span.end, |step| step.end);
        Some(Mention { name, expr: self, steps: &steps[used..], steps_in_name: used, name_end })
    }

    /// The innermost `for` or dynamic block around this expression that declares a name.
    fn binder(self, name: &str) -> Option<Binding<'p>> {
        let offset = self.node.span.start;
        if matches!(name, "var" | "local" | "each") {
            return None;
        }
        let (mut found, mut item) = (None, self.site.item()?);
        let mut node = loop {
            let block = match item {
                Item::Attribute(attribute) => break &attribute.value,
                Item::Block(node) => Block { site: self.site, node },
            };
            item = block.node.items.get(block.node.items.partition_point(|item| item.span().end <= offset))?;
            if block.is_dynamic()
                && let Some(collection) = block.value("for_each").filter(|value| !value.node.span.contains(&offset))
                && name == block.iterator_name()
            {
                found = Some(Binding::Dynamic(collection));
            }
        };
        while let Some(child) = node.child_at(offset) {
            if let ExprKind::For(each) = &node.kind
                && !std::ptr::eq(child, &each.collection)
            {
                if each.value_name == name {
                    found = Some(Binding::For(Name::IteratorValue(self.at(&each.collection))));
                } else if each.key_name.as_deref() == Some(name) {
                    found = Some(Binding::For(Name::IteratorKey(self.at(&each.collection))));
                }
            }
            node = child;
        }
        found
    }
}

enum Binding<'p> {
    For(Name<'p>),
    Dynamic(Expr<'p>),
}
