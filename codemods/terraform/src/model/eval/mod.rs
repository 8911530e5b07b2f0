//! The evaluator: an expression's [`Value`] in one call of its module, with one deployment's inputs.
//!
//! It claims only what is certain. Whatever it can't work out, and whatever loops or grows too large, is unknown.

mod budget;
mod functions;
mod json;
mod loops;
mod names;
mod operators;
mod states;
mod steps;
mod terragrunt;
mod types;
mod variables;
mod yaml;

use std::ops::Range;

use iacfix_grammars::hcl::{self, ExprKind, Part};

pub(super) use self::budget::Budget;
pub use self::json::Json;
pub(super) use self::json::parse as parse_json;
pub use self::loops::Elements;
pub(super) use self::terragrunt::UNIT_FILE;
use super::value::MAX_EXACT_NUMBER;
use super::{Entry, Expr, Origin, Piece, Rest, Slot, Value};

impl<'p> Expr<'p> {
    pub fn evaluate(self) -> Value<'p> {
        let project = self.module().project();
        let span = self.node.span.clone();
        let computed = || self.or_planned(project.deeper(|| self.compound()));
        match &self.node.kind {
            ExprKind::Null => Value::Null,
            ExprKind::Bool(value) => Value::Bool(*value),
            ExprKind::Number(digits) => match digits.parse::<f64>() {
                Ok(number) if number.abs() < MAX_EXACT_NUMBER && digits.len() <= 15 => {
                    Value::Number(number + 0.0, Some(project.keep(self.origin(span))))
                }
                _ => project.untraced(),
            },
            ExprKind::Text(text) => project.literal(text, Some(self.inner_origin())),
            // Several rules ask for each argument.
            _ if project.is_idle() => project.indexes.arguments.get(self, computed),
            _ => computed(),
        }
    }

    fn compound(self) -> Value<'p> {
        let project = self.module().project();
        match &self.node.kind {
            ExprKind::Parenthesized(inner) => self.at(inner).evaluate(),
            ExprKind::Template(parts) => match &**parts {
                [Part::Interpolation(only)] => self.at(only).evaluate(),
                _ => self.template(parts),
            },
            ExprKind::Tuple(all) => {
                let items: Vec<_> = all.iter().map(|item| self.at(item).slot()).collect();
                if items.iter().any(has_failed) { Value::Failed } else { project.list_of(&items, false, None) }
            }
            ExprKind::Object(entries) => self.object(entries),
            ExprKind::Variable(_) => self.traversal(self.node, &[]),
            ExprKind::Traversal(base, steps) => self.traversal(base, steps),
            ExprKind::Call(call) => self.function(call),
            ExprKind::For(each) => self.for_expression(each),
            ExprKind::Conditional(parts) => self.conditional(parts),
            ExprKind::Operation(operators, operands) => self.operation(operators, operands),
            ExprKind::Not(operand) => project.not(self.at(operand).evaluate()),
            ExprKind::Negative(operand) => project.binary("-", Value::Number(0.0, None), self.at(operand).evaluate()),
            ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::Text(_) => self.evaluate(),
        }
    }

    fn slot(self) -> Slot<'p> {
        self.module().project().lazily(move || self.evaluate())
    }

    fn template(self, parts: &'p [Part]) -> Value<'p> {
        let project = self.module().project();
        project.text(parts.iter().map(|part| match part {
            Part::Text(text, span) => Piece::Known(text, Some(project.keep(self.origin(span.clone())))),
            Part::Interpolation(inner) => Piece::Gap(self.at(inner).evaluate()),
            Part::Directive(directive) => Piece::Gap(match (&directive.kind, self.at(directive).evaluate()) {
                (ExprKind::For(_), results) => project.joined(project.string(""), results),
                (_, chosen) => chosen,
            }),
        }))
    }

    fn object(self, written: &'p [(hcl::Expr, hcl::Expr)]) -> Value<'p> {
        let project = self.module().project();
        let (mut entries, mut unplaced) = (Vec::with_capacity(written.len()), Vec::new());
        for (key, value) in written.iter().map(|(key, value)| (self.at(key), self.at(value))) {
            let value = value.slot();
            match &key.node.kind {
                _ if has_failed(&value) => return Value::Failed,
                // Nearly every key is, and then needs no value of its own.
                ExprKind::Text(text) if !text.is_empty() => entries
                    .push(Entry { key_origin: Some(project.keep(key.inner_origin())), ..Entry::new(text, value) }),
                _ => match key.evaluate() {
                    Value::Failed | Value::Null => return Value::Failed,
                    key => match project.entry(key, value) {
                        Some(entry) => entries.push(entry),
                        None => unplaced.extend([key, value.get()]),
                    },
                },
            }
        }
        let rest = (!unplaced.is_empty()).then(|| {
            let whole = project.untraced();
            let element = Slot::Ready(project.either(whole, unplaced.iter().copied().skip(1).step_by(2)));
            Rest { element, max_length: Some(entries.len() + unplaced.len() / 2), whole }
        });
        project.map(entries, rest)
    }

    pub fn whole_origin(self) -> Origin<'p> {
        self.origin(self.node.span.clone())
    }

    /// Without the quotes.
    fn inner_origin(self) -> Origin<'p> {
        let quote = usize::from(self.text().starts_with('"'));
        self.origin(self.node.span.start + quote..self.node.span.end - quote)
    }

    fn origin(self, Range { start, end }: Range<usize>) -> Origin<'p> {
        Origin { file: self.site.file, site: Some(self.site), start, end }
    }
}

impl<'p> super::Project<'p> {
    /// `None` if the key is not known.
    fn entry(&'p self, key: Value<'p>, value: Slot<'p>) -> Option<Entry<'p>> {
        let key_origin = match key {
            Value::Text(super::Text { pieces: [Piece::Known(_, origin)], .. }) => *origin,
            _ => None,
        };
        Some(Entry { key_origin, ..Entry::new(self.known(key)?, value) })
    }

    /// [`Value::known`], kept for as long as the project.
    pub fn known(&'p self, value: Value<'p>) -> Option<&'p str> {
        Some(match value.known()? {
            std::borrow::Cow::Borrowed(text) => text,
            std::borrow::Cow::Owned(text) => self.keep_text(&text),
        })
    }
}

fn has_failed(slot: &Slot) -> bool {
    matches!(slot, Slot::Ready(Value::Failed))
}
