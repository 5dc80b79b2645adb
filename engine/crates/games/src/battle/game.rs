//! The turns of one game.

use super::march::Step;
use super::referee::RefereedArmy;
use super::{Advantage, Army, Board, March, Rules, Squad};
use crate::chance::Chance;
use crate::event::{Event, Observer};
use crate::outcome::{Ending, Faultless, Outcome, Tally};

pub struct BattleGame<'a, A, O> {
    rules: Rules,
    seats: Vec<Seat<'a, A>>,
    observer: &'a mut O,
    turn: u64,
    board_count: u64,
}

struct Seat<'a, A> {
    army: RefereedArmy<'a, A>,
    /// The handout's `count`: the last operation of its turn, and its removals for battles since.
    turn_count: u64,
    /// The cost of the insertion after its previous battle.
    retreat_count: u64,
}

impl<'a, A: Army, O: Observer> BattleGame<'a, A, O> {
    pub fn new(rules: Rules, armies: &'a mut [A], observer: &'a mut O) -> Self {
        let seats = armies.iter_mut().enumerate().map(|(seat, army)| Seat {
            army: RefereedArmy::new(army, seat, rules.max_strength),
            turn_count: 0,
            retreat_count: 0,
        });
        Self { rules, seats: seats.collect(), observer, turn: 0, board_count: 0 }
    }

    pub fn play(mut self, march: &mut March<impl Board, impl Chance>) -> Outcome {
        let ending = self.play_turns(march).unwrap_or_else(Ending::Fault);
        let seats: Vec<Tally> = self.seats.iter().map(|seat| seat.army.tally()).collect();
        Outcome { ending, turns: self.turn, seats, board_count: self.board_count }
    }

    fn play_turns(&mut self, march: &mut March<impl Board, impl Chance>) -> Faultless<Ending> {
        while self.turn < self.rules.max_turns {
            self.turn += 1;
            self.observer.begin_turn(self.turn);
            for seat in 0..self.seats.len() {
                let (step, recruits) = march.step(seat)?;
                self.live_off_the_land(seat, step, recruits)?;
            }
            for &pair in march.meetings() {
                self.battle(pair)?;
            }
            self.seats.iter_mut().try_for_each(|seat| seat.army.check_is_empty())?;
            if let Some(ending) =
                ending(self.seats.iter().map(|seat| seat.army.tally().soldiers == 0))
            {
                return Ok(ending);
            }
        }
        Ok(Ending::MaxTurns)
    }

    #[inline]
    fn live_off_the_land(&mut self, seat: usize, step: Step, recruits: &[u32]) -> Faultless<()> {
        let turn = self.turn;
        self.board_count = step.board_count;
        self.observer.event(move || Event::Move { turn, army: seat, to: step.to });

        let Seat { army, turn_count, .. } = &mut self.seats[seat];
        *turn_count = 0;
        for &strength in recruits {
            army.insert([strength; 3])?;
            *turn_count = army.recent_count();
        }
        for _ in step.effect..0 {
            army.remove_max()?;
            *turn_count = army.recent_count();
        }
        self.observer.event(|| Event::Effect {
            turn,
            army: seat,
            amount: step.effect,
            recruits: recruits.to_vec(),
            count: army.tally().count,
            board_count: step.board_count,
        });
        self.observer.tally(seat, army.tally());
        self.observer.board_count(step.board_count);
        Ok(())
    }

    fn battle(&mut self, armies: [usize; 2]) -> Faultless<()> {
        let (first, first_cost) = self.seats[armies[0]].deploy(self.rules.advantage)?;
        let (second, second_cost) = self.seats[armies[1]].deploy(self.rules.advantage)?;
        let (squads, costs) = ([first, second], [first_cost, second_cost]);
        let survivors = survivors(squads, costs);
        self.seats[armies[0]].retreat(survivors[0])?;
        self.seats[armies[1]].retreat(survivors[1])?;
        self.observer.event(|| {
            let counts = armies.map(|seat| self.seats[seat].army.tally().count);
            Event::Battle { turn: self.turn, armies, costs, squads, survivors, counts }
        });
        for seat in armies {
            self.observer.tally(seat, self.seats[seat].army.tally());
        }
        Ok(())
    }
}

impl<A: Army> Seat<'_, A> {
    /// Its best squad, and the cost that the advantage compares.
    #[inline(always)]
    fn deploy(&mut self, advantage: Advantage) -> Faultless<(Squad, u64)> {
        let before = self.army.tally().count;
        let squad = self.army.remove_max()?;
        self.turn_count += self.army.recent_count();
        let cost = match advantage {
            Advantage::Lab => self.turn_count,
            Advantage::DeployRetreat => self.army.tally().count - before + self.retreat_count,
        };
        Ok((squad, cost))
    }

    /// As in the handout, the recent count is not read here, so the next reading includes this.
    fn retreat(&mut self, survivors: Squad) -> Faultless<()> {
        let before = self.army.tally().count;
        self.army.insert(survivors)?;
        self.retreat_count = self.army.tally().count - before;
        Ok(())
    }
}

/// How the game ends after a turn, if it does, from whether each seat's army is empty.
#[inline]
pub fn ending(are_empty: impl Iterator<Item = bool>) -> Option<Ending> {
    let mut standing = are_empty.enumerate().filter(|&(_, is_empty)| !is_empty);
    match (standing.next(), standing.next()) {
        (None, _) => Some(Ending::Tie),
        (Some((seat, _)), None) => Some(Ending::Victory(seat)),
        _ => None,
    }
}

/// Who is left of two squads, when the one that cost less fights at 1 more strength.
#[inline]
pub fn survivors(mut squads: [Squad; 2], costs: [u64; 2]) -> [Squad; 2] {
    let [first, second] = &mut squads;
    let advantage = [costs[0] < costs[1], costs[1] < costs[0]].map(u32::from);
    for (ours, theirs) in first.iter_mut().zip(second) {
        let (we_fight_at, they_fight_at) = (*ours + advantage[0], *theirs + advantage[1]);
        *ours *= u32::from(we_fight_at >= they_fight_at);
        *theirs *= u32::from(they_fight_at >= we_fight_at);
    }
    squads
}
