//! AWS CDK in TypeScript and JavaScript.
//!
//! `trace` follows the source and builds the construct `graph`, from what the `catalog` says of the library. `cycles`
//! searches the graph, and `rewrite` edits a call in the file's own style.

mod aliases;
mod catalog;
mod cycles;
mod graph;
mod guard;
mod project;
mod rewrite;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod trace;

use iacfix_engine::{Annotation, Language, Registered, Report, Rule, SourcePath, SourcePathBuf, Sources, Unit};
use iacfix_grammars::typescript::count_errors;
use iacfix_grammars::{Grammar, annotated_ranges};

use crate::project::{File, Project, Shared};
use crate::trace::{Reach, Tracer};

/// Reports the findings that start in one file.
type Check = fn(&Project, &File, &mut Report);

#[derive(Default)]
pub struct Cdk {
    shared: Shared,
}

impl Language for Cdk {
    fn rules(&self) -> Vec<&'static dyn Rule> {
        Registered::erased(rules::RULES)
    }

    fn reads(&self, path: &SourcePath) -> bool {
        project::is_source(path)
    }

    fn unit_of(&self, path: &SourcePath) -> SourcePathBuf {
        path.to_owned()
    }

    fn neighbours(&self, files: &[SourcePathBuf], sources: &dyn Sources) -> Vec<SourcePathBuf> {
        let project = Project::new(sources, &self.shared);
        let mut starts = Vec::new();
        for file in files.iter().filter_map(|path| project.file(path)) {
            let tracer = Tracer::run_from_users(&project, file, Reach::Stacks);
            starts.extend(cycles::find(&tracer, None).iter().map(|cycle| cycle.spot.file.path.clone()));
        }
        starts
    }

    fn check(&self, unit: &Unit, sources: &dyn Sources, report: &mut Report) {
        let project = Project::new(sources, &self.shared);
        if !project.may_use_cdk(&unit.path) {
            return;
        }
        match project.file(&unit.path) {
            Some(file) => report.run_rules(unit, rules::RULES, |check, report| check(&project, file, report)),
            None => project.take_errors().into_iter().for_each(|(path, message)| report.error(path, message)),
        }
    }

    fn adds_syntax_error(&self, _path: &SourcePath, before: &str, after: &str) -> bool {
        let errors = count_errors(after);
        errors > 0 && errors > count_errors(before)
    }

    fn annotations(&self, _path: &SourcePath, text: &str, marker: &str) -> Vec<Annotation> {
        annotated_ranges(Grammar::TypeScript, text, marker).into_iter().map(Annotation::from).collect()
    }
}
