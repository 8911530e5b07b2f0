use crate::families::by_condition::{self, CONFLICTING};
use crate::families::together;
use crate::prelude::*;

/// Removes an argument that the resource's type, mode or protocol excludes, and finds numbers that contradict each other.
///
/// ## Symptom
/// - `ValidationError: An SSL policy cannot be specified for HTTP listeners`
/// - `"name": conflicts with name_prefix`, at plan
///
/// ## Why
/// The provider checks each argument on its own, and the service refuses the combination. Where only one side can be the
/// mistake, it is removed. The rule also knows every pair that a provider's validators refuse, which a variable hides until plan.
///
/// ## Example
/// ```hcl
/// resource "aws_lb_listener" "http" {
///   port       = 80
///   protocol   = "HTTP"
///   ssl_policy = "ELBSecurityPolicy-TLS13-1-2-2021-06"
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_lb_listener" "http" {
///   port     = 80
///   protocol = "HTTP"
/// }
/// ```
///
/// ## Flagged
/// Combinations in which either side may be the mistake.
///
/// ## Evidence
/// The rows are model-written, from the source that each names. Never run against a cloud.
pub(super) const RULE: Rule = Rule::new(
    &[Severity::Bug, Severity::Hazard],
    Check::when(|site| CONFLICTING.has(site) || together::has_relations(site), check)
        .striking(Strikes::WhenSent)
        .per_instance()
        .confined(),
)
.clouds(Cloud::ALL);

fn check(resource: Block, context: &mut Context) {
    by_condition::check(&CONFLICTING, resource, context);
    together::check_conflicts(resource, context);
}
