//! The rows of `wrong-reference.hcl`: forms that no schema describes.

use serde::Deserialize;

use super::{finding, held, reread, spelt};
use crate::model::Piece;
use crate::prelude::*;
use crate::tables::{Condition, Example, Row, Scene, Source, Table, Written};

pub static FORMS: Table<WrongForm> = Table::new("wrong-reference");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WrongForm {
    at: Vec<String>,
    /// For an argument that is a map.
    key: Option<String>,
    /// For a reference inside a string: the text that stands just before it.
    after: Option<String>,
    #[serde(default)]
    when: Condition,
    /// Types. A data source is listed as `data.TYPE`.
    from: Vec<String>,
    /// Holds of what is referred to.
    #[serde(default)]
    other: Condition,
    /// The attributes that are wrong here.
    given: Vec<String>,
    /// Text around one `{attribute}`, or else advice.
    wants: String,
    impact: Option<Impact>,
}

/// Returns the arguments that it reports.
pub fn check<'p>(user: Block<'p>, context: &mut Context) -> Vec<Expr<'p>> {
    let mut reported = Vec::new();
    context.each("forms", FORMS.rows(user.site), |Written { about, row }, context| {
        for (path, argument) in
            row.at.iter().flat_map(|at| user.arguments_at(at).into_iter().map(move |it| (at, it.1.value())))
        {
            for reference in row.wrong_references(argument.evaluate()) {
                let is_ignored = user.ignores(path.split('.').next().unwrap_or(path));
                if is_ignored || !row.when.holds(&Scene::of(user)) || !about.applies_to(user) {
                    continue;
                }
                let path = row.key.iter().fold(path.clone(), |path, key| format!("{path}.{key}"));
                let message = about.message(&format!("{user} gives `{path}` {}", spelt(reference)));
                let finding = about.rate(finding(argument, reference, &path, message));
                context.report_harmless(match row.wants.contains('{') {
                    true => reread(finding, argument, reference, &row.wants, row.impact.unwrap_or(Impact::InPlace)),
                    false => finding.flag(&row.wants),
                });
                reported.push(argument);
            }
        }
    });
    reported
}

impl WrongForm {
    fn wrong_references<'p>(&self, value: Value<'p>) -> Vec<Reference<'p>> {
        let value = self.key.as_ref().map_or(Some(value), |key| value.get(key)).unwrap_or(Value::Null);
        let mut references = match (&self.after, value) {
            (None, _) => held(value),
            (Some(after), Value::Text(text)) => {
                let following = |pair: &[Piece<'p>]| match pair {
                    [Piece::Known(before, _), Piece::Gap(gap)] if before.ends_with(after) => held(*gap),
                    _ => Vec::new(),
                };
                text.pieces.windows(2).flat_map(following).collect()
            }
            _ => Vec::new(),
        };
        references.retain(|it| {
            self.given.iter().any(|given| Some(given.as_str()) == it.attribute)
                && it.declaration.is_some_and(|site| self.from.iter().any(|from| from == site.full_type()))
                && it.block().is_some_and(|block| self.other.holds(&Scene::of(block)))
        });
        references
    }

    fn attribute(&self) -> Option<&str> {
        Some(self.wants.split_once('{')?.1.split_once('}')?.0)
    }
}

impl Row for WrongForm {
    fn paths(&self, type_name: &str) -> Vec<(String, String)> {
        let own = self.at.iter().map(String::as_str).chain(self.when.paths()).map(|path| (type_name, path));
        let wanted = self.attribute().filter(|&it| it != "id").unwrap_or("");
        own.chain(self.from.iter().map(|from| (&from[..], wanted))).map(|(a, b)| (a.to_owned(), b.to_owned())).collect()
    }

    fn example(&self, type_name: &str) -> Option<Example> {
        let source = |attribute: &str| {
            let mut source = Source::default();
            source.satisfy(&self.when, None, |path| ((type_name, "this"), path.to_owned()));
            let reference = format!("{}.other.{attribute}", self.from[0]);
            let value = self.after.iter().fold(reference, |value, after| format!("\"{after}${{{value}}}\""));
            let value = self.key.iter().fold(value, |value, key| format!("{{ {key} = {value} }}"));
            source.put((type_name, "this"), &self.at[0], Some(&value));
            source.put((&self.from[0], "other"), "", None);
            source.satisfy(&self.other, None, |path| ((&self.from[0], "other"), path.to_owned()));
            source.text()
        };
        Some(Example { bad: source(&self.given[0]), good: vec![source("tags")] })
    }
}
