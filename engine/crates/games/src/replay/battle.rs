//! A battle's state during playback, and the order of events that its rules demand.

use super::{Checked, require};
use crate::battle::Advantage;
use crate::battle::effects::{Becomes, Cast};
use crate::battle::{self, Land, Point, Roster, Rules, Setup, Squad, Walk};
use crate::event::Event;
use crate::event::compare_costs;
use crate::outcome::Ending;
use std::cmp::Ordering;
use std::iter::repeat_n;

pub struct Battle<'a> {
    rules: Rules,
    functions: &'a [String],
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
    Garrison(usize),
    Move(usize),
    Effect(usize),
    Battle([usize; 2]),
}

impl<'a> Battle<'a> {
    pub(super) fn new(setup: &'a Setup, places: &[Point]) -> Self {
        Self {
            rules: setup.rules,
            walk: Walk::from_places(setup, places),
            land: Land::new(setup),
            functions: setup.effects.as_ref().map_or(&[], |set| &set.names),
            rosters: places.iter().map(|_| Roster::new(setup.rules.max_strength)).collect(),
            counts: vec![0; places.len()],
            board_count: 0,
            due: (0..places.len())
                .rev()
                .filter(|_| setup.rules.garrison > 0)
                .map(Due::Garrison)
                .collect(),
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
            (Some(Due::Garrison(due)), Event::Garrison { army, recruits, count })
                if *army == due =>
            {
                self.count(due, *count).and(self.recruit(due, self.rules.garrison.into(), recruits))
            }
            (
                Some(Due::Effect(due)),
                Event::Function {
                    army, name, recruits, starves, becomes, count, board_count, ..
                },
            ) if *army == due => {
                let cast = Cast {
                    recruits: recruits.clone(),
                    starves: *starves,
                    becomes: Becomes::named(becomes),
                };
                self.undergo(due, name, &cast).and(self.end_step(due, *count, *board_count))
            }
            (Some(Due::Move(due)), &Event::Move { army, to, .. }) if army == due => {
                self.step(army, to)
            }
            (
                Some(Due::Effect(due)),
                Event::Effect { army, amount, recruits, count, board_count, .. },
            ) if *army == due => {
                self.end_step(due, *count, *board_count).and(self.effect(due, *amount, recruits))
            }
            (
                Some(Due::Battle(due)),
                &Event::Battle { armies, costs, averages, squads, survivors, counts, .. },
            ) if armies == due
                && averages.is_some() == (self.rules.advantage == Advantage::Average) =>
            {
                self.fight(armies, compare_costs(costs, averages), squads, survivors)
                    .and(self.count(armies[0], counts[0]))
                    .and(self.count(armies[1], counts[1]))
            }
            (Some(Due::Garrison(army)), _) => {
                Err(format!("the garrison of army {army} should come next"))
            }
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
        let cell = self.walk.torus.index(self.walk.places[army]);
        require(self.land.function(cell).is_none(), || "this cell has a function".into())?;
        let value = self.land.visit(cell).old_value;
        require(amount == value, || {
            format!("the amount is {amount}, but the cell's value is {value}")
        })?;
        self.starve(army, -amount);
        self.recruit(army, amount.max(0), recruits)
    }

    fn undergo(&mut self, army: usize, name: &str, cast: &Cast) -> Checked {
        let cell = self.walk.torus.index(self.walk.places[army]);
        let is_there = self.land.function(cell).is_some_and(|(there, _)| there == name);
        require(is_there, || "this cell does not have that function".into())?;
        cast.check(name, self.functions, self.rules.max_strength)
            .map_err(|flaw| format!("the effects plugin {flaw}"))?;
        self.land.change(cell, &cast.becomes);
        cast.recruits.iter().for_each(|&squad| self.rosters[army].insert(squad));
        self.starve(army, cast.starves.into());
        Ok(())
    }

    fn recruit(&mut self, army: usize, due: i64, recruits: &[u32]) -> Checked {
        let strongest = self.rules.max_strength;
        let are_legal = recruits.iter().all(|strength| (1..=strongest).contains(strength));
        require(are_legal && recruits.len() as i64 == due, || {
            format!("there should be {due} recruits, each from 1 to {strongest}")
        })?;
        recruits.iter().for_each(|&strength| self.rosters[army].insert([strength; 3]));
        Ok(())
    }

    fn starve(&mut self, army: usize, squads: i64) {
        (0..squads).take_while(|_| self.rosters[army].remove_max() != [0; 3]).for_each(drop);
    }

    fn end_step(&mut self, army: usize, count: u64, board_count: u64) -> Checked {
        if army + 1 == self.rosters.len() {
            let mut pairs = Vec::new();
            self.walk.adjacent_pairs(&mut pairs);
            let battles = |pair| repeat_n(Due::Battle(pair), self.rules.skirmishes as usize);
            self.due.extend(pairs.into_iter().rev().flat_map(battles));
        }
        let before = std::mem::replace(&mut self.board_count, board_count);
        require(board_count >= before, || "the board's count has fallen".into())?;
        self.count(army, count)
    }

    fn fight(
        &mut self,
        armies: [usize; 2],
        costs: Ordering,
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
