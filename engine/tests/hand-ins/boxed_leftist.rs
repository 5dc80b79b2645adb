//! A leftist heap of boxes, merged by recursion.
use army_api::{Meter, PriorityQueue, QueueArmy, Strength};

type Tree = Option<Box<Node>>;
pub struct Node {
    key: Strength,
    rank: u32,
    left: Tree,
    right: Tree,
}
pub struct Q(Tree);

fn rank(tree: &Tree) -> u32 {
    tree.as_ref().map_or(0, |node| node.rank)
}

fn merge(a: Tree, b: Tree) -> Tree {
    match (a, b) {
        (None, other) | (other, None) => other,
        (Some(mut a), Some(mut b)) => {
            if a.key < b.key {
                std::mem::swap(&mut a, &mut b);
            }
            a.right = merge(a.right.take(), Some(b));
            if rank(&a.left) < rank(&a.right) {
                std::mem::swap(&mut a.left, &mut a.right);
            }
            a.rank = rank(&a.right) + 1;
            Some(a)
        }
    }
}

impl PriorityQueue for Q {
    fn new(_: &Meter) -> Self {
        Self(None)
    }
    fn insert(&mut self, key: Strength) {
        self.0 =
            merge(self.0.take(), Some(Box::new(Node { key, rank: 1, left: None, right: None })));
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let top = self.0.take()?;
        self.0 = merge(top.left, top.right);
        Some(top.key)
    }
    fn is_empty(&self) -> bool {
        self.0.is_none()
    }
}
army_api::export! { army: QueueArmy<Q> }
