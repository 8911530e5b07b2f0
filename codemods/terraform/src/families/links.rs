//! Which resources belong together: one names the other, or both name a third, by reference or by repeating its name.

use serde::Deserialize;

use crate::facts::TypeFacts;
use crate::model::{
    Block, Identity, Key, Module, Piece, Reach, Reads, Reference, Sameness, Section, Site, Value, distinct,
};
use crate::tables::{Condition, Example, Scene, Source};

/// The part of a row that says which other resources it is about.
#[derive(Deserialize)]
pub struct Relation {
    /// Their types. A row without any is about the resource alone.
    #[serde(default)]
    pub with: Vec<String>,
    /// What must name one thing, in the resource and in the other. Without it, any in the same module and place counts.
    pub link: Option<(End, End)>,
    /// Whether, with no link, one in another account or region counts too.
    #[serde(default)]
    anywhere: bool,
    /// Arguments that both have, and that must agree too, unless one of the two refers to the other.
    #[serde(default)]
    same: Vec<String>,
    #[serde(default)]
    pub when: Condition,
    /// Holds of the other resource. A path that starts with `resource.` is in the row's own.
    #[serde(default)]
    other: Condition,
}

#[derive(Deserialize, Hash)]
#[serde(rename_all = "snake_case")]
pub enum End {
    Itself,
    /// An argument that is made from what it names, or ends with its name: `service/shop/web`.
    Inside(String),
    #[serde(untagged)]
    Argument(String),
    /// Any of these arguments.
    #[serde(untagged)]
    Any(Vec<String>),
}

/// The other resources that have to do with one thing.
pub struct Partners<'p> {
    /// That thing, if it is declared in sight.
    pub shared: Option<Block<'p>>,
    pub blocks: Vec<Block<'p>>,
}

/// What a value names.
#[derive(Clone, Copy)]
pub struct Named<'p> {
    pub reference: Option<Reference<'p>>,
    /// Its name if the source gives that, and otherwise the value itself.
    pub spelling: Value<'p>,
}

impl Relation {
    /// Leaves out those that can't exist beside the resource.
    pub fn partners<'p>(&'static self, resource: Block<'p>) -> Vec<Partners<'p>> {
        Reads::search(|| {
            if !self.when.holds(&Scene::of(resource)) {
                return Vec::new();
            }
            let mut all = match &self.link {
                None => vec![Partners { shared: None, blocks: self.neighbours(resource) }],
                Some((own, end)) => own.named(resource).into_iter().map(|it| self.naming(resource, it, end)).collect(),
            };
            for partners in &mut all {
                partners.blocks.retain(|&other| {
                    !other.is(resource) && self.other.holds(&Self::scene(resource, other)) && !other.excludes(resource)
                });
            }
            all.retain(|partners| !partners.blocks.is_empty());
            all
        })
    }

    pub fn others<'p>(&'static self, resource: Block<'p>) -> Vec<Block<'p>> {
        distinct(self.partners(resource).into_iter().flat_map(|partners| partners.blocks))
    }

    pub fn has_other_in(&self, reach: &Reach) -> bool {
        self.with.iter().any(|other| reach.has_type(other))
    }

    /// Where the paths of a condition on the other resource start.
    pub fn scene<'p>(resource: Block<'p>, other: Block<'p>) -> Scene<'p> {
        Scene { block: other, others: vec![(RESOURCE, resource)] }
    }

    fn resources<'p>(&'static self, module: Module<'p>) -> impl Iterator<Item = Block<'p>> {
        self.with.iter().flat_map(move |name| module.sites_of_type(Section::Resource, name)).filter_map(Site::block)
    }

    fn is_about(&self, site: Site) -> bool {
        site.section() == Section::Resource && self.with.iter().any(|name| name == site.type_name())
    }

    fn neighbours<'p>(&'static self, resource: Block<'p>) -> Vec<Block<'p>> {
        let is_near =
            |other: &Block<'p>| (self.anywhere || resource.is_beside(*other)) && self.agrees(resource, *other);
        self.resources(resource.module()).filter(is_near).collect()
    }

