//! When a block exists, and how that stands to when another does.

use super::{Block, Formula, Site, Value};

impl<'p> Block<'p> {
    /// What must hold for the block to have an instance, given that what it is in has one.
    pub fn own_presence(self) -> Formula {
        let whole =
            if self.is_top_level() { Self { site: Site { bindings: None, ..self.site }, ..self } } else { self };
        let repeated = whole.repetition_value().map_or(Formula::always(true), Formula::any_of);
        let enabled = self.lifecycle("enabled").filter(|_| self.is_top_level());
        enabled.into_iter().fold(repeated, |all, enabled| all.and(Formula::truth(enabled.evaluate())))
    }

    /// The same, with the calls that lead to it.
    pub fn presence(self) -> Formula {
        Formula::All(self.with_calls().into_iter().map(Self::own_presence).collect())
    }

    /// Whether it certainly has no instances.
    pub fn is_switched_off(self) -> bool {
        self.module().project().indexes.absent.get(self, || self.presence().is_impossible())
    }

    /// Whether it certainly has some, if its module's first call in sight is made.
    pub fn is_always_there(self) -> bool {
        self.presence().not().is_impossible()
    }

    /// Whether the two can never both have instances.
    pub fn excludes(self, other: Block) -> bool {
        self.presence().and(other.presence()).is_impossible()
    }

    /// For a clash between the two. What seems a snippet may be a module in mid-edit, so it proves no block absent.
    pub fn may_meet(self, other: Block) -> bool {
        !self.is_in_other_snippet(other) && !self.excludes(other)
    }

    /// Terraform refuses a folder that declares a resource twice, so its files can only be used apart.
    fn is_in_other_snippet(self, other: Block) -> bool {
        let is_namesake = || self.address() == other.address() && self.site.span() != other.site.span();
        self.module().is(other.module())
            && self.module().folder().is_of_snippets
            && (self.site.file.path != other.site.file.path || is_namesake())
    }

    /// Whether one of the two can have instances, and then the other certainly has some too.
    pub fn coexists_with(self, other: Block) -> bool {
        if self.is_in_other_snippet(other) {
            return false;
        }
        let (own, others) = (self.presence(), other.presence());
        (own.implies(&others) || others.implies(&own)) && !own.and(others).is_impossible()
    }

    /// Whether, for all that the source says, this has an instance for every instance of `other`.
    pub fn exists_for_each(self, other: Self) -> bool {
        let own = self.with_calls();
        let is_matched = |repeated: Self| {
            let all = repeated.repetition_value().map(without_set);
            let goes_over = |block: &Self| {
                let Some(own) = block.repetition_value().map(without_set) else { return false };
                // As in `for_each = aws_ecs_service.all` and `count = length(aws_ecs_service.all)`.
                let counted = if let Some(("length", [counted])) = own.computed_by() { *counted } else { own };
                all.is_some_and(|all| own.equals(all)) || matches!(counted, Value::Reference(it) if it.names(repeated))
            };
            repeated.has_one_instance_at_most() || own.iter().any(goes_over)
        };
        other.presence().implies(&self.presence()) && other.with_calls().into_iter().all(is_matched)
    }
}

/// The list that a set which isn't known was made of.
fn without_set(value: Value) -> Value {
    match value {
        Value::List(list) if let Some(("distinct", [inner])) = list.rest.and_then(|rest| rest.whole.computed_by()) => {
            *inner
        }
        _ => value,
    }
}
