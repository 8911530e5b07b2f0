use crate::aws::buckets::same_bucket;
use crate::families::links::Named;
use crate::prelude::*;

/// Finds several `aws_s3_bucket_notification` resources on one bucket.
///
/// ## Symptom
/// - Every plan updates an `aws_s3_bucket_notification`, and only one of a bucket's triggers fires
///
/// ## Why
/// A bucket has one notification configuration, and each resource writes all of it, so they overwrite each other at every
/// apply. The same goes for the instances of one `count` or `for_each` that share a bucket.
///
/// There is no fix, because destroying the spare resource would clear the merged configuration. Resources with opposite
/// conditions, or on different instances of a bucket, are left alone.
///
/// ## Example
/// ```hcl
/// resource "aws_s3_bucket_notification" "photos" {
///   bucket = aws_s3_bucket.uploads.id
/// }
///
/// resource "aws_s3_bucket_notification" "scans" {
///   bucket = aws_s3_bucket.uploads.id
/// }
/// ```
///
/// ## Evidence
/// Read in the provider's documentation; the failure was not reproduced. Never run against AWS.
pub(super) const RULE: Rule = Rule::new(&[Severity::Bug], Check::of(&[NOTIFICATION], check));

const NOTIFICATION: &str = "aws_s3_bucket_notification";
const HELP: &str = "Put all of the bucket's notifications in one resource, and forget the others with `removed` blocks: \
    destroying one clears the whole configuration.";

fn check(notification: Block, context: &mut Context) {
    if let Some(repeated) = repeated_on_one_bucket(notification) {
        let message = format!("the instances of {repeated} share a bucket, and overwrite each other at every apply");
        context.report(notification.finding(message).flag(HELP));
    } else if let Some(earlier) = earlier_rival(notification) {
        let rival = if earlier.address() == notification.address() {
            "its twin in another module".to_owned()
        } else {
            earlier.to_string()
        };
        let message =
            format!("{notification} and {rival} configure one bucket, and overwrite each other at every apply");
        context.report(notification.finding(message).related("configures the same bucket", [earlier]).flag(HELP));
    }
}

/// The notification, or the call of its module, if that is repeated and gives every instance the same bucket.
fn repeated_on_one_bucket(notification: Block) -> Option<Block> {
    let bucket = notification.value("bucket")?;
    let mut givers = [bucket, bucket.as_called()]
        .into_iter()
        .filter(|given| !given.varies_by_instance())
        .filter_map(|given| given.site.block());
    givers.find(|giver| giver.may_have_several_instances() && notification.with_calls().contains(giver))
}

/// Another notification on the same bucket. Only the later of two reports it.
fn earlier_rival(notification: Block) -> Option<Block> {
    let keys = |it: Block| Vec::from_iter(Named::all_in(it.evaluate("bucket")).into_iter().flat_map(Named::keys));
    let index = notification.module().root().index(NOTIFICATION, || {
        let all = notification.module().family().iter().flat_map(|module| module.resources(&[NOTIFICATION]));
        all.flat_map(|it| keys(it).into_iter().map(move |key| (key, it))).collect()
    });
    keys(notification)
        .iter()
        .flat_map(|key| index.get(key).into_iter().flatten().copied())
        .filter(|other| other.position() <= notification.position() && !other.is(notification))
        .find(|&other| same_bucket(notification, other) == Sameness::Same && other.may_meet(notification))
}
