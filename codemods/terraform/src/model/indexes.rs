//! Answers that many blocks ask for, kept so that a check stays linear in the size of a module.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use iacfix_grammars::hcl::Item;
use rustc_hash::FxHashMap;

use super::dependencies::Node;
use super::reads::Reads;
use super::uses::Holdings;
use super::{Block, Expr, Identity, Module, Site, Value};

/// Blocks by what something of theirs is.
pub type BlockIndex<'p> = Rc<FxHashMap<Identity, Vec<Block<'p>>>>;

#[derive(Default)]
pub(super) struct Indexes<'p> {
    pub called: Cache<(Site<'p>, Option<&'p str>), Option<Module<'p>>>,
    pub families: Cache<Module<'p>, &'p [Module<'p>]>,
    pub counts: RefCell<FxHashMap<(&'p str, Identity), usize>>,
    pub spellings: Cache<usize, Identity>,
    pub planned: Cache<&'p str, (Vec<Module<'p>>, bool)>,
    pub merged: Cache<Block<'p>, &'p [(Site<'p>, &'p Item)]>,
    pub arguments: Cache<Expr<'p>, Value<'p>>,
    pub configured: Cache<Expr<'p>, Option<Value<'p>>>,
    pub successors: Cache<Node<'p>, &'p [Node<'p>]>,
    pub absent: Cache<Block<'p>, bool>,
    pub initialised: Cache<Module<'p>, bool>,
    pub holdings: Cache<Block<'p>, Rc<Holdings<'p>>>,
    pub holding: Cache<String, &'p [Site<'p>]>,
    pub users: Cache<Site<'p>, &'p [Site<'p>]>,
    pub instances: Cache<Block<'p>, Rc<super::instances::Instances<'p>>>,
    pub blocks: Cache<(Module<'p>, Identity), BlockIndex<'p>>,
    pub verdicts: Cache<(Module<'p>, Identity), Option<&'p str>>,
}

/// Using an answer again counts as reading again all that it read.
pub(super) struct Cache<K, V>(RefCell<FxHashMap<K, (V, Reads)>>);

impl<K, V> Default for Cache<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Eq + Hash, V: Clone> Cache<K, V> {
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        if let Some((known, reads)) = self.0.borrow().get(&key) {
            reads.note();
            return known.clone();
        }
        let answer = Reads::of(work);
        self.0.borrow_mut().entry(key).or_insert(answer).0.clone()
    }
}

impl<'p> Module<'p> {
    /// Blocks under the keys that `entries` gives them. `name` must say all that the index is made of, for it is made
    /// once.
    pub fn index(self, name: impl Hash, entries: impl FnOnce() -> Vec<(Identity, Block<'p>)>) -> BlockIndex<'p> {
        self.project().indexes.blocks.get((self, Identity::of(name)), || {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (key, block) in entries() {
                let blocks = index.entry(key).or_default();
                blocks.extend((blocks.last() != Some(&block)).then_some(block));
            }
            Rc::new(index)
        })
    }

    /// A reason that holds for the whole module, worked out once under a name.
    pub fn verdict(self, name: impl Hash, work: impl FnOnce() -> Option<String>) -> Option<&'p str> {
        let project = self.project();
        project.indexes.verdicts.get((self, Identity::of(name)), || work().map(|reason| project.keep_text(&reason)))
    }
}
