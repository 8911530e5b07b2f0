//! `--dry-run`, `--write` and `--check`, the choice of rules, and what iacfix says about itself.

use crate::samples::{FIREWALL, GROUP, STACK};
use crate::sandbox::Sandbox;

fn mixed() -> Sandbox {
    Sandbox::new(&[("firewall/main.tf", FIREWALL), ("group/main.tf", GROUP), ("stack.ts", STACK)])
}

#[test]
fn only_write_writes_and_only_check_fails_on_findings() {
    let sandbox = mixed();
    let before = sandbox.files();
    let preview = sandbox.run(&[]).exits(0);
    assert!(preview.stdout.starts_with("--- a/firewall/main.tf\n+++ b/firewall/main.tf\n@@ "));
    assert_eq!(sandbox.run(&["--dry-run"]).exits(0).stdout, preview.stdout);
    assert_eq!(sandbox.run(&["--check"]).exits(1).says("[sg-merge-rules]").stdout, "");
    assert_eq!(sandbox.run(&["--check", "--format", "diff"]).exits(1).stdout, preview.stdout);
    assert_eq!(sandbox.files(), before);

    assert_eq!(sandbox.run(&["--write"]).exits(0).says("Applied 3 fixes to 3 files.").stdout, "");
    sandbox.run(&["--check"]).exits(0).says("Checked 3 files: no findings.");
}

#[test]
fn modes_exclude_each_other() {
    for args in
        [["--write", "--check"], ["--write", "--dry-run"], ["--check", "--interactive"], ["--write", "--list-rules"]]
    {
        mixed().run(&args).exits(2).says("cannot be used with");
    }
}

#[test]
fn the_summary_counts_by_impact_and_names_what_is_replaced() {
    let run = mixed().run(&[]).says("By impact: 1 in-place, 1 creates, 1 replaces.");
    assert!(run.stderr.ends_with("replaces:\n  aws_networkfirewall_rule_group.ads (firewall/main.tf)\n"));
}

#[test]
fn a_finding_shows_its_source_and_the_impact_of_its_fix() {
    let run = mixed().run(&["stack.ts"]).says("bug[cdk-policy-cycle]").says("--> stack.ts:9:");
    run.says("9 |     disk.grantAttachVolume(host.role, [host]);").says("= fix: impact creates");
}

#[test]
fn rules_are_chosen_by_id_prefix_or_kind() {
    let sandbox = mixed();
    assert_eq!(sandbox.found(&["--select", "sg"]), ["group/main.tf fix"]);
    assert_eq!(sandbox.found(&["--select", "hazard,cdk-policy-cycle"]), ["firewall/main.tf fix", "stack.ts fix"]);
    assert_eq!(sandbox.found(&["--ignore", "sg", "--ignore", "hazard"]), ["stack.ts fix"]);
}

#[test]
fn an_opt_in_rule_needs_its_full_id_or_all() {
    let unsorted = GROUP.replacen("443", "8443", 2);
    let sandbox = Sandbox::new(&[("main.tf", &unsorted)]);
    assert_eq!(sandbox.found(&["--select", "sg"]), [""; 0]);
    assert_eq!(sandbox.found(&["--select", "sg-sort-rules"]), ["main.tf fix"]);
    assert_eq!(sandbox.found(&["--all"]), ["main.tf fix"]);
}

#[test]
fn max_impact_withholds_fixes_and_keeps_their_findings() {
    let sandbox = mixed();
    let run = sandbox.run(&["--write", "--max-impact", "in-place", "--format", "json", "group", "stack.ts"]);
    assert_eq!(run.exits(0).says("above the maximum").found(), ["group/main.tf fix", "stack.ts flag"]);
    assert_eq!(sandbox.read("stack.ts"), STACK);
}

#[test]
fn an_unknown_rule_is_an_error_with_a_suggestion() {
    for flag in ["--select", "--ignore", "--explain"] {
        mixed().run(&[flag, "sg-merge-rule"]).exits(2).says("did you mean `sg-merge-rules`?");
    }
}

#[test]
fn every_listed_rule_can_be_explained() {
    let sandbox = Sandbox::new(&[]);
    let list = sandbox.run(&["--list-rules"]).exits(0).stdout;
    assert!(list.contains("upjet-optional-field") && list.contains("opt-in"));
    let as_json = sandbox.run(&["--list-rules", "--format", "json"]).json();
    assert_eq!(as_json["rules"].as_array().unwrap().len(), list.lines().count());
    for id in list.lines().filter_map(|line| line.split(' ').next()) {
        assert!(sandbox.run(&["--explain", id]).exits(0).stdout.contains("\n## Why\n"), "{id}");
    }
}

#[test]
fn help_completions_and_the_man_page_know_the_options() {
    let sandbox = Sandbox::new(&[]);
    for args in [&["--help"][..], &["--completions", "bash"], &["--completions", "zsh"], &["--man"]] {
        assert!(sandbox.run(args).exits(0).stdout.replace("\\-", "-").contains("--max-impact"), "{args:?}");
    }
}

#[test]
fn output_is_the_same_with_any_number_of_threads() {
    let sandbox = mixed();
    (0..30).for_each(|number| sandbox.put(&format!("m{number}/main.tf"), GROUP));
    let [one, many] = [1, 7].map(|threads| sandbox.shell(&format!("RAYON_NUM_THREADS={threads} \"$0\"")).exits(0));
    assert_eq!((one.stdout, one.stderr), (many.stdout, many.stderr));
}

#[test]
#[cfg(target_os = "linux")]
fn the_most_threads_fit_in_two_gibibytes_of_address_space() {
    mixed().shell("ulimit -v 2097152 && RAYON_NUM_THREADS=8 \"$0\" --check").exits(1).says("3 findings");
}
