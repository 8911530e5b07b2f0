//! What a rule is, and what it is given.

use std::sync::Arc;

use iacfix_engine::{Finding, Impact};

use crate::Options;
use crate::model::{Block, Reach, Reads, Section, Site};

type Run = for<'p> fn(Block<'p>, &mut Context);

#[derive(Clone, Copy)]
enum Body {
    OfBlock(Run),
    OfDeclaration(for<'p> fn(Site<'p>, &mut Context)),
}

/// The blocks that a rule checks, and how. It checks one block in one setting; the checker tries every setting that
/// can change the answer, and keeps a fix only if it is right in all of them.
#[derive(Clone, Copy)]
pub struct Check {
    targets: Targets,
    body: Body,
    pub is_per_instance: bool,
    pub strikes: Strikes,
    /// See [`confined`](Self::confined).
    others: Option<fn(Site, &Reach) -> bool>,
}

/// When a rule's faults strike, by which a saved plan can tell whether the next apply meets them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Strikes {
    Always,
    AtCreation,
    /// Whenever the resource is created or updated.
    WhenSent,
    /// When it is replaced or destroyed. Such a rule must list `Severity::Bug`.
    AtDeletion,
    /// The same, if something that holds it stays, or its successor needs its name.
    WhileHeld,
}

#[derive(Clone, Copy)]
enum Targets {
    Resources(&'static [&'static str]),
    Sites(fn(Site) -> bool),
}

impl Check {
    /// For the resources of these types.
    pub const fn of(types: &'static [&'static str], run: Run) -> Self {
        Self::new(Targets::Resources(types), Body::OfBlock(run))
    }

    /// For the blocks that `wants` accepts before they are parsed, usually by the facts of their type.
    pub const fn when(wants: fn(Site) -> bool, run: Run) -> Self {
        Self::new(Targets::Sites(wants), Body::OfBlock(run))
    }

    /// The same, for a check of expressions, which locals have too.
    pub const fn of_declarations(wants: fn(Site) -> bool, run: for<'p> fn(Site<'p>, &mut Context)) -> Self {
        Self::new(Targets::Sites(wants), Body::OfDeclaration(run))
    }

    const fn new(targets: Targets, body: Body) -> Self {
        Self { targets, body, is_per_instance: false, strikes: Strikes::Always, others: None }
    }

    /// Has each instance of a `count` or `for_each` checked with its own values, and a block with none skipped.
    pub const fn per_instance(mut self) -> Self {
        self.is_per_instance = true;
        self
    }

    pub const fn striking(mut self, strikes: Strikes) -> Self {
        self.strikes = strikes;
        self
    }

    /// Promises that whether a block has a finding, and its places, rest only on what the block refers to, directly or
    /// not. A run on a few files, and the pass after a fix, then skip most blocks.
    pub const fn confined(self) -> Self {
        self.confined_but_for(|_, _| false)
    }

    /// The same, for a check that also searches for blocks of some types. `others` says whether those are in reach.
    pub const fn confined_but_for(mut self, others: fn(Site, &Reach) -> bool) -> Self {
        self.others = Some(others);
        self
    }

    pub fn is_confined(&self) -> bool {
        self.others.is_some()
    }

    /// For a block that is itself out of reach.
    pub fn looks_into(&self, site: Site, reach: &Reach) -> bool {
        self.others.is_none_or(|others| site.section().has_provider() && others(site, reach))
    }

    pub fn run(&self, site: Site, context: &mut Context) {
        match self.body {
            Body::OfBlock(run) => site.block().into_iter().for_each(|block| run(block, context)),
            Body::OfDeclaration(run) => run(site, context),
        }
    }

    pub fn wants(&self, site: Site) -> bool {
        match self.targets {
            Targets::Resources(types) => site.section() == Section::Resource && types.contains(&site.type_name()),
            Targets::Sites(wants) => wants(site),
        }
    }
}

pub struct Context<'a> {
    pub options: &'a Options,
    /// Fixes above this are withheld, so a rule that has a gentler form can offer that one.
    pub max_impact: Impact,
    /// False while a rule that is partly opt-in runs without that part.
    pub is_in_full: bool,
    /// Each with whether its fix is harmless.
    pub(crate) found: Vec<(Finding, bool)>,
    pub(crate) settled: &'a mut Settled,
}

impl Context<'_> {
    /// The finding keeps its fix only if every deployment has the fault, those out of sight too.
    pub fn report(&mut self, finding: Finding) {
        self.found.push((finding, false));
    }

    /// For a fix that is also right for a deployment which doesn't have the fault, as an added `depends_on` is.
    pub fn report_harmless(&mut self, finding: Finding) {
        self.found.push((finding, true));
    }

    /// Runs `part` on each of a type's facts, which must be the same ones in every setting.
    ///
    /// A part that passes in the open module, and reads nothing that could differ, is not run again. A secret that a part
    /// reads in vain doesn't hide the values in the others' findings.
    pub fn each<T>(
        &mut self,
        name: &'static str,
        facts: impl IntoIterator<Item = T>,
        mut part: impl FnMut(T, &mut Self),
    ) {
        let known = self.settled.parts.iter().find(|(other, _)| *other == name).map(|(_, parts)| parts.clone());
        assert!(known.is_none() || !self.settled.is_learning, "each list of a check needs its own name");
        let mut settled = Vec::new();
        for (at, fact) in facts.into_iter().enumerate() {
            if known.as_ref().is_some_and(|known| known[at]) {
                continue;
            }
            let before = self.found.len();
            let ((), reads) = Reads::apart(|| part(fact, self));
            if self.found.len() == before { reads - Reads::SENSITIVE } else { reads }.note();
            // An earlier finding may be why this part was silent.
            settled.extend(
                self.settled.is_learning.then(|| self.found.is_empty() && (reads - Reads::SENSITIVE).is_empty()),
            );
        }
        self.settled.parts.extend(self.settled.is_learning.then(|| (name, settled.into())));
    }
}

/// The parts of one check of one block that pass in every setting.
#[derive(Clone, Default)]
pub struct Settled {
    /// Whether this is the first run: on the open module, and on any instance.
    pub is_learning: bool,
    parts: Vec<(&'static str, Arc<[bool]>)>,
}
