//! Sources that give known findings.

pub const PROTOCOL: &str = "sg-protocol";
pub const FIREWALL: &str = "firewall-rule-group";
pub const EMR: &str = "emr-revoke-rules";
pub const BRANCH: &str = "iacfix/sg-protocol";

/// One fix of `sg-protocol`.
pub fn broken_group(name: &str) -> String {
    format!(
        r#"resource "aws_security_group" "{name}" {{
  egress {{
    from_port   = 0
    to_port     = 65535
    protocol    = "-1"
    cidr_blocks = ["0.0.0.0/0"]
  }}
}}
"#
    )
}

pub fn sound_group(name: &str) -> String {
    broken_group(name).replace("65535", "0")
}

/// One fix of `firewall-rule-group`, which replaces the group.
pub const RULE_GROUP: &str = r#"resource "aws_networkfirewall_rule_group" "ads" {
  name     = "block-ads"
  capacity = 50
  type     = "STATEFUL"
  rules    = "drop tcp any any -> any 25 (sid:1;)"
}

resource "aws_networkfirewall_firewall_policy" "this" {
  name = "main"

  firewall_policy {
    stateless_default_actions          = ["aws:forward_to_sfe"]
    stateless_fragment_default_actions = ["aws:forward_to_sfe"]

    stateful_rule_group_reference {
      resource_arn = aws_networkfirewall_rule_group.ads.arn
    }
  }
}
"#;

/// Two findings of `emr-revoke-rules`: fixes, or flags where `setting` switches revoking off.
pub fn cluster(setting: &str) -> String {
    format!(
        r#"resource "aws_security_group" "primary" {{
  {setting}
}}

resource "aws_security_group" "core" {{
  {setting}
}}

resource "aws_emr_cluster" "etl" {{
  ec2_attributes {{
    emr_managed_master_security_group = aws_security_group.primary.id
    emr_managed_slave_security_group  = aws_security_group.core.id
  }}
}}
"#
    )
}
