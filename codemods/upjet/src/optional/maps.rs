//! What sets maps apart from lists: they are changed in place, and a nil one can't be written to.

use iacfix_grammars::go::{IndexExpression, Syntax};

use crate::go::{Call, Site, nodes, with_parentheses, without_parentheses};

/// Whether `m[key]` is assigned to.
pub(super) fn is_written(entry: IndexExpression) -> bool {
    match with_parentheses(entry.into()).parent() {
        Some(Syntax::IncStatement(_) | Syntax::DecStatement(_)) => true,
        Some(Syntax::ExpressionList(list)) => match list.parent() {
            Some(Syntax::AssignmentStatement(statement)) => statement.left() == Some(list),
            parent => matches!(parent, Some(Syntax::RangeClause(_) | Syntax::ReceiveStatement(_))),
        },
        _ => false,
    }
}

/// Whether a map that may be empty is stored in a field, and later filled under another name. The setter stores no
/// empty map, so those entries would be lost, or be written to nil.
pub(super) fn is_filled_elsewhere(value: Site, field: &str) -> bool {
    let stored = value.to(without_parentheses(value.node));
    let is_fresh = match stored.node {
        Syntax::CompositeLiteral(it) => it.body().is_some_and(|body| body.children().next().is_none()),
        _ => Call::cast(stored).is_some_and(|call| call.name() == "make"),
    };
    let Some(Ok(declaration)) = value.file.item_at(value.node.range().start).map(|item| item.parse()) else {
        return false;
    };
    nodes(declaration.node).filter(|node| node.range().start >= value.node.range().end).any(|node| match node {
        Syntax::Identifier(_) if value.text_of(node) == stored.text() => {
            matches!(node.parent(), Some(Syntax::IndexExpression(entry)) if is_written(entry))
                || is_passed(value.to(node))
        }
        Syntax::SelectorExpression(it) if is_fresh && it.field().is_some_and(|name| value.text_of(name) == field) => {
            is_passed(value.to(node))
                || matches!(node.parent().and_then(Syntax::parent), Some(Syntax::ShortVarDeclaration(_)))
        }
        _ => false,
    })
}

fn is_passed(map: Site) -> bool {
    Call::taking(map)
        .is_some_and(|(call, _)| !matches!(call.name(), "len" | "delete") && !call.name().starts_with("iacfix"))
}
