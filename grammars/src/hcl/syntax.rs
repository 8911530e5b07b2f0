//! Typed HCL syntax. It owns its data, so the tree-sitter tree is dropped as soon as it is built.

use std::ops::Range;

#[derive(Debug, PartialEq)]
pub enum Item {
    Attribute(Attribute),
    Block(Block),
}

impl Item {
    pub fn span(&self) -> Range<usize> {
        match self {
            Self::Attribute(attribute) => attribute.span(),
            Self::Block(block) => block.span.clone(),
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Attribute {
    pub name: String,
    pub name_span: Range<usize>,
    pub value: Expr,
}

impl Attribute {
    pub fn span(&self) -> Range<usize> {
        self.name_span.start..self.value.span.end
    }
}

#[derive(Debug, PartialEq)]
pub struct Block {
    pub span: Range<usize>,
    pub name: String,
    pub labels: Vec<String>,
    /// The name and the labels.
    pub header: Range<usize>,
    /// What stands between the braces.
    pub body: Range<usize>,
    pub items: Vec<Item>,
}

#[derive(Debug, PartialEq)]
pub struct Expr {
    pub span: Range<usize>,
    pub kind: ExprKind,
}

#[derive(Debug, PartialEq)]
pub enum ExprKind {
    Null,
    Bool(bool),
    /// With its sign.
    Number(String),
    /// A quoted string with no interpolation, or an object's bare key. Escapes are decoded.
    Text(String),
    /// Any other quoted string.
    Template(Vec<Part>),
    /// Only its interpolations and directives.
    Heredoc(Vec<Expr>),
    Tuple(Vec<Expr>),
    Object(Vec<(Expr, Expr)>),
    Variable(String),
    Traversal(Box<Expr>, Vec<Step>),
    Call {
        name: String,
        arguments: Vec<Expr>,
        /// The last argument is followed by `...`.
        expands: bool,
    },
    For(Box<For>),
    /// The condition and the two results.
    Conditional(Box<[Expr; 3]>),
    /// Unary and binary operators in source order, without precedence. A template's `if` has no operators.
    Operation(Vec<&'static str>, Vec<Expr>),
    Parenthesized(Box<Expr>),
}

#[derive(Debug, PartialEq)]
pub enum Part {
    Text(String),
    Interpolation(Expr),
    Directive(Expr),
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub end: usize,
    pub kind: StepKind,
}

#[derive(Debug, PartialEq)]
pub enum StepKind {
    Attribute(String),
    Index(Expr),
    /// `[*]`: every later step applies to each element.
    Splat,
    /// `.*`: only the attributes that follow it at once apply to each element.
    LegacySplat,
}

#[derive(Debug, PartialEq)]
pub struct For {
    pub key_name: Option<String>,
    pub value_name: String,
    pub collection: Expr,
    /// Present when the result is an object.
    pub key: Option<Expr>,
    pub value: Expr,
    /// `...` gathers the values of one key in a list.
    pub groups: bool,
    pub condition: Option<Expr>,
}

impl Expr {
    /// The expressions directly inside this one, in source order.
    pub fn children(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Variable(_) => {
                Vec::new()
            }
            ExprKind::Template(parts) => parts.iter().filter_map(Part::expr).collect(),
            ExprKind::Heredoc(all)
            | ExprKind::Tuple(all)
            | ExprKind::Call { arguments: all, .. }
            | ExprKind::Operation(_, all) => all.iter().collect(),
            ExprKind::Object(entries) => entries.iter().flat_map(|(key, value)| [key, value]).collect(),
            ExprKind::Traversal(base, steps) => {
                let indexes = steps.iter().filter_map(|step| match &step.kind {
                    StepKind::Index(index) => Some(index),
                    _ => None,
                });
                std::iter::once(&**base).chain(indexes).collect()
            }
            ExprKind::For(each) => {
                [Some(&each.collection), each.key.as_ref(), Some(&each.value), each.condition.as_ref()]
                    .into_iter()
                    .flatten()
                    .collect()
            }
            ExprKind::Conditional(parts) => parts.iter().collect(),
            ExprKind::Parenthesized(inner) => vec![inner],
        }
    }

    /// The child whose span holds an offset. Long lists are searched by halves.
    pub fn child_at(&self, offset: usize) -> Option<&Self> {
        let child = match &self.kind {
            ExprKind::Tuple(all) => all.get(all.partition_point(|element| element.span.end <= offset)),
            ExprKind::Object(entries) => {
                let (key, value) = entries.get(entries.partition_point(|(_, value)| value.span.end <= offset))?;
                Some(if offset < key.span.end { key } else { value })
            }
            _ => self.children().into_iter().find(|child| offset < child.span.end),
        };
        child.filter(|child| child.span.start <= offset)
    }
}

impl Part {
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Text(_) => None,
            Self::Interpolation(expr) | Self::Directive(expr) => Some(expr),
        }
    }
}
