//! Making the library's constructs: each becomes a node, with the edges that its row in the table gives it.

use std::collections::HashSet;
use std::rc::Rc;

use super::Tracer;
use super::value::{Handle, Kind, ObjectId, Value};
use crate::catalog::{Class, Grantee, Member, Nature, PLAIN, SeenAs};
use crate::graph::{Edge, NodeId};

/// What a construct was made with.
#[derive(Clone)]
pub struct Made<'a> {
    /// Without the scope and the id.
    pub arguments: Rc<[Value<'a>]>,
    pub role: Value<'a>,
}

impl<'a> Tracer<'a> {
    /// `None` for a class that is neither in the table nor a construct.
    pub(super) fn new_construct(&mut self, path: &str, arguments: &[Value<'a>]) -> Option<Handle> {
        let takes_scope = arguments.len() >= 2 && self.object(&arguments[0]).is_some();
        let class = Class::named(path).or(takes_scope.then_some(&PLAIN))?;
        let (handle, arguments) = self.place(class, arguments);
        self.build(handle, arguments, None);
        Some(handle)
    }

    /// A static method, such as `Role.fromRoleArn` or `Fn.join`.
    pub(super) fn call_library(&mut self, path: &str, arguments: &[Value<'a>]) -> Value<'a> {
        let (owner, method) = path.rsplit_once('.').unwrap_or_default();
        let first = arguments.first().unwrap_or(&Value::Nothing);
        match (Class::named(owner), owner, method) {
            (_, "core.Lazy", _) => {
                let (node, produce) = (self.graph.add_junction(self.here), self.member(first, "produce"));
                self.lazies.push((node, produce, self.guards.clone()));
                Value::Token(node)
            }
            (_, "core.Stack", "of") => self.member(first, "stack"),
            (_, "core.Tags", "of") => self.each(first, &mut |tracer, tagged| match tracer.handle(&tagged) {
                Some(tagged) => tracer.use_member(tagged, method, Member::View("tags"), None),
                None => tracer.unknown(),
            }),
            (_, "aws-kms.Key", "fromCfnKey") => {
                let key = self.graph.add_junction(self.here);
                self.wrapped_keys.insert(key);
                Value::Construct(Handle { node: key, class: &PLAIN, seen_as: SeenAs::Class })
            }
            (Some(class), ..) if class.is_resource() && method.starts_with("from") => self.import(class, arguments),
            // `Pass.jsonata(scope, id)` and `UserData.custom(text)` are constructors by another name.
            (Some(class), ..)
                if matches!(class.nature, Nature::Value | Nature::Step) && !class.refers_to.is_empty() =>
            {
                self.new_construct(owner, arguments).map_or(Value::Nothing, Value::Construct)
            }
            _ => self.call_unknown(arguments),
        }
    }

    /// Adds the node, and returns the arguments that follow its scope and id.
    pub(super) fn place<'v>(&mut self, class: &'static Class, arguments: &'v [Value<'a>]) -> (Handle, &'v [Value<'a>]) {
        let (scope, id, rest) = match arguments {
            _ if class.nature == Nature::Value => (None, None, arguments),
            [scope, id, rest @ ..] => (self.as_scope(scope), id.literal(), rest),
            _ => (None, None, &[][..]),
        };
        let node = self.graph.add(class, scope, self.here);
        if class.is_resource() {
            self.graph[node].label = Some(id.clone().unwrap_or_else(|| format!("the {}", class.noun).into()));
        }
        self.graph[node].id = id;
        (Handle { node, class, seen_as: SeenAs::Class }, rest)
    }

    /// Whatever is used as a scope is a construct.
    fn as_scope(&mut self, scope: &Value<'a>) -> Option<NodeId> {
        if let &Value::Object(id) = scope
            && self[id].construct.is_none()
            && matches!(self[id].kind, Kind::Unknown(_) | Kind::Instance(_))
        {
            let node = self.graph.add_junction(self.here);
            self[id].construct = Some(Handle { node, class: &PLAIN, seen_as: SeenAs::Class });
        }
        Some(self.handle(scope)?.node)
    }

