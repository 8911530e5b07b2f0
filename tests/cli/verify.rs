//! `--verify`, with scripts in place of the tools. `cargo xtask prove verify` runs the real ones.

use std::env;

use crate::samples::{FIREWALL, GROUP, PROVIDER, STACK};
use crate::sandbox::{IACFIX, Run, Sandbox, finish};

/// A `terraform` that finds one error in each line that matches `pattern`, and leaves a file where it runs.
fn terraform(pattern: &str) -> String {
    let error =
        r#"{"severity": "error", "summary": "Bad line", "range": {"filename": "main.tf", "start": {"line": &}}},"#;
    format!(
        r#"echo "$*" >>"$LOG"; touch litter; [ "$1" = init ] && exit
        echo '{{"diagnostics": ['; grep -hn '{pattern}' *.tf | cut -d: -f1 | sed 's/.*/{error}/'; echo '{{}}]}}'"#
    )
}

/// Runs `--write --verify` with these scripts ahead of any real tool. Also returns what they logged.
fn verify(sandbox: &Sandbox, scripts: &[(&str, &str)]) -> (Run, String) {
    let tools = Sandbox::new(&[("log", "")]);
    for (name, script) in [("terraform", "exit 1"), ("tofu", "exit 1")].iter().chain(scripts) {
        // A child process writes the script, so that no other test's fork holds it open when it runs.
        let install = format!("cat >{name} && chmod +x {name}");
        finish(tools.command("sh").args(["-c", &install]), &format!("#!/bin/sh\n{script}\n")).exits(0);
    }
    let path = format!("{}:{}", tools.path("").display(), env::var("PATH").unwrap());
    let mut command = sandbox.command(IACFIX);
    command.args(["--write", "--verify", "--format", "json"]).env("PATH", path).env("LOG", tools.path("log"));
    (finish(&mut command, ""), tools.read("log"))
}

#[test]
fn good_fixes_cost_one_run_and_the_tool_leaves_nothing_in_the_project() {
    let sandbox = Sandbox::new(&[("a.tf", GROUP), ("b.tf", FIREWALL)]);
    let (run, log) = verify(&sandbox, &[("terraform", &terraform("nothing"))]);
    assert_eq!(run.exits(0).says("verified").found(), ["a.tf fix", "b.tf fix"]);
    assert_eq!(log, "init -backend=false -input=false -no-color\nvalidate -json -no-color\n");
    assert_eq!(Vec::from_iter(sandbox.files().into_keys()), ["a.tf", "b.tf"]);
}

#[test]
fn only_the_fix_that_adds_an_error_is_withheld() {
    let sandbox = Sandbox::new(&[("main.tf", &format!("{GROUP}\n{FIREWALL}# old error\n"))]);
    let (run, _) = verify(&sandbox, &[("terraform", &terraform(r"create_before_destroy\|old error"))]);
    assert_eq!(run.exits(0).says("rejects it: main.tf:").says("Bad line").found(), ["main.tf fix", "main.tf flag"]);
    let text = sandbox.read("main.tf");
    assert!(!text.contains(GROUP) && text.contains(FIREWALL));
}

#[test]
fn fixes_that_fail_only_together_are_withheld() {
    let sandbox = Sandbox::new(&[("a.tf", GROUP), ("b.tf", &GROUP.replace("web", "api"))]);
    let script = r#"echo '{"diagnostics": []}'; [ "$1" = init ] || [ "$(cat *.tf | grep -c ingress)" != 2 ]"#;
    assert_eq!(verify(&sandbox, &[("terraform", script)]).0.exits(0).found(), ["a.tf flag", "b.tf flag"]);
    assert_eq!(sandbox.read("a.tf"), GROUP);
}

#[test]
fn a_child_module_is_checked_through_its_initialised_root_with_the_tool_that_locked_it() {
    let sandbox = Sandbox::new(&[
        ("modules/sg/main.tf", GROUP),
        ("live/main.tf", ""),
        ("live/.terraform.lock.hcl", "# This file is maintained automatically by \"tofu init\"."),
        ("live/.terraform/providers/marker", ""),
        ("live/.terraform/modules/modules.json", r#"{"Modules": [{"Dir": "."}, {"Dir": "../modules/sg"}]}"#),
    ]);
    let tofu = format!("[ -f .terraform/modules/modules.json ] || exit 1; {}", terraform("nothing"));
    let (run, log) = verify(&sandbox, &[("tofu", &tofu), ("terraform", "echo wrong tool >>\"$LOG\"")]);
    assert_eq!(run.exits(0).found(), ["modules/sg/main.tf fix"]);
    assert!(log.contains("/live/.terraform/providers") && !log.contains("wrong tool"), "{log}");
}

#[test]
fn a_missing_tool_is_an_error_and_nothing_is_written() {
    let sandbox = Sandbox::new(&[&PROVIDER[..], &[("main.tf", GROUP), ("stack.ts", STACK)]].concat());
    let before = sandbox.files();
    let run = finish(sandbox.command(IACFIX).args(["--write", "--verify"]).env("PATH", sandbox.path("none")), "");
    run.exits(2).says("terraform or tofu must be on the PATH").says("cannot run tsc").says("cannot run go");
    assert_eq!(sandbox.files(), before);
}

#[test]
fn a_tool_that_cannot_judge_the_baseline_is_an_error() {
    let (terraform, stack) = (&[("main.tf", GROUP)][..], &[("stack.ts", STACK)][..]);
    for (files, tool, script, message) in [
        (terraform, "terraform", "echo no provider >&2; exit 1", "`terraform init` failed: no provider"),
        (terraform, "terraform", "[ $1 = init ] || echo crashed >&2", "`terraform validate` failed: crashed"),
        (stack, "tsc", "echo 'stack.ts(1,1): error TS2307: Cannot find module'", "dependencies installed?"),
        (stack, "tsc", "true", "it stopped before it checked any types"),
        (&PROVIDER, "go", "echo 'a.go:3:2: missing go.sum entry' >&2; exit 1", "missing go.sum entry"),
    ] {
        let sandbox = Sandbox::new(files);
        verify(&sandbox, &[(tool, script)]).0.exits(2).says(message).says("could not check it");
        assert_eq!(sandbox.files(), Sandbox::new(files).files());
    }
}
