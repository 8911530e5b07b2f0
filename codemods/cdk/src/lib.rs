//! The Cdk language.

use iacfix_engine::{Annotation, Language, Report, Rule, SourcePath, SourcePathBuf, Sources, Unit};
use iacfix_grammars::{Grammar, annotated_ranges, count_errors};

#[derive(Default)]
pub struct Cdk {}

impl Language for Cdk {
    fn rules(&self) -> Vec<&'static dyn Rule> {
        Vec::new()
    }

    fn reads(&self, path: &SourcePath) -> bool {
        matches!(path.extension(), Some("ts" | "mts" | "cts" | "js" | "mjs" | "cjs"))
    }

    fn unit_of(&self, path: &SourcePath) -> SourcePathBuf {
        path.to_owned()
    }

    fn neighbours(&self, _files: &[SourcePathBuf], _sources: &dyn Sources) -> Vec<SourcePathBuf> {
        Vec::new()
    }

    fn check(&self, _unit: &Unit, _sources: &dyn Sources, _report: &mut Report) {}

    fn adds_syntax_error(&self, _path: &SourcePath, before: &str, after: &str) -> bool {
        let errors = |text| count_errors(Grammar::TypeScript.parse(text).root_node());
        errors(after) > errors(before)
    }

    fn annotations(&self, _path: &SourcePath, text: &str, marker: &str) -> Vec<Annotation> {
        annotated_ranges(Grammar::TypeScript, text, marker).into_iter().map(Annotation::from).collect()
    }
}
