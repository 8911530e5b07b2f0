//! What an expression evaluates to: a value that may be known only in part.
//!
//! Values live in the project's arena and are free to copy. Whatever a value claims is certain.

mod build;
mod collections;
mod contents;
mod identity;
mod reference;
mod text;

use std::borrow::Cow;
use std::ops::Range;

use iacfix_engine::Location;

pub use self::collections::{Entry, List, Map, Rest, Slot};
pub use self::identity::Identity;
pub use self::reference::{Key, Reference, Sameness};
pub use self::text::{Length, Piece, Text};
use super::reads::Memo;
use super::{Expr, File, Site};

#[derive(Clone, Copy)]
pub enum Value<'p> {
    Null,
    Bool(bool),
    Number(f64, Option<&'p Origin<'p>>),
    Text(&'p Text<'p>),
    List(&'p List<'p>),
    Map(&'p Map<'p>),
    /// A resource, a data source or a module, or an attribute of one.
    Reference(&'p Reference<'p>),
    Either(&'p Either<'p>),
    Unknown(&'p Unknown<'p>),
    /// Evaluation certainly fails.
    Failed,
}

/// One of several values.
pub struct Either<'p> {
    /// What chooses among them.
    pub selector: Value<'p>,
    /// Whether there are two options, for a selector that is true and one that is false.
    pub is_conditional: bool,
    pub options: &'p [Value<'p>],
    /// How many there are, with those of the options that are choices too.
    count: u16,
    identity: Memo<Identity>,
}

pub struct Unknown<'p> {
    pub cause: Cause<'p>,
    pub inputs: &'p [Value<'p>],
    /// How long it is, if it is a string.
    pub length: Length,
    identity: Memo<Identity>,
}

#[derive(Clone, Copy)]
pub enum Cause<'p> {
    /// A variable that nothing in sight sets.
    Variable(Site<'p>),
    /// A function that is not computed, or whose inputs are not known, with its call.
    Function(&'p str, Option<Expr<'p>>),
    /// An operator, or a step into the first input: `.` for a key, `element` or `key` for any one of them.
    Operation(&'static str),
    /// The path of a folder of the project, as the machine that runs the plan will have it.
    Folder(&'p str),
    Workspace,
    /// A loop, a limit, or a name that is not declared.
    Untraced,
}

/// Where a literal is written.
#[derive(Clone, Copy)]
pub struct Origin<'p> {
    pub file: &'p File<'p>,
    /// `None` in a file that a function reads.
    pub site: Option<Site<'p>>,
    pub start: usize,
    pub end: usize,
}

impl<'p> Origin<'p> {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }

    pub fn source(self) -> &'p str {
        &self.file.text[self.range()]
    }

    pub fn location(self) -> Location {
        self.site.map_or_else(|| self.file.location(self.range()), |site| site.location(self.range()))
    }
}

impl<'p> Value<'p> {
    /// A string, number or bool that is wholly known, as the string that Terraform would convert it to.
    pub fn known(self) -> Option<Cow<'p, str>> {
        match self.resolved() {
            Self::Text(text) => text.whole.map(Cow::Borrowed),
            Self::Number(number, _) => Some(number.to_string().into()),
            Self::Bool(value) => Some(if value { "true" } else { "false" }.into()),
            _ => None,
        }
    }

    pub fn as_bool(self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(value),
            _ => match &*self.known()? {
                "true" | "1" => Some(true),
                "false" | "0" => Some(false),
                _ => None,
            },
        }
    }

    pub fn as_number(self) -> Option<f64> {
        match self {
            Self::Number(number, _) => Some(number),
            _ => self.known()?.parse().ok().filter(|number: &f64| number.abs() < MAX_EXACT_NUMBER),
        }
    }

    pub fn as_int(self) -> Option<i64> {
        self.as_number().filter(|number| number.fract() == 0.0).map(|number| number as i64)
    }

    pub fn is_null(self) -> bool {
        matches!(self, Self::Null)
    }

    /// With what the source configures in place of each reference to an argument, also in the gaps of a string.
    pub fn resolved(self) -> Self {
        match self {
            Self::Reference(reference) => reference.configured().unwrap_or(self),
            Self::Text(text) if text.whole.is_none() => text.resolved().unwrap_or(self),
            _ => self,
        }
    }

    /// The values that this can be. None of them is an [`Either`].
    pub fn options(self) -> Vec<Self> {
        let mut all = Vec::with_capacity(self.option_count());
        self.visit_options(&mut |option| all.push(option));
        all
    }

    pub fn option_count(self) -> usize {
        match self {
            Self::Either(either) => either.count.into(),
            Self::Failed => 0,
            _ => 1,
        }
    }

    pub(super) fn visit_options(self, visit: &mut impl FnMut(Self)) {
        match self {
            Self::Either(either) => either.options.iter().for_each(|option| option.visit_options(visit)),
            Self::Failed => {}
            _ => visit(self),
        }
    }

    /// The name and inputs of the function or operation that an unknown value is the result of.
    pub fn computed_by(self) -> Option<(&'p str, &'p [Self])> {
        match self {
            Self::Unknown(Unknown { cause: Cause::Function(name, _) | Cause::Operation(name), inputs, .. }) => {
                Some((name, inputs))
            }
            _ => None,
        }
    }
}

/// Terraform's numbers are exact, and floats are only below this.
pub const MAX_EXACT_NUMBER: f64 = 1e15;
