use crate::aws::emr::{check_own_groups, check_service_access};
use crate::families::ownership::inline_entries;
use crate::model::Version;
use crate::prelude::*;

/// Lets Terraform destroy the security groups that EMR manages.
///
/// ## Symptom
/// - `DependencyViolation: resource sg-... has a dependent object`, when destroying an EMR cluster's groups
/// - `aws_security_group: Still destroying...` for fifteen minutes
///
/// ## Why
/// EMR adds rules that make its primary, core and service-access groups refer to each other, so none of them can be
/// deleted first. `revoke_rules_on_delete` removes those rules before the delete. EMR doesn't touch the `additional_*`
/// groups. The impact is `in-place`, and only the state changes.
///
/// The flag works only once it has been applied, so apply it before the destroy. It also revokes the rules of other
/// groups that name this one. That is the part that undoes EMR's knot, and it needs AWS provider 4.29 or later.
///
/// A group is found through locals, variables and local modules. One from `terraform-aws-modules/security-group/aws`
/// gets the flag through that module's argument of the same name, which it has had since 3.12.0.
///
/// ## Example
/// ```hcl
/// resource "aws_security_group" "primary" {
///   name = "primary"
/// }
///
/// resource "aws_emr_cluster" "etl" {
///   ec2_attributes {
///     emr_managed_master_security_group = aws_security_group.primary.id
///   }
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_security_group" "primary" {
///   name                   = "primary"
///   revoke_rules_on_delete = true
/// }
///
/// resource "aws_emr_cluster" "etl" {
///   ec2_attributes {
///     emr_managed_master_security_group = aws_security_group.primary.id
///   }
/// }
/// ```
///
/// ## Flagged
/// - An explicit `false`.
/// - A cluster with no groups of its own in a VPC that the project makes: those that EMR makes block the VPC's destroy.
/// - A service group that doesn't admit the primary on port 9443, which releases 5.30 to 7 need. This case and the one
///   above were only read, in the EMR guide.
/// - Inline `ingress` on a managed group, because each apply then revokes EMR's rules.
/// - A group from any other remote module, or from a version of that one without the argument.
/// - A constraint or lock file that keeps the AWS provider below 4.29.
///
/// ## Evidence
/// Observed with OpenTofu 1.11.5 and AWS provider 6.46.0 against moto, a mock of EC2. Never run against AWS. The module's
/// versions were read in its source, up to 5.3.1. The provider's is inferred from its changelog, which lists a fix for
/// EMR's dependency violations in 4.29.0.
pub(super) const RULE: Rule =
    Rule::new(&[Severity::Hazard, Severity::Bug], Check::of(&["aws_emr_cluster"], check).striking(Strikes::AtDeletion));

const MANAGED: [&str; 3] =
    ["emr_managed_master_security_group", "emr_managed_slave_security_group", "service_access_security_group"];
const REVOKE: &str = "revoke_rules_on_delete";
const PROVIDER: Version = Version(4, 29, 0);
const MODULE: Version = Version(3, 12, 0);
const NOTE: &str = "Apply this before the destroy: the flag works only from the state. It also revokes other groups' \
    rules that name this group, which needs AWS provider 4.29 or later.";

fn check(cluster: Block, context: &mut Context) {
    let ids = MANAGED.iter().flat_map(|name| cluster.values(&format!("ec2_attributes.{name}")));
    let made_here = |held: &Reference| held.is_resource(&["aws_security_group"]) || held.section == Section::Module;
    let groups = ids.flat_map(Expr::references).filter(made_here).filter_map(Reference::block);
    // An installed module can be changed only through its call.
    let groups: Vec<_> =
        groups.map(|it| it.module().installing_call().and_then(|call| call.block()).unwrap_or(it)).collect();
    for &group in &groups {
        let findings = [check_flag(group), check_inline_ingress(group)];
        findings
            .into_iter()
            .flatten()
            .for_each(|finding| context.report_harmless(finding.related("has EMR manage the group", [cluster])));
    }
    [check_own_groups(cluster), check_service_access(cluster)].into_iter().flatten().for_each(|it| context.report(it));
    if let Some(pin) = groups.iter().find_map(|group| group.module().provider_pin_below("aws", PROVIDER)) {
        let message = format!(
            "the AWS provider is held at {pin}, where destroying the groups of {cluster} fails with \"DependencyViolation\" even with `{REVOKE}`"
        );
        context.report_harmless(
            cluster
                .finding(message)
                .distinguished_by("provider")
                .flag(format!("Upgrade the provider to {PROVIDER} or later.")),
        );
    }
}

fn check_flag(group: Block) -> Option<Finding> {
    let message = format!("EMR ties {group} to its other groups, so destroying it fails with \"DependencyViolation\"");
    if let Some(value) = group.value(REVOKE) {
        let help = format!(
            "`{REVOKE}` is switched off, perhaps on purpose. Set it to true, or remove EMR's rules before each destroy."
        );
        return (value.as_bool() == Some(false)).then(|| value.finding(message).flag(help));
    }
    if let Some(help) = group.value("source").and_then(|_| module_obstacle(group)) {
        return Some(group.finding(message).flag(help));
    }
    let pin = group.module().provider_pin_below("aws", PROVIDER);
    let note = pin.map_or(NOTE.to_owned(), |pin| format!("{NOTE} The provider is held at {pin}: upgrade it."));
    let fix = Editor::fix(Impact::InPlace, |edit| edit.set_attribute(group, REVOKE, "true"));
    Some(group.finding(message).fix(format!("Set `{REVOKE} = true`."), fix).note(note))
}

/// Why the argument can't be set on this call of a remote module.
fn module_obstacle(call: Block) -> Option<String> {
    let source = call.value("source").and_then(Expr::literal).unwrap_or("");
    let (address, git_ref) = source.split_once("?ref=").map_or((source, None), |(address, tag)| (address, Some(tag)));
    let is_known = ["terraform-aws-modules/security-group/aws", "terraform-aws-modules/terraform-aws-security-group"]
        .iter()
        .any(|name| address.contains(name));
    if !is_known || address.contains("wrappers") || call.value("create_sg").and_then(Expr::as_bool) == Some(false) {
        return Some(format!(
            "The group is made out of sight. Ask the module for an input that sets `{REVOKE} = true` on it."
        ));
    }
    let version = git_ref.or_else(|| call.value("version")?.literal())?;
    MODULE
        .is_ruled_out_by(version)
        .then(|| format!("Upgrade the module to {MODULE} or later, and set `{REVOKE} = true` on it."))
}

fn check_inline_ingress(group: Block) -> Option<Finding> {
    let (inline, _) =
        inline_entries(group, "ingress").into_iter().next().filter(|_| group.is_resource(&["aws_security_group"]))?;
    let message = format!("{group} has inline ingress rules, so each apply revokes those that EMR adds to it");
    let help = "Move them to an `additional_*` group of the cluster, or to standalone rules, which must be imported.";
    Some(Finding::new(inline, group.address(), message).distinguished_by("ingress").rated(Severity::Bug).flag(help))
}
