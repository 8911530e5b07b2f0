//! What a use becomes.

use iacfix_grammars::go::{AssignmentStatement, Syntax};

use super::deep_copy::DeepCopy;
use super::{Cause, Helper};
use crate::api::Collection;
use crate::go::{Call, Patch, Site, nodes, with_parentheses};

pub(super) enum Use<'p> {
    /// Means the same for a pointer: a nil check, a nil assignment, or a copy between two pointers.
    Unchanged,
    /// Goes through a helper already, since generation leaves hand-written files as they are.
    Wrapped(Helper),
    Read,
    Assign {
        statement: AssignmentStatement<'p>,
        value: Syntax<'p>,
    },
    /// Is given the first result of this call: `x.Field, err = f()`.
    AssignResult(Syntax<'p>),
    /// Is given this value in a composite literal.
    Initialise(Syntax<'p>),
    /// Is given another field's value, through this call to the getter. Now the pointer itself can be copied.
    CopiesFrom(Call<'p>),
    /// Is given to another field, through this call to the setter. Now the pointer itself can be copied.
    BecomesCopy(Syntax<'p>),
    /// `x.Field[key] = value`
    WriteEntry,
    /// `delete(x.Field, key)` or `clear(x.Field)`, and the helper that takes the built-in's place.
    Shrink(Call<'p>, Helper),
    DeepCopy(DeepCopy<'p>),
    Refused(Cause),
}

impl<'p> Use<'p> {
    /// Rewrites the use at `field`, and returns the helper that it calls afterwards.
    pub fn rewrite(self, field: Site<'p>, collection: Collection, patch: &mut Patch) -> Result<Option<Helper>, Cause> {
        let range = field.node.range();
        Ok(match self {
            Self::Unchanged => None,
            Self::Wrapped(helper) => Some(helper),
            Self::Read => Some(wrap(field.node, Helper::Get, "", patch)),
            Self::Assign { statement, value } => Some(assign(field, statement, value, collection, patch)?),
            Self::AssignResult(call) if can_repeat(field) => {
                Some(wrap(call, Helper::put_result(collection), &format!("{})(", field.text()), patch))
            }
            Self::AssignResult(_) => return Err(Cause::IndirectAssignment),
            Self::Initialise(value) => {
                patch.tighten(value);
                Some(wrap(value, Helper::put(collection), "nil, ", patch))
            }
            Self::CopiesFrom(getter) => {
                getter.arguments.iter().for_each(|other| patch.unwrap(getter.whole.node.range(), other.range()));
                None
            }
            Self::BecomesCopy(setter) => {
                patch.unwrap(setter.range(), range);
                None
            }
            Self::WriteEntry => Some(wrap(field.node, Helper::Entries, "&", patch)),
            Self::Shrink(call, helper) => {
                patch.replace(call.callee.node.range(), helper.name());
                patch.insert(range.start, "&");
                Some(helper)
            }
            Self::DeepCopy(copy) => {
                copy.follow_pointer(patch);
                None
            }
            Self::Refused(cause) => return Err(cause),
        })
    }
}

fn assign(
    field: Site,
    statement: AssignmentStatement,
    value: Syntax,
    collection: Collection,
    patch: &mut Patch,
) -> Result<Helper, Cause> {
    patch.tighten(value);
    if can_repeat(field) {
        return Ok(wrap(value, Helper::put(collection), &format!("{}, ", field.text()), patch));
    }
    if statement.left().is_some_and(|left| left.children().count() > 1) {
        return Err(Cause::IndirectAssignment);
    }
    patch.replace(with_parentheses(field.node).range().end..value.range().start, ", ");
    Ok(wrap(statement.into(), Helper::set(collection), "&", patch))
}

fn wrap(node: Syntax, helper: Helper, before: &str, patch: &mut Patch) -> Helper {
    patch.wrap(node.range(), &format!("{}({before}", helper.name()));
    helper
}

/// Whether `x.Field` can be written a second time: it has no side effect, and no other use of the field inside.
fn can_repeat<'p>(field: Site<'p>) -> bool {
    let name = field.text().rsplit('.').next();
    let is_inert = |node| match node {
        Syntax::CallExpression(_) | Syntax::TypeConversionExpression(_) => {
            Call::cast(field.to(node)).is_some_and(|call| call.name() == "len" || call.name() == Helper::Get.name())
        }
        Syntax::UnaryExpression(it) => it.operator() != Some("<-"),
        Syntax::FieldIdentifier(it) => Some(field.text_of(it)) != name || it.range().end == field.node.range().end,
        _ => true,
    };
    !field.text().contains('\n') && nodes(field.node).all(is_inert)
}
