//! What a row says to do about its fault.

use serde::Deserialize;

use super::{Fault, finding};
use crate::editor::Change;
use crate::families::formats::Format;
use crate::prelude::*;
use crate::tables::{Found, Pattern, Scene, Written};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Repair {
    Remove,
    /// Gives the argument this source text as its value.
    Set(String),
    /// Adds this source text, which is a block.
    Add(String),
    /// Gives the value to this sibling.
    Rename(String),
    /// `reread(SIBLING, FORM)`: the same, and reads another `{attribute}` of what the value refers to.
    Reread(String, String),
    /// Passes the value through this function.
    Call(String),
    /// `substitute(PATTERN, TEXT)`, in the string or in each string of the list, where it is written.
    Substitute(Pattern, String),
    /// Adds these paths to `ignore_changes`.
    Ignore(Vec<String>),
    /// The value has a grammar of its own, which finds the faults and their repairs.
    Format(Format),
    Advise(String),
}

impl Repair {
    /// Whether the resource already ignores what the repair would have it ignore, or what the row is about.
    pub fn is_in_place(&self, resource: Block, row: &Fault) -> bool {
        let own = || format!("{}.{}", row.within.replace('.', "[0].") + "[0]", row.at);
        match self {
            Self::Ignore(paths) => paths.iter().all(|path| resource.ignores(path)),
            _ if resource.lifecycle("ignore_changes").is_none() => false,
            // An ignored argument is still sent at creation, but has only been ignored since.
            _ if row.within.is_empty() => resource.ignores(&row.at),
            _ => resource.ignores(&own()),
        }
    }

    pub fn path(&self) -> Option<&str> {
        if let Self::Rename(sibling) | Self::Reread(sibling, _) = self { Some(sibling) } else { None }
    }

    /// `is_common` says that every element that shares the block's source has the fault. Returns whether there is one.
    pub fn report(&self, written: &Written<Fault>, scene: &Scene, is_common: bool, context: &mut Context) -> bool {
        let (row, block, found) = (&written.row, scene.block, scene.find(&written.row.at));
        let (at, impact) = (&row.at, row.impact.unwrap_or(Impact::InPlace));
        if let (Self::Format(format), Found::Argument(argument)) = (self, found) {
            let flaws = format.flaws(argument.value(), block);
            for (number, flaw) in flaws.iter().enumerate() {
                let finding = finding(written, scene, &format!(", where {}", flaw.what));
                context
                    .report_harmless(flaw.remedy(finding.distinguished_by(format!("{at} {number}")), argument.value()));
            }
            return !flaws.is_empty();
        }
        let finding = finding(written, scene, "");
        let (summary, attempt) = match (self, found) {
            (Self::Format(_), _) => return false,
            (Self::Advise(advice), _) => {
                context.report(finding.flag(advice));
                return true;
            }
            (Self::Ignore(paths), _) => {
                let paths: Vec<_> = paths.iter().map(String::as_str).collect();
                let owner = if block.is(scene.start(at).0) { scene.others[0].1 } else { scene.start(at).0 };
                if paths.iter().all(|path| owner.ignores(path)) {
                    return false;
                }
                let fix = Editor::fix(Impact::None, |edit| edit.ignore_changes(owner, &paths));
                context
                    .report_harmless(finding.fix(format!("Add `{}` to `ignore_changes`.", paths.join("` and `")), fix));
                return true;
            }
            (Self::Substitute(pattern, text), Found::Argument(argument)) => {
                let (summary, fix, is_whole) = substitute(argument.value(), pattern, text, impact);
                let finding = finding.fix(summary, fix);
                if is_whole {
                    context.report_harmless(finding)
                } else {
                    context.report(finding)
                }
                return true;
            }
            (Self::Remove, _) => (format!("Remove `{at}`."), Editor::fix(impact, |edit| remove(edit, found))),
            (Self::Set(value), _) => {
                let (owner, name) = scene.start(at);
                let fix = Editor::fix(impact, |edit| {
                    if !owner.is(block) && (owner.module() != block.module() || !owner.has_one_instance_at_most()) {
                        edit.refuse(format!("{owner} may serve others too"));
                    }
                    set(edit, owner, name, value);
                });
                let whose = if owner.is(block) { String::new() } else { format!(" in {owner}") };
                (format!("Set `{name} = {value}`{whose}."), fix)
            }
            (Self::Add(text), _) => (format!("Add `{at}`."), Editor::fix(impact, |edit| add(edit, block, at, text))),
            (Self::Rename(sibling), Found::Argument(argument)) => (
                format!("Use `{sibling}`."),
                Editor::fix(impact, |edit| edit.move_to_sibling(block, argument, sibling)),
            ),
            (Self::Reread(sibling, form), Found::Argument(argument)) => {
                let Some(reference) = argument.value().only_reference() else { return false };
                let fix = Editor::fix(impact, |edit| {
                    edit.reread(argument.value(), reference, form);
                    edit.rename_attribute(argument, sibling);
                });
                (format!("Use `{sibling}`."), fix)
            }
            (Self::Call(function), Found::Argument(argument)) => {
                let value = argument.value();
                let call = format!("{function}({})", value.bare_text());
                (format!("Pass it through `{function}`."), Editor::fix(impact, |edit| edit.replace(value, &call)))
            }
            (Self::Rename(_) | Self::Reread(..) | Self::Call(_) | Self::Substitute(..), _) => return false,
        };
        let attempt = attempt.and_then(|fix| {
            is_common
                .then_some(fix)
                .ok_or_else(|| "other elements of the dynamic block are right as they are".to_owned())
        });
        context.report(finding.fix(summary, attempt));
        true
    }
}

