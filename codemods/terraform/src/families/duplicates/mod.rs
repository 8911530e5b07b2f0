//! Two resources, instances or nested blocks that stand for one object.

mod deployments;
pub mod keys;
mod nested;

use std::collections::BTreeSet;

use self::keys::Key;
use crate::model::{Identity, MAX_CALL_INSTANCES, Module, Reads, Role, Site, Wanted, closure, distinct};
use crate::prelude::*;

/// The blocks with one key that are compared with each other.
const MAX_RIVALS: usize = 16;
const RENAME: &str = "Give the newer one its own value, or keep only one and forget the other with a `removed` block: \
    destroying it may delete the object that both stand for.";

/// `merge` offers a fix that makes one resource of an earlier and a later one.
pub fn check<'p>(resource: Block<'p>, merge: fn(Block<'p>, Block<'p>) -> Option<Attempt>, context: &mut Context) {
    let resource = resource.within(resource.module());
    for key in keys::of(resource.site) {
        if let Some(keyword) = key.within {
            nested::check(resource, &key, keyword, context);
        } else if let Some(finding) = in_one_state(resource, &key, merge).or_else(|| deployments::check(resource, &key))
        {
            context.report(finding.distinguished_by(key.arguments.join(" ")));
        }
    }
}

fn in_one_state<'p>(
    resource: Block<'p>,
    key: &Key,
    merge: fn(Block<'p>, Block<'p>) -> Option<Attempt>,
) -> Option<Finding> {
    if key.about.is_none() && is_only_a_link(resource, key) {
        return None;
    }
    let (finding, reads) = Reads::apart(|| {
        let twins = instances(resource).into_iter().find_map(|own| Some((own, earlier_twin(own, key)?)));
        twins.map(|(own, other)| of_twins(own, other, key, merge)).or_else(|| of_unknown_instances(resource, key))
    });
    // As in a search, deployments are tried only where they decide how many instances there are.
    let is_open_ended =
        |it: &Block| it.repetition().is_some() && !it.instances().possible.is_empty() && !it.has_one_instance_at_most();
    let is_undecided = || Reads::apart(|| resource.with_calls().iter().any(is_open_ended)).0;
    if finding.is_some() || is_undecided() { reads - Reads::INSTANCE } else { reads & Reads::CALLER }.note();
    finding
}

/// An attachment that says nothing but what it joins can be made twice.
fn is_only_a_link(resource: Block, key: &Key) -> bool {
    let facts = resource.site.facts();
    let is_switch = |it: Attribute| it.name().starts_with("disable_") || it.name().ends_with("_on_destroy");
    resource.attributes().all(|it| key.arguments.contains(&it.name()) || is_meta(it.name()) || is_switch(it))
        && resource.children().all(|it| is_meta(it.keyword()))
        && facts.name_argument().is_none_or(|name| !name.ends_with("name") && !key.is_global)
}

/// Those that are sure to exist if any does.
fn instances(block: Block) -> Vec<Block> {
    let all = block.instances();
    if all.certain.is_empty() && all.possible.len() == 1 { all.possible.clone() } else { all.certain.clone() }
}

fn earlier_twin<'p>(own: Block<'p>, key: &Key) -> Option<Block<'p>> {
    let root = own.module().root();
    let types =
        if key.among.is_empty() { vec![own.type_name()] } else { key.among.iter().map(String::as_str).collect() };
    let wanted = Wanted::up_to(own.module(), types);
    if own.with_calls().iter().all(|it| it.repetition().is_none()) && root.declarations_below(&wanted) < 2 {
        return None;
    }
    let index = root.index((wanted.identity, &key.arguments), || {
        let sites = modules_with(root, &wanted).into_iter().flat_map(|module| wanted.sites_in(module));
        let all = Vec::from_iter(sites.filter_map(Site::block).flat_map(instances));
        // Most types occur once, and then no name needs working out.
        let all = if all.len() > 1 { all } else { Vec::new() };
        all.into_iter().filter_map(|block| Some((key.identity(block)?, block))).collect()
    });
    let rivals = (!index.is_empty()).then(|| index.get(&key.identity(own)?))??;
    let own_order = order(own);
    rivals.iter().copied().take(MAX_RIVALS).find(|&other| {
        order(other) < own_order
            && !is_one(own, other)
            && key.agrees(own, other)
            && (key.is_global || own.is_beside(other))
            && own.coexists_with(other)
            && !write_alike(own, other, key)
    })
}