    /// Gives a new node its role, its references and its own grant. A part has the `role` of its owner.
    pub(super) fn build(&mut self, handle: Handle, arguments: &[Value<'a>], role: Option<Value<'a>>) {
        let Handle { node, class, .. } = handle;
        let role = role.unwrap_or_else(|| self.take_role(handle, arguments));
        self.made.insert(node, Made { arguments: arguments.into(), role });
        self.refer_to_arguments(handle, arguments);

        let signals = self.given(arguments, class.signals_with);
        self.graph[node].runs_on_deploy = signals.iter().any(|signal| !signal.is_nothing());
        let run = self.given(arguments, class.runs);
        let run = self.edges_to(&run);
        self.deploy_time_calls.extend(run.iter().map(|edge| edge.to));
        if let Some(grant) = class.own_grant {
            let named = self.given(arguments, grant.on);
            let grantee = match grant.to {
                _ if named.is_empty() => None,
                Grantee::Argument(paths) => self.given(arguments, paths).pop(),
                Grantee::Itself => Some(Value::Construct(handle)),
                Grantee::Users => return self.grant_to_users(node, &named, grant.repair),
            };
            if let Some(grantee) = grantee {
                self.grant(handle, &grantee, &named, grant.repair);
            }
        }
    }

    /// A construct that exists elsewhere. It refers only to the tokens that it was looked up by.
    fn import(&mut self, class: &'static Class, arguments: &[Value<'a>]) -> Value<'a> {
        let (handle, arguments) = self.place(class, arguments);
        let role = match class.nature {
            Nature::Role => self.import_role(handle, arguments),
            _ => Value::Nothing,
        };
        self.made.insert(handle.node, Made { arguments: arguments.into(), role });
        // It has no resource of its own for `addDependency` to hold back.
        self.graph[handle.node].class = if class.nature == Nature::Role { class } else { &PLAIN };
        let tokens: Vec<_> = arguments.iter().filter(|value| matches!(value, Value::Token(_))).cloned().collect();
        self.refer(handle.node, &tokens);
        Value::Construct(Handle { seen_as: SeenAs::Interface, ..handle })
    }

    /// A construct that is known only by its type.
    pub(super) fn assumed_construct(&mut self, class: &'static Class, label: Option<Rc<str>>) -> Handle {
        let (handle, _) = self.place(class, &[]);
        if class.is_resource() && label.is_some() {
            self.graph[handle.node].label = label;
        }
        let arguments = [self.unknown()];
        let role = self.take_role(handle, &arguments);
        self.made.insert(handle.node, Made { arguments: arguments.into(), role });
        handle
    }

    pub(super) fn refer_to_arguments(&mut self, handle: Handle, arguments: &[Value<'a>]) {
        let values = self.given(arguments, handle.class.refers_to);
        self.refer(handle.node, &values);
    }

    /// The arguments at these paths, as the table writes them, that the source spells out.
    pub(super) fn given(&mut self, arguments: &[Value<'a>], paths: &str) -> Vec<Value<'a>> {
        let mut given = Vec::new();
        for path in paths.split_ascii_whitespace() {
            match (path, path.parse::<usize>(), arguments.last()) {
                ("*", ..) => given.extend_from_slice(arguments),
                (_, Ok(position), _) => given.extend(arguments.get(position).cloned()),
                (.., Some(props)) => {
                    given.push(path.split('.').fold(props.clone(), |value, key| self.prop(&value, key)))
                }
                _ => {}
            }
        }
        given.retain(|value| !value.is_nothing());
        given
    }

    fn prop(&mut self, props: &Value<'a>, key: &str) -> Value<'a> {
        self.each(props, &mut |tracer, props| match tracer.object(&props) {
            Some(object) if object.field(key).is_some() => tracer.member(&props, key),
            _ => Value::Nothing,
        })
    }

    /// Whether the props may hold more than the source shows.
    pub(super) fn has_unseen_props(&self, arguments: &[Value]) -> bool {
        arguments.last().is_some_and(|props| !props.is_nothing() && self.is_open(props))
    }

    /// A text that holds the tokens of these values.
    pub(super) fn format(&mut self, values: &[Value<'a>]) -> Value<'a> {
        let edges = self.edges_to(values);
        if edges.is_empty() {
            return self.unknown();
        }
        let node = self.graph.add_junction(self.here);
        self.graph[node].edges = edges;
        Value::Token(node)
    }

    /// Adds an edge to each token and construct in the values.
    pub(super) fn refer(&mut self, from: NodeId, values: &[Value<'a>]) {
        let edges = self.edges_to(values);
        self.graph[from].edges.extend(edges);
    }

    pub(super) fn edge(&self, to: NodeId) -> Edge<'a> {
        Edge { to, guards: self.guards.as_slice().into(), origin: self.here, is_movable: false }
    }

    pub(super) fn edges_to(&mut self, values: &[Value<'a>]) -> Vec<Edge<'a>> {
        let (mut edges, mut seen) = (Vec::new(), HashSet::new());
        values.iter().for_each(|value| self.collect_edges(value, &mut edges, &mut seen));
        edges
    }

    fn collect_edges(&mut self, value: &Value<'a>, edges: &mut Vec<Edge<'a>>, seen: &mut HashSet<ObjectId>) {
        self.each_present(value, &mut |tracer, value| match (tracer.handle(&value), value) {
            (Some(Handle { node, .. }), _) | (_, Value::Token(node)) => edges.push(tracer.edge(node)),
            (_, Value::Object(id)) if seen.insert(id) => {
                let inner = match &tracer[id].kind {
                    Kind::List(items) => items.clone(),
                    Kind::Record => tracer[id].entries().into_iter().map(|(_, value)| value).collect(),
                    _ => Vec::new(),
                };
                tracer.deeper(|tracer| inner.iter().for_each(|value| tracer.collect_edges(value, edges, seen)));
            }
            _ => {}
        });
    }
}
