//! Written facts: the rows in `codemods/facts/CLOUD/TABLE.hcl`, read as typed data.
//!
//! A table is outlined when a run first meets its cloud, and a row is parsed when a run first meets its type.

mod condition;
mod example;
mod literal;
mod scene;
#[cfg(test)]
mod tests;
mod windows;

use std::sync::OnceLock;

use iacfix_engine::{Cloud, Finding, Severity};
use iacfix_grammars::hcl::{self, Entry};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use self::condition::{Condition, Pattern, is_set};
pub use self::example::{Example, Source};
pub use self::scene::{Found, Scene};
use crate::model::{Block, Site, Version};

pub struct Table<R> {
    /// The name of its files, which is the id of the rule that reports its rows.
    name: &'static str,
    /// One for each cloud, and the last for the providers that belong to none.
    folders: [OnceLock<Index<R>>; Cloud::ALL.len() + 1],
}

/// What a family's rows have beyond what every row has.
pub trait Row: DeserializeOwned + Send + Sync + 'static {
    /// Every argument and block that the row names, as a type and a path. An empty path names only the type.
    fn paths(&self, type_name: &str) -> Vec<(String, String)>;

    /// Source that has the row's fault, and source that is nearly the same and doesn't. `None` if the row must write
    /// its own, as `bad` and `good`.
    fn example(&self, type_name: &str) -> Option<Example>;
}

pub struct Written<R> {
    pub about: About,
    pub row: R,
}

#[derive(Deserialize)]
pub struct About {
    /// The fact, as a clause: "a listener without TLS takes no security policy".
    pub says: String,
    /// What a user would search for.
    pub error: Option<String>,
    /// How the fact is known.
    pub evidence: String,
    /// For a fault that strikes only at a later change, or when built afresh.
    #[serde(default)]
    pub hazard: bool,
    /// For a row that matches too much deployed code to run by default. Its rule must be partly opt-in.
    #[serde(default)]
    pub opt_in: bool,
    /// The provider's first version of which it is true.
    since: Option<String>,
    bad: Option<String>,
    good: Option<String>,
}

const ABOUT: [&str; 8] = ["says", "error", "evidence", "hazard", "opt_in", "since", "bad", "good"];

struct Index<R> {
    text: &'static str,
    rows: Vec<(Entry, OnceLock<Written<R>>)>,
    by_type: FxHashMap<&'static str, Vec<usize>>,
}

impl<R: Row> Table<R> {
    pub const fn new(name: &'static str) -> Self {
        Self { name, folders: [const { OnceLock::new() }; Cloud::ALL.len() + 1] }
    }

    /// Whether a resource or data source has rows. It parses none.
    pub fn has(&self, site: Site) -> bool {
        site.section().has_provider() && self.index(site.facts().cloud).by_type.contains_key(site.full_type())
    }

    pub fn rows(&'static self, site: Site) -> impl Iterator<Item = &'static Written<R>> + use<R> {
        let index = self.index(site.facts().cloud);
        index.by_type.get(site.full_type()).into_iter().flatten().map(move |&at| index.row(at, self.name))
    }

    pub fn types(&self, cloud: Cloud) -> impl Iterator<Item = &'static str> {
        self.index(Some(cloud)).by_type.keys().copied()
    }

    /// Every row of a cloud, with each of its types.
    pub fn all(&self, cloud: impl Into<Option<Cloud>>) -> impl Iterator<Item = (&'static str, &Written<R>)> {
        let index = self.index(cloud.into());
        (0..index.rows.len())
            .flat_map(move |at| types_of(index.text, &index.rows[at].0).map(move |it| (it, index.row(at, self.name))))
    }

