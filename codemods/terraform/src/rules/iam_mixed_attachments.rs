use crate::aws::iam::Attachment;
use crate::families::ownership::{ATTACHMENTS, conflicts};
use crate::prelude::*;

/// Stops a role's `managed_policy_arns` from detaching what separate attachments add.
///
/// ## Symptom
/// - A role's policy is detached at one apply, and attached again at the next
///
/// ## Why
/// `managed_policy_arns` owns all of a role's attachments, even when it is empty. The fix deletes the argument, which
/// detaches nothing, and adds an attachment for each entry that has none. The impact is `creates`, or `none` if no entry
/// needs one. Policies that someone attaches by hand will now stay.
///
/// A list that holds every attached policy settles, and so does an ignored one. Both are left alone.
///
/// ## Example
/// ```hcl
/// resource "aws_iam_role" "app" {
///   name                = "app"
///   managed_policy_arns = ["arn:aws:iam::aws:policy/ReadOnlyAccess"]
/// }
///
/// resource "aws_iam_role_policy_attachment" "queue" {
///   role       = aws_iam_role.app.name
///   policy_arn = aws_iam_policy.queue.arn
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_iam_role" "app" {
///   name = "app"
/// }
///
/// resource "aws_iam_role_policy_attachment" "app" {
///   role       = aws_iam_role.app.name
///   policy_arn = "arn:aws:iam::aws:policy/ReadOnlyAccess"
/// }
///
/// resource "aws_iam_role_policy_attachment" "queue" {
///   role       = aws_iam_role.app.name
///   policy_arn = aws_iam_policy.queue.arn
/// }
/// ```
///
/// ## Flagged
/// A list that isn't written out, since `for_each` rejects values that are unknown when planning.
///
/// ## Evidence
/// Observed with OpenTofu 1.11.5 and AWS provider 6.46.0 against moto, a mock of AWS: the detaching, and that
/// the fix detaches nothing. Read in the provider's documentation: the argument is deprecated. Never run against AWS.
pub(super) const RULE: Rule = Rule::new(&[Severity::Bug], Check::of(&["aws_iam_role"], check));

const LIST: &str = "managed_policy_arns";

const NOTE: &str = "Policies attached to the role by hand will now stay. One that is detached at the time comes back. \
    What needs a policy while it is created should depend on its attachment.";

fn check(role: Block, context: &mut Context) {
    let Some((conflict, list)) = conflicts(&ATTACHMENTS, role).pop().zip(role.given(LIST)) else { return };
    let what =
        format!("`{LIST}` of {role} detaches the policy that {} attaches, at every other apply", conflict.undone[0]);
    let (finding, attachments) = (conflict.finding(&what), conflict.standalone);
    context.report(match list.value().single_elements() {
        None => finding.flag(
            "The list isn't written out. Attach its policies with attachments of their own, and delete the argument.",
        ),
        Some(_) => finding.fix("Use attachments only.", to_attachments(role, list, &attachments)).note(NOTE),
    });
}

fn to_attachments<'p>(role: Block<'p>, list: Attribute<'p>, existing: &[Block<'p>]) -> Attempt {
    let attaches = |attachment: &Block<'p>, policy| {
        let is_among = |arn: Expr| {
            let (given, wanted) = (arn.evaluate(), Expr::evaluate(policy));
            given.equals(wanted) || arn.varies_by_instance() && given.contains(wanted)
        };
        attachment.value("policy_arn").is_some_and(is_among) && attachment.exists_for_each(role)
    };
    let entries = List::union([List::moved_from(list)]).into_commented().into_iter();
    let missing: Vec<_> =
        entries.filter(|&(policy, _)| !existing.iter().any(|attachment| attaches(attachment, policy))).collect();
    let instance = role.instance_key().map_or(String::new(), |key| format!("[{key}]"));

    Editor::fix(if missing.is_empty() { Impact::None } else { Impact::Creates }, |edit| {
        let mut left = list.all_comments();
        for (policy, comments) in &missing {
            let arguments =
                format!("role = {}{instance}.name\npolicy_arn = {}", role.address(), policy.argument_text());
            let named_after = (missing.len() > 1).then_some(*policy);
            let (_, block) = Attachment {
                origin: role,
                principal: "role",
                named_after,
                comments,
                directives: &Default::default(),
                arguments,
            }
            .write(edit);
            left.retain(|comment| !block.contains(comment));
            edit.add_block_after(role, &block);
        }
        edit.remove_attribute_leaving(list, &left);
    })
}
