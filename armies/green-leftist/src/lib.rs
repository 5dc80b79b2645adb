//! `GreenArmy`: a leftist heap. Inserting and removing are each one merge, and cost O(log n).

#![forbid(unsafe_code)]

mod bot;

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

/// A subtree. Its rank is kept in the link, so comparing two ranks reads no node.
#[derive(Clone, Copy)]
struct Link {
    /// Where its root is in the list of nodes.
    index: usize,
    /// The length of its rightmost path, which is at most log2(n + 1).
    rank: u32,
}

#[derive(Clone, Copy)]
struct Node {
    strength: Strength,
    left: Option<Link>,
    right: Option<Link>,
}

/// A tree in which no child is stronger than its parent, and no right child outranks the left.
/// Merging follows right children alone, so it takes the short way down.
pub struct LeftistHeap {
    nodes: CountingList<Node>,
    /// Places in `nodes` that removed soldiers left, to be used again.
    vacant: CountingList<usize>,
    root: Option<Link>,
}

impl PriorityQueue for LeftistHeap {
    fn new(meter: &Meter) -> Self {
        Self { nodes: CountingList::new(meter), vacant: CountingList::new(meter), root: None }
    }

    fn insert(&mut self, strength: Strength) {
        let index = self.store(Node { strength, left: None, right: None });
        self.root = self.merge(self.root, Some(Link { index, rank: 1 }));
    }

    fn remove_max(&mut self) -> Option<Strength> {
        let index = self.root?.index;
        let top = *self.nodes.get(index);
        self.vacant.push(index);
        self.root = self.merge(top.left, top.right);
        Some(top.strength)
    }

    fn is_empty(&self) -> bool {
        self.root.is_none()
    }
}

impl LeftistHeap {
    fn store(&mut self, node: Node) -> usize {
        if !self.vacant.is_empty()
            && let Some(index) = self.vacant.pop()
        {
            self.nodes.set(index, node);
            return index;
        }
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Costs 3 for each level: it reads both roots and writes the stronger.
    fn merge(&mut self, first: Option<Link>, second: Option<Link>) -> Option<Link> {
        let (Some(first), Some(second)) = (first, second) else {
            return first.or(second);
        };
        let (a, b) = (*self.nodes.get(first.index), *self.nodes.get(second.index));
        let (index, mut top, weaker) = if a.strength > b.strength {
            (first.index, a, second)
        } else {
            (second.index, b, first)
        };

        top.right = self.merge(top.right, Some(weaker));
        if rank(top.right) > rank(top.left) {
            std::mem::swap(&mut top.left, &mut top.right);
        }
        self.nodes.set(index, top);
        Some(Link { index, rank: rank(top.right) + 1 })
    }
}

fn rank(tree: Option<Link>) -> u32 {
    tree.map_or(0, |link| link.rank)
}

pub type GreenArmy = QueueArmy<LeftistHeap>;

army_api::export! { army: GreenArmy, bot: bot::GreenBot }

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn costs_match_the_working_on_paper() {
        let meter = Meter::new();
        let mut heap = LeftistHeap::new(&meter);
        // 1 to store the node, and 3 for each level of the merge.
        for (strength, cost) in [(5, 1), (3, 4), (1, 4)] {
            heap.insert(strength);
            assert_eq!(meter.recent_count(), cost);
        }
        // Read the root, note its place as vacant, and merge its children 3 and 1.
        assert_eq!((heap.remove_max(), meter.recent_count()), (Some(5), 1 + 1 + 3));
        // Using the vacant place costs a pop and a set.
        heap.insert(4);
        assert_eq!(meter.recent_count(), 2 + 3);
        assert_eq!((heap.remove_max(), meter.recent_count()), (Some(4), 2));
    }
}
