//! Runs a language on files in memory, for the tests of rules and of their examples.

use crate::{Impact, Job, Language, Memory, Outcome, Scope, Selection, run};

/// Runs the selected rules on every file, and returns the outcome with the fixed files.
pub fn fix(language: &dyn Language, select: &[&str], files: &Memory) -> (Outcome, Memory) {
    let scope = Scope { files: files.0.keys().cloned().collect(), whole_project: true };
    fix_scope(language, select, files, &scope)
}

pub fn fix_scope(language: &dyn Language, select: &[&str], files: &Memory, scope: &Scope) -> (Outcome, Memory) {
    let selection = Selection::new(&language.rules(), select, &[], true).expect("the test names known rules");
    let languages = &[language];
    let job =
        Job { sources: files, languages, selection: &selection, scope, max_impact: Impact::Replaces, prefilter: true };
    let outcome = run(job, &mut ());
    let mut fixed = files.clone();
    fixed.0.extend(outcome.changes.iter().map(|change| (change.path.clone(), change.after.to_string())));
    (outcome, fixed)
}

/// The example of a rule's doc comment: `before` gives a finding, and the files named in `after` become that text.
pub fn assert_example<L: Language + Default>(rule: &str, before: &[(&str, &str)], after: &[(&str, &str)]) {
    let (outcome, fixed) = fix(&L::default(), &[rule], &before.iter().copied().collect());
    assert_eq!(outcome.errors, []);
    assert!(!outcome.findings.is_empty(), "the example gives no finding");
    assert_eq!(fixed, before.iter().chain(after).copied().collect());
    assert_eq!(fix(&L::default(), &[rule], &fixed).0.changes, [], "a second run changes more");
}