    fn naming<'p>(&'static self, resource: Block<'p>, named: Named<'p>, end: &End) -> Partners<'p> {
        let shared = named.reference.and_then(Reference::block);
        let mut modules = vec![resource.module()];
        match (shared, end) {
            (Some(shared), End::Itself) => modules.push(shared.module()),
            (Some(shared), _) => modules.extend(self.modules_using(shared)),
            (None, _) => {}
        }
        let candidates = distinct(modules).into_iter().flat_map(|module| {
            let entries = |block| end.named(block).into_iter().flat_map(Named::keys).map(move |key| (key, block));
            let index = module.index((&self.with, end), || self.resources(module).flat_map(entries).collect());
            Vec::from_iter(named.keys().flat_map(|key| index.get(&key).cloned().unwrap_or_default()))
        });
        let is_direct = self.link.iter().any(|ends| matches!(ends, (End::Itself, _) | (_, End::Itself)));
        let is_linked = |&other: &Block<'p>| {
            end.named(other).into_iter().any(|its| match named.refers_alike(its) {
                Some(is_alike) => is_alike && (is_direct || self.agrees(resource, other)),
                None => {
                    named.spelling.equals(its.spelling) && resource.is_beside(other) && self.agrees(resource, other)
                }
            })
        };
        Partners { shared, blocks: distinct(candidates).into_iter().filter(is_linked).collect() }
    }

    /// The modules in which one of the other resources may refer to this.
    fn modules_using<'p>(&self, shared: Block<'p>) -> Vec<Module<'p>> {
        let index = shared.module().index((shared.address(), &self.with), || {
            let mut users = Vec::from_iter(shared.site.possible_users().iter().filter(|&&site| self.is_about(site)));
            users.dedup_by_key(|site| site.module);
            users.into_iter().filter_map(|site| Some((Identity::of(()), site.block()?))).collect()
        });
        index.values().flatten().map(|user| user.module()).collect()
    }

    fn agrees<'p>(&self, resource: Block<'p>, other: Block<'p>) -> bool {
        self.same.iter().all(|argument| agree_on(argument, resource, other))
    }
}

/// Whether both blocks leave the argument out, or name something in common with it.
pub fn agree_on<'p>(argument: &str, resource: Block<'p>, other: Block<'p>) -> bool {
    let [own, others] = [resource, other].map(|block| Named::all_in(block.evaluate(argument)));
    own.is_empty() && others.is_empty() || own.iter().any(|a| others.iter().any(|b| a.is(*b)))
}

impl End {
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::Itself => None,
            Self::Inside(path) | Self::Argument(path) => Some(path),
            Self::Any(paths) => paths.first().map(String::as_str),
        }
    }

    pub fn named<'p>(&self, block: Block<'p>) -> Vec<Named<'p>> {
        let values = self.path().into_iter().flat_map(|path| block.values(path)).map(|value| value.evaluate());
        match self {
            Self::Itself => Named::block(block),
            Self::Argument(_) => values.flat_map(Named::all_in).collect(),
            Self::Any(paths) => {
                paths.iter().flat_map(|it| block.values(it)).flat_map(|it| Named::all_in(it.evaluate())).collect()
            }
            Self::Inside(_) => values.flat_map(Value::leaves).flat_map(|it| Named::inside(it, block)).collect(),
        }
    }
}

impl<'p> Named<'p> {
    pub fn all_in(value: Value<'p>) -> Vec<Self> {
        value.leaves().into_iter().map(Self::of).collect()
    }

    pub fn of(value: Value<'p>) -> Self {
        let Value::Reference(reference) = value else { return Self { reference: None, spelling: value } };
        let (facts, project) = (reference.facts(), reference.module.project());
        let read = reference.attribute.map(|it| if it == "id" { facts.id_argument().unwrap_or(it) } else { it });
        // An argument that is read back, such as an alias's `function_name`, names what it was given.
        let given = (read != facts.name_argument()).then(|| reference.configured()).flatten();
        match (given, facts.name_argument()) {
            (Some(given @ (Value::Reference(_) | Value::Text(_) | Value::Unknown(_))), _) => Self::of(given),
            (_, Some(name)) if reference.part.is_none() => {
                let spelling = project.reference(Reference { attribute: Some(name), written: None, ..*reference });
                Self { reference: Some(*reference), spelling }
            }
            _ => Self { reference: Some(*reference), spelling: value },
        }
    }

    /// A block, under each name that its instances can have.
    fn block(block: Block<'p>) -> Vec<Self> {
        let (site, key) = (block.site, if block.repetition().is_some() { Key::Any } else { Key::Whole });
        let reference = Reference {
            module: site.module,
            section: site.section(),
            type_name: site.type_name(),
            name: site.name(),
            declaration: Some(Site { bindings: None, ..site }),
            key,
            attribute: None,
            part: None,
            written: None,
        };
        let mut names = site.facts().name_argument().map_or(Vec::new(), |name| block.evaluate(name).leaves());
        names.extend(names.is_empty().then(|| site.module.project().reference(reference)));
        names.into_iter().map(|spelling| Self { reference: Some(reference), spelling }).collect()
    }

    fn inside(value: Value<'p>, block: Block<'p>) -> Vec<Self> {
        let (project, mut pieces) = (block.module().project(), value.pieces());
        let cut =
            pieces.iter().enumerate().rev().find_map(|(at, it)| Some((at, it.known()?.rsplit_once(['/', ':'])?.1)));
        if let Some((at, end)) = cut {
            pieces.splice(..=at, [Piece::Known(end, None)]);
        }
        let parts = value.made_from().into_iter().map(|it| Self { reference: Some(it), spelling: project.untraced() });
        parts.chain([Self { reference: None, spelling: project.text(pieces) }]).collect()
    }

