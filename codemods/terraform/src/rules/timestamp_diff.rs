use crate::editor::quoted;
use crate::model::{Module, Reads, Site, closure};
use crate::prelude::*;

/// Stops a creation time or a snapshot name built from `timestamp()` from changing in every plan.
///
/// ## Symptom
/// - Every plan shows a tag or `final_snapshot_identifier` as `(known after apply)`
/// - A resource with a time in its name is replaced at every apply
///
/// ## Why
/// `timestamp()` is evaluated anew at each apply. Where the value is meant to be set once, ignoring it keeps the first one,
/// with impact `none`. That holds for `final_snapshot_identifier`, and for a tag whose key speaks of creation, such as
/// `CreatedOn`. Only that one key is ignored.
///
/// The value is followed through the module's locals. Triggers, other tags and other arguments are left alone, since they
/// are often meant to change. So are a provider's `default_tags`, where `ignore_changes` is no cure.
///
/// ## Example
/// ```hcl
/// resource "aws_sns_topic" "news" {
///   tags = {
///     CreatedOn   = timestamp()
///     LastApplied = timestamp()
///   }
/// }
/// ```
/// Becomes:
/// ```hcl
/// resource "aws_sns_topic" "news" {
///   tags = {
///     CreatedOn   = timestamp()
///     LastApplied = timestamp()
///   }
///
///   lifecycle {
///     ignore_changes = [tags["CreatedOn"]]
///   }
/// }
/// ```
///
/// ## Flagged
/// A timestamp in a name. Only the author knows whether a new resource at each apply is meant.
///
/// ## Evidence
/// Read in Terraform's documentation. The fixes were applied to moto, a mock of AWS, and settle there. Never run against AWS.
pub(super) const RULE: Rule = Rule::new(&[Severity::Bug], Check::when(may_read_the_time, check).confined());

const CALL: &str = "timestamp(";
const SNAPSHOT: &str = "final_snapshot_identifier";
const NAMES: &[&str] = &[
    "name",
    "name_prefix",
    "bucket",
    "bucket_prefix",
    "identifier",
    "cluster_identifier",
    "function_name",
    "key_name",
    "cluster_id",
    "replication_group_id",
    "db_snapshot_identifier",
    "db_cluster_snapshot_identifier",
];
const CREATION: [&str; 4] = ["creat", "provisioned", "launch", "born"];

fn may_read_the_time(site: Site) -> bool {
    site.section() == Section::Resource
        && site.facts().cloud == Some(iacfix_engine::Cloud::Aws)
        && site.module.project().has_text(CALL)
        && is_near_a_call(site.module)
}

/// Whether the module, a caller or a module that it calls holds the call. That spares most modules their evaluation.
fn is_near_a_call<'p>(module: Module<'p>) -> bool {
    let search = || {
        let open = module.project().open_module(module.path());
        let callers = closure([open], |it| it.callers().into_iter().map(|call| call.module));
        let holds = |it: &Module| it.holds(CALL) || !it.terragrunt_units().is_empty();
        callers.into_iter().chain(open.with_descendants()).any(|it| holds(&it)).then(String::new)
    };
    Reads::apart(|| module.verdict(CALL, search)).0.is_some()
}

fn check(resource: Block, context: &mut Context) {
    let tags = resource.evaluate("tags").possible_entries().into_iter();
    let tags = tags.filter(|(key, _)| CREATION.iter().any(|word| key.to_lowercase().contains(word)));
    let set_once = tags.map(|(key, value)| (format!("tags[{}]", quoted(key)), value));
    for (argument, value) in
        set_once.chain(resource.value(SNAPSHOT).map(|value| (SNAPSHOT.to_owned(), value.evaluate())))
    {
        let Some(finding) = finding(resource, &argument, value, "every plan shows an update") else { continue };
        let fix = Editor::fix(Impact::None, |edit| edit.ignore_changes(resource, &[&argument]));
        context.report_harmless(
            finding.fix(format!("Add `{argument}` to `ignore_changes`, which keeps its first value."), fix),
        );
    }
    for (argument, value) in NAMES.iter().filter_map(|&name| Some((name, resource.value(name)?.evaluate()))) {
        let Some(finding) = finding(resource, argument, value, "every apply renames or replaces it") else {
            continue;
        };
        context.report_harmless(
            finding.flag(
                "If that isn't meant, take the time from a `time_static` resource, or ignore changes to the name.",
            ),
        );
    }
}

fn finding<'p>(resource: Block<'p>, argument: &str, value: Value<'p>, result: &str) -> Option<Finding> {
    let call = value.calls_to("timestamp").into_iter().next()?;
    let message = format!("`{argument}` of {resource} is built from `timestamp()`, so {result}");
    (!resource.ignores(argument))
        .then(|| resource.finding(message).distinguished_by(argument).related("reads the time", [call.location()]))
}
