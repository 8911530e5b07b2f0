//! controller-gen's copy of a list or map field:
//!
//! ```go
//! if in.Field != nil {
//!     in, out := &in.Field, &out.Field
//!     *out = make([]T, len(*in))
//!     …
//! }
//! ```

use std::ops::Range;

use iacfix_grammars::go::{AssignmentStatement, IfStatement, ShortVarDeclaration, Syntax};

use super::rewrite::Use;
use crate::go::{Call, Patch, Site};

pub(super) struct DeepCopy<'p> {
    /// From `make` on.
    statements: Range<usize>,
    ty: &'p str,
}

impl<'p> DeepCopy<'p> {
    /// The use that `&in.Field` or `&out.Field` is, if it is part of this pattern.
    pub fn starting_with(address: Site<'p>) -> Option<Use<'p>> {
        let aliases = ShortVarDeclaration::cast(address.node.parent()?.parent()?)?;
        let name = address.text().rsplit('.').next()?;
        let statements: Vec<_> = aliases.parent()?.children().collect();
        let guard = IfStatement::cast(aliases.parent()?.parent()?.parent()?)?;
        let allocation = AssignmentStatement::cast(*statements.get(1)?)?;
        let call = Call::cast(address.to(allocation.right()?.children().next()?))?;
        let reads = |node: Syntax, code: &str| address.text_of(node).split_whitespace().eq(code.split(' '));
        let is_generated = reads(guard.condition()?, &format!("in.{name} != nil"))
            && reads(statements[0], &format!("in, out := &in.{name}, &out.{name}"))
            && reads(allocation.left()?.into(), "*out")
            && address.file.text[statements.last()?.range().end..guard.range().end].contains('\n');
        match call.name() {
            _ if !is_generated => None,
            "make" if address.text().starts_with("&in") => {
                let statements = allocation.range().start..statements.last()?.range().end;
                Some(Use::DeepCopy(Self { statements, ty: call.argument(0)?.text() }))
            }
            // `&in.Field` stands for both addresses, and a copy that starts with `new` is a pointer's already.
            "make" | "new" => Some(Use::Unchanged),
            _ => None,
        }
    }

    pub fn follow_pointer(self, patch: &mut Patch) {
        let allocation = format!("*out = new({})", self.ty);
        patch.enclose(self.statements, &[&allocation, "if **in != nil {", "\tin, out := *in, *out"]);
    }
}
