//! The conditions under which code runs. A cycle counts only if all of its edges can exist together.

use std::rc::Rc;

/// Says that a value, whose identity is `subject`, is truthy or equals a literal; or with `holds` false, the opposite.
#[derive(Debug, Clone)]
pub struct Guard {
    pub subject: usize,
    pub equals: Option<Rc<str>>,
    pub holds: bool,
    /// How many loops were running when the condition was tested.
    pub loops: usize,
}

impl Guard {
    pub fn negated(&self) -> Self {
        Self { holds: !self.holds, ..self.clone() }
    }

    pub fn excludes(&self, other: &Self) -> bool {
        let both_are_literals = self.equals.is_some() && other.equals.is_some();
        self.subject == other.subject
            && if self.equals == other.equals {
                self.holds != other.holds
            } else {
                both_are_literals && self.holds && other.holds
            }
    }
}

pub fn are_compatible(these: &[Guard], those: &[Guard]) -> bool {
    !these.iter().any(|this| those.iter().any(|that| this.excludes(that)))
}
