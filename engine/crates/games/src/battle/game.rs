//! The turns of one game.

use super::effects::Cast;
use super::march::{Route, Step};
use super::referee::RefereedArmy;
use super::{Advantage, Army, Rules, Squad};
use crate::effort::Average;
use crate::event::{Event, Observer, compare_costs};
use crate::outcome::{Ending, OrFault, Outcome, Tally};
use std::cmp::Ordering;

pub fn play<A: Army, O: Observer>(
    rules: Rules,
    armies: &mut [A],
    march: &mut impl Route,
    observer: &mut O,
) -> Outcome {
    if march.has_effects() {
        BattleGame::<A, O, 3>::new(rules, armies, observer).play(march)
    } else {
        BattleGame::<A, O, 1>::new(rules, armies, observer).play(march)
    }
}

/// `QUEUES` is how many the referee models for each army.
struct BattleGame<'a, A, O, const QUEUES: usize> {
    rules: Rules,
    seats: Vec<Seat<'a, A, QUEUES>>,
    observer: &'a mut O,
    turn: u64,
    board_count: u64,
}

struct Seat<'a, A, const QUEUES: usize> {
    army: RefereedArmy<'a, A, QUEUES>,
    /// The handout's `count`: the last operation of its turn, and its removals for battles since.
    turn_count: u64,
    /// The cost of the insertion after its previous battle.
    retreat_count: u64,
}

impl<'a, A: Army, O: Observer, const QUEUES: usize> BattleGame<'a, A, O, QUEUES> {
    fn new(rules: Rules, armies: &'a mut [A], observer: &'a mut O) -> Self {
        let seats = armies.iter_mut().enumerate().map(|(seat, army)| Seat {
            army: RefereedArmy::new(army, seat, rules.max_strength),
            turn_count: 0,
            retreat_count: 0,
        });
        Self { rules, seats: seats.collect(), observer, turn: 0, board_count: 0 }
    }

    fn play(mut self, march: &mut impl Route) -> Outcome {
        let ending = self.play_turns(march).unwrap_or_else(Ending::Fault);
        let seats: Vec<Tally> = self.seats.iter().map(|seat| seat.army.tally()).collect();
        Outcome { ending, turns: self.turn, seats, board_count: self.board_count }
    }

    fn play_turns(&mut self, march: &mut impl Route) -> OrFault<Ending> {
        if self.rules.garrison > 0 {
            (0..self.seats.len())
                .try_for_each(|seat| self.raise_garrison(seat, march.garrison()))?;
        }
        while self.turn < self.rules.max_turns {
            self.turn += 1;
            self.observer.begin_turn(self.turn);
            for seat in 0..self.seats.len() {
                let (step, recruits) = march.step(seat, self.turn)?;
                let turn = self.turn;
                self.board_count = step.board_count;
                self.observer.event(move || Event::Move { turn, army: seat, to: step.to });
                if QUEUES == 3 && step.effect == Step::FUNCTION {
                    drop(recruits);
                    self.undergo(seat, march.cast())?;
                } else {
                    self.live_off_the_land(seat, step, recruits)?;
                }
                self.observer.tally(seat, self.seats[seat].army.tally());
                self.observer.board_count(step.board_count);
            }
            for pair in march.meetings() {
                for _ in 0..self.rules.skirmishes {
                    self.battle(pair)?;
                }
            }
            for seat in &mut self.seats {
                seat.army.check_is_empty()?;
            }
            if let Some(ending) =
                ending(self.seats.iter().map(|seat| seat.army.tally().soldiers == 0))
            {
                return Ok(ending);
            }
        }
        Ok(Ending::MaxTurns)
    }

    fn raise_garrison(
        &mut self,
        army: usize,
        recruits: impl Iterator<Item = u32> + Clone,
    ) -> OrFault<()> {
        let seat = &mut self.seats[army];
        seat.recruit_and_starve(recruits.clone().map(|strength| [strength; 3]), 0)?;
        self.observer.event(|| Event::Garrison {
            army,
            recruits: recruits.collect(),
            count: seat.army.count(),
        });
        self.observer.tally(army, seat.army.tally());
        Ok(())
    }

    #[inline(always)]
    fn live_off_the_land(
        &mut self,
        army: usize,
        step: Step,
        recruits: impl Iterator<Item = u32> + Clone,
    ) -> OrFault<()> {
        let seat = &mut self.seats[army];
        seat.recruit_and_starve(recruits.clone().map(|strength| [strength; 3]), -step.effect)?;
        self.observer.event(|| Event::Effect {
            turn: self.turn,
            army,
            amount: step.effect,
            recruits: recruits.collect(),
            count: seat.army.count(),
            board_count: step.board_count,
        });
        Ok(())
    }

