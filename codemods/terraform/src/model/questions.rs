//! What rules commonly ask of an expression's value.

use iacfix_engine::Finding;
use iacfix_grammars::hcl::as_argument;

use super::reads::Reads;
use super::{Block, Cause, Expr, Mention, Name, Reference, Section, Site, Unknown, Value, distinct};

/// A value that is put together from more places than this has the first few listed.
const MAX_ORIGINS: usize = 4;
/// Lists share their parts, and can double at each level.
const MAX_FLATTENED: usize = 100_000;

impl<'p> Expr<'p> {
    /// See [`Value::leaves`].
    pub fn leaves(self) -> Vec<Value<'p>> {
        self.evaluate().leaves()
    }

    /// The single value that it is, or those that it certainly holds as a list.
    pub fn certain_values(self) -> Vec<Value<'p>> {
        self.evaluate().certain_values()
    }

    /// See [`Value::references`].
    pub fn references(self) -> Vec<Reference<'p>> {
        self.evaluate().references()
    }

    /// See [`Value::made_from`].
    pub fn made_from(self) -> Vec<Reference<'p>> {
        self.evaluate().made_from()
    }

    /// The string that it certainly is.
    pub fn known(self) -> Option<&'p str> {
        self.module().project().known(self.evaluate())
    }

    pub fn as_bool(self) -> Option<bool> {
        self.evaluate().as_bool()
    }

    pub fn as_int(self) -> Option<i64> {
        self.evaluate().as_int()
    }

    pub fn max_length(self) -> Option<usize> {
        self.evaluate().max_length()
    }

    /// Whether this string is among its leaves.
    pub fn may_be(self, text: &str) -> bool {
        self.leaves().into_iter().any(|leaf| leaf.known().as_deref() == Some(text))
    }

    /// The reference that this always is. Not one inside a list, or one that may be null.
    pub fn only_reference(self) -> Option<Reference<'p>> {
        match self.evaluate().options()[..] {
            [Value::Reference(only)] => Some(*only),
            _ => None,
        }
    }

    /// The same, but it may also be nothing, as in `one(x.y[*].id)` or `try(x.y[0].id, "")`.
    pub fn optional_reference(self) -> Option<Reference<'p>> {
        let value = self.evaluate();
        let is_single = !value.options().iter().any(|option| matches!(option, Value::List(_) | Value::Map(_)));
        let is_reference = value.leaves().iter().all(|leaf| matches!(leaf, Value::Reference(_)));
        if let ([only], true) = (&value.references()[..], is_single && is_reference) { Some(*only) } else { None }
    }

    /// The declared resources of these types among its leaves.
    pub fn resources(self, types: &[&str]) -> Vec<Block<'p>> {
        distinct(self.references().into_iter().filter(|held| held.is_resource(types)).filter_map(Reference::block))
    }

    /// Whether any of it must not be printed.
    pub fn is_sensitive(self) -> bool {
        Reads::of(|| self.evaluate().ingredients()).1.contains(Reads::SENSITIVE)
    }

    /// The elements of a list that is written in place, if each is certainly one value: not a list, and never unset.
    pub fn single_elements(self) -> Option<Vec<Self>> {
        let is_single = |element: &Self| !element.may_be_list() && !element.evaluate().may_be_unset();
        self.elements().filter(|elements| elements.iter().all(is_single))
    }

    pub fn may_be_list(self) -> bool {
        self.evaluate().may_be_list()
    }

    /// Source text, valid in this expression's place, for another attribute of the resource that it reads one of.
    pub fn sibling_attribute(self, attribute: &str) -> Option<String> {
        let reference = self.optional_reference().filter(|reference| reference.module == self.module())?;
        let read = format!(".{}", reference.attribute?);
        let is_direct =
            |it: &Mention| matches!(it.name, Name::Object { .. } | Name::EachValue | Name::IteratorValue(_));
        let written = self.mentions().into_iter().filter(is_direct).map(|mention| mention.expr.text());
        match written.into_iter().find_map(|text| Some((text, text.strip_suffix(&read)?))) {
            Some((text, object)) => {
                Some(as_argument(&self.bare_text().replace(text, &format!("{object}.{attribute}"))))
            }
            None => Some(format!("{}.{attribute}", self.only_reference()?.instance_address()?)),
        }
    }

    /// A finding here, whose related places show where the value comes from.
    pub fn finding_on_value(self, message: impl Into<String>) -> Finding {
        self.site.with_origins(self.finding(message), self.evaluate())
    }
}