/// The summary, the fix, and whether each string that it changes is one literal, and so wrong wherever it is used.
fn substitute(argument: Expr, pattern: &Pattern, text: &str, impact: Impact) -> (String, Attempt, bool) {
    let strings = argument.certain_values().into_iter().flat_map(Value::options);
    let change = |string: Value| {
        let old = string.sketch();
        let new = pattern.regex().replace(&old, text);
        (new != old).then(|| (Change::between(&old, &new), new.replace(crate::editor::GAP, "…")))
    };
    let changes: Vec<_> = strings.filter_map(|string| Some((string, change(string)?))).collect();
    let shown: Vec<_> = changes.iter().map(|(_, (_, new))| crate::model::shown(new)).collect();
    let is_whole = changes.iter().all(|(string, _)| string.known().is_some() && string.pieces().len() == 1);
    let fix = Editor::fix(impact, |edit| {
        changes.into_iter().for_each(|(string, (change, _))| edit.rewrite(argument, string, &[change]));
    });
    (format!("Make it {}.", shown.join(", ")), fix, is_whole)
}

fn remove<'p>(edit: &mut Editor<'p>, found: Found<'p>) {
    match found {
        Found::Argument(argument) => edit.remove_attribute_leaving(argument, &argument.all_comments()),
        Found::Block(block) if block.keyword() != "content" => edit.remove_block_leaving_comments(block),
        _ => edit.refuse("it is a dynamic block"),
    }
}

fn set<'p>(edit: &mut Editor<'p>, block: Block<'p>, name: &str, value: &str) {
    match block.attribute(name).map(Attribute::value) {
        Some(old) if old.literal().is_none() && !old.is_null() => edit.refuse(format!("`{name}` is not a literal")),
        _ => edit.set_attribute(block, name, value),
    }
}

fn add<'p>(edit: &mut Editor<'p>, block: Block<'p>, keyword: &str, text: &str) {
    if block.children().any(|child| child.keyword() == keyword) {
        return edit.refuse(format!("`{keyword}` is a dynamic block that has no element here"));
    }
    match block.children().next() {
        Some(first) => edit.add_block_before(first, text),
        None => edit.append(block, text),
    }
}
