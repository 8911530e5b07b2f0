//! What each name inside a declaration is bound to.

use std::ops::Range;

use iacfix_grammars::go::{ExpressionList, ParameterList, Syntax, TypeSwitchStatement};
use rustc_hash::FxHashMap;

use super::syntax::Signature;
use super::{Site, nodes};

#[derive(Clone, Copy)]
pub(super) enum Binding<'p> {
    /// A variable of this type.
    Typed(Syntax<'p>),
    /// A `...T` parameter.
    Variadic(Syntax<'p>),
    /// A variable that takes an expression's nth value.
    Value(Syntax<'p>, usize),
    /// The nth variable of a `range` over this expression.
    Ranged(Syntax<'p>, usize),
    Function(Syntax<'p>),
    /// A type definition or alias.
    Type(Syntax<'p>),
    TypeParameter,
    Constant,
}

type Bindings<'p> = Vec<(Syntax<'p>, Binding<'p>)>;

/// The local names of one top-level declaration, each with where it is visible.
#[derive(Default)]
pub(super) struct Scopes<'p>(FxHashMap<&'p str, Vec<(Range<usize>, Binding<'p>)>>);

impl<'p> Scopes<'p> {
    pub fn of(declaration: Site<'p>) -> Self {
        let mut scopes = Self::default();
        let mut add = |visible: Range<usize>, bindings: Bindings<'p>| {
            for (name, binding) in bindings {
                scopes.0.entry(declaration.text_of(name)).or_default().push((visible.clone(), binding));
            }
        };
        let mut open_blocks: Vec<usize> = Vec::new();
        for node in nodes(declaration.node) {
            let range = node.range();
            while open_blocks.pop_if(|end| *end <= range.start).is_some() {}
            if let Some(&block_end) = open_blocks.last() {
                // A type's name is visible in its own definition; a variable's only after it.
                let from = if matches!(node, Syntax::TypeSpec(_)) { range.start } else { range.end };
                add(from..block_end, declared_by(node));
            }
            match node {
                Syntax::FunctionDeclaration(it) => add(range, type_parameters(it.type_parameters())),
                Syntax::TypeSpec(it) => add(range, type_parameters(it.type_parameters())),
                Syntax::TypeAlias(it) => add(range, type_parameters(it.type_parameters())),
                Syntax::MethodDeclaration(it) => add(range, receiver_type_parameters(it.receiver())),
                Syntax::TypeSwitchStatement(it) => it.children().for_each(|case| add(case.range(), narrowed(it, case))),
                _ => {}
            }
            if let Some(body) = Signature::of(node).and_then(|_| node.children().last()) {
                add(body.range(), if matches!(body, Syntax::Block(_)) { parameters(node) } else { Vec::new() });
            }
            if opens_block(node) {
                open_blocks.push(node.range().end);
            }
        }
        scopes
    }

    pub fn find(&self, name: &str, offset: usize) -> Option<Binding<'p>> {
        let visible = self.0.get(name)?.iter().filter(|(range, _)| range.contains(&offset));
        visible.max_by_key(|(range, _)| range.start).map(|&(_, binding)| binding)
    }
}

/// What a top-level declaration binds a name to.
pub(super) fn exported_by<'p>(declaration: Site<'p>, name: &str) -> Option<Binding<'p>> {
    if let Syntax::FunctionDeclaration(_) = declaration.node {
        return Some(Binding::Function(declaration.node));
    }
    let specs = declaration.node.children().flat_map(|child| match child {
        Syntax::VarSpecList(list) => list.children().collect(),
        spec => vec![spec],
    });
    specs.flat_map(declared_by).find(|&(other, _)| declaration.text_of(other) == name).map(|(_, binding)| binding)
}

fn opens_block(node: Syntax) -> bool {
    use Syntax::*;
    matches!(node, Block(_) | IfStatement(_) | ForStatement(_) | ExpressionSwitchStatement(_) | TypeSwitchStatement(_))
        || matches!(node, ExpressionCase(_) | TypeCase(_) | CommunicationCase(_) | DefaultCase(_))
}

fn declared_by(node: Syntax) -> Bindings {
    match node {
        Syntax::ShortVarDeclaration(it) => valued(listed(it.left()), &listed(it.right())),
        Syntax::VarSpec(it) => match it.ty() {
            Some(ty) => it.name().map(|name| (name.into(), Binding::Typed(ty))).collect(),
            None => valued(it.name().map(Into::into).collect(), &listed(it.value())),
        },
        Syntax::ReceiveStatement(it) if defines(node) => valued(listed(it.left()), it.right().as_slice()),
        Syntax::RangeClause(it) if defines(node) => {
            let names = listed(it.left()).into_iter().enumerate();
            names.filter_map(|(position, name)| Some((name, Binding::Ranged(it.right()?, position)))).collect()
        }
        Syntax::ConstSpec(it) => it.name().map(|name| (name.into(), Binding::Constant)).collect(),
        Syntax::TypeSpec(it) => Vec::from_iter(it.name().map(|name| (name.into(), Binding::Type(node)))),
        Syntax::TypeAlias(it) => Vec::from_iter(it.name().map(|name| (name.into(), Binding::Type(node)))),
        _ => Vec::new(),
    }
}

/// Whether a clause has `:=` rather than `=`.
fn defines(clause: Syntax) -> bool {
    clause.node().children(&mut clause.node().walk()).any(|token| token.kind() == ":=")
}

fn listed(list: Option<ExpressionList>) -> Vec<Syntax> {
    list.into_iter().flat_map(ExpressionList::children).collect()
}

fn valued<'p>(names: Vec<Syntax<'p>>, values: &[Syntax<'p>]) -> Bindings<'p> {
    let binding = |position| match values {
        [tuple] => Some(Binding::Value(*tuple, position)),
        _ => values.get(position).map(|&value| Binding::Value(value, 0)),
    };
    names.into_iter().enumerate().filter_map(|(position, name)| Some((name, binding(position)?))).collect()
}

/// A function's receiver, parameters and named results.
fn parameters(function: Syntax) -> Bindings {
    let mut bindings = Vec::new();
    for parameter in function.children().filter_map(ParameterList::cast).flat_map(ParameterList::children) {
        match parameter {
            Syntax::ParameterDeclaration(it) => {
                bindings.extend(it.name().filter_map(|name| Some((name.into(), Binding::Typed(it.ty()?)))));
            }
            Syntax::VariadicParameterDeclaration(it) => {
                bindings.extend(it.name().map(Into::into).zip(it.ty().map(Binding::Variadic)));
            }
            _ => {}
        }
    }
    bindings
}

fn type_parameters(list: Option<Syntax>) -> Bindings {
    let parts = list.into_iter().flat_map(Syntax::children).flat_map(Syntax::children);
    parts.filter(|part| matches!(part, Syntax::Identifier(_))).map(|name| (name, Binding::TypeParameter)).collect()
}

/// The `T` of `func (b Box[T])`.
fn receiver_type_parameters(receiver: Option<ParameterList>) -> Bindings {
    let elements = receiver.into_iter().flat_map(|it| nodes(it.into())).filter(|it| matches!(it, Syntax::TypeElem(_)));
    elements.flat_map(Syntax::children).map(|name| (name, Binding::TypeParameter)).collect()
}

/// The `v` of `switch v := x.(type)`, in one case.
fn narrowed<'p>(switch: TypeSwitchStatement<'p>, case: Syntax<'p>) -> Bindings<'p> {
    let types: Vec<_> = match case {
        Syntax::TypeCase(case) => case.ty().collect(),
        Syntax::DefaultCase(_) => Vec::new(),
        _ => return Vec::new(),
    };
    match types[..] {
        [only] => listed(switch.alias()).into_iter().map(|name| (name, Binding::Typed(only))).collect(),
        _ => valued(listed(switch.alias()), switch.value().as_slice()),
    }
}
