//! What every rule promises, checked on every fixture.

use std::fs;

use fancy_regex::Regex;

use crate::fixture::{self, Verdict};
use crate::project::{Files, assert_same_files};

#[test]
fn the_verdict_holds() {
    fixture::for_each(|fixture| {
        let (case, project) = (&fixture.case, fixture.project());
        let findings = project.findings();
        let impacts: Vec<_> = findings.iter().filter_map(|finding| Some(&finding.fix.as_ref()?.impact)).collect();
        let verdict = match (findings.len(), impacts.len()) {
            (0, _) => Verdict::Leave,
            (_, 0) => Verdict::Flag,
            _ => Verdict::Fix,
        };
        assert_eq!(verdict, case.verdict, "{}\n{findings:#?}", case.why);
        if let Some(impact) = case.impact.as_ref().filter(|_| verdict == Verdict::Fix) {
            assert!(impacts.contains(&impact), "no fix states the impact {impact}: {impacts:?}");
        }
        project.iacfix(&["--check"]).assert().code(i32::from(verdict != Verdict::Leave));
        project.diff();
        assert_same_files(&project.files(), &fixture.input, "a run without --write wrote");

        let written = project.write();
        assert_eq!(written != fixture.input, verdict == Verdict::Fix, "--write disagrees with the verdict");
        let result = all_text(&written);
        let matches = |pattern| Regex::new(pattern).unwrap().is_match(&result).unwrap();
        for pattern in &case.expect {
            assert!(matches(pattern), "nothing matches {pattern} in\n{result}");
        }
        for pattern in &case.reject {
            assert!(!matches(pattern), "{pattern} still matches in\n{result}");
        }
    });
}

#[test]
fn applying_the_preview_equals_writing() {
    fixture::for_each(|fixture| {
        assert_same_files(
            &fixture.project().apply_diff(),
            &fixture.project().write(),
            "the patch differs from --write",
        );
    });
}

#[test]
fn a_second_run_changes_nothing() {
    fixture::for_each(|fixture| {
        let project = fixture.project();
        let first = project.write();
        assert_same_files(&project.write(), &first, "the second run changed more");
    });
}

#[test]
fn comments_survive() {
    let comment = Regex::new(r"(?m)(?:^|\s)(?:(?:#|//) *(\S.*?)\s*$|/\*+\s+((?s:.+?))\s*\*/)").unwrap();
    fixture::for_each(|fixture| {
        let (before, after) = (all_text(&fixture.input), all_text(&fixture.project().write()));
        for found in comment.captures_iter(&before).map(Result::unwrap) {
            // Line by line, because a block comment may be indented anew.
            for line in found.get(1).or(found.get(2)).unwrap().as_str().lines().map(str::trim) {
                assert!(after.contains(line), "lost the comment {line:?}");
            }
        }
    });
}

#[test]
fn every_rule_has_a_fixture() {
    let fixtures = fixture::ids_in("tests/fixtures");
    let pages = fs::read_dir(fixture::repository("docs/rules")).unwrap().map(|page| page.unwrap().file_name());
    let mut rules: Vec<_> = pages.filter_map(|page| Some(page.to_str()?.strip_suffix(".md")?.to_owned())).collect();
    rules.retain(|rule| rule != "README" && !fixtures.iter().any(|id| id.starts_with(&format!("{rule}/"))));
    assert!(rules.is_empty(), "these rules have no case in tests/fixtures: {rules:?}");
}

fn all_text(files: &Files) -> String {
    files.values().map(|bytes| String::from_utf8_lossy(bytes)).collect::<Vec<_>>().join("\n")
}