    fn index(&self, cloud: Option<Cloud>) -> &Index<R> {
        let at = Cloud::ALL.iter().position(|&other| Some(other) == cloud).unwrap_or(Cloud::ALL.len());
        self.folders[at].get_or_init(|| {
            let wanted = (cloud.map_or("utility", Cloud::as_str), self.name);
            let file = iacfix_facts::WRITTEN.iter().find(|(folder, name, _)| (*folder, *name) == wanted);
            let text = file.map_or("", |(_, _, text)| text);
            let rows: Vec<_> = hcl::outline(text, 0..text.len()).map(|entry| (entry, OnceLock::new())).collect();
            let mut by_type: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (at, (entry, _)) in rows.iter().enumerate() {
                types_of(text, entry).for_each(|name| by_type.entry(name).or_default().push(at));
            }
            Index { text, rows, by_type }
        })
    }
}

impl<R: Row> Index<R> {
    /// The tables are compiled in and every row is tested, so one that doesn't parse is a bug.
    fn row(&self, at: usize, table: &str) -> &Written<R> {
        let (entry, parsed) = &self.rows[at];
        parsed.get_or_init(|| {
            let line = self.text[..entry.span.start].matches('\n').count() + 1;
            parse(entry, self.text).unwrap_or_else(|cause| panic!("the row on line {line} of {table}.hcl: {cause}"))
        })
    }
}

fn types_of(text: &'static str, entry: &Entry) -> impl Iterator<Item = &'static str> {
    entry.words[1..].iter().map(move |label| &text[label.clone()])
}

fn parse<R: Row>(entry: &Entry, text: &str) -> Result<Written<R>, Box<dyn std::error::Error>> {
    let (about, own): (serde_json::Map<_, _>, serde_json::Map<_, _>) =
        literal::fields(&entry.parse(text)?, text)?.into_iter().partition(|(key, _)| ABOUT.contains(&key.as_str()));
    Ok(Written { about: serde_json::from_value(about.into())?, row: serde_json::from_value(own.into())? })
}

impl About {
    /// `what` names the resource and its fault. The fact and the error follow it.
    pub fn message(&self, what: &str) -> String {
        let error = self.error.as_ref().map(|error| format!(" (\"{error}\")")).unwrap_or_default();
        format!("{what}: {}{error}", self.says)
    }

    /// Ask last, for it reads the pins of every caller.
    pub fn applies_to(&self, resource: Block) -> bool {
        self.since.as_deref().and_then(Version::parse).is_none_or(|since| !resource.has_provider_before(since))
    }

    pub fn rate(&self, finding: Finding) -> Finding {
        finding.rated(if self.hazard { Severity::Hazard } else { Severity::Bug })
    }
}

/// One row for one type, whatever its family: what the tests and the proofs go through.
#[derive(serde::Serialize)]
pub struct Listed {
    pub rule: &'static str,
    pub type_name: &'static str,
    pub says: String,
    pub evidence: String,
    pub paths: Vec<(String, String)>,
    pub example: Option<Example>,
}

pub trait AnyTable: Sync {
    #[cfg(test)]
    fn name(&self) -> &'static str;
    fn list(&self) -> Vec<Listed>;
}

impl<R: Row> AnyTable for Table<R> {
    #[cfg(test)]
    fn name(&self) -> &'static str {
        self.name
    }

    fn list(&self) -> Vec<Listed> {
        let listed = |(type_name, Written { about, row }): (&'static str, &Written<R>)| {
            // A written example serves each of the row's types.
            let own = |text: &String| text.replace("TYPE", type_name);
            let written = about
                .bad
                .as_ref()
                .zip(about.good.as_ref())
                .map(|(bad, good)| Example { bad: own(bad), good: vec![own(good)] });
            let paths = [(type_name.to_owned(), String::new())].into_iter().chain(row.paths(type_name)).collect();
            let (says, evidence) = (about.says.clone(), about.evidence.clone());
            Listed {
                rule: self.name,
                type_name,
                says,
                evidence,
                paths,
                example: written.or_else(|| row.example(type_name)),
            }
        };
        Cloud::ALL.iter().copied().map(Some).chain([None]).flat_map(|cloud| self.all(cloud)).map(listed).collect()
    }
}
