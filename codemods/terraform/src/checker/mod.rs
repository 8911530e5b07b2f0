//! Runs the rules on one module's blocks, in every setting that can change what they find.
//!
//! A check starts with the module open to any caller. If it reads nothing that a caller or a deployment decides, its
//! answer is complete. Otherwise it runs again under each chain of calls, and then with each deployment of that chain's
//! root, as far as it goes on asking.

mod agreement;
mod disabled;
mod planned;
mod trial;

use iacfix_engine::{Registered, Report, Severity, Unit};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use self::agreement::Tally;
use self::planned::Planned;
pub use self::trial::Terms;
use self::trial::Trial;
use crate::check::{Check, Strikes};
use crate::model::{Chain, Module, Project, Reach, Reads, Route, Section, Settings, Site};
use crate::rules;

/// With a `reach`, a check is left out if nothing there can bear on it, unless its block had a finding before.
pub fn check<'p>(module: Module<'p>, unit: &Unit, reach: Option<&Reach>, terms: Terms, report: &mut Report) {
    let rules: Vec<_> = rules::RULES.iter().filter(|it| terms.run.selection.runs(it.rule.id)).collect();
    let mut checker = Checker { settings: Settings::new(module), terms, report };
    let named = FxHashSet::from_iter(unit.files.iter().map(|path| path.as_str()));
    let files: Vec<_> = module.files().filter(|file| named.contains(file.path.as_str())).collect();
    for file in &files {
        file.refusal().inspect(|cause| checker.report.error(file.path, cause));
    }
    let (is_whole, mut unfinished) = (files.len() == module.files().count(), Vec::new());
    for site in module.all_sites().filter(|site| is_whole || named.contains(site.file.path.as_str())) {
        let reach = reach.filter(|reach| !reach.has(site) && !terms.run.subjects.contains(site.address()));
        let is_due = |check: &Check| reach.is_none_or(|reach| check.looks_into(site, reach)) && check.wants(site);
        for &rule in rules.iter().filter(|it| is_due(&it.check) && !Planned::of(site).rules_out(it.check.strikes)) {
            let mut trial = Trial::open(rule, site, &checker.settings.open(), terms);
            if trial.open_reads.intersects(Reads::CALLER | Reads::INPUT) {
                trial.tally.set_open_apart(checker.settings.is_open_a_setting());
                unfinished.push((site, trial));
            } else {
                checker.conclude(site, trial);
            }
        }
        if site.section() == Section::Module && site.source_folder().is_none() {
            checker.check_installed(site, &rules);
        }
    }
    if !unfinished.is_empty() {
        checker.run_under_chains(module.project(), &mut unfinished);
        unfinished.into_iter().for_each(|(site, trial)| checker.conclude(site, trial));
    }
}

struct Checker<'a, 'p> {
    settings: Settings<'p>,
    terms: Terms<'a>,
    report: &'a mut Report,
}

impl<'p> Checker<'_, 'p> {
    /// Several roots share no values. Each gets a project of its own, so that they run at once and free their memory.
    fn run_under_chains(&mut self, project: &'p Project<'p>, trials: &mut [(Site<'p>, Trial)]) {
        let (chains, terms) = (self.settings.chains(), self.terms);
        let by_root = Vec::from_iter(chains.chunk_by(Chain::has_top_of));
        if let [only] = by_root[..] {
            for (site, trial) in trials {
                only.iter().for_each(|chain| trial.run_under(*site, chain, terms));
            }
            return;
        }
        let routes: Vec<Vec<_>> = by_root.iter().map(|chains| chains.iter().map(Chain::route).collect()).collect();
        let started = Vec::from_iter(trials.iter().map(|(site, trial)| (site.key(), trial)));
        let (workspace, survey) = (project.workspace, project.survey);
        let run = |routes: &Vec<Route>| {
            Project::with(workspace, survey, |project| {
                let chains = Vec::from_iter(routes.iter().map(|route| Chain::along(route, project)));
                let forks = started.iter().enumerate().filter_map(|(at, (key, trial))| {
                    let (site, mut fork) = (project.site(key), trial.fork());
                    chains.iter().for_each(|chain| fork.run_under(site, chain, terms));
                    (!fork.tally.is_empty() || !fork.errors.is_empty()).then_some((at, fork))
                });
                (Vec::from_iter(forks), project.take_errors())
            })
        };
        for (forks, errors) in routes.par_iter().map(run).collect::<Vec<_>>() {
            forks.into_iter().for_each(|(at, fork)| trials[at].1.join(fork));
            self.report.errors.extend(errors);
        }
    }

    fn conclude(&mut self, site: Site<'p>, Trial { rule, tally, mut errors, .. }: Trial) {
        self.report.errors.append(&mut errors);
        for mut finding in tally.agree(&self.settings) {
            debug_assert!(!rule.check.is_confined() || finding.subject == site.address(), "a focus would lose it");
            if rule.check.is_per_instance && site.block().is_some_and(|block| !self.settings.is_deployed(block)) {
                agreement::defer(&mut finding, &rule.rule);
            }
            // A finding may be about another block of the module, as one on EMR's groups is.
            let subject = site.module.declared(&finding.subject).next().filter(|it| !it.is(site)).unwrap_or(site);
            let is_lasting = finding.severity() == Severity::Bug;
            Planned::of(subject).amend(&mut finding, if is_lasting { Strikes::Always } else { rule.check.strikes });
            if self.terms.run.spares_edits {
                disabled::add_origins(&mut finding, site.module.project());
            }
            self.report.add(finding);
        }
    }

    /// A fault in an installed module is reported at the call, and never fixed.
    fn check_installed(&mut self, call: Site<'p>, rules: &[&'static Registered<Check>]) {
        let (is_installed, reads) = Reads::apart(|| call.called_module(None).is_some());
        if !is_installed && !reads.contains(Reads::CALLER) {
            return;
        }
        let (mut tally, chains) = (Tally::default(), self.settings.chains());
        for setting in chains.iter().flat_map(|chain| chain.with_any_inputs().iter().chain(chain.deployed())) {
            let called = Site { module: setting.module, ..call }.called_module(None);
            for site in called.into_iter().flat_map(Module::with_descendants).flat_map(Module::all_sites) {
                for &rule in rules.iter().filter(|it| it.check.wants(site)) {
                    let mut trial = Trial::new(rule);
                    trial.run_in(site, setting, self.terms);
                    tally.append(trial.tally);
                    self.report.errors.append(&mut trial.errors);
                }
            }
        }
        tally.agree(&self.settings).into_iter().for_each(|finding| self.report.add(finding));
    }
}
