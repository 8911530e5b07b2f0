//! Names, descriptions and passwords that their service refuses.

mod cleaning;
pub mod limits;
pub mod random;

use iacfix_facts::{Characters, Limit, Source};

use self::limits::Bound;
use super::quoted;
use crate::editor::{Change, GAP};
use crate::model::{Fragment, Piece, Site, distinct, shown};
use crate::prelude::*;

pub fn check(resource: Block, context: &mut Context) {
    let mut reported = Vec::new();
    context.each("limits", limits::of(resource.site), |bound, context| {
        for (argument, string) in bound.strings(resource) {
            let Some(fault) = fault(&bound.limit, string) else { continue };
            if !reported.contains(&argument) && is_own(resource, bound, string) && bound.applies_to(resource) {
                reported.push(argument);
                report(Refused { resource, bound, argument, string }, &fault, context);
            }
        }
    });
}

/// What is wrong with the string, as a predicate. Only what is known of it counts.
fn fault(limit: &Limit, string: Value) -> Option<String> {
    let (text, length) = (string.sketch(), string.length());
    if text.is_empty() || string.may_be_list() {
        return None;
    }
    let too_long = limit.most.filter(|&most| length.least > most).map(|most| {
        let at_least = if length.most == Some(length.least) { "" } else { "at least " };
        format!("has {at_least}{} characters, and may have {most}", length.least)
    });
    let too_short =
        || length.most.filter(|&most| most < limit.least).map(|_| format!("needs {} characters", limit.least));
    too_long.or_else(|| misspelling(limit, &text)).or_else(too_short)
}

/// `text` is a sketch.
fn misspelling(limit: &Limit, text: &str) -> Option<String> {
    // Most limits have no prefix or suffix, and `memcmp` is slow on an empty string.
    if !limit.prefix.is_empty() && !may_start_with(text, limit.prefix) {
        return Some(format!("must start with `{}`", limit.prefix));
    }
    if !limit.suffix.is_empty() && !may_start_with(&reversed(text), &reversed(limit.suffix)) {
        return Some(format!("must end with `{}`", limit.suffix));
    }
    let [prefix, suffix] = [limit.prefix, limit.suffix].map(|end| Some(end).filter(|end| !end.is_empty()));
    let inner = prefix.and_then(|prefix| text.strip_prefix(prefix)).unwrap_or(text);
    let inner = suffix.and_then(|suffix| inner.strip_suffix(suffix)).unwrap_or(inner);
    let refuses = |set: Characters, character: &char| *character != GAP && !set.allows(*character);
    let refused = distinct(limit.characters.refused_in(inner).filter(|it| *it != GAP));
    if !refused.is_empty() {
        let refused = shown(&String::from_iter(refused).escape_debug().to_string().replace("\\'", "'"));
        return Some(format!("holds {refused}, and may hold only `{}`", limit.characters));
    }
    let ends = [("start", limit.first, inner.chars().next()), ("end", limit.last, inner.chars().next_back())];
    let bad_end = ends.into_iter().find(|(_, set, character)| character.is_some_and(|it| refuses(*set, &it)));
    let bad_run = || limit.never.iter().find(|run| inner.contains(run)).map(|run| format!("may not hold `{run}`"));
    bad_end.map(|(end, set, _)| format!("must {end} with one of `{set}`")).or_else(bad_run)
}

fn may_start_with(sketch: &str, prefix: &str) -> bool {
    sketch.starts_with(prefix) || sketch.split_once(GAP).is_some_and(|(known, _)| prefix.starts_with(known))
}

fn reversed(text: &str) -> String {
    text.chars().rev().collect()
}

/// False if another place has the finding, or if the value isn't sent.
fn is_own(resource: Block, bound: Bound, string: Value) -> bool {
    let has_it_too = |it: &Reference| {
        let is_broken = |other: Bound| Some(other.limit.path) == it.attribute && fault(&other.limit, string).is_some();
        it.attribute == Some("id") || it.declaration.is_some_and(|site| limits::of(site).any(is_broken))
    };
    let top = bound.limit.path.split('.').next().unwrap_or("");
    let is_arn = string.known_start().starts_with("arn:") && !bound.limit.path.ends_with("description");
    !matches!(string, Value::Reference(it) if has_it_too(it))
        && !is_arn
        && !resource.ignores(top)
        && !resource.is_imported()
}

