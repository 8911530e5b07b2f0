use crate::aws::buckets::{BUCKET, same_bucket};
use crate::prelude::*;

/// Makes a bucket's ACL wait for the ownership controls that allow it.
///
/// ## Symptom
/// - `AccessControlListNotSupported: The bucket does not allow ACLs`
///
/// ## Why
/// Since April 2023, a new bucket starts with ACLs off. Its ownership controls switch them on, and an ACL that doesn't wait
/// for those can be set first, and fail. The impact is `none`. A bucket that is declared out of sight is left alone.
///
/// ## Example
/// ```hcl
/// resource "aws_s3_bucket_ownership_controls" "logs" {
///   bucket = aws_s3_bucket.logs.id
///
///   rule {
///     object_ownership = "BucketOwnerPreferred"
///   }
/// }
///
/// resource "aws_s3_bucket_acl" "logs" {
///   bucket = aws_s3_bucket.logs.id
///   acl    = "log-delivery-write"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_s3_bucket_ownership_controls" "logs" {
///   bucket = aws_s3_bucket.logs.id
///
///   rule {
///     object_ownership = "BucketOwnerPreferred"
///   }
/// }
///
/// resource "aws_s3_bucket_acl" "logs" {
///   bucket = aws_s3_bucket.logs.id
///   acl    = "log-delivery-write"
///
///   depends_on = [aws_s3_bucket_ownership_controls.logs]
/// }
/// ```
///
/// ## Flagged
/// - A bucket with no ownership controls, since adding them could switch old grants back on.
/// - Controls that say `BucketOwnerEnforced`.
/// - Controls that wait for the ACL, or that are in a module which the ACL can't name.
///
/// ## Evidence
/// Read in the provider's documentation and issue 28353; the failure was not reproduced. The fix was applied to moto, a
/// mock of AWS. Never run against AWS.
pub(super) const RULE: Rule = Rule::new(&[Kind::Hazard], &[ACL], check).far_ends(&[CONTROLS]);

const ACL: &str = "aws_s3_bucket_acl";
const CONTROLS: &str = "aws_s3_bucket_ownership_controls";

fn check(subjects: &Subjects, report: &mut Report) {
    let acls = subjects.resources(&[ACL]).into_iter().filter(|acl| !acl.is_switched_off());
    acls.filter_map(check_acl).for_each(|finding| report.add(finding));
}

fn check_acl(acl: Block) -> Option<Finding> {
    let buckets = acl.value("bucket")?.resources(&[BUCKET]);
    let elsewhere = buckets.iter().flat_map(|bucket| bucket.referred_to_by(&[CONTROLS], "bucket"));
    let candidates =
        acl.module().resources(&[CONTROLS]).into_iter().chain(elsewhere).filter(|controls| !controls.excludes(acl));
    let closest =
        candidates.map(|controls| (same_bucket(acl, controls), controls)).min_by_key(|(sameness, _)| *sameness);
    let fails =
        |because: &str| format!("on a new bucket, {acl} fails with \"AccessControlListNotSupported\": {because}");

    let Some((Sameness::Same | Sameness::Maybe, controls)) = closest else {
        let help = "Delete the ACL if it is only `private`. Otherwise add ownership controls that allow ACLs, and make it \
            wait for them, once you have checked which old grants that switches back on.";
        return buckets
            .first()
            .map(|bucket| acl.finding(fails(&format!("{bucket} has no ownership controls"))).help(help));
    };
    let ownership = controls.values("rule.object_ownership");
    if ownership.iter().any(|setting| setting.constant().as_deref() == Some("BucketOwnerEnforced")) {
        let finding = acl.finding(fails(&format!("{controls} switches ACLs off"))).also_at(controls.location());
        return Some(
            finding.help("Delete the ACL and grant access in a bucket policy, or choose `BucketOwnerPreferred`."),
        );
    }
    if acl.waits_for(controls) {
        return None;
    }

    let finding = acl.finding(fails(&format!("nothing makes it wait for {controls}"))).also_at(controls.location());
    Some(match controls.seen_from(acl.module()) {
        None => finding.help(
            "The controls are in another module. Add them to the `depends_on` of the call that leads to the ACL.",
        ),
        Some(named) if acl.would_cycle_with(named) => {
            finding.help(format!("{named} waits for the ACL. Turn that dependency round."))
        }
        Some(named) => finding
            .help("Add the controls to `depends_on`.")
            .fix(Editor::fix(Impact::None, |edit| edit.depend_on(acl, &[named]))),
    })
}
