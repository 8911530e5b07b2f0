//! The findings and the diff of every fixture, in `snapshots/RULE/CASE.snap`.
//!
//! To accept a change, run `INSTA_UPDATE=always cargo test --test e2e snapshots` and read `git diff snapshots`.

use crate::fixture;
use crate::project::Finding;

#[test]
fn findings_and_diffs_are_as_recorded() {
    fixture::for_each(|fixture| {
        let project = fixture.project();
        let findings: String = project.findings().iter().map(describe).collect();
        let record = if findings.is_empty() { "No findings.".to_owned() } else { findings + &project.diff() };
        insta::with_settings!({
            snapshot_path => fixture::repository("snapshots").join(&fixture.rule),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(fixture.name.as_str(), record);
        });
    });
}

#[test]
fn every_snapshot_has_a_fixture() {
    let fixtures = fixture::ids_in("tests/fixtures");
    let mut orphans = fixture::ids_in("snapshots");
    orphans.retain(|file| file.strip_suffix(".snap").is_some_and(|id| !fixtures.iter().any(|fixture| fixture == id)));
    assert!(orphans.is_empty(), "delete these from snapshots/: {orphans:?}");
}

fn describe(Finding { kind, path, line, column, message, help, fix }: &Finding) -> String {
    let details = [
        ("help", help.as_ref()),
        ("impact", fix.as_ref().map(|fix| &fix.impact)),
        ("note", fix.as_ref().and_then(|fix| fix.note.as_ref())),
    ];
    let details: String = details.iter().filter_map(|&(label, text)| Some(format!("  {label}: {}\n", text?))).collect();
    format!("{path}:{line}:{column}: {kind}: {message}\n{details}\n")
}
