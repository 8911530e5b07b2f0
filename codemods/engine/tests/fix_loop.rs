//! The fix loop, driven by a toy language in which a `!` is a syntax error.

use iacfix_engine::{
    Annotation, Context, Edit, Finding, Fix, Impact, Language, Location, Memory, Outcome, Registered, Report, Rule,
    RuleDef, Scope, Severity, SourcePath, Unit, testing,
};

type Check = fn(&SourcePath, &str, &mut Report);

const fn rule(id: &'static str, check: Check) -> Registered<Check> {
    RuleDef::new(&[Severity::Bug], check).register(id, "")
}

static RULES: &[Registered<Check>] = &[
    rule("grow", |path, text, report| replace(path, text, "ab", "long b", report, |fix| fix)),
    rule("overlap", |path, text, report| replace(path, text, "bc", "bC", report, |fix| fix)),
    rule("follow", |path, text, report| replace(path, text, "long", "LONG", report, |fix| fix)),
    rule("forever", |path, text, report| replace(path, text, "z", "z.", report, |fix| fix)),
    rule("import", |path, text, report| {
        replace(path, text, "use", "USE", report, |fix| with(fix, Edit::create("helpers", "shared\n")));
    }),
    rule("damage", |path, text, report| {
        replace(path, text, "bad", "good", report, |fix| with(fix, Edit::insert("other", 0, "!")));
    }),
    rule("name", |path, text, report| {
        let free = (1..).map(|number| format!("n{number}")).find(|name| !text.contains(name)).unwrap();
        replace(path, text, "?", &free, report, |fix| fix.claim(&free));
    }),
    rule("panic", |_, text, _| assert!(!text.contains("boom"), "on purpose")),
];

fn replace(path: &SourcePath, text: &str, old: &str, new: &str, report: &mut Report, adapt: impl Fn(Fix) -> Fix) {
    for (at, _) in text.match_indices(old) {
        let (range, line) = (at..at + old.len(), text[..at].matches('\n').count());
        let fix = adapt(Fix::new(Impact::None, [Edit::replace(path, range.clone(), new)]));
        report.add(Finding::new(Location::new(path, range), line.to_string(), old).fix("", fix));
    }
}

fn with(fix: Fix, edit: Edit) -> Fix {
    Fix::new(fix.impact, fix.edits.into_iter().chain([edit]))
}

struct Toy;

impl Language for Toy {
    fn rules(&self) -> Vec<&'static Rule> {
        RULES.iter().map(|registered| &registered.rule).collect()
    }

    fn reads(&self, _path: &SourcePath) -> bool {
        true
    }

    fn units(&self, scope: &Scope, _context: &Context, _report: &mut Report) -> Vec<Unit> {
        Unit::group(scope.files.iter().cloned(), |file| file)
    }

    fn check(&self, unit: &Unit, context: &Context, report: &mut Report) {
        let text = context.workspace.text(&unit.path).unwrap();
        for Registered { rule, check } in RULES {
            report.run_rule(rule, &unit.path, |report| check(&unit.path, &text, report));
        }
    }

    fn adds_syntax_error(&self, _path: &SourcePath, before: &str, after: &str) -> bool {
        after.matches('!').count() > before.matches('!').count()
    }

    fn annotations(&self, _path: &SourcePath, _text: &str, _marker: &str) -> Vec<Annotation> {
        Vec::new()
    }
}

fn fix(files: &[(&str, &str)], expected: &[(&str, &str)]) -> Outcome {
    let (outcome, fixed) = testing::fix(&Toy, &[], &files.iter().copied().collect());
    assert_eq!(fixed, Memory::from_iter(expected.iter().copied()));
    outcome
}

fn errors(outcome: &Outcome) -> Vec<String> {
    outcome.errors.iter().map(|error| format!("{}: {}", error.path, error.message)).collect()
}

