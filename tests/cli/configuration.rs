//! `iacfix.toml`.

use crate::samples::{CLUSTER, FIREWALL, GROUP, MANAGED_GROUP, STACK, TYPES};
use crate::sandbox::Sandbox;

fn configured(config: &str) -> Sandbox {
    Sandbox::new(&[("iacfix.toml", config), ("main.tf", GROUP), ("stack.ts", STACK)])
}

#[test]
fn flags_override_the_file() {
    let sandbox = configured("select = ['sg']\nmax-impact = 'none'");
    assert_eq!(sandbox.found(&[]), ["main.tf flag"]);
    assert_eq!(sandbox.found(&["--select", "cdk", "--max-impact", "creates"]), ["stack.ts fix"]);
}

#[test]
fn an_ignored_rule_runs_only_when_select_asks_for_no_more_than_it() {
    let sandbox = configured("ignore = ['sg-merge-rules']");
    assert_eq!(sandbox.found(&["--ignore", "cdk"]), [""; 0]);
    assert_eq!(sandbox.found(&["--select", "sg"]), [""; 0]);
    assert_eq!(sandbox.found(&["--select", "sg-merge-rules"]), ["main.tf fix"]);
}

#[test]
fn mistakes_are_named_and_nothing_is_written() {
    for (config, hint) in [
        ("\nmax_impact = 'none'", "iacfix.toml: line 2: unknown key `max_impact`"),
        ("exlude = []", "did you mean `exclude`?"),
        ("max-impact = 'inplace'", "did you mean `in-place`?"),
        ("select = ['sg-marge-rules']", "did you mean `sg-merge-rules`?"),
        ("[rules.firewall-rule-groups]", "did you mean `firewall-rule-group`?"),
        ("[rules.upjet-optional-field]\nfeilds = []", "did you mean `fields`?"),
        ("select = 'sg'", "line 1: invalid type"),
        ("select = [", "line 1"),
        ("exclude = ['[a']", "`[a` in `exclude` is not a glob"),
        ("exclude = ['a', '!a/b']", "`!a/b` in `exclude`: a pattern cannot be negated"),
    ] {
        let sandbox = configured(config);
        sandbox.run(&["--write", "--select", "sg"]).exits(2).says(hint);
        assert_eq!(sandbox.read("main.tf"), GROUP);
    }
}

#[test]
fn a_file_saved_on_windows_is_read() {
    assert_eq!(configured("\u{feff}select = ['cdk']\r\nall = true\r\n").found(&[]), ["stack.ts fix"]);
}

#[test]
fn each_path_finds_the_nearest_file_within_its_project() {
    let sandbox = Sandbox::new(&[
        ("iacfix.toml", "this is above the project"),
        ("repo/.git/HEAD", ""),
        ("repo/plain/main.tf", GROUP),
        ("repo/team/iacfix.toml", "max-impact = 'none'"),
        ("repo/team/net/main.tf", GROUP),
    ]);
    let expected = ["repo/plain/main.tf fix", "repo/team/net/main.tf flag"];
    assert_eq!(sandbox.found(&["repo/plain", "repo/team/net/main.tf"]), expected);
    assert_eq!(sandbox.found(&["repo/team", "repo"]), expected);
}

#[test]
fn config_names_another_file() {
    let sandbox = configured("select = ['sg']");
    sandbox.put("ci/other.toml", "select = ['cdk']");
    assert_eq!(sandbox.found(&["--config", "ci/other.toml"]), ["stack.ts fix"]);
    sandbox.run(&["--config", "absent.toml"]).exits(2).says("absent.toml: no such file");
}

#[test]
fn exclude_is_relative_to_its_file_and_covers_named_files() {
    let sandbox =
        Sandbox::new(&[(".git/HEAD", ""), ("infra/iacfix.toml", "exclude = ['legacy/**', 'old/', '*.gen.tf']")]);
    for path in ["legacy/a/main.tf", "a/old/main.tf", "b/x.gen.tf", "c/legacy/main.tf"] {
        sandbox.put(&format!("infra/{path}"), GROUP);
    }
    assert_eq!(sandbox.found(&["infra"]), ["infra/c/legacy/main.tf fix"]);
    assert_eq!(sandbox.run_in("infra/legacy", &["--check", "a/main.tf"]).exits(0).stdout, "");
}

#[test]
fn exclude_reaches_above_its_file() {
    let sandbox = Sandbox::new(&[("ci/iacfix.toml", "exclude = ['../legacy/**', 'new']")]);
    for path in ["legacy/main.tf", "new/main.tf", "ci/new/main.tf"] {
        sandbox.put(path, GROUP);
    }
    assert_eq!(sandbox.found(&["--config", "ci/iacfix.toml"]), ["new/main.tf fix"]);
}

#[test]
fn a_list_of_rules_may_hold_spaces_but_not_be_empty() {
    let sandbox = configured("");
    assert_eq!(sandbox.found(&["--select", "emr, sg"]), ["main.tf fix"]);
    sandbox.run(&["--write", "--select", ""]).exits(2).says("expected a rule id");
}

#[test]
fn a_fix_that_would_edit_an_excluded_file_becomes_a_flag() {
    let sandbox =
        Sandbox::new(&[("iacfix.toml", "exclude = ['sg.tf']"), ("emr.tf", CLUSTER), ("sg.tf", MANAGED_GROUP)]);
    sandbox.run(&["--write"]).exits(0).says("it would edit sg.tf, which is excluded");
    assert_eq!(sandbox.read("sg.tf"), MANAGED_GROUP);
}

#[test]
fn rule_options_reach_their_rules() {
    let sandbox = Sandbox::new(&[("main.tf", FIREWALL), ("zz_types.go", &TYPES.replace("To remove all", "For no"))]);
    let by_default = sandbox.run(&["main.tf"]).stdout;
    assert_eq!(sandbox.found(&["zz_types.go"]), [""; 0]);
    let options =
        "[rules.firewall-rule-group]\nhash = 'content'\n[rules.upjet-optional-field]\nfields = ['Team.members']";
    sandbox.put("iacfix.toml", options);
    assert_ne!(sandbox.run(&["main.tf"]).exits(0).stdout, by_default);
    assert_eq!(sandbox.found(&["zz_types.go"]), ["zz_types.go fix"]);
}

#[test]
fn the_example_in_the_manual_is_valid() {
    let example = include_str!("../../docs/configuration.md").split("```").nth(1).unwrap();
    assert_eq!(configured(example.strip_prefix("toml").unwrap()).found(&[]), ["main.tf fix"]);
}

#[test]
fn the_committed_schema_is_current() {
    let schema = Sandbox::new(&[]).run(&["--schema"]).exits(0).stdout;
    assert!(schema == include_str!("../../iacfix.schema.json"), "run: cargo run -- --schema > iacfix.schema.json");
}
