//! Imports and exports, in every module system.

use super::{Lower, has_keyword};
use crate::typescript::ast::{
    Expr, ExprKind, Import, ImportBinding, ImportForm, Imported, Name, StatementKind, WHOLE_MODULE,
};
use crate::typescript::{
    ExportSpecifier, ExportStatement, ImportSpecifier, ImportStatement, StringLiteral, Syntax, VariableDeclarator,
};

impl Lower<'_> {
    pub(super) fn import(&mut self, statement: ImportStatement) -> Option<StatementKind> {
        let is_type_only = has_keyword(statement, "type");
        let clause = statement.children().next()?;
        let mut bindings = Vec::new();
        for part in clause.children() {
            match (clause, part) {
                (Syntax::ImportRequireClause(_), Syntax::Identifier(_)) => {
                    bindings.push(self.import_binding(Imported::Namespace, part, part));
                }
                (_, Syntax::Identifier(_)) => bindings.push(self.import_binding(Imported::Default, part, part)),
                (_, Syntax::NamespaceImport(namespace)) => {
                    bindings.push(self.import_binding(Imported::Namespace, namespace.children().next()?, part));
                }
                (_, Syntax::NamedImports(named)) => {
                    for specifier in named.children().filter_map(ImportSpecifier::cast) {
                        let name = specifier.name()?;
                        let local = specifier.alias().map_or(name, Into::into);
                        let binding = self.import_binding(Imported::Named(self.name(name)), local, specifier.into());
                        bindings.push(ImportBinding { is_type_only: has_keyword(specifier, "type"), ..binding });
                    }
                }
                _ => {}
            }
        }
        bindings.iter_mut().for_each(|binding| binding.is_type_only |= is_type_only);
        Some(match clause {
            Syntax::ImportRequireClause(clause) => self.import_of(clause.source()?, ImportForm::Equals, bindings),
            _ => self.import_of(statement.source()?, ImportForm::Module, bindings),
        })
    }

    /// `const x = require('x')`, and `const { a, b: c } = require('x')`.
    pub(super) fn required(&mut self, declarator: VariableDeclarator, value: &Expr) -> Option<StatementKind> {
        let (ExprKind::Require(_), Syntax::CallExpression(call)) = (&value.kind, declarator.value()?) else {
            return None;
        };
        let mut named = |part: Syntax| match part {
            Syntax::ShorthandPropertyIdentifierPattern(_) => {
                Some(self.import_binding(Imported::Named(self.name(part)), part, part))
            }
            Syntax::PairPattern(pair) => {
                let local = pair.value().filter(|value| matches!(value, Syntax::Identifier(_)))?;
                Some(self.import_binding(Imported::Named(self.name(pair.key()?)), local, part))
            }
            _ => None,
        };
        let bindings = match declarator.name()? {
            Syntax::ObjectPattern(pattern) => pattern.children().map(&mut named).collect::<Option<_>>()?,
            name @ Syntax::Identifier(_) => vec![self.import_binding(Imported::Namespace, name, name)],
            _ => return None,
        };
        let source = call.arguments()?.children().find_map(StringLiteral::cast)?;
        Some(self.import_of(source, ImportForm::Require, bindings))
    }

    pub(super) fn export(&mut self, statement: ExportStatement) -> Vec<StatementKind> {
        let is_default = has_keyword(statement, "default");
        if let Some(declaration) = statement.declaration() {
            let mut kinds = self.statement_kinds(declaration, self.span(statement), true);
            let locals: Vec<Name> = kinds.iter().flat_map(StatementKind::names).map(Into::into).collect();
            kinds.extend(locals.into_iter().map(|local| StatementKind::Export {
                exported: if is_default { "default".into() } else { local.clone() },
                local,
            }));
            return kinds;
        }
        if is_default || has_keyword(statement, "=") {
            let name: Name = if is_default { "default" } else { WHOLE_MODULE }.into();
            let value = self.operand(statement.value().or(statement.children().next()));
            let export = StatementKind::Export { exported: name.clone(), local: name.clone() };
            return vec![StatementKind::constant(name, value), export];
        }

        let mut names: Vec<(Imported, Name)> = Vec::new();
        match (statement.children().next(), statement.source()) {
            (Some(Syntax::ExportClause(clause)), _) => {
                for specifier in clause.children().filter_map(ExportSpecifier::cast) {
                    let Some(name) = specifier.name() else { continue };
                    names.push((Imported::Named(self.name(name)), self.name(specifier.alias().unwrap_or(name))));
                }
            }
            (Some(Syntax::NamespaceExport(namespace)), _) => {
                names.extend(namespace.children().map(|name| (Imported::Namespace, self.name(name))));
            }
            (_, Some(source)) => return vec![StatementKind::ExportAll(self.name(source))],
            _ => {}
        }
        let (mut kinds, mut bindings) = (Vec::new(), Vec::new());
        for (imported, exported) in names {
            let local: Name = match (&imported, statement.source()) {
                (Imported::Named(local), None) => local.clone(),
                _ => format!("export {exported}").into(),
            };
            kinds.push(StatementKind::Export { exported, local: local.clone() });
            bindings.push(ImportBinding { imported, local, is_type_only: true, span: self.span(statement) });
        }
        kinds.extend(statement.source().map(|source| self.import_of(source, ImportForm::ReExport, bindings)));
        kinds
    }

    fn import_binding(&mut self, imported: Imported, local: Syntax, whole: Syntax) -> ImportBinding {
        ImportBinding { imported, local: self.declare(local), is_type_only: false, span: self.span(whole) }
    }

    fn import_of(&self, source: StringLiteral, form: ImportForm, bindings: Vec<ImportBinding>) -> StatementKind {
        let (source, source_span) = (self.name(source), self.span(source));
        StatementKind::Import(Box::new(Import { source, source_span, form, bindings }))
    }
}
