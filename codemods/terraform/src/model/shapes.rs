//! The tracer's core: the outermost forms that an expression's value can take. What is inside a collection is worked
//! out only when something asks for it.

use std::rc::Rc;

use iacfix_grammars::hcl::{ExprKind, Step, StepKind};

use super::{Expr, Key, Mention, Module, Name, Project, Reference, Section, Site, distinct, identified_by};

/// Locals can chain without limit, and the stack can't.
const MAX_TRACE_DEPTH: usize = 256;

/// The alternatives, without repeats. None at all means that evaluation would fail.
pub(super) type Shapes<'p> = Rc<[Shape<'p>]>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape<'p> {
    Unknown,
    Null,
    /// Marks a value that came through a variable, beside whatever the callers in sight pass.
    Input {
        variable: Site<'p>,
        is_whole: bool,
    },
    Literal(Expr<'p>),
    /// The result of a template, an operator or a function that is not followed.
    Computed(Expr<'p>),
    Reference(Reference<'p>),
    Collection(&'p Collection<'p>),
}

pub(super) struct Collection<'p> {
    pub is_map: bool,
    /// With a key, or a list's position, where that is known.
    pub entries: Vec<(Slot<'p>, Held<'p>)>,
    pub max_length: Option<usize>,
}

identified_by!(Collection, |collection| std::ptr::from_ref(collection).addr());

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Slot<'p> {
    Key(&'p str),
    Position(usize),
    Unknown,
}

#[derive(Clone)]
pub(super) enum Held<'p> {
    Expr(Expr<'p>),
    Shapes(Shapes<'p>),
}

impl<'p> Held<'p> {
    pub fn shapes(&self) -> Shapes<'p> {
        match self {
            Self::Expr(expr) => expr.shapes(),
            Self::Shapes(shapes) => shapes.clone(),
        }
    }

    /// Where the value is written.
    pub fn exprs(&self) -> Vec<Expr<'p>> {
        let written = |shape: &Shape<'p>| match *shape {
            Shape::Literal(expr) | Shape::Computed(expr) => Some(expr),
            _ => None,
        };
        match self {
            Self::Expr(expr) => vec![*expr],
            Self::Shapes(shapes) => shapes.iter().filter_map(written).collect(),
        }
    }
}

pub(super) fn union<'p>(shapes: impl IntoIterator<Item = Shape<'p>>) -> Shapes<'p> {
    distinct(shapes).into()
}

impl<'p> Project<'p> {
    pub(super) fn collection(
        &'p self,
        is_map: bool,
        entries: Vec<(Slot<'p>, Held<'p>)>,
        max_length: Option<usize>,
    ) -> Shape<'p> {
        Shape::Collection(self.collections.push_get(Box::new(Collection { is_map, entries, max_length })))
    }

    /// A list whose elements are in no known order.
    pub(super) fn list_of(&'p self, elements: Shapes<'p>, max_length: Option<usize>) -> Shape<'p> {
        self.collection(false, vec![(Slot::Unknown, Held::Shapes(elements))], max_length)
    }
}

