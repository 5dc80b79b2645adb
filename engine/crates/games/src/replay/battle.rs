//! A battle's state during playback, and the order of events that its rules demand.

use super::{Checked, require};
use crate::battle::{self, Land, Point, Roster, Rules, Setup, Squad, Walk};
use crate::event::Event;
use crate::outcome::Ending;

pub struct Battle<'a> {
    rules: Rules,
    pub walk: Walk,
    pub land: Land<'a>,
    pub rosters: Vec<Roster>,
    pub counts: Vec<u64>,
    board_count: u64,
    /// What this turn still owes, with the next last.
    due: Vec<Due>,
}

#[derive(Clone, Copy, PartialEq)]
enum Due {
    Move(usize),
    Effect(usize),
    Battle([usize; 2]),
}

impl<'a> Battle<'a> {
    pub(super) fn new(setup: &'a Setup, places: &[Point]) -> Self {
        Self {
            rules: setup.rules,
            walk: Walk::from_places(setup, places),
            land: Land::new(&setup.terrain),
            rosters: places.iter().map(|_| Roster::new(setup.rules.max_strength)).collect(),
            counts: vec![0; places.len()],
            board_count: 0,
            due: Vec::new(),
        }
    }

    pub(super) fn is_between_turns(&self) -> bool {
        self.due.is_empty()
    }

    /// How the rules end the game once `turn` is over, if they do.
    pub(super) fn ending_after(&self, turn: u64) -> Option<Ending> {
        battle::ending(self.rosters.iter().map(|roster| roster.soldiers() == 0))
            .or((turn == self.rules.max_turns).then_some(Ending::MaxTurns))
    }

    pub(super) fn apply(&mut self, event: &Event) -> Checked {
        if self.due.is_empty() {
            self.due.extend(
                (0..self.rosters.len()).rev().flat_map(|army| [Due::Effect(army), Due::Move(army)]),
            );
        }
        match (self.due.pop(), event) {
            (Some(Due::Move(due)), &Event::Move { army, to, .. }) if army == due => {
                self.step(army, to)
            }
            (
                Some(Due::Effect(due)),
                Event::Effect { army, amount, recruits, count, board_count, .. },
            ) if *army == due => {
                let before = std::mem::replace(&mut self.board_count, *board_count);
                require(*board_count >= before, || "the board's count has fallen".into())?;
                self.count(due, *count).and(self.effect(due, *amount, recruits))
            }
            (
                Some(Due::Battle(due)),
                &Event::Battle { armies, costs, squads, survivors, counts, .. },
            ) if armies == due => self
                .fight(armies, costs, squads, survivors)
                .and(self.count(armies[0], counts[0]))
                .and(self.count(armies[1], counts[1])),
            (Some(Due::Move(army)), _) => Err(format!("army {army} should move next")),
            (Some(Due::Effect(army)), _) => {
                Err(format!("the effect on army {army} should come next"))
            }
            (Some(Due::Battle([first, second])), _) => {
                Err(format!("armies {first} and {second} should battle next"))
            }
            (None, _) => Err("the game has no armies".into()),
        }
    }

    fn step(&mut self, army: usize, to: Point) -> Checked {
        let from = self.walk.places[army];
        let is_vacant_neighbour = self.walk.torus.neighbours(from).any(|point| point == to)
            && self.walk.occupant(to).is_none();
        require(is_vacant_neighbour || (to == from && self.walk.is_hemmed_in(army)), || {
            format!("{to:?} is not a vacant neighbour of {from:?}")
        })?;
        self.walk.put(army, to);
        Ok(())
    }

    fn effect(&mut self, army: usize, amount: i64, recruits: &[u32]) -> Checked {
        let value = self.land.visit(self.walk.torus.index(self.walk.places[army])).effect;
        require(amount == value, || {
            format!("the amount is {amount}, but the cell's value is {value}")
        })?;
        let are_legal = recruits.len() as i64 == amount.max(0)
            && recruits.iter().all(|strength| (1..=self.rules.max_strength).contains(strength));
        require(are_legal, || {
            format!(
                "there should be {} recruits, each from 1 to {}",
                amount.max(0),
                self.rules.max_strength
            )
        })?;
        let roster = &mut self.rosters[army];
        recruits.iter().for_each(|&strength| roster.insert([strength; 3]));
        (amount..0).take_while(|_| roster.remove_max() != [0; 3]).for_each(drop);

        if army + 1 == self.rosters.len() {
            let mut pairs = Vec::new();
            self.walk.adjacent_pairs(&mut pairs);
            self.due.extend(pairs.into_iter().rev().map(Due::Battle));
        }
        Ok(())
    }

    fn fight(
        &mut self,
        armies: [usize; 2],
        costs: [u64; 2],
        squads: [Squad; 2],
        survivors: [Squad; 2],
    ) -> Checked {
        let best = armies.map(|army| self.rosters[army].remove_max());
        require(squads == best, || format!("the squads should be the armies' best, {best:?}"))?;
        let left = battle::survivors(best, costs);
        require(survivors == left, || format!("the survivors should be {left:?}"))?;
        armies.into_iter().zip(left).for_each(|(army, squad)| self.rosters[army].insert(squad));
        Ok(())
    }

    fn count(&mut self, army: usize, count: u64) -> Checked {
        require(count >= std::mem::replace(&mut self.counts[army], count), || {
            format!("the count of army {army} has fallen")
        })
    }
}
