use crate::families::by_condition::{self, MISSING};
use crate::families::together;
use crate::prelude::*;

/// Adds an optional argument that another argument makes mandatory.
///
/// ## Symptom
/// - `InvalidInput: Invalid request: Expected exactly one of [AliasTarget, all of [TTL, and ResourceRecords], or TrafficPolicyInstanceId]`
/// - `InvalidParameterCombination: cannot use immediate apply method for static parameter`
///
/// ## Why
/// The provider's schema can't say "needed with that one", so the service is the first to notice. Where one value is
/// conventional, it is added. The rule also knows every such demand of a provider's validators, which a variable hides until plan.
///
/// ## Example
/// ```hcl
/// resource "aws_route53_record" "www" {
///   type    = "CNAME"
///   records = ["example.com"]
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_route53_record" "www" {
///   type    = "CNAME"
///   records = ["example.com"]
///   ttl     = 300
/// }
/// ```
///
/// ## Flagged
/// Arguments whose value is a choice, such as an alarm's `statistic`.
///
/// ## Evidence
/// The rows are model-written, from the source that each names. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(|site| MISSING.has(site) || together::has_relations(site), check).per_instance().confined(),
)
.clouds(Cloud::ALL);

fn check(resource: Block, context: &mut Context) {
    let before = context.found.len();
    by_condition::check(&MISSING, resource, context);
    if context.found.len() == before {
        together::check_needs(resource, context);
    }
}
