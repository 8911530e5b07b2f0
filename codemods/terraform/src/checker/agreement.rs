//! Makes one finding of what each setting saw. A fault needs one setting that has it; a fix must be right in all.

use iacfix_engine::{Finding, Remedy, Rule, Severity};
use indexmap::IndexMap;

use crate::model::Settings;

pub struct Sighting {
    pub finding: Finding,
    pub is_harmless: bool,
    /// That of its setting. 0 is the open module.
    pub rank: u8,
}

/// What one rule found on one block.
#[derive(Default)]
pub struct Tally {
    /// How many settings, or instances in one, the block may exist in.
    count: usize,
    /// One list for each of those that has a finding.
    runs: Vec<Vec<Sighting>>,
    /// What holds for anyone, where that is no setting of the module's.
    for_anyone: Vec<Sighting>,
}

impl Tally {
    pub fn add(&mut self, run: Vec<Sighting>) {
        self.count += 1;
        self.runs.extend((!run.is_empty()).then_some(run));
    }

    pub fn append(&mut self, mut other: Self) {
        self.count += other.count;
        self.runs.append(&mut other.runs);
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Call it when only the open module has been tried.
    pub fn set_open_apart(&mut self, is_a_setting: bool) {
        if !is_a_setting {
            self.for_anyone = self.runs.drain(..).flatten().collect();
            self.count = 0;
        }
    }

    pub fn agree(self, settings: &Settings) -> Vec<Finding> {
        if self.runs.is_empty() {
            return Vec::new();
        }
        let mut by_fault: IndexMap<_, Vec<(usize, &Sighting)>> = IndexMap::new();
        for (run, sightings) in self.runs.iter().enumerate() {
            sightings
                .iter()
                .for_each(|sighting| by_fault.entry(sighting.finding.identity()).or_default().push((run, sighting)));
        }
        let for_anyone: IndexMap<_, _> = self.for_anyone.iter().map(|it| (it.finding.identity(), it)).collect();
        let agree = |(fault, mut seen): (_, Vec<(usize, &Sighting)>)| {
            let everywhere = seen.chunk_by(|a, b| a.0 == b.0).count() == self.count;
            seen.sort_by_key(|(_, it)| (it.finding.severity(), it.rank));
            let seen: Vec<_> = seen.into_iter().map(|(_, sighting)| sighting).collect();
            let open = seen.iter().find(|it| it.rank == 0).or(for_anyone.get(&fault)).copied();
            let mut finding = seen[0].finding.clone();
            finding.related.extend(seen[1..].iter().take(MAX_MERGED).flat_map(|it| it.finding.related.iter().cloned()));
            finding.deployers.extend(seen[1..].iter().flat_map(|it| it.finding.deployers.iter().cloned()));
            finding.remedy = remedy(&seen, open, everywhere, settings);
            finding
        };
        by_fault.into_iter().map(agree).collect()
    }
}

/// The settings whose related places are listed beside the first one's.
const MAX_MERGED: usize = 8;

fn remedy(seen: &[&Sighting], open: Option<&Sighting>, is_everywhere: bool, settings: &Settings) -> Remedy {
    if let Some(flag) = seen.iter().filter(|it| it.finding.offered_fix().is_none()).min_by_key(|it| it.rank) {
        return flag.finding.remedy.clone();
    }
    let edits = |sighting: &Sighting| sighting.finding.offered_fix().map(|fix| fix.edits.clone());
    let impact = |sighting: &&&Sighting| {
        (sighting.finding.offered_fix().map(|fix| fix.impact), std::cmp::Reverse(sighting.rank))
    };
    let mut strongest = seen.iter().max_by_key(impact).unwrap_or(&seen[0]).finding.clone();
    let is_unanimous = seen.iter().all(|other| edits(other) == edits(seen[0]));
    let for_anyone = open.filter(|open| open.finding.offered_fix().is_some());
    match (is_unanimous, for_anyone) {
        (true, Some(open)) if edits(open) == edits(seen[0]) => {}
        (true, _) if is_everywhere || seen.iter().all(|it| it.is_harmless) => {}
        (_, Some(open)) => return open.finding.remedy.clone(),
        (false, None) => {
            strongest.withhold("the fix would differ between the module's callers, deployments or instances")
        }
        (true, None) => strongest.withhold(&match settings.other_callers() {
            Some(reason) => format!("the fix rests on what the module is given, and {reason}"),
            None => "the fix rests on values that another caller, deployment or instance has otherwise".to_owned(),
        }),
    }
    strongest.remedy
}

/// A fault in a block that no deployment makes fails only once one does.
pub fn defer(finding: &mut Finding, rule: &Rule) {
    if finding.severity() == Severity::Bug && rule.severities.contains(&Severity::Hazard) {
        *finding = finding.clone().rated(Severity::Hazard);
    }
}
