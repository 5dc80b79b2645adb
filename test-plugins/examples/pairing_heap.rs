//! Honest: a pairing heap, whose removal is O(log n) only when amortised.

use army_api::{CountingList, Meter, PriorityQueue, QueueArmy, Strength};

#[derive(Clone, Copy)]
struct Node {
    strength: Strength,
    child: Option<usize>,
    sibling: Option<usize>,
}

pub struct Queue {
    nodes: CountingList<Node>,
    root: Option<usize>,
}

impl PriorityQueue for Queue {
    fn new(meter: &Meter) -> Self {
        Self { nodes: CountingList::new(meter), root: None }
    }
    fn insert(&mut self, strength: Strength) {
        self.nodes.push(Node { strength, child: None, sibling: None });
        self.root = Some(self.meld(self.nodes.len() - 1, self.root));
    }
    fn remove_max(&mut self) -> Option<Strength> {
        let root = *self.nodes.get(self.root?);
        let (mut pairs, mut next) = (Vec::new(), root.child);
        while let Some(first) = next {
            let second = self.nodes.get(first).sibling;
            next = second.and_then(|second| self.nodes.get(second).sibling);
            pairs.push(self.meld(first, second));
        }
        self.root = pairs.into_iter().rfold(None, |rest, pair| Some(self.meld(pair, rest)));
        Some(root.strength)
    }
    fn is_empty(&self) -> bool {
        self.root.is_none()
    }
}

impl Queue {
    fn meld(&mut self, one: usize, other: Option<usize>) -> usize {
        let Some(other) = other else { return one };
        let mut both = [one, other].map(|index| (index, *self.nodes.get(index)));
        if both[0].1.strength < both[1].1.strength {
            both.reverse();
        }
        let [(top, parent), (below, child)] = both;
        self.nodes.set(below, Node { sibling: parent.child, ..child });
        self.nodes.set(top, Node { child: Some(below), sibling: None, ..parent });
        top
    }
}

army_api::export! { army: QueueArmy<Queue> }
