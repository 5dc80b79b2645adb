//! Honest: a splay tree, whose `get` is O(log n) only when amortised.

use army_api::{CountingList, Map, MapBoard, Meter};

struct Node {
    key: String,
    value: i64,
    children: [Option<usize>; 2],
}

pub struct Tree {
    nodes: CountingList<Node>,
    root: Option<usize>,
}

impl Tree {
    /// The side of `node` that `key` is on, and the child there.
    fn towards(&self, node: usize, key: &str) -> Option<(usize, usize)> {
        let node = self.nodes.get(node);
        let side = usize::from(key > node.key.as_str());
        Some((side, node.children[side].filter(|_| node.key != key)?))
    }

    fn rotate(&mut self, parent: usize, side: usize, child: usize) -> usize {
        let inner = self.nodes.get_mut(child).children[1 - side].replace(parent);
        self.nodes.get_mut(parent).children[side] = inner;
        child
    }

    /// Brings `key`, or a neighbour of it, to the top of this subtree.
    fn splay(&mut self, top: usize, key: &str) -> usize {
        let Some((side, child)) = self.towards(top, key) else { return top };
        let Some((next_side, below)) = self.towards(child, key) else {
            return self.rotate(top, side, child);
        };
        let found = self.splay(below, key);
        if side == next_side {
            self.rotate(top, side, child);
            self.rotate(child, side, found)
        } else {
            self.rotate(child, next_side, found);
            self.rotate(top, side, found)
        }
    }
}

impl Map for Tree {
    fn new(meter: &Meter) -> Self {
        Self { nodes: CountingList::new(meter), root: None }
    }
    fn get(&mut self, key: &str) -> Option<i64> {
        self.root = Some(self.splay(self.root?, key));
        let root = self.nodes.get(self.root?);
        (root.key == key).then_some(root.value)
    }
    fn put(&mut self, key: &str, value: i64) {
        let mut children = [None; 2];
        self.root = self.root.map(|root| self.splay(root, key));
        if let Some(root) = self.root {
            let node = self.nodes.get_mut(root);
            if node.key == key {
                node.value = value;
                return;
            }
            let side = usize::from(key > node.key.as_str());
            (children[side], children[1 - side]) = (node.children[side].take(), Some(root));
        }
        self.root = Some(self.nodes.len());
        self.nodes.push(Node { key: key.to_owned(), value, children });
    }
}

army_api::export! { board: MapBoard<Tree> }
