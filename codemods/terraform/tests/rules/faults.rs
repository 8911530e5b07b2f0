use iacfix_engine::testing;
use iacfix_terraform::Terraform;

use crate::{files, run};

const FIXABLE: &str = "resource \"aws_rds_cluster\" \"c\" {; availability_zones = [1]; }\n";

/// The errors, once the fault is seen to withhold the fix in its own module and no other.
fn errors(fault: &str) -> Vec<String> {
    let (outcome, _) =
        testing::fix(&Terraform::default(), &[], &files(&format!("{fault}\n{FIXABLE}\n--- b/main.tf\n{FIXABLE}")));
    assert_eq!(Vec::from_iter(outcome.changes.iter().map(|change| change.path.as_str())), ["b/main.tf"], "{fault}");
    assert!(outcome.findings.iter().any(|finding| finding.help.contains("main.tf could not be read")), "{fault}");
    outcome.errors.iter().map(|error| format!("{}: {}", error.path, error.message)).collect()
}

#[test]
fn a_syntax_error_is_an_error_only_in_a_block_that_a_rule_needs() {
    assert_eq!(errors("resource \"other_thing\" \"v\" {; a = = 1; }"), [""; 0]);
    for broken in ["  a = = 1; }", "  ingress {; }", "  a = \"b; }"] {
        let found = errors(&format!("resource \"aws_security_group\" \"g\" {{; {broken}"));
        assert!(
            matches!(&found[..], [only] if only.starts_with("main.tf: syntax error on line") && only.ends_with("`aws_security_group.g`")),
            "{found:?}"
        );
    }
}

#[test]
fn labels_must_be_plain_names() {
    for header in [r#"resource "aws_security_group""#, r#"resource "aws_security_group" "a b""#] {
        assert!(matches!(&errors(&format!("{header} {{}}"))[..], [only] if only.contains("syntax error on line 1")));
    }
}

#[test]
fn an_address_that_is_declared_twice_is_waited_for_once() {
    let source = r#"resource "aws_s3_bucket" "b" {}
        resource "aws_s3_bucket_ownership_controls" "c" {; bucket = "other"; }
        resource "aws_s3_bucket_ownership_controls" "c" {; bucket = aws_s3_bucket.b.id; }
        resource "aws_s3_bucket_acl" "a" {; bucket = aws_s3_bucket.b.id; }"#;
    run("s3-acl-ownership", source).writes("depends_on = [aws_s3_bucket_ownership_controls.c]");
}

#[test]
fn files_of_a_folder_that_declares_a_resource_twice_are_snippets_and_do_not_clash() {
    let source = |third: &str| {
        format!(
            r#"resource "google_project_iam_binding" "a" {{; project = "p"; role = "r"; members = ["user:a"]; }}
            resource "aws_s3_bucket_notification" "a" {{; bucket = "b"; }}
--- second.tf
            resource "google_project_iam_member" "b" {{; project = "p"; role = "r"; member = "user:b"; }}
            resource "aws_s3_bucket_notification" "b" {{; bucket = "b"; }}
            resource "aws_vpc" "main" {{}}
--- third.tf
            resource "aws_vpc" "{third}" {{}}"#
        )
    };
    let findings = |third| testing::fix(&Terraform::default(), &[], &files(&source(third))).0.findings.len();
    assert_eq!([findings("other"), findings("main")], [2, 0]);
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let found = errors(&format!(
        "resource \"aws_security_group\" \"g\" {{; a = {}{}; }}",
        "[".repeat(100_000),
        "]".repeat(100_000)
    ));
    assert_eq!(found, ["main.tf: nesting on line 2 is deeper than the limit of 500, in `aws_security_group.g`"]);
}

#[test]
fn a_list_that_holds_itself_is_no_endless_search() {
    for itself in ["local.all", "(var.a ? local.all : null)"] {
        let source = format!(
            r#"variable "a" {{}}; locals {{; all = [{itself}, "a"]; }}
            resource "aws_instance" "i" {{; security_groups = local.all; vpc_security_group_ids = local.all; }}
            resource "aws_security_group" "g" {{; ingress {{; cidr_blocks = local.all; security_groups = local.all; }}; }}"#
        );
        assert_eq!(testing::fix(&Terraform::default(), &[], &files(&source)).0.errors, []);
    }
}

#[test]
fn a_loop_over_an_argument_that_is_a_choice_ends() {
    let source = r#"variable "a" {}
        resource "aws_instance" "i" {; security_groups = var.a ? ["a"] : ["b", "c"]; }
        resource "aws_sqs_queue" "q" {; for_each = { for name in aws_instance.i.security_groups : name => name }; }"#;
    assert_eq!(testing::fix(&Terraform::default(), &[], &files(source)).0.errors, []);
}

#[test]
fn an_argument_that_may_be_itself_ends() {
    let source = r#"variable "a" {}; resource "aws_iam_role" "r" {; name = var.a ? aws_iam_role.r.name : "x"; }"#;
    assert_eq!(testing::fix(&Terraform::default(), &[], &files(source)).0.errors, []);
}

#[test]
fn no_fix_takes_a_heredoc_s_marker_off_its_line() {
    let later = "; resource \"x_y\" \"later\" {; a = <<E; b; E; }";
    let policy = "resource \"aws_iam_policy\" \"p\" {; policy = jsonencode({; Version = <<E; 2012-10-17; E; \
        Statement = [{ Effect = \"Allow\", Action = \"s3:*\", Resource = \"*\" }]; }); }";
    run("invalid-policy", &format!("{policy}{later}")).flags("heredoc");
    let ingress =
        |list| format!("ingress {{; from_port = 1; to_port = 1; protocol = \"tcp\"; cidr_blocks = {list}; }}");
    let blocks = ["[<<E; 10.0.0.0/8; E; ]", "[\"192.0.2.0/24\"]"].map(ingress).join("; ");
    run("sg-merge-rules", &format!("resource \"aws_security_group\" \"g\" {{; {blocks}; }}{later}")).flags("heredoc");
}