impl<'p> Site<'p> {
    /// Adds the places outside this declaration where the literals of a value are written.
    pub fn with_origins(self, finding: Finding, value: Value<'p>) -> Finding {
        let mut origins = Reads::apart(|| value.origins()).0;
        origins.retain(|origin| origin.site.is_none_or(|site| !site.is(self)));
        origins.dedup_by(|a, b| {
            std::ptr::eq(a.file, b.file) && !a.file.text[a.start.min(b.start)..a.start.max(b.start)].contains('\n')
        });
        finding
            .related("the value comes from here", origins.into_iter().take(MAX_ORIGINS).map(|origin| origin.location()))
    }
}

impl<'p> Value<'p> {
    /// See [`Expr::certain_values`]. Terraform 0.11 flattens a list inside a list.
    pub fn certain_values(self) -> Vec<Self> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        for _ in 0..MAX_FLATTENED {
            match pending.pop() {
                Some(list @ Value::List(_)) => pending.extend(list.certain_items().into_iter().rev()),
                Some(Value::Null | Value::Failed | Value::Map(_)) => {}
                Some(single) => found.push(single),
                None => break,
            }
        }
        found
    }

    /// Whether it can be `null` or `""`, by a condition or by a variable's default.
    pub fn may_be_unset(self) -> bool {
        self.options().into_iter().any(|option| match option.variable() {
            Some(variable) => {
                variable.attribute("default").is_some_and(|default| default.value().evaluate().may_be_unset())
            }
            None => option.is_null() || option.known().as_deref() == Some(""),
        })
    }

    /// Whether it is `null`, or an optional variable that nothing in sight sets.
    pub fn is_unset(self) -> bool {
        let default = self.variable().and_then(|variable| variable.attribute("default"));
        self.is_null() || default.is_some_and(|default| default.value().is_null())
    }

    /// Whether it is known or declared to be a list or a set.
    pub fn may_be_list(self) -> bool {
        let is_declared_list = |variable: Block| match (variable.value("type"), variable.value("default")) {
            (Some(wanted), _) => {
                ["list", "set", "tuple"].iter().any(|name| wanted.text().trim_matches('"').starts_with(name))
            }
            // Terraform 0.11 takes the type from the default.
            (None, default) => default.is_some_and(|default| default.elements().is_some()),
        };
        self.options().into_iter().any(|option| match option {
            Value::List(_) => true,
            Value::Reference(it) if it.part.is_none() => match it.attribute {
                Some(attribute) => it.facts().is_list(attribute),
                None => it.declaration.is_some() && it.is_all_instances(),
            },
            _ => option.variable().is_some_and(is_declared_list),
        })
    }

    /// Whether it comes from a module or a state that is out of sight, and so may be of any type.
    pub fn is_remote_output(self) -> bool {
        matches!(self, Value::Reference(it) if it.section == Section::Module || it.part.is_some() || it.facts().schema.is_none())
    }

    /// The calls of a function that it is made from.
    pub fn calls_to(self, function: &str) -> Vec<Expr<'p>> {
        let calls = self.ingredients().into_iter().filter_map(|value| match value {
            Value::Unknown(Unknown { cause: Cause::Function(name, call), .. }) if *name == function => *call,
            _ => None,
        });
        calls.collect()
    }

    /// Whether this value or collection holds everything that `other` can be.
    pub fn contains(self, other: Value) -> bool {
        let (held, wanted) = (self.leaves(), other.leaves());
        let is_held = |wanted: &Value| held.iter().any(|held| held.equals(*wanted));
        self.certain_items().iter().any(|item| item.equals(other)) || !wanted.is_empty() && wanted.iter().all(is_held)
    }

    /// For a message: the string with `…` for its gaps, unless anything sensitive has been read.
    pub fn shown(self) -> String {
        const MAX_SHOWN: usize = 120;
        let text = self.with_gaps("…");
        let cut = if text.chars().count() > MAX_SHOWN { "…" } else { "" };
        shown(&format!("{}{cut}", String::from_iter(text.chars().take(MAX_SHOWN))))
    }

    fn variable(self) -> Option<Block<'p>> {
        if let Value::Unknown(Unknown { cause: Cause::Variable(site), .. }) = self { site.block() } else { None }
    }
}

/// For a message: text that was worked out from a value. Every such text must go through here.
pub fn shown(text: &str) -> String {
    if Reads::so_far().contains(Reads::SENSITIVE) { "(sensitive)".to_owned() } else { format!("`{text}`") }
}
