//! Which code a comment speaks of, in any of the grammars.

use std::ops::Range;

use tree_sitter::Node;

use crate::Grammar;

/// Nodes that start where their first item starts, and would make a comment on that item cover all the others.
const SEQUENCES: [&str; 5] = ["config_file", "body", "program", "source_file", "statement_list"];

/// Each comment that holds `marker`, with the block, statement or field that it stands above or on the first line of.
pub fn annotated_ranges(grammar: Grammar, text: &str, marker: &str) -> Vec<(Range<usize>, Range<usize>)> {
    let tree = grammar.parse(text);
    let root = tree.root_node();
    let mut ranges: Vec<_> = text
        .match_indices(marker)
        .filter_map(|(at, _)| comment_at(root, at))
        .map(|comment| (comment.byte_range(), described_by(comment, root, text)))
        .collect();
    ranges.dedup();
    ranges
}

fn comment_at(root: Node, offset: usize) -> Option<Node> {
    root.descendant_for_byte_range(offset, offset + 1).filter(|node| node.kind() == "comment")
}

fn described_by(comment: Node, root: Node, text: &str) -> Range<usize> {
    let skip_space =
        |from: usize| text.len() - text[from..].trim_start_matches([' ', '\t', '\r', '\n', '\u{feff}']).len();
    let mut start = skip_space(text[..comment.start_byte()].rfind('\n').map_or(0, |newline| newline + 1));
    while let Some(comment) = comment_at(root, start).filter(|comment| comment.end_byte() > start) {
        start = skip_space(comment.end_byte());
    }
    let mut end = text[start..].find('\n').map_or(text.len(), |length| start + length);
    let mut node = root.descendant_for_byte_range(start, start + 1);
    while let Some(item) = node.filter(|node| node.start_byte() == start && !SEQUENCES.contains(&node.kind())) {
        end = end.max(item.end_byte());
        node = item.parent();
    }
    start..end
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covered(grammar: Grammar, text: &str) -> Vec<&str> {
        annotated_ranges(grammar, text, "MARK").into_iter().map(|(_, covers)| &text[covers]).collect()
    }

    #[test]
    fn a_comment_covers_one_item() {
        let hcl = "a {\n  # MARK\n  # more\n  b {\n  }\n  c { # MARK\n  }\n  d = \"MARK\"\n}\n";
        assert_eq!(covered(Grammar::Hcl, hcl), ["b {\n  }", "c { # MARK\n  }"]);
        assert_eq!(covered(Grammar::TypeScript, "// MARK\nf(\n1);\ng();\n"), ["f(\n1);"]);
        let go = "package p\ntype T struct {\n\t// MARK\n\tA int\n\tB int\n}\n";
        assert_eq!(covered(Grammar::Go, go), ["A int"]);
    }
}
