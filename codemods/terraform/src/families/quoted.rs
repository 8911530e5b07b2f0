//! References that are never evaluated: quoted whole, or in an interpolation that has lost part of its `${`.

use std::ops::Range;
use std::sync::LazyLock;

use iacfix_grammars::hcl::{ExprKind, Part};
use regex_lite::Regex;

use super::names::limits;
use crate::editor::wraps_expressions;
use crate::model::{Origin, Site};
use crate::prelude::*;

const REFERENCE: &str = r"[a-z][a-z0-9_]*\.[A-Za-z_][\w-]*(?:\.[\w-]+|\[(?:\d+|count\.index|each\.key)\])*";
static WHOLE: LazyLock<Regex> = LazyLock::new(|| Regex::new(&format!("^{REFERENCE}$")).expect("it is fixed"));
static BROKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!(r"(?:\{{\$|[#&@]?\{{|\$\(?)({REFERENCE})\}}|\$\(({REFERENCE})\)|\$((?:var|local)\.\w+)"))
        .expect("it is fixed")
});

/// Arguments whose text is for people, or names an address.
const MEANT_AS_TEXT: [&str; 7] =
    ["description", "comment", "depends_on", "error_message", "replace_triggered_by", "command", "inline"];

/// Functions that pass a string on, and don't search for it or compare it.
const PASSING: [&str; 9] = ["concat", "compact", "flatten", "join", "jsonencode", "merge", "tolist", "tomap", "toset"];

/// Whether a string holds what this rule would report, were it declared.
pub fn looks_unevaluated(text: &str) -> bool {
    text.contains('.')
        && (!text.contains(':') && WHOLE.is_match(text) || text.contains(['{', '$']) && BROKEN.is_match(text))
}

/// Whether a literal is a reference in quotes. Cleaning its characters would bury what its author meant.
pub fn is_slip(origin: &Origin) -> bool {
    WHOLE.is_match(origin.source()) && origin.site.is_some_and(|site| target(site, origin.source()).is_some())
}

/// Looks at what follows each quote, brace, bracket and dollar sign, and parses nothing.
pub fn may_have(site: Site) -> bool {
    !matches!(site.section(), Section::Variable | Section::Other)
        && site.overriders().chain([site]).any(|layer| may_be_in(layer.text().as_bytes()))
}

fn may_be_in(text: &[u8]) -> bool {
    let starts_reference = |at: usize| {
        let rest = &text[at + 1..];
        let rest = if text[at] == b'$' { rest.strip_prefix(b"(").unwrap_or(rest) } else { rest };
        let word = rest.iter().position(|next| !matches!(next, b'a'..=b'z' | b'0'..=b'9' | b'_')).unwrap_or(0);
        let is_root =
            matches!(&rest[..word], b"var" | b"local" | b"data" | b"module" | b"each") || rest[..word].contains(&b'_');
        rest.get(word) == Some(&b'.') && is_root && !(text[at] == b'{' && matches!(text[at - 1], b'$' | b'%'))
    };
    memchr::memchr3_iter(b'"', b'{', b'$', text).any(starts_reference)
}

pub fn check(site: Site, context: &mut Context) {
    let is_code = |argument: &Attribute| !MEANT_AS_TEXT.iter().any(|name| argument.name().ends_with(name));
    for argument in site.all_attributes().into_iter().filter(is_code) {
        for string in passed_strings(argument.value()) {
            for slip in slips(argument, string) {
                let Some(target) = target(site, slip.reference) else { continue };
                context.report_harmless(slip.finding(target));
            }
        }
    }
}

struct Slip<'p> {
    argument: Attribute<'p>,
    string: Expr<'p>,
    /// What stands for the reference in the source. `None` if the whole string does.
    range: Option<Range<usize>>,
    reference: &'p str,
}

fn passed_strings(value: Expr) -> Vec<Expr> {
    let value = value.bare();
    let inner = match &value.node.kind {
        ExprKind::Text(_) | ExprKind::Template(_) => return vec![value],
        ExprKind::Tuple(elements) => elements.iter().collect(),
        ExprKind::Object(entries) => entries.iter().map(|(_, value)| value).collect(),
        ExprKind::Conditional(parts) => vec![&parts[1], &parts[2]],
        ExprKind::Call(call) if PASSING.contains(&call.name.as_str()) => call.arguments.iter().collect(),
        _ => Vec::new(),
    };
    inner.into_iter().flat_map(|node| passed_strings(value.at(node))).collect()
}

fn slips<'p>(argument: Attribute<'p>, string: Expr<'p>) -> Vec<Slip<'p>> {
    // Scripts have braces and dollars of their own.
    if string.text().starts_with("<<") && !["policy", "definition"].iter().any(|it| argument.name().contains(it)) {
        return Vec::new();
    }
    let ranges = match &string.node.kind {
        ExprKind::Text(text) if WHOLE.is_match(text) => {
            return vec![Slip { argument, string, range: None, reference: text }];
        }
        ExprKind::Template(parts) => parts
            .iter()
            .filter_map(|part| if let Part::Text(_, range) = part { Some(range.clone()) } else { None })
            .collect(),
        _ => vec![string.node.span.clone()],
    };
    let source = string.site.file.text;
    let in_range = |range: Range<usize>| {
        BROKEN.captures_iter(&source[range.clone()]).filter_map(move |found| {
            let (whole, reference) = (found.get(0)?, found.iter().skip(1).flatten().next()?.as_str());
            let range = range.start + whole.start()..range.start + whole.end();
            let is_escaped = source[..range.start].ends_with(['$', '%', '{', '\\']);
            (!is_escaped).then_some(Slip { argument, string, range: Some(range), reference })
        })
    };
    ranges.into_iter().flat_map(in_range).collect()
}

