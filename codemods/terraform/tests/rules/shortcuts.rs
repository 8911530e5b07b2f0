//! The outline, a run on one file and the passes after a fix all give what the long way gives, on every fixture.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use iacfix_engine::{Memory, Reported, Scope, testing};
use iacfix_terraform::Terraform;
use walkdir::WalkDir;

static FIXTURES: LazyLock<Vec<Memory>> = LazyLock::new(|| {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures");
    let under =
        |folder: &Path| WalkDir::new(folder).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let read = |input: std::path::PathBuf| -> Memory {
        let files = under(&input).filter(|file| file.extension().is_some_and(|extension| extension == "tf"));
        files
            .map(|file| {
                (
                    file.strip_prefix(&input).unwrap().to_str().unwrap().replace('\\', "/"),
                    std::fs::read_to_string(&file).unwrap(),
                )
            })
            .collect()
    };
    under(&root).filter(|folder| folder.ends_with("input")).map(read).filter(|files| !files.0.is_empty()).collect()
});

/// Partial parsing: the outline cuts each file where a parse of the whole file does.
#[test]
fn the_outline_agrees_with_the_grammar() {
    for text in FIXTURES.iter().flat_map(|files| files.0.values()) {
        let tree = iacfix_grammars::Grammar::Hcl.parse(text);
        let top = iacfix_grammars::descendants(tree.root_node(), |node| node.kind() != "block")
            .filter(|node| node.kind() == "block");
        let outlined = iacfix_grammars::hcl::outline(text, 0..text.len()).map(|entry| entry.span);
        assert_eq!(Vec::from_iter(outlined), Vec::from_iter(top.map(|block| block.byte_range())), "{text}");
    }
}

/// As pre-commit runs it: every finding of the whole project is also found from its own file alone.
#[test]
fn one_file_at_a_time_finds_the_same() {
    for files in FIXTURES.iter().filter(|files| files.0.len() > 1) {
        for finding in testing::fix(&Terraform::default(), &[], files).0.findings {
            let scope = Scope { files: [finding.path.clone()].into(), whole_project: false };
            let alone = testing::fix_scope(&Terraform::default(), &[], files, &scope).0.findings;
            assert!(alone.iter().any(|found| found.fingerprint == finding.fingerprint), "{}", finding.message);
        }
    }
}

/// This is what holds a rule to `Check::confined`.
#[test]
fn a_finding_is_found_from_each_declaration_that_it_names() {
    let rows = iacfix_terraform::written_rows();
    let examples = rows.as_array().unwrap().iter().filter_map(|row| row["example"]["bad"].as_str());
    let examples = Vec::from_iter(examples.map(|text| Memory::from_iter([("main.tf", text)])));
    let mut elsewhere = 0;
    for files in FIXTURES.iter().chain(&examples).map(one_declaration_each).filter(|files| files.0.len() > 1) {
        for finding in check(&files, &testing::whole(&files)) {
            for place in finding.related.iter().filter(|place| place.path != finding.path) {
                let alone = check(&files, &Scope { files: [place.path.clone()].into(), whole_project: false });
                let is_found = alone.iter().any(|it| (&it.path, &it.message) == (&finding.path, &finding.message));
                assert!(is_found, "not found from {}: {}", place.path, finding.message);
                elsewhere += 1;
            }
        }
    }
    assert!(elsewhere > 200, "only {elsewhere} places were tried");
}

#[test]
fn what_is_left_after_the_fixes_is_what_a_fresh_check_finds() {
    for files in FIXTURES.iter() {
        let (outcome, fixed) = testing::fix(&Terraform::default(), &[], files);
        let left = outcome.findings.iter().filter(|finding| finding.fix.is_none());
        let fresh = check(&fixed, &testing::whole(&fixed));
        let about = |finding: &Reported| (finding.rule, finding.subject.clone());
        assert_eq!(BTreeSet::from_iter(left.map(about)), BTreeSet::from_iter(fresh.iter().map(about)));
    }
}

