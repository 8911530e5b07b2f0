//! Takes fixes back out of an outcome, so that it never calls fixed what is not.

use std::collections::{BTreeMap, BTreeSet};

use crate::finding::help_without_fix;
use crate::{Change, Outcome, SourcePathBuf};

/// Drops every change that must go together with one of these files, and turns the fixes behind them into flags. Each
/// file comes with a reason, worded to follow "Not fixed: ".
pub fn withdraw(outcome: &mut Outcome, files: &[(SourcePathBuf, String)]) {
    if files.is_empty() {
        return;
    }
    let bundles = Bundles::of(outcome);
    let reasons: BTreeMap<_, _> = files.iter().map(|(file, reason)| (bundles.leader(file), reason)).collect();
    outcome.changes.retain(|change| !reasons.contains_key(bundles.leader(&change.path)));
    for finding in &mut outcome.findings {
        let first_file = finding.fix.as_ref().and_then(|fix| fix.files.first());
        if let Some(reason) = first_file.and_then(|file| reasons.get(bundles.leader(file))) {
            finding.help = help_without_fix(reason, &finding.help);
            finding.fix = None;
        }
    }
}

/// The changes, in sets that must go together because fixes share their files.
pub fn bundled(outcome: &Outcome) -> Vec<Vec<&Change>> {
    let bundles = Bundles::of(outcome);
    let mut by_leader: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for change in &outcome.changes {
        by_leader.entry(bundles.leader(&change.path)).or_default().push(change);
    }
    by_leader.into_values().collect()
}

/// Each file points towards the one that leads its bundle.
struct Bundles(BTreeMap<SourcePathBuf, SourcePathBuf>);

impl Bundles {
    fn of(outcome: &Outcome) -> Self {
        let mut bundles = Self(BTreeMap::new());
        for fix in outcome.findings.iter().flat_map(|finding| &finding.fix) {
            let mut leaders: BTreeSet<_> = fix.files.iter().map(|file| bundles.leader(file).clone()).collect();
            if let Some(first) = leaders.pop_first() {
                bundles.0.extend(leaders.into_iter().map(|leader| (leader, first.clone())));
            }
        }
        bundles
    }

    fn leader<'a>(&'a self, mut path: &'a SourcePathBuf) -> &'a SourcePathBuf {
        while let Some(next) = self.0.get(path) {
            path = next;
        }
        path
    }
}
