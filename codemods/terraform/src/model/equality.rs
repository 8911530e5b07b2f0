//! Whether two expressions give the same value. Each answer is "certainly", or "not for certain".

use super::{Block, Expr, Fragment, Name, Sameness, Value};

impl Expr<'_> {
    /// By a constant, by their tokens, or by what they refer to.
    pub fn equals(self, other: Expr) -> bool {
        self.is_spelled_as(other)
            || self.constant().is_some_and(|constant| other.constant() == Some(constant))
            || matches!((&self.trace()[..], &other.trace()[..]), ([a], [b]) if a.equals(*b))
    }

    /// Whether this value or collection holds everything that `other` can be.
    pub fn contains(self, other: Expr) -> bool {
        let written = self.defined().elements().unwrap_or_else(|| vec![self]);
        let (held, wanted) = (self.trace(), other.trace());
        let iterates_it =
            other.mention().is_some_and(|mention| matches!(mention.name, Name::EachKey | Name::EachValue))
                && other
                    .site
                    .block()
                    .and_then(Block::repetition)
                    .is_some_and(|all| all.without_toset().is_spelled_as(self.without_toset()));
        iterates_it
            || written.into_iter().any(|element| element.equals(other))
            || !wanted.is_empty() && wanted.iter().all(|wanted| held.iter().any(|held| held.equals(*wanted)))
    }

    /// Whether this string ends with a separator and then `last`, as `"service/main/${var.name}"` does with `var.name`.
    pub fn ends_with_part(self, separator: char, last: Expr) -> bool {
        let whole = self.defined();
        let template = |text: Expr| {
            let pieces = text.pieces().into_iter().map(|piece| match piece {
                Fragment::Text(piece) => piece.to_owned(),
                Fragment::Value(value) => format!("${{{}}}", value.spelling()),
            });
            pieces.collect::<String>()
        };
        match whole.fragments()[..] {
            [.., Fragment::Text(before), Fragment::Value(end)] if before.ends_with(separator) && end.equals(last) => {
                true
            }
            _ => {
                self.module().overlaps(last.module())
                    && template(whole).ends_with(&format!("{separator}{}", template(last)))
            }
        }
    }

    fn is_spelled_as(self, other: Expr) -> bool {
        let repetition = |expr: Expr| {
            expr.site.block().and_then(Block::repetition).map(|repetition| repetition.defined().spelling())
        };
        let is_repeated_alike = || repetition(self) == repetition(other);
        self.module().is(other.module())
            && self.spelling() == other.spelling()
            && (!self.varies_by_instance() || is_repeated_alike())
    }
}

impl Value<'_> {
    fn equals(self, other: Value) -> bool {
        match (self, other) {
            (Value::Literal(a), Value::Literal(b)) => a == b,
            (Value::Reference(a), Value::Reference(b)) => a.attribute == b.attribute && a.sameness(b) == Sameness::Same,
            (Value::Computed(a), Value::Computed(b)) => a.is_spelled_as(b),
            _ => false,
        }
    }
}
