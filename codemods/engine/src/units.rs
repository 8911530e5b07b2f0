//! The units of a run and what each gave, kept so that a change has only the units that read it checked again.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::links::Links;
use crate::screen::{Screen, UsedIgnore};
use crate::unify::unify;
use crate::unused_ignores::unused_ignores;
use crate::workspace::PathHash;
use crate::{
    Change, Context, FileError, Finding, Fix, Focus, IGNORE_MARKER, Job, Language, Observer, Report, Scope, SourcePath,
    SourcePathBuf, Unit, Workspace, files_holding, folder_of,
};

/// A language's place in the job, and the unit's path.
type Key = (usize, SourcePathBuf);

pub(crate) struct Units<'a> {
    job: Job<'a>,
    /// The job's workspace, with the changes so far.
    pub workspace: Workspace,
    scope: Scope,
    /// What the named files deploy, besides themselves.
    deployed: BTreeSet<SourcePathBuf>,
    /// The files whose ignore comments are to be judged.
    commented: BTreeSet<SourcePathBuf>,
    links: Links<'a>,
    planned: BTreeMap<Key, Unit>,
    checked: BTreeMap<Key, Checked>,
    planning: Report,
}

struct Checked {
    report: Report,
    read: FxHashSet<PathHash>,
    /// Those of all its findings, the screened ones too.
    subjects: BTreeSet<String>,
    used_ignores: Vec<UsedIgnore>,
}

impl<'a> Units<'a> {
    /// Plans and checks all that the job names.
    pub fn new(job: Job<'a>, observer: &dyn Observer) -> Self {
        let mut units = Self {
            job,
            workspace: job.workspace.clone(),
            scope: job.scope.clone(),
            deployed: deployed(&job),
            commented: BTreeSet::new(),
            links: Links::new(job),
            planned: BTreeMap::new(),
            checked: BTreeMap::new(),
            planning: Report::default(),
        };
        if job.reports_unused_ignores {
            let commented = files_holding(&[IGNORE_MARKER], &job.scope.files, job.workspace, &mut units.planning);
            units.commented = commented.iter().map(|path| units.links.target(path)).collect();
        }
        let mut keys = units.plan(&job.scope.files, job.scope.whole_project);
        // Only what lies wholly in these is reported, so there is no need to look for what starts elsewhere.
        keys.append(&mut units.plan(&units.deployed.clone(), true));
        units.check(keys.into_iter().map(|key| (key, None)).collect(), observer);
        units
    }

    /// What there is to fix or flag in the workspace's text, in the order of the files.
    pub fn findings(&mut self) -> Vec<Finding> {
        let mut sharers = self.links.sharers(self.checked.values().flat_map(|checked| &checked.report.findings));
        sharers.retain(|path| !self.scope.files.contains(path));
        if !sharers.is_empty() {
            self.scope.files.extend(sharers.iter().cloned());
            self.plan(&sharers, self.scope.whole_project);
            self.check(self.planned.keys().map(|key| (key.clone(), None)).collect(), &());
        }
        let unused_ignores = self.unused_ignores();
        let all = self.checked.values().flat_map(|checked| checked.report.findings.iter().cloned());
        unify(all.chain(unused_ignores).collect(), &mut self.links)
    }

    pub fn deployed(&self) -> &BTreeSet<SourcePathBuf> {
        &self.deployed
    }

    pub fn errors(self) -> Vec<FileError> {
        self.checked.into_values().flat_map(|checked| checked.report.errors).chain(self.planning.errors).collect()
    }

    pub fn apply(&mut self, changes: Vec<Change>) {
        let (before, mut changed) = (self.workspace.clone(), BTreeSet::new());
        for change in changes {
            changed.extend(self.links.names_of(&change.path));
            changed.insert(change.path.clone());
            self.workspace.apply(change);
        }
        let named = changed.intersection(&self.scope.files).cloned().collect();
        let mut grown = self.plan(&named, self.scope.whole_project);
        grown.append(&mut self.plan(&changed.intersection(&self.deployed).cloned().collect(), true));
        let mut by_hash = FxHashMap::<_, Vec<_>>::default();
        changed.iter().for_each(|path| by_hash.entry(PathHash::of(path)).or_default().push(path.as_str()));
        let (mut stale, mut shared) = (BTreeMap::new(), BTreeMap::new());
        for (key, checked) in &self.checked {
            let edited = checked.report.findings.iter().filter_map(Finding::offered_fix).flat_map(Fix::files);
            let touched = edited.map(|path| PathHash::of(path)).chain(checked.read.iter().copied());
            let own = BTreeSet::from_iter(touched.filter_map(|hash| by_hash.get(&hash)).flatten().copied());
            if !own.is_empty() {
                let focus = shared.entry((key.0, own));
                let focus =
                    focus.or_insert_with_key(|(_, own)| Focus::on_changes(own.iter().map(SourcePath::new), &before));
                stale.insert(key.clone(), Some(focus.clone()));
            }
        }
        stale.extend(grown.into_iter().map(|key| (key, None)));
        self.check(stale, &());
    }

