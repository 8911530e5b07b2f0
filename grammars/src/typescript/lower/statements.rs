//! Statements.

use super::{Lower, has_keyword};
use crate::typescript::ast::{
    Binding, Call, Case, Expr, ExprKind, Loop, Pattern, Place, Span, Statement, StatementKind,
};
use crate::typescript::{Syntax, VariableDeclarator};

impl Lower<'_> {
    pub(super) fn statements<'t>(&mut self, nodes: impl IntoIterator<Item = Syntax<'t>>) -> Vec<Statement> {
        let mut lowered = Vec::new();
        for node in nodes {
            self.statement(node, true, &mut lowered);
        }
        // Spare capacity would be most of a large file's memory.
        lowered.shrink_to_fit();
        lowered
    }

    /// The body of a branch or loop, with or without braces.
    fn body<'t>(&mut self, node: Option<impl Into<Syntax<'t>>>) -> Vec<Statement> {
        let Some(node) = node.map(Into::into) else { return Vec::new() };
        let mut lowered = Vec::new();
        self.nested(node, |lower| match node {
            Syntax::StatementBlock(block) => lowered = lower.statements(block.children()),
            _ => lower.statement(node, false, &mut lowered),
        });
        lowered
    }

    fn statement(&mut self, node: Syntax, is_in_block: bool, out: &mut Vec<Statement>) {
        let kinds = self.statement_kinds(node, self.span(node), is_in_block);
        out.extend(kinds.into_iter().map(|kind| Statement { span: self.span(node), kind }));
    }

    /// `span` covers the whole statement, with any `export` before `node`.
    pub(super) fn statement_kinds(&mut self, node: Syntax, span: Span, is_in_block: bool) -> Vec<StatementKind> {
        use Syntax::{ExpressionStatement, ImportStatement, LexicalDeclaration};
        if matches!(node, ExpressionStatement(_) | LexicalDeclaration(_) | ImportStatement(_)) {
            self.program.bare_statement_lead += if self.source(node).ends_with(';') { -1 } else { 1 };
        }
        let place = |uses_result| Place::Statement { span: span.clone(), is_in_block, uses_result };
        let kind = match node {
            Syntax::ImportStatement(import) => return self.import(import).into_iter().collect(),
            Syntax::ExportStatement(export) => return self.export(export),
            Syntax::LexicalDeclaration(_) | Syntax::VariableDeclaration(_) => {
                let is_var = matches!(node, Syntax::VariableDeclaration(_));
                let mut place = is_in_block.then(|| place(true));
                let declarators = node.children().filter_map(VariableDeclarator::cast);
                return declarators.map(|declarator| self.variable(declarator, is_var, place.take())).collect();
            }
            Syntax::ExpressionStatement(statement) => match statement.children().next() {
                Some(Syntax::InternalModule(namespace)) => StatementKind::Block(self.body(namespace.body())),
                inner => StatementKind::Expression(self.operand(inner).placed(place(false))),
            },
            Syntax::ReturnStatement(statement) => {
                let value = statement.children().next();
                StatementKind::Return(value.map(|value| self.expression(value).placed(place(true))))
            }
            Syntax::ThrowStatement(_) => StatementKind::Throw,
            Syntax::BreakStatement(_) => StatementKind::Break,
            Syntax::ContinueStatement(_) => StatementKind::Continue,
            Syntax::StatementBlock(_) => StatementKind::Block(self.body(Some(node))),
            Syntax::LabeledStatement(labeled) => StatementKind::Block(self.body(labeled.body())),
            Syntax::InternalModule(namespace) => StatementKind::Block(self.body(namespace.body())),
            Syntax::TryStatement(attempt) => {
                let last = self.body(attempt.finalizer().and_then(|finalizer| finalizer.body()));
                return vec![StatementKind::Block(self.body(attempt.body())), StatementKind::Block(last)];
            }
            Syntax::IfStatement(branch) => StatementKind::If {
                test: self.operand(branch.condition()),
                yes: self.body(branch.consequence()),
                no: self.body(branch.alternative().and_then(|clause| clause.children().next())),
            },
            Syntax::SwitchStatement(switch) => {
                let cases = switch.body().into_iter().flat_map(|body| body.children());
                let cases = self.nested(node, |lower| cases.filter_map(|case| lower.case(case)).collect());
                StatementKind::Switch { subject: self.operand(switch.value()), cases: cases.unwrap_or_default() }
            }
            Syntax::ForInStatement(each) => StatementKind::ForEach {
                item: Box::new(self.pattern(each.left())),
                over_keys: each.operator() == Some("in"),
                subject: self.operand(each.right()),
                body: self.body(each.body()),
            },
            Syntax::ForStatement(counted) => StatementKind::Loop(Box::new(Loop {
                start: self.body(counted.initializer()),
                test: counted.condition().next().map(|test| self.expression(test)),
                step: counted.increment().map(|step| self.expression(step)),
                body: self.body(counted.body()),
            })),
            Syntax::WhileStatement(repeat) => self.open_loop(repeat.body()),
            Syntax::DoStatement(repeat) => self.open_loop(repeat.body()),
            _ if has_keyword(node, "declare") => return self.ambient_variables(node),
            _ => return self.declaration(node).into_iter().collect(),
        };
        vec![kind]
    }

    fn variable(&mut self, declarator: VariableDeclarator, is_var: bool, place: Option<Place>) -> StatementKind {
        let value = declarator.value().map(|value| self.expression(value).placed(place.unwrap_or(Place::Nested)));
        let pattern = self.pattern(declarator.name());
        if let Some(import) = value.as_ref().and_then(|value| self.required(declarator, value)) {
            return import;
        }
        let binding = Binding { pattern, ty: self.annotation(declarator.ty()), value, is_field: false };
        StatementKind::Variable { binding: Box::new(binding), is_var }
    }

    /// `declare const a: A` gives `a` a value that only its type describes.
    fn ambient_variables(&mut self, node: Syntax) -> Vec<StatementKind> {
        let declarators = node.children().flat_map(|declaration| declaration.children());
        let variable = |declarator: VariableDeclarator| {
            let value = Some(Expr { span: self.span(declarator), kind: ExprKind::Other(Vec::new()) });
            let (pattern, ty) = (self.pattern(declarator.name()), self.annotation(declarator.ty()));
            let binding = Box::new(Binding { pattern, ty, value, is_field: false });
            StatementKind::Variable { binding, is_var: false }
        };
        declarators.filter_map(VariableDeclarator::cast).map(variable).collect()
    }

    fn case(&mut self, node: Syntax) -> Option<Case> {
        match node {
            Syntax::SwitchCase(case) => {
                Some(Case { label: Some(self.operand(case.value())), body: self.statements(case.body()) })
            }
            Syntax::SwitchDefault(case) => Some(Case { label: None, body: self.statements(case.body()) }),
            _ => None,
        }
    }

    fn open_loop(&mut self, body: Option<Syntax>) -> StatementKind {
        StatementKind::Loop(Box::new(Loop { start: Vec::new(), test: None, step: None, body: self.body(body) }))
    }
}

