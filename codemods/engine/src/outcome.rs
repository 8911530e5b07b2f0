//! The result of a run. Every position in it refers to the text on disk.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use crate::{Edit, FileError, Finding, Impact, Kind, LineIndex, Position, SourcePath, SourcePathBuf, Sources};

#[derive(Debug, Default)]
pub struct Outcome {
    /// Sorted by path, position and rule.
    pub findings: Vec<Reported>,
    /// Sorted by path.
    pub changes: Vec<Change>,
    pub errors: Vec<FileError>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    pub path: SourcePathBuf,
    /// `None` for a new file.
    pub before: Option<Arc<str>>,
    pub after: Arc<str>,
}

#[derive(Debug, Clone)]
pub struct Reported {
    pub rule: &'static str,
    pub kind: Kind,
    pub path: SourcePathBuf,
    pub source: Arc<LineIndex>,
    pub range: Range<usize>,
    /// The resource or field, such as `aws_security_group.web`.
    pub subject: String,
    pub message: String,
    pub help: String,
    /// 16 hex digits that survive edits elsewhere in the file, and new releases.
    pub fingerprint: String,
    /// `None` for a flag.
    pub fix: Option<Repair>,
}

impl Reported {
    pub fn start(&self) -> Position {
        self.source.position(self.range.start)
    }

    pub fn end(&self) -> Position {
        self.source.position(self.range.end)
    }
}

/// A fix that is part of the outcome's changes.
#[derive(Debug, Clone)]
pub struct Repair {
    pub impact: Impact,
    pub note: Option<String>,
    /// The files that must be written together.
    pub files: Vec<SourcePathBuf>,
    /// This fix on its own. Empty when it exists only on top of another fix.
    pub edits: Vec<Edit>,
}

/// Takes findings in edited text back to the text on disk.
pub(crate) struct Origins<'a> {
    disk: &'a dyn Sources,
    sources: HashMap<SourcePathBuf, Arc<LineIndex>>,
    /// By fingerprint; `None` where two findings share one.
    first_pass: HashMap<String, Option<Finding>>,
    passes: HashMap<SourcePathBuf, Vec<Vec<Shift>>>,
}

struct Shift {
    old: Range<usize>,
    new: Range<usize>,
}

impl<'a> Origins<'a> {
    pub fn new(disk: &'a dyn Sources, first_pass: &[Finding]) -> Self {
        let mut by_fingerprint = HashMap::new();
        for finding in first_pass {
            by_fingerprint
                .entry(finding.fingerprint())
                .and_modify(|seen| *seen = None)
                .or_insert(Some(finding.clone()));
        }
        Self { disk, sources: HashMap::new(), first_pass: by_fingerprint, passes: HashMap::new() }
    }

    /// Notes one pass's sorted edits to a file.
    pub fn record<'e>(&mut self, path: &SourcePath, edits: impl Iterator<Item = &'e Edit>) {
        let (mut old_end, mut new_end) = (0, 0);
        let shifts = edits.map(|edit| {
            let start = new_end + edit.range.start - old_end;
            (old_end, new_end) = (edit.range.end, start + edit.text.len());
            Shift { old: edit.range.clone(), new: start..new_end }
        });
        self.passes.entry(path.to_owned()).or_default().push(shifts.collect());
    }

    pub fn report(&mut self, finding: &Finding) -> Reported {
        let (path, fingerprint) = (&finding.location.path, finding.fingerprint());
        let load = || Arc::new(LineIndex::new(self.disk.text(path).unwrap_or_default()));
        let source = self.sources.entry(path.clone()).or_insert_with(load).clone();
        let original = self.first_pass.get(&fingerprint).and_then(Option::as_ref);
        let range = original.map_or_else(
            || {
                let on_disk = |offset| source.text().floor_char_boundary(self.offset_on_disk(path, offset));
                on_disk(finding.location.range.start)..on_disk(finding.location.range.end)
            },
            |original| original.location.range.clone(),
        );
        let fix = finding.fix.as_ref().map(|fix| {
            let on_disk = fix.files().all(|file| !self.passes.contains_key(file));
            let alone = if on_disk { Some(fix) } else { original.and_then(|original| original.fix.as_ref()) };
            let edits = alone.map(|fix| fix.edits.clone()).unwrap_or_default();
            Repair { impact: fix.impact, note: fix.note.clone(), files: fix.files().cloned().collect(), edits }
        });
        Reported {
            rule: finding.rule,
            kind: finding.kind.unwrap_or(Kind::Bug),
            path: path.clone(),
            source,
            range,
            subject: finding.subject.clone(),
            message: finding.message.clone(),
            help: finding.help.clone(),
            fingerprint,
            fix,
        }
    }

    fn offset_on_disk(&self, path: &SourcePath, offset: usize) -> usize {
        self.passes.get(path).into_iter().flatten().rev().fold(offset, |offset, shifts| {
            match shifts[..shifts.partition_point(|shift| shift.new.start <= offset)].last() {
                None => offset,
                Some(shift) if offset >= shift.new.end => shift.old.end + offset - shift.new.end,
                Some(shift) => shift.old.end.min(shift.old.start + offset - shift.new.start),
            }
        })
    }
}
