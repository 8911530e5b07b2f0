//! A top-level block or one local, as a document's outline finds it. It is parsed when it is first needed.

use std::sync::OnceLock;

use iacfix_grammars::SyntaxError;
use iacfix_grammars::hcl::{self, Entry, Item};

use super::mentions::Mentioned;
use crate::facts::TypeFacts;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Section {
    Resource,
    Data,
    Ephemeral,
    Local,
    Variable,
    Module,
    Output,
    /// `terraform`, `provider`, `import`, `moved` and the like. The address is the keyword and its labels.
    Other,
}

impl Section {
    /// What an address has before the type, or before the name if there is no type.
    pub fn prefix(self) -> &'static str {
        match self {
            Self::Data => "data.",
            Self::Ephemeral => "ephemeral.",
            Self::Local => "local.",
            Self::Variable => "var.",
            Self::Output => "output.",
            Self::Resource | Self::Module | Self::Other => "",
        }
    }

    /// Whether a provider stands behind it.
    pub fn has_provider(self) -> bool {
        matches!(self, Self::Resource | Self::Data | Self::Ephemeral)
    }
}

/// An address in its parts: the section, the type and the name. The type of a module call is `module`.
pub type Parts<'a> = (Section, &'a str, &'a str);

pub(super) fn parts_of(address: &str) -> Parts<'_> {
    let prefixed = [Section::Data, Section::Ephemeral, Section::Local, Section::Variable, Section::Output];
    let found = prefixed.into_iter().find_map(|section| Some((section, address.strip_prefix(section.prefix())?)));
    let (section, rest) = found.unwrap_or(match address.split_once('.') {
        Some(("module", _)) => (Section::Module, address),
        None | Some(("provider" | "check" | "include" | "dependency" | "generate", _)) => (Section::Other, address),
        Some(_) => (Section::Resource, address),
    });
    let (type_name, name) = rest.split_once('.').unwrap_or(("", rest));
    (section, type_name, name)
}

pub struct Declaration {
    pub section: Section,
    /// As a reference spells it: `aws_vpc.main`, `data.aws_vpc.main`, `local.tags`, `var.name`, `module.net`.
    pub address: Box<str>,
    /// Where the name starts in the address.
    name_at: usize,
    /// Without its words, which the address has.
    pub entry: Entry,
    parsed: OnceLock<Box<Result<Item, SyntaxError>>>,
    mentions: OnceLock<Box<[Mentioned]>>,
    facts: OnceLock<&'static TypeFacts>,
}

impl Declaration {
    pub fn all_in(text: &str) -> Box<[Self]> {
        let mut declarations = Vec::new();
        for entry in hcl::outline(text, 0..text.len()) {
            match (&entry.words[..], &entry.body) {
                ([keyword], Some(body)) if &text[keyword.clone()] == "locals" => {
                    let end = if entry.is_closed { body.end } else { entry.span.end };
                    declarations.extend(hcl::outline(text, body.start..end).map(|local| Self::new(text, local, true)));
                    if !entry.is_closed {
                        declarations.push(Self::new(text, entry, false));
                    }
                }
                _ => declarations.push(Self::new(text, entry, false)),
            }
        }
        declarations.into()
    }

    /// A file that is one template, as the value of an attribute with no name.
    pub fn of_template(text: &str) -> Self {
        let attribute = |value| Item::Attribute(hcl::Attribute { name: Default::default(), name_span: 0..0, value });
        Self {
            parsed: Box::new(hcl::parse_template(text).map(attribute)).into(),
            ..Self::new(text, Entry::default(), false)
        }
    }

    fn new(text: &str, mut entry: Entry, is_local: bool) -> Self {
        let mut words: Vec<_> = std::mem::take(&mut entry.words).into_iter().map(|word| &text[word]).collect();
        // A resource without a name still has its type, so the rules for that type meet its error.
        if !is_local && matches!(words[..], ["resource" | "data", _]) {
            words.push("");
        }
        let (section, named) = match (&words[..], entry.body.is_some()) {
            _ if is_local => (Section::Local, &words[..words.len().min(1)]),
            (["resource", labels @ ..], true) => (Section::Resource, labels),
            (["data", labels @ ..], true) => (Section::Data, labels),
            (["ephemeral", labels @ ..], true) => (Section::Ephemeral, labels),
            (["variable", labels @ ..], true) => (Section::Variable, labels),
            (["output", labels @ ..], true) => (Section::Output, labels),
            (["module", ..], true) => (Section::Module, &words[..]),
            _ => (Section::Other, &words[..]),
        };
        let address = [section.prefix(), &named.join(".")].concat();
        let name_at = address.len() - named.last().map_or(0, |name| name.len());
        let (parsed, mentions, facts) = Default::default();
        Self { section, address: address.into(), name_at, entry, parsed, mentions, facts }
    }

    pub fn parts(&self) -> Parts<'_> {
        let type_name = self.address.get(self.section.prefix().len()..self.name_at.saturating_sub(1)).unwrap_or("");
        (self.section, type_name, &self.address[self.name_at..])
    }

    pub fn facts(&self) -> &'static TypeFacts {
        self.facts.get_or_init(|| match self.section {
            Section::Resource | Section::Data => TypeFacts::of(&self.address[..self.name_at.saturating_sub(1)]),
            _ => TypeFacts::of(""),
        })
    }

    pub fn item(&self, text: &str) -> &Result<Item, SyntaxError> {
        self.parsed.get_or_init(|| Box::new(self.parse(text)))
    }

    pub(super) fn mentions(&self, text: &str) -> &[Mentioned] {
        self.mentions.get_or_init(|| Mentioned::all_in(&text[self.entry.span.clone()]))
    }

    /// Labels become addresses, which fixes write into source, so they must be the right number of plain names.
    fn parse(&self, text: &str) -> Result<Item, SyntaxError> {
        let labels = match self.section {
            Section::Resource | Section::Data | Section::Ephemeral => 2,
            Section::Variable | Section::Module | Section::Output => 1,
            Section::Local | Section::Other => return self.entry.parse(text),
        };
        let is_name =
            |label: &str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
        match self.entry.parse(text)? {
            Item::Block(block) if block.labels.len() == labels && block.labels.iter().all(|label| is_name(label)) => {
                Ok(Item::Block(block))
            }
            _ => Err(SyntaxError::invalid_at(text, self.entry.span.start)),
        }
    }
}
