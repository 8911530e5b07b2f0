//! Colour, closed pipes, and source that would steer a terminal.

use std::io;

use crate::samples::{FIREWALL, GROUP};
use crate::sandbox::{IACFIX, Run, Sandbox};

#[test]
fn colour_is_off_in_a_pipe_unless_asked_for() {
    let sandbox = Sandbox::new(&[("main.tf", GROUP)]);
    for (script, coloured) in [
        ("\"$0\"", false),
        ("\"$0\" --color always", true),
        ("CLICOLOR_FORCE=1 \"$0\"", true),
        ("CLICOLOR_FORCE=1 NO_COLOR=1 \"$0\"", false),
        ("CLICOLOR_FORCE=1 \"$0\" --color never", false),
    ] {
        let run = sandbox.shell(script).exits(0);
        assert_eq!([run.stdout, run.stderr].map(|text| text.contains('\x1b')), [coloured; 2], "{script}");
    }
    sandbox.run(&["--color", "always", "--format", "json"]).json();
}

#[test]
fn control_characters_in_source_and_paths_do_not_reach_the_terminal() {
    let text = FIREWALL.replacen(" {\n", " { /* \x1b]0;title\x07 \u{9b}2J \u{202e} \r */\n", 1);
    let run = Sandbox::new(&[("\x07.tf", &text)]).run(&["--color", "always"]).exits(0);
    for shown in [run.stdout, run.stderr] {
        assert!(shown.contains("0;title") && !shown.contains("\x1b]"));
        assert!(!shown.contains(['\x07', '\u{9b}', '\u{202e}', '\r']));
    }
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_exit_status() {
    let sandbox = Sandbox::new(&[("main.tf", GROUP)]);
    let closed = || io::pipe().unwrap().1;
    for (args, status) in [(&["."][..], 0), (&["--check", "--format=json"], 1), (&["--completions=bash"], 0)] {
        let run = Run::from(sandbox.command(IACFIX).args(args).stdout(closed()).output().unwrap()).exits(status);
        assert!(!run.stderr.contains("pipe") && !run.stderr.contains("error"), "{}", run.stderr);
    }
    let run = Run::from(sandbox.command(IACFIX).stderr(closed()).output().unwrap());
    assert_eq!(run.exits(0).stdout, sandbox.run(&[]).stdout);
}

#[test]
#[cfg(target_os = "linux")]
fn a_patch_that_cannot_be_saved_is_an_error() {
    Sandbox::new(&[("main.tf", GROUP)]).shell("\"$0\" >/dev/full").exits(2).says("cannot write the output");
}
