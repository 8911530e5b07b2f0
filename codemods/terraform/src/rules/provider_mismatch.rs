use crate::families::places;
use crate::prelude::*;

/// Gives a resource the provider of what it belongs to, or the region that its service demands.
///
/// ## Symptom
/// - `NoSuchBucket`, `NoSuchHostedZone`, `ResourceNotFoundException` or `ResourceGroupNotFound` for something that exists
/// - `WAFInvalidParameterException: The scope is not valid`
/// - `The specified SSL certificate doesn't exist, isn't in us-east-1 region`
///
/// ## Why
/// A provider looks for a resource's parent in its own account and region. When the parent has a `provider` alias and the
/// child lacks it, the child looks in the wrong place. The names of a type's arguments show most parents, and the rows
/// below add others, and what CloudFront needs in us-east-1.
///
/// The fix adds the missing `provider`. Its impact is `in-place`, since the resource can't have been made without it.
/// Aliases that reach one account and region, regions that aren't known, and links that cross by design (peering,
/// replication, sharing) are left alone.
///
/// ## Example
/// ```hcl
/// provider "aws" {
///   region = "eu-west-2"
/// }
///
/// provider "aws" {
///   alias  = "replica"
///   region = "eu-west-1"
/// }
///
/// resource "aws_s3_bucket" "copy" {
///   provider      = aws.replica
///   bucket_prefix = "copy-"
/// }
///
/// resource "aws_s3_bucket_public_access_block" "copy" {
///   bucket = aws_s3_bucket.copy.id
/// }
/// ```
/// Becomes:
/// ```hcl
/// provider "aws" {
///   region = "eu-west-2"
/// }
///
/// provider "aws" {
///   alias  = "replica"
///   region = "eu-west-1"
/// }
///
/// resource "aws_s3_bucket" "copy" {
///   provider      = aws.replica
///   bucket_prefix = "copy-"
/// }
///
/// resource "aws_s3_bucket_public_access_block" "copy" {
///   provider = aws.replica
///
///   bucket = aws_s3_bucket.copy.id
/// }
/// ```
///
/// ## Flagged
/// - A child that has a `provider` of its own, or parents in several places or in another module.
/// - A module with no us-east-1 alias, or with several.
/// - A certificate or function in the wrong region, which exists and would have to be made again.
///
/// ## Evidence
/// Each row gives its own. Never run against a cloud.
pub(super) const RULE: Rule =
    Rule::new(&[Severity::Bug, Severity::Hazard], Check::when(places::wants, places::check).per_instance().confined())
        .clouds(&[Cloud::Aws, Cloud::Azure]);