/// Each source is sound until `quoted-reference` has made its reference real.
#[test]
fn a_fault_that_a_fix_brings_to_light_is_found_wherever_it_is() {
    let role = r#"resource "aws_iam_role" "web" {; name = NAME; }"#;
    let queue = |label, name| format!(r#"resource "aws_sqs_queue" "{label}" {{; name = {name}; }}"#);
    let long = "a".repeat(70);
    let start = format!("locals {{; long = \"{long}\"; own_id = \"local.long\"; }}\n");
    let cases = [
        ("has 70 characters", format!("--- web.tf\n{}", role.replace("NAME", "local.own_id"))),
        (
            "has 70 characters",
            format!(
                "module \"m\" {{; source = \"./m\"; name = local.own_id; }}\n--- m/main.tf\nvariable \"name\" {{}}\n{}",
                role.replace("NAME", "var.name")
            ),
        ),
        (
            "has 70 characters",
            format!(
                "module \"m\" {{; source = \"./m\"; name = local.own_id; }}\n{}\n--- m/main.tf\nvariable \"name\" {{}}\n\
                 output \"same\" {{; value = var.name; }}",
                role.replace("NAME", "module.m.same")
            ),
        ),
        ("have the same `name`", format!("{}\n--- z.tf\n{}", queue("a", "local.own_id"), queue("z", "local.long"))),
        (
            "only repeats its name",
            "resource \"aws_s3_bucket\" \"b\" {; bucket = local.own_id; }\n--- z.tf\n\
             resource \"aws_s3_bucket_versioning\" \"v\" {; bucket = local.long; }"
                .to_owned(),
        ),
    ];
    for (words, rest) in cases {
        let files = crate::files(&(start.clone() + &rest));
        let says = |findings: &[Reported]| findings.iter().any(|finding| finding.message.contains(words));
        assert!(!says(&check(&files, &testing::whole(&files))), "{rest}");
        assert!(says(&testing::fix(&Terraform::default(), &[], &files).0.findings), "{rest}");
    }
}

#[test]
fn a_fix_is_followed_through_an_output_however_that_is_read() {
    let long = "a".repeat(70);
    let giver =
        format!(r#"locals {{; long = "{long}"; own_id = "local.long"; }}; output "n" {{; value = local.own_id; }}"#);
    let backend = r#"terraform {; backend "s3" {; bucket = "b"; key = "a"; }; }"#;
    let state = r#"data "terraform_remote_state" "a" {; backend = "s3"; config = { bucket = "b", key = "a" }; }"#;
    let terragrunt = r#"variable "name" {}
--- live/a/terragrunt.hcl
terraform {; source = "../../a"; }
--- live/b/terragrunt.hcl
terraform {; source = "../.."; }; dependency "a" {; config_path = "../a"; }; inputs = { name = dependency.a.outputs.n }"#;
    for (name, beside, in_giver) in [
        ("element(module.a.*.n, 0)", r#"module "a" {; source = "./a"; count = 1; }"#, ""),
        ("(module; .a; .n)", r#"module "a" {; source = "./a"; }"#, ""),
        ("module.a.0.n", r#"module "a" {; source = "./a"; count = 1; }"#, ""),
        ("module.a.n", r#"module "a" {; source = "./a"; }"#, backend),
        (r#"data.terraform_remote_state.a.outputs["n"]"#, state, backend),
        ("var.name", terragrunt, ""),
    ] {
        let role = format!(r#"resource "aws_iam_role" "web" {{; name = {name}; }}"#);
        let files = crate::files(&format!("{role}\n{beside}\n--- a/main.tf\n{in_giver}\n{giver}"));
        let findings = testing::fix(&Terraform::default(), &[], &files).0.findings;
        assert!(findings.iter().any(|finding| finding.message.contains("has 70 characters")), "{name}");
    }
}

#[test]
fn a_broken_block_beside_a_named_file_is_an_error() {
    let files =
        crate::files("resource \"aws_vpc\" \"a\" {}\n--- b.tf\nresource \"aws_sqs_queue\" \"q\" {; name = = 1; }");
    let scope = Scope { files: ["main.tf".into()].into(), whole_project: false };
    let errors = testing::fix_scope(&Terraform::default(), &[], &files, &scope).0.errors;
    assert_eq!(Vec::from_iter(errors.iter().map(|error| error.path.as_str())), ["b.tf"]);
}

fn check(files: &Memory, scope: &Scope) -> Vec<Reported> {
    testing::with_job(&Terraform::default(), &[], files, scope, |job| iacfix_engine::check(job, &())).findings
}

/// The names keep the order, and an override's ending.
fn one_declaration_each(files: &Memory) -> Memory {
    let mut apart = Memory::default();
    for (path, text) in &files.0 {
        for entry in iacfix_grammars::hcl::outline(text, 0..text.len()) {
            let name = path.file_name().unwrap();
            let own = iacfix_engine::folder_of(path).join(format!("{name}-{:06}_{name}", entry.span.start));
            apart.0.insert(own, format!("{}\n", &text[entry.span]));
        }
    }
    apart
}
