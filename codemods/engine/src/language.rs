//! What the engine needs from a language.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::{Report, Rule, SourcePath, SourcePathBuf, Sources};

/// One value serves one run, so it may hold options, and indexes that its units share.
pub trait Language: Sync {
    fn rules(&self) -> Vec<&'static dyn Rule>;

    fn reads(&self, path: &SourcePath) -> bool;

    /// The piece of parallel work that a file belongs to: its module, its package or the file itself.
    fn unit_of(&self, path: &SourcePath) -> SourcePathBuf;

    /// A rule's triggers, for a language whose options change them.
    fn triggers(&self, rule: &dyn Rule) -> Vec<String> {
        rule.triggers().iter().map(|&trigger| trigger.to_owned()).collect()
    }

    /// The files in which a finding may start, when `files` of one unit hold a rule's [far end](Rule::far_ends).
    /// Asked only when the run covers a part of the project.
    fn neighbours(&self, files: &[SourcePathBuf], sources: &dyn Sources) -> Vec<SourcePathBuf>;

    /// Builds the unit's model once, and runs its rules on it through [`Report::run_rules`].
    fn check(&self, unit: &Unit, sources: &dyn Sources, report: &mut Report);

    /// The guard on every fix. Errors that `before` already had don't count, because grammars lag.
    fn adds_syntax_error(&self, path: &SourcePath, before: &str, after: &str) -> bool;

    /// The comments that hold `marker`.
    fn annotations(&self, path: &SourcePath, text: &str, marker: &str) -> Vec<Annotation>;
}

/// A comment, and the block, statement or field that it stands above or on the first line of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Annotation {
    pub comment: Range<usize>,
    pub covers: Range<usize>,
}

impl From<(Range<usize>, Range<usize>)> for Annotation {
    fn from((comment, covers): (Range<usize>, Range<usize>)) -> Self {
        Self { comment, covers }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Unit {
    /// As given by [`Language::unit_of`].
    pub path: SourcePathBuf,
    pub(crate) triggered: BTreeMap<&'static str, BTreeSet<SourcePathBuf>>,
}

impl Unit {
    /// The files that triggered a rule.
    pub fn files_for(&self, rule: &str) -> impl Iterator<Item = &SourcePathBuf> + use<'_> {
        self.triggered.get(rule).into_iter().flatten()
    }

    /// The files that triggered any rule.
    pub fn files(&self) -> BTreeSet<&SourcePathBuf> {
        self.triggered.values().flatten().collect()
    }
}
