use crate::families::by_condition::{self, MISPLACED};
use crate::families::references::generated;
use crate::prelude::*;

/// Moves a value to the sibling argument that takes its kind.
///
/// ## Symptom
/// - `InvalidNatGatewayID.Malformed: The NAT Gateway ID igw-0a1b2c is malformed`
///
/// ## Why
/// To the provider, every id is a string. Where exactly one sibling takes the value, the argument is renamed. The
/// [generated facts](../facts.md) say which kind of resource most other arguments take.
/// [`route-nat-gateway`](route-nat-gateway.md) and [`instance-security-group-ids`](instance-security-group-ids.md) have their own cases.
///
/// ## Example
/// ```hcl
/// resource "aws_route" "out" {
///   nat_gateway_id = aws_internet_gateway.main.id
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_route" "out" {
///   gateway_id = aws_internet_gateway.main.id
/// }
/// ```
///
/// ## Flagged
/// An id of the wrong kind for which no row names a sibling, and a value whose sibling is set too.
///
/// ## Evidence
/// The rows are model-written, from the source that each names. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(|site| MISPLACED.has(site) || generated::has_facts(site), check).per_instance().confined(),
)
.clouds(Cloud::ALL);

fn check(resource: Block, context: &mut Context) {
    let reported = by_condition::check(&MISPLACED, resource, context);
    generated::check_kinds(resource, &reported, context);
}
