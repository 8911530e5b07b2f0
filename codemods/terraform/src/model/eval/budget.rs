//! The limits that make every evaluation end, and the state that `try` needs.

use std::cell::Cell;

use crate::model::reads::Memo;
use crate::model::{Project, Value, with_stack};

/// Locals can chain without limit.
const MAX_DEPTH: usize = 1000;
/// For one rule on one block.
const MAX_STEPS: usize = 2_000_000;
/// For all the values of one module's check.
const MAX_ARENA_BYTES: usize = 256 << 20;

#[derive(Default)]
pub struct Budget {
    depth: Cell<usize>,
    steps: Cell<usize>,
    is_trying: Cell<bool>,
    may_fail: Cell<bool>,
}

impl<'p> Project<'p> {
    /// Starts the count of steps afresh.
    pub fn renew_budget(&self) {
        self.budget.steps.set(0);
        self.budget.depth.set(0);
    }

    /// Takes one step, one level down.
    pub fn deeper(&'p self, work: impl FnOnce() -> Value<'p>) -> Value<'p> {
        let Budget { depth, steps, .. } = &self.budget;
        steps.update(|steps| steps + 1);
        if depth.get() >= MAX_DEPTH || steps.get() > MAX_STEPS || self.arena.bytes() > MAX_ARENA_BYTES {
            return self.exhausted();
        }
        depth.update(|depth| depth + 1);
        let value = if depth.get().is_multiple_of(8) { with_stack(work) } else { work() };
        depth.update(|depth| depth.saturating_sub(1));
        value
    }

    /// A value that several expressions share. A failure in it is none of the business of a `try` around one of them.
    pub fn remembered(&'p self, memo: &Memo<Value<'p>>, work: impl FnOnce() -> Value<'p>) -> Value<'p> {
        let Budget { is_trying, may_fail, .. } = &self.budget;
        let value = memo.get(|| {
            let outer = (is_trying.take(), may_fail.take());
            let value = self.deeper(work);
            is_trying.set(outer.0);
            may_fail.set(outer.1);
            value
        });
        value.unwrap_or_else(|| self.untraced())
    }

    /// What `work` gives inside `try`, and whether it may fail all the same.
    pub fn trying(&self, work: impl FnOnce() -> Value<'p>) -> (Value<'p>, bool) {
        let Budget { is_trying, may_fail, .. } = &self.budget;
        let outer = (is_trying.replace(true), may_fail.take());
        let value = work();
        is_trying.set(outer.0);
        (value, may_fail.replace(outer.1))
    }

    /// Whether no evaluation is under way.
    pub fn is_idle(&self) -> bool {
        self.budget.depth.get() == 0 && self.may_keep_answers()
    }

    /// Not inside `try`, which must see each failure, nor once a check has used up its steps.
    pub fn may_keep_answers(&self) -> bool {
        !self.is_trying() && self.budget.steps.get() < MAX_STEPS
    }

    pub fn is_trying(&self) -> bool {
        self.budget.is_trying.get()
    }

    pub fn note_may_fail(&self) {
        self.budget.may_fail.set(true);
    }

    /// A value past the limits must not take more memory, nor equal another.
    fn exhausted(&'p self) -> Value<'p> {
        self.note_may_fail();
        if self.arena.bytes() > 2 * MAX_ARENA_BYTES { Value::Failed } else { self.untraced() }
    }
}
