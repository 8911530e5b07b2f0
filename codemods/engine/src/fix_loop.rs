//! Check, apply the fixes that don't collide, check what changed, and repeat.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::batch::Batch;
use crate::check::{Checked, check};
use crate::links::Links;
use crate::outcome::Origins;
use crate::plan::{Plan, UnitKey};
use crate::{Change, FileError, Finding, Fix, Job, Observer, Outcome, Overlay, Proposal, Reported, Scope, withdraw};

/// Fixes that collide take a pass each, so this is far above any real need. It stops rules that undo each other.
const MAX_PASSES: usize = 200;

pub fn run(job: Job, observer: &mut dyn Observer) -> Outcome {
    let mut run = Run {
        job,
        scope: job.scope.clone(),
        plan: Plan::new(job),
        links: Links::new(job),
        pending: Overlay::new(job.sources),
        checked: BTreeMap::new(),
        withheld: HashMap::new(),
        fixed: Vec::new(),
        errors: Vec::new(),
    };
    let units = run.plan.add(&job.scope.files, job.sources);
    run.check(units, observer);
    let mut findings = run.findings();
    let mut origins = Origins::new(job.sources, &findings);
    for _ in 0..MAX_PASSES {
        if findings.iter().all(|finding| finding.fix.is_none()) {
            break;
        }
        run.pass(&findings, &mut origins, observer);
        findings = run.findings();
    }
    run.finish(findings, &mut origins)
}

struct Run<'a> {
    job: Job<'a>,
    scope: Scope,
    plan: Plan<'a>,
    links: Links<'a>,
    pending: Overlay<'a>,
    checked: BTreeMap<UnitKey, Checked>,
    /// Why a fix was turned down, by its finding's fingerprint.
    withheld: HashMap<String, String>,
    fixed: Vec<Reported>,
    errors: Vec<FileError>,
}

