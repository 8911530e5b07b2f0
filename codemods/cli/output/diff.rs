//! `--format diff`: a patch that `git apply` accepts.

use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use iacfix_engine::Change;
use rayon::prelude::*;
use similar::udiff::UnifiedHunkHeader;
use similar::{Algorithm, ChangeTag, DiffOp, capture_diff, capture_diff_slices, group_diff_ops};

use crate::terminal::{self, BOLD, harmless};
use iacfix_project::Results;

const CONTEXT_LINES: usize = 3;
const NEAR_LINES: usize = 500;
/// Anchors on unique lines such as block headers. Over thousands of similar blocks, Myers loses its place and
/// histogram takes quadratic time.
const ALGORITHM: Algorithm = Algorithm::Patience;

pub fn print(results: &Results) -> io::Result<()> {
    let changes = &results.outcome.changes;
    // `git apply` rejects `..`.
    let from_cwd: Option<Vec<_>> = changes.iter().map(|change| results.in_cwd(&change.path)).collect();
    if from_cwd.is_none() {
        let root = results.root.display().to_string();
        let note = "the diff edits files outside the working directory, so its paths are relative to the project";
        terminal::report(&format!("{BOLD}note{BOLD:#}: {note}; apply it in {}\n", harmless(&root))).ok();
    }
    let paths = from_cwd.unwrap_or_else(|| changes.iter().map(|change| change.path.clone()).collect());
    let patches: Vec<_> = changes.par_iter().zip(paths).map(|(change, path)| patch(path.as_str(), change)).collect();

    let stdout = io::stdout();
    if stdout.is_terminal() || AutoStream::choice(&stdout) != ColorChoice::Never {
        patches.iter().try_for_each(|patch| anstream::stdout().write_all(for_reading(patch).as_bytes()))
    } else {
        terminal::print(&patches.concat())
    }
}

/// One file's patch. It has no `diff --git` line: with one, `git apply` in a subfolder succeeds and changes nothing.
pub fn patch(path: &str, change: &Change) -> String {
    let old_name = if change.before.is_some() { header_name("a", path) } else { "/dev/null".to_owned() };
    let mut patch = format!("--- {old_name}\n+++ {}\n", header_name("b", path));
    // Only a line feed ends a line for git, whereas `similar` would also split at a lone carriage return.
    let old: Vec<_> = change.before.as_deref().unwrap_or("").split_inclusive('\n').collect();
    let new: Vec<_> = change.after.split_inclusive('\n').collect();
    for hunk in group_diff_ops(compare(&old, &new), CONTEXT_LINES) {
        patch += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for line in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            patch.push(match line.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            });
            patch += line.value();
            if !patch.ends_with('\n') {
                patch += "\n\\ No newline at end of file\n";
            }
        }
    }
    patch
}

/// Leaves out what is far from any change: generated files are long, and the algorithm indexes every line.
fn compare(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let same_end =
        old[same_start..].iter().rev().zip(new[same_start..].iter().rev()).take_while(|(a, b)| a == b).count();
    let [start, end] = [same_start, same_end].map(|lines| lines.saturating_sub(NEAR_LINES));
    let near = capture_diff(ALGORITHM, old, start..old.len() - end, new, start..new.len() - end);
    // Among lines that repeat, a change can slide to the edge, where it would have no context.
    let is_context = |op: Option<&DiffOp>| matches!(op, Some(DiffOp::Equal { len, .. }) if *len >= CONTEXT_LINES);
    match (start == 0 || is_context(near.first())) && (end == 0 || is_context(near.last())) {
        true => near,
        false => capture_diff_slices(ALGORITHM, old, new),
    }
}

/// One file's patch with colour, and without what would steer a terminal.
pub fn for_reading(patch: &str) -> String {
    let styled = patch.lines().enumerate().map(|(number, line)| {
        let style = match line.as_bytes().first() {
            _ if number < 2 => BOLD,
            Some(b'@') => AnsiColor::Cyan.on_default(),
            Some(b'-') => AnsiColor::Red.on_default(),
            Some(b'+') => AnsiColor::Green.on_default(),
            _ => Style::new(),
        };
        format!("{style}{}{style:#}\n", harmless(line))
    });
    styled.collect()
}

/// Spells a path as git does: quoted if it has special characters, and ended by a tab if it has a space.
fn header_name(side: &str, path: &str) -> String {
    let is_special = |c: char| c.is_ascii_control() || matches!(c, '"' | '\\');
    if !path.contains(is_special) {
        return format!("{side}/{path}{}", if path.contains(' ') { "\t" } else { "" });
    }
    let escape = |c: char| match c {
        '"' | '\\' | '\t' | '\n' | '\r' => c.escape_default().to_string(),
        _ if is_special(c) => format!("\\{:03o}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{side}/{}\"", path.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_far_inside_a_long_file_keeps_its_place_and_its_context() {
        let numbered = Vec::from_iter((0..3000).map(|number| number.to_string()));
        let distinct = Vec::from_iter(numbered.iter().map(String::as_str));
        let repeating = [&["first"][..], &["same"; 3000], &distinct].concat();
        for old in [distinct, repeating] {
            let new = [&old[..1500], &["same"], &old[1500..]].concat();
            let hunks = group_diff_ops(compare(&old, &new), CONTEXT_LINES);
            let [hunk] = &hunks[..] else { panic!("{hunks:?}") };
            let [before, added, after] = &hunk[..] else { panic!("{hunk:?}") };
            assert_eq!([before, after].map(|op| op.old_range().len()), [CONTEXT_LINES; 2]);
            let at = added.old_range().start;
            assert_eq!([&old[..at], &new[added.new_range()], &old[at..]].concat(), new);
        }
    }
}
