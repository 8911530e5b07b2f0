//! What an expression can hold. Each answer covers every caller in sight, and says so when it is incomplete.

use super::shapes::{Shape, Slot};
use super::{Block, Expr, Fragment, Reference, Section, closure, distinct};

/// Strings built from strings can double at each step.
const MAX_CONSTANT_PIECES: usize = 256;

/// Attributes that their providers mark as sensitive.
const SECRETS: [(&str, &str); 4] = [
    ("aws_ssm_parameter", "value"),
    ("aws_ssm_parameters_by_path", "values"),
    ("aws_secretsmanager_secret_version", "secret_string"),
    ("random_password", "result"),
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value<'p> {
    Literal(&'p str),
    Reference(Reference<'p>),
    /// The result of a template, an operator or a function such as `format`.
    Computed(Expr<'p>),
    /// A variable that no caller in sight sets, an undeclared name, or a cycle.
    Unknown,
}

impl<'p> Expr<'p> {
    /// The single values that this can hold, inside collections too. `null` and `""` stand for nothing, and are left out.
    pub fn trace(self) -> Vec<Value<'p>> {
        let values = closure(self.shapes().to_vec(), contents).into_iter().filter_map(|shape| match shape {
            Shape::Literal(literal) => literal.literal().filter(|text| !text.is_empty()).map(Value::Literal),
            Shape::Reference(reference) if reference.called_module().is_none() => Some(Value::Reference(reference)),
            Shape::Computed(expr) => Some(Value::Computed(expr)),
            Shape::Unknown => Some(Value::Unknown),
            _ => None,
        });
        distinct(values)
    }

    /// Whether this literal is among the traced values.
    pub fn may_be(self, literal: &str) -> bool {
        self.trace().iter().any(|value| matches!(value, Value::Literal(text) if *text == literal))
    }

    /// The references among the traced values. There may be other values too.
    pub fn references(self) -> Vec<Reference<'p>> {
        let references = self.trace().into_iter().filter_map(|value| match value {
            Value::Reference(reference) => Some(reference),
            _ => None,
        });
        references.collect()
    }

    /// The reference that this always is. Not one inside a list, one that may be null, or one that a caller passes.
    pub fn only_reference(self) -> Option<Reference<'p>> {
        if let [Shape::Reference(reference)] = self.shapes()[..] { Some(reference) } else { None }
    }

    /// The same, but it may also be nothing, as in `one(x.y[*].id)` or `try(x.y[0].id, "")`.
    pub fn optional_reference(self) -> Option<Reference<'p>> {
        let is_own = !self.shapes().iter().any(|shape| matches!(shape, Shape::Input { .. } | Shape::Collection(_)));
        if let ([Value::Reference(reference)], true) = (&self.trace()[..], is_own) { Some(*reference) } else { None }
    }

    /// The declared resources of these types among the traced values.
    pub fn resources(self, kinds: &[&str]) -> Vec<Block<'p>> {
        distinct(self.references().into_iter().filter(|held| held.is_resource(kinds)).filter_map(Reference::block))
    }

    /// The references that the value is made from, also through templates and any function.
    pub fn sources(self) -> Vec<Reference<'p>> {
        let references = self.origins().into_iter().filter_map(|shape| match shape {
            Shape::Reference(reference) if reference.called_module().is_none() => Some(reference),
            _ => None,
        });
        references.collect()
    }

    /// The calls of a function that the value is made from.
    pub fn calls_to(self, function: &str) -> Vec<Self> {
        let calls = self.origins().into_iter().filter_map(|shape| match shape {
            Shape::Computed(expr) if expr.call().is_some_and(|(name, _)| name == function) => Some(expr),
            _ => None,
        });
        calls.collect()
    }

    /// Whether it is made from a sensitive variable, from a stored secret or from `sensitive()`.
    pub fn is_sensitive(self) -> bool {
        let is_marked = |shape: Shape<'p>| match shape {
            Shape::Reference(Reference { kind, attribute: Some(attribute), .. }) => {
                SECRETS.contains(&(kind, attribute))
            }
            Shape::Input { variable, .. } => {
                variable.block().and_then(|block| block.value("sensitive")?.as_bool()) == Some(true)
            }
            _ => false,
        };
        self.origins().into_iter().any(is_marked) || !self.calls_to("sensitive").is_empty()
    }

    /// The one value that it always has, through locals and templates. A variable is never constant.
    pub fn constant(self) -> Option<String> {
        let (mut text, mut open) = (String::new(), vec![Fragment::Value(self)]);
        for _ in 0..MAX_CONSTANT_PIECES {
            match open.pop() {
                None => return Some(text),
                Some(Fragment::Text(piece)) => text.push_str(piece),
                Some(Fragment::Value(expr)) => match expr.shapes()[..] {
                    [Shape::Literal(literal)] => text.push_str(literal.literal()?),
                    [Shape::Computed(template)] if template.fragments().len() > 1 => {
                        open.extend(template.fragments().into_iter().rev())
                    }
                    _ => return None,
                },
            }
        }
        None
    }

    /// The pieces of a string, with the locals in it spelled out as far as they are templates.
    pub fn pieces(self) -> Vec<Fragment<'p>> {
        let (mut pieces, mut open) = (Vec::new(), vec![Fragment::Value(self)]);
        for _ in 0..MAX_CONSTANT_PIECES {
            match open.pop() {
                None => break,
                Some(Fragment::Value(value)) => match value.defined().fragments()[..] {
                    [only] => pieces.push(only),
                    ref several => open.extend(several.iter().rev()),
                },
                Some(text) => pieces.push(text),
            }
        }
        pieces.into_iter().chain(open.into_iter().rev()).collect()
    }

    /// A constant bool, quoted or not.
    pub fn as_bool(self) -> Option<bool> {
        self.constant()?.parse().ok()
    }

    /// A constant integer, quoted or not.
    pub fn as_int(self) -> Option<i64> {
        self.constant()?.parse().ok()
    }

    /// The most elements that this collection can have, whoever calls the module.
    pub fn max_length(self) -> Option<usize> {
        let shapes = self.shapes();
        let longest = shapes.iter().try_fold(0, |longest: usize, shape| match shape {
            Shape::Collection(collection) => Some(longest.max(collection.max_length?)),
            Shape::Null => Some(longest),
            _ => None,
        });
        longest.filter(|_| !shapes.is_empty())
    }

    /// Whether it can be `null` or `""`, by a condition or by a variable's default.
    pub fn may_be_unset(self) -> bool {
        let is_unset = |value: Self| value.is_null() || value.literal() == Some("");
        self.shapes().iter().any(|shape| match *shape {
            Shape::Null => true,
            Shape::Literal(literal) => is_unset(literal),
            Shape::Input { variable, is_whole: true } => variable
                .block()
                .and_then(|block| block.attribute("default"))
                .is_some_and(|default| is_unset(default.value())),
            _ => false,
        })
    }

    /// The elements of a list that is written in place, if each is certainly one value: not a list, and never unset.
    pub fn single_elements(self) -> Option<Vec<Self>> {
        self.elements()
            .filter(|elements| elements.iter().all(|element| !element.may_be_list() && !element.may_be_unset()))
    }

    /// Whether it is declared or traced as a list or a set.
    pub fn may_be_list(self) -> bool {
        let is_declared_list = |variable: Block| match (variable.value("type"), variable.value("default")) {
            (Some(kind), _) => {
                ["list", "set", "tuple"].iter().any(|name| kind.text().trim_matches('"').starts_with(name))
            }
            // Terraform 0.11 takes the type from the default.
            (None, default) => default.is_some_and(|default| default.elements().is_some()),
        };
        self.shapes().iter().any(|shape| match shape {
            Shape::Collection(collection) => !collection.is_map,
            // No schema is in sight, so a plural such as `names` or `azs` has to do.
            Shape::Reference(Reference { attribute: Some(name), .. }) => {
                name.ends_with('s')
                    && !name.ends_with("ss")
                    && !name.ends_with("us")
                    && self.text().trim_end_matches(['}', '"']).ends_with(name)
            }
            Shape::Input { variable, is_whole: true } => variable.block().is_some_and(is_declared_list),
            _ => false,
        })
    }

    /// The entries of this map whose keys are known, through locals, `merge` and callers. A key can repeat when the
    /// map has several forms; of those in one form, only the one that wins is given.
    pub fn known_entries(self) -> Vec<(&'p str, Self)> {
        let mut found = Vec::new();
        for shape in self.shapes().iter() {
            let Shape::Collection(map) = shape else { continue };
            for (at, (slot, held)) in map.entries.iter().enumerate() {
                let is_last = !map.entries[at + 1..].iter().any(|(later, _)| later == slot);
                if let (Slot::Key(key), true) = (slot, is_last) {
                    found.extend(held.exprs().into_iter().map(|value| (*key, value)));
                }
            }
        }
        found
    }

    fn origins(self) -> Vec<Shape<'p>> {
        closure(self.shapes().to_vec(), |shape| match shape {
            Shape::Computed(expr) if expr.mention().is_none() => {
                expr.node.children().into_iter().flat_map(|input| expr.at(input).shapes().to_vec()).collect()
            }
            _ => contents(shape),
        })
    }
}

/// What is inside a collection, or a local module.
fn contents(shape: Shape) -> Vec<Shape> {
    match shape {
        Shape::Collection(_) => shape.elements(),
        Shape::Reference(call) if call.section == Section::Module && call.called_module().is_some() => shape.elements(),
        _ => Vec::new(),
    }
}
