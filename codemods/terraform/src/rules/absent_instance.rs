use crate::families::absent::{check, may_index};
use crate::prelude::*;

/// Guards a reference to an instance that some deployment doesn't have.
///
/// ## Symptom
/// - `Error: Invalid index`: `aws_sns_topic.alerts is empty tuple`
///
/// ## Why
/// `validate` doesn't know what a `count` is. The rule reports an index for which [some deployment](../values.md) certainly has no
/// instance, and certainly evaluates the reference. An output gets `one`. A resource gets the same `count`, and a `moved` block
/// that keeps its state. The impact is `none`: where the instance exists, nothing changes.
///
/// ## Example
/// ```hcl
/// variable "alerts" {
///   default = false
/// }
///
/// resource "aws_sns_topic" "alerts" {
///   count = var.alerts ? 1 : 0
/// }
///
/// output "topic" {
///   value = aws_sns_topic.alerts[0].arn
/// }
/// ```
/// Becomes:
/// ```hcl
/// variable "alerts" {
///   default = false
/// }
///
/// resource "aws_sns_topic" "alerts" {
///   count = var.alerts ? 1 : 0
/// }
///
/// output "topic" {
///   value = one(aws_sns_topic.alerts[*].arn)
/// }
/// ```
///
/// ## Flagged
/// A reader that is repeated, or that others read. So are a local, a module call, and a reference under a condition of its own.
///
/// ## Evidence
/// The language reference, and repair commits.
pub(super) const RULE: Rule =
    Rule::new(&[Severity::Bug, Severity::Hazard], Check::of_declarations(may_index, check).per_instance().confined())
        .clouds(Cloud::ALL);
