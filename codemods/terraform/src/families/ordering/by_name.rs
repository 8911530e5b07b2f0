//! Blocks that spell out the name of a resource which the same run creates. The generated facts say which arguments do.

use iacfix_facts::Scope;

use super::edges;
use crate::families::links::agree_on;
use crate::model::{Identity, Module, Reach, Reads, Site};
use crate::prelude::*;

const MAX_NAMESAKES: usize = 16;
pub const READ_THE_RESOURCE: &str = "Use the resource's own attributes in its place. `depends_on` would put off the read whenever the resource changes.";

pub fn wants(site: Site) -> bool {
    match site.section() {
        Section::Resource => !site.facts().parents().is_empty(),
        Section::Data => site.module.sites_of_type(Section::Resource, site.type_name()).next().is_some(),
        _ => false,
    }
}

pub fn has_namesake_in(site: Site, reach: &Reach) -> bool {
    match site.section() {
        Section::Data => reach.has_type(site.type_name()),
        _ => site.facts().parents().iter().any(|(_, parent)| reach.has_type(parent)),
    }
}

pub fn check(block: Block) -> Vec<Finding> {
    if block.site.section() == Section::Data {
        return Vec::from_iter(check_lookup(block));
    }
    let parents = block.site.facts().parents().iter();
    parents.filter_map(|(argument, type_name)| check_parent(block, block.attribute(argument)?, type_name)).collect()
}

fn check_parent<'p>(child: Block<'p>, argument: Attribute<'p>, type_name: &'static str) -> Option<Finding> {
    let parents = Reads::search(|| {
        let value = argument.value().evaluate();
        let is_spelled = |leaf: &Value| !matches!(leaf, Value::Reference(_));
        let names = value.leaves().into_iter().filter(is_spelled);
        // Of a crowd with one name, only those in the child's own module can be told to be its.
        let near = |name| match namesakes(child.module().root(), type_name, name) {
            all if all.len() > MAX_NAMESAKES => namesakes(child.module(), type_name, name),
            all => all,
        };
        let mut parents = Vec::from_iter(names.flat_map(near));
        parents.retain(|&parent| !parent.is(child) && is_under_the_same(child, parent) && child.is_beside(parent));
        parents
    });
    let parent = *parents.iter().find(|parent| parent.coexists_with(child))?;
    if child.waits_for(&parents) || parent.waits_for(&[child]) {
        return None;
    }
    let message = format!(
        "{child} can be created before {parent}, and then doesn't find it: `{}` only repeats its name",
        argument.name()
    );
    let finding = argument.finding(message).distinguished_by(argument.name());
    let name = parent.site.facts().name_argument()?;
    Some(match edges::refer(child, argument.value(), parent, name).filter(|_| !parent.ignores(name)) {
        Some(fix) => finding.related("must exist first", [parent]).fix(format!("Refer to its `{name}`."), fix),
        None => edges::add_wait(finding, child, &[parents], None),
    })
}

/// The resources of a type, in a module or below it, that can have this name.
fn namesakes<'p>(root: Module<'p>, type_name: &'static str, name: Value<'p>) -> Vec<Block<'p>> {
    let index = root.index(("named", type_name), || {
        let all = root.with_descendants().into_iter().flat_map(|module| module.resources(&[type_name]));
        all.flat_map(|block| own_names(block).into_iter().map(move |name| (name, block))).collect()
    });
    index.get(&name.identity()).cloned().unwrap_or_default()
}

fn own_names(block: Block) -> Vec<Identity> {
    let name = block.site.facts().name_argument().map_or(Value::Null, |name| block.evaluate(name));
    name.leaves().into_iter().map(Value::identity).collect()
}

/// Whether the two agree on the rest of the resource's key, such as its resource group, as far as `naming` has it.
fn is_under_the_same<'p>(naming: Block<'p>, resource: Block<'p>) -> bool {
    let facts = resource.site.facts();
    let is_shared = |it: &&str| naming.site.facts().schema.is_some_and(|schema| schema.has_argument(it));
    let rest = facts.unique.iter().filter(|key| key.scope != Scope::Global).flat_map(|key| key.arguments.iter());
    rest.filter(|&argument| Some(argument) != facts.name_argument())
        .filter(is_shared)
        .all(|argument| agree_on(argument, naming, resource))
}

/// A data source that looks up a resource of its own module.
fn check_lookup(lookup: Block) -> Option<Finding> {
    let (module, type_name) = (lookup.module(), lookup.type_name());
    let facts = crate::facts::TypeFacts::of(type_name);
    let name = facts.name_argument().filter(|_| facts.unique.is_some())?;
    let found = Reads::search(|| {
        let wanted = lookup.value(name).map(Expr::evaluate);
        let mut all = wanted.map_or(Vec::new(), |wanted| module.resources_with(&[type_name], name, wanted));
        all.retain(|&it| is_under_the_same(lookup, it) && lookup.is_beside(it) && it.exists_for_each(lookup));
        all
    });
    let resource = *found.first()?;
    if lookup.waits_for(&found) || resource.waits_for(&[lookup]) || resource.is_imported() {
        return None;
    }
    let message = format!("{lookup} is read before {resource} is created, so the first plan fails to find it");
    let finding = lookup.finding(message).related("is what it looks up", [resource]);
    Some(match read_directly(lookup, resource) {
        Some(fix) => finding.fix("Use the resource in its place.", fix),
        None => finding.flag(READ_THE_RESOURCE),
    })
}

/// `None` unless every reader wants only what both certainly give alike.
fn read_directly<'p>(lookup: Block<'p>, resource: Block<'p>) -> Option<Attempt> {
    let (own, others) = (lookup.site.facts(), resource.site.facts());
    let has_same_id = own.gives.zip(others.gives).is_some_and(|(a, b)| a.id == b.id);
    let is_alike = |attribute: &str| match attribute {
        "id" => has_same_id,
        _ => ["arn", "name"].contains(&attribute) && others.schema.is_some_and(|it| it.has_attribute(attribute)),
    };
    let mut replacements = Vec::new();
    for (holder, mention) in lookup.mentions() {
        let attribute = mention.text().strip_prefix(lookup.address())?.strip_prefix('.').filter(|it| is_alike(it))?;
        let reader = holder.site.block().filter(|it| it.site.section() == Section::Resource)?;
        let is_safe = !matches!(holder.name(), "count" | "for_each") && edges::may_wait(reader, resource);
        replacements.push(is_safe.then(|| (mention, format!("{}.{attribute}", resource.address())))?);
    }
    (lookup.repetition().or(resource.repetition()).is_none() && resource.is_always_there()).then(|| {
        Editor::fix(Impact::None, |edit| {
            replacements.iter().for_each(|(mention, text)| edit.replace(*mention, text));
            edit.remove_block_leaving_comments(lookup);
        })
    })
}
