//! Parses a file in pieces, because the tree of dense code takes over a hundred times the memory of its text.

use std::cell::Cell;
use std::ops::ControlFlow;

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// tree-sitter reports progress every hundred steps, and a step adds at most one node. This many reports stand for
/// a few megabytes of code, and some 400 MB of tree.
const REPORTS_PER_WINDOW: usize = 30_000;
const CHUNK_BYTES: usize = 4096;

/// Calls `visit` with the offset of each window and its whole top-level statements, until it breaks.
/// The error is the offset from which the text was not visited.
pub(super) fn for_each_window(text: &str, visit: impl FnMut(usize, &[Node]) -> ControlFlow<()>) -> Result<(), usize> {
    windows_of(REPORTS_PER_WINDOW, text, visit)
}

/// The syntax errors in a file of any size.
pub fn count_errors(text: &str) -> usize {
    let mut count = 0;
    let unread = for_each_window(text, |_, statements| {
        count += statements.iter().copied().map(crate::count_errors).sum::<usize>();
        ControlFlow::Continue(())
    });
    count + usize::from(unread.is_err())
}

fn windows_of(
    reports: usize,
    text: &str,
    mut visit: impl FnMut(usize, &[Node]) -> ControlFlow<()>,
) -> Result<(), usize> {
    let mut offset = 0;
    loop {
        let (tree, is_cut) = parse_prefix(reports, &text.as_bytes()[offset..]);
        let root = tree.root_node();
        let mut statements: Vec<_> = root.children(&mut root.walk()).collect();
        if !is_cut {
            let whole = if root.is_error() { &[root] } else { &statements[..] };
            return visit(offset, whole).continue_value().ok_or(offset);
        }
        // What the cut broke is parsed again, with the statement before it, which may only seem complete.
        let intact = statements.iter().take_while(|node| node.is_named() && !node.has_error()).count();
        let Some(last) = statements[..intact].iter().rposition(|node| !node.is_extra()).filter(|&last| last > 0) else {
            _ = visit(offset, &statements[..intact]);
            return Err(offset + statements.get(intact).map_or(0, Node::start_byte));
        };
        let next = offset + statements[last].start_byte();
        statements.truncate(last);
        visit(offset, &statements).continue_value().ok_or(offset)?;
        offset = next;
    }
}

/// Ends the input early once the parser has done a window's work, and says whether it did.
fn parse_prefix(reports: usize, bytes: &[u8]) -> (Tree, bool) {
    let mut parser = Parser::new();
    let language = tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into();
    parser.set_language(&language).expect("the grammar matches the tree-sitter version");
    let (end, mut done) = (Cell::new(bytes.len()), 0);
    let mut progress = |state: &ParseState| {
        done += 1;
        if done == reports {
            end.set(bytes.len().min(state.current_byte_offset() + 2 * CHUNK_BYTES));
        }
        ControlFlow::Continue(())
    };
    let mut read = |at: usize, _| bytes.get(at..end.get().min(at + CHUNK_BYTES)).unwrap_or_default();
    let options = ParseOptions::new().progress_callback(&mut progress);
    let tree = parser.parse_with_options(&mut read, None, Some(options)).expect("parsing is never cancelled");
    (tree, end.get() < bytes.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn statements(reports: usize, text: &str) -> (usize, Result<Vec<&str>, usize>) {
        let (mut windows, mut found) = (0, Vec::new());
        let result = windows_of(reports, text, |offset, nodes| {
            windows += 1;
            found.extend(nodes.iter().map(|node| &text[offset..][node.byte_range()]));
            ControlFlow::Continue(())
        });
        (windows, result.map(|()| found))
    }

    #[test]
    fn windows_give_the_same_statements_as_one_parse() {
        let unit = "// é\nclass A { b() { c(); d(`e\nf();\n`); } }\nconst g = h\n  .i()\nif (j) k(); else l();\n";
        let text = unit.repeat(2000);
        let (windows, pieces) = statements(50, &text);
        assert!(windows > 5);
        assert_eq!((1, pieces), statements(usize::MAX, &text));
    }

    #[test]
    fn a_statement_larger_than_a_window_is_refused() {
        let text = format!("a();\nb();\nfunction c() {{ {} }}", "d();".repeat(20_000));
        assert_eq!(statements(50, &text).1, Err("a();\nb();\n".len()));
    }
}
