use iacfix_engine::{Scope, testing};
use iacfix_terraform::Terraform;

use crate::{Run, files, run};

fn cluster(group: &str, rest: &str) -> String {
    format!(
        "resource \"aws_emr_cluster\" \"c\" {{; ec2_attributes {{ service_access_security_group = {group} }}; }}\n{rest}"
    )
}

fn remote(arguments: &str) -> Run {
    run("emr-revoke-rules", &cluster("module.g.security_group_id", &format!("module \"g\" {{; {arguments}; }}")))
}

#[test]
fn remote_modules() {
    let known = r#"source = "terraform-aws-modules/security-group/aws//modules/ssh""#;
    remote(&format!(r#"{known}; version = "~> 3.0""#)).writes(r#""~> 3.0" revoke_rules_on_delete = true"#);
    remote(&format!(r#"{known}; version = "3.11.0""#)).flags("Upgrade the module to 3.12");
    remote(r#"source = "github.com/terraform-aws-modules/terraform-aws-security-group?ref=v2.17.0""#).flags("Upgrade");
    remote(r#"source = "acme/group/aws""#).flags("Ask the module");
    remote(&format!("{known}; revoke_rules_on_delete = true")).is_silent();
}

#[test]
fn an_old_provider_is_reported() {
    let group = "resource \"aws_security_group\" \"g\" {}\n";
    let pinned = |pin: &str| run("emr-revoke-rules", &cluster("aws_security_group.g.id", &format!("{group}{pin}")));
    pinned(r#"terraform {; required_providers {; aws = { version = "~> 3.74" }; }; }"#)
        .writes("= true")
        .says("held at `~> 3.74`");
    pinned("--- .terraform.lock.hcl\nprovider \"registry.example/hashicorp/aws\" { version = \"4.28.0\" }")
        .says("4.28.0 in .terraform.lock.hcl");
    assert_eq!(pinned(r#"provider "aws" { version = "~> 4.0" }"#).outcome.findings.len(), 1);
}

#[test]
fn either_end_can_be_the_named_file() {
    let child = "--- net/groups.tf\nresource \"aws_security_group\" \"g\" {}\n--- net/outputs.tf\noutput \"id\" { value = aws_security_group.g.id }";
    let project = files(&cluster("module.net.id", &format!("module \"net\" {{ source = \"./net\" }}\n{child}")));
    for (named, changes) in [("main.tf", 1), ("net/groups.tf", 1), ("net/outputs.tf", 0)] {
        let scope = Scope { files: [named.into()].into(), whole_project: false };
        assert_eq!(
            testing::fix_scope(&Terraform::default(), &["emr"], &project, &scope).0.changes.len(),
            changes,
            "{named}"
        );
    }
}
