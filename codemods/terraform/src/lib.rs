//! Terraform and OpenTofu: a lazy model of modules and values, an editor for HCL, and the rules built on them.

mod annotations;
mod aws;
mod census;
mod check;
mod checker;
mod editor;
mod facts;
mod families;
mod model;
mod options;
mod plan;
mod prelude;
mod rules;
mod scope;
mod tables;

use iacfix_engine::{Annotation, Context, Language, Report, Rule, Scope, SourcePath, SourcePathBuf, Unit};
use iacfix_grammars::hcl;

pub use crate::census::count_names;
use crate::check::Check;
use crate::checker::Terms;
use crate::model::{FileKind, Project, Reach, Survey};
pub use crate::options::{DeclaredDeployment, FirewallHash, FirewallOptions, Options};
pub use crate::plan::Plan;

#[derive(Default)]
pub struct Terraform {
    options: Options,
    survey: Survey,
}

impl Terraform {
    pub fn new(options: Options) -> Self {
        Self { survey: Survey::new(options.deployments.clone(), options.plan.clone()), options }
    }
}

/// Every written row, with its paths and its examples, for `cargo xtask prove`.
pub fn written_rows() -> serde_json::Value {
    serde_json::json!(Vec::from_iter(families::TABLES.iter().flat_map(|table| table.list())))
}

impl Language for Terraform {
    fn rules(&self) -> Vec<&'static Rule> {
        rules::RULES.iter().map(|registered| &registered.rule).collect()
    }

    fn reads(&self, path: &SourcePath) -> bool {
        FileKind::of(path).is_some()
    }

    fn units(&self, scope: &Scope, context: &Context, report: &mut Report) -> Vec<Unit> {
        Project::with(context.workspace, &self.survey, |project| {
            report.errors.extend(scope::unreadable_inputs(project, scope));
            let units = scope::units(project, scope);
            if let (Err(cause), Some(plan)) =
                (project.place_plan(units.iter().flat_map(|it| it.files.first())), &self.options.plan)
            {
                report.error(plan.name.as_str(), cause);
            }
            units
        })
    }

    fn deployed(&self, scope: &Scope, context: &Context) -> Vec<SourcePathBuf> {
        Project::with(context.workspace, &self.survey, |project| scope::deployed(project, scope))
    }

    fn check(&self, unit: &Unit, context: &Context, report: &mut Report) {
        let reach = context.focus.and_then(|focus| {
            let find = || Project::with(&context.workspace.unwatched(), &self.survey, |it| Reach::of(focus, it));
            focus.derived(find).as_ref()
        });
        Project::with(context.workspace, &self.survey, |project| {
            let terms = Terms { options: &self.options, run: context };
            checker::check(project.open_module(&unit.path), unit, reach, terms, report);
            report.errors.extend(project.take_errors());
        });
    }

    fn adds_syntax_error(&self, _path: &SourcePath, before: &str, after: &str) -> bool {
        hcl::adds_syntax_error(before, after)
    }

    fn annotations(&self, _path: &SourcePath, text: &str, marker: &str) -> Vec<Annotation> {
        annotations::find(text, marker)
    }
}
