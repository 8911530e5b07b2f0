//! Type annotations, as far as they tell which class a value has.

use super::Lower;
use crate::typescript::ast::Type;
use crate::typescript::{GenericType, InterfaceDeclaration, PropertySignature, Syntax};

impl Lower<'_> {
    pub(super) fn annotation<'t>(&mut self, annotation: Option<impl Into<Syntax<'t>>>) -> Option<Type> {
        Some(self.ty(annotation?.into().children().next()))
    }

    pub(super) fn interface(&mut self, interface: InterfaceDeclaration) -> Type {
        let clauses = interface.children().filter(|part| matches!(part, Syntax::ExtendsTypeClause(_)));
        let parts = interface.body().map(Syntax::from).into_iter().chain(clauses.flat_map(Syntax::children));
        Type::Intersection(parts.map(|part| self.ty(Some(part))).collect())
    }

    pub(super) fn ty(&mut self, node: Option<Syntax>) -> Type {
        node.and_then(|node| self.nested(node, |lower| lower.type_kind(node))).unwrap_or(Type::Other)
    }

    fn type_kind(&mut self, node: Syntax) -> Type {
        match node {
            Syntax::TypeIdentifier(_) | Syntax::NestedTypeIdentifier(_) => {
                Type::Named(self.source(node).split('.').map(|part| part.trim().into()).collect())
            }
            Syntax::ArrayType(_) => Type::Collection(Box::new(self.ty(node.children().next()))),
            Syntax::ParenthesizedType(_) | Syntax::ReadonlyType(_) => self.ty(node.children().next()),
            Syntax::GenericType(generic) => self.generic(generic),
            Syntax::IntersectionType(_) => {
                Type::Intersection(node.children().map(|part| self.ty(Some(part))).collect())
            }
            // A long union of literals nests to the left, and is not worth a refusal.
            Syntax::UnionType(_) => {
                let is_absence = |part: &Syntax| matches!(self.source(*part), "undefined" | "null");
                match node.children().filter(|part| !is_absence(part)).collect::<Vec<_>>()[..] {
                    [only] => self.ty(Some(only)),
                    _ => Type::Other,
                }
            }
            Syntax::ObjectType(_) | Syntax::InterfaceBody(_) => {
                let member =
                    |property: PropertySignature| Some((self.name(property.name()?), self.annotation(property.ty())?));
                Type::Object(node.children().filter_map(PropertySignature::cast).filter_map(member).collect())
            }
            _ => Type::Other,
        }
    }

    fn generic(&mut self, generic: GenericType) -> Type {
        let mut arguments = generic.type_arguments().into_iter().flat_map(|list| list.children());
        match generic.name().map_or("", |name| self.source(name)) {
            "Array" | "ReadonlyArray" | "Set" | "ReadonlySet" | "Map" | "ReadonlyMap" | "Record" => {
                Type::Collection(Box::new(self.ty(arguments.last())))
            }
            "Readonly" | "Partial" | "Required" | "Pick" | "Omit" | "NonNullable" | "Promise" => {
                self.ty(arguments.next())
            }
            _ => self.ty(generic.name()),
        }
    }
}
