//! One rule on one block, run in one setting after another.

use iacfix_engine::{FileError, Finding, Impact, Registered, Report};

use super::agreement::{Sighting, Tally};
use super::planned::Planned;
use crate::Options;
use crate::check::{Check, Context, Settled};
use crate::model::{Block, Chain, Reads, Setting, Site};

/// The instances of one block that are checked one by one.
const MAX_INSTANCES: usize = 2000;

/// What the user asked for.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub options: &'a Options,
    pub run: &'a iacfix_engine::Context<'a>,
}

/// It holds no handles, so it can go on in another project.
pub struct Trial {
    pub rule: &'static Registered<Check>,
    pub tally: Tally,
    pub errors: Vec<FileError>,
    /// What it read in the open module.
    pub open_reads: Reads,
    settled: Settled,
    /// Whether it asks which instance it is given. A run on all of them at once would then be thrown away.
    varies: bool,
}

impl Trial {
    pub fn new(rule: &'static Registered<Check>) -> Self {
        let (tally, errors, open_reads, settled, varies) = Default::default();
        Self { rule, tally, errors, open_reads, settled, varies }
    }

    /// Starts with the open module.
    pub fn open<'p>(rule: &'static Registered<Check>, site: Site<'p>, open: &Setting<'p>, terms: Terms) -> Self {
        let mut trial = Self::new(rule);
        trial.open_reads = trial.run_in(site, open, terms);
        trial
    }

    /// The same trial, with nothing found yet.
    pub fn fork(&self) -> Self {
        Self { open_reads: self.open_reads, settled: self.settled.clone(), varies: self.varies, ..Self::new(self.rule) }
    }

    pub fn join(&mut self, mut fork: Self) {
        self.tally.append(fork.tally);
        self.errors.append(&mut fork.errors);
    }

    /// With any inputs, and then with each deployment's if it asks for them.
    pub fn run_under<'p>(&mut self, site: Site<'p>, chain: &Chain<'p>, terms: Terms) {
        let mut reads = if chain.is_open_module() { self.open_reads } else { Reads::empty() };
        let mut run = |setting: &Setting<'p>| self.run_in(Site { module: setting.module, ..site }, setting, terms);
        for setting in chain.with_any_inputs().iter().filter(|_| !chain.is_open_module()) {
            reads |= run(setting);
        }
        if chain.depends_on_inputs(reads) {
            chain.deployed().iter().for_each(|setting| _ = run(setting));
        }
    }

    /// Returns what the check read.
    pub fn run_in<'p>(&mut self, site: Site<'p>, setting: &Setting<'p>, terms: Terms) -> Reads {
        site.module.project().renew_budget();
        let is_per_instance = self.rule.check.is_per_instance;
        let (block, skips_absent) = (site.block(), is_per_instance || !setting.is_open());
        let (is_off, switch_reads) = Reads::apart(|| skips_absent && block.is_some_and(Block::is_switched_off));
        if is_off {
            return switch_reads;
        }
        let mut reads = Reads::INSTANCE;
        if !self.varies {
            let found;
            self.settled.is_learning = setting.is_open();
            (found, reads) = self.run_once(site, setting, terms);
            self.settled.is_learning = false;
            self.varies = is_per_instance && reads.contains(Reads::INSTANCE) && site.is_repeated();
            if !self.varies {
                self.tally.add(found);
                return reads;
            }
        }
        let Some(block) = block else { return reads };
        let (instances, own_reads) = Reads::apart(|| block.instances());
        for &instance in instances.certain.iter().chain(&instances.possible).take(MAX_INSTANCES) {
            let (found, instance_reads) = self.run_once(instance.site, setting, terms);
            self.tally.add(found);
            reads |= instance_reads;
        }
        reads | own_reads
    }

    fn run_once<'p>(&mut self, site: Site<'p>, setting: &Setting<'p>, terms: Terms) -> (Vec<Sighting>, Reads) {
        let (Registered { rule, check, .. }, Terms { options, run }) = (self.rule, terms);
        let is_obstructed = || Planned::of(site).obstructed(check.strikes).is_some();
        let is_in_full = !rule.has_opt_in_part || run.selection.runs_opt_in_part_of(rule.id) || is_obstructed();
        let mut context =
            Context { options, is_in_full, max_impact: run.max_impact, found: Vec::new(), settled: &mut self.settled };
        let (mut own, mut harmless) = (Report::default(), Vec::new());
        let ((), reads) = Reads::apart(|| {
            own.run_rule(rule, site.file.path, |own| {
                check.run(site, &mut context);
                (own.findings, harmless) = context.found.into_iter().unzip();
            });
        });
        self.errors.append(&mut own.errors);
        let sight = |(mut finding, is_harmless): (Finding, bool)| {
            finding.cloud = finding.cloud.or(site.facts().cloud);
            // A finding's first line is printed, and may hold the secret.
            if let Some(block) = site.block().filter(|_| reads.contains(Reads::SENSITIVE) && check.is_per_instance) {
                finding.location = block.location();
            }
            if finding.offered_fix().is_some_and(|fix| fix.impact == Impact::Replaces)
                && site.holds_data()
                && !Planned::of(site).is_new()
            {
                finding.withhold("it would replace a resource that holds data, if that exists");
            }
            Sighting { finding: setting.describe(finding), is_harmless, rank: setting.rank() }
        };
        (own.findings.into_iter().zip(harmless).map(sight).collect(), reads)
    }
}
