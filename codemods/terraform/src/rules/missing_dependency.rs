use crate::families::ordering::{DEPENDENCIES, by_name, unmet};
use crate::model::{Reach, Site};
use crate::prelude::*;

/// Makes a resource wait for something that it needs, but doesn't refer to.
///
/// ## Symptom
/// - The first apply fails with `ResourceNotFoundException`, `AccessDenied` or a 403, and the second succeeds
/// - `Unable to validate the following destination configurations`
/// - `Invalid Integration identifier specified`
///
/// ## Why
/// Terraform orders resources by their references alone. The rule finds three ways to lack one:
///
/// - An argument repeats the name of a resource that the same run creates, in place of referring to it. The
///   [generated facts](../facts.md) say which arguments name which types.
/// - A data source looks up a resource of its own module.
/// - The service tests a permission, a switch or a sibling when it creates the resource. The rows below list these.
///
/// Rows that match a great deal of deployed code run only with `--select missing-dependency` or `--all`.
///
/// The fix is a reference where one gives the same value, and otherwise `depends_on`. Its impact is `none`. It never puts
/// `depends_on` on a module call or a data source, because that puts off reads and can force replacements. Between modules,
/// it goes on the output that carries the value.
///
/// ## Example
/// ```hcl
/// resource "aws_ecr_repository" "app" {
///   name = "app"
/// }
///
/// resource "aws_ecr_lifecycle_policy" "app" {
///   repository = "app"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_ecr_repository" "app" {
///   name = "app"
/// }
///
/// resource "aws_ecr_lifecycle_policy" "app" {
///   repository = aws_ecr_repository.app.name
/// }
/// ```
///
/// ## Flagged
/// - The new edge would close a cycle, or spread `create_before_destroy` to something with a fixed name.
/// - What is needed is in a module that the resource can't name.
/// - A data source whose readers want more than the resource gives.
///
/// ## Evidence
/// Each row gives its own. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Hazard],
    Check::when(|site| DEPENDENCIES.has(site) || by_name::wants(site), check)
        .striking(Strikes::AtCreation)
        .confined_but_for(has_need_in),
)
.clouds(Cloud::ALL)
.partly_opt_in();

fn has_need_in(site: Site, reach: &Reach) -> bool {
    by_name::has_namesake_in(site, reach) || DEPENDENCIES.rows(site).any(|it| it.row.relation.has_other_in(reach))
}

fn check(block: Block, context: &mut Context) {
    let mut findings = by_name::check(block);
    // A new reference may bring the rest with it.
    if findings.is_empty() {
        let all = unmet(&DEPENDENCIES, block, context).into_iter();
        findings.extend(all.map(|unmet| unmet.finding().distinguished_by(unmet.need.blocks[0].address())));
    }
    findings.into_iter().filter(|_| !block.is_switched_off()).for_each(|finding| context.report_harmless(finding));
}
