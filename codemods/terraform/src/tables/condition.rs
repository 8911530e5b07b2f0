//! A row's `when`: paths, each with a test that must certainly hold.

use std::sync::OnceLock;

use indexmap::IndexMap;
use ipnet::IpNet;
use regex_lite::Regex;
use serde::Deserialize;

use super::scene::{Found, Scene};
use super::windows;
use crate::model::{Cause, Piece, Site, Unknown, Value};

#[derive(Deserialize, Default)]
#[serde(transparent)]
pub struct Condition(pub IndexMap<String, Test>);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Test {
    /// An argument that is not null or empty, or a block.
    Set,
    Unset,
    /// Fails for what is unset, too.
    Not(Box<Test>),
    /// `default(30, TEST)`: what is unset counts as that value.
    Default(Scalar, Box<Test>),
    /// `matches("^t2\\.", "t2.micro")`: a pattern, and an example of it. In the text, `\x00` stands for what isn't known.
    Matches(Pattern, String),
    /// The same, for any one string that the value can hold. What is not known of a string is left out of it.
    Spells(Pattern, String),
    /// A map that has a key which matches.
    KeyLike(Pattern, String),
    /// A CIDR block inside the one at another path, or made from it.
    InRange(String),
    /// A block that has no sibling of its kind.
    Single,
    /// `lacks(PATTERN, EXAMPLE)`: nothing, or a list that is known to have no such element.
    Lacks(Pattern, String),
    /// A string that stands inside one of those at another path, known or not.
    PartOf(String),
    /// A list that has this element.
    Contains(Scalar),
    /// A list that has an element which passes.
    Any(Box<Test>),
    /// A list that is given, and has fewer elements than this.
    Fewer(usize),
    /// `all(TEST, TEST)`.
    All(Vec<Test>),
    /// A map that has this key.
    HasKey(String),
    /// `steps(2048, 8192, 1024)`: a number from the first to the second, in steps of the third.
    Steps(f64, f64, f64),
    /// A daily or weekly window of time that shares some with the one at another path.
    Overlaps(String),
    /// A CIDR block that isn't inside the one, or any of those, at another path.
    Outside(String),
    /// Written, here or in a local, as a call of one of these functions.
    Calls(Vec<String>),
    /// Each of these compares with a number, or with the argument at another path.
    Below(Scalar),
    AtMost(Scalar),
    AtLeast(Scalar),
    Above(Scalar),
    SameAs(String),
    DiffersFrom(String),
    /// A resource or data source of this type.
    RefersTo(String),
    /// A reference to one of these attributes.
    Reads(Vec<String>),
    #[serde(untagged)]
    Is(Scalar),
    #[serde(untagged)]
    OneOf(Vec<Scalar>),
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum Scalar {
    Bool(bool),
    Number(f64),
    Text(String),
}

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Pattern(String, OnceLock<Regex>);

impl From<String> for Pattern {
    fn from(source: String) -> Self {
        Self(source, OnceLock::new())
    }
}

impl Pattern {
    pub fn regex(&self) -> &Regex {
        self.1.get_or_init(|| Regex::new(&self.0).expect("every row is tested"))
    }
}

impl Condition {
    pub fn holds(&self, scene: &Scene) -> bool {
        self.0.iter().all(|(path, test)| test.judge(path, scene) == Some(true))
    }

    /// Whether one of its tests certainly doesn't hold.
    pub fn fails(&self, scene: &Scene) -> bool {
        self.0.iter().any(|(path, test)| test.judge(path, scene) == Some(false))
    }

    /// False if the declaration's text shows that an argument which must be there is not. It spares most rows.
    pub fn may_hold_in(&self, site: Site) -> bool {
        let is_own = |path: &str| !path.contains('.');
        self.0.iter().all(|(path, test)| !is_own(path) || !test.needs_a_value() || site.holds(path))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|(path, test)| [Some(path.as_str()), test.other_path()]).flatten()
    }
}

impl Test {
    /// `None` if it can't be told.
    fn judge(&self, path: &str, scene: &Scene) -> Option<bool> {
        let value = match (scene.find(path), self) {
            (Found::Block(_), Self::Single) => return Some(scene.block.each_at(path).len() == 1),
            (Found::Block(_), Self::Set | Self::Unset) => return Some(matches!(self, Self::Set)),
            (Found::Block(_) | Found::Unsure, _) => return None,
            (Found::Absent, _) => Value::Null,
            (Found::Argument(argument), Self::Calls(names)) => {
                return argument.value().defined().call().map(|(called, _)| names.iter().any(|name| name == called));
            }
            (Found::Argument(argument), _) => argument.value().evaluate(),
        };
        self.judge_value(value, scene)
    }

