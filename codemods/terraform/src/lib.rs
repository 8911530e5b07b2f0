//! Terraform and OpenTofu: a lazy model of modules and values, an editor for HCL, and the rules built on them.

mod aws;
mod editor;
mod model;
mod options;
mod prelude;
mod rules;

use std::collections::HashSet;

use iacfix_engine::{
    Annotation, Language, Registered, Report, Rule, SourcePath, SourcePathBuf, Sources, Unit, folder_of,
};
use iacfix_grammars::{Grammar, annotated_ranges, hcl};

use crate::model::{Project, Subjects, Survey};
pub use crate::options::{FirewallHash, FirewallOptions};

type Check = for<'p> fn(&Subjects<'p>, &mut Report);

pub struct Terraform {
    firewall: FirewallOptions,
    survey: Survey,
}

impl Terraform {
    pub fn new(firewall: FirewallOptions) -> Self {
        Self { firewall, survey: Survey::new(aws::LANDMARKS) }
    }
}

impl Default for Terraform {
    fn default() -> Self {
        Self::new(FirewallOptions::default())
    }
}

impl Language for Terraform {
    fn rules(&self) -> Vec<&'static dyn Rule> {
        Registered::erased(rules::RULES)
    }

    fn reads(&self, path: &SourcePath) -> bool {
        model::is_terraform(path)
    }

    fn unit_of(&self, path: &SourcePath) -> SourcePathBuf {
        folder_of(path).to_owned()
    }

    fn neighbours(&self, files: &[SourcePathBuf], sources: &dyn Sources) -> Vec<SourcePathBuf> {
        let project = Project::new(sources, &self.survey, &self.firewall);
        let family = files.first().map(|file| project.module(folder_of(file)).family()).unwrap_or_default();
        family.into_iter().flat_map(|module| module.files().cloned()).collect()
    }

    fn check(&self, unit: &Unit, sources: &dyn Sources, report: &mut Report) {
        let project = Project::new(sources, &self.survey, &self.firewall);
        let module = project.module(&unit.path);
        for rule in rules::RULES {
            let subjects = Subjects::new(module, unit.files_for(rule.id).cloned().collect());
            report.run_rules(unit, std::slice::from_ref(rule), |check, report| check(&subjects, report));
        }
        for error in project.take_errors() {
            report.error(error.path, error.message);
        }
    }

    /// Parses only the top-level items that are not in both texts.
    fn adds_syntax_error(&self, _path: &SourcePath, before: &str, after: &str) -> bool {
        let [old, new] = [before, after].map(|text| Vec::from_iter(hcl::outline(text, 0..text.len())));
        let broken = |text: &str, entries: &[hcl::Entry], other_text: &str, others: &[hcl::Entry]| {
            let unchanged: HashSet<_> = others.iter().map(|entry| &other_text[entry.span.clone()]).collect();
            let changed = entries.iter().filter(|entry| !unchanged.contains(&text[entry.span.clone()]));
            changed.filter(|entry| entry.parse(text).is_err()).count()
        };
        let added = broken(after, &new, before, &old);
        added > 0 && added > broken(before, &old, after, &new)
    }

    fn annotations(&self, _path: &SourcePath, text: &str, marker: &str) -> Vec<Annotation> {
        annotated_ranges(Grammar::Hcl, text, marker).into_iter().map(Annotation::from).collect()
    }
}
