//! Arguments that the provider's validators say exclude or need each other. A variable hides them until `plan`.

use iacfix_facts::{Relation, Together};

use crate::model::{Cause, Site, Unknown};
use crate::prelude::*;
use crate::tables::{Found, Scene, is_set};

pub fn has_relations(site: Site) -> bool {
    site.section() == Section::Resource && !site.facts().together.is_empty()
}

pub fn check_conflicts(resource: Block, context: &mut Context) {
    let excludes = |it: &&Together| matches!(it.relation, Relation::AtMostOne | Relation::ExactlyOne);
    context.each("conflicts", resource.site.facts().together.iter().filter(excludes), |together, context| {
        if together.arguments.iter().filter(|path| is_mentioned(resource, path)).count() < 2 {
            return;
        }
        for scene in resource.each_at(together.block).into_iter().map(Scene::of) {
            let set: Vec<_> = together.arguments.iter().filter(|path| presence(&scene, path) == Some(true)).collect();
            // Of two variables that a caller must give, one may be given as null.
            let has_open = set.iter().any(|path| is_variable(scene.value(path)));
            let [first, second, ..] = set[..] else { continue };
            if has_open && resource.module().backend().is_none() || resource.has_outdated_provider() {
                continue;
            }
            let message =
                format!("{resource} sets both `{first}` and `{second}`, so plan fails (\"conflicts with {first}\")");
            let finding = located(&scene, second, message).distinguished_by(format!("{first} {second}"));
            let finding = resource.site.with_origins(finding, scene.value(first));
            context.report(finding.flag(format!("Keep one. Where `{first}` is set, `{second}` must be `null`.")));
        }
    });
}

pub fn check_needs(resource: Block, context: &mut Context) {
    let needs = resource.site.facts().together.iter().filter(|it| it.relation != Relation::AtMostOne);
    context.each("needs", needs, |together, context| {
        let is_optional = matches!(together.relation, Relation::Requires | Relation::AllOrNone);
        if is_optional && !together.arguments.iter().any(|path| is_mentioned(resource, path)) {
            return;
        }
        for scene in resource.each_at(together.block).into_iter().map(Scene::of) {
            let Some((cause, wanted)) = unmet(together, &scene) else { continue };
            if has_unknown_argument(resource) || resource.has_outdated_provider() {
                continue;
            }
            let names = |joint| format!("`{}`", wanted.join(&format!("` {joint} `")));
            let (what, advice) = match cause {
                Some(cause) => (
                    format!("`{cause}` without {}", names("and")),
                    format!("Set {} too, or leave `{cause}` out.", names("and")),
                ),
                None => (format!("none of {}", names("or")), "Set one of them.".to_owned()),
            };
            let message = format!("{resource} sets {what}, so plan fails (\"must be specified\")");
            let finding = located(&scene, cause.unwrap_or(""), message).distinguished_by(wanted.join(" "));
            context.report(finding.flag(advice));
        }
    });
}

/// What makes the demand, and the arguments that are missing.
fn unmet(together: &Together, scene: &Scene) -> Option<(Option<&'static str>, Vec<&'static str>)> {
    let is_absent = |path: &&str| scene.value(path).is_null();
    let mut arguments = together.arguments.iter();
    let cause = match together.relation {
        Relation::Requires => arguments.next().filter(|path| presence(scene, path) == Some(true)),
        Relation::AllOrNone => arguments.find(|path| presence(scene, path) == Some(true)),
        _ => return arguments.all(|path| is_absent(&path)).then(|| (None, together.arguments.iter().collect())),
    };
    let cause = cause.filter(|path| !is_variable(scene.value(path)))?;
    let missing: Vec<_> = together.arguments.iter().filter(is_absent).collect();
    (!missing.is_empty()).then_some((Some(cause), missing))
}

fn is_mentioned(resource: Block, path: &str) -> bool {
    resource.site.holds(path.rsplit('.').next().unwrap_or(path))
}

fn presence(scene: &Scene, path: &str) -> Option<bool> {
    match scene.find(path) {
        Found::Argument(argument) => is_set(argument.value().evaluate()),
        Found::Block(_) => Some(true),
        Found::Absent => Some(false),
        Found::Unsure => None,
    }
}

fn is_variable(value: Value) -> bool {
    matches!(value, Value::Unknown(Unknown { cause: Cause::Variable(_), .. }))
}

/// Another version of the provider may have another way to meet a demand.
fn has_unknown_argument(resource: Block) -> bool {
    const META: [&str; 8] =
        ["count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection", "timeouts"];
    let Some(schema) = resource.site.facts().schema else { return true };
    let mut names = resource.attributes().map(Attribute::name).chain(resource.children().map(Block::keyword));
    names.any(|name| !META.contains(&name) && !schema.has_argument(name) && !schema.blocks.contains(name))
}

fn located(scene: &Scene, path: &str, message: String) -> Finding {
    match scene.find(path) {
        Found::Argument(argument) => argument.value().finding_on_value(message),
        Found::Block(block) => block.finding(message),
        Found::Absent | Found::Unsure => scene.block.finding(message),
    }
}