impl Expr {
    pub(super) fn placed(mut self, place: Place) -> Self {
        match (&mut self.kind, place) {
            (ExprKind::Call(call), place) => {
                if matches!(place, Place::Statement { uses_result: false, .. }) {
                    call.drop_results_of("map");
                }
                call.place = place;
            }
            (ExprKind::Assign(target, value), Place::Statement { span, is_in_block, .. }) => {
                if let (Pattern::Target(_) | Pattern::Name(_), ExprKind::Call(call)) = (&**target, &mut value.kind) {
                    call.place = Place::Statement { span, is_in_block, uses_result: true };
                }
            }
            _ => {}
        }
        self
    }
}

impl Call {
    /// If this calls `method` with an arrow function, nothing uses what that returns.
    pub(super) fn drop_results_of(&mut self, method: &str) {
        if self.callee.as_member().is_some_and(|(_, name, _)| name == method)
            && let [Expr { kind: ExprKind::Function(callback), .. }] = &mut self.arguments[..]
            && let [Statement { kind: StatementKind::Return(Some(result)), .. }] = &mut callback.body[..]
            && let ExprKind::Call(inner) = &mut result.kind
            && let Place::ArrowBody { uses_result } = &mut inner.place
        {
            *uses_result = false;
        }
    }
}
