//! How a rule describes itself.

use crate::Kind;

/// What the engine and the command line know of a rule, whatever its language.
pub trait Rule: Sync {
    fn id(&self) -> &'static str;
    /// The first paragraph of the rule's doc comment.
    fn summary(&self) -> &'static str;
    /// The whole doc comment, in Markdown.
    fn manual(&self) -> &'static str;
    /// The kinds that its findings can have. The first is the default.
    fn kinds(&self) -> &'static [Kind];
    fn is_opt_in(&self) -> bool;
    /// The rule runs on a unit only if one of its files holds one of these.
    fn triggers(&self) -> &'static [&'static str];
    /// Marks the other end of a finding that spans files, for when only that end's file is named.
    fn far_ends(&self) -> &'static [&'static str];
    /// The same for an end that is always in the same folder, which spares the search for neighbours.
    fn near_ends(&self) -> &'static [&'static str];
}

/// The part of a rule that its file writes. `C` is the language's type of check function.
pub struct RuleDef<C> {
    pub check: C,
    kinds: &'static [Kind],
    opt_in: bool,
    triggers: &'static [&'static str],
    far_ends: &'static [&'static str],
    near_ends: &'static [&'static str],
}

impl<C> RuleDef<C> {
    pub const fn new(kinds: &'static [Kind], triggers: &'static [&'static str], check: C) -> Self {
        assert!(!kinds.is_empty() && !triggers.is_empty(), "a rule needs a kind and a trigger");
        Self { check, kinds, opt_in: false, triggers, far_ends: &[], near_ends: &[] }
    }

    pub const fn opt_in(mut self) -> Self {
        self.opt_in = true;
        self
    }

    /// See [`Rule::far_ends`].
    pub const fn far_ends(mut self, markers: &'static [&'static str]) -> Self {
        self.far_ends = markers;
        self
    }

    /// See [`Rule::near_ends`].
    pub const fn near_ends(mut self, markers: &'static [&'static str]) -> Self {
        self.near_ends = markers;
        self
    }
}

/// A rule with what `cargo xtask codegen` takes from its file name and doc comment.
pub struct Registered<C> {
    pub id: &'static str,
    pub summary: &'static str,
    pub manual: &'static str,
    pub def: RuleDef<C>,
}

impl<C: Sync> Registered<C> {
    pub fn erased(rules: &'static [Self]) -> Vec<&'static dyn Rule> {
        rules.iter().map(|rule| rule as &dyn Rule).collect()
    }
}

impl<C: Sync> Rule for Registered<C> {
    fn id(&self) -> &'static str {
        self.id
    }

    fn summary(&self) -> &'static str {
        self.summary
    }

    fn manual(&self) -> &'static str {
        self.manual
    }

    fn kinds(&self) -> &'static [Kind] {
        self.def.kinds
    }

    fn is_opt_in(&self) -> bool {
        self.def.opt_in
    }

    fn triggers(&self) -> &'static [&'static str] {
        self.def.triggers
    }

    fn far_ends(&self) -> &'static [&'static str] {
        self.def.far_ends
    }

    fn near_ends(&self) -> &'static [&'static str] {
        self.def.near_ends
    }
}
