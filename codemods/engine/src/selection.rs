//! Which rules run, and which kinds of their findings are wanted.

use std::collections::BTreeSet;

use crate::{Kind, Rule};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Selection(BTreeSet<(&'static str, Kind)>);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("unknown rule `{name}`{}", .suggestion.as_ref().map(|s| format!("; did you mean `{s}`?")).unwrap_or_default())]
pub struct UnknownRule {
    pub name: String,
    pub suggestion: Option<String>,
}

impl Selection {
    /// Selectors are rule ids, prefixes that end before a hyphen, or kinds. No `select` means every rule. An opt-in
    /// rule needs `all` or its full id.
    pub fn new<S: AsRef<str>>(rules: &[&dyn Rule], select: &[S], ignore: &[S], all: bool) -> Result<Self, UnknownRule> {
        for selector in select.iter().chain(ignore) {
            validate(rules, selector.as_ref())?;
        }
        let mut chosen = BTreeSet::new();
        for rule in rules {
            let available = all || !rule.is_opt_in() || select.iter().any(|selector| selector.as_ref() == rule.id());
            for &kind in rule.kinds() {
                let any = |selectors: &[S]| selectors.iter().any(|s| selects(s.as_ref(), rule.id(), kind));
                if available && (select.is_empty() || any(select)) && !any(ignore) {
                    chosen.insert((rule.id(), kind));
                }
            }
        }
        Ok(Self(chosen))
    }

    /// The same selection, narrowed to one rule.
    pub fn only(&self, rule: &str) -> Self {
        Self(self.0.iter().filter(|(id, _)| *id == rule).copied().collect())
    }

    pub fn runs(&self, rule: &str) -> bool {
        self.0.iter().any(|(id, _)| *id == rule)
    }

    pub(crate) fn wants(&self, rule: &'static str, kind: Kind) -> bool {
        self.0.contains(&(rule, kind))
    }
}

pub(crate) fn selects(selector: &str, id: &str, kind: Kind) -> bool {
    selector == kind.as_str() || names(selector, id)
}

fn names(selector: &str, id: &str) -> bool {
    id.strip_prefix(selector.trim_end_matches('-')).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}

pub(crate) fn validate(rules: &[&dyn Rule], selector: &str) -> Result<(), UnknownRule> {
    let kinds = Kind::ALL.map(Kind::as_str);
    if kinds.contains(&selector) || rules.iter().any(|rule| names(selector, rule.id())) {
        return Ok(());
    }
    let suggestion = nearest(selector, rules.iter().map(|rule| rule.id()).chain(kinds));
    Err(UnknownRule { name: selector.to_owned(), suggestion: suggestion.map(str::to_owned) })
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'c>(name: &str, candidates: impl IntoIterator<Item = &'c str>) -> Option<&'c str> {
    let scored = candidates.into_iter().map(|candidate| (strsim::jaro_winkler(name, candidate), candidate));
    scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, candidate)| candidate)
}