/// The modules under the root that lead to a wanted resource, with a handle for each certain instance of a call.
fn modules_with<'p>(root: Module<'p>, wanted: &Wanted<'p>) -> Vec<Module<'p>> {
    closure([root], |module| {
        let leads = |call: &Site<'p>| call.called_module(None).is_some_and(|it| it.declarations_below(wanted) > 0);
        let calls = module.sites(Section::Module).filter(leads).filter_map(Site::block);
        calls.flat_map(move |call| {
            let all = call.instances();
            let keys = all.certain.iter().take(MAX_CALL_INSTANCES).map(|it| module.project().known(it.own_key()?));
            let keys = if all.certain.is_empty() { vec![None] } else { distinct(keys) };
            keys.into_iter().filter_map(move |key| call.site.called_module(key))
        })
    })
}

/// Where it is declared, where its calls are, and then which instance it is.
fn order<'p>(block: Block<'p>) -> (Vec<(&'p str, usize)>, Vec<Option<&'p str>>) {
    let key = |it: Block<'p>| it.module().project().known(it.own_key()?);
    block.with_calls().into_iter().map(|it| (it.position(), key(it))).unzip()
}

/// A handle for all the instances of a call stands for each of them.
fn is_one(a: Block, b: Block) -> bool {
    let ((places, keys), (other_places, other_keys)) = (order(a), order(b));
    places == other_places && keys.iter().zip(other_keys).all(|(a, b)| a.zip(b).is_none_or(|(a, b)| a == b))
}

fn of_twins<'p>(
    own: Block<'p>,
    other: Block<'p>,
    key: &Key,
    merge: fn(Block<'p>, Block<'p>) -> Option<Attempt>,
) -> Finding {
    let [calls, other_calls] = [own, other].map(|it| it.with_calls().split_off(1));
    let parted = calls.iter().zip(&other_calls).find(|(a, b)| a.position() != b.position());
    let who = match parted {
        _ if own.position() != other.position() && own.address() == other.address() => {
            format!("{own} and its namesake in another module have")
        }
        _ if own.position() != other.position() => format!("{own} and {other} have"),
        Some((call, other_call)) => format!("the copies of {own} in {call} and {other_call} have"),
        None => format!("two instances of {own} have"),
    };
    let finding = rated(own, key, &format!("{who} the same {}", key.shown(own)), Severity::Bug);
    let twin = Some(other).filter(|it| it.position() != own.position());
    let finding = finding
        .related("is the same object", twin)
        .related("makes one of them", distinct([calls, other_calls].concat()));
    match twin.and_then(|twin| merge(twin, own)) {
        Some(fix) => finding.fix(format!("Merge it into {other}."), fix),
        None => finding.flag(RENAME),
    }
}

/// A `for_each` over what can't be listed, whose key reads nothing of the instance.
fn of_unknown_instances(resource: Block, key: &Key) -> Option<Finding> {
    let (all, reads) = Reads::of(|| resource.value("for_each").and_then(|_| resource.repetition_value()));
    let is_for_anyone =
        || reads.intersects(Reads::INPUT | Reads::CALLER) && resource.module().root().role() == Role::Open;
    let places = key.arguments.iter().copied().chain(["provider", "region"]);
    let is_constant = || !places.filter_map(|argument| resource.value(argument)).any(Expr::varies_by_instance);
    (all?.max_length().is_none() && is_constant() && key.parts(resource).is_some() && !is_for_anyone()).then(|| {
        let what = format!("every instance of {resource} has the same {}", key.shown(resource));
        rated(resource, key, &what, Severity::Hazard).flag("Put `each.key` into it.")
    })
}

/// Whether the two write the same to one object, by a call that doesn't mind if it is there.
fn write_alike<'p>(a: Block<'p>, b: Block<'p>, key: &Key) -> bool {
    fn contents(block: Block) -> Identity {
        let arguments = block.attributes().filter(|it| !is_meta(it.name()) && it.name() != "tags");
        let own = arguments.map(|it| Identity::of((it.name(), it.value().evaluate().identity())));
        let nested = block.children().filter(|it| !is_meta(it.keyword())).map(contents);
        Identity::of((block.keyword(), BTreeSet::from_iter(own.chain(nested))))
    }
    let is_setting =
        key.about.is_none() && (a.site.facts().name_argument().is_none() || a.type_name().ends_with("_object"));
    is_setting && (a.position() == b.position() && a.type_name().ends_with("_object") || contents(a) == contents(b))
}

fn is_meta(name: &str) -> bool {
    matches!(name, "count" | "for_each" | "provider" | "depends_on" | "lifecycle" | "timeouts")
}

fn rated(resource: Block, key: &Key, what: &str, severity: Severity) -> Finding {
    let message = match key.about {
        Some(about) => about.message(what),
        None => format!("{what}, so the second fails or overwrites the first"),
    };
    resource.finding(message).rated(severity)
}
