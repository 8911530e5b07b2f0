//! The outcomes of all PATHs as one, and how its paths are shown.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use iacfix_engine::{Change, Outcome, Reported, SourcePath, SourcePathBuf};

/// What is wrong with a PATH, an `iacfix.toml` or another file that is not source.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct PathError {
    pub path: PathBuf,
    pub message: String,
}

impl PathError {
    pub fn new(path: impl Into<PathBuf>, message: impl Into<String>) -> Self {
        Self { path: path.into(), message: message.into() }
    }
}

/// An entry of a baseline whose finding is gone.
#[derive(Debug, Clone, serde::Serialize)]
pub struct StaleEntry {
    /// The file, as the user should see it.
    pub baseline: String,
    /// As the entry has it.
    pub path: String,
    pub rule: String,
    pub subject: String,
}

pub struct Results {
    /// The project or, if there are several, the folder that holds them all. Paths in the outcome are relative to it.
    pub root: PathBuf,
    pub outcome: Outcome,
    /// The merge bases that the findings are new since.
    pub bases: Vec<String>,
    pub stale: Vec<StaleEntry>,
    pub(crate) projects: Vec<PathBuf>,
    named_files: usize,
    /// The working directory, if it is inside `root`.
    here: Option<SourcePathBuf>,
    cwd: PathBuf,
    path_errors: Vec<PathError>,
    warnings: BTreeSet<PathError>,
}

impl Results {
    pub(crate) fn new(cwd: PathBuf, projects: Vec<PathBuf>) -> Self {
        let holds_all = |folder: &&Path| projects.iter().all(|project| project.starts_with(folder));
        let root = projects.first().map_or(&*cwd, |it| it.ancestors().find(holds_all).unwrap_or(it)).to_owned();
        let here = relative(&cwd, &root);
        let (outcome, bases, stale, path_errors, warnings) = Default::default();
        Self { root, outcome, bases, stale, projects, named_files: 0, here, cwd, path_errors, warnings }
    }

    /// Adds the outcome of a run that saw [`changes_under`](Self::changes_under) its project.
    pub(crate) fn add(&mut self, project: &Path, mut outcome: Outcome, named_files: usize) {
        self.named_files += named_files;
        move_under(&relative(project, &self.root).unwrap_or_default(), &mut outcome);
        let all = &mut self.outcome;

        let mut changes: BTreeMap<_, _> = all.changes.drain(..).map(|change| (change.path.clone(), change)).collect();
        outcome.changes.into_iter().for_each(|change| change.add_to(&mut changes));
        all.changes = changes.into_values().collect();

        // A finding with an end in each of two runs is reported once, with its fix if either run had one.
        let identity = |finding: &Reported| (finding.path.clone(), finding.fingerprint.clone());
        let fixed: HashSet<_> = outcome.findings.iter().filter(|it| it.fix.is_some()).map(identity).collect();
        all.findings.retain(|finding| finding.fix.is_some() || !fixed.contains(&identity(finding)));
        let known: HashSet<_> = all.findings.iter().map(identity).collect();
        all.findings
            .extend(outcome.findings.into_iter().filter(|it| it.fix.is_some() || !known.contains(&identity(it))));
        all.errors.append(&mut outcome.errors);
        all.known.extend(outcome.known);
        all.deployed.append(&mut outcome.deployed);
        all.sort();
    }

    pub(crate) fn fail(&mut self, error: PathError) {
        self.path_errors.push(error);
    }

    pub(crate) fn warn(&mut self, path: impl Into<PathBuf>, message: impl Into<String>) {
        self.warnings.insert(PathError::new(path, message));
    }

    pub fn files_checked(&self) -> usize {
        self.named_files + self.outcome.deployed.len()
    }

    /// The changes so far that lie in a project, relative to it.
    pub(crate) fn changes_under(&self, project: &Path) -> impl Iterator<Item = Change> {
        let prefix = relative(project, &self.root).unwrap_or_default();
        self.outcome.changes.iter().filter_map(move |change| {
            let mut within = change.clone();
            within.path = change.path.strip_prefix(&prefix)?.to_owned();
            Some(within)
        })
    }

    /// Every error, with its path as the user should see it.
    pub fn errors(&self) -> impl Iterator<Item = (String, &str)> {
        let of_paths = self.path_errors.iter().map(|error| (self.shown_on_disk(&error.path), error.message.as_str()));
        of_paths.chain(self.outcome.errors.iter().map(|error| (self.shown(&error.path), error.message.as_str())))
    }

    /// What the user should know, though it doesn't fail the run.
    pub fn warnings(&self) -> impl Iterator<Item = (String, &str)> {
        self.warnings.iter().map(|warning| (self.shown_on_disk(&warning.path), warning.message.as_str()))
    }

    pub(crate) fn shown_on_disk(&self, path: &Path) -> String {
        let outside = || path.strip_prefix(&self.cwd).unwrap_or(path).display().to_string();
        let shown = relative(path, &self.root).map_or_else(outside, |within| self.shown(&within));
        if shown.is_empty() { ".".to_owned() } else { shown }
    }

    /// Relative to the working directory, unless that has nothing to do with the project.
    pub fn shown(&self, path: &SourcePath) -> String {
        match (&self.here, self.in_cwd(path)) {
            (_, Some(inside)) if inside.as_str().is_empty() => ".".to_owned(),
            (_, Some(inside)) => inside.into_string(),
            (Some(here), None) => here.relative(path).into_string(),
            (None, None) => path.to_path(&self.root).display().to_string(),
        }
    }

    /// The path from the working directory, if it lies inside that.
    pub fn in_cwd(&self, path: &SourcePath) -> Option<SourcePathBuf> {
        relative(&path.to_path(&self.root), &self.cwd)
    }
}

fn relative(path: &Path, folder: &Path) -> Option<SourcePathBuf> {
    SourcePathBuf::from_path(path.strip_prefix(folder).ok()?)
}

fn move_under(folder: &SourcePath, outcome: &mut Outcome) {
    let prefix = |path: &mut SourcePathBuf| *path = folder.join(&path);
    for finding in &mut outcome.findings {
        prefix(&mut finding.path);
        finding.related.iter_mut().map(|related| &mut related.path).for_each(prefix);
        if let Some(repair) = &mut finding.fix {
            repair.files.iter_mut().chain(repair.edits.iter_mut().map(|edit| &mut edit.path)).for_each(prefix);
        }
    }
    outcome.changes.iter_mut().map(|change| &mut change.path).for_each(prefix);
    outcome.deployed = outcome.deployed.iter().map(|path| folder.join(path)).collect();
    outcome.errors.iter_mut().map(|error| &mut error.path).for_each(prefix);
}
