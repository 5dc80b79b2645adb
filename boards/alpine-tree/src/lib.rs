//! `AlpineBoard`: an AVL tree. Getting and putting each cost O(log n), even in the worst case.

#![forbid(unsafe_code)]

use army_api::{CountingList, Map, MapBoard, Meter};
use std::cmp::Ordering;

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// A subtree. Its height is kept in the link, so checking a node's balance reads no child.
#[derive(Clone, Copy)]
struct Link {
    /// Where its root is in the list of nodes.
    index: usize,
    height: u32,
}

type Children = [Option<Link>; 2];

struct Node {
    key: String,
    value: i64,
    children: Children,
}

/// A binary search tree in which the heights of a node's two subtrees differ by at most 1.
pub struct AvlTree {
    nodes: CountingList<Node>,
    root: Option<Link>,
}

impl Map for AvlTree {
    fn new(meter: &Meter) -> Self {
        Self { nodes: CountingList::new(meter), root: None }
    }

    fn get(&mut self, key: &str) -> Option<i64> {
        let mut tree = self.root;
        loop {
            let node = self.nodes.get(tree?.index);
            match side_of(key, node) {
                Some(side) => tree = node.children[side],
                None => return Some(node.value),
            }
        }
    }

    fn put(&mut self, key: &str, value: i64) {
        self.root = Some(self.put_under(self.root, key, value));
    }
}

impl AvlTree {
    /// Puts the entry in `tree`, and returns the tree that takes its place.
    fn put_under(&mut self, tree: Option<Link>, key: &str, value: i64) -> Link {
        let Some(tree) = tree else {
            self.nodes.push(Node { key: key.to_owned(), value, children: [None, None] });
            return Link { index: self.nodes.len() - 1, height: 1 };
        };
        let node = self.nodes.get(tree.index);
        let Some(side) = side_of(key, node) else {
            self.nodes.get_mut(tree.index).value = value;
            return tree;
        };
        let mut children = node.children;
        let old_child = children[side];
        let child = self.put_under(old_child, key, value);
        if old_child.is_some_and(|old| old.index == child.index && old.height == child.height) {
            return tree;
        }
        children[side] = Some(child);
        if child.height <= height(children[1 - side]) + 1 {
            return self.join(tree.index, children);
        }

        // `side` is too tall. If its inner half is the taller, turn that outwards first.
        let below = self.nodes.get(child.index).children;
        if height(below[1 - side]) > height(below[side]) {
            children[side] = Some(self.rotate(child.index, below, 1 - side));
        }
        self.rotate(tree.index, children, side)
    }

    /// Lifts the child on `side` above the node at `index`.
    fn rotate(&mut self, index: usize, mut children: Children, side: usize) -> Link {
        let rising = children[side].expect("the taller side has a node").index;
        let mut below = self.nodes.get(rising).children;
        children[side] = below[1 - side];
        below[1 - side] = Some(self.join(index, children));
        self.join(rising, below)
    }

    fn join(&mut self, index: usize, children: Children) -> Link {
        self.nodes.get_mut(index).children = children;
        Link { index, height: 1 + height(children[LEFT]).max(height(children[RIGHT])) }
    }
}

/// Which child of `node` leads to `key`, or `None` if the key is the node's own.
fn side_of(key: &str, node: &Node) -> Option<usize> {
    match key.cmp(&node.key) {
        Ordering::Less => Some(LEFT),
        Ordering::Greater => Some(RIGHT),
        Ordering::Equal => None,
    }
}

fn height(tree: Option<Link>) -> u32 {
    tree.map_or(0, |link| link.height)
}

pub type AlpineBoard = MapBoard<AvlTree>;

army_api::export! { board: AlpineBoard }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_match_the_working_on_paper() {
        let meter = Meter::new();
        let mut tree = AvlTree::new(&meter);
        // A push; a read, a push and a join; two reads, a push, a join, a read and a rotation.
        for (key, cost) in [("a", 1), ("b", 1 + 1 + 2), ("c", 2 + 1 + 2 + 1 + 5)] {
            tree.put(key, 1);
            assert_eq!(meter.recent_count(), cost);
        }
        assert_eq!((tree.get("b"), meter.recent_count()), (Some(1), 1));
        assert_eq!((tree.get("a"), meter.recent_count()), (Some(1), 2));
        assert_eq!((tree.get("d"), meter.recent_count()), (None, 2));
    }

    #[test]
    fn it_stays_balanced_in_any_order() {
        let mut keys: Vec<String> = (0..1000).map(|key| format!("{key:03}")).collect();
        for seed in 0..5 {
            let mut tree = AvlTree::new(&Meter::new());
            keys.iter().for_each(|key| tree.put(key, 0));
            // An AVL tree of height 15 has at least 1,596 nodes.
            assert!(height(tree.root) < 15);
            army_api::Dice::new(seed).shuffle(&mut keys);
        }
    }
}
