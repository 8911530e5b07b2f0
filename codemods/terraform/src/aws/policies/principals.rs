//! Principals that don't exist.

use super::Fault;
use super::arns::{Arn, WORD};
use super::document::{Field, Statement};
use crate::editor::GAP;
use crate::families::quoted::looks_unevaluated;
use crate::prelude::*;

const TYPES: [&str; 5] = ["AWS", "Service", "Federated", "CanonicalUser", "*"];
const DOMAIN: &str = ".amazonaws.com";

/// Slips that have one meaning. No list of the right names stays complete.
const MISSPELT: [(&str, &str); 18] = [
    ("api-gateway", "apigateway"),
    ("cloudwatch-events", "events"),
    ("code-build", "codebuild"),
    ("ecs-task", "ecs-tasks"),
    ("ecs.tasks", "ecs-tasks"),
    ("ecstasks", "ecs-tasks"),
    ("edge-lambda", "edgelambda"),
    ("elasticsearch", "es"),
    ("event", "events"),
    ("eventbridge", "events"),
    ("kinesisfirehose", "firehose"),
    ("lamba", "lambda"),
    ("lamda", "lambda"),
    ("secretmanager", "secretsmanager"),
    ("step-functions", "states"),
    ("stepfunctions", "states"),
    ("stream.metrics.cloudwatch", "streams.metrics.cloudwatch"),
    ("vpc-flow-log", "vpc-flow-logs"),
];

/// Services that have no principal for each region.
const GLOBAL: [&str; 3] = ["ec2", "ecs-tasks", "glue"];

pub fn faults<'p>(statement: &Statement<'p>) -> Vec<Fault<'p>> {
    let own = |(kind, identifiers): &(Field<'p>, Vec<Field<'p>>)| {
        let (identifiers, what) =
            (identifiers.iter().copied(), || format!("there is no type of principal {}", kind.value.shown()));
        match kind.value.known().as_deref() {
            Some("AWS") => identifiers.filter_map(account).collect(),
            Some("Service") => identifiers.filter_map(service).collect(),
            Some(other) if !TYPES.contains(&other) => {
                let meant = TYPES
                    .into_iter()
                    .find(|it| it.eq_ignore_ascii_case(other.trim_end_matches('s')) || it.eq_ignore_ascii_case(other));
                vec![meant.map_or_else(
                    || kind.advised(what(), "Use `AWS`, `Service` or `Federated`."),
                    |it| kind.rewritten(what(), it),
                )]
            }
            _ => Vec::new(),
        }
    };
    statement.principals.iter().flat_map(own).collect()
}

fn account(field: Field) -> Option<Fault> {
    let what = |fault: &str| format!("the principal {} {fault}", field.value.shown());
    let sketch =
        Some(field.value.sketch()).filter(|it| matches!(field.value, Value::Text(_)) && !looks_unevaluated(it))?;
    let Some(arn) = Arn::read(field.value) else {
        return sketch.ends_with(DOMAIN).then(|| field.advised(what("is a service"), "Give it the type `Service`."));
    };
    let (account, resource) = (arn.field(3), arn.field(4));
    let is_account = account.contains([GAP, WORD]) || account == "cloudfront" || account.len() == 12;
    let fault = match arn.fault() {
        Some(fault) => fault,
        None if sketch.contains('*') => "has a wildcard",
        None if !matches!(arn.field(1), "iam" | "sts" | "") => "is no account, role or user",
        None if resource.starts_with("group/") || resource.starts_with("policy/") => "is no account, role or user",
        None if arn.fields.len() == 5 && !is_account => "has no account id of 12 digits",
        None => return None,
    };
    Some(field.advised(
        what(fault),
        "Name `arn:aws:iam::ACCOUNT:root`, or one role or user. Match several in a condition on `aws:PrincipalArn`.",
    ))
}

fn service(field: Field) -> Option<Fault> {
    let (sketch, what) = (field.value.sketch(), || format!("there is no service principal {}", field.value.shown()));
    if sketch.starts_with("arn:") || sketch == "*" {
        return Some(field.advised(what(), "Name a service, or give it the type `AWS`."));
    }
    let Some(name) = sketch.strip_suffix(DOMAIN) else {
        let (name, domain) = sketch.split_once('.').filter(|(name, _)| iacfix_facts::aws::is_service_prefix(name))?;
        let is_slip =
            ["amazon.com", "amazonaws", "amazonaws.co", "amazonws.com", "amazoneaws.com", "aws.com"].contains(&domain);
        return is_slip.then(|| field.rewritten(what(), &format!("{name}{DOMAIN}")));
    };
    let is_region = |word: &str| {
        word == GAP.to_string() || word.matches('-').count() == 2 && word.ends_with(|it: char| it.is_ascii_digit())
    };
    let global = name.split_once('.').filter(|(service, region)| GLOBAL.contains(service) && is_region(region));
    match (MISSPELT.iter().find(|(slip, _)| *slip == name), global) {
        (Some((_, meant)), _) => Some(field.rewritten(what(), &format!("{meant}{DOMAIN}"))),
        (None, Some((meant, _))) if sketch.contains(GAP) => {
            Some(field.advised(what(), format!("Write `{meant}{DOMAIN}`.")))
        }
        (None, Some((meant, _))) => Some(field.rewritten(what(), &format!("{meant}{DOMAIN}"))),
        (None, None) => None,
    }
}
