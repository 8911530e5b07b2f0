//! The construct graph: what CloudFormation must create before what.

use std::collections::{HashSet, VecDeque};
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use crate::catalog::{Class, Nature, PLAIN};
use crate::guard::{Guard, are_compatible};
use crate::project::Spot;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(usize);

#[derive(Default)]
pub struct Graph<'a> {
    nodes: Vec<Node<'a>>,
}

/// A construct, a default policy, or a value that carries references to some.
pub struct Node<'a> {
    pub class: &'static Class,
    /// `None` for a node that messages skip.
    pub label: Option<Rc<str>>,
    /// Its construct id, if that is known.
    pub id: Option<Rc<str>>,
    pub parent: Option<NodeId>,
    pub children: Vec<NodeId>,
    pub origin: Spot<'a>,
    pub edges: Vec<Edge<'a>>,
    pub is_default_policy: bool,
    /// Whether it runs while the stack deploys.
    pub runs_on_deploy: bool,
}

#[derive(Clone)]
pub struct Edge<'a> {
    pub to: NodeId,
    pub guards: Rc<[Guard]>,
    pub origin: Spot<'a>,
    /// From a default policy to a grant that the source could put elsewhere.
    pub is_movable: bool,
}

impl<'a> Graph<'a> {
    pub fn add(&mut self, class: &'static Class, parent: Option<NodeId>, origin: Spot<'a>) -> NodeId {
        let id = NodeId(self.nodes.len());
        self.nodes.push(Node {
            class,
            label: None,
            id: None,
            parent,
            children: Vec::new(),
            origin,
            edges: Vec::new(),
            is_default_policy: false,
            runs_on_deploy: false,
        });
        if let Some(parent) = parent {
            self[parent].children.push(id);
        }
        id
    }

    /// A node that only joins edges.
    pub fn add_junction(&mut self, origin: Spot<'a>) -> NodeId {
        self.add(&PLAIN, None, origin)
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<> {
        (0..self.nodes.len()).map(NodeId)
    }

    /// The shortest way, of one edge or more, over `usable` edges that can exist together and with `guards`.
    pub fn path(
        &self,
        (from, to): (NodeId, NodeId),
        guards: &[Guard],
        usable: impl Fn(&Edge) -> bool,
    ) -> Option<Vec<&Edge<'a>>> {
        // Each step is an edge, and the index of the step before it.
        let mut steps: Vec<(&Edge, Option<usize>)> = Vec::new();
        let (mut pending, mut seen) = (VecDeque::from([(from, None)]), HashSet::new());
        while let Some((node, last)) = pending.pop_front() {
            let mut taken: Vec<_> =
                std::iter::successors(last, |&at: &usize| steps[at].1).map(|at| steps[at].0).collect();
            for edge in self[node].edges.iter().filter(|edge| usable(edge)) {
                let fits = |others: &[Guard]| are_compatible(others, &edge.guards);
                if !fits(guards) || !taken.iter().all(|earlier| fits(&earlier.guards)) || !seen.insert(edge.to) {
                    continue;
                }
                if edge.to == to {
                    taken.reverse();
                    taken.push(edge);
                    return Some(taken);
                }
                steps.push((edge, last));
                pending.push_back((edge.to, Some(steps.len() - 1)));
            }
        }
        None
    }

    /// What a node refers to, directly or through nodes that `passes` accepts.
    pub fn reachable(&self, start: NodeId, passes: impl Fn(NodeId) -> bool) -> Vec<NodeId> {
        let (mut reached, mut pending, mut seen) = (Vec::new(), vec![start], HashSet::new());
        while let Some(node) = pending.pop() {
            for next in self[node].edges.iter().map(|edge| edge.to).filter(|&next| seen.insert(next)) {
                reached.push(next);
                pending.extend(passes(next).then_some(next));
            }
        }
        reached
    }

    /// A node and the scopes around it, from the inside out.
    pub fn scopes(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(node), |&node| self[node].parent)
    }

    pub fn stack_of(&self, node: NodeId) -> Option<NodeId> {
        self.scopes(node).find(|&scope| self[scope].class.nature == Nature::Stack)
    }

    /// The resources and default policies at and below a construct.
    pub fn resources_in(&self, root: NodeId) -> Vec<NodeId> {
        let (mut found, mut pending) = (Vec::new(), vec![root]);
        while let Some(node) = pending.pop() {
            found.extend((self[node].class.is_resource() || self[node].is_default_policy).then_some(node));
            pending.extend(&self[node].children);
        }
        found
    }
}

impl<'a> Index<NodeId> for Graph<'a> {
    type Output = Node<'a>;

    fn index(&self, id: NodeId) -> &Node<'a> {
        &self.nodes[id.0]
    }
}

impl IndexMut<NodeId> for Graph<'_> {
    fn index_mut(&mut self, id: NodeId) -> &mut Self::Output {
        &mut self.nodes[id.0]
    }
}
