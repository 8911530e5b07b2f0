//! Terraform's JSON syntax. It is translated to HCL, so that the rest of the model knows one syntax.

use std::ops::Range;

use iacfix_engine::LineIndex;
use iacfix_grammars::hcl::{self, ExprKind, Part};
use jsonc_parser::ast::{ObjectProp, Value};
use jsonc_parser::common::Ranged;

use super::eval::parse_json;
use super::{FileKind, with_stack};
use crate::facts::TypeFacts;

/// The blocks that the language itself has, with how many labels each takes.
const TOP_LEVEL: [(&str, usize); 8] = [
    ("resource", 2),
    ("data", 2),
    ("ephemeral", 2),
    ("variable", 1),
    ("output", 1),
    ("module", 1),
    ("provider", 1),
    ("check", 1),
];
const NESTED: [(&str, usize); 9] = [
    ("lifecycle", 0),
    ("dynamic", 1),
    ("content", 0),
    ("provisioner", 1),
    ("backend", 1),
    ("cloud", 0),
    ("required_providers", 0),
    ("precondition", 0),
    ("postcondition", 0),
];
/// The strings of these arguments hold names and types, not templates.
const NAMING: [&str; 9] = [
    "depends_on",
    "provider",
    "providers",
    "ignore_changes",
    "replace_triggered_by",
    "configuration_aliases",
    "iterator",
    "from",
    "to",
];

pub(super) struct Translation {
    pub text: String,
    /// Where each item starts in `text`, and where its name is in the JSON. Empty if the two texts are laid out alike.
    places: Vec<(usize, Range<usize>)>,
}

impl Translation {
    pub fn in_place(text: String) -> Self {
        Self { text, places: Vec::new() }
    }

    pub fn original(&self, range: Range<usize>) -> Range<usize> {
        let before = &self.places[..self.places.partition_point(|(start, _)| *start <= range.start)];
        before.last().map_or(range, |(_, original)| original.clone())
    }
}

pub(super) fn translate(json: &str, kind: Option<FileKind>) -> Result<Translation, String> {
    // Spaces in place of the byte order mark keep the offsets.
    let json = &json.replacen('\u{feff}', "   ", usize::from(json.starts_with('\u{feff}')));
    let describe =
        |(cause, at)| format!("invalid JSON on line {}: {cause}", LineIndex::new(json.as_str()).position(at).line);
    let tree = parse_json(json).map_err(describe)?;
    if !matches!(tree, Value::Object(_) | Value::Array(_)) {
        return Err("invalid JSON configuration: it must be an object".to_owned());
    }
    let mut translation = Translation::in_place(String::new());
    for property in properties(&tree) {
        let keyword = property.name.as_str();
        match TOP_LEVEL.iter().find(|(known, _)| *known == keyword) {
            _ if kind == Some(FileKind::Variables) => translation.attribute(property, Strings::Literal),
            found => translation.blocks(&[keyword], property, found.map_or(0, |(_, labels)| *labels), None),
        }
    }
    Ok(translation)
}

#[derive(Clone, Copy, PartialEq)]
enum Strings {
    Literal,
    Template,
    Code,
}

impl Translation {
    /// `header` is the keyword and the labels so far. `facts` are those of the resource that the blocks are in.
    fn blocks(&mut self, header: &[&str], property: &ObjectProp, labels: usize, facts: Option<&TypeFacts>) {
        if labels > 0 {
            for inner in properties(&property.value) {
                self.blocks(&[header, &[inner.name.as_str()]].concat(), inner, labels - 1, facts);
            }
            return;
        }
        let facts = facts.or(match header {
            ["resource", type_name, _] => Some(TypeFacts::of(type_name)),
            ["data", type_name, _] => Some(TypeFacts::of(&format!("data.{type_name}"))),
            _ => None,
        });
        for body in objects(&property.value) {
            self.start_item(property);
            let labels: String = header[1..].iter().map(|label| format!(" {}", hcl::quoted(label))).collect();
            self.text += &format!("{}{labels} {{\n", name(header[0]));
            properties(body).into_iter().for_each(|inner| with_stack(|| self.item(header[0], inner, facts)));
            self.text += "}\n";
        }
    }

