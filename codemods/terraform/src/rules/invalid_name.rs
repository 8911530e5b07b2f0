use crate::families::names::{self, limits};
use crate::prelude::*;

/// Finds names, descriptions and passwords that are too long or hold a character that the service refuses.
///
/// ## Symptom
/// - `InvalidBucketName: The specified bucket is not valid`
/// - `"name" cannot be longer than 32 characters`, at plan, in one environment
///
/// ## Why
/// One variable in a name hides it from `validate`, and many limits have no validator at all. The rule works each name out
/// [as each deployment sees it](../values.md), and counts what it can't know as empty. The limits are
/// [generated](../facts.md), and the rows add those that no schema has.
///
/// A refused character is replaced where it is written, and a missing prefix is added. The impact is `in-place` if the old value
/// could never have been created, and `replaces` otherwise.
///
/// ## Example
/// ```hcl
/// resource "aws_lb_target_group" "web" {
///   name = "web_app-${var.environment}"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_lb_target_group" "web" {
///   name = "web-app-${var.environment}"
/// }
/// ```
///
/// ## Flagged
/// - A name that is too long, since what to shorten is a choice.
/// - A bucket, database, volume or key that may exist under the name.
/// - A name that another string in the module spells too, or whose text other arguments read.
///
/// ## Evidence
/// The rows are model-written, from the source that each names. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(limits::has_limits, names::check)
        .striking(Strikes::WhenSent)
        .per_instance()
        .confined_but_for(limits::has_user_in),
)
.clouds(Cloud::ALL);
