//! Values that the provider's validators refuse. `validate` sees a literal, but not what comes through a variable.
//!
//! Lists of choices go stale, so a word that is missing from one is reported only if it is a slip for one that is there.

use std::net::Ipv4Addr;

use iacfix_facts::{Choices, MustBe};
use ipnet::IpNet;

use super::formats::{Flaw, Format};
use crate::model::Site;
use crate::prelude::*;

pub fn has_validators(site: Site) -> bool {
    site.section() == Section::Resource && !site.facts().values.is_empty()
}

/// `reported` are the arguments that a written row has a finding on.
pub fn check<'p>(resource: Block<'p>, reported: &[Expr<'p>], context: &mut Context) {
    context.each("validators", &resource.site.facts().values, |fact, context| {
        for (block, argument) in
            resource.arguments_at(fact.path).into_iter().filter(|it| !reported.contains(&it.1.value()))
        {
            let value = argument.value();
            let flaws = match fact.must_be {
                MustBe::Json if !crate::aws::policies::is_policy(resource.site, fact.path) => Format::Json
                    .flaws(value, block)
                    .into_iter()
                    .filter(|_| !value.evaluate().sketch().trim().is_empty())
                    .collect(),
                _ => Vec::from_iter(value.certain_values().into_iter().filter_map(|it| flaw(fact, it, value))),
            };
            for flaw in flaws.iter().filter(|_| !resource.has_outdated_provider()) {
                let message = format!("the provider refuses `{}` of {resource}, where {}", fact.path, flaw.what);
                context.report_harmless(flaw.remedy(value.finding(message).distinguished_by(fact.path), value));
            }
        }
    });
}

fn flaw<'p>(fact: &iacfix_facts::Value, value: Value<'p>, argument: Expr<'p>) -> Option<Flaw<'p>> {
    let text = value.known()?;
    // What `validate` would see may be right for another version of the provider.
    let is_hidden = argument.literal().is_none();
    let advised = |what: &str, advice: String| Flaw::advised(format!("{} {what}", value.shown()), value, advice);
    if text.is_empty() {
        let advice = "Give it a value, or `null` to leave it unset.";
        return (fact.refuses_empty && is_hidden).then(|| Flaw::advised("it is empty".to_owned(), value, advice));
    }
    match fact.must_be {
        MustBe::OneOf(choices) if !choices.allows(&text) => {
            let list = || format!("Use one of `{}`.", Vec::from_iter(choices.iter()).join("`, `"));
            match meant(&text, choices) {
                Some(choice) => Some(Flaw::rewritten(format!("{} is misspelt", value.shown()), value, choice)),
                None => matches!(value, Value::Bool(_)).then(|| advised("is none of its choices", list())),
            }
        }
        MustBe::Number(numbers) if is_hidden && !numbers.allows(value.as_number()?) => {
            let span = |(least, most): (f64, f64)| match (least.is_finite(), most.is_finite()) {
                _ if least == most => least.to_string(),
                (true, true) => format!("{least} to {most}"),
                (true, false) => format!("at least {least}"),
                (false, _) => format!("at most {most}"),
            };
            Some(advised("is out of range", format!("Use {}.", Vec::from_iter(numbers.spans().map(span)).join(", "))))
        }
        MustBe::Cidr if text.parse::<Ipv4Addr>().is_ok() => {
            Some(Flaw::rewritten(format!("{} has no prefix length", value.shown()), value, &format!("{text}/32")))
        }
        MustBe::Cidr => match text.parse::<IpNet>() {
            Ok(block) if block != block.trunc() && argument.site.facts().cloud == Some(Cloud::Aws) => {
                let meant = crate::model::shown(&block.trunc().to_string());
                Some(advised(
                    "doesn't start its block",
                    format!("Write {meant} for the block, or a longer prefix for the one address."),
                ))
            }
            Err(_) if text.contains(' ') || text.matches('.').count() > 3 => {
                Some(advised("is no CIDR block", "Write one address with its prefix length.".to_owned()))
            }
            _ => None,
        },
        _ => None,
    }
}

/// The one choice that differs from a word only in case and punctuation.
fn meant(word: &str, choices: Choices) -> Option<&'static str> {
    let letters = |text: &str| text.replace(['_', '-', ' '], "").to_lowercase();
    let mut near = choices.iter().filter(|choice| letters(choice) == letters(word));
    near.next().filter(|_| near.next().is_none())
}
