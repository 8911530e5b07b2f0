use crate::aws::iam::{Attachment, existing_attachment};
use crate::editor::REMOVED;
use crate::prelude::*;

/// Replaces `aws_iam_policy_attachment`, which takes its policy away from every principal that it doesn't list.
///
/// ## Symptom
/// - An IAM policy is detached from a role after an unrelated apply, and `AccessDenied` follows
/// - `aws_iam_policy_attachment` shows roles being removed in every plan
///
/// ## Why
/// The resource owns every attachment of its policy in the account. Beside any other, applies take turns to detach and
/// attach. It is a `bug` when the module has such another, and a `hazard` otherwise.
///
/// Each listed principal gets its own attachment, with the same `count`, `for_each` and `provider`, and `depends_on`
/// lists follow. A `removed` block makes Terraform forget the old resource, since destroying it would detach the policy.
/// The impact is `creates`. The block needs Terraform 1.7 or OpenTofu 1.10.
///
/// The only attachment of a policy that is declared in sight, and that nothing else uses, is left alone.
///
/// ## Example
/// ```hcl
/// resource "aws_iam_policy_attachment" "read" {
///   name       = "read"
///   roles      = [aws_iam_role.app.name]
///   policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_iam_role_policy_attachment" "read" {
///   role       = aws_iam_role.app.name
///   policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
/// }
///
/// removed {
///   from = aws_iam_policy_attachment.read
///
///   lifecycle {
///     destroy = false
///   }
/// }
/// ```
///
/// ## Flagged
/// - A `required_version` that rules out Terraform 1.7.
/// - Principals that aren't written out, or none at all.
/// - A `lifecycle` block, or a reference to the resource other than `depends_on`.
///
/// ## Evidence
/// Observed with OpenTofu 1.11.5 and AWS provider 6.46.0 against moto, a mock of AWS: the detaching, and that
/// the fix detaches nothing. That attaching an attached policy does nothing was seen only there. The versions were read in
/// the changelogs. Never run against AWS.
pub(super) const RULE: Rule = Rule::new(&[Severity::Hazard, Severity::Bug], Check::of(&[EXCLUSIVE], check));

const EXCLUSIVE: &str = "aws_iam_policy_attachment";
const ATTACHMENTS: &[&str] =
    &[EXCLUSIVE, "aws_iam_role_policy_attachment", "aws_iam_user_policy_attachment", "aws_iam_group_policy_attachment"];
const PRINCIPALS: [(&str, &str); 3] = [("roles", "role"), ("users", "user"), ("groups", "group")];
const NOTE: &str =
    "Needs Terraform 1.7 or OpenTofu 1.10 for the `removed` block, which can go once every state has applied it.";

const BY_HAND: &str = "Give each principal its own `aws_iam_role_policy_attachment` or the like, \
    and remove this resource from the state without destroying it.";

fn check(old: Block, context: &mut Context) {
    let Some(policy) = old.value("policy_arn").filter(|&policy| !is_private(policy, old)) else { return };
    let mut others = old.module().resources_with(ATTACHMENTS, "policy_arn", policy.evaluate()).into_iter();
    let rival = others.find(|&other| other != old && other.same_place(old) == Sameness::Same && other.may_meet(old));
    let finding = match rival {
        Some(rival) => old
            .finding(format!(
                "{old} detaches its policy from every principal that it doesn't list, and so undoes {rival}"
            ))
            .related("attaches the same policy", [rival])
            .rated(Severity::Bug),
        None => {
            old.finding(format!("{old} detaches its policy from every principal in the account that it doesn't list"))
        }
    };
    context.report(match obstacle(old) {
        Some(reason) => finding.not_fixed(&reason, BY_HAND),
        None => finding
            .fix(
                "Attach the policy to each principal on its own.",
                Editor::fix(Impact::Creates, |edit| split(edit, old)),
            )
            .note(NOTE),
    });
}

/// Whether the policy is declared in sight, and only this attachment uses it, once for each of its instances.
fn is_private<'p>(policy: Expr<'p>, old: Block<'p>) -> bool {
    let declared =
        policy.optional_reference().filter(|held| held.is_resource(&["aws_iam_policy"])).and_then(Reference::block);
    let is_alone = |declared: Block<'p>| declared.uses().iter().all(|found| found.user.is(old));
    // Each instance of a repeated call would attach the caller's one policy.
    let is_own = |declared: Block<'p>| {
        let mut calls = old.with_calls().into_iter().skip(1).take_while(|call| !declared.with_calls().contains(call));
        calls.all(Block::has_one_instance_at_most)
    };
    declared.is_some_and(|it| is_alone(it) && is_own(it))
        && (!old.may_have_several_instances() || policy.varies_by_instance())
}

fn obstacle(old: Block) -> Option<String> {
    let lists = || PRINCIPALS.into_iter().filter_map(|(list, _)| old.value(list));
    if let Some(pin) = old.module().tool_pin_below(REMOVED) {
        return Some(format!("the `removed` block needs {pin}"));
    }
    if let Some(record) = old.module().records(old.address()).first() {
        return Some(format!("a `{record}` block names it"));
    }
    if lists().any(|list| list.single_elements().is_none()) {
        return Some("its principals aren't written out one by one".to_owned());
    }
    if lists().all(|list| list.max_length() == Some(0)) {
        return Some("it lists nobody, perhaps to keep the policy detached".to_owned());
    }
    let is_switch = |block: Block| {
        block.keyword() == "lifecycle"
            && block.attributes().all(|it| it.name() == "enabled")
            && block.children().next().is_none()
    };
    if !old.children().all(is_switch) {
        return Some("its nested blocks may not suit the new resources".to_owned());
    }
    let (reader, _) = old.mentions().into_iter().find(|(attribute, _)| attribute.name() != "depends_on")?;
    Some(format!("`{}` refers to it", reader.site.address()))
}

fn split<'p>(edit: &mut Editor<'p>, old: Block<'p>) {
    let kept = |name| old.attribute(name).map(Attribute::text_with_comments);
    let rest = [kept("policy_arn"), kept("depends_on")].into_iter().flatten().collect::<Vec<_>>().join("\n\n");
    let (mut written, [above, inside]) = (Vec::new(), old.directives());
    for (list, principal) in PRINCIPALS {
        let members = old.value(list).map(|list| List::union([List::new(list)]).into_commented()).unwrap_or_default();
        for (member, comments) in &members {
            if let Some(twin) = existing_attachment(old, principal, *member) {
                written.push((twin.address().to_owned(), String::new()));
                continue;
            }
            let (named_after, arguments) =
                ((members.len() > 1).then_some(*member), format!("{principal} = {}\n{rest}", member.argument_text()));
            // Those above the old block stay above the first new one.
            let directives = &[
                if written.iter().all(|(_, text): &(_, String)| text.is_empty()) { Vec::new() } else { above.clone() },
                inside.clone(),
            ];
            written
                .push(Attachment { origin: old, principal, named_after, comments, directives, arguments }.write(edit));
        }
    }
    let (addresses, mut blocks): (Vec<_>, Vec<_>) = written.into_iter().unzip();
    blocks.retain(|block| !block.is_empty());
    blocks.push(format!("removed {{\nfrom = {}\n\nlifecycle {{\ndestroy = false\n}}\n}}", old.address()));
    edit.replace_block(old, &blocks.join("\n\n"));
    for (_, mention) in old.mentions() {
        edit.replace_element(mention, &addresses);
    }
}
