//! What a run is asked to do, and the caller's say in it.

use std::collections::BTreeSet;

use crate::{
    Change, Context, Finding, History, Impact, Language, Reported, Rule, Selection, SourcePath, SourcePathBuf,
    Workspace,
};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub workspace: &'a Workspace,
    pub languages: &'a [&'a dyn Language],
    pub selection: &'a Selection,
    pub scope: &'a Scope,
    pub max_impact: Impact,
    pub policy: &'a dyn Policy,
    /// With one, the findings that it knows are neither reported nor fixed.
    pub history: Option<&'a dyn History>,
    /// Also report what lies wholly in the files that the named ones [deploy](Language::deployed).
    pub reports_deployed: bool,
    /// Also report the ignore comments, in the named files, that silence nothing.
    pub reports_unused_ignores: bool,
}

impl<'a> Job<'a> {
    pub(crate) fn context(&self, workspace: &'a Workspace) -> Context<'a> {
        Context {
            workspace,
            selection: self.selection,
            max_impact: self.max_impact,
            spares_edits: self.history.is_some(),
            focus: None,
            subjects: const { &BTreeSet::new() },
        }
    }

    pub(crate) fn language_of(&self, path: &SourcePath) -> Option<&'a dyn Language> {
        self.languages.iter().copied().find(|language| language.reads(path))
    }

    pub(crate) fn rules(&self) -> Vec<&'static Rule> {
        self.languages.iter().flat_map(|language| language.rules()).collect()
    }

    /// Why a fix must not write this file, worded to follow "which".
    pub(crate) fn protection(&self, path: &SourcePath) -> Option<String> {
        let is_excluded = self.policy.excludes(path) || self.policy.excludes(&self.workspace.target(path));
        if is_excluded { Some("is excluded".to_owned()) } else { self.workspace.protection(path) }
    }
}

/// The files that the user named. A finding is reported when one of them holds it or a related place.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    pub files: BTreeSet<SourcePathBuf>,
    /// True when `files` is all there is, which spares the search for findings that start elsewhere.
    pub whole_project: bool,
}

/// What the caller's settings say of each part of the project. `()` allows everything.
pub trait Policy: Sync {
    /// Excluded files are read, because what they say decides whether a fix elsewhere is right. None is written.
    fn excludes(&self, _path: &SourcePath) -> bool {
        false
    }

    /// Whether findings like this one are wanted in a file. Where they are not, none is reported and no fix writes.
    fn wants(&self, _finding: &Finding, _path: &SourcePath) -> bool {
        true
    }

    /// A limit on the fixes that write a file, besides the job's own.
    fn max_impact(&self, _path: &SourcePath) -> Impact {
        Impact::Replaces
    }
}

impl Policy for () {}

/// The caller's view of a run in progress. `()` accepts every fix.
pub trait Observer: Sync {
    /// Called from worker threads as the units of the first pass finish.
    fn progress(&self, _done: usize, _total: usize) {}

    /// Asked once for each fix that is about to apply. An error withholds the fix, and its text follows "Not fixed: ".
    fn review(&mut self, _proposal: &Proposal) -> Result<(), String> {
        Ok(())
    }
}

impl Observer for () {}

pub struct Proposal<'a> {
    pub finding: &'a Reported,
    /// The project with the fixes of earlier passes.
    pub pending: &'a Workspace,
    pub(crate) changes: &'a dyn Fn() -> Vec<Change>,
}

impl Proposal<'_> {
    /// What this fix alone does to `pending`.
    pub fn changes(&self) -> Vec<Change> {
        (self.changes)()
    }
}
