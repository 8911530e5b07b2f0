//! Builds the construct graph by following the source as Node.js would run it, with unknown values for what can't be
//! computed. No code is executed.
//!
//! It always ends soon: nothing recurses, each function and loop body is entered a bounded number of times, and texts,
//! lists and choices have a largest size.

mod branches;
mod builtins;
mod calls;
mod classes;
mod constructs;
mod expressions;
mod grants;
mod library;
mod members;
mod modules;
mod roles;
mod scopes;
mod statements;
mod types;
mod value;

use std::collections::{BTreeMap, HashMap, HashSet};

use iacfix_grammars::typescript::ast::Span;

pub use self::grants::{Grant, Grantee, Mark, Visit};
pub use self::roles::RoleOrigin;
use self::value::{Closure, Object, ObjectId, Value};
use crate::graph::{Graph, NodeId};
use crate::guard::Guard;
use crate::project::{File, Project, Spot};

const MAX_ENTRIES: usize = 256;
const MAX_DEPTH: usize = 2000;
const MAX_GUARDS: usize = 64;

/// The subject of the guards that keep methods which nothing calls apart from each other and from the real app.
const UNCALLED: usize = usize::MAX;

/// How far to look for the code that uses a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// A cycle lies within one stack.
    Stacks,
    /// The app adds the stacks' props and accounts, which can rule a cycle out.
    Apps,
}

/// A function or class at the top level of a module.
#[derive(Clone, Copy)]
enum Definition<'a> {
    Function(Closure<'a>),
    Class(classes::Defined<'a>),
}

pub struct Tracer<'a> {
    pub project: &'a Project<'a>,
    pub graph: Graph<'a>,
    pub grants: BTreeMap<NodeId, Grant>,
    pub visits: Vec<Visit<'a>>,
    /// For each default policy, the resources that wait for it.
    pub waiters: HashMap<NodeId, Vec<NodeId>>,
    /// The grants that something was told to wait for.
    pub ordered: HashSet<NodeId>,
    pub dependencies: Vec<library::Dependency<'a>>,

    // The library's state.
    made: HashMap<NodeId, constructs::Made<'a>>,
    properties: HashMap<(NodeId, String), Value<'a>>,
    roles: HashMap<NodeId, roles::Role>,
    wrapped_keys: HashSet<NodeId>,
    new_grants: Vec<NodeId>,
    step_grants: HashMap<NodeId, NodeId>,
    deploy_time_calls: Vec<NodeId>,
    lazies: Vec<(NodeId, Value<'a>, Vec<Guard>)>,

    // JavaScript's state.
    objects: Vec<Object<'a>>,
    scopes: Vec<scopes::Scope<'a>>,
    modules: BTreeMap<&'a str, (&'a File, ObjectId)>,
    definitions: Vec<(&'a File, Definition<'a>)>,
    /// The last instance of each class.
    instances: HashMap<ObjectId, ObjectId>,
    /// How often each function, class and loop body has run, by its address.
    entries: HashMap<usize, usize>,

    // Where the trace is.
    here: Spot<'a>,
    entry: &'a File,
    /// The address of the definition that is run because nothing calls it, or 0.
    root: usize,
    frames: Vec<calls::Frame<'a>>,
    /// The addresses of the frames' code.
    running: HashSet<usize>,
    guards: Vec<Guard>,
    loops: usize,
    depth: usize,
}

/// What a name in scope stands for.
pub enum Named<'t> {
    /// A module or class of the library, imported as a value.
    Library(&'t str),
    Construct(NodeId),
    Other,
}

impl<'a> Tracer<'a> {
    /// Runs a file from the files that use it. What nothing calls is run with unknown arguments.
    pub fn run_from_users(project: &'a Project<'a>, file: &'a File, reach: Reach) -> Self {
        let mut tracer = Self::new(project, file);
        let (mut files, mut pending) = (HashSet::from([&*file.path]), vec![file]);
        while let Some(file) = pending.pop() {
            tracer.load(file);
            if reach == Reach::Apps || tracer.is_reusable(file) {
                let importers = project.importers(&file.path).iter().filter(|&path| files.insert(path));
                pending.extend(importers.filter_map(|path| project.file(path)));
            }
        }

        // Callers tend to come after what they call, and are best run first.
        let mut definitions = std::mem::take(&mut tracer.definitions);
        definitions.reverse();
        definitions.retain(|(file, _)| files.contains(&*file.path));
        definitions.sort_by_key(|(_, definition)| match definition {
            Definition::Class(defined) => u8::from(!tracer.is_stack(defined.id)),
            Definition::Function(_) => 2,
        });
        for &(file, definition) in &definitions {
            tracer.run_if_uncalled(file, definition);
        }
        for &(file, definition) in &definitions {
            if let Definition::Class(defined) = definition {
                tracer.run_uncalled_methods(file, defined);
            }
        }
        tracer.finish_graph();
        // What a later caller reached after all is known better from that call.
        tracer.visits.retain(|visit| tracer.entries.get(&visit.root).is_none_or(|&count| count == 1));
        tracer
    }

    /// The guards under which a grantee's cycle must exist.
    pub fn conditions(guards: &[Guard]) -> Vec<Guard> {
        let is_called = guards.iter().all(|guard| guard.subject != UNCALLED);
        guards.iter().cloned().chain(is_called.then(|| uncalled(0))).collect()
    }

