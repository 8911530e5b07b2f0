//! Symbolic links.

use crate::samples::{CLUSTER, GROUP, MANAGED_GROUP};
use crate::sandbox::Sandbox;

fn shared(text: &str) -> Sandbox {
    let sandbox = Sandbox::new(&[("shared/sg.tf", text)]);
    sandbox.link("dev/sg.tf", "../shared/sg.tf");
    sandbox.link("prod/sg.tf", "../shared/sg.tf");
    sandbox
}

#[test]
fn a_shared_file_is_fixed_once_and_its_links_stay() {
    for named in [".", "dev", "prod/sg.tf"] {
        let (written, patched) = (shared(GROUP), shared(GROUP));
        assert_eq!(written.found(&["--write", named]), ["shared/sg.tf fix"]);
        assert!(written.path("dev/sg.tf").is_symlink() && written.path("prod/sg.tf").is_symlink());
        written.run(&["--check"]).exits(0);
        patched.git_apply("", &patched.run(&[named]).stdout);
        assert_eq!(patched.files(), written.files());
    }
}

#[test]
fn a_fix_that_only_one_sharer_wants_is_withheld() {
    let sandbox = shared(MANAGED_GROUP);
    sandbox.put("prod/emr.tf", CLUSTER);
    sandbox.run(&["--write", "prod"]).exits(0).says("the fix would differ between them");
    assert_eq!(sandbox.read("shared/sg.tf"), MANAGED_GROUP);
}

#[test]
fn nothing_outside_the_project_is_written() {
    let (outside, sandbox) = (Sandbox::new(&[("module/main.tf", GROUP)]), Sandbox::new(&[(".git/HEAD", "")]));
    sandbox.link("file.tf", outside.path("module/main.tf"));
    sandbox.link("folder", outside.path("module"));
    for named in [".", "file.tf", "folder", "folder/main.tf"] {
        sandbox.run(&["--write", named]).exits(0).says("lies outside the project");
    }
    assert_eq!(outside.read("module/main.tf"), GROUP);
}

#[test]
fn a_link_does_not_open_an_excluded_file_to_fixes() {
    let sandbox = shared(GROUP);
    sandbox.put("iacfix.toml", "exclude = ['shared']");
    sandbox.run(&["--write"]).exits(0).says("which is excluded");
    assert_eq!(sandbox.read("shared/sg.tf"), GROUP);
}

#[test]
fn a_path_through_a_linked_folder_names_the_real_one() {
    let sandbox = Sandbox::new(&[("real/main.tf", GROUP)]);
    sandbox.link("alias", "real");
    assert_eq!(sandbox.found(&["alias", "real"]), ["real/main.tf fix"]);
}
