//! AWS CDK in TypeScript and JavaScript.
//!
//! The `interpreter` follows an app's source and hands each use of CDK to the `library`, which builds the construct
//! `tree` from its `knowledge` of aws-cdk-lib. The `rules` read the tree and its `cycles`, and `rewrite` edits the source
//! in the file's own style. Only the first and the last know TypeScript.

mod aliases;
mod app;
mod apps;
mod cycles;
mod interpreter;
mod knowledge;
mod library;
mod package;
mod project;
mod rewrite;
mod rules;
mod settings;
#[cfg(test)]
mod tests;
mod tree;

use iacfix_engine::{Annotation, Context, Finding, Language, Report, Rule, Scope, SourcePath, Unit, files_holding};
use iacfix_grammars::typescript::count_errors;
use iacfix_grammars::{Grammar, annotated_ranges};

use crate::app::App;
use crate::project::{Project, Shared};

type Check = fn(&App) -> Vec<Finding>;

#[derive(Default)]
pub struct Cdk {
    shared: Shared,
}

impl Language for Cdk {
    fn rules(&self) -> Vec<&'static Rule> {
        rules::RULES.iter().map(|registered| &registered.rule).collect()
    }

    fn reads(&self, path: &SourcePath) -> bool {
        project::is_source(path)
    }

    /// A unit is a whole app, whichever of its files were named.
    fn units(&self, scope: &Scope, context: &Context, report: &mut Report) -> Vec<Unit> {
        let named =
            files_holding(&[apps::CDK_MARKERS, apps::HELPER_MARKERS].concat(), &scope.files, context.workspace, report);
        if named.is_empty() {
            return Vec::new();
        }
        let project = Project::new(context.workspace, &self.shared);
        let apps = project.imports().apps(context.workspace, &named);
        apps.into_iter().filter_map(|files| Some(Unit { path: files.first()?.clone(), files, weight: 0 })).collect()
    }

    fn check(&self, unit: &Unit, context: &Context, report: &mut Report) {
        let rules = rules::RULES.iter().filter(|registered| context.selection.runs(registered.rule.id));
        app::check(&Project::new(context.workspace, &self.shared), unit, rules, report);
    }

    fn adds_syntax_error(&self, _path: &SourcePath, before: &str, after: &str) -> bool {
        let errors = count_errors(after);
        errors > 0 && errors > count_errors(before)
    }

    fn annotations(&self, _path: &SourcePath, text: &str, marker: &str) -> Vec<Annotation> {
        annotated_ranges(Grammar::TypeScript, text, marker).into_iter().map(Annotation::from).collect()
    }
}
