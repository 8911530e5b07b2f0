//! Google's `_iam_policy`, `_iam_binding` and `_iam_member` resources, which come in threes for each kind of target.

use crate::aws::iam::label;
use crate::facts::TypeFacts;
use crate::families::links::Named;
use crate::model::{Identity, Module, Reads, Site};
use crate::prelude::*;

const KINDS: [&str; 3] = ["_iam_policy", "_iam_binding", "_iam_member"];
/// Every other argument says which the target is.
const GRANT: [&str; 6] = ["role", "member", "members", "policy_data", "etag", "id"];

pub fn is_authoritative(site: Site) -> bool {
    let is_kind = KINDS[..2].iter().any(|kind| site.type_name().ends_with(kind));
    is_kind && site.section() == Section::Resource && site.facts().cloud == Some(Cloud::Google)
}

/// The instances, anywhere in the state, whose grants this instance of a binding or a policy revokes.
pub fn rivals<'p>(own: Block<'p>) -> Vec<Block<'p>> {
    let Some(stem) = KINDS.iter().find_map(|kind| own.type_name().strip_suffix(kind)) else { return Vec::new() };
    let (root, is_policy) = (own.module().root(), own.type_name().ends_with(KINDS[0]));
    Reads::search(|| {
        let index = root.index(("grants", stem), || {
            let all = grants_under(root, stem).into_iter();
            all.flat_map(|it| [(target(it), it), (target_and_role(it), it)]).collect()
        });
        let candidates = index.get(&if is_policy { target(own) } else { target_and_role(own) });
        let is_rival = |other: &Block<'p>| {
            let is_itself = other.is(own) && keys(*other) == keys(own);
            !is_itself && !agree(own, *other) && own.coexists_with(*other)
        };
        let mut rivals = Vec::from_iter(candidates.into_iter().flatten().copied().filter(is_rival).take(MAX_RIVALS));
        rivals.retain(|&other| is_one_target(own, other));
        rivals
    })
}

const MAX_RIVALS: usize = 8;

fn grants_under<'p>(root: Module<'p>, stem: &str) -> Vec<Block<'p>> {
    let types = KINDS.map(|kind| root.project().keep_text(&format!("{stem}{kind}")));
    let blocks = root.family().iter().flat_map(|module| module.resources(&types));
    let instances = |block: Block<'p>| {
        let all = block.instances();
        // An instance that may not be there says nothing, unless the block is only switched on and off.
        [&all.certain[..], if block.has_one_instance_at_most() { &all.possible } else { &[] }].concat()
    };
    blocks.flat_map(instances).collect()
}

fn keys(instance: Block) -> Option<Identity> {
    instance.own_key().map(Value::identity)
}

fn target_arguments(grant: Block) -> impl Iterator<Item = &'static str> {
    let all = grant.site.facts().schema.into_iter().flat_map(|it| [it.required, it.optional, it.optional_computed]);
    all.flat_map(|names| names.iter()).filter(|name| !GRANT.contains(name))
}

/// Without the arguments that may be left to the provider.
fn target(grant: Block) -> Identity {
    let required = grant.site.facts().schema.into_iter().flat_map(|schema| schema.required.iter());
    let named = required.filter(|name| !GRANT.contains(name)).map(|name| Named::of(grant.evaluate(name)).spelling);
    Identity::of(Vec::from_iter(named.map(Value::identity)))
}

fn target_and_role(grant: Block) -> Identity {
    let condition = |block: Block| ["title", "expression", "description"].map(|name| block.evaluate(name).identity());
    let conditions = Vec::from_iter(grant.each_at("condition").into_iter().map(condition));
    Identity::of((target(grant), grant.evaluate("role").identity(), conditions))
}

fn is_one_target<'p>(own: Block<'p>, other: Block<'p>) -> bool {
    let refers = |name| matches!(own.evaluate(name), Value::Reference(it) if it.facts().cloud.is_some());
    let agrees = |name| Named::of(own.evaluate(name)).is(Named::of(other.evaluate(name)));
    let is_placed = own.provider().is(other.provider())
        || target_arguments(own).any(|it| own.value(it).is_some() && (it == "project" || refers(it)));
    target_arguments(own).all(agrees) && is_placed
}

/// Whether a binding may list all that the other grants, and no more if that is a binding too.
fn agree<'p>(binding: Block<'p>, other: Block<'p>) -> bool {
    let members = binding.evaluate("members");
    match (other.value("member"), other.value("members")) {
        _ if binding.value("members").is_none() => false,
        (Some(member), _) => members.contains(member.evaluate()),
        (_, Some(others)) => {
            let others = others.evaluate();
            members.equals(others) || members.contains(others) && others.contains(members)
        }
        _ => false,
    }
}

/// Writes one `_member` for each member of a binding, and forgets the binding.
pub fn to_members<'p>(edit: &mut Editor<'p>, instance: Block<'p>) {
    let binding = instance.within(instance.module());
    let type_name = binding.type_name().replace(KINDS[1], KINDS[2]);
    let Some(list) = binding.attribute("members").filter(|list| list.value().single_elements().is_some()) else {
        return edit.refuse("its members aren't written out one by one");
    };
    if let Some((reader, _)) = binding.mentions().into_iter().find(|(it, _)| it.name() != "depends_on") {
        return edit.refuse(format!("`{}` refers to it", reader.site.address()));
    }
    if binding.block("lifecycle").is_some() || TypeFacts::of(&type_name).schema.is_none() {
        return edit.refuse("its settings may not suit the new resources");
    }
    let (members, mut blocks, mut addresses) =
        (List::union([List::new(list.value())]).into_commented(), vec![], vec![]);
    for (member, comments) in &members {
        let address = member.literal().and_then(|it| it.split_once(':')).and_then(|(_, it)| it.split('@').next());
        let own = address.map(|it| it.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_"));
        let wanted = [Some(binding.name().to_owned()), own.or_else(|| label(*member)).filter(|_| members.len() > 1)];
        let name =
            edit.free_name(binding.module(), &type_name, &Vec::from_iter(wanted.into_iter().flatten()).join("_"));
        let body = binding.body_with(list, &format!("member = {}", member.argument_text()));
        blocks.push(
            [&comments[..], &[&format!("resource \"{type_name}\" \"{name}\" {{\n{body}\n}}")]].concat().join("\n"),
        );
        addresses.push(format!("{type_name}.{name}"));
    }
    if members.is_empty() {
        return edit.refuse("it lists nobody, perhaps to keep the role from everyone");
    }
    edit.forget(binding, &blocks);
    for (_, mention) in binding.mentions() {
        edit.replace_element(mention, &addresses);
    }
}
