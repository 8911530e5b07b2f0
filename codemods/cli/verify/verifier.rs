//! Compares what a toolchain says with the changes and without them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use iacfix_engine::{Change, FileError, SourcePath, SourcePathBuf};

use super::scratch::Scratch;
use super::tool::{Toolchain, abridged};
use super::{go, terraform, typescript};
use crate::terminal::spinner;

/// One run of a tool: the toolchain's place in the verifier, and the folder that it runs in.
pub type Unit = (usize, SourcePathBuf);

pub struct Failure {
    /// The changed files that the unit covers.
    pub files: Vec<SourcePathBuf>,
    /// Worded to follow "Not fixed: ".
    pub reason: String,
}

pub struct Verifier<'p> {
    scratch: Scratch<'p>,
    toolchains: [Box<dyn Toolchain>; 3],
    units: BTreeMap<SourcePathBuf, Vec<Unit>>,
    baselines: BTreeMap<(Unit, Vec<SourcePathBuf>), Vec<String>>,
    /// The last changes that each unit passed with.
    passed: BTreeMap<Unit, Vec<Change>>,
    /// Why a unit cannot be checked even without the changes.
    unusable: BTreeMap<Unit, String>,
}

impl<'p> Verifier<'p> {
    pub fn new(scratch: Scratch<'p>) -> Self {
        Self {
            scratch,
            toolchains: [Box::new(terraform::Validate::default()), Box::new(typescript::Tsc), Box::new(go::Vet)],
            units: BTreeMap::new(),
            baselines: BTreeMap::new(),
            passed: BTreeMap::new(),
            unusable: BTreeMap::new(),
        }
    }

    pub fn units_of(&mut self, file: &SourcePath) -> Vec<Unit> {
        let find = || {
            let toolchains = self.toolchains.iter().enumerate();
            let folders = toolchains.map(|(index, toolchain)| (index, toolchain.folders(&self.scratch, file)));
            folders.flat_map(|(index, folders)| folders.into_iter().map(move |folder| (index, folder))).collect()
        };
        self.units.entry(file.to_owned()).or_insert_with(find).clone()
    }

    /// Tries the changes on every unit that they touch.
    pub fn failures(&mut self, changes: &[Change]) -> Vec<(Unit, Failure)> {
        let units: BTreeSet<_> = changes.iter().flat_map(|change| self.units_of(&change.path)).collect();
        units.into_iter().filter_map(|unit| self.failure(&unit, changes).map(|failure| (unit, failure))).collect()
    }

    pub fn failure(&mut self, unit: &Unit, changes: &[Change]) -> Option<Failure> {
        let own: Vec<_> = changes.iter().filter(|change| self.units_of(&change.path).contains(unit)).cloned().collect();
        if self.passed.get(unit) == Some(&own) {
            return None;
        }
        let files: Vec<_> = own.iter().map(|change| change.path.clone()).collect();
        let tool = self.toolchains[unit.0].name();
        if !self.unusable.contains_key(unit) {
            let _spinner = spinner(&format!("Verifying ./{} with {tool}", unit.1));
            match self.added_errors(unit, &files, changes) {
                Ok(errors) if errors.is_empty() => {
                    self.passed.insert(unit.clone(), own);
                    return None;
                }
                Ok(errors) => {
                    return Some(Failure { files, reason: format!("{tool} rejects it: {}", abridged(errors)) });
                }
                Err(error) => drop(self.unusable.insert(unit.clone(), format!("cannot verify with {tool}: {error:#}"))),
            }
        }
        Some(Failure { files, reason: format!("{tool} could not check it") })
    }

    pub fn into_errors(self) -> impl Iterator<Item = FileError> {
        self.unusable.into_iter().map(|((_, path), message)| FileError { path, message })
    }

    /// The run with the changes comes first, because a clean one needs nothing to compare with.
    fn added_errors(&mut self, unit: &Unit, files: &[SourcePathBuf], changes: &[Change]) -> Result<Vec<String>> {
        let (toolchain, folder) = (&mut self.toolchains[unit.0], &unit.1);
        self.scratch.show(changes)?;
        let after = toolchain.errors(&self.scratch, folder, files);
        if after.as_ref().is_ok_and(Vec::is_empty) {
            return after;
        }
        let key = (unit.clone(), files.to_vec());
        if !self.baselines.contains_key(&key) {
            self.scratch.show(&[])?;
            self.baselines.insert(key.clone(), toolchain.errors(&self.scratch, folder, files)?);
        }
        Ok(after.map_or_else(|error| vec![format!("{error:#}")], |after| added(&self.baselines[&key], after)))
    }
}

/// Errors are compared by their words alone, because a fix moves lines and tools list names in no fixed order.
fn added(before: &[String], mut after: Vec<String>) -> Vec<String> {
    fn words(error: &str) -> Vec<String> {
        let is_word = |word: &&str| word.contains(char::is_alphabetic);
        let mut words: Vec<_> =
            error.split(|c: char| !c.is_alphanumeric()).filter(is_word).map(str::to_owned).collect();
        words.sort();
        words
    }
    let mut known: Vec<_> = before.iter().map(|error| words(error)).collect();
    after.retain(|error| {
        let error = words(error);
        known.iter().position(|old| *old == error).map(|index| known.swap_remove(index)).is_none()
    });
    after
}

#[cfg(test)]
mod tests {
    use super::added;

    #[test]
    fn an_old_error_may_move_but_not_multiply() {
        let errors = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect::<Vec<_>>();
        let before = errors(&["a.tf:3: Cycle: x1, y", "a.tf:9: Unknown"]);
        assert_eq!(added(&before, errors(&["a.tf:12: Unknown", "a.tf:7: Cycle: y, x1"])), errors(&[]));
        assert_eq!(added(&before, errors(&["a.tf:1: Unknown", "a.tf:2: Unknown"])), ["a.tf:2: Unknown"]);
        assert_eq!(added(&before, errors(&["a.tf:3: Cycle: x2, y"])), ["a.tf:3: Cycle: x2, y"]);
    }
}
