use crate::aws::policies;
use crate::families::references::{generated, written};
use crate::model::Site;
use crate::prelude::*;

/// Reads the attribute that an argument needs: an ARN for an id, a name for an ARN.
///
/// ## Symptom
/// - `InvalidParameterException: The specified KMS key does not exist or is not allowed to be used`
/// - `MalformedPolicyDocument: Resource photos/* must be in ARN format or "*"`
///
/// ## Why
/// A reference's value is unknown until apply, so no validator sees it. The [generated facts](../facts.md) say what each
/// type's `id` is and which forms an argument takes. The rows add forms that no schema describes, and some that deploy and then
/// do nothing, such as an alarm's dimensions. Ids that are ARNs, and ids inside a hand-built ARN, are left alone.
///
/// ## Example
/// ```hcl
/// resource "aws_kms_key" "logs" {}
///
/// resource "aws_cloudwatch_log_group" "app" {
///   kms_key_id = aws_kms_key.logs.key_id
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_kms_key" "logs" {}
///
/// resource "aws_cloudwatch_log_group" "app" {
///   kms_key_id = aws_kms_key.logs.arn
/// }
/// ```
///
/// ## Flagged
/// A reference that comes through an output, or through a local or variable that other arguments read too.
///
/// ## Evidence
/// The rows are model-written, from the source that each names. Never run against a cloud.
pub(super) const RULE: Rule =
    Rule::new(&[Severity::Bug, Severity::Hazard], Check::when(wants, check).per_instance().confined())
        .clouds(Cloud::ALL);

fn wants(site: Site) -> bool {
    written::FORMS.has(site) || generated::has_facts(site) || policies::holds_policy(site)
}

fn check(user: Block, context: &mut Context) {
    let reported = written::check(user, context);
    generated::check_forms(user, &reported, context);
    policies::references::check(user, context);
}
