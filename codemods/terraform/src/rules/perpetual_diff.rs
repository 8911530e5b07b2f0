use crate::families::by_condition::{self, PERPETUAL};
use crate::prelude::*;

/// Writes a value as the cloud reads it back, so that the plan becomes empty.
///
/// ## Symptom
/// - Every plan updates or replaces a resource that nobody changed.
///
/// ## Why
/// The cloud normalises the value or fills in a default, and the provider sees a difference. The fix writes what the cloud
/// stores, or ignores the argument.
///
/// ## Example
/// ```hcl
/// resource "azurerm_postgresql_flexible_server" "main" {
///   name = "orders"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "azurerm_postgresql_flexible_server" "main" {
///   name = "orders"
///
///   lifecycle {
///     ignore_changes = [zone]
///   }
/// }
/// ```
///
/// ## Evidence
/// The rows are model-written, from the source that each names. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(|site| PERPETUAL.has(site), check).per_instance().confined(),
)
.clouds(Cloud::ALL);

fn check(resource: Block, context: &mut Context) {
    by_condition::check(&PERPETUAL, resource, context);
}
