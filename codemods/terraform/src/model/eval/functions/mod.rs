//! Terraform's functions. Each gives `None` where it can't tell, and the call is then an unknown value.

mod collections;
mod encoding;
mod files;
mod maps;
mod numbers;
mod strings;

use iacfix_grammars::hcl::Call;

use crate::model::reads::Reads;
use crate::model::{Cause, Expr, Length, Value};

/// These take choices as they are. Any other is called for each option of an argument.
const TAKE_CHOICES: [&str; 7] = ["concat", "merge", "format", "jsonencode", "setunion", "templatefile", "length"];
/// The calls that one call may become in that way.
const MAX_CALLS: usize = 64;

impl<'p> Expr<'p> {
    pub(super) fn function(self, call: &'p Call) -> Value<'p> {
        let project = self.module().project();
        let name = call.name.strip_prefix("core::").unwrap_or(&call.name);
        if matches!(name, "try" | "can") {
            return self.attempt(call, name == "can");
        }
        let mut arguments: Vec<_> = call.arguments.iter().map(|argument| self.at(argument).evaluate()).collect();
        if let Some(last) = arguments.pop_if(|_| call.expands) {
            match last.items() {
                Some(items) => arguments.extend(items),
                None => return self.expanded_call(name, arguments, last),
            }
        }
        if arguments.iter().any(|argument| matches!(argument, Value::Failed)) {
            return Value::Failed;
        }
        let calls = arguments.iter().try_fold(1_usize, |count, argument| count.checked_mul(argument.option_count()));
        if TAKE_CHOICES.contains(&name) || calls.is_none_or(|calls| calls > MAX_CALLS) {
            return self.apply(name, &arguments);
        }
        project.deeper(|| self.apply_to_options(name, &arguments))
    }

    fn apply_to_options(self, name: &'p str, arguments: &[Value<'p>]) -> Value<'p> {
        let Some(at) = arguments.iter().position(|argument| matches!(argument, Value::Either(_))) else {
            return self.apply(name, arguments);
        };
        self.module().project().each_option(arguments[at], &|option| {
            self.apply_to_options(name, &[&arguments[..at], &[option], &arguments[at + 1..]].concat())
        })
    }

    fn apply(self, name: &'p str, arguments: &[Value<'p>]) -> Value<'p> {
        let function = Function { call: self, name, arguments };
        if let ("sensitive" | "nonsensitive" | "ephemeralasnull", [value]) = (name, arguments) {
            Reads::SENSITIVE.note();
            return *value;
        }
        (function.of_maps().or_else(|| function.of_collections()).or_else(|| function.of_strings()))
            .or_else(|| function.of_numbers().or_else(|| function.of_encodings()).or_else(|| function.of_files()))
            .or_else(|| self.terragrunt_function(name, arguments))
            .unwrap_or_else(|| function.unknown())
    }

    /// `f(a, rest...)`, where the length of `rest` is not known.
    fn expanded_call(self, name: &'p str, mut arguments: Vec<Value<'p>>, rest: Value<'p>) -> Value<'p> {
        let project = self.module().project();
        let whole = project.operation("...", &[project.literal(name, None), project.list(arguments.clone()), rest]);
        if !matches!(name, "merge" | "concat") {
            return whole;
        }
        let nothing = if name == "merge" { project.map(Vec::new(), None) } else { project.list([]) };
        arguments.push(project.either(whole, project.possible_elements(rest).into_iter().chain([nothing])));
        if name == "merge" { project.merged(&arguments, whole) } else { project.concatenated(&arguments, whole, false) }
    }

    fn attempt(self, call: &'p Call, only_asks: bool) -> Value<'p> {
        let project = self.module().project();
        let mut options = Vec::new();
        for argument in &call.arguments {
            let (value, may_fail) = project.trying(|| self.at(argument).evaluate());
            match (value, may_fail, only_asks) {
                (Value::Failed, _, true) => return Value::Bool(false),
                (_, false, true) => return Value::Bool(true),
                (_, true, true) => return project.operation("can", &[value]),
                (Value::Failed, ..) => continue,
                _ => options.push(value),
            }
            if !may_fail {
                break;
            }
        }
        let selector = project.trying(|| project.operation("can", &options[..options.len().min(1)])).0;
        project.either(selector, options)
    }
}

/// One call, with its arguments evaluated.
#[derive(Clone, Copy)]
struct Function<'a, 'p> {
    call: Expr<'p>,
    name: &'p str,
    arguments: &'a [Value<'p>],
}

impl<'p> Function<'_, 'p> {
    fn project(self) -> &'p crate::model::Project<'p> {
        self.call.module().project()
    }

    fn unknown(self) -> Value<'p> {
        self.unknown_text(Length::default())
    }

    fn unknown_text(self, length: Length) -> Value<'p> {
        self.project().unknown_text(Cause::Function(self.name, Some(self.call)), self.arguments, length)
    }

    fn text(self, at: usize) -> Option<&'p str> {
        self.project().known(*self.arguments.get(at)?)
    }

    fn int(self, at: usize) -> Option<i64> {
        self.arguments.get(at)?.as_int()
    }

    fn count(self, at: usize) -> Option<usize> {
        usize::try_from(self.int(at)?).ok()
    }

    /// The elements of a list of strings that is wholly known.
    fn texts(self, at: usize) -> Option<Vec<&'p str>> {
        self.arguments.get(at)?.items()?.into_iter().map(|item| self.project().known(item)).collect()
    }
}
