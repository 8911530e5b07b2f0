//! The script that runs iacfix in the GitHub Action.

use crate::samples::{GROUP, STACK};
use crate::sandbox::{IACFIX, Run, Sandbox, finish};

fn action(sandbox: &Sandbox, inputs: &[(&str, &str)]) -> Run {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/integrations/github/run.sh");
    let inputs = inputs.iter().map(|(name, value)| (format!("INPUT_{name}"), value));
    finish(sandbox.command("bash").args([script, IACFIX]).envs(inputs), "")
}

#[test]
fn inputs_become_options() {
    let sandbox = Sandbox::new(&[("main.tf", GROUP), ("stack.ts", STACK)]);
    let run = action(&sandbox, &[("MODE", "check"), ("FORMAT", "github"), ("SELECT", "cdk"), ("IGNORE", "")]);
    assert!(run.exits(1).stdout.starts_with("::error file=stack.ts,"));

    action(&sandbox, &[("MODE", "write"), ("MAX_IMPACT", "in-place"), ("FORMAT", "sarif"), ("OUTPUT", "a b")]).exits(0);
    assert!(sandbox.read("a b").contains("\"2.1.0\""));
    assert_eq!((sandbox.read("main.tf") == GROUP, sandbox.read("stack.ts") == STACK), (false, true));
    action(&sandbox, &[("MODE", "help")]).exits(2);
}

#[test]
fn each_line_of_paths_is_one_path_and_stays_text() {
    let sandbox =
        Sandbox::new(&[("--write/main.tf", GROUP), ("$(touch x) */main.tf", GROUP), ("other/main.tf", GROUP)]);
    let before = sandbox.files();
    let run = action(&sandbox, &[("MODE", "dry-run"), ("FORMAT", "json"), ("PATHS", "--write\n$(touch x) *\n\n")]);
    assert_eq!(run.exits(0).found(), ["$(touch x) */main.tf fix", "--write/main.tf fix"]);
    assert_eq!(sandbox.files(), before);
}
