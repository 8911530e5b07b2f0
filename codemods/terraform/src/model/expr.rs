//! Expressions as they are written. What they hold is in `eval`.

use iacfix_engine::{Finding, Location};
use iacfix_grammars::hcl::{self, ExprKind, Part, TokenKind};

use super::{Module, Site, identified_by};

#[derive(Clone, Copy)]
pub struct Expr<'p> {
    pub site: Site<'p>,
    pub(crate) node: &'p hcl::Expr,
}

identified_by!(Expr, |expr| (expr.site.identity(), std::ptr::from_ref(expr.node).addr()));

/// A piece of a string.
#[derive(Clone, Copy)]
pub enum Fragment<'p> {
    Text(&'p str),
    Value(Expr<'p>),
}

impl<'p> Expr<'p> {
    pub fn module(self) -> Module<'p> {
        self.site.module
    }

    /// The source text.
    pub fn text(self) -> &'p str {
        &self.site.file.text[self.node.span.clone()]
    }

    /// Without parentheses, and without the `"${...}"` that Terraform 0.11 put around every expression.
    pub fn bare(self) -> Self {
        match &self.node.kind {
            ExprKind::Parenthesized(inner) => self.at(inner).bare(),
            ExprKind::Template(parts) => match &parts[..] {
                [Part::Interpolation(inner)] => self.at(inner).bare(),
                _ => self,
            },
            _ => self,
        }
    }

    /// The text of [`bare`](Self::bare), unless that would drop a comment.
    pub fn bare_text(self) -> &'p str {
        let (outer, inner, text) = (&self.node.span, &self.bare().node.span, &self.site.file.text);
        let has_comment =
            [&text[outer.start..inner.start], &text[inner.end..outer.end]].iter().any(|wrap| wrap.contains(['#', '/']));
        if has_comment { self.text() } else { self.bare().text() }
    }

    /// Its text, in parentheses if an operator beside it could take it apart.
    pub fn operand_text(self) -> String {
        let is_compound = matches!(self.node.kind, ExprKind::Conditional(_) | ExprKind::Operation(..));
        if is_compound { format!("({})", self.text()) } else { self.text().to_owned() }
    }

    /// Its text as the whole value of an argument, for one that is taken out of a list or a call.
    pub fn argument_text(self) -> String {
        hcl::as_argument(self.text())
    }

    pub fn is_null(self) -> bool {
        self.bare().node.kind == ExprKind::Null
    }

    /// Whether it is written as a quoted string or a heredoc.
    pub fn is_string(self) -> bool {
        matches!(self.node.kind, ExprKind::Text(_) | ExprKind::Template(_))
    }

    /// A string, number or bool written in place, as the string that Terraform would convert it to.
    pub fn literal(self) -> Option<&'p str> {
        match &self.bare().node.kind {
            ExprKind::Text(text) | ExprKind::Number(text) => Some(text),
            ExprKind::Bool(value) => Some(if *value { "true" } else { "false" }),
            _ => None,
        }
    }

    /// The elements of a list written in place.
    pub fn elements(self) -> Option<Vec<Self>> {
        let ExprKind::Tuple(elements) = &self.bare().node.kind else { return None };
        Some(elements.iter().map(|element| self.at(element)).collect())
    }

    /// The keys and values of an object written in place.
    pub fn entries(self) -> Option<Vec<(Self, Self)>> {
        let ExprKind::Object(entries) = &self.bare().node.kind else { return None };
        Some(entries.iter().map(|(key, value)| (self.at(key), self.at(value))).collect())
    }

    /// One value of an object written in place.
    pub fn entry(self, key: &str) -> Option<Self> {
        self.entries()?.into_iter().rfind(|(other, _)| other.literal() == Some(key)).map(|(_, value)| value)
    }

    /// The name and arguments of a function call.
    pub fn call(self) -> Option<(&'p str, Vec<Self>)> {
        let ExprKind::Call(call) = &self.bare().node.kind else { return None };
        Some((&call.name, call.arguments.iter().map(|argument| self.at(argument)).collect()))
    }

    /// The pieces of a quoted string. Any other expression is one piece.
    pub fn fragments(self) -> Vec<Fragment<'p>> {
        let bare = self.bare();
        let fragment = |part: &'p Part| match part {
            Part::Text(text, _) => Fragment::Text(text),
            Part::Interpolation(value) | Part::Directive(value) => Fragment::Value(self.at(value)),
        };
        match &bare.node.kind {
            ExprKind::Template(parts) => parts.iter().map(fragment).collect(),
            _ => vec![bare.literal().map_or(Fragment::Value(bare), Fragment::Text)],
        }
    }

    /// Equal for two expressions exactly when they are the same literal, or have the same tokens.
    pub fn spelling(self) -> String {
        if let Some(literal) = self.literal() {
            return format!("{literal:?}");
        }
        let text = self.site.file.text;
        let tokens = hcl::tokens(text, self.bare().node.span.clone());
        let significant = tokens.filter(|token| !matches!(token.kind, TokenKind::Comment | TokenKind::Newline));
        significant.map(|token| text[token.span].replace('\r', "")).collect::<Vec<_>>().join(" ")
    }

    /// This expression and every one inside it.
    pub fn descendants(self) -> Vec<Self> {
        let (mut all, mut open) = (Vec::new(), vec![self.node]);
        while let Some(node) = open.pop() {
            all.push(self.at(node));
            let first = open.len();
            node.add_children(&mut open);
            open[first..].reverse();
        }
        all
    }

    pub fn location(self) -> Location {
        self.site.location(self.node.span.clone())
    }

    pub fn finding(self, message: impl Into<String>) -> Finding {
        Finding::new(self.location(), self.site.subject(), message)
    }

    pub fn at(self, node: &'p hcl::Expr) -> Self {
        Self { site: self.site, node }
    }
}
