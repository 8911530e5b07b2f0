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
            let is_cleared = Call::taking(value.to(node)).is_some_and(|(call, _)| call.name() == "clear");
            is_passed(value.to(node)) && !is_cleared || gains_a_name(node)
        }
        _ => false,
    })
}

/// Whether a map is returned, or goes to a variable.
fn gains_a_name(map: Syntax) -> bool {
    let Some(Syntax::ExpressionList(list)) = map.parent() else { return false };
    match list.parent() {
        Some(Syntax::AssignmentStatement(statement)) => {
            let mut destinations = statement.left().into_iter().flat_map(|left| left.children());
            statement.right() == Some(list) && destinations.any(|it| matches!(it, Syntax::Identifier(_)))
        }
        parent => {
            matches!(parent, Some(Syntax::ShortVarDeclaration(_) | Syntax::VarSpec(_) | Syntax::ReturnStatement(_)))
        }
    }
}

/// Whether a map goes to a function that may add entries to it.
fn is_passed(map: Site) -> bool {
    Call::taking(map).is_some_and(|(call, position)| match call.name() {
        "len" | "delete" | "reflect.DeepEqual" | "cmp.Diff" | "cmp.Equal" | "json.Marshal" => false,
        "maps.Copy" | "maps.Insert" => position == 0,
        name => !["iacfix", "fmt.", "maps."].iter().any(|prefix| name.starts_with(prefix)),
    })
}
