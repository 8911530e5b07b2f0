//! `iacfix:ignore` and `iacfix:ignore-file` in each language.

use crate::samples::{CLUSTER, GROUP, MANAGED_GROUP, STACK, TYPES};
use crate::sandbox::Sandbox;

/// A file, its text, the start of the line with its finding, its comment marker and the rule.
const LANGUAGES: [(&str, &str, &str, &str, &str); 3] = [
    ("main.tf", GROUP, "resource ", "#", "sg-merge-rules"),
    ("stack.ts", STACK, "    disk.grant", "//", "cdk-policy-cycle"),
    ("zz_types.go", TYPES, "\tMembers ", "//", "upjet-optional-field"),
];

fn rewrite_line(text: &str, start: &str, rewrite: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| if line.starts_with(start) { rewrite(line) } else { line.to_owned() } + "\n").collect()
}

#[test]
fn a_comment_silences_the_rules_that_it_names() {
    for (path, text, start, mark, rule) in LANGUAGES {
        let count = |text: String| Sandbox::new(&[(path, &text)]).found(&[]).len();
        for (rules, findings) in [(format!("firewall,{rule} we know"), 0), ("emr-revoke-rules".to_owned(), 1)] {
            let comment = format!("{mark} iacfix:ignore {rules}");
            assert_eq!(count(rewrite_line(text, start, |line| format!("{comment}\n{line}"))), findings, "{path}");
            assert_eq!(count(rewrite_line(text, start, |line| format!("{line} {comment}"))), findings, "{path}");
            assert_eq!(count(format!("{text}\n{mark} iacfix:ignore-file {rules}\n")), findings, "{path}");
        }
    }
}

#[test]
fn a_misspelt_rule_is_an_error_and_holds_the_fix_back() {
    for (path, text, start, mark, rule) in LANGUAGES {
        let text = rewrite_line(text, start, |line| format!("{line} {mark} iacfix:ignore {rule}x"));
        let sandbox = Sandbox::new(&[(path, &text)]);
        sandbox.run(&["--write"]).exits(2).says(&format!("did you mean `{rule}`?"));
        assert_eq!(sandbox.read(path), text);
    }
}

#[test]
fn a_comment_covers_only_its_own_block() {
    let text = format!("# iacfix:ignore sg\n{GROUP}\n{}", GROUP.replace("web", "api"));
    let report = Sandbox::new(&[("main.tf", &text)]).run(&["--format", "json"]);
    assert_eq!(report.found(), ["main.tf fix"]);
    assert_eq!(report.json()["findings"][0]["subject"], "aws_security_group.api");
}

#[test]
fn a_comment_at_either_end_silences_a_finding() {
    for (on_cluster, on_group) in [("# iacfix:ignore emr\n", ""), ("", "# iacfix:ignore emr\n")] {
        let (cluster, group) = (format!("{on_cluster}{CLUSTER}"), format!("{on_group}{MANAGED_GROUP}"));
        assert_eq!(Sandbox::new(&[("emr.tf", &cluster), ("sg.tf", &group)]).found(&[]), [""; 0]);
    }
}
