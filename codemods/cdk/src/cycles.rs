//! Finds the grants that lie on a cycle, and what would stop a policy move from repairing it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use iacfix_engine::Location;

use crate::catalog::{Repair, is_v1};
use crate::graph::{Edge, Graph, NodeId};
use crate::project::{File, Spot};
use crate::trace::{Grant, Grantee, RoleOrigin, Tracer, Visit};

/// A call in the source that closes a cycle.
pub struct Cycle<'t, 'a> {
    pub spot: Spot<'a>,
    /// Every time that the call runs.
    pub visits: Vec<&'t Visit<'a>>,
    pub repair: Repair,
    /// The first of its loops.
    pub example: Loop<'t, 'a>,
    pub obstacle: Option<Obstacle>,
}

pub enum Obstacle {
    /// Spelled out. It passes through no policy that could move.
    SecondCycle(String),
    /// Something waits for this very grant.
    Ordered,
    /// This resource uses the role while the stack deploys.
    NeededOnDeploy(Rc<str>),
    WrappedKey,
    /// The same line also makes grants that are on no cycle.
    SharedLine,
    V1,
    /// The project's version, and the first minor version that would do.
    OldVersion(String, u64),
}

/// From a grant, through what it names, to the default policy that holds it.
pub struct Loop<'t, 'a> {
    visit: &'t Visit<'a>,
    pub node: NodeId,
    grantee: &'t Grantee,
    edges: Vec<&'t Edge<'a>>,
}

/// The cycles that calls in `file` close, or without one, calls in any file.
pub fn find<'t, 'a>(tracer: &'t Tracer<'a>, file: Option<&File>) -> Vec<Cycle<'t, 'a>> {
    let mut calls: BTreeMap<_, Vec<&Visit>> = BTreeMap::new();
    for visit in tracer.visits.iter().filter(|visit| file.is_none_or(|file| std::ptr::eq(file, visit.spot.file))) {
        calls.entry((&visit.spot.file.path, visit.spot.span.start, visit.spot.span.end)).or_default().push(visit);
    }
    let standalone = standalone_grants(tracer);
    let leaving = standalone.iter().copied().chain(grants_that_must_move(tracer)).collect();
    let finder = Finder { tracer, graph: &tracer.graph, standalone, leaving };
    calls.into_values().filter_map(|visits| finder.cycle(visits)).collect()
}

/// The grants that a feature flag already keeps out of the default policy. Settings are read only if one is on a loop.
fn standalone_grants(tracer: &Tracer) -> HashSet<NodeId> {
    let (mut standalone, mut known) = (HashSet::new(), BTreeMap::new());
    for visit in &tracer.visits {
        for &node in &visit.grants {
            let Grant { repair: Repair::Move { flag: Some(flag), .. }, grantees, .. } = &tracer.grants[&node] else {
                continue;
            };
            let closes_loop =
                |grantee: &Grantee| tracer.graph.path((node, grantee.default_policy), &[], |_| true).is_some();
            let is_on = || {
                let from_settings = |file: &File| tracer.project.feature_flag(&file.path, flag);
                // An app can also set its context in code.
                let spellings = [format!("{flag}'"), format!("{flag}\"")];
                let from_code = || tracer.files().any(|file| spellings.iter().any(|flag| file.text.contains(flag)));
                from_settings(visit.entry).or_else(|| from_settings(visit.spot.file)) == Some(true) || from_code()
            };
            let key = (&visit.entry.path, &visit.spot.file.path, flag);
            if grantees.iter().any(closes_loop) && *known.entry(key).or_insert_with(is_on) {
                standalone.insert(node);
            }
        }
    }
    standalone
}

/// The grants that close a loop with no help from another.
fn grants_that_must_move(tracer: &Tracer) -> impl Iterator<Item = NodeId> {
    let closes_loop = |node, grantee: &Grantee| {
        let conditions = Tracer::conditions(&grantee.guards);
        tracer.graph.path((node, grantee.default_policy), &conditions, |edge| !edge.is_movable).is_some()
    };
    let must_move = move |(&node, grant): (&NodeId, &Grant)| {
        grant.grantees.iter().any(|grantee| closes_loop(node, grantee)).then_some(node)
    };
    tracer.grants.iter().filter_map(must_move)
}

struct Finder<'t, 'a> {
    tracer: &'t Tracer<'a>,
    graph: &'t Graph<'a>,
    standalone: HashSet<NodeId>,
    /// The grants that won't stay in a default policy. Another grant is not to blame for a loop through one.
    leaving: HashSet<NodeId>,
}

impl<'t, 'a> Finder<'t, 'a> {
    fn cycle(&self, visits: Vec<&'t Visit<'a>>) -> Option<Cycle<'t, 'a>> {
        let (mut loops, mut is_shared) = (Vec::new(), false);
        for &visit in &visits {
            let found = self.loops(visit);
            let mut grantees = visit.grants.iter().flat_map(|grant| &self.tracer.grants[grant].grantees).peekable();
            let is_dropped =
                grantees.peek().is_some() && grantees.all(|grantee| grantee.origin == RoleOrigin::Immutable);
            is_shared |= found.is_empty() && !is_dropped;
            loops.extend(found);
        }
        // In a loop, a condition that can't be computed may be the very thing that skips the cyclic pairs.
        let doubt = |found: &Loop| found.grantee.guards.iter().map(|guard| guard.loops).max().unwrap_or(0);
        loops.retain(|found| doubt(found) + usize::from(is_shared) < 2);

        let first = loops.first()?;
        let repair = self.tracer.grants[&first.node].repair;
        let is_mixed = loops.iter().any(|found| self.tracer.grants[&found.node].repair != repair);
        let obstacle = loops.iter().find_map(|found| self.obstacle(found));
        let obstacle = obstacle.or((is_shared || is_mixed).then_some(Obstacle::SharedLine));
        let obstacle = self.version_obstacle(first.visit.spot.file, repair).or(obstacle);
        Some(Cycle { spot: first.visit.spot, visits, repair, example: loops.swap_remove(0), obstacle })
    }

