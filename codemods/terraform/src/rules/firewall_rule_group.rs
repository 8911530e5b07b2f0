use crate::aws::rule_groups::{
    Hashed, POLICY, hash_into_name, hashed_arguments, name_follows, other_holder, spelled_arn,
};
use crate::families::spread::create_before_destroy_obstacle;
use crate::prelude::*;

/// Lets a Network Firewall rule group be replaced or removed while a policy uses it.
///
/// ## Symptom
/// - `InvalidOperationException: Unable to delete the object because it is still in use`
/// - `aws_networkfirewall_rule_group: Still destroying...` for ten minutes
///
/// ## Why
/// Terraform deletes a rule group before it updates the policy that uses it. `create_before_destroy` turns that order
/// round, but a replacement then collides with the old group's name. So the name must change whenever the group is
/// replaced.
///
/// The arguments that force replacement (`capacity`, `type`, `rule_order` and everything in `custom_action`) move to a
/// local, and its hash goes into the name, with the key or index under `for_each` or `count`. Terraform computes the
/// hash, so it follows later edits. Edits to the rules stay in-place updates.
///
/// | Situation | Fix | Impact |
/// | --- | --- | --- |
/// | Policies in sight are the only users of the ARN | Renames the group now. Apply it on its own, first. | `replaces` |
/// | Another state may hold the ARN, or `--max-impact` is below `replaces` | Also ignores `name`, which keeps the deployed one until the next replacement | `none` |
/// | The name already follows those arguments | Adds only `create_before_destroy` | `none` |
///
/// Another state may hold the ARN when some caller of the module has no policy for it, or when it also reaches a root
/// output, an SSM parameter, a remote module or any other resource. A rename would then cause the very hang that it is
/// meant to prevent.
///
/// ## Example
/// ```hcl
/// resource "aws_networkfirewall_rule_group" "telnet" {
///   name     = "block-telnet"
///   capacity = 50
///   type     = "STATEFUL"
///   rules    = "drop tcp any any -> any 23 (sid:1;)"
/// }
///
/// resource "aws_networkfirewall_firewall_policy" "main" {
///   firewall_policy {
///     stateful_rule_group_reference {
///       resource_arn = aws_networkfirewall_rule_group.telnet.arn
///     }
///   }
/// }
/// ```
/// Becomes:
/// ```hcl
/// locals {
///   telnet_rule_group = {
///     capacity = 50
///     type     = "STATEFUL"
///   }
/// }
///
/// resource "aws_networkfirewall_rule_group" "telnet" {
///   name     = "block-telnet-${substr(sha256(jsonencode(local.telnet_rule_group)), 0, 8)}"
///   capacity = local.telnet_rule_group.capacity
///   type     = local.telnet_rule_group.type
///   rules    = "drop tcp any any -> any 23 (sid:1;)"
///
///   lifecycle {
///     create_before_destroy = true
///   }
/// }
///
/// resource "aws_networkfirewall_firewall_policy" "main" {
///   firewall_policy {
///     stateful_rule_group_reference {
///       resource_arn = aws_networkfirewall_rule_group.telnet.arn
///     }
///   }
/// }
/// ```
///
/// ## Options
/// `hash = "content"` puts the rules in the hash too, for teams that want a new group at every change. A group that
/// ignores `name` still takes edits to its rules in place, until something else replaces it.
///
/// ## Flagged
/// - The group depends on a subnet, or on another resource that can't exist twice under its CIDR or fixed name.
///   `create_before_destroy` spreads to dependencies, and would block their replacement.
/// - `ignore_changes` covers its rules, which a replacement would reset.
/// - A policy anywhere in the project spells its ARN by hand, or it is shared through RAM.
/// - It has `prevent_destroy`, `replace_triggered_by`, `create_before_destroy = false` or an `import` block.
/// - A hashed argument is sensitive, or sits in a dynamic block.
///
/// ## Evidence
/// Observed with OpenTofu 1.11.5 and AWS provider 6.46.0 against this project's own mock of Network Firewall. Never run
/// against AWS.
pub(super) const RULE: Rule =
    Rule::new(&[Severity::Hazard, Severity::Bug], Check::of(&[GROUP], check).striking(Strikes::WhileHeld));

const GROUP: &str = "aws_networkfirewall_rule_group";
const SHARERS: &[&str] = &["aws_ram_resource_association", "aws_networkfirewall_resource_policy"];
const KEEPS_NAME: &str = "# keeps the deployed name until the next replacement";

