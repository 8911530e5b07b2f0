use crate::families::links::Named;
use crate::families::ordering::{ACLS, edges, unmet};
use crate::prelude::*;

/// Makes a bucket's ACL wait for the ownership controls that allow it.
///
/// ## Symptom
/// - `AccessControlListNotSupported: The bucket does not allow ACLs`
///
/// ## Why
/// Since April 2023, a new bucket starts with ACLs off. Its ownership controls switch them on, and an ACL that doesn't wait
/// for those can be set first, and fail. A public ACL must also wait for the public access block that allows it.
///
/// A `private` ACL on a bucket with no controls grants nothing, so it is deleted. That only takes it out of the state. The
/// impact is `none`. A bucket that is declared out of sight is left alone.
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
/// - Any other ACL on a bucket with no ownership controls, since adding them could switch old grants back on. The
///   bucket's own `acl` argument counts too.
/// - Controls that say `BucketOwnerEnforced`.
/// - Controls that wait for the ACL, or that are in a module which the ACL can't name.
///
/// ## Evidence
/// Read in the provider's documentation and issue 28353; the failure was not reproduced. The fix was applied to moto, a
/// mock of AWS. Never run against AWS.
pub(super) const RULE: Rule =
    Rule::new(&[Severity::Hazard], Check::of(&[ACL, BUCKET], check).striking(Strikes::AtCreation));

const ACL: &str = "aws_s3_bucket_acl";
const BUCKET: &str = "aws_s3_bucket";
const CONTROLS: &str = "aws_s3_bucket_ownership_controls";

fn check(resource: Block, context: &mut Context) {
    let finding = if resource.type_name() == ACL { check_acl(resource, context) } else { check_bucket(resource) };
    finding.filter(|_| !resource.is_switched_off()).into_iter().for_each(|finding| context.report_harmless(finding));
}

fn check_acl(acl: Block, context: &Context) -> Option<Finding> {
    // The first row is about the controls.
    let controls = ACLS.rows(acl.site).next()?.row.relation.others(acl);
    let Some(&first) = controls.first() else { return without_controls(acl) };
    let is_enforced =
        |it: &Block| it.values("rule.object_ownership").iter().any(|it| it.known() == Some("BucketOwnerEnforced"));
    if controls.iter().all(is_enforced) {
        let help = "Delete the ACL and grant access in a bucket policy, or choose `BucketOwnerPreferred`.";
        let finding = acl.finding(refusal(acl, &format!("{first} switches ACLs off")));
        return Some(finding.related("switches ACLs off", [first]).flag(help));
    }

    let mut all = unmet(&ACLS, acl, context);
    all.iter_mut().for_each(|unmet| unmet.need.blocks.retain(|it| !is_enforced(it)));
    all.retain(|unmet| !unmet.need.blocks.is_empty());
    let needs = Vec::from_iter(all.iter().map(|unmet| unmet.need.blocks.clone()));
    let first = all.first()?;
    Some(edges::add_wait(acl.finding(first.message()), acl, &needs, first.need.shared))
}

fn without_controls(acl: Block) -> Option<Finding> {
    let given = acl.value("bucket")?;
    let namesakes = || acl.module().resources_with(&[BUCKET], "bucket", Named::of(given.evaluate()).spelling);
    let bucket = given.resources(&[BUCKET]).into_iter().chain(namesakes()).find(|it| !it.excludes(acl))?;
    let finding = acl.finding(refusal(acl, &format!("{bucket} has no ownership controls")));
    if acl.value("acl").and_then(Expr::literal) != Some("private") {
        return Some(finding.flag(ADD_CONTROLS));
    }
    let fix = Editor::fix(Impact::None, |edit| {
        if let Some((reader, _)) = acl.mentions().first() {
            edit.refuse(format!("`{}` refers to it", reader.site.address()));
        }
        if let Some(record) = acl.module().records(acl.address()).first() {
            edit.refuse(format!("a `{record}` block names it"));
        }
        edit.remove_block_leaving_comments(acl);
    });
    Some(finding.fix("Delete the ACL, which grants nothing.", fix))
}

/// The bucket sets its own `acl` before anything can switch ACLs on.
fn check_bucket(bucket: Block) -> Option<Finding> {
    let acl =
        bucket.attribute("acl").filter(|acl| acl.value().known().is_some_and(|it| !matches!(it, "private" | "")))?;
    let has_controls = !bucket.referred_to_by(&[CONTROLS], "bucket").is_empty();
    let help = if has_controls {
        "Move it to an `aws_s3_bucket_acl` that waits for the ownership controls."
    } else {
        ADD_CONTROLS
    };
    Some(acl.finding(refusal(bucket, "it sets `acl` while ACLs are off")).flag(help))
}

const ADD_CONTROLS: &str = "Grant access in a bucket policy. Or add ownership controls that allow ACLs, and make an \
    `aws_s3_bucket_acl` wait for them, once you have checked which old grants that switches back on.";

fn refusal(resource: Block, because: &str) -> String {
    format!("on a new bucket, {resource} fails with \"AccessControlListNotSupported\": {because}")
}