impl<'p> Expr<'p> {
    pub(super) fn shapes(self) -> Shapes<'p> {
        let project = self.module().project();
        if let Some(known) = project.shapes.borrow().get(&self) {
            return known.clone();
        }
        let unknown: Shapes = Rc::new([Shape::Unknown]);
        let depth = project.trace_depth.get();
        if depth >= MAX_TRACE_DEPTH {
            return unknown;
        }
        // A trace that comes back here is in a cycle, and finds this.
        project.shapes.borrow_mut().insert(self, unknown);
        project.trace_depth.set(depth + 1);
        let shapes = union(self.bare().evaluate());
        project.trace_depth.set(depth);
        project.shapes.borrow_mut().insert(self, shapes.clone());
        shapes
    }

    /// The shapes of this collection's elements.
    pub(super) fn element_shapes(self) -> Vec<Shape<'p>> {
        self.shapes().iter().flat_map(|shape| shape.elements()).collect()
    }

    fn evaluate(self) -> Vec<Shape<'p>> {
        let project = self.module().project();
        if let Some(mention) = self.mention() {
            return self.follow(mention.shapes(), mention.steps);
        }
        let held = |node| Held::Expr(self.at(node));
        vec![match &self.node.kind {
            ExprKind::Null => Shape::Null,
            ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::Text(_) => Shape::Literal(self),
            ExprKind::Tuple(all) => {
                let entries = all.iter().enumerate().map(|(position, node)| (Slot::Position(position), held(node)));
                project.collection(false, entries.collect(), Some(all.len()))
            }
            ExprKind::Object(all) => {
                let slot = |key| self.at(key).literal().map_or(Slot::Unknown, Slot::Key);
                project.collection(
                    true,
                    all.iter().map(|(key, value)| (slot(key), held(value))).collect(),
                    Some(all.len()),
                )
            }
            ExprKind::For(each) if self.text().starts_with(['[', '{']) => {
                if let Some(projected) = self.projection(each) {
                    return projected;
                }
                let group = || Held::Shapes(Rc::new([project.list_of(self.at(&each.value).shapes(), None)]));
                let entries = vec![(Slot::Unknown, if each.groups { group() } else { held(&each.value) })];
                project.collection(each.key.is_some(), entries, self.at(&each.collection).max_length())
            }
            ExprKind::Conditional(parts) => {
                return parts[1..].iter().flat_map(|part| self.at(part).shapes().to_vec()).collect();
            }
            ExprKind::Traversal(base, steps) => return self.follow(self.at(base).shapes().to_vec(), steps),
            ExprKind::Call { .. } => return self.call_shapes(),
            _ => Shape::Computed(self),
        }]
    }

    pub(super) fn follow(self, mut shapes: Vec<Shape<'p>>, mut steps: &'p [Step]) -> Vec<Shape<'p>> {
        let mut splats = 0;
        let project = self.module().project();
        let mut legacy = false;
        while let Some((step, rest)) = steps.split_first() {
            if !matches!(step.kind, StepKind::Attribute(_)) && std::mem::take(&mut legacy) {
                shapes = vec![project.list_of(union(shapes), None)];
            }
            let next = |shape: Shape<'p>| match &step.kind {
                StepKind::Attribute(name) => shape.attribute(name),
                StepKind::Index(index) => shape.index(self.at(index)),
                StepKind::Splat | StepKind::LegacySplat => shape.splat(),
            };
            shapes = distinct(shapes.into_iter().flat_map(next));
            splats += usize::from(step.kind == StepKind::Splat);
            legacy |= step.kind == StepKind::LegacySplat;
            steps = rest;
        }
        (0..splats + usize::from(legacy)).fold(shapes, |shapes, _| vec![project.list_of(union(shapes), None)])
    }
}

impl<'p> Mention<'p> {
    fn shapes(self) -> Vec<Shape<'p>> {
        let for_each = || self.expr.site.block()?.value("for_each");
        let known = match self.name {
            Name::Local(_) => {
                let local = self.declaration().filter(|local| local.overrider().is_none());
                local.and_then(Site::local).map(|local| local.value().shapes().to_vec())
            }
            Name::Variable(name) => Some(self.variable_shapes(name)),
            Name::Object(reference) => Some(vec![Shape::Reference(reference)]),
            Name::EachValue => for_each().map(Expr::element_shapes),
            Name::IteratorValue(collection) => Some(collection.element_shapes()),
            Name::EachKey => for_each().map(|collection| {
                // A set's keys are its values.
                let keys = |shape: &Shape<'p>| match shape {
                    Shape::Collection(set) if !set.is_map => shape.elements(),
                    _ => vec![Shape::Computed(self.expr)],
                };
                collection.shapes().iter().flat_map(keys).collect()
            }),
            Name::CountIndex | Name::IteratorKey | Name::Other => Some(vec![Shape::Computed(self.expr)]),
        };
        known.unwrap_or_else(|| vec![Shape::Unknown])
    }

    fn variable_shapes(self, name: &str) -> Vec<Shape<'p>> {
        let callers = self.expr.module().callers();
        let passed = |call: &Site<'p>| call.passes(name).map_or(vec![Shape::Unknown], |given| given.shapes().to_vec());
        let mut shapes: Vec<_> = callers.iter().flat_map(passed).collect();
        let variable = self.declaration();
        if callers.is_empty() || variable.is_none() {
            shapes.push(Shape::Unknown);
        }
        shapes.extend(variable.map(|variable| Shape::Input { variable, is_whole: true }));
        shapes
    }
}