    pub fn is(self, other: Self) -> bool {
        self.refers_alike(other).unwrap_or_else(|| self.spelling.equals(other.spelling))
    }

    /// `None` unless the references settle it.
    fn refers_alike(self, other: Self) -> Option<bool> {
        let (a, b) = self.reference.zip(other.reference)?;
        let stem = |it: Reference<'p>| it.attribute.map(|output| output.rsplit_once('_').map_or("", |(stem, _)| stem));
        match a.sameness(b) {
            Sameness::Different if [a.section, b.section].contains(&Section::Data) => None,
            Sameness::Different => Some(false),
            // A remote module's `function_arn` and `function_name` are taken to be of one function.
            _ => Some(
                a.section != Section::Module && a.facts().cloud.is_some() || stem(a) == stem(b) && a.part == b.part,
            ),
        }
    }

    pub fn keys(self) -> impl Iterator<Item = Identity> {
        let address = self.reference.map(|it| Identity::of((it.module.call_path(), it.section, it.type_name, it.name)));
        address.into_iter().chain([self.spelling.identity()])
    }
}

const RESOURCE: &str = "resource";

/// What the tests need of a row.
impl Relation {
    /// `own` and `others` are the paths that the rest of the row names.
    pub fn paths(&self, type_name: &str, own: &[&str], others: &[&str]) -> Vec<(String, String)> {
        let (own_end, other_end) = self.link.as_ref().map_or((None, None), |(a, b)| (a.path(), b.path()));
        let same = self.same.iter().map(String::as_str);
        let own = own.iter().copied().chain(own_end).chain(self.when.paths()).chain(same.clone());
        let others =
            Vec::from_iter(others.iter().copied().chain([""]).chain(other_end).chain(self.other.paths()).chain(same));
        let of_other = |name| others.iter().map(move |path| Self::place(type_name, name, path));
        let all = own.map(|path| ((type_name, "this"), path.to_owned())).chain(
            self.with
                .iter()
                .take(if matches!(self.link, Some((_, End::Any(_)))) { 1 } else { usize::MAX })
                .flat_map(|it| of_other(it)),
        );
        all.map(|((type_name, _), path)| (type_name.to_owned(), path)).collect()
    }

    pub fn place<'a>(own_type: &'a str, other_type: &'a str, path: &str) -> ((&'a str, &'a str), String) {
        match path.split_once('.') {
            Some((RESOURCE, rest)) => ((own_type, "this"), rest.to_owned()),
            _ => ((other_type, "other"), path.to_owned()),
        }
    }

    /// Two resources that are related, and the same with each part of the relation spoilt. `rest` adds to each.
    pub fn example(&self, type_name: &str, rest: impl Fn(&mut Source)) -> Example {
        let (own, tests) = ((type_name, "this"), self.when.0.len());
        let source = |spoilt: Option<usize>, name: &str| {
            let mut source = Source::default();
            source.put(own, "", None);
            source.satisfy(&self.when, spoilt, |path| (own, path.to_owned()));
            if let Some(other_type) = self.with.first() {
                source.put((other_type, "other"), "", None);
                self.put_link(&mut source, own, (other_type, "other"), name);
                let spoilt = spoilt.and_then(|at| at.checked_sub(tests));
                source.satisfy(&self.other, spoilt, |path| Self::place(type_name, other_type, path));
            }
            rest(&mut source);
            source.text()
        };
        let spoilt = (0..tests + self.other.0.len()).map(|at| source(Some(at), "this"));
        let unlinked = self.link.is_some().then(|| source(None, "stranger"));
        Example { bad: source(None, "this"), good: spoilt.chain(unlinked).collect() }
    }

    fn put_link(&self, source: &mut Source, own: (&str, &str), other: (&str, &str), name: &str) {
        let Some((own_end, other_end)) = &self.link else { return };
        let own_path = own_end.path().or_else(|| TypeFacts::of(own.0).name_argument());
        let other_path = other_end.path().or_else(|| TypeFacts::of(other.0).name_argument());
        match (own_end, own_path, other_path) {
            (End::Itself, _, Some(path)) => source.put(other, path, Some(&format!("{}.{name}.id", own.0))),
            (_, Some(own_path), Some(other_path)) => {
                source.put(own, own_path, Some("\"this\""));
                source.put(other, other_path, Some(&format!("\"{name}\"")));
            }
            (_, Some(path), None) => {
                let label = if name == "this" { other.1 } else { name };
                source.put(own, path, Some(&format!("{}.{label}.id", other.0)));
            }
            _ => {}
        }
    }
}