    fn judge_value<'p>(&self, value: Value<'p>, scene: &Scene<'p>) -> Option<bool> {
        if matches!(value, Value::Either(_)) && !matches!(self, Self::Spells(..) | Self::InRange(_)) {
            let mut answers = value.options().into_iter().map(|option| self.judge_value(option, scene));
            return answers.next()?.filter(|&first| answers.all(|other| other == Some(first)));
        }
        let compare = |bound: &Scalar| value.as_number()?.partial_cmp(&bound.number(scene)?);
        match self {
            Self::Set => is_set(value),
            Self::Unset => is_set(value).map(|is_set| !is_set),
            Self::Default(default, test) => {
                test.judge_value(if value.is_null() { default.value(scene) } else { value }, scene)
            }
            Self::Lacks(..) if value.is_null() => Some(true),
            _ if value.is_null() => Some(false),
            Self::Lacks(pattern, _) => {
                let known = value.items()?.into_iter().map(Value::known).collect::<Option<Vec<_>>>()?;
                Some(!known.iter().any(|item| pattern.regex().is_match(item)))
            }
            Self::PartOf(path) => {
                let own = spelling(value);
                strings_of(scene.value(path)).into_iter().any(|whole| spelling(whole).contains(&own)).then_some(true)
            }
            Self::Not(test) => test.judge_value(value, scene).map(|holds| !holds),
            Self::Is(wanted) => Some(*value.known()? == wanted.text()),
            Self::OneOf(all) => value.known().map(|known| all.iter().any(|wanted| *known == wanted.text())),
            Self::Matches(pattern, _) => {
                let is_match = pattern.regex().is_match(&value.sketch());
                (is_match && !value.is_remote_output() && !value.may_be_list() || value.known().is_some())
                    .then_some(is_match)
            }
            Self::Any(test) => {
                value.certain_items().into_iter().find_map(|it| test.judge_value(it, scene).filter(|&holds| holds))
            }
            Self::Fewer(least) => {
                // Terraform 0.11 flattens a list inside a list.
                let items =
                    value.items().filter(|all| !all.iter().any(|it| it.may_be_list() || it.is_remote_output()))?;
                (!items.iter().any(|it| matches!(it, Value::Unknown(_)))).then_some(items.len() < *least)
            }
            Self::All(tests) => {
                let answers: Vec<_> = tests.iter().map(|test| test.judge_value(value, scene)).collect();
                if answers.contains(&Some(false)) { Some(false) } else { (!answers.contains(&None)).then_some(true) }
            }
            Self::HasKey(key) => match value {
                Value::Map(map) if map.rest.is_none() && map.entry(key).is_none() => Some(false),
                _ => value.get(key).map(|entry| !entry.is_null()),
            },
            Self::Steps(least, most, step) => {
                value.as_number().map(|number| (*least..=*most).contains(&number) && (number - least) % step == 0.0)
            }
            Self::Overlaps(path) => windows::overlap(&value.known()?, &scene.value(path).known()?),
            Self::Outside(path) => {
                let (own, other) = (value.known()?.parse::<IpNet>().ok()?, scene.value(path));
                let blocks =
                    other.items().unwrap_or(vec![other]).into_iter().map(|it| it.known()?.parse::<IpNet>().ok());
                Some(
                    !blocks
                        .collect::<Option<Vec<_>>>()
                        .filter(|all| !all.is_empty())?
                        .iter()
                        .any(|it| it.contains(&own)),
                )
            }
            Self::Calls(_) | Self::Single => None,
            Self::Reads(attributes) => match value {
                Value::Reference(it) if !value.is_remote_output() => {
                    Some(attributes.iter().any(|attribute| Some(attribute.as_str()) == it.attribute))
                }
                _ => None,
            },
            Self::Spells(pattern, _) => {
                strings_of(value).iter().any(|leaf| pattern.regex().is_match(&leaf.with_gaps(""))).then_some(true)
            }
            Self::KeyLike(pattern, _) => {
                value.possible_entries().iter().any(|(key, _)| pattern.regex().is_match(key)).then_some(true)
            }
            Self::InRange(path) => is_in_range(value, scene.value(path)).then_some(true),
            Self::Contains(wanted) => {
                let known: Vec<_> = value.certain_items().into_iter().map(Value::known).collect();
                let is_there = known.iter().flatten().any(|item| *item == wanted.text());
                (is_there || value.items().is_some() && !known.contains(&None)).then_some(is_there)
            }
            Self::Below(bound) => Some(compare(bound)?.is_lt()),
            Self::AtMost(bound) => Some(compare(bound)?.is_le()),
            Self::AtLeast(bound) => Some(compare(bound)?.is_ge()),
            Self::Above(bound) => Some(compare(bound)?.is_gt()),
            Self::SameAs(path) | Self::DiffersFrom(path) => {
                let other = scene.value(path);
                let is_same = value.equals(other);
                (is_same || value.known().and(other.known()).is_some())
                    .then_some(is_same == matches!(self, Self::SameAs(_)))
            }
            Self::RefersTo(type_name) => match value {
                Value::Reference(reference) if !value.is_remote_output() => Some(reference.type_name == type_name),
                Value::List(_) => {
                    // A local can hold itself, so no list is entered from here.
                    let is_single = |it: &Value| !it.options().iter().any(|option| matches!(option, Value::List(_)));
                    let mut singles = value.certain_values().into_iter().filter(is_single);
                    singles.find_map(|it| self.judge_value(it, scene).filter(|&holds| holds))
                }
                _ => None,
            },
        }
    }

    fn needs_a_value(&self) -> bool {
        !matches!(self, Self::Unset | Self::Default(..))
    }

    pub(super) fn other_path(&self) -> Option<&str> {
        match self {
            Self::Not(test) | Self::Default(_, test) | Self::Any(test) => test.other_path(),
            Self::All(tests) => tests.iter().find_map(Self::other_path),
            Self::Below(Scalar::Text(path))
            | Self::AtMost(Scalar::Text(path))
            | Self::AtLeast(Scalar::Text(path))
            | Self::Above(Scalar::Text(path))
            | Self::Overlaps(path)
            | Self::Outside(path)
            | Self::InRange(path)
            | Self::PartOf(path)
            | Self::SameAs(path)
            | Self::DiffersFrom(path) => Some(path),
            _ => None,
        }
    }
}

