//! Typed HCL syntax. A whole project's is kept for a run, so it is laid out tightly.

use std::ops::Range;

use compact_str::CompactString;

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
    pub name: CompactString,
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
    pub name: CompactString,
    pub labels: Box<[CompactString]>,
    /// The name and the labels.
    pub header: Range<usize>,
    /// What stands between the braces.
    pub body: Range<usize>,
    pub items: Box<[Item]>,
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
    Number(CompactString),
    /// A quoted string with no interpolation, or an object's bare key. Escapes are decoded.
    Text(CompactString),
    /// Any other quoted string, or a heredoc.
    Template(Box<[Part]>),
    Tuple(Box<[Expr]>),
    Object(Box<[(Expr, Expr)]>),
    Variable(CompactString),
    Traversal(Box<Expr>, Box<[Step]>),
    Call(Box<Call>),
    For(Box<For>),
    /// The condition and the two results.
    Conditional(Box<[Expr; 3]>),
    /// Operators of one precedence, and the operands that they stand between.
    #[allow(clippy::box_collection, reason = "every expression is as large as the largest kind")]
    Operation(Box<Vec<&'static str>>, Box<[Expr]>),
    Not(Box<Expr>),
    Negative(Box<Expr>),
    Parenthesized(Box<Expr>),
}

#[derive(Debug, PartialEq)]
pub struct Call {
    pub name: CompactString,
    pub arguments: Box<[Expr]>,
    /// The last argument is followed by `...`.
    pub expands: bool,
}

#[derive(Debug, PartialEq)]
pub enum Part {
    /// Decoded, with its place in the source. A heredoc has one for each line.
    Text(CompactString, Range<usize>),
    Interpolation(Expr),
    /// A conditional or a `for` whose results are templates.
    Directive(Expr),
}

#[derive(Debug, PartialEq)]
pub struct Step {
    pub end: usize,
    pub kind: StepKind,
}

#[derive(Debug, PartialEq)]
pub enum StepKind {
    Attribute(CompactString),
    Index(Box<Expr>),
    /// `[*]`: every later step applies to each element.
    Splat,
    /// `.*`: only the attributes that follow it at once apply to each element.
    LegacySplat,
}

#[derive(Debug, PartialEq)]
pub struct For {
    pub key_name: Option<CompactString>,
    pub value_name: CompactString,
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
        let mut all = Vec::new();
        self.add_children(&mut all);
        all
    }

    pub fn add_children<'a>(&'a self, all: &mut Vec<&'a Self>) {
        match &self.kind {
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Variable(_) => {}
            ExprKind::Template(parts) => all.extend(parts.iter().filter_map(Part::expr)),
            ExprKind::Tuple(inner) | ExprKind::Operation(_, inner) => all.extend(inner),
            ExprKind::Call(call) => all.extend(&call.arguments),
            ExprKind::Object(entries) => all.extend(entries.iter().flat_map(|(key, value)| [key, value])),
            ExprKind::Traversal(base, steps) => {
                all.push(base);
                all.extend(steps.iter().filter_map(|step| match &step.kind {
                    StepKind::Index(index) => Some(&**index),
                    _ => None,
                }));
            }
            ExprKind::For(each) => {
                let parts = [Some(&each.collection), each.key.as_ref(), Some(&each.value), each.condition.as_ref()];
                all.extend(parts.into_iter().flatten());
            }
            ExprKind::Conditional(parts) => all.extend(parts.iter()),
            ExprKind::Not(inner) | ExprKind::Negative(inner) | ExprKind::Parenthesized(inner) => all.push(inner),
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
            Self::Text(..) => None,
            Self::Interpolation(expr) | Self::Directive(expr) => Some(expr),
        }
    }
}
