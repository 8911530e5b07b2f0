use crate::families::quoted::{check, may_have};
use crate::prelude::*;

/// Restores a reference that is inside quotes, or whose `${` is mistyped.
///
/// ## Symptom
/// - `NoSuchBucket: The specified bucket does not exist`, for the bucket `aws_s3_bucket.logs.id`
/// - A resource named `{local.project}-exports`
///
/// ## Why
/// The cloud gets the text itself. The rule reports a string that is exactly a reference to something that the module declares,
/// or that holds one in a form such as `{var.x}`, `$var.x}`, `{$var.x}`, `#{local.x}` or `$(local.x)`. Descriptions, scripts and
/// escapes are left alone. In a tag that deploys, it is `style`.
///
/// The impact is `in-place` where the text could never have worked. Otherwise it may be a deployed name, and is `replaces`.
///
/// ## Example
/// ```hcl
/// resource "aws_s3_bucket" "logs" {}
///
/// resource "aws_s3_bucket_versioning" "logs" {
///   bucket = "aws_s3_bucket.logs.id"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_s3_bucket" "logs" {}
///
/// resource "aws_s3_bucket_versioning" "logs" {
///   bucket = aws_s3_bucket.logs.id
/// }
/// ```
///
/// ## Flagged
/// - Text that may name a deployed bucket, database, volume or key, or that is passed on through a local or a module call.
/// - A reference that would make a cycle, lacks an index, or is not a string.
///
/// ## Evidence
/// The language reference, and repair commits. Never run against a cloud.
pub(super) const RULE: Rule =
    Rule::new(&[Severity::Bug, Severity::Style], Check::of_declarations(may_have, check).confined()).clouds(Cloud::ALL);
