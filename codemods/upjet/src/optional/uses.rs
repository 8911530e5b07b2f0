//! Finds the uses of the targets in a declaration, and tells what each one does.

use iacfix_grammars::go::{AssignmentStatement, ExpressionList, IfStatement, Syntax};
use rustc_hash::FxHashSet;

use super::deep_copy::DeepCopy;
use super::rewrite::Use;
use super::targets::{Target, Targets};
use super::{Cause, Helper, Obstacle, maps};
use crate::api::Collection;
use crate::go::{Call, Shape, Site, Types, Unresolved, nodes, struct_fields, with_parentheses, without_parentheses};

pub(super) enum Sighting<'p> {
    Sure(Target<'p>, Site<'p>, Use<'p>),
    /// Code that may use any of these.
    Unsure(&'p [Target<'p>], Obstacle),
}

pub(super) struct Uses<'a, 'p> {
    pub types: &'a Types<'p>,
    pub targets: &'p Targets<'p>,
}

impl<'p> Uses<'_, 'p> {
    /// Outermost first, which is the order in which calls around them must open.
    pub fn within(&self, declaration: Site<'p>) -> Vec<Sighting<'p>> {
        let mut sightings = Vec::new();
        for site in nodes(declaration.node).map(|node| declaration.to(node)) {
            sightings.extend(self.mention(site));
            sightings.extend(self.conversion(site));
        }
        sightings
    }

    fn mention(&self, site: Site<'p>) -> Option<Sighting<'p>> {
        let (name, value) = match site.node {
            Syntax::SelectorExpression(it) => (site.text_of(it.field()?), None),
            Syntax::QualifiedType(it) => (site.text_of(it.name()?), None),
            Syntax::KeyedElement(it) => (site.text_of(it.key()?), it.value()?.children().next()),
            Syntax::LiteralElement(it) => {
                return Some(Sighting::Sure(
                    self.target_of(site)?,
                    site,
                    self.store(it.children().next()?, site, None),
                ));
            }
            _ => return None,
        };
        let candidates = Some(self.targets.named(name)).filter(|candidates| !candidates.is_empty())?;
        let target = match self.types.field_named_by(site) {
            Ok(field) => self.targets.at(field?)?,
            Err(Unresolved::Broken(error)) => return Some(Sighting::Unsure(candidates, Obstacle::Broken(error))),
            Err(Unresolved::Opaque) => {
                return Some(Sighting::Unsure(candidates, Obstacle::At(site.place(), Cause::UnknownReceiver)));
            }
        };
        let usage = value.map_or_else(|| self.selection(site, target), |value| self.store(value, site, None));
        Some(Sighting::Sure(target, site, usage))
    }

    /// What the code around `x.Field` does with it.
    fn selection(&self, selector: Site<'p>, target: Target) -> Use<'p> {
        let field = selector.to(with_parentheses(selector.node));
        let is_map = target.declared.collection == Collection::Map;
        match field.node.parent() {
            Some(Syntax::UnaryExpression(it)) if it.operator() == Some("&") => address(field.to(it)),
            // A list or map can only be compared with nil. Code that dereferences it was written for the pointer.
            Some(Syntax::BinaryExpression(_) | Syntax::UnaryExpression(_)) => Use::Unchanged,
            Some(Syntax::IndexExpression(entry)) if is_map && maps::is_written(entry) => {
                if self.types.is_addressable(selector) { Use::WriteEntry } else { Use::Read }
            }
            Some(Syntax::ExpressionList(list)) => self.listed(field, list),
            Some(element @ Syntax::LiteralElement(_)) => {
                let pair = element.parent().filter(|parent| matches!(parent, Syntax::KeyedElement(_)));
                self.flow(field, field.to(pair.unwrap_or(element)))
            }
            _ => Call::taking(field).map_or(Use::Read, |(call, position)| self.argument(call, position, is_map)),
        }
    }

    /// A field on either side of an assignment, or in a `return`.
    fn listed(&self, field: Site<'p>, list: ExpressionList<'p>) -> Use<'p> {
        let position = list.children().position(|item| item == field.node).unwrap_or_default();
        match list.parent() {
            Some(Syntax::AssignmentStatement(statement)) => {
                let is_left = statement.left() == Some(list);
                let other = if is_left { statement.right() } else { statement.left() };
                let partner = other.filter(|it| it.children().count() == list.children().count());
                match (is_left, partner.and_then(|other| other.children().nth(position))) {
                    (true, Some(value)) => self.store(value, field, Some(statement)),
                    (true, None) => {
                        self.store_result(field, statement).unwrap_or(Use::Refused(Cause::IndirectAssignment))
                    }
                    (false, Some(destination)) => self.flow(field, field.to(destination)),
                    (false, None) => Use::Read,
                }
            }
            Some(Syntax::RangeClause(_) | Syntax::ReceiveStatement(_)) => Use::Refused(Cause::IndirectAssignment),
            Some(it @ Syntax::ReturnStatement(_)) if self.types.returns_pointer(it, position) => Use::Unchanged,
            _ => Use::Read,
        }
    }

    fn argument(&self, call: Call<'p>, position: usize, is_map: bool) -> Use<'p> {
        let is_addressable = || call.argument(0).is_some_and(|map| self.types.is_addressable(map));
        match (Helper::called_by(&call), call.name(), position) {
            (Some(helper), _, 0) => Use::Wrapped(helper),
            (Some(Helper::Put | Helper::PutMap), _, _) => Use::BecomesCopy(call.whole.node),
            (_, "delete", 0) if is_addressable() => Use::Shrink(call, Helper::Delete),
            (_, "clear", 0) if is_map && is_addressable() => Use::Shrink(call, Helper::Clear),
            (_, "clear", 0) if is_map => Use::Refused(Cause::SharedMap),
            (_, "ptr.Deref", 0) => Use::Unchanged,
            _ if self.types.takes_pointer(call.callee, position) => Use::Unchanged,
            _ => Use::Read,
        }
    }

    /// A field whose value goes to a variable, another field or an element of a literal.
    fn flow(&self, field: Site<'p>, destination: Site<'p>) -> Use<'p> {
        let is_pointer = match self.types.field_named_by(destination) {
            Ok(Some(declared)) => matches!(declared.node.ty(), Some(Syntax::PointerType(_))),
            _ => matches!(self.types.shape_of(destination), Ok(Shape::Pointer(_))),
        };
        if is_pointer || self.is_same_field(field, destination) { Use::Unchanged } else { Use::Read }
    }

    /// A value that goes to a field, by assignment or in a literal.
    fn store(&self, value: Syntax<'p>, field: Site<'p>, statement: Option<AssignmentStatement<'p>>) -> Use<'p> {
        let value = field.to(value);
        let call = Call::cast(value);
        match (call.as_ref().and_then(Helper::called_by), call) {
            (Some(Helper::Get), Some(call)) => return Use::CopiesFrom(call),
            (Some(helper), _) => return Use::Wrapped(helper),
            (_, Some(call)) if call.name() == "ptr.To" => return Use::Unchanged,
            _ => {}
        }
        let is_nil = matches!(without_parentheses(value.node), Syntax::Nil(_));
        if is_nil || self.is_same_field(field, value) || matches!(self.types.shape_of(value), Ok(Shape::Pointer(_))) {
            return Use::Unchanged;
        }
        let target = self.target_of(field).map(|target| target.declared);
        if target.is_some_and(|it| it.collection == Collection::Map && maps::is_filled_elsewhere(value, &it.name)) {
            return Use::Refused(Cause::SharedMap);
        }
        match statement {
            Some(statement) => Use::Assign { statement, value: value.node },
            None => Use::Initialise(value.node),
        }
    }

    /// `x.Field, err = f()`
    fn store_result(&self, field: Site<'p>, statement: AssignmentStatement<'p>) -> Option<Use<'p>> {
        let [first, second] = statement.left()?.children().collect::<Vec<_>>()[..] else { return None };
        let call = Call::cast(field.to(statement.right()?.children().next()?)).filter(|_| first == field.node)?;
        if let Some(helper) = Call::cast(call.callee).as_ref().and_then(Helper::called_by) {
            return Some(Use::Wrapped(helper));
        }
        let is_error = match self.types.declared_result(call.callee, 1) {
            Some(ty) => ty.text() == "error",
            // For a function from elsewhere, Go's conventions must do.
            None => field.text_of(second) == "err",
        };
        match self.types.declared_result(call.callee, 0).map(|ty| ty.node) {
            Some(Syntax::PointerType(_)) => Some(Use::Unchanged),
            _ => is_error.then_some(Use::AssignResult(call.whole.node)),
        }
    }

    /// Converting one struct to another stops compiling when a field changes in only one of them.
    fn conversion(&self, site: Site<'p>) -> Vec<Sighting<'p>> {
        let is_call = matches!(site.node, Syntax::CallExpression(_) | Syntax::TypeConversionExpression(_));
        let Some(call) = Call::cast(site).filter(|call| is_call && call.arguments.len() == 1) else {
            return Vec::new();
        };
        let candidates = self.targets.in_struct(call.name().rsplit(['.', '*']).next().unwrap_or_default());
        if candidates.is_empty() {
            return Vec::new();
        }
        let targets_in = |expression| match self.types.shape_behind(expression) {
            Ok(Shape::Struct(body)) => {
                Some(struct_fields(body.node).filter_map(|it| self.targets.at(body.file.at(it))).collect::<Vec<_>>())
            }
            Ok(_) => None,
            Err(_) => Some(Vec::new()),
        };
        let Some((to, from)) = targets_in(site).zip(call.argument(0).and_then(targets_in)) else { return Vec::new() };
        let is_in = |side: &[Target], target: &Target| side.iter().any(|other| other.field == target.field);
        let lopsided = to.iter().chain(&from).filter(|target| !is_in(&to, target) || !is_in(&from, target));
        lopsided.map(|&target| Sighting::Sure(target, site, Use::Refused(Cause::Conversion))).collect()
    }

    fn is_same_field(&self, a: Site<'p>, b: Site<'p>) -> bool {
        self.target_of(a).zip(self.target_of(b)).is_some_and(|(a, b)| a.field == b.field)
    }

    fn target_of(&self, site: Site<'p>) -> Option<Target<'p>> {
        self.targets.at(self.types.field_named_by(site.to(without_parentheses(site.node))).ok()??)
    }
}

/// Where one target is copied to another. The first of their fixes wraps the copy, and the second unwraps it.
pub(super) fn copies_between_fields(sightings: &[Sighting]) -> Vec<usize> {
    let (mut reads, mut stored) = (FxHashSet::default(), Vec::new());
    for sighting in sightings {
        match sighting {
            Sighting::Sure(_, site, Use::Read) => drop(reads.insert(site.node)),
            Sighting::Sure(_, _, Use::Assign { value, .. } | Use::Initialise(value)) => stored.push(*value),
            _ => {}
        }
    }
    stored.into_iter().filter(|&value| reads.contains(&without_parentheses(value))).map(|it| it.range().start).collect()
}

fn address(address: Site) -> Use {
    if let Some((call, 0)) = Call::taking(address)
        && let Some(helper) = Helper::called_by(&call)
    {
        return Use::Wrapped(helper);
    }
    let mut outwards = std::iter::successors(Some(address.node), |node| node.parent());
    let guard = outwards.find_map(IfStatement::cast);
    let copy = guard.and_then(|guard| DeepCopy::read(address.file.text(), guard.range()));
    match copy.filter(|copy| copy.aliases.contains(&address.node.range().start)) {
        Some(copy) if address.text().starts_with("&in") => Use::DeepCopy(copy),
        // `&in.Field` stands for both addresses.
        Some(_) => Use::Unchanged,
        None => Use::Refused(Cause::AddressTaken),
    }
}
