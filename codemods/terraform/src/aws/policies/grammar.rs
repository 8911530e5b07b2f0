//! The elements that each kind of policy must have, may not have, and how they are spelt.

use heck::ToUpperCamelCase;

use super::document::{Document, Field, Statement};
use super::{Destination, Fault, Kind, arns, buckets, principals};
use crate::editor::{Change, GAP};
use crate::families::formats::Flaw;
use crate::model::shown;
use crate::prelude::*;

const VERSIONS: [&str; 2] = ["2012-10-17", "2008-10-17"];
const DOCUMENT_KEYS: [&str; 3] = ["Version", "Id", "Statement"];
const STATEMENT_KEYS: [&str; 9] =
    ["Sid", "Effect", "Principal", "NotPrincipal", "Action", "NotAction", "Resource", "NotResource", "Condition"];

/// Each may have a `ForAllValues:` or `ForAnyValue:` before it, and `IfExists` after.
const OPERATORS: &str = "StringEquals StringNotEquals StringEqualsIgnoreCase StringNotEqualsIgnoreCase StringLike \
    StringNotLike NumericEquals NumericNotEquals NumericLessThan NumericLessThanEquals NumericGreaterThan \
    NumericGreaterThanEquals DateEquals DateNotEquals DateLessThan DateLessThanEquals DateGreaterThan \
    DateGreaterThanEquals Bool BinaryEquals IpAddress NotIpAddress ArnEquals ArnLike ArnNotEquals ArnNotLike Null";

/// The characters of a managed policy, without white space.
const MAX_MANAGED_SIZE: usize = 6144;

impl<'p> Field<'p> {
    pub fn advised(self, what: String, advice: impl Into<String>) -> Fault<'p> {
        Fault(self.argument, Flaw::advised(what, self.value, advice))
    }

    pub fn rewritten(self, what: String, new: &str) -> Fault<'p> {
        Fault(self.argument, Flaw::rewritten(what, self.value, new))
    }
}

pub fn faults<'p>(document: &Document<'p>, destination: Destination<'p>) -> Vec<Fault<'p>> {
    let kind = destination.kind;
    let mut faults = Vec::from_iter(document.version.and_then(version));
    faults.extend(keys(&document.keys, &DOCUMENT_KEYS, kind));
    faults.extend(too_large(document).filter(|_| destination.user.type_name() == "aws_iam_policy"));
    for statement in &document.statements {
        let earlier = faults.len();
        let misspelt = keys(&statement.keys, &STATEMENT_KEYS, kind);
        // A misspelt key also looks like a missing one.
        faults.extend(misspelt.is_empty().then(|| shape(statement, kind)).flatten());
        faults.extend(misspelt);
        faults.extend(statement.actions.fields.iter().filter_map(|&field| action(field, kind)));
        faults.extend(statement.operators.iter().copied().filter_map(operator));
        faults.extend(principals::faults(statement));
        if kind != Kind::Resource {
            faults.extend(statement.effect.and_then(effect));
            faults.extend(statement.resources.fields.iter().copied().filter_map(arns::resource));
        }
        match kind {
            Kind::Identity | Kind::Trust => faults.extend(sid(statement, document)),
            Kind::Bucket => faults.extend(buckets::fault(statement, destination.user)),
            Kind::Key | Kind::Resource => {}
        }
        // Another document may override the statement.
        if faults.len() > earlier && destination.is_merged && statement.sid.is_some_and(is_spelt_twice) {
            faults.truncate(earlier);
        }
    }
    faults
}

fn version(field: Field) -> Option<Fault> {
    let what = || format!("the version is {}", field.value.shown());
    match field.value.known() {
        Some(version) => (!VERSIONS.contains(&&*version)).then(|| field.rewritten(what(), VERSIONS[0])),
        None if field.value.calls_to("timestamp").is_empty() => None,
        None => Some(field.advised("the version is a timestamp".to_owned(), format!("Make it `{}`.", VERSIONS[0]))),
    }
}

