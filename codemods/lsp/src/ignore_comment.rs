//! Where an ignore comment can go.

use iacfix_engine::{IGNORE_MARKER, LineIndex, SourcePath};
use iacfix_project::languages::language_of;

/// A line that silences a rule at a position, and the offset at which to insert it.
///
/// The line above will do, except inside a heredoc or a template, where a comment would become part of the value. So
/// this tries a comment above each line so far, and asks the language which of them cover the position.
pub fn for_position(path: &SourcePath, lines: &LineIndex, line: usize, rule: &str) -> Option<(usize, String)> {
    let (text, language) = (lines.text(), language_of(path)?);
    let opener = match path.extension()? {
        "json" => return None,
        "tf" | "tofu" | "hcl" | "tfvars" => "#",
        _ => "//",
    };
    let ending = if text[lines.line(1).end..].starts_with('\r') { "\r\n" } else { "\n" };

    let (mut trial, mut candidates, mut position) = (String::new(), Vec::new(), 0);
    for number in 1..=line {
        let (start, code) = (lines.line(number).start, &text[lines.line(number)]);
        let indent = &code[..code.len() - code.trim_start().len()];
        let comment = format!("{indent}{opener} {IGNORE_MARKER} {rule}{ending}");
        candidates.push((trial.len() + indent.len(), (start, comment.clone())));
        position = trial.len() + comment.len() + indent.len();
        trial += &format!("{comment}{code}{ending}");
    }
    trial += text[lines.line(line).end..].split_once('\n').map_or("", |(_, rest)| rest);

    let annotations = language.annotations(path, &trial, IGNORE_MARKER);
    let covered = |at: usize| annotations.iter().filter(move |it| it.comment.start == at).flat_map(|it| &it.covers);
    let covers = |at: usize| covered(at).any(|range| range.contains(&position));
    candidates.into_iter().rev().find(|(at, _)| covers(*at)).map(|(_, insertion)| insertion)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ignored(path: &str, text: &str, line: usize) -> String {
        let (at, comment) = for_position(SourcePath::new(path), &LineIndex::new(text), line, "r").unwrap();
        [&text[..at], &comment, &text[at..]].concat()
    }

    #[test]
    fn the_comment_takes_the_indentation_and_ending_of_its_line() {
        assert_eq!(ignored("a.tf", "a {\r\n\tb = 1\r\n}", 2), "a {\r\n\t# iacfix:ignore r\r\n\tb = 1\r\n}");
        assert_eq!(ignored("a.ts", "\u{feff}f();", 1), "\u{feff}// iacfix:ignore r\nf();");
    }

    #[test]
    fn json_has_no_comments() {
        let lines = LineIndex::new("{\n  \"a\": {}\n}\n");
        assert_eq!(for_position(SourcePath::new("a.tf.json"), &lines, 2, "r"), None);
    }

    #[test]
    fn the_comment_stays_out_of_a_string() {
        let heredoc = "  b = <<EOT\none\n${two}\nEOT\n}\n";
        assert_eq!(ignored("a.tf", &format!("a {{\n{heredoc}"), 4), format!("a {{\n  # iacfix:ignore r\n{heredoc}"));
        assert_eq!(ignored("a.ts", "f();\ng(`\n${h()}`);\n", 3), "f();\n// iacfix:ignore r\ng(`\n${h()}`);\n");
    }
}
