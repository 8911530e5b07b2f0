//! Resources that take charge of a whole list or setting, and the standalone resources that add to it. At each apply
//! the owner removes what it doesn't list, and at the next the standalone resource puts it back.

use std::fmt;

use iacfix_engine::Location;
use serde::Deserialize;

use super::links::{End, Named, Relation};
use crate::facts::TypeFacts;
use crate::model::{Reads, Role};
use crate::prelude::*;
use crate::tables::{Example, Row, Table, Written};

pub static MIXED: Table<Ownership> = Table::new("mixed-ownership");
pub static GROUP_RULES: Table<Ownership> = Table::new("sg-mixed-rules");
pub static ROUTES: Table<Ownership> = Table::new("route-mixed-routes");
pub static ATTACHMENTS: Table<Ownership> = Table::new("iam-mixed-attachments");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ownership {
    /// The standalone resources.
    #[serde(flatten)]
    pub relation: Relation,
    /// The owner's argument or blocks, as `ignore_changes` would name them.
    pub list: String,
    /// What a standalone resource adds. The two settle if the list has that too.
    unless_listed: Option<End>,
    #[serde(default)]
    owns: Owns,
}

#[derive(Deserialize, Default, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Owns {
    /// An owner that doesn't mention the list leaves it alone.
    #[default]
    WhenWritten,
    /// It clears the setting even then.
    Always,
    /// What it writes matters only when it is created, so it can be ignored afterwards.
    AtCreation,
}

/// It displays as the standalone resources that the owner undoes.
pub struct Conflict<'p> {
    pub written: &'static Written<Ownership>,
    pub owner: Block<'p>,
    /// `None` if the owner doesn't mention the list.
    pub inline: Option<Location>,
    /// All that add to the list.
    pub standalone: Vec<Block<'p>>,
    /// Those of them that the owner doesn't list too.
    pub undone: Vec<Block<'p>>,
}

/// One for each of the owner's lists, whatever the number of rows that speak of it.
pub fn conflicts<'p>(table: &'static Table<Ownership>, owner: Block<'p>) -> Vec<Conflict<'p>> {
    let mut all: Vec<Conflict> = Vec::new();
    for found in table.rows(owner.site).filter_map(|written| Conflict::find(written, owner)) {
        match all.iter_mut().find(|earlier| earlier.list() == found.list()) {
            Some(earlier) => {
                earlier.written = if earlier.undone.is_empty() { found.written } else { earlier.written };
                earlier.standalone.extend(found.standalone);
                earlier.undone.extend(found.undone);
            }
            None => all.push(found),
        }
    }
    all.retain(|conflict| !conflict.undone.is_empty());
    all
}

/// The blocks, or the argument, by which a resource takes charge of a list.
pub fn inline_entries<'p>(resource: Block<'p>, list: &str) -> Vec<(Location, Option<Block<'p>>)> {
    if resource.ignores(list) {
        return Vec::new();
    }
    let path = list.replace("[0]", "");
    let (parents, name) = path.rsplit_once('.').map_or((vec![resource], &*path), |(at, it)| (resource.blocks(at), it));
    let entries = parents.into_iter().flat_map(|parent| {
        let blocks = parent.children().filter(|block| block.keyword() == name && !block.is_switched_off());
        let argument = parent.given(name).map(|argument| (argument.location(), None));
        blocks.map(|block| (block.location(), Some(block))).chain(argument)
    });
    entries.collect()
}

impl<'p> Conflict<'p> {
    fn find(written: &'static Written<Ownership>, owner: Block<'p>) -> Option<Self> {
        let row = &written.row;
        let is_mentioned = owner.site.holds(row.list.rsplit('.').next().unwrap_or(&row.list));
        if !is_mentioned && row.owns != Owns::Always || owner.ignores(&row.list) {
            return None;
        }
        let mut standalone = Some(row.relation.others(owner)).filter(|all| !all.is_empty())?;
        let entries = inline_entries(owner, &row.list);
        if row.owns != Owns::Always {
            standalone.retain(|&other| entries.iter().any(|(_, entry)| entry.is_none_or(|it| meets(owner, it, other))));
        }
        let undone = standalone.iter().copied().filter(|&other| !row.is_listed(owner, other)).collect();
        let inline = entries.into_iter().next().map(|(location, _)| location);
        Some(Self { written, owner, inline, standalone, undone })
    }

    pub fn list(&self) -> &'static str {
        &self.written.row.list
    }

    /// `what` says what the owner does to the standalone resources.
    pub fn finding(&self, what: &str) -> Finding {
        let location = self.inline.clone().unwrap_or_else(|| self.owner.location());
        Finding::new(location, self.owner.site.subject(), self.written.about.message(what))
            .related("adds to the same list", self.standalone.iter().copied())
    }

    /// Whether `ignore_changes` would lose nothing that the owner says.
    pub fn may_be_ignored(&self) -> bool {
        self.inline.is_none() || self.written.row.owns == Owns::AtCreation
    }
}

/// Whether an inline block and a standalone resource are there together. Two switches that a module leaves to its callers
/// may be meant as alternatives.
fn meets<'p>(owner: Block<'p>, inline: Block<'p>, standalone: Block<'p>) -> bool {
    let ((own, others), reads) = Reads::of(|| (owner.presence().and(inline.presence()), standalone.presence()));
    let are_tied = || !inline.is_dynamic() || own.implies(&others) || others.implies(&own);
    let is_up_to_callers = || {
        let top = standalone.module().root();
        let is_library = || !top.callers().is_empty() || top.deployments().is_empty();
        reads.contains(Reads::INPUT) && top.role() == Role::Open && is_library()
    };
    inline.may_meet(standalone) && (are_tied() || !is_up_to_callers())
}

impl Ownership {
    fn is_listed<'p>(&self, owner: Block<'p>, standalone: Block<'p>) -> bool {
        let Some(end) = &self.unless_listed else { return false };
        let list = owner.evaluate(&self.list.replace("[0]", ""));
        let listed = Named::all_in(list);
        let is_whole = |path| list.certain_items().iter().any(|item| item.equals(standalone.evaluate(path)));
        end.path().is_some_and(is_whole) || end.named(standalone).iter().all(|it| listed.iter().any(|own| own.is(*it)))
    }
}

impl fmt::Display for Conflict<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.undone[..] {
            [first, second] => write!(f, "{first} and {second}"),
            [first, rest @ ..] if !rest.is_empty() => write!(f, "{first} and {} more", rest.len()),
            all => all.iter().try_for_each(|only| write!(f, "{only}")),
        }
    }
}

impl Row for Ownership {
    fn paths(&self, type_name: &str) -> Vec<(String, String)> {
        let listed = self.unless_listed.as_ref().and_then(End::path);
        self.relation.paths(type_name, &[&self.list.replace("[0]", "")], listed.as_slice())
    }

    fn example(&self, type_name: &str) -> Option<Example> {
        let is_block = TypeFacts::of(type_name).is_block(&self.list);
        Some(self.relation.example(type_name, |source| {
            if self.owns != Owns::Always {
                source.put_default((type_name, "this"), &self.list, (!is_block).then_some("[]"));
            }
            if let Some(path) = self.unless_listed.as_ref().and_then(End::path) {
                source.put((&self.relation.with[0], "other"), path, Some("\"added\""));
            }
        }))
    }
}
