//! Several PATHs, and the project that each belongs to.

use crate::samples::{CLUSTER, GROUP, MANAGED_GROUP, PROVIDER};
use crate::sandbox::Sandbox;

#[test]
fn a_missing_path_is_an_error_and_the_others_are_processed() {
    let run = Sandbox::new(&[("main.tf", GROUP)]).run(&["--check", "--format", "json", "absent", "main.tf"]);
    assert_eq!(run.json()["errors"][0]["path"], "absent");
    assert_eq!(run.exits(2).says("absent: No such file").found(), ["main.tf fix"]);
}

#[test]
fn naming_either_end_makes_the_whole_fix_and_no_other() {
    for named in ["emr.tf", "sg.tf"] {
        let sandbox = Sandbox::new(&[("emr.tf", CLUSTER), ("sg.tf", MANAGED_GROUP), ("web.tf", GROUP)]);
        sandbox.run(&["--write", named]).exits(0);
        assert!(sandbox.read("sg.tf").contains("revoke_rules_on_delete = true"), "{named}");
        assert_eq!(sandbox.read("web.tf"), GROUP);
    }
}

#[test]
fn one_go_file_gets_the_same_fix_as_its_module() {
    let sandbox = Sandbox::new(&PROVIDER);
    assert_eq!(sandbox.run(&["api/zz_team_types.go"]).stdout, sandbox.run(&[]).says("to 4 files").stdout);
}

#[test]
fn overlapping_paths_give_each_fix_once() {
    let sandbox = Sandbox::new(&[("a/main.tf", GROUP), ("b/.git/HEAD", ""), ("b/main.tf", GROUP)]);
    let absolute = sandbox.path("a");
    let overlapping = sandbox.run(&[".", "a", "./a/main.tf", "b", "b/../a/", absolute.to_str().unwrap()]).exits(0);
    let plain = sandbox.run(&[]);
    assert_eq!((overlapping.stdout, overlapping.stderr), (plain.stdout, plain.stderr));
}

#[test]
fn a_file_that_two_configurations_edit_gets_both_fixes_at_their_places_on_disk() {
    let cluster =
        CLUSTER.replace("aws_security_group.primary", "module.sg") + "module \"sg\" {\n  source = \"../b\"\n}\n";
    let module = format!("{MANAGED_GROUP}{GROUP}output \"id\" {{\n  value = aws_security_group.primary.id\n}}\n");
    let sandbox = Sandbox::new(&[("a/main.tf", &cluster), ("b/main.tf", &module)]);
    let outputs =
        || ["diff", "json"].map(|format| sandbox.run(&["--format", format, "a", "b"]).says("2 findings").stdout);
    let under_one = outputs();
    sandbox.put("a/iacfix.toml", "");
    sandbox.put("b/iacfix.toml", "");
    assert_eq!(outputs(), under_one);
}

#[test]
fn paths_in_separate_projects_make_one_patch() {
    let sandbox = Sandbox::new(&[("a/.git/HEAD", ""), ("a/main.tf", GROUP), ("b/.git/HEAD", ""), ("b/main.tf", GROUP)]);
    sandbox.git_apply("", &sandbox.run(&["a", "b"]).stdout);
    sandbox.run(&["--check", "a", "b"]).exits(0).says("Checked 2 files: no findings.");
}

#[test]
fn without_a_repository_the_project_ends_at_the_working_directory() {
    let cluster =
        CLUSTER.replace("aws_security_group.primary", "module.sg") + "module \"sg\" {\n  source = \"../sg\"\n}\n";
    let module = format!("{MANAGED_GROUP}output \"id\" {{\n  value = aws_security_group.primary.id\n}}\n");
    let sandbox = Sandbox::new(&[("emr/main.tf", &cluster), ("sg/main.tf", &module)]);
    sandbox.run_in("emr", &["--write"]).exits(0);
    assert_eq!(sandbox.read("sg/main.tf"), module);
    sandbox.put(".git/HEAD", "");
    sandbox.run_in("emr", &["--write"]).exits(0).says("../sg/main.tf");
    assert_ne!(sandbox.read("sg/main.tf"), module);
}

#[test]
fn a_project_elsewhere_is_shown_by_its_absolute_path() {
    let project = Sandbox::new(&[("main.tf", GROUP)]);
    let file = project.path("main.tf").canonicalize().unwrap();
    assert_eq!(Sandbox::new(&[]).found(&[file.to_str().unwrap()]), [format!("{} fix", file.display())]);
}

#[test]
fn bot_after_an_option_is_a_path_and_the_error_says_so() {
    Sandbox::new(&[]).run(&["--dry-run", "bot"]).exits(2).says("put `bot` before every option");
}
