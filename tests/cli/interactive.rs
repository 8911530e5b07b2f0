//! `--write --interactive`.

use crate::samples::GROUP;
use crate::sandbox::{IACFIX, Sandbox, finish};

#[test]
fn only_accepted_fixes_are_written() {
    for (answers, expected, questions) in [
        ("y\nn\nYes\n", [true, false, true], 3),
        ("n\na\n", [false, true, true], 2),
        ("y\nq\ny\n", [true, false, false], 2),
        ("what?\n\ny\n", [true, false, false], 4),
        ("", [false, false, false], 1),
    ] {
        let files = ["a/main.tf", "b/main.tf", "c/main.tf"];
        let sandbox = Sandbox::new(&files.map(|path| (path, GROUP)));
        let run = finish(sandbox.command(IACFIX).args(["--write", "--interactive"]), answers);
        let run = run.exits(0).says("+++ b/a/main.tf").says("Not fixed: it was declined.");
        assert_eq!(run.stderr.matches("Apply this fix (impact in-place)?").count(), questions, "{answers:?}");
        assert_eq!(files.map(|path| sandbox.read(path) != GROUP), expected, "{answers:?}");
    }
}

#[test]
fn it_needs_write() {
    Sandbox::new(&[]).run(&["--interactive"]).exits(2).says("--write");
}