const BY_HAND: &str = "Until that changes, detach the group from its policies in one apply, \
    and replace or remove it in the next.";

fn check(group: Block, context: &mut Context) {
    let Some(name) = group.value("name") else { return };
    let arguments = hashed_arguments(group, context.options.firewall.hash);
    // A group that lacks `capacity` and `type` is unfinished, and has nothing for a name to follow.
    if !arguments.iter().any(|argument| argument.forces_replacement) {
        return;
    }
    let follows = name_follows(name, &arguments);
    if follows && group.creates_before_destroy() {
        return;
    }
    let message = match group.creates_before_destroy() {
        true => format!(
            "replacing {group} fails, because the new group is created first, under the name that the old one still has"
        ),
        false => {
            format!("replacing or removing {group} hangs for ten minutes, then fails because it is \"still in use\"")
        }
    };
    let policies = group.uses_by(&[POLICY]).into_iter().map(|found| found.user.location());
    let finding = group.finding(message).related("uses the group", policies);
    context.report(match obstacle(group, name, if follows { &[] } else { &arguments }) {
        Some(reason) => finding.not_fixed(&reason, BY_HAND),
        None if follows => {
            let fix = Editor::fix(Impact::None, |edit| edit.create_before_destroy(group));
            finding.fix("Add `create_before_destroy`. The name already follows what forces replacement.", fix)
        }
        None => {
            let help = "Hash what forces replacement into the name, and add `create_before_destroy`.";
            let (fix, note) = rename(group, name, &arguments, context.max_impact);
            finding.fix(help, fix).note(note)
        }
    });
}

fn rename<'p>(group: Block<'p>, name: Expr<'p>, arguments: &[Hashed<'p>], max_impact: Impact) -> (Attempt, String) {
    let ignored = ["name", "capacity", "type"].into_iter().find(|argument| group.ignores(argument));
    let keep_name = (ignored.map(|argument| format!("`ignore_changes` covers `{argument}`")))
        .or_else(|| other_holder(group).map(|reason| format!("something may go on holding its ARN: {reason}")))
        .or_else(|| (max_impact < Impact::Replaces).then(|| format!("the maximum impact is {max_impact}")));
    let fix = Editor::fix(if keep_name.is_some() { Impact::None } else { Impact::Replaces }, |edit| {
        hash_into_name(edit, group, name, arguments);
        let ignore_changes: &[&str] = if keep_name.is_some() { &["name"] } else { &[] };
        edit.extend_lifecycle(
            group,
            Lifecycle { create_before_destroy: true, ignore_changes, reason: Some(KEEPS_NAME) },
        );
    });
    (fix, match keep_name {
        Some(reason) => format!("The deployed name is kept until the next replacement, because {reason}."),
        None => {
            "Apply this change on its own, before you edit or remove a group. It replaces the group under a new name."
                .to_owned()
        }
    })
}

fn obstacle<'p>(group: Block<'p>, name: Expr<'p>, arguments: &[Hashed<'p>]) -> Option<String> {
    let setting =
        |name| group.lifecycle(name).filter(|value| value.as_bool() != Some(false) && value.max_length() != Some(0));
    if let Some(name) = ["prevent_destroy", "replace_triggered_by"].into_iter().find(|name| setting(name).is_some()) {
        return Some(format!("it has `{name}`, which a new name at each replacement can't be fitted to"));
    }
    if group.ignores_part_of("rule_group") || group.ignores("rules") {
        return Some("`ignore_changes` covers its rules, so a replacement would reset them".to_owned());
    }
    for argument in arguments {
        let field = argument.attribute.name();
        if argument.is_dynamic && (argument.forces_replacement || argument.reads_outside_its_block()) {
            return Some(format!("`{field}` belongs in the hash, but sits in a dynamic block"));
        }
        if argument.attribute.value().is_sensitive() {
            return Some(format!("`{field}` is sensitive, and its hash would make the name sensitive too"));
        }
    }
    if group.is_imported() {
        return Some(
            "an `import` block adopts it under its present name; remove that block once it is applied".to_owned(),
        );
    }
    (spelled_arn(group, name)
        .map(|policy| format!("{policy} in {} spells its ARN by hand; refer to `.arn` there", policy.site.file.path)))
    .or_else(|| group.uses_by(SHARERS).first().map(|found| format!("{} shares it with other accounts", found.user)))
    .or_else(|| create_before_destroy_obstacle(group))
}
