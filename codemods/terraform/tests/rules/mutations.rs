//! Damaged fixtures give no panic and no new syntax error, and a second run changes nothing.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn this into a longer search.

use std::path::Path;
use std::sync::LazyLock;

use iacfix_engine::{Impact, Job, Language, Memory, Scope, Selection, testing};
use iacfix_terraform::Terraform;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use walkdir::WalkDir;

const SCRAPS: &[&str] = &[
    "\n",
    "\r\n",
    " ",
    "\t",
    "\"",
    "{",
    "}",
    "[",
    "]",
    "(",
    ")",
    ",",
    "=",
    ".",
    "é",
    "${",
    "null",
    "[*]",
    " # c\n",
    " /* c */ ",
    "/* c\nd */",
    "<<E\nx\nE\n",
    "\ncount = 2\n",
    "\nfor_each = var.x\n",
    "\nlifecycle {}\n",
    "\ndepends_on = [\n]\n",
    "\nlifecycle { ignore_changes = [a] }\n",
];

static FIXTURES: LazyLock<Vec<Memory>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures");
    let under =
        |folder: &Path| WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let read = |input: std::path::PathBuf| -> Memory {
        let files = under(&input).filter(|file| file.extension().is_some_and(|extension| extension == "tf"));
        files
            .map(|file| {
                (
                    file.strip_prefix(&input).unwrap().to_str().unwrap().replace('\\', "/"),
                    std::fs::read_to_string(&file).unwrap(),
                )
            })
            .collect()
    };
    under(&root).filter(|folder| folder.ends_with("input")).map(read).filter(|files| !files.0.is_empty()).collect()
});

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn damaged_fixtures_are_safe(fixture: Index, damage in proptest::collection::vec((0..6_u8, any::<[Index; 3]>(), select(SCRAPS)), 1..4)) {
        let mut files = fixture.get(&FIXTURES).clone();
        for (kind, [file, here, there], scrap) in damage {
            let at = file.index(files.0.len());
            let text = files.0.values_mut().nth(at).unwrap();
            *text = damaged(text, kind, here, there, scrap);
        }
        let (outcome, fixed) = testing::fix(&Terraform::default(), &[], &files);
        let faults: Vec<_> = outcome.errors.iter().filter(|error| !error.message.starts_with("syntax error")).collect();
        prop_assert!(faults.is_empty(), "{faults:?} in\n{}", String::from_iter(files.0.into_values()));
        let again = testing::fix(&Terraform::default(), &[], &fixed).0;
        prop_assert!(again.changes.is_empty(), "a second run changes\n{}", String::from_iter(files.0.into_values()));
    }
}

fn damaged(text: &str, kind: u8, here: Index, there: Index, scrap: &str) -> String {
    let mut pieces: Vec<&str> = match kind {
        0..3 => text.split_inclusive('\n').collect(),
        _ => text.split_inclusive([' ', '\n', '[', ',', '{']).collect(),
    };
    pieces.push("");
    let (here, there) = (here.index(pieces.len()), there.index(pieces.len()));
    match kind {
        0 | 3 => pieces[here] = "",
        1 | 4 => pieces.insert(here, pieces[there]),
        _ => pieces.insert(here, scrap),
    }
    pieces.concat()
}

#[test]
fn the_prefilter_changes_no_result() {
    for sources in FIXTURES.iter() {
        let [with, without] = [true, false].map(|prefilter| {
            let language = Terraform::default();
            let selection = &Selection::new::<&str>(&language.rules(), &[], &[], true).unwrap();
            let scope = &Scope { files: sources.0.keys().cloned().collect(), whole_project: true };
            let outcome = iacfix_engine::run(
                Job { sources, languages: &[&language], selection, scope, max_impact: Impact::Replaces, prefilter },
                &mut (),
            );
            (outcome.findings.into_iter().map(|finding| finding.fingerprint).collect::<Vec<_>>(), outcome.changes)
        });
        assert_eq!(with, without);
    }
}

/// Partial parsing: the outline cuts each file where a parse of the whole file does.
#[test]
fn the_outline_agrees_with_the_grammar() {
    for text in FIXTURES.iter().flat_map(|files| files.0.values()) {
        let tree = iacfix_grammars::Grammar::Hcl.parse(text);
        let top = iacfix_grammars::descendants(tree.root_node(), |node| node.kind() != "block")
            .filter(|node| node.kind() == "block");
        let outlined = iacfix_grammars::hcl::outline(text, 0..text.len()).into_iter().map(|entry| entry.span);
        assert_eq!(Vec::from_iter(outlined), Vec::from_iter(top.map(|block| block.byte_range())), "{text}");
    }
}

/// As pre-commit runs it: every finding of the whole project is also found from its own file alone.
#[test]
fn one_file_at_a_time_finds_the_same() {
    for files in FIXTURES.iter().filter(|files| files.0.len() > 1) {
        for finding in testing::fix(&Terraform::default(), &[], files).0.findings {
            let scope = Scope { files: [finding.path.clone()].into(), whole_project: false };
            let alone = testing::fix_scope(&Terraform::default(), &[], files, &scope).0.findings;
            assert!(alone.iter().any(|found| found.fingerprint == finding.fingerprint), "{}", finding.message);
        }
    }
}