fn keys<'p>(keys: &[Field<'p>], allowed: &[&str], kind: Kind) -> Vec<Fault<'p>> {
    let stem = |key: &str| key.to_lowercase().replace(['_', ' '], "").trim_end_matches('s').to_owned();
    let fault = |&field: &Field<'p>| {
        let key = field.value.known().filter(|key| !allowed.contains(&&**key) && kind != Kind::Resource)?;
        let is_free = |meant: &&&str| !keys.iter().any(|other| other.value.known().as_deref() == Some(**meant));
        let what = format!("there is the key {}", field.value.shown());
        Some(match allowed.iter().find(|meant| stem(meant) == stem(&key)).filter(is_free) {
            Some(meant) => field.rewritten(what, meant),
            None => field.advised(what, format!("The keys here are `{}`.", allowed.join("`, `"))),
        })
    };
    keys.iter().filter_map(fault).collect()
}

fn shape<'p>(statement: &Statement<'p>, kind: Kind) -> Option<Fault<'p>> {
    use Kind::{Bucket, Identity, Key, Resource, Trust};
    let (what, advice) = match (kind, statement.has_principal, statement.resources.is_present) {
        (Resource, ..) => return None,
        (Identity, Some(true), _) => ("has a principal", "Remove it: the policy's holder is the principal."),
        (Trust, _, Some(true)) => ("has a resource", "Remove it, and put permissions in a policy of their own."),
        (Trust | Bucket | Key, Some(false), _) => ("has no principal", "Say whom the statement is about."),
        (Identity | Bucket | Key, _, Some(false)) => ("has no resource", "Name the resources that it is about."),
        (Identity | Trust | Bucket, ..) if statement.actions.is_present == Some(false) => {
            ("has no action", "Name its actions.")
        }
        _ => return None,
    };
    Some(statement.start.advised(format!("a statement {what}"), advice))
}

fn effect(field: Field) -> Option<Fault> {
    let effect = field.value.known().filter(|effect| effect != "Allow" && effect != "Deny")?;
    let what = format!("the effect is {}", field.value.shown());
    Some(match ["Allow", "Deny"].into_iter().find(|meant| meant.eq_ignore_ascii_case(&effect)) {
        Some(meant) => field.rewritten(what, meant),
        None => field.advised(what, "Make it `Allow` or `Deny`."),
    })
}

fn action(field: Field, kind: Kind) -> Option<Fault> {
    let action = field.value.known().filter(|action| action != "*" && !action.is_empty())?;
    let what = |fault: &str| format!("the action {} {fault}", field.value.shown());
    let is_service = iacfix_facts::aws::is_service_prefix;
    match action.split_once(':') {
        None => Some(
            match action
                .split_once(['.', ';'])
                .filter(|(service, name)| is_service(service) && !name.contains(['.', ' ']))
            {
                Some((service, name)) => field.rewritten(what("has no colon"), &format!("{service}:{name}")),
                None => field.advised(what("names no service"), "Write it as `service:Action`."),
            },
        ),
        Some((_, name)) if name.contains(':') && kind != Kind::Resource => {
            Some(field.advised(what("has more than one colon"), "Write each action as its own `service:Action`."))
        }
        Some((service, _)) if kind == Kind::Trust && !service.eq_ignore_ascii_case("sts") => {
            Some(field.advised(
                what("is not one of STS"),
                "Allow `sts:AssumeRole` here, and the rest in a policy of the role.",
            ))
        }
        Some(_) => None,
    }
}

fn operator(field: Field) -> Option<Fault> {
    let written = field.value.known()?;
    let operator = written.rsplit(':').next()?.trim().to_lowercase();
    let operator = operator.strip_suffix("ifexists").unwrap_or(&operator);
    let is_known = |word: &str| OPERATORS.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    let what = || format!("there is no condition operator {}", field.value.shown());
    match is_known(operator) {
        true => None,
        false if written.ends_with("Equal") && is_known(&format!("{operator}s")) => {
            Some(field.rewritten(what(), &format!("{written}s")))
        }
        false => Some(field.advised(what(), "Use one of IAM's operators, such as `StringEquals`.")),
    }
}

