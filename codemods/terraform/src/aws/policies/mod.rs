//! IAM policies, however they are written, and what each kind of policy may say.

mod arns;
mod buckets;
mod document;
mod grammar;
pub mod managed;
mod principals;
pub mod references;

use serde::Deserialize;

use self::document::Document;
use crate::families::formats::Flaw;
use crate::model::{Json, Reach, Reads, Site, closure};
use crate::prelude::*;
use crate::tables::{About, Example, Row, Source, Table};

pub static POLICIES: Table<Holder> = Table::new("invalid-policy");

const DOCUMENT: &str = "data.aws_iam_policy_document";

/// An argument that takes a policy.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Holder {
    at: String,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Identity,
    Trust,
    Bucket,
    Key,
    /// That of any other resource. Services differ in what they check.
    Resource,
}

/// Where a policy is sent.
#[derive(Clone, Copy)]
struct Destination<'p> {
    user: Block<'p>,
    kind: Kind,
    about: &'static About,
    /// Whether it is merged into another document on the way, which may override its statements.
    is_merged: bool,
}

/// A flaw, with the argument that holds its culprit.
struct Fault<'p>(Expr<'p>, Flaw<'p>);

pub fn is_policy(site: Site, path: &str) -> bool {
    POLICIES.rows(site).any(|written| written.row.at == path)
}

pub fn holds_policy(site: Site) -> bool {
    site.full_type() == DOCUMENT || POLICIES.has(site)
}

/// A document is judged by where it is sent.
pub fn has_holder_in(site: Site, reach: &Reach) -> bool {
    let is_reached = |user: &Site| match user.section() {
        Section::Output => true,
        _ => reach.has(*user) || user.full_type() == DOCUMENT,
    };
    site.full_type() == DOCUMENT
        && (reach.has_type(DOCUMENT) || POLICIES.types(Cloud::Aws).any(|it| reach.has_type(it)))
        && Reads::apart(|| site.possible_users().iter().any(is_reached)).0
}

pub fn check(block: Block, context: &mut Context) {
    let mut reported = Vec::new();
    let mut report = |destination: Destination, Fault(argument, flaw): Fault| {
        let within =
            if destination.user.is(block) { String::new() } else { format!(", which {} uses", destination.user) };
        let message = destination.about.message(&format!("in the policy of {block}{within}, {}", flaw.what));
        let place = flaw.origin().filter(|origin| origin.site.is_some_and(|site| site.is(block.site)));
        let location = place.map_or(argument.location(), |origin| origin.location());
        if !reported.contains(&(location.clone(), flaw.what.clone())) {
            reported.push((location.clone(), flaw.what.clone()));
            let finding = Finding::new(location, block.site.subject(), message)
                .distinguished_by(flaw.what.split('`').next().unwrap_or(""));
            let user = Some(destination.user).filter(|user| !user.is(block));
            context.report_harmless(flaw.remedy(finding.related("uses the policy", user), argument));
        }
    };
    for (document, destination) in written_in(block) {
        match (document, destination) {
            (Err(fault), Some(destination)) => report(destination, fault),
            (Err(_), None) => {}
            (Ok(document), _) => {
                for destination in destination.map_or_else(|| destinations(block), |own| vec![own]) {
                    grammar::faults(&document, destination).into_iter().for_each(|fault| report(destination, fault));
                }
            }
        }
    }
}

/// A policy document has no destination of its own.
fn written_in<'p>(block: Block<'p>) -> Vec<(Result<Document<'p>, Fault<'p>>, Option<Destination<'p>>)> {
    if block.site.full_type() == DOCUMENT {
        return vec![(Ok(Document::of_blocks(block)), None)];
    }
    let mut all = Vec::new();
    for written in POLICIES.rows(block.site) {
        let destination = Destination { user: block, kind: written.row.kind, about: &written.about, is_merged: false };
        for argument in block.arguments_at(&written.row.at).into_iter().map(|(_, argument)| argument.value()) {
            let options = argument.evaluate().options().into_iter();
            let is_own =
                |it: &Value| !it.is_null() && !matches!(it, Value::Reference(_)) && !it.sketch().trim().is_empty();
            let read = |value| match block.module().project().json(value) {
                Json::Parsed(json) => Some(Ok(Document::of_json(argument, json))),
                Json::Broken(error) => Some(Err(Fault(argument, Flaw::broken_json(&error.cause, error.origin)))),
                Json::Unknown => None,
            };
            all.extend(options.filter(is_own).filter_map(read).map(|document| (document, Some(destination))));
        }
    }
    all
}

fn destinations<'p>(document: Block<'p>) -> Vec<Destination<'p>> {
    let merging =
        |inner: Block<'p>| inner.uses().into_iter().map(|it| it.user).filter(|it| it.site.full_type() == DOCUMENT);
    let mut all = Vec::new();
    for outer in closure([document], merging) {
        for found in outer.uses().into_iter().filter(|found| !found.user.is_switched_off()) {
            let is_whole = || found.attribute.value().references().iter().any(|it| it.names(outer));
            let mut rows = POLICIES.rows(found.user.site);
            let written = rows.find(|it| it.row.at.rsplit('.').next() == Some(found.attribute.name()) && is_whole());
            let is_merged = outer != document;
            all.extend(written.map(|it| Destination {
                user: found.user,
                kind: it.row.kind,
                about: &it.about,
                is_merged,
            }));
        }
    }
    all
}

impl Row for Holder {
    fn paths(&self, type_name: &str) -> Vec<(String, String)> {
        vec![(type_name.to_owned(), self.at.clone())]
    }

    fn example(&self, type_name: &str) -> Option<Example> {
        let [bad, good] = ["2020-01-01", "2012-10-17"].map(|version| {
            let mut source = Source::default();
            source.put((type_name, "this"), &self.at, Some(&format!("jsonencode({{ Version = \"{version}\" }})")));
            source.text()
        });
        Some(Example { bad, good: vec![good] })
    }
}
