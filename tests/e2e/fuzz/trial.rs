//! What must hold of any input: no panic and no new syntax error, and a second run changes nothing.

use std::collections::BTreeMap;

use iacfix_engine::{Change, Language, Memory, testing};
use iacfix_grammars::Grammar;
use proptest::test_runner::{TestCaseError, TestCaseResult};
use similar::TextDiff;

use crate::fixture;
use crate::project::read_files;

/// A failure shows how `files` differ from the fixture that they were made from.
pub fn try_out<L: Language + Default>(grammar: Grammar, fixture: &Memory, files: &Memory) -> TestCaseResult {
    check::<L>(grammar, files).map_err(|fault| TestCaseError::fail(format!("{fault}\n{}", diff(fixture, files))))
}

fn check<L: Language + Default>(grammar: Grammar, files: &Memory) -> Result<(), String> {
    let (outcome, fixed) = testing::fix(&L::default(), &[], files);
    // The guard parses only what changed, so here the whole file is parsed.
    let is_valid = |text: &str| !grammar.parse(text).root_node().has_error();
    let breaks = |change: &&Change| !is_valid(&change.after) && change.before.as_deref().is_none_or(is_valid);
    if let Some(error) = outcome.errors.iter().find(|error| {
        ["internal error", "did not settle", "dropped a fix"].iter().any(|words| error.message.contains(words))
    }) {
        Err(error.message.clone())
    } else if let Some(change) = outcome.changes.iter().find(breaks) {
        Err(format!("{} gained a syntax error", change.path))
    } else if !outcome.changes.is_empty() && !testing::fix(&L::default(), &[], &fixed).0.changes.is_empty() {
        Err("a second run changes more".to_owned())
    } else {
        Ok(())
    }
}

fn diff(before: &Memory, after: &Memory) -> String {
    let patch = |(old, new): (&String, &String)| TextDiff::from_lines(old, new).unified_diff().to_string();
    before.0.values().zip(after.0.values()).map(patch).collect()
}

/// The text files of each fixture that the language reads.
pub fn fixtures(language: &dyn Language) -> BTreeMap<String, Memory> {
    let inputs = fixture::ids_in("tests/fixtures").into_iter().map(|id| {
        let files = read_files(&fixture::repository(&format!("tests/fixtures/{id}/input")));
        (
            id,
            Memory::from_iter(
                files.iter().filter_map(|(path, bytes)| Some((path.to_str()?, str::from_utf8(bytes).ok()?))),
            ),
        )
    });
    inputs.filter(|(_, files)| files.0.keys().any(|path| language.reads(path))).collect()
}