struct Refused<'p> {
    resource: Block<'p>,
    bound: Bound,
    argument: Expr<'p>,
    string: Value<'p>,
}

fn report(refused: Refused, fault: &str, context: &mut Context) {
    let Refused { resource, bound, argument, string } = refused;
    let path = bound.limit.path;
    let what = format!("{resource} gives `{path}` the value {}, which {fault}", string.shown());
    let message = match bound.about() {
        Some(about) => about.message(&what),
        None if bound.limit.source == Source::Provider => format!("{what}, so the provider refuses it"),
        None => format!("{what}, so the service refuses it"),
    };
    let finding = resource.site.with_origins(argument.finding(message), string).distinguished_by(path);
    let finding = bound.about().into_iter().fold(finding, |finding, about| about.rate(finding));

    let old = string.sketch();
    let changes = cleaning::changes(&bound.limit, &old, is_prose(path));
    let new = Change::apply(&changes, &old);
    let is_met = |other: Bound| {
        let length = string.length().least + new.chars().count() - old.chars().count();
        misspelling(&other.limit, &new).is_none() && other.limit.most.is_none_or(|most| length <= most)
    };
    let mut bounds = limits::of(resource.site).filter(|it| it.limit.path == path && it.applies_to(resource));
    if changes.is_empty() || !bounds.all(is_met) || argument.is_sensitive() || resource.site.facts().is_sensitive(path)
    {
        let advice = match bound.limit.most {
            Some(most) if string.length().least > most => format!("Shorten it to {most}, keeping it unique."),
            _ => "Choose a value that keeps to this.".to_owned(),
        };
        return context.report(finding.flag(advice));
    }
    let is_certain = bound.was_always_enforced(resource);
    let fix = Editor::fix(if is_certain { Impact::InPlace } else { Impact::Replaces }, |edit| {
        if string.origins().into_iter().any(quoted::is_slip) {
            edit.refuse("it holds a reference that is never evaluated, so mend that");
        } else if let Some(other) = spelt_elsewhere(resource, string, &changes).filter(|_| !is_prose(path)) {
            edit.refuse(format!("`{}` spells the name too", other.address()));
        }
        edit.rewrite(argument, string, &changes);
    });
    let finding = finding.fix(format!("Make it {}.", shown(&new.replace(GAP, "…"))), fix);
    // A literal character is refused in every deployment, but another may already have the prefix.
    let is_in_argument =
        |piece: &Piece| matches!(piece, Piece::Known(_, Some(at)) if at.site.is_some_and(|it| it.is(resource.site)));
    if string.pieces().iter().all(is_in_argument) { context.report_harmless(finding) } else { context.report(finding) }
}

fn is_prose(path: &str) -> bool {
    ["description", "comment", "tags"].iter().any(|word| path.ends_with(word))
}

/// A declaration with a string that repeats what would change, and so may stand for the resource.
fn spelt_elsewhere<'p>(resource: Block<'p>, string: Value<'p>, changes: &[Change]) -> Option<Site<'p>> {
    /// Shorter text is shared by chance.
    const TELLING: usize = 6;
    let sketch = string.sketch();
    let is_added = changes.iter().all(|change| change.range.is_empty());
    let origins = string.origins();
    let known = origins.iter().map(|origin| origin.source()).filter(|_| !is_added).chain([&sketch[..]]);
    let mut telling = known.filter(|text| text.len() >= TELLING && !text.contains(GAP));
    telling.find_map(|text| {
        let repeats = |part: &Expr| {
            let is_origin = origins.iter().any(|it| it.site.is_some_and(|own| own.is(part.site)));
            !is_origin
                && part.is_string()
                && part.fragments().iter().any(|it| matches!(it, Fragment::Text(it) if it.contains(text)))
        };
        let spells = |site: &Site| {
            let arguments = site.all_attributes().into_iter().filter(|it| !is_prose(it.name()));
            arguments.flat_map(|it| it.value().descendants()).any(|part| repeats(&part))
        };
        let near = resource.module().project().sites_holding(text).iter().copied();
        near.filter(|site| !site.is(resource.site) && site.module.path() == resource.module().path()).find(spells)
    })
}
