use iacfix_terraform::{FirewallHash, FirewallOptions, Options, Terraform};

use crate::{Run, run, run_with};

const RULE: &str = "firewall-rule-group";
const KEEPS: &str = "ignore_changes = [name]";
const ARN: &str = "aws_networkfirewall_rule_group.g.arn";

fn group(body: &str) -> String {
    format!("resource \"aws_networkfirewall_rule_group\" \"g\" {{; type = \"STATEFUL\"; {body}; }}\n")
}

fn policy(arn: &str) -> String {
    format!(
        "resource \"aws_networkfirewall_firewall_policy\" \"p\" {{; firewall_policy {{; stateful_rule_group_reference {{ resource_arn = {arn} }}; }}; }}\n"
    )
}

fn attached(body: &str, rest: &str) -> Run {
    run(RULE, &(group(body) + &policy(ARN) + rest))
}

const PLAIN: &str = r#"name = "g"; capacity = 5"#;

#[test]
fn renames_only_when_every_caller_has_a_policy_and_nothing_else_holds_the_arn() {
    let child = format!("--- m/main.tf\noutput \"arn\" {{ value = {ARN} }}\n{}", group(PLAIN));
    let call = |name| format!("module \"{name}\" {{ source = \"./m\" }}\n");
    run(RULE, &(policy("module.a.arn") + &call("a") + &child)).writes("sha256").lacks(KEEPS);
    run(RULE, &(policy("module.a.arn") + &call("a") + &call("b") + &child)).writes(KEEPS);
    attached(PLAIN, &format!("resource \"aws_ssm_parameter\" \"s\" {{ value = jsonencode([{ARN}]) }}"))
        .writes(KEEPS)
        .says("aws_ssm_parameter.s");
    attached(PLAIN, "output \"size\" { value = aws_networkfirewall_rule_group.g.capacity }")
        .writes("sha256")
        .lacks(KEEPS);
}

#[test]
fn a_name_follows_only_what_it_depends_on() {
    let locals = "locals {; all = { name = \"g\", size = var.size }; sized = \"g-${local.all.size}\"; }";
    attached("name = local.sized; capacity = local.all.size", locals).writes("create_before_destroy").lacks("sha256");
    attached("name = local.all.name; capacity = local.all.size", locals).writes("sha256");
    attached(r#"name = lookup(local.all, "name"); capacity = lookup(local.all, "size")"#, locals).writes("sha256");
    let random = "resource \"random_id\" \"r\" { keepers = { size = var.size } }";
    attached("name = random_id.r.hex; capacity = var.size", random).writes("create_before_destroy").lacks("sha256");
}

#[test]
fn values_per_instance_get_names_that_nothing_shadows() {
    attached("for_each = toset(var.a); name = each.key; capacity = sum([for key, n in each.value : n]) # slots", "")
        .writes("g_rule_group_for_each = toset(var.a)")
        .writes("for group_key, value in local.g_rule_group_for_each : group_key => { key = group_key")
        .writes("sum([for key, n in value : n]) # slots");
}

#[test]
fn flags() {
    attached(r#"name = "g"; capacity = local.n"#, "locals { n = var.n }; variable \"n\" { sensitive = true }")
        .flags("sensitive");
    attached("name = <<E\ng\nE; capacity = 5", "").flags("heredoc");
    let dynamic = r#"rule_group {; dynamic "stateful_rule_options" {; for_each = var.a; content { rule_order = "STRICT_ORDER" }; }; }"#;
    attached(&format!("{PLAIN}; {dynamic}"), "").flags("dynamic block");
    attached(&format!("{PLAIN}; lifecycle {{ replace_triggered_by = [x_y.z] }}"), "").flags("replace_triggered_by");
    attached(PLAIN, &format!("resource \"aws_ram_resource_association\" \"r\" {{ resource_arn = {ARN} }}"))
        .flags("shares it");
    let role = "resource \"aws_kms_key\" \"k\" { policy = aws_iam_role.r.arn }; resource \"aws_iam_role\" \"r\" { name = \"r\" }";
    attached(&format!("{PLAIN}; description = aws_kms_key.k.id"), role).flags("spread to `aws_iam_role.r`");
}

#[test]
fn a_hand_written_arn_counts_only_if_it_may_be_this_group() {
    let elsewhere =
        |arn| attached(PLAIN, &format!("--- other/main.tf\nlocals {{ arn = {arn} }}\n{}", policy("local.arn")));
    elsewhere(r#""arn:aws:network-firewall:${var.region}:1:stateful-rulegroup/g""#).flags("by hand");
    elsewhere(r#""${local.start}/g" }; locals { start = "arn:${var.account}:stateful-rulegroup""#).flags("by hand");
    elsewhere(r#""arn:aws:network-firewall:r:1:stateful-rulegroup/other""#).writes("sha256");
    elsewhere(r#""arn:aws:network-firewall:r:aws-managed:stateful-rulegroup/${var.name}""#).writes("sha256");
}

#[test]
fn the_content_hash_takes_the_rules_too() {
    let content = |body: &str| {
        let language = || {
            Terraform::new(Options { firewall: FirewallOptions { hash: FirewallHash::Content }, ..Options::default() })
        };
        run_with(language, RULE, &(group(&format!("{PLAIN}; {body}")) + &policy(ARN)))
    };
    content("rules = <<E\ndrop\nE").writes("rules = <<E drop E }").writes("rules = local.g_rule_group.rules");
    let dynamic = |value| {
        format!("rule_group {{; dynamic \"rule\" {{; for_each = var.rules; content {{ action = {value} }}; }}; }}")
    };
    content(&dynamic("rule.value")).writes("rule = var.rules").writes("for_each = local.g_rule_group.rule");
    content(&dynamic("var.action")).flags("dynamic block");
}

#[test]
fn an_unfinished_group_is_left_alone() {
    run(RULE, &(r#"resource "aws_networkfirewall_rule_group" "g" {; name = "g"; }; "#.to_owned() + &policy(ARN)))
        .is_silent();
}
