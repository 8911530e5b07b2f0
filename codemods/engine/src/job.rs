//! What a run is asked to do, and the caller's say in it.

use std::collections::BTreeSet;

use crate::{Change, Impact, Language, Overlay, Reported, Rule, Selection, SourcePath, SourcePathBuf, Sources};

#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub sources: &'a dyn Sources,
    pub languages: &'a [&'a dyn Language],
    pub selection: &'a Selection,
    pub scope: &'a Scope,
    pub max_impact: Impact,
    /// Off, every selected rule runs on every file. Only tests want that, to show that the result is the same.
    pub prefilter: bool,
}

impl Job<'_> {
    pub(crate) fn language_of(&self, path: &SourcePath) -> Option<&dyn Language> {
        self.languages.iter().copied().find(|language| language.reads(path))
    }

    pub(crate) fn rules(&self) -> Vec<&'static dyn Rule> {
        self.languages.iter().flat_map(|language| language.rules()).collect()
    }
}

/// The files that the user named. A finding is reported when one of them holds either end of it.
#[derive(Debug, Clone, Default)]
pub struct Scope {
    pub files: BTreeSet<SourcePathBuf>,
    /// True when `files` is all there is, which spares the search for findings that start elsewhere.
    pub whole_project: bool,
}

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
    pub pending: &'a Overlay<'a>,
    pub(crate) changes: &'a dyn Fn() -> Vec<Change>,
}

impl Proposal<'_> {
    /// What this fix alone does to `pending`.
    pub fn changes(&self) -> Vec<Change> {
        (self.changes)()
    }
}