    pub fn files(&self) -> impl Iterator<Item = &'a File> {
        self.modules.values().map(|&(file, _)| file)
    }

    /// The names that code can use at a visit.
    pub fn names_at(&self, visit: &Visit) -> impl Iterator<Item = (&'a str, Named<'_>)> {
        self.visible(visit.scope).into_iter().map(|(name, variable)| {
            match (&variable.value, self.handle(&variable.value)) {
                (Value::Library(path), _) if !variable.is_type_only => (name, Named::Library(path)),
                (_, Some(handle)) => (name, Named::Construct(handle.node)),
                _ => (name, Named::Other),
            }
        })
    }

    /// Whether a volume's key may come from `Key.fromCfnKey`.
    pub fn has_wrapped_key(&self, volume: NodeId) -> bool {
        let props = self.arguments_of(volume);
        let mut pending = Vec::from_iter(props.last().and_then(|props| self.object(props)?.field("encryptionKey")));
        while let Some(key) = pending.pop() {
            match key {
                Value::Choice(choice) => pending.extend([choice.yes.clone(), choice.no.clone()]),
                Value::Construct(key) if self.wrapped_keys.contains(&key.node) => return true,
                _ => {}
            }
        }
        false
    }

    fn new(project: &'a Project<'a>, file: &'a File) -> Self {
        let start = Spot { file, span: &const { 0..0 } };
        Self {
            project,
            graph: Graph::default(),
            grants: BTreeMap::new(),
            visits: Vec::new(),
            waiters: HashMap::new(),
            ordered: HashSet::new(),
            dependencies: Vec::new(),
            made: HashMap::new(),
            properties: HashMap::new(),
            roles: HashMap::new(),
            wrapped_keys: HashSet::new(),
            new_grants: Vec::new(),
            step_grants: HashMap::new(),
            deploy_time_calls: Vec::new(),
            lazies: Vec::new(),
            objects: Vec::new(),
            scopes: Vec::new(),
            modules: BTreeMap::new(),
            definitions: Vec::new(),
            instances: HashMap::new(),
            entries: HashMap::new(),
            here: start,
            entry: file,
            root: 0,
            frames: Vec::new(),
            running: HashSet::new(),
            guards: Vec::new(),
            loops: 0,
            depth: 0,
        }
    }

    fn define(&mut self, scope: scopes::ScopeId, definition: Definition<'a>) {
        let context = self.context(scope);
        if context.home.is_none() || matches!(definition, Definition::Class(_)) {
            self.definitions.push((context.file, definition));
        }
    }

    fn run_if_uncalled(&mut self, file: &'a File, definition: Definition<'a>) {
        match definition {
            Definition::Function(closure) => self.run_root(file, closure.function, &closure.function.span, |tracer| {
                let arguments = tracer.unknown_arguments(Some(closure.function));
                tracer.invoke(closure, Value::Nothing, &arguments);
            }),
            Definition::Class(defined) => self.run_root(file, defined.class, &defined.class.span, |tracer| {
                let arguments = tracer.unknown_arguments(defined.class.constructor.as_ref());
                tracer.instantiate(defined, &arguments);
            }),
        }
    }

    fn run_uncalled_methods(&mut self, file: &'a File, defined: classes::Defined<'a>) {
        for method in &defined.class.methods {
            let (function, instance) = (&method.function, self.instances.get(&defined.id).copied());
            let this = instance.filter(|_| !method.is_static).unwrap_or(defined.id);
            self.run_root(file, function, &function.span, |tracer| {
                let arguments = tracer.unknown_arguments(Some(function));
                let invoke =
                    |tracer: &mut Self| tracer.invoke(defined.closure(function), Value::Object(this), &arguments);
                tracer.under(uncalled(address(function)), invoke);
            });
        }
    }

    fn run_root<T>(&mut self, file: &'a File, code: &'a T, span: &'a Span, run: impl FnOnce(&mut Self)) {
        if !self.entries.contains_key(&address(code)) {
            (self.root, self.here, self.entry) = (address(code), Spot { file, span }, file);
            run(self);
        }
    }

    /// For a module's own statements, which run the same whoever imports them first.
    fn outside_any_call<T>(&mut self, file: &'a File, run: impl FnOnce(&mut Self) -> T) -> T {
        use std::mem::{replace, take};
        let outer = (take(&mut self.frames), take(&mut self.guards), take(&mut self.loops), take(&mut self.root));
        let outer_entry = replace(&mut self.entry, file);
        let result = run(self);
        (self.frames, self.guards, self.loops, self.root) = outer;
        self.entry = outer_entry;
        result
    }

    /// Keeps a guard until the enclosing branch, pass or call ends.
    fn hold(&mut self, guard: Guard) {
        if self.guards.len() < MAX_GUARDS {
            self.guards.push(guard);
        }
    }

    fn may_enter<T>(&mut self, code: &T) -> bool {
        let count = self.entries.entry(address(code)).or_default();
        *count += 1;
        *count <= MAX_ENTRIES
    }

    /// Every recursion of the tracer passes here. `None` if it is too deep to go on.
    fn deeper<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.depth < MAX_DEPTH).then(|| {
            self.depth += 1;
            let result = stacker::maybe_grow(256 << 10, 4 << 20, || run(self));
            self.depth -= 1;
            result
        })
    }
}

/// The identity of a piece of syntax.
fn address<T>(code: &T) -> usize {
    // A field can start where its struct does, but then their sizes differ.
    std::ptr::from_ref(code).addr() ^ size_of::<T>().reverse_bits()
}

fn uncalled(method: usize) -> Guard {
    Guard { subject: UNCALLED, equals: Some(method.to_string().into()), holds: true, loops: 0 }
}