#[test]
fn overlapping_fixes_take_turns_and_keep_their_places_on_disk() {
    let outcome = fix(&[("f", "ab\n abc\n")], &[("f", "LONG b\n LONG bC\n")]);
    let places: Vec<_> =
        outcome.findings.iter().map(|found| (found.rule, found.start().line, found.start().column)).collect();
    assert_eq!(places, [("follow", 1, 1), ("grow", 1, 1), ("follow", 2, 2), ("grow", 2, 2), ("overlap", 2, 3)]);
}

#[test]
fn identical_edits_apply_once() {
    fix(&[("a", "use\nuse"), ("b", "use")], &[("a", "USE\nUSE"), ("b", "USE"), ("helpers", "shared\n")]);
}

#[test]
fn a_name_that_a_pending_fix_chose_is_taken() {
    fix(&[("f", "?\n?\n?")], &[("f", "n1\nn2\nn3")]);
}

#[test]
fn a_fix_that_adds_a_syntax_error_is_dropped_whole() {
    let outcome = fix(&[("f", "bad bc"), ("other", "bc")], &[("f", "bad bC"), ("other", "bC")]);
    assert_eq!(errors(&outcome), ["other: dropped a fix of damage that would add a syntax error"]);
    assert!(outcome.findings[0].fix.is_none() && outcome.findings[0].help.contains("syntax error"));
}

#[test]
fn a_file_that_is_broken_already_is_blamed_for_the_fix_that_it_loses() {
    let outcome = fix(&[("f", "bad bc"), ("other", "! bc")], &[("f", "bad bC"), ("other", "! bC")]);
    assert_eq!(errors(&outcome), ["other: a syntax error keeps a fix of damage from being made"]);
}

#[test]
fn a_panic_is_an_error_for_its_file_and_the_run_goes_on() {
    let outcome = fix(&[("a", "boom bc"), ("b", "bc")], &[("a", "boom bC"), ("b", "bC")]);
    assert_eq!(errors(&outcome), ["a: internal error in panic: on purpose; this is a bug in iacfix"]);
}

#[test]
fn a_fix_that_never_settles_is_an_error_and_holds_back_no_other() {
    let outcome = fix(&[("f", "z use"), ("g", "bc")], &[("f", "z USE"), ("g", "bC"), ("helpers", "shared\n")]);
    assert_eq!(
        errors(&outcome),
        ["f: the fixes of forever did not settle, and were left out; this is a bug in iacfix"]
    );
    let fixed: Vec<_> = outcome.findings.iter().map(|found| (found.rule, found.fix.is_some())).collect();
    assert_eq!(fixed, [("forever", false), ("import", true), ("overlap", true)]);
}

fn check(files: &[(&str, &str)]) -> Outcome {
    let files = files.iter().copied().collect();
    testing::with_job(&Toy, &[], &files, &testing::whole(&files), |job| iacfix_engine::check(job, &()))
}

#[test]
fn checking_reports_the_text_as_it_is_with_fixes_that_stand_alone() {
    let outcome = check(&[("f", "abc bad"), ("other", "")]);
    let edits = |found: &iacfix_engine::Reported| Some(found.fix.as_ref()?.edits[0].text.clone());
    let found: Vec<_> = outcome.findings.iter().map(|found| (found.rule, edits(found))).collect();
    assert_eq!(found, [("grow", Some("long b".into())), ("overlap", Some("bC".into())), ("damage", None)]);
    assert_eq!(outcome.changes, []);
}

#[test]
fn findings_that_are_alike_get_distinct_fingerprints_whichever_pass_fixes_them() {
    let fingerprints = |outcome: Outcome| Vec::from_iter(outcome.findings.into_iter().map(|found| found.fingerprint));
    let checked = fingerprints(check(&[("f", "? ? ?")]));
    assert_eq!(checked[..1], fingerprints(check(&[("f", "?")])));
    assert_eq!(std::collections::BTreeSet::from_iter(&checked).len(), 3);
    assert_eq!(fingerprints(fix(&[("f", "? ? ?")], &[("f", "n1 n2 n3")])), checked);
}

#[test]
fn a_fingerprint_is_the_same_in_every_release() {
    assert_eq!(fix(&[("f", "bc")], &[("f", "bC")]).findings[0].fingerprint, "bbe654e26c2214b3");
}