    /// A comment is judged only where no error can have hidden its finding, and under all the names of its file.
    fn unused_ignores(&mut self) -> Vec<Finding> {
        let used = self.checked.values().flat_map(|checked| &checked.used_ignores).collect();
        let errors = self.checked.values().flat_map(|checked| &checked.report.errors).chain(&self.planning.errors);
        let broken: HashSet<_> = errors.map(|error| folder_of(&error.path)).collect();
        let is_checked = |name: &SourcePathBuf| self.scope.files.contains(name) && !broken.contains(folder_of(name));
        let judged = self.commented.iter().filter(|path| self.links.names_of(path).iter().all(is_checked));
        judged.flat_map(|path| unused_ignores(&self.job, &self.workspace, path, &used)).collect()
    }

    /// Adds the work that these files call for, and returns the units that gained any.
    fn plan(&mut self, files: &BTreeSet<SourcePathBuf>, whole_project: bool) -> BTreeSet<Key> {
        let (context, mut grown) = (self.job.context(&self.workspace), BTreeSet::new());
        for (index, language) in self.job.languages.iter().enumerate() {
            let Some(scope) = share_of(*language, &self.job, files, whole_project) else { continue };
            for mut unit in language.units(&scope, &context, &mut self.planning) {
                let key = (index, unit.path.clone());
                let known = self.planned.entry(key.clone()).or_insert(Unit { files: BTreeSet::new(), ..unit });
                if !unit.files.is_subset(&known.files) {
                    known.files.append(&mut unit.files);
                    grown.insert(key);
                }
            }
        }
        grown
    }

    /// Each unit comes with the changes since its last check, or with `None` to be checked afresh.
    fn check(&mut self, units: BTreeMap<Key, Option<Arc<Focus>>>, observer: &dyn Observer) {
        let (total, done) = (units.len(), AtomicUsize::new(0));
        let named = Vec::from_iter(self.job.languages.iter().map(|_| OnceLock::new()));
        let check = |(key, changes): (Key, Option<Arc<Focus>>)| {
            let own = self.scope.files.iter().filter(|path| self.job.languages[key.0].reads(path));
            let focus = match self.is_partly_wanted(&key) {
                true => Some(named[key.0].get_or_init(|| Focus::on_named(own)).clone()),
                false => changes,
            };
            let checked = self.check_unit(&key, focus.as_deref());
            observer.progress(done.fetch_add(1, Ordering::Relaxed) + 1, total);
            (key, checked)
        };
        let mut units = Vec::from_iter(units);
        units.sort_by_cached_key(|(key, _)| Reverse(self.planned[key].weight));
        let results: Vec<_> = units.into_iter().par_bridge().map(check).collect();
        for (key, mut checked) in results {
            // An error's line number is true of the text on disk only the first time it is met.
            if let Some(Checked { report: earlier, read, .. }) = self.checked.get_mut(&key) {
                // The checks that a focus left out still rest on what they read.
                checked.read.extend(read.drain());
                checked.report.errors.retain(|error| earlier.errors.iter().all(|known| known.path != error.path));
                checked.report.errors.append(&mut earlier.errors);
            }
            self.checked.insert(key, checked);
        }
    }

    /// Whether a unit can have findings that no named file has a place of, or deploys.
    fn is_partly_wanted(&self, key: &Key) -> bool {
        let files = &self.planned[key].files;
        !self.scope.whole_project && !files.is_subset(&self.scope.files) && files.is_disjoint(&self.deployed)
    }

    fn check_unit(&self, key: &Key, focus: Option<&Focus>) -> Checked {
        let (language, unit, mut report) = (self.job.languages[key.0], &self.planned[key], Report::default());
        let (mut used_ignores, mut subjects) = (Vec::new(), BTreeSet::new());
        let ((), read) = self.workspace.watching(|workspace| {
            report.contain_panic("the model", unit.files.first().unwrap_or(&unit.path), |report| {
                let context = self.job.context(workspace);
                let earlier = self.checked.get(key).map_or(context.subjects, |checked| &checked.subjects);
                language.check(unit, &Context { focus, subjects: earlier, ..context }, report);
                subjects = report.findings.iter().map(|finding| finding.subject.clone()).collect();
                used_ignores = Screen::new(&self.job, &self.workspace, &self.scope.files, &self.deployed).apply(report);
            });
        });
        Checked { report, read, subjects, used_ignores }
    }
}

/// Leaves out what a run on the whole project would skip too.
fn deployed(job: &Job) -> BTreeSet<SourcePathBuf> {
    if !job.reports_deployed || job.scope.whole_project {
        return BTreeSet::new();
    }
    let of_language = |language: &&dyn Language| {
        Some(language.deployed(&share_of(*language, job, &job.scope.files, false)?, &job.context(job.workspace)))
    };
    let mut files: BTreeSet<_> = job.languages.iter().filter_map(of_language).flatten().collect();
    files.retain(|path| !job.scope.files.contains(path) && job.protection(path).is_none());
    files
}

/// The language's part of these files. `None` if it has nothing to do.
fn share_of(language: &dyn Language, job: &Job, files: &BTreeSet<SourcePathBuf>, whole_project: bool) -> Option<Scope> {
    let has_rules = language.rules().iter().any(|rule| job.selection.runs(rule.id));
    let files = BTreeSet::from_iter(files.iter().filter(|path| has_rules && language.reads(path)).cloned());
    (!files.is_empty()).then_some(Scope { files, whole_project })
}