fn sid<'p>(statement: &Statement<'p>, document: &Document<'p>) -> Option<Fault<'p>> {
    let field = statement.sid?;
    let sid = field.value.sketch();
    let others = document.statements.iter().take_while(|other| !std::ptr::eq(*other, statement));
    let is_same = |other: &Statement| other.sid.is_some_and(|it| it.value.known().is_some_and(|it| it == sid));
    // The elements of a dynamic block may exclude each other.
    if !sid.is_empty() && !statement.keys.is_empty() && others.clone().any(is_same) {
        return Some(field.advised(format!("two statements have the Sid {}", shown(&sid)), "Give each its own."));
    }
    if sid.chars().all(|it| it == GAP || it.is_ascii_alphanumeric()) {
        return None;
    }
    let (what, changes) = (format!("the Sid {} is not only letters and digits", field.value.shown()), joined(&sid));
    let new = Change::apply(&changes, &sid);
    let is_taken = |other: &Statement| {
        let other = other.sid.map(|it| it.value.sketch()).filter(|other| *other != sid);
        other.is_some_and(|other| Change::apply(&joined(&other), &other) == new)
    };
    let is_in_blocks = statement.keys.is_empty();
    Some(match document.statements.iter().any(is_taken) || is_in_blocks && is_merged_by_sid(field) {
        true => {
            field.advised(what, "Choose a Sid that is still unique, and change it in any document that overrides it.")
        }
        false => Fault(
            field.argument,
            Flaw::changed(what, field.value, format!("Make it {}.", shown(&new.replace(GAP, "…"))), changes),
        ),
    })
}

/// Drops each run of other characters, and gives the next word a capital.
fn joined(sid: &str) -> Vec<Change> {
    let is_kept = |character: char| character == GAP || character.is_ascii_alphanumeric();
    let mut changes = Vec::new();
    let mut start = 0;
    for word in sid.split_inclusive(|character| !is_kept(character)) {
        let first = word.get(..1).filter(|first| first.as_bytes()[0].is_ascii_lowercase());
        changes.extend(first.map(|first| Change::new(start..start + 1, first.to_upper_camel_case())));
        let kept = word.trim_end_matches(|character| !is_kept(character)).len();
        changes.extend((kept < word.len()).then(|| Change::new(start + kept..start + word.len(), "")));
        start += word.len();
    }
    changes
}

fn is_spelt_twice(sid: Field) -> bool {
    let quoted = sid.value.known().map(|text| format!("\"{text}\""));
    quoted.is_none_or(|quoted| sid.argument.module().all_sites().filter(|site| site.holds(&quoted)).nth(1).is_some())
}

fn is_merged_by_sid(sid: Field) -> bool {
    let module = sid.argument.module();
    let mut documents = module.sites_of_type(Section::Data, "aws_iam_policy_document");
    documents.any(|site| site.holds("override_") || site.holds("source_")) && is_spelt_twice(sid)
}

/// Counts only the strings that are certainly there, each with its quotes.
fn too_large<'p>(document: &Document<'p>) -> Option<Fault<'p>> {
    let size = |statement: &Statement| {
        let fields = statement.actions.fields.iter().chain(&statement.resources.fields);
        let strings: rustc_hash::FxHashSet<_> = fields.map(|field| field.value.sketch()).collect();
        r#"{"Effect":"Deny","Action":,"Resource":}"#.len()
            + strings.iter().map(|it| it.replace([GAP, ' '], "").len() + 2).sum::<usize>()
    };
    let total: usize = document.statements.iter().map(size).sum();
    let what = format!("there are at least {total} characters, and a managed policy may have {MAX_MANAGED_SIZE}");
    (total > MAX_MANAGED_SIZE).then(|| document.statements[0].start.advised(what, "Split it into several policies."))
}
