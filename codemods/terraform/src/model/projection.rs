//! `for` expressions that only pick from their collection, such as `{ for k, v in all : k => v.id if v.kind == "a" }`.
//! These are followed element by element, so that keys and filters keep their meaning.

use iacfix_grammars::hcl::{self, ExprKind};

use super::Expr;
use super::shapes::{Held, Shape, Slot, union};

impl<'p> Expr<'p> {
    /// `None` for any other `for`, where each result may come from any element.
    pub(super) fn projection(self, each: &'p hcl::For) -> Option<Vec<Shape<'p>>> {
        let is_named = |node: &hcl::Expr, name: Option<&str>| matches!(&node.kind, ExprKind::Variable(own) if Some(own.as_str()) == name);
        let pick = |node: &'p hcl::Expr, element: &Held<'p>| {
            let (base, steps) = match &node.kind {
                ExprKind::Traversal(base, steps) => (&**base, &steps[..]),
                _ => (node, &[][..]),
            };
            is_named(base, Some(&each.value_name)).then(|| self.follow(element.shapes().to_vec(), steps))
        };
        let is_rejected = |element: &Held<'p>| {
            let Some(ExprKind::Operation(operators, operands)) =
                each.condition.as_ref().map(|condition| &condition.kind)
            else {
                return false;
            };
            let ([sign @ ("==" | "!=")], [left, right]) = (&operators[..], &operands[..]) else { return false };
            let Some(mut picked) = pick(left, element) else { return false };
            picked.retain(|shape| !matches!(shape, Shape::Input { .. }));
            match (&picked[..], self.at(right).literal()) {
                ([Shape::Literal(known)], Some(wanted)) => (known.literal() == Some(wanted)) != (*sign == "=="),
                _ => false,
            }
        };

        let project = |shape: &Shape<'p>| {
            let collection = match shape {
                Shape::Collection(collection) if !each.groups => collection,
                Shape::Input { variable, .. } => return Some(Shape::Input { variable: *variable, is_whole: false }),
                _ => return None,
            };
            let keeps_slots = match &each.key {
                Some(key) => collection.is_map && is_named(key, each.key_name.as_deref()),
                None => !collection.is_map && each.condition.is_none(),
            };
            let kept = collection.entries.iter().filter(|(_, element)| !is_rejected(element));
            let entries = kept.map(|(slot, element)| {
                Some((
                    if keeps_slots { *slot } else { Slot::Unknown },
                    Held::Shapes(union(pick(&each.value, element)?)),
                ))
            });
            Some(self.module().project().collection(
                each.key.is_some(),
                entries.collect::<Option<_>>()?,
                collection.max_length,
            ))
        };
        self.at(&each.collection).shapes().iter().map(project).collect()
    }
}
