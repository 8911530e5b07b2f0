//! What names and written types mean, and which fields and methods a type has.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use iacfix_engine::{FileError, SourcePathBuf, folder_of};
use iacfix_grammars::go::{FieldDeclaration, InterfaceType, StructType, Syntax};
use rustc_hash::FxHashMap;

use super::scopes::{Binding, Scopes, exported_by};
use super::syntax::Signature;
use super::{Call, File, Item, Modules, Package, Program, Site, struct_fields, without_parentheses};

/// The allowance of one question. It ends definitions that loop or double, and keeps long chains within the stack.
const MAX_STEPS: usize = 5000;
const MAX_DEPTH: usize = 100;

const PREDECLARED: &str = "any append bool byte cap clear comparable complex128 complex64 copy delete error float32 \
    float64 int int16 int32 int64 int8 len make new panic print println recover rune string uint uint16 uint32 uint64 \
    uint8 uintptr";

pub type Resolved<T> = Result<T, Unresolved>;

#[derive(Debug, Clone)]
pub enum Unresolved {
    /// The answer lies beyond this model, as with a type parameter.
    Opaque,
    /// The answer lies in a declaration that can't be read or parsed.
    Broken(FileError),
}

impl From<FileError> for Unresolved {
    fn from(error: FileError) -> Self {
        Self::Broken(error)
    }
}

pub(super) fn known<T>(answer: Option<T>) -> Resolved<T> {
    answer.ok_or(Unresolved::Opaque)
}

/// A type, resolved no further than was needed.
#[derive(Clone)]
pub enum Type<'p> {
    Written(Site<'p>),
    Built(Rc<Shape<'p>>),
}

impl<'p> From<Shape<'p>> for Type<'p> {
    fn from(shape: Shape<'p>) -> Self {
        Self::Built(Rc::new(shape))
    }
}

/// The outermost layer of a type, behind any names.
#[derive(Clone)]
pub enum Shape<'p> {
    Struct(Site<'p, StructType<'p>>),
    Interface(Site<'p, InterfaceType<'p>>),
    Function(Site<'p>),
    Pointer(Type<'p>),
    List(Type<'p>),
    Map(Type<'p>, Type<'p>),
    Channel(Type<'p>),
    Basic,
    /// Declared outside the project, so it holds none of the project's types.
    Foreign,
}

pub(super) enum Meaning<'p> {
    Bound(Site<'p, Binding<'p>>),
    /// An import of a package in the project.
    Package(Package),
    /// An import from elsewhere, or a name in one.
    Foreign,
    Predeclared,
}

pub(super) enum Member<'p> {
    Field(Site<'p, FieldDeclaration<'p>>),
    Method(Site<'p>),
    Foreign,
}

/// For a call that is known to return what its first argument points to, how many pointers it may follow.
type Dereferences = fn(&Call) -> Option<usize>;

pub struct Types<'p> {
    program: &'p Program<'p>,
    modules: &'p Modules,
    pub(super) dereferences: Dereferences,
    scopes: RefCell<FxHashMap<Syntax<'p>, Scopes<'p>>>,
    fields: RefCell<FxHashMap<StructType<'p>, FxHashMap<&'p str, FieldDeclaration<'p>>>>,
    steps: Cell<usize>,
    depth: Cell<usize>,
}

/// A step of a question, which counts towards its depth until dropped.
pub(super) struct Step<'t>(&'t Cell<usize>);

impl Drop for Step<'_> {
    fn drop(&mut self) {
        self.0.update(|depth| depth - 1);
    }
}

impl<'p> Types<'p> {
    pub fn new(program: &'p Program<'p>, modules: &'p Modules, dereferences: Dereferences) -> Self {
        Self {
            program,
            modules,
            dereferences,
            scopes: RefCell::default(),
            fields: RefCell::default(),
            steps: Cell::new(0),
            depth: Cell::new(0),
        }
    }

    pub(super) fn begin_question(&self) {
        self.steps.set(0);
    }

