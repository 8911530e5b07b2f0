//! `iacfix:ignore RULE[,RULE] [reason]` and `iacfix:ignore-file`.

use std::ops::Range;

use crate::selection::{selects, validate};
use crate::{Document, Finding, Job, LineIndex, SourcePath, UnknownRule};

pub const IGNORE_MARKER: &str = "iacfix:ignore";
const EVERYTHING: Range<usize> = 0..usize::MAX;

/// The ignore comments of one file: a directive for each rule that each comment names.
#[derive(Default)]
pub(crate) struct IgnoreComments(pub Vec<Directive>);

pub(crate) struct Directive {
    pub comment: Range<usize>,
    line: usize,
    covers: Vec<Range<usize>>,
    /// `None` for every rule.
    pub selector: Option<String>,
    pub misspelt: Option<UnknownRule>,
}

impl Directive {
    fn covers(&self, offset: usize) -> bool {
        self.covers.iter().any(|range| range.contains(&offset))
    }
}

impl IgnoreComments {
    pub fn of<'d>(document: &'d Document, path: &SourcePath, job: &Job) -> &'d Self {
        document.derived(|document| Self::read(document, path, job).unwrap_or_default())
    }

    fn read(document: &Document, path: &SourcePath, job: &Job) -> Option<Self> {
        let text = document.text().ok().filter(|text| text.contains(IGNORE_MARKER))?;
        let (lines, rules, mut directives) = (LineIndex::new(text), job.rules(), Vec::new());
        for annotation in job.language_of(path)?.annotations(path, text, IGNORE_MARKER) {
            let Some((whole_file, named)) = parse(&text[annotation.comment.clone()]) else { continue };
            let selectors = if named.is_empty() { vec![None] } else { named.into_iter().map(Some).collect() };
            directives.extend(selectors.into_iter().map(|selector| Directive {
                comment: annotation.comment.clone(),
                line: lines.position(annotation.comment.start).line,
                covers: if whole_file { vec![EVERYTHING] } else { annotation.covers.clone() },
                misspelt: selector.as_ref().and_then(|selector| validate(&rules, selector).err()),
                selector,
            }));
        }
        Some(Self(directives))
    }

    /// The directives that silence the finding at this offset, as places in the list.
    pub fn silencing(&self, finding: &Finding, offset: usize) -> impl Iterator<Item = usize> {
        let names = |selector: &String| selects(selector, finding.rule, finding.severity(), finding.cloud);
        let silences = move |it: &Directive| it.covers(offset) && it.selector.as_ref().is_none_or(names);
        (0..self.0.len()).filter(move |&at| silences(&self.0[at]))
    }

    /// An error for a comment here that names an unknown rule, since its author may have meant the finding.
    pub fn misspelling(&self, offset: usize) -> Option<String> {
        let mut here = self.0.iter().filter(|directive| directive.covers(offset));
        here.find_map(|it| Some(format!("the ignore comment on line {} names an {}", it.line, it.misspelt.as_ref()?)))
    }
}

/// Whether the comment covers the file, and the rules that it names. `None` for prose that mentions the marker.
fn parse(comment: &str) -> Option<(bool, Vec<String>)> {
    let after_marker = comment.trim_end_matches("*/").lines().find_map(|line| {
        let (before, after) = line.split_once(IGNORE_MARKER)?;
        (before.trim_end().is_empty() || before.trim_end().ends_with(['#', '/', '*'])).then_some(after)
    })?;
    let rest = after_marker.strip_prefix("-file").unwrap_or(after_marker);
    if rest.starts_with(|next: char| !next.is_whitespace()) {
        return None;
    }
    let mut selectors = Vec::new();
    for piece in rest.split(',') {
        let mut words = piece.split_whitespace();
        selectors.extend(words.next().map(|word| word.trim_end_matches([':', ';', '.']).to_owned()));
        if words.next().is_some() {
            break;
        }
    }
    Some((rest.len() < after_marker.len(), selectors))
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn reads_rules_and_stops_at_the_reason() {
        let rules = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
        assert_eq!(parse("# iacfix:ignore a,b, c kept, for now\r"), Some((false, rules(&["a", "b", "c"]))));
        assert_eq!(parse("/* iacfix:ignore-file a */"), Some((true, rules(&["a"]))));
        assert_eq!(parse("// office # iacfix:ignore"), Some((false, rules(&[]))));
        assert_eq!(parse("# we could use iacfix:ignore here"), None);
        assert_eq!(parse("# iacfix:ignored a"), None);
    }
}
