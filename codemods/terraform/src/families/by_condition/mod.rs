//! Faults that a condition on a block's arguments shows, each with its repair or its advice.

mod repair;

use indexmap::IndexMap;
use serde::Deserialize;

use self::repair::Repair;
use crate::prelude::*;
use crate::tables::{Condition, Example, Found, Row, Scene, Source, Table, Written};

pub static CONFLICTING: Table<Fault> = Table::new("conflicting-arguments");
pub static MISSING: Table<Fault> = Table::new("missing-argument");
pub static INVALID: Table<Fault> = Table::new("invalid-value");
pub static MISPLACED: Table<Fault> = Table::new("wrong-argument");
pub static PERPETUAL: Table<Fault> = Table::new("perpetual-diff");

/// The name by which a path inside a nested block starts at the resource.
const RESOURCE: &str = "resource";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fault {
    /// The nested blocks that the row is about, each on its own.
    #[serde(default)]
    within: String,
    /// Names for resources that this one refers to: `{ queue = ["event_source_arn", "aws_sqs_queue"] }`.
    #[serde(default)]
    via: IndexMap<String, Vec<String>>,
    when: Condition,
    /// Types that make the row untrue of a module which has one.
    #[serde(default)]
    unless_beside: Vec<String>,
    /// The argument or block at fault.
    at: String,
    repair: Repair,
    /// Unless the repair only ignores something, it is `in-place`.
    impact: Option<Impact>,
}

/// Returns the arguments that it reports.
pub fn check<'p>(table: &'static Table<Fault>, resource: Block<'p>, context: &mut Context) -> Vec<Expr<'p>> {
    let mut reported = Vec::new();
    context.each("rows", table.rows(resource.site), |written @ Written { about, row }, context| {
        if !row.when.may_hold_in(resource.site) || row.repair.is_in_place(resource, row) {
            return;
        }
        let blocks = resource.each_at(&row.within);
        let faulty = |block| row.scenes(resource, block).into_iter().find(|scene| row.when.holds(scene));
        let scenes: Vec<_> = blocks.iter().copied().filter_map(faulty).collect();
        if scenes.is_empty() || !about.applies_to(resource) || row.is_excused(resource) {
            return;
        }
        for scene in &scenes {
            // The elements of a dynamic block share their source.
            let is_twin = |other: &Block| other.is(scene.block);
            let is_common =
                blocks.iter().filter(|it| is_twin(it)).count() == scenes.iter().filter(|it| is_twin(&it.block)).count();
            if !reported.contains(&(scene.block, &row.at)) && row.repair.report(written, scene, is_common, context) {
                reported.push((scene.block, &row.at));
            }
        }
    });
    reported.into_iter().filter_map(|(block, at)| block.value(at)).collect()
}

/// Names the resource, the argument at fault, and the values that make it so.
fn finding<'p>(Written { about, row }: &Written<Fault>, scene: &Scene<'p>, detail: &str) -> Finding {
    let (at, resource) = (&row.at, scene.block);
    let is_short = |value: &Value| value.known().is_some_and(|known| known.len() <= 60 && !known.contains('\n'));
    let shown = |path: &str| Some(scene.value(path)).filter(is_short).map(Value::shown);
    let others = crate::model::distinct(row.when.paths())
        .into_iter()
        .filter(|path| path != at)
        .filter_map(|path| Some(format!("`{}` {}", path.strip_prefix("resource.").unwrap_or(path), shown(path)?)));
    let others = Some(Vec::from_iter(others).join(" and ")).filter(|all| !all.is_empty());
    let message = |what: String| {
        let with = others.as_ref().map(|others| format!(", with {others}")).unwrap_or_default();
        about.message(&format!("{resource} {what}{with}{detail}"))
    };
    let (owner, own_path) = scene.start(at);
    let finding = match scene.find(at) {
        found if !owner.site.is(resource.site) => resource.finding(message(match (found, shown(at)) {
            (Found::Absent, _) => format!("uses {owner}, which has no `{own_path}`"),
            (_, Some(value)) => format!("uses {owner}, whose `{own_path}` is {value}"),
            _ => format!("doesn't suit the `{own_path}` of {owner}"),
        })),
        Found::Argument(argument) => argument.value().finding_on_value(message(match shown(at) {
            Some(value) => format!("sets `{at}` to {value}"),
            None => format!("sets `{at}`"),
        })),
        Found::Block(block) => block.finding(message(format!("has `{at}`"))),
        Found::Absent | Found::Unsure => resource.finding(message(format!("has no `{at}`"))),
    };
    let others = scene.others.iter().filter(|(name, _)| *name != RESOURCE).map(|(_, other)| *other);
    about.rate(finding).distinguished_by(format!("{} {at}", row.within).trim()).related("has a part in it", others)
}