impl<'p> Shape<'p> {
    /// Every element of a list, value of a map, instance of a block or output of a module.
    pub fn elements(self) -> Vec<Self> {
        match self {
            Self::Collection(collection) => {
                collection.entries.iter().flat_map(|(_, held)| held.shapes().to_vec()).collect()
            }
            Self::Reference(reference) if reference.is_collection() => {
                vec![Self::Reference(Reference { key: Key::Any, ..reference })]
            }
            Self::Reference(reference) => match reference.called_module() {
                Some(module) => module.sites(Section::Output).flat_map(output_shapes).collect(),
                None => vec![self],
            },
            _ => self.part(),
        }
    }

    pub fn attribute(self, name: &'p str) -> Vec<Self> {
        match self {
            Self::Collection(collection) => collection.at(Slot::Key(name)),
            Self::Reference(reference) if reference.attribute.is_some() => vec![self],
            Self::Reference(reference) if reference.key == Key::Whole && reference.is_repeated_by("for_each") => {
                vec![Self::Reference(Reference { key: Key::Literal(name), ..reference })]
            }
            Self::Reference(reference) => match reference.called_module() {
                Some(module) => {
                    module.declared(&format!("output.{name}")).next().map_or(vec![Self::Unknown], output_shapes)
                }
                None => vec![Self::Reference(Reference { attribute: Some(name), ..reference })],
            },
            _ => self.part(),
        }
    }

    pub fn index(self, index: Expr<'p>) -> Vec<Self> {
        let literal = |shape: &Self| if let Self::Literal(key) = shape { key.literal() } else { None };
        let shapes = index.shapes();
        let keys =
            shapes.iter().filter(|shape| !matches!(shape, Self::Input { .. })).map(literal).collect::<Option<Vec<_>>>();
        match (self, keys.filter(|keys| !keys.is_empty())) {
            (_, Some(keys)) => keys.into_iter().flat_map(|key| self.at_key(key)).collect(),
            (Self::Reference(all), None) if all.is_collection() => {
                vec![Self::Reference(Reference { key: Key::Computed(index), ..all })]
            }
            (_, None) => self.elements(),
        }
    }

    fn at_key(self, key: &'p str) -> Vec<Self> {
        match self {
            Self::Reference(all) if all.is_collection() => {
                vec![Self::Reference(Reference { key: Key::Literal(key), ..all })]
            }
            Self::Collection(list) if !list.is_map => key.parse().map_or(Vec::new(), |at| list.at(Slot::Position(at))),
            _ => self.attribute(key),
        }
    }

    /// A splat takes a list's elements, and wraps anything else.
    fn splat(self) -> Vec<Self> {
        match self {
            Self::Collection(collection) if collection.is_map => vec![self],
            Self::Reference(reference) if !reference.is_collection() => vec![self],
            Self::Literal(_) => vec![self],
            _ => self.elements(),
        }
    }

    /// Some part of a value whose structure is not known.
    fn part(self) -> Vec<Self> {
        match self {
            Self::Null | Self::Literal(_) => Vec::new(),
            Self::Input { variable, .. } => vec![Self::Input { variable, is_whole: false }],
            _ => vec![self],
        }
    }
}

impl<'p> Collection<'p> {
    /// The last entry in this slot, and the later ones that may be in it too.
    fn at(&self, slot: Slot<'p>) -> Vec<Shape<'p>> {
        let from = self.entries.iter().rposition(|(other, _)| *other == slot).unwrap_or(0);
        let candidates = self.entries[from..].iter().filter(|(other, _)| *other == slot || *other == Slot::Unknown);
        candidates.flat_map(|(_, held)| held.shapes().to_vec()).collect()
    }
}

impl<'p> Reference<'p> {
    /// Whether this is all the instances of a block. One that is declared nowhere may be.
    pub(super) fn is_collection(self) -> bool {
        let repeated = || self.site().is_none() || self.is_repeated_by("count") || self.is_repeated_by("for_each");
        self.key == Key::Whole && self.attribute.is_none() && repeated()
    }

    pub(super) fn called_module(self) -> Option<Module<'p>> {
        if self.section != Section::Module || self.attribute.is_some() {
            return None;
        }
        self.site()?.called_module(if let Key::Literal(key) = self.key { Some(key) } else { None })
    }
}

fn output_shapes(output: Site) -> Vec<Shape> {
    let value = output.block().filter(|_| output.overrider().is_none()).and_then(|output| output.attribute("value"));
    value.map_or(vec![Shape::Unknown], |value| value.value().shapes().to_vec())
}
