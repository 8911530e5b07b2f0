//! Rules for the Go code of upjet providers.
//!
//! `go` models packages and edits their text, `api` finds the fields of managed resources, and `optional` works out
//! what must change with a field's type.

mod api;
mod go;
mod optional;
mod options;
mod rules;

pub use options::OptionalFieldOptions;

use iacfix_engine::{Annotation, Language, Registered, Report, Rule, SourcePath, SourcePathBuf, Sources, Unit};
use iacfix_grammars::{Grammar, annotated_ranges};

use api::Choice;
use optional::Mentions;

type Check = fn(&Provider, &mut Report);

/// What a rule is given.
struct Provider<'a> {
    sources: &'a dyn Sources,
    triggered: Vec<&'a SourcePathBuf>,
    choice: Choice<'a>,
    mentions: &'a Mentions,
}

/// Serves one run: it remembers which files mention which fields.
#[derive(Default)]
pub struct Upjet {
    options: OptionalFieldOptions,
    mentions: Mentions,
}

impl Upjet {
    pub fn new(options: OptionalFieldOptions) -> Self {
        Self { options, mentions: Mentions::default() }
    }
}

impl Language for Upjet {
    fn rules(&self) -> Vec<&'static dyn Rule> {
        Registered::erased(rules::RULES)
    }

    fn reads(&self, path: &SourcePath) -> bool {
        go::is_source(path)
    }

    /// A field's declarations and uses lie in many packages, and one search must find the uses of all fields. So the
    /// project is one unit, and its check shares the packages among threads.
    fn unit_of(&self, _path: &SourcePath) -> SourcePathBuf {
        SourcePathBuf::new()
    }

    fn triggers(&self, rule: &dyn Rule) -> Vec<String> {
        rule.triggers().iter().map(|&trigger| trigger.to_owned()).chain(Choice::new(&self.options).markers()).collect()
    }

    fn neighbours(&self, files: &[SourcePathBuf], sources: &dyn Sources) -> Vec<SourcePathBuf> {
        api::in_other_versions(files, sources)
    }

    fn check(&self, unit: &Unit, sources: &dyn Sources, report: &mut Report) {
        let (triggered, choice) = (Vec::from_iter(unit.files()), Choice::new(&self.options));
        let provider = Provider { sources, triggered, choice, mentions: &self.mentions };
        report.run_rules(unit, rules::RULES, |check, report| check(&provider, report));
    }

    fn adds_syntax_error(&self, _path: &SourcePath, before: &str, after: &str) -> bool {
        iacfix_grammars::go::adds_syntax_error(before, after)
    }

    fn annotations(&self, _path: &SourcePath, text: &str, marker: &str) -> Vec<Annotation> {
        annotated_ranges(Grammar::Go, text, marker).into_iter().map(Annotation::from).collect()
    }
}