    pub(super) fn step(&self) -> Resolved<Step<'_>> {
        self.steps.update(|steps| steps + 1);
        self.depth.update(|depth| depth + 1);
        let step = Step(&self.depth);
        known((self.steps.get() <= MAX_STEPS && self.depth.get() <= MAX_DEPTH).then_some(step))
    }

    pub(super) fn shape(&self, ty: &Type<'p>) -> Resolved<Shape<'p>> {
        let _step = self.step()?;
        let site = match ty {
            Type::Built(shape) => return Ok(Shape::clone(shape)),
            Type::Written(site) => site.to(without_parentheses(site.node)),
        };
        let part = |node: Option<Syntax<'p>>| known(node).map(|node| Type::Written(site.to(node)));
        Ok(match site.node {
            Syntax::StructType(it) => Shape::Struct(site.file.at(it)),
            Syntax::InterfaceType(it) => Shape::Interface(site.file.at(it)),
            Syntax::PointerType(_) | Syntax::UnaryExpression(_) => Shape::Pointer(part(site.node.children().next())?),
            Syntax::SliceType(it) => Shape::List(part(it.element())?),
            Syntax::ArrayType(it) => Shape::List(part(it.element())?),
            Syntax::ImplicitLengthArrayType(it) => Shape::List(part(it.element())?),
            Syntax::MapType(it) => Shape::Map(part(it.key())?, part(it.value())?),
            Syntax::ChannelType(it) => Shape::Channel(part(it.value())?),
            Syntax::GenericType(it) => match self.shape(&part(it.ty())?)? {
                // Its type arguments may be the project's.
                Shape::Foreign => return Err(Unresolved::Opaque),
                shape => shape,
            },
            function if Signature::of(function).is_some() => Shape::Function(site),
            _ => match self.meaning(site)? {
                Meaning::Bound(Site { file, node: Binding::Type(spec) }) => {
                    self.shape(&Type::Written(file.at(known(spec.children().last())?)))?
                }
                Meaning::Foreign => Shape::Foreign,
                Meaning::Predeclared => Shape::Basic,
                _ => return Err(Unresolved::Opaque),
            },
        })
    }

    /// What a pointer points to, or else the type itself.
    pub(super) fn behind_pointer(&self, ty: Type<'p>) -> Resolved<Type<'p>> {
        Ok(if let Shape::Pointer(target) = self.shape(&ty)? { target } else { ty })
    }

    /// A field or method, perhaps promoted from an embedded type.
    pub(super) fn member(&self, ty: Type<'p>, name: &str) -> Resolved<Member<'p>> {
        let (mut queue, mut may_be_foreign) = (VecDeque::from([ty]), false);
        while let Some(ty) = queue.pop_front() {
            let ty = self.behind_pointer(ty)?;
            match self.shape(&ty)? {
                Shape::Struct(body) => {
                    let mut known = self.fields.borrow_mut();
                    if let Some(&field) = known.entry(body.node).or_insert_with(|| fields_by_name(body)).get(name) {
                        return Ok(Member::Field(body.file.at(field)));
                    }
                    let embedded = struct_fields(body.node).filter(|field| field.name().next().is_none());
                    queue.extend(embedded.filter_map(|field| Some(Type::Written(body.to(field.ty()?)))));
                }
                Shape::Interface(body) => {
                    for element in body.node.children() {
                        match element {
                            Syntax::MethodElem(it) if it.name().is_some_and(|it| body.text_of(it) == name) => {
                                return Ok(Member::Method(body.to(element)));
                            }
                            Syntax::TypeElem(it) => queue.extend(it.children().map(|ty| Type::Written(body.to(ty)))),
                            _ => {}
                        }
                    }
                }
                Shape::Foreign => may_be_foreign = true,
                _ => {}
            }
            if let Type::Written(site) = ty
                && let Some(method) = self.method(site, name)?
            {
                return Ok(Member::Method(method.parse()?));
            }
        }
        known(may_be_foreign.then_some(Member::Foreign))
    }

    fn method(&self, ty: Site<'p>, name: &str) -> Resolved<Option<Item<'p>>> {
        let _step = self.step()?;
        let base = if let Syntax::GenericType(it) = ty.node { ty.to(known(it.ty())?) } else { ty };
        let Ok(Meaning::Bound(Site { file, node: Binding::Type(spec) })) = self.meaning(base) else { return Ok(None) };
        match spec {
            Syntax::TypeAlias(alias) => self.method(file.at(known(alias.ty())?), name),
            _ => Ok(self.program.find_from(file, spec.children().next().map(|it| it.text(file.text())), name)?),
        }
    }

    /// What a plain or qualified name refers to.
    pub(super) fn meaning(&self, site: Site<'p>) -> Resolved<Meaning<'p>> {
        let (qualifier, name): (Option<Syntax>, Option<Syntax>) = match site.node {
            Syntax::Identifier(_) | Syntax::TypeIdentifier(_) => return self.plain_meaning(site),
            Syntax::QualifiedType(it) => (it.package().map(Into::into), it.name().map(Into::into)),
            Syntax::SelectorExpression(it) => (it.operand(), it.field().map(Into::into)),
            _ => (None, None),
        };
        let qualifier = qualifier.filter(|it| matches!(it, Syntax::Identifier(_) | Syntax::PackageIdentifier(_)));
        let name = site.text_of(known(name)?);
        match self.plain_meaning(site.to(known(qualifier)?))? {
            Meaning::Package(package) => bound(known(self.program.find(&package, None, name)?)?, name),
            Meaning::Foreign => Ok(Meaning::Foreign),
            _ => Err(Unresolved::Opaque),
        }
    }

    pub(super) fn plain_meaning(&self, site: Site<'p>) -> Resolved<Meaning<'p>> {
        let (file, name, offset) = (site.file, site.text(), site.node.range().start);
        let declaration = known(file.item_at(offset))?.parse()?;
        let mut scopes = self.scopes.borrow_mut();
        if let Some(local) =
            scopes.entry(declaration.node).or_insert_with(|| Scopes::of(declaration)).find(name, offset)
        {
            return Ok(Meaning::Bound(file.at(local)));
        }
        if name.starts_with(char::is_lowercase) && PREDECLARED.split(' ').any(|predeclared| predeclared == name) {
            return Ok(Meaning::Predeclared);
        }
        if let Some(item) = file.find(None, name) {
            return bound(item, name);
        }
        let is_meant =
            |alias: Option<&str>, path| alias.map_or_else(|| self.goes_by(name, path, file), |it| it == name);
        if let Some((_, path)) = file.imports().find(|&(alias, path)| is_meant(alias, path)) {
            let package = self.folder_of(path, file).map(|folder| Package::in_folder(&folder));
            return Ok(package.map_or(Meaning::Foreign, Meaning::Package));
        }
        let dotted =
            file.imports().filter(|(alias, _)| *alias == Some(".")).filter_map(|(_, path)| self.folder_of(path, file));
        for package in std::iter::once(Package::of(file)).chain(dotted.map(|folder| Package::in_folder(&folder))) {
            if let Some(item) = self.program.find(&package, None, name)? {
                return bound(item, name);
            }
        }
        Err(Unresolved::Opaque)
    }

    fn folder_of(&self, import: &str, from: &File) -> Option<SourcePathBuf> {
        self.modules.resolve(import, folder_of(&from.path))
    }

    /// Whether an import without an alias has this name. For a package from elsewhere, Go's conventions must do.
    fn goes_by(&self, name: &str, import: &str, from: &File) -> bool {
        let package = self.folder_of(import, from).map(|folder| Package::in_folder(&folder));
        if let Some(file) = package.and_then(|package| self.program.files_of(&package).next()) {
            return file.package_name() == name;
        }
        let is_major_version = |part: &str| part.strip_prefix('v').and_then(|n| n.parse::<u32>().ok()) > Some(1);
        let parts =
            import.rsplit('/').take(if import.rsplit('/').next().is_some_and(is_major_version) { 2 } else { 1 });
        parts.filter_map(|part| part.trim_start_matches("go-").split(['.', '-']).next()).any(|part| part == name)
    }
}

fn bound<'p>(item: Item<'p>, name: &str) -> Resolved<Meaning<'p>> {
    Ok(Meaning::Bound(item.file.at(known(exported_by(item.parse()?, name))?)))
}

/// An embedded field goes by the name of its type.
fn fields_by_name<'p>(body: Site<'p, StructType<'p>>) -> FxHashMap<&'p str, FieldDeclaration<'p>> {
    let mut by_name = FxHashMap::default();
    for field in struct_fields(body.node) {
        let mut names: Vec<_> = field.name().map(|name| body.text_of(name)).collect();
        if names.is_empty() {
            names.extend(field.ty().and_then(|ty| body.text_of(ty).split('[').next()?.rsplit('.').next()));
        }
        names.into_iter().for_each(|name| _ = by_name.entry(name).or_insert(field));
    }
    by_name
}
