//! The rules on small sources in memory. Whole examples, which real toolchains judge, are the project's fixtures.

mod catalogue;
mod emr;
mod faults;
mod firewall;
mod merging;
mod security_groups;
mod shortcuts;

use iacfix_engine::{Memory, Outcome, testing};
use iacfix_terraform::Terraform;

/// Files from one string: `--- PATH` starts a file, `main.tf` is the first, and `;` ends a line.
fn files(source: &str) -> Memory {
    let source = format!("main.tf\n{}", source.replace("; ", "\n"));
    source
        .split("\n--- ")
        .map(|file| file.split_once('\n').unwrap())
        .map(|(path, text)| (path, format!("{text}\n")))
        .collect()
}

struct Run {
    outcome: Outcome,
    /// Every file after the fixes, with white space folded.
    fixed: String,
}

#[track_caller]
fn run(rule: &str, source: &str) -> Run {
    run_with(Terraform::default, rule, source)
}

#[track_caller]
fn run_with(language: impl Fn() -> Terraform, rule: &str, source: &str) -> Run {
    let (outcome, fixed) = testing::fix(&language(), &[rule], &files(source));
    assert_eq!(outcome.errors, [], "{source}");
    assert_eq!(testing::fix(&language(), &[rule], &fixed).0.changes, [], "a second run changes more");
    Run { outcome, fixed: fixed.0.values().flat_map(|text| text.split_whitespace()).collect::<Vec<_>>().join(" ") }
}

impl Run {
    fn told(&self) -> Vec<String> {
        let note = |finding: &iacfix_engine::Reported| {
            finding.fix.as_ref().and_then(|fix| fix.note.clone()).unwrap_or_default()
        };
        self.outcome
            .findings
            .iter()
            .map(|finding| format!("{} {} {}", finding.message, finding.help, note(finding)))
            .collect()
    }

    #[track_caller]
    fn is_silent(&self) {
        assert_eq!(self.told(), [""; 0]);
    }

    #[track_caller]
    fn flags(&self, words: &str) {
        assert!(self.outcome.changes.is_empty(), "fixed: {}", self.fixed);
        self.says(words);
    }

    #[track_caller]
    fn says(&self, words: &str) -> &Self {
        assert!(self.told().iter().any(|told| told.contains(words)), "no `{words}` in {:#?}", self.told());
        self
    }

    #[track_caller]
    fn writes(&self, code: &str) -> &Self {
        assert!(!self.outcome.changes.is_empty(), "no fix: {:#?}", self.told());
        assert!(self.fixed.contains(code), "no `{code}` in {}", self.fixed);
        self
    }

    #[track_caller]
    fn lacks(&self, code: &str) -> &Self {
        assert!(!self.fixed.contains(code), "`{code}` in {}", self.fixed);
        self
    }
}
