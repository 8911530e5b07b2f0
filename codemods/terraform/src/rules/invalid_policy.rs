use crate::aws::policies::{self, managed};
use crate::prelude::*;

/// Corrects IAM policies that their service refuses, and the ARNs of managed policies.
///
/// ## Symptom
/// - `MalformedPolicyDocument: Statement IDs (SID) must be alpha-numeric`
/// - `NoSuchEntity: Policy arn:aws:iam::aws:policy/AWSLambdaVPCAccessExecutionRole does not exist`
///
/// ## Why
/// The provider checks only that a policy is JSON. The rule reads `aws_iam_policy_document`, `jsonencode`, heredocs and template
/// files, and judges each by the kind of policy that it ends up as. A document that nothing in sight uses is left alone.
///
/// | Policy | Checked |
/// | --- | --- |
/// | Any | JSON, the version, actions, condition operators, principals and their types |
/// | Identity, trust, bucket, key | Keys, effects, resources' ARNs, and the elements that a statement needs or may not have |
/// | Identity, trust | Sids. A managed policy's size, and a trust policy's actions. |
/// | Bucket | That actions and resources fit the bucket |
///
/// A fix only corrects a spelling. It never adds an action, a resource or a principal.
///
/// ## Example
/// ```hcl
/// resource "aws_iam_role_policy_attachment" "vpc" {
///   policy_arn = "arn:aws:iam::aws:policy/AWSLambdaVPCAccessExecutionRole"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_iam_role_policy_attachment" "vpc" {
///   policy_arn = "arn:aws:iam::aws:policy/service-role/AWSLambdaVPCAccessExecutionRole"
/// }
/// ```
///
/// ## Flagged
/// Missing and forbidden elements, malformed ARNs, broken JSON, and text in a template file or in a local that others read.
///
/// ## Evidence
/// IAM's policy grammar, and repair commits. The paths of managed policies are [generated](../facts.md). Never run against AWS.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(|site| policies::holds_policy(site) || managed::may_attach(site), check)
        .striking(Strikes::WhenSent)
        .per_instance()
        .confined_but_for(policies::has_holder_in),
);

fn check(block: Block, context: &mut Context) {
    policies::check(block, context);
    if managed::may_attach(block.site) {
        managed::check(block, context);
    }
}
