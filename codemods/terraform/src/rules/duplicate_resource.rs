use crate::aws::bucket_settings::{merge_lifecycles, overlapping_targets};
use crate::families::duplicates::{
    self,
    keys::{has_keys, has_rival_in},
};
use crate::prelude::*;

/// Finds two resources, instances or nested blocks that stand for one object.
///
/// ## Symptom
/// - `EntityAlreadyExists`, `ResourceConflictException`, `PriorityInUse` or `InvalidPermission.Duplicate`
/// - `A resource with the ID ... already exists - to be managed via Terraform this resource needs to be imported`
/// - Two resources take turns to change in every plan
///
/// ## Why
/// A block is copied and its name is not changed, or a name leaves out `each.key` or a module's input. The
/// [generated facts](../facts.md) say which arguments tell the objects of a type apart, and the rows below add priorities
/// and other keys. The rule compares blocks, instances and module calls under one root, in one account and region. Names
/// need not be known: `"${var.name}-db"` equals itself. A name that is unique in the whole cloud is also compared between
/// the deployments of its module.
///
/// Two plain lifecycle configurations of one bucket are merged, and the second is forgotten with a `removed` block,
/// because destroying it would delete the merged one. The impact is `in-place`.
///
/// Blocks whose conditions may exclude each other, and attachments that can be made twice, are left alone.
///
/// ## Example
/// ```hcl
/// resource "aws_sqs_queue" "orders" {
///   name = "orders"
/// }
///
/// resource "aws_sqs_queue" "refunds" {
///   name          = "orders"
///   delay_seconds = 30
/// }
/// ```
///
/// ## Flagged
/// - Every other duplicate, since only the author knows which one is live.
/// - Targets of one `aws_s3_bucket_notification` whose events and filters overlap.
///
/// ## Evidence
/// The keys come from the providers' import ids and the APIs' descriptions. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(has_keys, check).per_instance().confined_but_for(has_rival_in),
)
.clouds(Cloud::ALL);

fn check(resource: Block, context: &mut Context) {
    match resource.type_name() {
        // `s3-notification-conflict` has the rest.
        "aws_s3_bucket_notification" => overlapping_targets(resource).into_iter().for_each(|it| context.report(it)),
        _ => duplicates::check(resource, merge_lifecycles, context),
    }
}
