//! Keeps a field out of late initialisation, which would copy the provider's empty list into an unset pointer.

use iacfix_engine::Edit;
use iacfix_grammars::go::Syntax;

use super::{Cause, Obstacle};
use crate::go::{Call, Package, Patch, Program, Site, nodes};

/// Adds a filter for `route` to the `LateInitialize` of `kind`, unless it has one or initialises nothing.
pub(super) fn skip(route: &str, kind: &str, package: &Package, program: &Program) -> Result<Option<Edit>, Obstacle> {
    let method = program.find(package, Some(kind), "LateInitialize").and_then(|it| it.map(|it| it.parse()).transpose());
    let Some(method) = method.map_err(Obstacle::Broken)? else { return Ok(None) };
    let Some(constructor) = calls(method, "NewGenericLateInitializer").next() else { return Ok(None) };
    if filters(method).any(|filtered| filtered == route) {
        return Ok(None);
    }
    let qualifier = constructor.name().trim_end_matches("NewGenericLateInitializer");
    let filter = format!("{qualifier}WithNameFilter(\"{route}\")");
    let path = &method.file.path;
    let edit = match constructor.arguments[..] {
        [] => Some(Edit::insert(path, constructor.whole.node.range().end - 1, filter)),
        [Syntax::VariadicArgument(spread)] => {
            spread.children().next().and_then(|list| append_to(method.to(list), route, &filter))
        }
        [first, ..] => Some(Edit::insert_item(path, first.range().start, format!("{filter}, "))),
    };
    edit.map(Some).ok_or_else(|| Obstacle::At(constructor.whole.place(), Cause::LateInitialisation))
}

/// Adds `options = append(options, filter)` before the statement that spreads `options`.
///
/// Filters are kept sorted, as upjet writes them, so the result is the same in whatever order fields are fixed.
fn append_to(options: Site, route: &str, filter: &str) -> Option<Edit> {
    let Syntax::Identifier(_) = options.node else { return None };
    let mut outwards = std::iter::successors(Some(options.node), |node| node.parent());
    let spreading = outwards.find(|node| matches!(node.parent(), Some(Syntax::StatementList(_))))?;
    let statements: Vec<_> = spreading.parent()?.children().collect();
    let appends = format!("{0} = append({0}, ", options.text());
    let comes_later = |&statement: &Syntax| {
        options.text_of(statement).starts_with(&appends) && filters(options.to(statement)).any(|other| other > route)
    };
    let next = statements.iter().position(|statement| *statement == spreading || comes_later(statement))?;
    let lines = Patch::new(options.file);
    let after = lines.line_at(statements.get(next.checked_sub(1)?)?.range().end).end;
    let line = format!("\n{}{appends}{filter})", lines.indent_at(spreading.range().start));
    (after < statements[next].range().start).then(|| Edit::insert_item(&options.file.path, after, line))
}

fn filters(code: Site<'_>) -> impl Iterator<Item = &str> {
    calls(code, "WithNameFilter").filter_map(|call| Some(call.argument(0)?.text().trim_matches(['"', '`'])))
}

fn calls<'p>(code: Site<'p>, function: &str) -> impl Iterator<Item = Call<'p>> {
    let calls = nodes(code.node).filter_map(move |node| Call::cast(code.to(node)));
    calls.filter(move |call| call.name().rsplit('.').next() == Some(function))
}
