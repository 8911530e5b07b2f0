//! What a name, a description or a password may be: the generated limits, and the written ones of `invalid-name.hcl`.

use iacfix_facts::{Characters, Limit, Names, Source as Basis};
use serde::Deserialize;

use crate::model::{Reach, Site};
use crate::prelude::*;
use crate::tables::{About, Condition, Example, Row, Scene, Source, Table, Written};

pub static LIMITS: Table<WrittenLimit> = Table::new("invalid-name");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrittenLimit {
    at: Vec<String>,
    #[serde(default)]
    when: Condition,
    /// A type and its argument, one of which must refer to the resource.
    used_by: Option<(String, String)>,
    /// Whether `at` is a map, whose values are limited.
    #[serde(default)]
    values: bool,
    /// Regions in which such a name could once be created.
    #[serde(default)]
    once_allowed_in: Vec<String>,
    #[serde(default)]
    least: usize,
    most: Option<usize>,
    #[serde(default)]
    characters: String,
    #[serde(default)]
    first: String,
    #[serde(default)]
    last: String,
    #[serde(default)]
    never: String,
    #[serde(default)]
    prefix: String,
    #[serde(default)]
    suffix: String,
}

/// A limit on one argument of one resource.
#[derive(Clone, Copy)]
pub struct Bound {
    pub limit: Limit,
    written: Option<&'static Written<WrittenLimit>>,
}

pub fn has_limits(site: Site) -> bool {
    site.section() == Section::Resource && (!site.facts().limits.is_empty() || LIMITS.has(site))
}

pub fn has_user_in(site: Site, reach: &Reach) -> bool {
    LIMITS.rows(site).flat_map(|written| &written.row.used_by).any(|(user, _)| reach.has_type(user))
}

/// The written ones first, for they know more. Each may still not [apply](Bound::applies_to).
pub fn of(site: Site) -> impl Iterator<Item = Bound> + use<> {
    let written = LIMITS.rows(site).flat_map(|written| {
        written.row.at.iter().map(move |path| Bound { limit: written.row.limit(path), written: Some(written) })
    });
    written.chain(site.facts().limits.iter().map(|&limit| Bound { limit, written: None }))
}

impl Bound {
    /// Each string that it limits, with the argument that holds it.
    pub fn strings<'p>(self, resource: Block<'p>) -> Vec<(Expr<'p>, Value<'p>)> {
        let strings = |(_, argument): (Block<'p>, Attribute<'p>)| {
            let value = argument.value();
            let all = match self.written.is_some_and(|it| it.row.values) {
                true => value.evaluate().possible_entries().into_iter().map(|(_, entry)| entry).collect(),
                false => value.certain_values(),
            };
            all.into_iter().map(move |string| (value, string))
        };
        resource.arguments_at(self.limit.path).into_iter().flat_map(strings).collect()
    }

    pub fn applies_to(self, resource: Block) -> bool {
        self.written.is_none_or(|Written { about, row }| {
            let is_used = |(user, argument): &(String, String)| !resource.referred_to_by(&[user], argument).is_empty();
            row.when.holds(&Scene::of(resource))
                && row.used_by.as_ref().is_none_or(is_used)
                && about.applies_to(resource)
        })
    }

    pub fn about(self) -> Option<&'static About> {
        self.written.map(|written| &written.about)
    }

    /// Whether no resource can exist that breaks it. A description of an API may be stricter than the service.
    pub fn was_always_enforced(self, resource: Block) -> bool {
        let Some(Written { row, .. }) = self.written else { return self.limit.source == Basis::Provider };
        let is_elsewhere =
            || resource.region().known().is_some_and(|own| !row.once_allowed_in.iter().any(|it| *it == own));
        row.used_by.is_none() && (row.once_allowed_in.is_empty() || is_elsewhere())
    }
}

impl WrittenLimit {
    fn limit(&'static self, path: &'static str) -> Limit {
        Limit {
            path,
            source: Basis::Manual,
            least: self.least,
            most: self.most,
            characters: Characters(&self.characters),
            first: Characters(&self.first),
            last: Characters(&self.last),
            never: Names::new(&self.never),
            prefix: &self.prefix,
            suffix: &self.suffix,
        }
    }

    /// A name that keeps to the row, and one that breaks the first of its limits.
    fn samples(&self) -> [String; 2] {
        let pick = |set: &str, is_allowed| {
            let allows = |it: &char| set.is_empty() || set.split(' ').any(|group| Characters::group_has(group, *it));
            "aA1-_'@,".chars().find(|it| allows(it) == is_allowed).unwrap_or('~').to_string()
        };
        let middle = pick(&self.characters, true).repeat(self.least.max(3));
        let [first, last] =
            [&self.first, &self.last].map(|set| if set.is_empty() { String::new() } else { pick(set, true) });
        let good = format!("{}{first}{middle}{last}{}", self.prefix, self.suffix);
        let bad = match self.most {
            Some(most) => format!("{}{}", good, pick(&self.characters, true).repeat(most)),
            None if !self.characters.is_empty() => format!("{good}{}{good}", pick(&self.characters, false)),
            None if !self.first.is_empty() => format!("{}{good}", pick(&self.first, false)),
            None if !self.last.is_empty() => format!("{good}{}", pick(&self.last, false)),
            None if !self.never.is_empty() => format!("{good}{}{good}", self.never.split(' ').next().unwrap_or("")),
            None => {
                good.strip_prefix(&self.prefix).and_then(|it| it.strip_suffix(&self.suffix)).unwrap_or("").to_owned()
            }
        };
        [bad, good]
    }
}

impl Row for WrittenLimit {
    fn paths(&self, type_name: &str) -> Vec<(String, String)> {
        let own = self.at.iter().map(String::as_str).chain(self.when.paths());
        own.map(|path| (type_name.to_owned(), path.to_owned())).chain(self.used_by.clone()).collect()
    }

    fn example(&self, type_name: &str) -> Option<Example> {
        let [bad, good] = self.samples().map(|name| {
            let (mut source, name) = (Source::default(), iacfix_grammars::hcl::quoted(&name));
            source.satisfy(&self.when, None, |path| ((type_name, "this"), path.to_owned()));
            let value = if self.values { format!("{{ Name = {name} }}") } else { name };
            source.put((type_name, "this"), &self.at[0], Some(&value));
            if let Some((user, path)) = &self.used_by {
                source.put((user, "user"), path, Some(&format!("{type_name}.this.arn")));
            }
            source.text()
        });
        Some(Example { bad, good: vec![good] })
    }
}
