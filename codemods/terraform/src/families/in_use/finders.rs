//! What finds a resource by the text of its name, and so would not follow a generated one.

use crate::model::{Block, Expr, Identity, Section, Site, Value};

/// A block in the same state that repeats the name, in an argument that ends with one of `arguments`.
pub fn user_by_name<'p>(resource: Block<'p>, name: Expr<'p>, arguments: &[String]) -> Option<Block<'p>> {
    let root = resource.module().root();
    let index = root.index(("users by name", arguments), || {
        let sites = root
            .family()
            .iter()
            .flat_map(|module| module.sites(Section::Resource).chain(module.sites(Section::Module)));
        let users = sites.filter(|site| arguments.iter().any(|argument| site.holds(argument))).filter_map(Site::block);
        let names = |user: Block<'p>| {
            let given =
                user.all_attributes().into_iter().filter(|it| arguments.iter().any(|end| it.name().ends_with(end)));
            given.flat_map(|it| spelled(it.value())).map(move |name| (name, user)).collect::<Vec<_>>()
        };
        users.flat_map(names).collect()
    });
    index.get(&name.evaluate().identity())?.iter().copied().find(|user| !user.is(resource))
}

/// A data source that looks the name up, in the same state or anywhere in the project.
pub fn lookup_by_name<'p>(resource: Block<'p>, name: Expr<'p>) -> Option<Block<'p>> {
    let (root, type_name) = (resource.module().root(), resource.type_name().replace("_alb_", "_lb_"));
    let index = root.index(("lookups by name", &type_name), || {
        let headers = [type_name.clone(), type_name.replace("_lb_", "_alb_")].map(|it| format!("data \"{it}"));
        let is_lookup = |site: &Site| site.type_name().replace("_alb_", "_lb_").trim_end_matches('s') == type_name;
        let near = root.family().iter().flat_map(|module| module.sites(Section::Data));
        let far = headers.iter().flat_map(|header| root.project().sites_holding(header)).copied();
        let names = |lookup: Block<'p>| {
            let by_name = |filter: &Block| filter.value("name").is_some_and(|key| key.may_be("group-name"));
            let filters =
                lookup.blocks("filter").into_iter().filter(by_name).filter_map(|filter| filter.value("values"));
            filters.chain(lookup.value("name")).flat_map(spelled).map(move |name| (name, lookup))
        };
        near.chain(far).filter(is_lookup).filter_map(Site::block).flat_map(names).collect()
    });
    index.get(&name.evaluate().identity())?.first().copied()
}

/// A reference to the name follows it.
fn spelled(value: Expr) -> Vec<Identity> {
    let is_followed = |leaf: &Value| matches!(leaf, Value::Reference(it) if it.section == Section::Resource);
    value.leaves().into_iter().filter(|leaf| !is_followed(leaf)).map(Value::identity).collect()
}