/// The strings that a value is or certainly lists, whichever way its conditions go.
fn strings_of(value: Value) -> Vec<Value> {
    value.options().into_iter().flat_map(Value::certain_values).filter(|it| matches!(it, Value::Text(_))).collect()
}

/// A string's text, with a mark of its own for each gap.
fn spelling(string: Value) -> String {
    let spell = |piece| match piece {
        Piece::Known(text, _) => text.to_owned(),
        Piece::Gap(gap) => format!("<{:?}>", gap.identity()),
    };
    string.pieces().into_iter().map(spell).collect()
}

pub fn is_set(value: Value) -> Option<bool> {
    match value.resolved() {
        Value::Null => Some(false),
        Value::Bool(_) | Value::Number(..) => Some(true),
        text @ Value::Text(_) => {
            text.known().map(|known| !known.is_empty()).or((text.length().least > 0).then_some(true))
        }
        Value::List(_) | Value::Map(_) if value.max_length() == Some(0) => Some(false),
        Value::List(_) => (!value.certain_items().is_empty()).then_some(true),
        Value::Map(map) => map.entries.iter().any(|entry| entry.is_certain).then_some(true),
        Value::Reference(_) => (!value.is_remote_output()).then_some(true),
        // Whoever must give a value gives a real one.
        Value::Unknown(Unknown { cause: Cause::Variable(site), .. }) => {
            site.block()?.attribute("default").is_none().then_some(true)
        }
        Value::Unknown(_) => (value.length().least > 0).then_some(true),
        Value::Either(_) | Value::Failed => None,
    }
}

fn is_in_range(inner: Value, outer: Value) -> bool {
    let network = |value: &Value| value.known()?.parse::<ipnet::IpNet>().ok();
    let ranges = outer.leaves();
    let is_inside = |part: Value| {
        let holds = |range: &Value| network(range).zip(network(&part)).is_some_and(|(range, it)| range.contains(&it));
        ranges.iter().any(|range| holds(range) || range.known().is_none() && range.equals(part))
    };
    inner.ingredients().into_iter().any(is_inside)
}

impl Scalar {
    /// As Terraform would convert it to a string.
    pub fn text(&self) -> String {
        match self {
            Self::Bool(value) => value.to_string(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.clone(),
        }
    }

    /// As it is written in source.
    pub fn source(&self) -> String {
        if let Self::Text(text) = self { iacfix_grammars::hcl::quoted(text) } else { self.text() }
    }

    fn value<'p>(&self, scene: &Scene<'p>) -> Value<'p> {
        scene.block.module().project().string(&self.text())
    }

    fn number(&self, scene: &Scene) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(path) => scene.value(path).as_number(),
            Self::Bool(_) => None,
        }
    }
}
