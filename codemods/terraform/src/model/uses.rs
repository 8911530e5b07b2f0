//! Where a resource's values end up: the opposite direction to a trace.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Attribute, Block, Expr, Name, Reference, Section, Site, closure, distinct};

/// An argument whose value is made from the resource.
#[derive(Clone, Copy)]
pub struct Use<'p> {
    /// A resource, a data source, a call of a remote module or an output of a root module.
    pub user: Block<'p>,
    pub attribute: Attribute<'p>,
    pub reference: Reference<'p>,
}

/// One block's uses, by the address of what it uses.
pub(super) type Holdings<'p> = HashMap<String, Vec<Use<'p>>>;

impl<'p> Block<'p> {
    /// Every use, through locals, outputs and module calls. `depends_on` is not a use.
    pub fn uses(self) -> Vec<Use<'p>> {
        self.uses_where(|_| true)
    }

    /// The uses by resources of these types. Other resources are not parsed.
    pub fn uses_by(self, kinds: &[&str]) -> Vec<Use<'p>> {
        self.uses_where(|user| user.section() == Section::Resource && kinds.contains(&user.kind()))
    }

    /// The resources of these types that have an `argument` made from this one.
    pub fn referred_to_by(self, kinds: &[&str], argument: &str) -> Vec<Self> {
        distinct(
            self.uses_by(kinds).into_iter().filter(|found| found.attribute.name() == argument).map(|found| found.user),
        )
    }

    /// The same, and those in its module whose `argument` repeats the value of this one's `name`.
    pub fn named_by(self, name: &str, kinds: &[&str], argument: &str) -> Vec<Self> {
        let referring = self.referred_to_by(kinds, argument).into_iter();
        let repeats =
            |other: &Self| self.value(name).zip(other.value(argument)).is_some_and(|(own, given)| own.equals(given));
        distinct(referring.chain(self.module().resources(kinds).into_iter().filter(repeats)))
    }

    /// Every place in its module that names this block, with the attribute that holds it. `depends_on` counts.
    pub fn mentions(self) -> Vec<(Attribute<'p>, Expr<'p>)> {
        let sites = self.module().mentioning(self.address()).filter(|&site| site != self.site);
        let attributes = sites
            .flat_map(|site| site.local().into_iter().chain(site.block().into_iter().flat_map(Self::all_attributes)));
        let names_it = |expr: &Expr<'p>| match expr.mention().map(|mention| mention.name) {
            Some(Name::Object(reference)) => reference.names(self),
            // Terraform 0.11 quotes the addresses in `depends_on`.
            _ => expr.literal() == Some(self.address()),
        };
        attributes
            .flat_map(|attribute| {
                attribute.value().descendants().into_iter().filter(names_it).map(move |expr| (attribute, expr))
            })
            .collect()
    }

    /// Text search finds the candidates, and a trace of each confirms it.
    fn uses_where(self, wanted: impl Fn(Site<'p>) -> bool) -> Vec<Use<'p>> {
        let users = self.site.possible_users().into_iter().filter(|&site| wanted(site));
        let uses = users
            .filter_map(Site::block)
            .flat_map(|user| user.holdings().get(self.address()).cloned().unwrap_or_default());
        uses.filter(|found| found.reference.names(self)).collect()
    }

    fn holdings(self) -> Rc<Holdings<'p>> {
        let cache = &self.module().project().holdings;
        if let Some(known) = cache.borrow().get(&self) {
            return known.clone();
        }
        let mut holdings = Holdings::new();
        for attribute in self.all_attributes().into_iter().filter(|attribute| attribute.name() != "depends_on") {
            for reference in attribute.value().sources() {
                holdings.entry(reference.address()).or_default().push(Use { user: self, attribute, reference });
            }
        }
        cache.borrow_mut().entry(self).or_insert(Rc::new(holdings)).clone()
    }
}

impl Site<'_> {
    /// The blocks that may end up with a value from this declaration, judged by their text alone.
    pub fn possible_users(self) -> Vec<Self> {
        let mut reached = closure(readers(self), |site| if is_user(site) { Vec::new() } else { readers(site) });
        reached.retain(|&site| site != self && is_user(site));
        reached
    }
}

/// Whether values end here, and are not passed on.
fn is_user(site: Site) -> bool {
    match site.section() {
        Section::Resource | Section::Data => true,
        Section::Module => site.called_module(None).is_none(),
        Section::Output => site.module.callers().is_empty(),
        Section::Local | Section::Variable | Section::Other => false,
    }
}

/// The declarations that may read this one's value. A local module's call stands for its variables.
fn readers(site: Site) -> Vec<Site> {
    let mentions = match site.section() {
        Section::Output => {
            site.module.callers().iter().flat_map(|call| call.module.mentioning(call.address())).collect()
        }
        Section::Other => Vec::new(),
        _ => site.module.mentioning(site.address()).collect::<Vec<_>>(),
    };
    let (calls, mut readers): (Vec<_>, Vec<_>) =
        mentions.into_iter().partition(|reader| reader.section() == Section::Module);
    for call in calls {
        match call.called_module(None).zip(call.block()) {
            None => readers.push(call),
            Some((module, block)) => {
                // An argument may get the value through `each`, or under any name in a chain of outputs.
                let may_carry = |value: Expr| {
                    value.varies_by_instance()
                        || site.section() == Section::Output
                        || value.text().contains(site.name())
                };
                let passed = block
                    .attributes()
                    .filter(|argument| argument.value().literal().is_none() && may_carry(argument.value()));
                readers.extend(passed.flat_map(|argument| module.declared(&format!("var.{}", argument.name()))));
            }
        }
    }
    readers
}
