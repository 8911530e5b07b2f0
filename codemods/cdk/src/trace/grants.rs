//! Grants, and a record of each time that a call made one or might have.

use std::collections::HashSet;
use std::rc::Rc;

use iacfix_grammars::typescript::ast::{Call, Expr, ExprKind, Property};

use super::Tracer;
use super::roles::RoleOrigin;
use super::scopes::ScopeId;
use super::value::{Handle, Value};
use crate::catalog::{Nature, Repair, STATEMENT, SeenAs};
use crate::graph::{Edge, NodeId};
use crate::guard::Guard;
use crate::project::{File, Spot};

/// A node that leads to what the grant names.
pub struct Grant {
    pub receiver: Handle,
    pub repair: Repair,
    pub grantees: Vec<Grantee>,
}

/// One of the roles that a grant may go to.
pub struct Grantee {
    pub role: NodeId,
    pub default_policy: NodeId,
    pub origin: RoleOrigin,
    pub guards: Vec<Guard>,
    /// What the source passed, which may be a construct that has the role.
    pub passed: Option<Handle>,
}

/// One execution of a call.
pub struct Visit<'a> {
    pub spot: Spot<'a>,
    pub call: &'a Call,
    pub grants: Vec<NodeId>,
    pub guards: Vec<Guard>,
    /// The construct that `this` is.
    pub this: Option<NodeId>,
    /// The function, and the class, that the call is written in.
    pub home: Option<Spot<'a>>,
    pub class: Option<Spot<'a>>,
    /// Whether the function around it runs once for each construct, and whether a loop in there repeats the call.
    pub runs_once: bool,
    pub is_in_loop: bool,
    /// The expressions in the call that could tell this visit from another, the receiver's first.
    pub marks: Vec<(&'a Expr, Mark)>,
    /// The file in which the trace started.
    pub entry: &'a File,
    pub(super) scope: ScopeId,
    pub(super) root: usize,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Mark {
    Construct(NodeId),
    Text(Rc<str>),
}

impl<'a> Tracer<'a> {
    /// Runs a call, and records a visit if it made a grant. A call that only looks like one is recorded too, since
    /// it shows that the same line does not always grant.
    pub(super) fn visiting(
        &mut self,
        scope: ScopeId,
        call: &'a Call,
        method: &str,
        run: impl FnOnce(&mut Self) -> Value<'a>,
    ) -> Value<'a> {
        let outer = std::mem::take(&mut self.new_grants);
        let result = run(self);
        let grants = std::mem::replace(&mut self.new_grants, outer);
        let looks_like_one = method.starts_with("grant") || method.starts_with("addTo");
        if looks_like_one || !grants.is_empty() {
            let mut marks = Vec::new();
            let receiver = call.callee.as_member().map(|(receiver, ..)| receiver);
            receiver.into_iter().chain(&call.arguments).for_each(|expr| self.collect_marks(scope, expr, &mut marks));
            let (context, frame) = (self.context(scope), self.frames.last());
            let class = context.owner.and_then(|owner| self.defined(owner));
            self.visits.push(Visit {
                spot: self.here,
                call,
                grants,
                guards: self.guards.clone(),
                this: self.handle(&context.this).map(|this| this.node),
                home: context.home.map(|span| self.spot(scope, span)),
                class: class.map(|defined| self.spot(scope, &defined.class.span)),
                runs_once: frame.is_none_or(|frame| frame.runs_once),
                is_in_loop: self.loops > frame.map_or(0, |frame| frame.loops),
                marks,
                entry: self.entry,
                scope,
                root: self.root,
            });
        }
        result
    }

    /// Puts a statement that names these values in the grantee's default policy, and returns it.
    pub(super) fn grant(
        &mut self,
        receiver: Handle,
        grantee: &Value<'a>,
        named: &[Value<'a>],
        repair: Repair,
    ) -> Value<'a> {
        let node = self.new_grant(receiver, named, repair);
        self.give(node, grantee);
        Value::Construct(Handle { node, class: &STATEMENT, seen_as: SeenAs::Class })
    }

    /// A step's grant goes to the state machines that turn out to use it.
    pub(super) fn grant_to_users(&mut self, step: NodeId, named: &[Value<'a>], repair: Repair) {
        let receiver = Handle { node: step, class: self.graph[step].class, seen_as: SeenAs::Class };
        let grant = self.new_grant(receiver, named, repair);
        self.step_grants.insert(step, grant);
    }

    pub(super) fn finish_grants_to_users(&mut self) {
        if self.step_grants.is_empty() {
            return;
        }
        let waiters: HashSet<_> = self.waiters.values().flatten().copied().collect();
        for user in self.graph.ids().filter(|node| waiters.contains(node)) {
            let is_passed = |node: NodeId| !self.graph[node].class.is_resource() && !self.graph[node].is_default_policy;
            for step in self.graph.reachable(user, is_passed) {
                let Some(&grant) = self.step_grants.get(&step) else { continue };
                let way = self.graph.path((user, step), &[], |edge| !edge.is_movable).unwrap_or_default();
                self.guards = way.iter().flat_map(|edge| edge.guards.iter().cloned()).collect();
                self.here = self.graph[step].origin;
                let class = self.graph[user].class;
                self.give(grant, &Value::Construct(Handle { node: user, class, seen_as: SeenAs::Class }));
            }
        }
    }

    fn new_grant(&mut self, receiver: Handle, named: &[Value<'a>], repair: Repair) -> NodeId {
        let node = self.graph.add(&STATEMENT, None, self.here);
        self.refer(node, named);
        self.grants.insert(node, Grant { receiver, repair, grantees: Vec::new() });
        self.new_grants.push(node);
        node
    }

    fn give(&mut self, grant: NodeId, grantee: &Value<'a>) {
        let is_movable = !matches!(self.grants[&grant].repair, Repair::Closed(_));
        let mut grantees = Vec::new();
        self.each_present(grantee, &mut |tracer, grantee| {
            let (passed, roles) = (tracer.handle(&grantee), tracer.role_of(&grantee));
            tracer.each_role(&roles, &mut |tracer, role, facts| {
                let (default_policy, origin) = (facts.default_policy, facts.origin);
                if origin != RoleOrigin::Immutable {
                    let edge = Edge { is_movable, ..tracer.edge(grant) };
                    tracer.graph[default_policy].edges.push(edge);
                }
                grantees.push(Grantee { role, default_policy, origin, guards: tracer.guards.clone(), passed });
            });
        });
        self.grants.entry(grant).and_modify(|grant| grant.grantees.append(&mut grantees));
    }

    fn collect_marks(&mut self, scope: ScopeId, expr: &'a Expr, marks: &mut Vec<(&'a Expr, Mark)>) {
        let inner: Vec<&Expr> = match &expr.bare().kind {
            ExprKind::Name(_) | ExprKind::Member { .. } if expr.is_path() => {
                return marks.extend(self.mark(scope, expr));
            }
            ExprKind::Array(items) | ExprKind::Template(items) => items.iter().collect(),
            ExprKind::New(call) | ExprKind::Call(call) => call.arguments.iter().collect(),
            ExprKind::Object(properties) => {
                properties.iter().map(|(Property::Pair(_, value) | Property::Spread(value))| value).collect()
            }
            _ => Vec::new(),
        };
        self.deeper(|tracer| inner.into_iter().for_each(|expr| tracer.collect_marks(scope, expr, marks)));
    }

    /// For `host.role` and `host.instanceId` this is `host`.
    fn mark(&mut self, scope: ScopeId, path: &'a Expr) -> Option<(&'a Expr, Mark)> {
        let value = self.evaluate(scope, path);
        let is_construct = |handle: &Handle| match handle.seen_as {
            // A view, such as a REST method, shares its node with something else.
            SeenAs::Class => handle.class.is_resource() && std::ptr::eq(self.graph[handle.node].class, handle.class),
            SeenAs::Interface | SeenAs::Construct => handle.class.is_resource(),
            SeenAs::Principal | SeenAs::Opaque => false,
        };
        let handle = self.handle(&value).filter(is_construct);
        let own = handle.map(|handle| Mark::Construct(handle.node)).or(value.literal().map(Mark::Text));
        let own = own.filter(|_| path.takes_suffix() && !path.is_optional_chain()).map(|mark| (path, mark));
        if own.is_some() && handle.is_none_or(|handle| handle.class.nature != Nature::Role) {
            return own;
        }
        let ExprKind::Member { object, is_optional: false, .. } = &path.bare().kind else { return own };
        self.mark(scope, object).or(own)
    }
}
