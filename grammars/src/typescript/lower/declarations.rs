//! Functions, classes, enums and the patterns that they bind.

use super::{Lower, has_keyword, tokens};
use crate::first_error;
use crate::typescript::ast::{
    Binding, Class, Expr, ExprKind, Field, Function, Method, Name, Pattern, Place, Property, Statement, StatementKind,
};
use crate::typescript::{ArrayPattern, EnumDeclaration, ExtendsClause, MethodDefinition, Syntax};

impl Lower<'_> {
    pub(super) fn declaration(&mut self, node: Syntax) -> Option<StatementKind> {
        let name = self.name_declared_by(node)?;
        self.program.declared.insert(name.clone());
        let kind = match node {
            Syntax::FunctionDeclaration(declared) => {
                let function = self.function(node, declared.parameters(), declared.return_type(), declared.body());
                return Some(StatementKind::Function(name, Box::new(function)));
            }
            Syntax::InterfaceDeclaration(interface) => {
                return Some(StatementKind::Type(name, Box::new(self.interface(interface))));
            }
            Syntax::TypeAliasDeclaration(alias) => {
                return Some(StatementKind::Type(name, Box::new(self.ty(alias.value()))));
            }
            Syntax::EnumDeclaration(declared) => self.enumeration(declared),
            _ => self.nested(node, |lower| ExprKind::Class(Box::new(lower.class(node))))?,
        };
        Some(StatementKind::constant(name, Expr { span: self.span(node), kind }))
    }

    pub(super) fn name_declared_by(&self, node: Syntax) -> Option<Name> {
        Some(match node {
            Syntax::FunctionDeclaration(declared) => self.name(declared.name()?),
            Syntax::ClassDeclaration(declared) => self.name(declared.name()?),
            Syntax::AbstractClassDeclaration(declared) => self.name(declared.name()?),
            Syntax::InterfaceDeclaration(declared) => self.name(declared.name()?),
            Syntax::TypeAliasDeclaration(declared) => self.name(declared.name()?),
            Syntax::EnumDeclaration(declared) => self.name(declared.name()?),
            Syntax::VariableDeclarator(declared) => self.name(declared.name()?),
            Syntax::LexicalDeclaration(_) => self.name_declared_by(node.children().next()?)?,
            _ => return None,
        })
    }

    pub(super) fn function<'t>(
        &mut self,
        node: Syntax,
        parameters: Option<impl Into<Syntax<'t>>>,
        returns: Option<Syntax>,
        body: Option<impl Into<Syntax<'t>>>,
    ) -> Function {
        let mut parameters: Vec<_> = match parameters.map(Into::into) {
            Some(list @ Syntax::FormalParameters(_)) => list.children().filter_map(|one| self.parameter(one)).collect(),
            lone => vec![Binding { pattern: self.pattern(lone), ty: None, value: None, is_field: false }],
        };
        parameters.shrink_to_fit();
        let body = self.nested(node, |lower| match body.map(Into::into) {
            Some(Syntax::StatementBlock(block)) => lower.statements(block.children()),
            result => {
                let result = lower.operand(result).placed(Place::ArrowBody { uses_result: true });
                vec![Statement { span: result.span.clone(), kind: StatementKind::Return(Some(result)) }]
            }
        });
        let is_arrow = matches!(node, Syntax::ArrowFunction(_));
        let returns = self.annotation(returns);
        Function { span: self.span(node), is_arrow, parameters, returns, body: body.unwrap_or_default() }
    }

    fn parameter(&mut self, node: Syntax) -> Option<Binding> {
        let (pattern, ty, value) = match node {
            Syntax::RequiredParameter(parameter) => (parameter.pattern(), parameter.ty(), parameter.value()),
            Syntax::OptionalParameter(parameter) => (parameter.pattern(), parameter.ty(), parameter.value()),
            _ => return None,
        };
        if let Some(Syntax::This(_)) = pattern {
            return None;
        }
        let has_modifier = node.children().any(|child| matches!(child, Syntax::AccessibilityModifier(_)));
        Some(Binding {
            pattern: self.pattern(pattern),
            ty: self.annotation(ty),
            value: value.map(|value| self.expression(value)),
            is_field: has_modifier || has_keyword(node, "readonly"),
        })
    }

    pub(super) fn class(&mut self, node: Syntax) -> Class {
        let mut class =
            Class { span: self.span(node), parent: None, constructor: None, methods: Vec::new(), fields: Vec::new() };
        let parts = node.children().filter(|part| matches!(part, Syntax::ClassHeritage(_) | Syntax::ClassBody(_)));
        for member in parts.flat_map(Syntax::children) {
            let is_static = has_keyword(member, "static");
            match member {
                Syntax::MethodDefinition(method) if !has_keyword(method, "set") => {
                    let function = self.method(method);
                    match method.name().map(|name| self.name(name)).unwrap_or_default() {
                        name if &*name == "constructor" => class.constructor = Some(function),
                        name => {
                            let is_getter = has_keyword(method, "get");
                            class.methods.push(Method { name, is_static, is_getter, function });
                        }
                    }
                }
                Syntax::PublicFieldDefinition(field) => class.fields.push(Field {
                    name: field.name().map(|name| self.name(name)).unwrap_or_default(),
                    is_static,
                    ty: self.annotation(field.ty()),
                    value: field.value().map(|value| self.expression(value)),
                }),
                _ => {
                    if let Some(clause) = ExtendsClause::cast(member) {
                        class.parent = Some(self.operand(clause.value().next()));
                    }
                }
            }
        }
        class
    }

    pub(super) fn method(&mut self, method: MethodDefinition) -> Function {
        let lower =
            |lower: &mut Self| lower.function(method.into(), method.parameters(), method.return_type(), method.body());
        self.intact(method.node(), first_error(method.node()), lower).unwrap_or_else(|damage| {
            let span = damage.span.clone();
            let body = vec![Statement { span: span.clone(), kind: StatementKind::Damaged { name: None, damage } }];
            Function { span, is_arrow: false, parameters: Vec::new(), returns: None, body }
        })
    }

    fn enumeration(&mut self, declared: EnumDeclaration) -> ExprKind {
        let members = declared.body().into_iter().flat_map(|body| body.children()).zip(0..);
        let property = |(member, position)| match member {
            Syntax::EnumAssignment(assigned) => {
                Property::Pair(self.key(assigned.name()), self.operand(assigned.value()))
            }
            _ => Property::Pair(
                self.key(Some(member)),
                Expr { span: self.span(member), kind: ExprKind::Number(position) },
            ),
        };
        ExprKind::Object(members.map(property).collect())
    }

    pub(super) fn pattern(&mut self, node: Option<Syntax>) -> Pattern {
        let Some(node) = node else { return Pattern::Ignored };
        let pattern = self.nested(node, |lower| match node {
            Syntax::Identifier(_) | Syntax::ShorthandPropertyIdentifierPattern(_) => Pattern::Name(lower.declare(node)),
            Syntax::ObjectPattern(object) => Pattern::Object(object.children().map(|part| lower.entry(part)).collect()),
            Syntax::ArrayPattern(array) => lower.array_pattern(array),
            Syntax::AssignmentPattern(default) => lower.defaulted(default.left(), default.right()),
            Syntax::ObjectAssignmentPattern(default) => lower.defaulted(default.left(), default.right()),
            Syntax::RestPattern(rest) => Pattern::Rest(Box::new(lower.pattern(rest.children().next()))),
            _ => Pattern::Target(Box::new(lower.expression(node))),
        });
        pattern.unwrap_or(Pattern::Ignored)
    }

    fn entry(&mut self, node: Syntax) -> (Name, Pattern) {
        let (key, pattern) = match node {
            Syntax::PairPattern(pair) => (pair.key(), pair.value()),
            Syntax::ObjectAssignmentPattern(default) => (default.left(), Some(node)),
            Syntax::RestPattern(_) => (None, Some(node)),
            _ => (Some(node), Some(node)),
        };
        (key.map(|key| self.name(key)).unwrap_or_default(), self.pattern(pattern))
    }

    /// Commas are counted, because a hole has no node.
    fn array_pattern(&mut self, array: ArrayPattern) -> Pattern {
        let mut items = vec![Pattern::Ignored];
        for token in tokens(array).filter(|token| !token.is_extra()) {
            if token.is_named() {
                items.pop();
                items.push(self.pattern(Some(token.into())));
            } else if token.kind() == "," {
                items.push(Pattern::Ignored);
            }
        }
        Pattern::Array(items)
    }

    fn defaulted(&mut self, pattern: Option<Syntax>, default: Option<Syntax>) -> Pattern {
        Pattern::Default(Box::new(self.pattern(pattern)), Box::new(self.operand(default)))
    }
}

impl StatementKind {
    pub(super) fn constant(name: Name, value: Expr) -> Self {
        let binding = Binding { pattern: Pattern::Name(name), ty: None, value: Some(value), is_field: false };
        Self::Variable { binding: Box::new(binding), is_var: false }
    }

    /// The names that the statement declares.
    pub fn names(&self) -> Vec<&str> {
        match self {
            Self::Variable { binding, .. } => binding.pattern.names(),
            Self::Import(import) => import.bindings.iter().map(|binding| &*binding.local).collect(),
            Self::Function(name, _) | Self::Type(name, _) | Self::Damaged { name: Some(name), .. } => vec![name],
            _ => Vec::new(),
        }
    }
}

impl Pattern {
    fn names(&self) -> Vec<&str> {
        match self {
            Self::Name(name) => vec![name],
            Self::Object(entries) => entries.iter().flat_map(|(_, pattern)| pattern.names()).collect(),
            Self::Array(items) => items.iter().flat_map(Self::names).collect(),
            Self::Default(pattern, _) | Self::Rest(pattern) => pattern.names(),
            Self::Target(_) | Self::Ignored => Vec::new(),
        }
    }
}
