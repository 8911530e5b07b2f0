//! What the engine needs from a language.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::{Focus, Impact, Report, Rule, Scope, Selection, SourcePath, SourcePathBuf, Workspace};

/// One value serves one run, so it may hold options, and indexes that its units share.
pub trait Language: Sync {
    fn rules(&self) -> Vec<&'static Rule>;

    fn reads(&self, path: &SourcePath) -> bool;

    /// The work that finds every finding which has a place in these files. They are all of this language.
    fn units(&self, scope: &Scope, context: &Context, report: &mut Report) -> Vec<Unit>;

    /// The files that these deploy, directly or not, such as the local modules that they call. A finding that lies
    /// wholly in those is reported, and not fixed.
    fn deployed(&self, _scope: &Scope, _context: &Context) -> Vec<SourcePathBuf> {
        Vec::new()
    }

    /// Runs the selected rules on a unit, each through [`Report::run_rule`].
    fn check(&self, unit: &Unit, context: &Context, report: &mut Report);

    /// The guard on every fix. Errors that `before` already had don't count, because grammars lag.
    fn adds_syntax_error(&self, path: &SourcePath, before: &str, after: &str) -> bool;

    /// The comments that hold `marker`.
    fn annotations(&self, path: &SourcePath, text: &str, marker: &str) -> Vec<Annotation>;
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub workspace: &'a Workspace,
    pub selection: &'a Selection,
    /// Fixes above this are withheld, so a rule that has a gentler form can offer that one.
    pub max_impact: Impact,
    /// Whether a fix is withheld if it [disables](crate::Fix::disables) code that is being edited.
    pub spares_edits: bool,
    /// With one, a check may leave out what has nothing to do with it, nor with `subjects`.
    pub focus: Option<&'a Focus>,
    /// Those of the unit's findings before the last fixes.
    pub subjects: &'a BTreeSet<String>,
}

/// A piece of parallel work: a module, a package or a file.
#[derive(Debug, Clone, Default)]
pub struct Unit {
    pub path: SourcePathBuf,
    /// The files of it to check.
    pub files: BTreeSet<SourcePathBuf>,
    /// A guess at its cost. The heaviest go first, while memory is still free and there is other work to fill in.
    pub weight: usize,
}

impl Unit {
    pub fn group(
        files: impl IntoIterator<Item = SourcePathBuf>,
        unit_of: impl Fn(&SourcePath) -> &SourcePath,
    ) -> Vec<Self> {
        let mut by_unit: BTreeMap<String, Vec<_>> = BTreeMap::new();
        for file in files {
            by_unit.entry(unit_of(&file).as_str().to_owned()).or_default().push(file);
        }
        by_unit
            .into_iter()
            .map(|(path, files)| Self { path: path.into(), files: files.into_iter().collect(), weight: 0 })
            .collect()
    }
}

/// A comment, and the block, statement or field that it speaks of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Annotation {
    pub comment: Range<usize>,
    pub covers: Vec<Range<usize>>,
}

impl From<(Range<usize>, Range<usize>)> for Annotation {
    fn from((comment, covers): (Range<usize>, Range<usize>)) -> Self {
        Self { comment, covers: vec![covers] }
    }
}