    fn item(&mut self, keyword: &str, property: &ObjectProp, facts: Option<&TypeFacts>) {
        let key = property.name.as_str();
        let is_free_form = matches!(keyword, "locals" | "variable" | "module");
        let of_provider = facts.is_some_and(|facts| facts.is_block(key)).then_some(0);
        let labels = of_provider.or(NESTED.iter().find(|(known, _)| *known == key).map(|(_, labels)| *labels));
        let is_code =
            keyword != "locals" && NAMING.contains(&key) && (facts.is_none() || !matches!(key, "from" | "to"));
        match labels.filter(|_| !is_free_form && !objects(&property.value).is_empty()) {
            Some(labels) => self.blocks(&[key], property, labels, facts),
            None if is_code || (keyword, key) == ("variable", "type") => self.attribute(property, Strings::Code),
            None => self.attribute(property, if keyword == "variable" { Strings::Literal } else { Strings::Template }),
        }
    }

    fn attribute(&mut self, property: &ObjectProp, strings: Strings) {
        self.start_item(property);
        self.text += &format!("{} = {}\n", name(property.name.as_str()), expression(&property.value, strings));
    }

    fn start_item(&mut self, property: &ObjectProp) {
        self.places.push((self.text.len(), property.name.start()..property.name.end()));
    }
}

/// A block may be one object, or an array of them.
fn objects<'a, 'j>(value: &'a Value<'j>) -> Vec<&'a Value<'j>> {
    let all = if let Value::Array(array) = value { &array.elements[..] } else { std::slice::from_ref(value) };
    all.iter().filter(|value| matches!(value, Value::Object(_))).collect()
}

/// A property named `//` is a comment.
fn properties<'a, 'j>(value: &'a Value<'j>) -> Vec<&'a ObjectProp<'j>> {
    let all = objects(value).into_iter().filter_map(Value::as_object).flat_map(|object| &object.properties);
    all.filter(|property| property.name.as_str() != "//").collect()
}

fn name(key: &str) -> String {
    if hcl::is_identifier(key) { key.to_owned() } else { hcl::quoted(key) }
}

fn expression(value: &Value, strings: Strings) -> String {
    with_stack(|| match value {
        Value::NullKeyword(_) => "null".to_owned(),
        Value::BooleanLit(literal) => literal.value.to_string(),
        Value::NumberLit(literal) => literal.value.to_owned(),
        Value::StringLit(literal) => string(&literal.value, strings),
        Value::Array(array) => {
            format!("[{}]", Vec::from_iter(array.elements.iter().map(|it| expression(it, strings))).join(", "))
        }
        Value::Object(object) => {
            let entry =
                |it: &ObjectProp| format!("{} = {}", string(it.name.as_str(), strings), expression(&it.value, strings));
            format!("{{ {} }}", Vec::from_iter(object.properties.iter().map(entry)).join(", "))
        }
    })
}

fn string(text: &str, strings: Strings) -> String {
    match strings {
        Strings::Literal => hcl::quoted(text),
        Strings::Code => {
            text.strip_prefix("${").and_then(|rest| rest.strip_suffix('}')).unwrap_or(text).replace('\n', " ")
        }
        Strings::Template => {
            let (mut source, mut copied) = (String::new(), 0);
            // One that doesn't parse is copied as it is, and is a syntax error in its block.
            for (decoded, span) in hcl::parse_template(text).iter().flat_map(plain_parts) {
                source += &text[copied..span.start];
                source += &hcl::escaped(decoded);
                copied = span.end;
            }
            format!("\"{source}{}\"", &text[copied..])
        }
    }
}

/// A template's text, also that inside its directives.
fn plain_parts(template: &hcl::Expr) -> Vec<(&str, Range<usize>)> {
    match &template.kind {
        ExprKind::Template(parts) => (parts.iter())
            .flat_map(|part| match part {
                Part::Text(text, span) => vec![(text.as_str(), span.clone())],
                Part::Directive(directive) => plain_parts(directive),
                Part::Interpolation(_) => Vec::new(),
            })
            .collect(),
        ExprKind::Conditional(parts) => parts[1..].iter().flat_map(plain_parts).collect(),
        ExprKind::For(each) => plain_parts(&each.value),
        _ => Vec::new(),
    }
}