impl Run<'_> {
    fn check(&mut self, units: BTreeSet<UnitKey>, observer: &dyn Observer) {
        let (total, done) = (units.len(), AtomicUsize::new(0));
        let check_unit = |key: UnitKey| {
            let language = self.job.languages[key.0];
            let checked = check(&self.job, &self.scope, language, &self.plan.units[&key], &self.pending);
            observer.progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
            (key, checked)
        };
        let results: Vec<_> = Vec::from_iter(units).into_par_iter().with_max_len(1).map(check_unit).collect();
        for (key, mut checked) in results {
            // An error's line number is true of the text on disk only the first time it is met.
            if let Some(earlier) = self.checked.get_mut(&key) {
                checked.errors.retain(|error| earlier.errors.iter().all(|known| known.path != error.path));
                checked.errors.append(&mut earlier.errors);
            }
            self.checked.insert(key, checked);
        }
    }

    /// What is left to fix or flag in the pending text.
    fn findings(&mut self) -> Vec<Finding> {
        let mut sharers = self.links.sharers(self.checked.values().flat_map(|checked| &checked.findings));
        sharers.retain(|path| !self.scope.files.contains(path));
        if !sharers.is_empty() {
            self.scope.files.extend(sharers.iter().cloned());
            self.plan.add(&sharers, &self.pending);
            self.check(self.plan.units.keys().cloned().collect(), &());
        }

        let all = self.checked.values().flat_map(|checked| checked.findings.iter().cloned()).collect();
        let mut findings = self.links.unify(all);
        if !self.withheld.is_empty() {
            for finding in &mut findings {
                if let Some(reason) = self.withheld.get(&finding.fingerprint()) {
                    finding.withhold(reason);
                }
            }
        }
        findings
    }

    fn pass(&mut self, findings: &[Finding], origins: &mut Origins, observer: &mut dyn Observer) {
        let mut batch = Batch::default();
        let fixable = findings.iter().filter_map(|finding| Some((finding, finding.fix.as_ref()?)));
        let mut chosen: Vec<_> = fixable.filter(|(_, fix)| batch.admit(fix)).collect();
        let mut changes = self.guard(&mut chosen);

        let proposed = chosen.len();
        chosen.retain(|&(finding, fix)| {
            let (finding, changes) = (origins.report(finding), || Batch::of([fix]).changes(&self.pending));
            let verdict = observer.review(&Proposal { finding: &finding, pending: &self.pending, changes: &changes });
            match &verdict {
                Ok(()) => self.fixed.push(finding),
                Err(reason) => drop(self.withheld.insert(finding.fingerprint, reason.clone())),
            }
            verdict.is_ok()
        });
        let batch = Batch::of(chosen.iter().map(|(_, fix)| *fix));
        if chosen.len() < proposed {
            changes = batch.changes(&self.pending);
        }

        let mut changed = BTreeSet::new();
        for change in changes {
            origins.record(&change.path, batch.edits_in(&change.path));
            changed.extend(self.links.names_of(&change.path));
            changed.insert(change.path.clone());
            self.pending.apply(change);
        }
        let named = changed.intersection(&self.scope.files).cloned().collect();
        let mut stale = self.plan.add(&named, &self.pending);
        let changed: HashSet<_> = changed.iter().map(|path| path.as_str()).collect();
        for (key, checked) in &self.checked {
            let edited = checked.findings.iter().flat_map(|finding| &finding.fix).flat_map(Fix::files);
            if edited.chain(&checked.read).any(|path| changed.contains(path.as_str())) {
                stale.insert(key.clone());
            }
        }
        self.check(stale, &());
    }

    /// The syntax guard. Narrows `chosen` to fixes that are sound together, and returns their changes.
    fn guard(&mut self, chosen: &mut Vec<(&Finding, &Fix)>) -> Vec<Change> {
        loop {
            let together = Batch::of(chosen.iter().map(|(_, fix)| *fix)).guarded_changes(&self.job, &self.pending);
            let damaged = match together {
                Ok(changes) => return changes,
                Err(damaged) => damaged,
            };
            let is_suspect = |fix: &Fix| fix.files().any(|path| damaged.contains(path));
            let count = chosen.len();
            chosen.retain(|&(finding, fix)| {
                if !is_suspect(fix) {
                    return true;
                }
                let Err(files) = Batch::of([fix]).guarded_changes(&self.job, &self.pending) else { return true };
                self.withheld.insert(finding.fingerprint(), "the fix would add a syntax error".to_owned());
                let message = format!("dropped a fix of {} that would add a syntax error", finding.rule);
                self.errors.extend(files.into_iter().map(|path| FileError { path, message: message.clone() }));
                false
            });
            if chosen.len() == count {
                // Each is sound alone, so they take turns.
                let mut first = true;
                chosen.retain(|(_, fix)| !is_suspect(fix) || std::mem::take(&mut first));
            }
        }
    }

    fn finish(mut self, left: Vec<Finding>, origins: &mut Origins) -> Outcome {
        let (mut findings, mut unsettled) = (self.fixed, Vec::new());
        for finding in left {
            if let Some(fix) = &finding.fix {
                let message = format!("the fixes of {} did not settle in {MAX_PASSES} passes", finding.rule);
                self.errors.push(FileError { path: finding.location.path.clone(), message });
                unsettled.extend(fix.files().map(|file| (file.clone(), "the fixes here did not settle".to_owned())));
            }
            findings.push(origins.report(&finding));
        }
        findings.sort_by(|a, b| (&a.path, a.range.start, a.rule).cmp(&(&b.path, b.range.start, b.rule)));

        let mut errors = self.errors;
        errors.extend(self.plan.errors);
        errors.extend(self.checked.into_values().flat_map(|checked| checked.errors));
        errors.sort();
        errors.dedup();
        let mut outcome = Outcome { findings, changes: self.pending.changes().cloned().collect(), errors };
        if !unsettled.is_empty() {
            // Each pass repeated the same edit and the same finding.
            withdraw(&mut outcome, &unsettled);
            let mut seen = HashSet::new();
            outcome
                .findings
                .retain(|found| found.fix.is_some() || seen.insert((found.fingerprint.clone(), found.range.start)));
        }
        outcome
    }
}
