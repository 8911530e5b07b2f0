//! What tells one object from another: the generated keys, and the written ones of `duplicate-resource.hcl`.

use iacfix_facts::Scope;
use serde::Deserialize;

use crate::families::links::Named;
use crate::model::{Identity, Reach, Site};
use crate::prelude::*;
use crate::tables::{About, Example, Row, Source, Table, Written};

pub static KEYS: Table<WrittenKey> = Table::new("duplicate-resource");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenKey {
    key: Vec<String>,
    /// Those of the key that agree when both leave them out.
    #[serde(default)]
    defaulted: Vec<String>,
    /// The types that share the names, if it is not only the row's own.
    #[serde(default)]
    among: Vec<String>,
    /// For a key that is unique beyond the account.
    #[serde(default)]
    global: bool,
    /// For a key of nested blocks, which must differ from their siblings: the path of one. They count at any depth.
    within: Option<String>,
}

pub struct Key {
    pub arguments: Vec<&'static str>,
    defaulted: Vec<&'static str>,
    pub among: &'static [String],
    pub is_global: bool,
    pub within: Option<&'static str>,
    pub about: Option<&'static About>,
}

pub fn has_keys(site: Site) -> bool {
    site.section() == Section::Resource && (site.facts().unique.is_some() || KEYS.has(site))
}

pub fn has_rival_in(site: Site, reach: &Reach) -> bool {
    reach.has_type(site.type_name()) || KEYS.rows(site).flat_map(|it| &it.row.among).any(|other| reach.has_type(other))
}

/// A written key takes the place of a generated one with the same arguments.
pub fn of(site: Site) -> Vec<Key> {
    let names = |all: &'static [String]| Vec::from_iter(all.iter().map(String::as_str));
    let written = KEYS.rows(site).map(|Written { about, row }| Key {
        arguments: names(&row.key),
        defaulted: names(&row.defaulted),
        among: &row.among,
        is_global: row.global,
        within: row.within.as_deref().and_then(|path| path.rsplit('.').next()),
        about: Some(about),
    });
    let mut keys = Vec::from_iter(written);
    let generated = site.facts().unique.map(|unique| Key {
        arguments: unique.arguments.iter().collect(),
        defaulted: unique.defaulted.iter().collect(),
        among: &[],
        is_global: unique.scope == Scope::Global,
        within: None,
        about: None,
    });
    let is_new = |key: &Key| !keys.iter().any(|it| it.within.is_none() && it.arguments == key.arguments);
    keys.extend(generated.filter(is_new));
    keys
}

impl Key {
    /// `None` if the provider makes up a part of it.
    pub fn parts<'p>(&self, block: Block<'p>) -> Option<Vec<Named<'p>>> {
        let part = |argument: &&str| {
            let value = block.evaluate(argument);
            let is_given = !value.may_be_unset() && !matches!(value, Value::Failed);
            (is_given || self.defaulted.contains(argument)).then(|| Named::of(value))
        };
        self.arguments.iter().map(part).collect()
    }

    pub fn identity(&self, block: Block) -> Option<Identity> {
        Some(Identity::of(Vec::from_iter(self.parts(block)?.into_iter().map(|part| part.spelling.identity()))))
    }

    /// For two blocks of one identity. Parents with one name may still be two, as a public and a private zone are.
    pub fn agrees<'p>(&self, a: Block<'p>, b: Block<'p>) -> bool {
        let is_same = |(a, b): (Named<'p>, Named<'p>)| match (a.reference, b.reference) {
            (Some(a), Some(b)) => a.sameness(b) == Sameness::Same,
            (Some(only), None) | (None, Some(only)) => only.facts().unique.is_some(),
            (None, None) => true,
        };
        self.parts(a).zip(self.parts(b)).is_some_and(|(a, b)| a.into_iter().zip(b).all(is_same))
    }

    /// For a message: the arguments that the block gives, each with its value if that says anything.
    pub fn shown(&self, block: Block) -> String {
        let show = |argument: &&str| match block.evaluate(argument) {
            Value::Null => None,
            value if value.length().least > 0 && !matches!(value, Value::Reference(_)) => {
                Some(format!("`{argument}` {}", value.shown()))
            }
            _ => Some(format!("`{argument}`")),
        };
        Vec::from_iter(self.arguments.iter().filter_map(show)).join(", ")
    }
}

impl Row for WrittenKey {
    fn paths(&self, type_name: &str) -> Vec<(String, String)> {
        let own = self.key.iter().map(|argument| (type_name.to_owned(), self.path(argument)));
        own.chain(self.among.iter().map(|other| (other.clone(), String::new()))).collect()
    }

    fn example(&self, type_name: &str) -> Option<Example> {
        let source = |second: &str| match &self.within {
            Some(path) => {
                let block = |value: &str| {
                    let arguments = String::from_iter(self.key.iter().map(|it| format!("{it} = {value}\n")));
                    format!("{} {{\n{arguments}}}\n", path.rsplit('.').next().unwrap_or(path))
                };
                let body = path
                    .rsplit('.')
                    .skip(1)
                    .fold(block("1") + &block(second), |body, word| format!("{word} {{\n{body}}}\n"));
                format!("resource \"{type_name}\" \"this\" {{\n{body}}}\n")
            }
            None => {
                let mut source = Source::default();
                for (name, value) in [("first", "1"), ("second", second)] {
                    self.key.iter().for_each(|argument| source.put((type_name, name), argument, Some(value)));
                }
                source.text()
            }
        };
        Some(Example { bad: source("1"), good: vec![source("2")] })
    }
}

impl WrittenKey {
    fn path(&self, argument: &str) -> String {
        self.within.as_ref().map_or(argument.to_owned(), |within| format!("{within}.{argument}"))
    }
}
