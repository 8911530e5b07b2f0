use crate::families::by_condition::{self, INVALID};
use crate::families::validated;
use crate::prelude::*;

/// Corrects values that the provider passes on unread, or that a variable hides from its validators.
///
/// ## Symptom
/// - `ValidationException: Parameter ScheduleExpression is not valid`
/// - `InvalidParameterValue: Invalid DB engine`
///
/// ## Why
/// Engines, families, schedules, filter patterns, container definitions and state machines are plain strings to the provider.
/// Lists of right values go stale, so the rows name wrong ones. A word that a validator's list lacks is reported only if it differs
/// from one of the list in case or punctuation. Numbers out of a validator's range and malformed CIDR blocks are reported too.
///
/// ## Example
/// ```hcl
/// resource "aws_cloudwatch_event_rule" "nightly" {
///   schedule_expression = "cron(0 7 * * *)"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_cloudwatch_event_rule" "nightly" {
///   schedule_expression = "cron(0 7 * * ? *)"
/// }
/// ```
///
/// ## Flagged
/// Values with no single meaning, such as a schedule with a weekday's number, and values that something else reads too.
///
/// ## Evidence
/// The rows are model-written, from the source that each names. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(|site| INVALID.has(site) || validated::has_validators(site), check)
        .striking(Strikes::WhenSent)
        .per_instance()
        .confined(),
)
.clouds(Cloud::ALL);

fn check(resource: Block, context: &mut Context) {
    let reported = by_condition::check(&INVALID, resource, context);
    validated::check(resource, &reported, context);
}
