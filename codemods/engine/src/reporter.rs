//! Takes findings in edited text back to the text on disk, and to the fingerprints that they have there.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use crate::fingerprint::fingerprint;
use crate::{
    Edit, Finding, LineIndex, Location, Related, RelatedPlace, Repair, Replacement, Reported, SourcePath,
    SourcePathBuf, Workspace,
};

pub(crate) struct Reporter {
    /// The workspace before the run's first fix.
    start: Workspace,
    /// The findings there, in file order, by the fingerprint of the first that is like them.
    alike: HashMap<String, Vec<String>>,
    originals: HashMap<String, Finding>,
    sources: HashMap<SourcePathBuf, Arc<LineIndex>>,
}

impl Reporter {
    pub fn new(start: &Workspace, findings: &[Finding]) -> Self {
        let (mut alike, mut originals) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
        for finding in findings {
            let earlier = alike.entry(fingerprint(finding, 0)).or_default();
            let own = fingerprint(finding, earlier.len());
            earlier.push(own.clone());
            originals.insert(own, finding.clone());
        }
        Self { start: start.clone(), alike, originals, sources: HashMap::new() }
    }

    /// A distinct fingerprint for each finding: that of the nearest original like it, preferring one not yet fixed.
    pub fn fingerprints(&self, now: &Workspace, findings: &[Finding], is_fixed: impl Fn(&str) -> bool) -> Vec<String> {
        let mut taken = HashSet::new();
        let mut next_new: HashMap<String, usize> = HashMap::new();
        let assign = |finding: &Finding| {
            let (first, here) = (fingerprint(finding, 0), on_disk(now, &finding.location).start);
            let alike = self.alike.get(&first).map_or(&[][..], Vec::as_slice);
            let place = |id: &String| on_disk(&self.start, &self.originals[id].location).start;
            let middle = alike.partition_point(|id| place(id) < here);
            let near = &alike[middle.saturating_sub(NEAR)..alike.len().min(middle + NEAR)];
            let free = near.iter().filter(|id| !taken.contains(*id));
            let own = free.min_by_key(|id| (is_fixed(id), place(id).abs_diff(here))).cloned().unwrap_or_else(|| {
                let earlier = next_new.entry(first).and_modify(|count| *count += 1).or_insert(alike.len());
                fingerprint(finding, *earlier)
            });
            taken.insert(own.clone());
            own
        };
        findings.iter().map(assign).collect()
    }

    pub fn report(&mut self, now: &Workspace, finding: &Finding, fingerprint: String) -> Reported {
        let original = self.originals.get(&fingerprint).cloned();
        // Where a finding stood before any fix is exact. The way back from edited text is not.
        let (placed, seen_in) = original.as_ref().map_or((finding, now.clone()), |it| (it, self.start.clone()));
        let repair = finding.offered_fix().map(|fix| {
            let alone = [(Some(fix), now), (original.as_ref().and_then(Finding::offered_fix), &self.start)]
                .into_iter()
                .find_map(|(fix, workspace)| fix.filter(|fix| fix.files().all(|it| workspace.change_to(it).is_none())));
            let edits = alone.into_iter().flat_map(|fix| &fix.edits).map(|edit| self.replacement(edit)).collect();
            Repair {
                impact: fix.impact,
                note: fix.note.clone(),
                instances: fix.instances.clone(),
                files: fix.files().cloned().collect(),
                edits,
            }
        });
        let related = placed.related.iter().map(|Related { location, label }| {
            let (source, range) = (self.source(&location.path), on_disk(&seen_in, location));
            let (start, end) = (source.position(range.start), source.position(range.end));
            RelatedPlace { path: location.path.clone(), start, end, label: label.clone() }
        });
        Reported {
            related: related.collect(),
            rule: finding.rule,
            severity: finding.severity(),
            path: finding.location.path.clone(),
            source: self.source(&finding.location.path),
            range: on_disk(&seen_in, &placed.location),
            subject: finding.subject.clone(),
            distinction: finding.distinction.clone(),
            message: placed.message.clone(),
            help: finding.remedy.help(),
            fingerprint,
            fix: repair,
        }
    }

    fn replacement(&mut self, Edit { path, range, text, .. }: &Edit) -> Replacement {
        let source = self.source(path);
        let (start, end) = (source.position(range.start), source.position(range.end));
        Replacement { path: path.clone(), start, end, text: text.clone() }
    }

    fn source(&mut self, path: &SourcePath) -> Arc<LineIndex> {
        let load = || match self.start.change_to(path) {
            Some(change) => change.before.clone().unwrap_or_default(),
            None => self.start.document(path).and_then(|document| document.shared_text()).unwrap_or_default(),
        };
        self.sources.entry(path.to_owned()).or_insert_with(|| Arc::new(LineIndex::new(load()))).clone()
    }
}

/// How many originals on each side of a finding's place are considered. Thousands can be alike.
const NEAR: usize = 8;

pub(crate) fn on_disk(workspace: &Workspace, location: &Location) -> Range<usize> {
    let Range { start, end } = location.range;
    workspace.change_to(&location.path).map_or(start..end, |it| it.offset_before(start)..it.offset_before(end))
}
