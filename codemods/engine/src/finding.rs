//! What a rule reports.

use std::any::Any;
use std::fmt;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use sha2::{Digest, Sha256};

use crate::{Fix, Impact, Registered, Rule, SourcePathBuf, Unit};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// Fails today.
    Bug,
    /// Fails at a later change or destroy.
    Hazard,
    Style,
}

impl Kind {
    pub const ALL: [Self; 3] = [Self::Bug, Self::Hazard, Self::Style];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Bug => "bug",
            Self::Hazard => "hazard",
            Self::Style => "style",
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Location {
    pub path: SourcePathBuf,
    pub range: Range<usize>,
}

impl Location {
    pub fn new(path: impl Into<SourcePathBuf>, range: Range<usize>) -> Self {
        Self { path: path.into(), range }
    }
}

#[derive(Debug, Clone)]
pub struct Finding {
    pub(crate) rule: &'static str,
    pub(crate) kind: Option<Kind>,
    pub(crate) location: Location,
    pub(crate) other_ends: Vec<Location>,
    pub(crate) subject: String,
    pub(crate) facet: String,
    pub(crate) message: String,
    pub(crate) help: String,
    pub(crate) fix: Option<Fix>,
}

impl Finding {
    /// `subject` names the resource or field, such as `aws_security_group.web`. It is part of the fingerprint that
    /// users store, so it must not depend on line numbers or wording.
    pub fn new(location: Location, subject: impl Into<String>, message: impl Into<String>) -> Self {
        Self {
            rule: "",
            kind: None,
            location,
            other_ends: Vec::new(),
            subject: subject.into(),
            facet: String::new(),
            message: message.into(),
            help: String::new(),
            fix: None,
        }
    }

    /// What the fix does or, for a flag, why there is none and what to do by hand.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = help.into();
        self
    }

    /// The help of a finding whose fix met an obstacle: a clause that says why, then what to do by hand.
    pub fn not_fixed(self, reason: &str, advice: &str) -> Self {
        self.help(not_fixed(reason, advice))
    }

    /// Overrides the first of the rule's kinds.
    pub fn kind(mut self, kind: Kind) -> Self {
        self.kind = Some(kind);
        self
    }

    /// Tells apart one rule's findings on one subject. Like the subject, it is part of the fingerprint.
    pub fn facet(mut self, facet: impl Into<String>) -> Self {
        self.facet = facet.into();
        self
    }

    /// Another end of the finding. Naming its file reports the finding, and an ignore comment there silences it.
    pub fn also_at(mut self, end: Location) -> Self {
        self.other_ends.push(end);
        self
    }

    pub fn fix(mut self, fix: Fix) -> Self {
        self.fix = Some(fix);
        self
    }

    /// Turns a finding with a fix into a flag, and adds the reason to its help.
    pub(crate) fn withhold(&mut self, reason: &str) {
        if self.fix.take().is_some() {
            self.help = not_fixed(reason, &self.help);
        }
    }

    pub(crate) fn ends(&self) -> impl Iterator<Item = &Location> {
        std::iter::once(&self.location).chain(&self.other_ends)
    }

    /// Stored in pull requests and code-scanning services: the recipe must never change.
    pub(crate) fn fingerprint(&self) -> String {
        let digest = Sha256::digest([self.rule, self.location.path.as_str(), &self.subject, &self.facet].join("\0"));
        digest[..8].iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileError {
    pub path: SourcePathBuf,
    pub message: String,
}

/// Collects what the rules find in one unit.
pub struct Report {
    max_impact: Impact,
    pub(crate) findings: Vec<Finding>,
    pub(crate) errors: Vec<FileError>,
}

impl Report {
    pub(crate) fn new(max_impact: Impact) -> Self {
        Self { max_impact, findings: Vec::new(), errors: Vec::new() }
    }

    pub fn add(&mut self, finding: Finding) {
        self.findings.push(finding);
    }

    /// A file, block or declaration that a rule needed could not be read or parsed.
    pub fn error(&mut self, path: impl Into<SourcePathBuf>, message: impl fmt::Display) {
        self.errors.push(FileError { path: path.into(), message: message.to_string() });
    }

    /// Fixes above this are withheld, so a rule that has a gentler form can offer that one.
    pub fn max_impact(&self) -> Impact {
        self.max_impact
    }

    /// Runs those of `rules` that the unit triggered. A rule that panics loses its findings there, and gives an error.
    pub fn run_rules<C: Sync>(&mut self, unit: &Unit, rules: &[Registered<C>], mut run: impl FnMut(&C, &mut Self)) {
        for rule in rules {
            let Some(file) = unit.files_for(rule.id).next() else { continue };
            let first = self.findings.len();
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| run(&rule.def.check, self))) {
                self.findings.truncate(first);
                self.error(file, internal_error(rule.id, &*panic));
            }
            for finding in &mut self.findings[first..] {
                finding.rule = rule.id;
                finding.kind.get_or_insert(rule.kinds()[0]);
            }
        }
    }
}

pub(crate) fn internal_error(place: &str, panic: &(dyn Any + Send)) -> String {
    let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    format!("internal error in {place}: {}; this is a bug in iacfix", cause.unwrap_or("panic"))
}

/// The help of a finding whose fix could not be made, or was taken away.
pub(crate) fn not_fixed(reason: &str, help: &str) -> String {
    format!("Not fixed: {reason}. {help}").trim_end().to_owned()
}