    fn undergo(&mut self, army: usize, (name, cast): &(String, Cast)) -> OrFault<()> {
        let seat = &mut self.seats[army];
        seat.recruit_and_starve(cast.recruits.iter().copied(), cast.starves.into())?;
        self.observer.event(|| Event::Function {
            turn: self.turn,
            army,
            name: name.clone(),
            recruits: cast.recruits.clone(),
            starves: cast.starves,
            becomes: cast.becomes.name(),
            count: seat.army.count(),
            board_count: self.board_count,
        });
        Ok(())
    }

    fn battle(&mut self, armies: [usize; 2]) -> OrFault<()> {
        let (first, first_cost) = self.seats[armies[0]].deploy(self.rules.advantage)?;
        let (second, second_cost) = self.seats[armies[1]].deploy(self.rules.advantage)?;
        let (squads, costs) = ([first, second], [first_cost, second_cost]);
        let averages = (self.rules.advantage == Advantage::Average)
            .then(|| armies.map(|seat| self.seats[seat].average()));
        let order = compare_costs(costs, averages);
        for (seat, has_advantage) in armies.into_iter().zip([order.is_lt(), order.is_gt()]) {
            let effort = &mut self.seats[seat].army.effort;
            effort.battles += 1;
            effort.advantages += u64::from(has_advantage);
        }
        let survivors = survivors(squads, order);
        self.seats[armies[0]].retreat(survivors[0])?;
        self.seats[armies[1]].retreat(survivors[1])?;
        self.observer.event(|| {
            let counts = armies.map(|seat| self.seats[seat].army.count());
            let costs = averages.map_or(costs, |both| both.map(|it| it.value().round() as u64));
            Event::Battle { turn: self.turn, armies, costs, averages, squads, survivors, counts }
        });
        for seat in armies {
            self.observer.tally(seat, self.seats[seat].army.tally());
        }
        Ok(())
    }
}

impl<A: Army, const QUEUES: usize> Seat<'_, A, QUEUES> {
    #[inline(always)]
    fn recruit_and_starve(
        &mut self,
        recruits: impl Iterator<Item = Squad>,
        starves: i64,
    ) -> OrFault<()> {
        self.turn_count = 0;
        for squad in recruits {
            self.army.insert(squad)?;
            self.turn_count = self.army.recent_count();
        }
        for _ in 0..starves {
            self.army.remove_max()?;
            self.turn_count = self.army.recent_count();
        }
        Ok(())
    }

    fn average(&self) -> Average {
        Average { insert: self.army.effort.insert, remove: self.army.effort.remove }
    }

    /// Its best squad, and the cost that the advantage compares unless that is an average.
    #[inline(always)]
    fn deploy(&mut self, advantage: Advantage) -> OrFault<(Squad, u64)> {
        let before = self.army.count();
        let squad = self.army.remove_max()?;
        self.turn_count += self.army.recent_count();
        let cost = match advantage {
            Advantage::Lab => self.turn_count,
            Advantage::DeployRetreat | Advantage::Average => {
                self.army.count() - before + self.retreat_count
            }
        };
        Ok((squad, cost))
    }

    /// As in the handout, the recent count is not read here, so the next reading includes this.
    fn retreat(&mut self, survivors: Squad) -> OrFault<()> {
        let before = self.army.count();
        self.army.insert(survivors)?;
        self.retreat_count = self.army.count() - before;
        Ok(())
    }
}

/// How the game ends after a turn, if it does, from whether each seat's army is empty.
#[inline(always)]
pub fn ending(are_empty: impl Iterator<Item = bool>) -> Option<Ending> {
    let mut standing = are_empty.enumerate().filter(|&(_, is_empty)| !is_empty);
    match (standing.next(), standing.next()) {
        (None, _) => Some(Ending::Tie),
        (Some((seat, _)), None) => Some(Ending::Victory(seat)),
        _ => None,
    }
}

/// Who is left of two squads, when the one that cost less fights at 1 more strength. `costs` is how
/// the first's compares with the second's.
#[inline]
pub fn survivors(mut squads: [Squad; 2], costs: Ordering) -> [Squad; 2] {
    let [first, second] = &mut squads;
    let advantage = [costs.is_lt(), costs.is_gt()].map(u32::from);
    for (ours, theirs) in first.iter_mut().zip(second) {
        let (we_fight_at, they_fight_at) = (*ours + advantage[0], *theirs + advantage[1]);
        *ours *= u32::from(we_fight_at >= they_fight_at);
        *theirs *= u32::from(they_fight_at >= we_fight_at);
    }
    squads
}