/// The declaration that the text would read. A host name can start like a reference, so each word must fit.
fn target<'p>(site: Site<'p>, reference: &str) -> Option<Site<'p>> {
    let words: Vec<_> = reference.split('[').next()?.split('.').collect();
    let attribute = reference.rsplit('.').next()?;
    let module = site.module;
    let object = |section, type_name, name, length| {
        let target = module.declaration(section, type_name, name).filter(|_| reference.split('.').count() > length)?;
        target
            .facts()
            .schema
            .is_none_or(|schema| attribute == "id" || schema.has_attribute(attribute))
            .then_some(target)
    };
    match words[..] {
        ["var" | "local", name, ref keys @ ..] => {
            let target =
                module.declaration(if words[0] == "var" { Section::Variable } else { Section::Local }, "", name)?;
            let is_text = |value: Expr| value.is_string() || value.text() == "string";
            let is_scalar =
                target.all_attributes().iter().any(|it| matches!(it.name(), "type" | "default") && is_text(it.value()))
                    || target.attribute().is_some_and(|it| it.value().is_string());
            (keys.is_empty() || !is_scalar && (target.holds(keys[0]) || keys[0].contains('_'))).then_some(target)
        }
        ["each", "key" | "value", ..] => site.block()?.attribute("for_each").map(|_| site),
        ["module", name, ..] => object(Section::Module, "module", name, 2),
        ["data", type_name, name, ..] => object(Section::Data, type_name, name, 3),
        [type_name, name, ..] => object(Section::Resource, type_name, name, 2),
        _ => None,
    }
}

impl<'p> Slip<'p> {
    fn finding(&self, target: Site<'p>) -> Finding {
        let (site, name, reference) = (self.string.site, self.argument.name(), self.reference);
        let place = Origin { start: self.range().start, end: self.range().end, ..self.string.whole_origin() };
        let message = format!(
            "`{}` has the text `{}` in `{name}`, which is never evaluated",
            site.subject(),
            place.source().trim_matches('"')
        );
        let finding =
            Finding::new(place.location(), site.subject(), message).distinguished_by(format!("{name} {reference}"));
        let impact = self.impact(target);
        let fix = Editor::fix(impact.unwrap_or(Impact::Replaces), |edit| {
            if let Some(reason) = self.obstacle(target) {
                edit.refuse(reason);
            } else if impact.is_none() && !site.section().has_provider() {
                edit.refuse("the text may already be the name of something deployed");
            }
            match self.range {
                Some(_) => edit.replace_literal(place, &format!("${{{reference}}}")),
                None if wraps_expressions(site) => edit.replace(self.string, &format!("\"${{{reference}}}\"")),
                None => edit.replace(self.string, reference),
            }
        });
        let severity = if name.ends_with("tags") && !self.is_refused() { Severity::Style } else { Severity::Bug };
        finding.rated(severity).fix(format!("Read `{reference}`."), fix)
    }

    fn range(&self) -> Range<usize> {
        self.range.clone().unwrap_or(self.string.node.span.clone())
    }

    /// `None` if something may be deployed under the text, and be replaced.
    fn impact(&self, target: Site) -> Option<Impact> {
        let name = self.argument.name();
        let points_at_another =
            ["_id", "_ids", "arn", "arns", "policy", "tags", "filename"].iter().any(|end| name.ends_with(end));
        let is_link = self.range.is_none()
            && target.section() != Section::Local
            && [".id", ".arn", ".json"].iter().any(|end| self.reference.ends_with(end))
            && !name.ends_with("name");
        (points_at_another || is_link || self.string.site.section() == Section::Data || self.is_refused())
            .then_some(Impact::InPlace)
    }

    fn is_refused(&self) -> bool {
        let source = &self.string.site.file.text[self.range()];
        let mut own = limits::of(self.string.site).filter(|it| it.limit.path == self.argument.name());
        own.any(|it| source.trim_matches('"').chars().any(|character| !it.limit.characters.allows(character)))
    }

    fn obstacle(&self, target: Site<'p>) -> Option<String> {
        let (site, address) = (self.string.site, target.address());
        if self.reference.starts_with("each.") {
            return None;
        }
        let held = target.attribute().map(|local| local.value().made_from()).unwrap_or_default();
        let mut blocks = target.block().into_iter().chain(held.into_iter().filter_map(Reference::block));
        let is_list = target.attribute().is_some_and(|it| it.value().may_be_list())
            || target.section() == Section::Variable
                && ["list", "set(", "map", "object("].iter().any(|it| target.holds(it));
        let waits = |other: Block| match site.block() {
            Some(own) => other.is(own) || other.waits_for(&[own]),
            None => {
                other.site.holds(site.address()) || other.dependencies().iter().any(|it| it.site.holds(site.address()))
            }
        };
        if target.is(site) || blocks.any(waits) {
            Some(format!("`{address}` depends on it, so that would make a cycle"))
        } else if target.is_repeated() && !self.reference.contains('[') {
            Some(format!("`{address}` has several instances"))
        } else if is_list && self.reference == address {
            Some(format!("`{address}` is not a string"))
        } else {
            None
        }
    }
}