impl Fault {
    /// One for each choice of the resources that the row needs. There is none if they are not in sight.
    fn scenes<'p>(&'static self, resource: Block<'p>, block: Block<'p>) -> Vec<Scene<'p>> {
        let start = Scene { block, others: vec![(RESOURCE, resource)] };
        self.via.iter().fold(vec![start], |scenes, (name, link)| {
            let types: Vec<_> = link[1..].iter().map(String::as_str).collect();
            let extend = |scene: &Scene<'p>| {
                let value = scene.value(&link[0]);
                let linked = [value].into_iter().chain(value.certain_items()).filter_map(|held| match held {
                    Value::Reference(it) if it.declaration.is_some_and(|site| types.contains(&site.full_type())) => {
                        it.instance()
                    }
                    _ => None,
                });
                let with = |other| Scene { others: [&scene.others[..], &[(name.as_str(), other)]].concat(), ..*scene };
                linked.map(with).collect::<Vec<_>>()
            };
            scenes.iter().flat_map(extend).collect()
        })
    }

    fn is_excused(&self, resource: Block) -> bool {
        self.unless_beside.iter().any(|other| resource.module().project().has_text(&format!("\"{other}\"")))
    }

    /// The type and name of the resource that a path is in, and the path from there.
    fn place<'a>(&'a self, own_type: &'a str, path: &str) -> ((&'a str, &'a str), String) {
        match path.split_once('.') {
            Some((RESOURCE, rest)) => ((own_type, "this"), rest.to_owned()),
            Some((first, rest)) if let Some((name, link)) = self.via.get_key_value(first) => {
                ((&link[1], name), rest.to_owned())
            }
            _ => ((own_type, "this"), format!("{}.{path}", self.within).trim_matches('.').to_owned()),
        }
    }
}

impl Row for Fault {
    fn paths(&self, type_name: &str) -> Vec<(String, String)> {
        let links = self.via.values().map(|link| link[0].as_str());
        let paths = self.when.paths().chain([self.at.as_str()]).chain(links).chain(self.repair.path());
        let own =
            paths.map(|path| self.place(type_name, path)).map(|((type_name, _), path)| (type_name.to_owned(), path));
        let types = self.via.values().flat_map(|link| &link[1..]).chain(&self.unless_beside);
        own.chain(types.map(|other| (other.clone(), String::new()))).collect()
    }

    fn example(&self, type_name: &str) -> Option<Example> {
        let source = |spoilt| {
            let mut source = Source::default();
            source.put((type_name, "this"), &self.within, None);
            for (name, link) in &self.via {
                let (resource, path) = self.place(type_name, &link[0]);
                source.put(resource, &path, Some(&format!("{}.{name}.id", link[1])));
                source.put((&link[1], name), "", None);
            }
            source.satisfy(&self.when, spoilt, |path| self.place(type_name, path));
            source
        };
        let (mut bad, mut good) = (source(None), Vec::from_iter((0..self.when.0.len()).map(Some).map(source)));
        if let Repair::Format(format) = self.repair {
            let (resource, path) = self.place(type_name, &self.at);
            good.extend([bad.clone()]);
            for (source, sample) in [&mut bad].into_iter().chain(good.last_mut()).zip(format.samples()) {
                source.put(resource, &path, Some(sample));
            }
        }
        Some(Example { bad: bad.text(), good: good.iter().map(Source::text).collect() })
    }
}
