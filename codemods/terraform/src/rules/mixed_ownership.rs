use crate::families::moves;
use crate::families::ownership::{MIXED, conflicts};
use crate::model::{Reach, Site};
use crate::prelude::*;

/// Finds a list or a setting that both its parent and a standalone resource manage.
///
/// ## Symptom
/// - A policy, rule, subnet or disk disappears at one apply, and comes back at the next
/// - An instance with an attached volume is replaced at every apply
///
/// ## Why
/// The parent removes whatever it doesn't list, and the standalone resource then puts it back, so applies take turns for
/// ever. Some parents clear a setting even when they don't mention it. The fix has such a parent ignore the setting, with
/// impact `none`.
///
/// A parent is left alone when it ignores the list, or when opposite conditions switch the two styles. Where a module's
/// variables switch each style separately, it takes a caller that may have both.
///
/// With [`--plan`](../plans.md#moves), the inline entries become standalone resources, with `import` blocks.
///
/// ## Example
/// ```hcl
/// resource "google_compute_instance" "archive" {
///   name = "archive"
/// }
///
/// resource "google_compute_attached_disk" "scans" {
///   instance = google_compute_instance.archive.id
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "google_compute_instance" "archive" {
///   name = "archive"
///
///   lifecycle {
///     ignore_changes = [attached_disk]
///   }
/// }
///
/// resource "google_compute_attached_disk" "scans" {
///   instance = google_compute_instance.archive.id
/// }
/// ```
///
/// ## Flagged
/// A parent with entries of its own, because moving a live one from one style to the other takes an import.
///
/// ## Evidence
/// Each row gives its own. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(|site| MIXED.has(site), check).confined_but_for(has_standalone_in),
)
.clouds(Cloud::ALL);

fn has_standalone_in(site: Site, reach: &Reach) -> bool {
    MIXED.rows(site).any(|written| written.row.relation.has_other_in(reach))
}

fn check(owner: Block, context: &mut Context) {
    for conflict in conflicts(&MIXED, owner) {
        let (list, about) = (conflict.list(), &conflict.written.about);
        let finding = conflict.finding(&format!("`{list}` of {owner} and the standalone {conflict} undo each other"));
        let finding = about.rate(finding).distinguished_by(list);
        context.report(if conflict.may_be_ignored() {
            let fix = Editor::fix(Impact::None, |edit| edit.ignore_changes(owner, &[list]));
            let note = format!("Editing `{list}` will no longer change a resource that exists.");
            finding.fix(format!("Add `{list}` to `ignore_changes`."), fix).note(note)
        } else {
            moves::offer(finding, &conflict, &format!(
                "Keep one style. Either move what `{list}` holds to standalone resources and import them, or move those \
                 into `{list}` and forget them with `removed` blocks."
            ))
        });
    }
}