    fn loops(&self, visit: &'t Visit<'a>) -> Vec<Loop<'t, 'a>> {
        let mut loops = Vec::new();
        for &node in visit.grants.iter().filter(|node| !self.standalone.contains(node)) {
            let grant = &self.tracer.grants[&node];
            // The library's grant is to blame only if no grant of the source could move instead.
            let is_closed = matches!(grant.repair, Repair::Closed(_));
            let usable = |edge: &Edge| !edge.is_movable || !is_closed && !self.leaving.contains(&edge.to);
            for grantee in grant.grantees.iter().filter(|grantee| grantee.origin != RoleOrigin::Immutable) {
                let edges =
                    self.graph.path((node, grantee.default_policy), &Tracer::conditions(&grantee.guards), usable);
                let found = edges.map(|edges| Loop { visit, node, grantee, edges });
                // Across stacks CDK reports a different error, which needs a different repair.
                loops.extend(found.filter(|found| self.stacks(found).len() <= 1));
            }
        }
        loops
    }

    fn stacks(&self, found: &Loop) -> BTreeSet<NodeId> {
        found.resources(self.graph).filter_map(|node| self.graph.stack_of(node)).collect()
    }

    fn obstacle(&self, found: &Loop) -> Option<Obstacle> {
        let (tracer, graph) = (self.tracer, self.graph);
        let grant = &tracer.grants[&found.node];
        if matches!(grant.repair, Repair::Closed(_)) {
            return None;
        }
        if tracer.ordered.contains(&found.node) {
            return Some(Obstacle::Ordered);
        }
        let conditions = Tracer::conditions(&found.grantee.guards);
        let fixed_path = |from, to| graph.path((from, to), &conditions, |edge| !edge.is_movable);
        if let Some(edges) = found.resources(graph).find_map(|node| fixed_path(node, node)) {
            return Some(Obstacle::SecondCycle(spell(graph, &edges)));
        }
        // Whatever waits for the scope would wait for the new policy in it.
        let scopes: Vec<_> = found.visit.this.into_iter().flat_map(|this| graph.scopes(this)).collect();
        let mut on_scope = tracer.dependencies.iter().filter(|dependency| scopes.contains(&dependency.target.to));
        if on_scope.any(|dependency| fixed_path(found.node, dependency.junction).is_some()) {
            return Some(Obstacle::Ordered);
        }
        let mut waiters = tracer.waiters.get(&found.grantee.default_policy).into_iter().flatten();
        if let Some(&early) = waiters.find(|&&waiter| graph[waiter].runs_on_deploy) {
            return Some(Obstacle::NeededOnDeploy(graph[early].label.clone().unwrap_or_default()));
        }
        let uses_key =
            found.visit.call.callee.as_member().is_some_and(|(_, method, _)| method.starts_with("grantAttach"));
        (uses_key && tracer.has_wrapped_key(grant.receiver.node)).then_some(Obstacle::WrappedKey)
    }

    fn version_obstacle(&self, file: &File, repair: Repair) -> Option<Obstacle> {
        let version = self.tracer.project.cdk_version(&file.path);
        let imports_v1 = |file: &File| file.imports().any(|(_, import)| is_v1(&import.source));
        if version.as_ref().is_some_and(|version| version.major < 2) || self.tracer.files().any(imports_v1) {
            return Some(Obstacle::V1);
        }
        let since = match repair {
            Repair::Swap { since } | Repair::SpellOut { since, .. } => since,
            _ => return None,
        };
        version
            .filter(|version| (version.major, version.minor) < (2, since))
            .map(|old| Obstacle::OldVersion(old.to_string(), since))
    }
}

impl<'a> Loop<'_, 'a> {
    /// The resource that waits for the policy.
    pub fn subject(&self, graph: &Graph) -> Rc<str> {
        self.resources(graph).last().and_then(|node| graph[node].label.clone()).unwrap_or_default()
    }

    /// Such as `Host → its default policy → Disk → Host`.
    pub fn spelled(&self, graph: &Graph) -> String {
        let (policy, rest) = self.edges.split_last().expect("a path has an edge");
        let from_policy: Vec<_> = [policy].into_iter().chain(rest).copied().collect();
        spell(graph, &from_policy)
    }

    /// Where its resources are made and connected.
    pub fn ends(&self, graph: &Graph<'a>) -> impl Iterator<Item = Location> {
        let made = self.resources(graph).map(|node| graph[node].origin);
        made.chain(self.edges.iter().map(|edge| edge.origin)).map(Spot::location)
    }

    pub fn resources(&self, graph: &Graph) -> impl Iterator<Item = NodeId> {
        self.edges.iter().map(|edge| edge.to).filter(|&node| graph[node].class.is_resource())
    }
}

/// The nodes that a closed path reaches, starting with the last one.
fn spell(graph: &Graph, edges: &[&Edge]) -> String {
    let label = |edge: &&Edge| match &graph[edge.to] {
        node if node.is_default_policy => Some("its default policy".into()),
        node => node.label.clone(),
    };
    let labels: Vec<Rc<str>> = edges.iter().filter_map(label).collect();
    labels.last().into_iter().chain(&labels).cloned().collect::<Vec<_>>().join(" → ")
}
