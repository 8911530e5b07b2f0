//! The preview is a patch that `git apply` turns into what `--write` makes.

use crate::samples::{GROUP, PROVIDER};
use crate::sandbox::Sandbox;

/// Returns the patch.
#[track_caller]
fn assert_applies(files: &[(&str, &str)]) -> String {
    let (written, patched) = (Sandbox::new(files), Sandbox::new(files));
    written.run(&["--write"]).exits(0).says("Applied ");
    let patch = patched.run(&[]).exits(0).stdout;
    patched.git_apply("", &patch);
    assert_eq!(patched.files(), written.files());
    patch
}

#[test]
fn whatever_the_line_endings() {
    for text in [
        GROUP.replace('\n', "\r\n"),
        GROUP.replacen('\n', "\r\n", 3),
        format!("\u{feff}{GROUP}"),
        GROUP.trim_end().to_owned(),
        GROUP.replace("  }\n}", "  }\n  /* a lone\rcarriage return, \x1b[31m and \x0c */\n}"),
    ] {
        assert_applies(&[("main.tf", &text)]);
    }
}

#[test]
fn whatever_the_path() {
    for folder in
        ["a b", "end ", "it's", "say \"hi\"", "tab\there", "line\nfeed", "back\\slash", "résumé 日本", "\x1b", "-x"]
    {
        assert_applies(&[(&format!("{folder}/{folder}.tf"), GROUP)]);
    }
}

#[test]
fn with_a_new_file() {
    assert!(assert_applies(&PROVIDER).contains("--- /dev/null\n+++ b/api/"));
}

#[test]
fn with_hundreds_of_hunks() {
    let groups: String = (0..300).map(|number| GROUP.replace("web", &format!("web{number}"))).collect();
    assert_eq!(assert_applies(&[("main.tf", &groups)]).matches("\n@@ ").count(), 300);
}

#[test]
fn in_a_subfolder_of_a_repository() {
    let sandbox = Sandbox::new(&[("net/main.tf", GROUP)]);
    sandbox.shell("git init -q").exits(0);
    let patch = sandbox.run_in("net", &[]).stdout;
    assert!(patch.starts_with("--- a/main.tf\n"));
    sandbox.git_apply("net", &patch);
    sandbox.run(&["--check"]).exits(0);
}

#[test]
fn from_the_project_when_a_file_is_outside_the_working_directory() {
    let sandbox = Sandbox::new(&[(".git/HEAD", ""), ("a/main.tf", GROUP), ("b/main.tf", GROUP)]);
    let patch = sandbox.run_in("a", &[".", "../b"]).says("its paths are relative to the project").stdout;
    sandbox.git_apply("", &patch);
    sandbox.run(&["--check"]).exits(0);
}
