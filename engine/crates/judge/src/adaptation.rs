//! How well a bot learns. It plays opponents that each keep to one allocation, and is judged only on
//! what it wins beyond its own moves' score against the others. So no fixed entry and no dice can
//! earn anything, however strong, and no seed plays a part.

use crate::check::cases::script;
use crate::check::trial::ScriptRunner;
use crate::lineup::Plugin;
use games::blotto_match::MatchRules;
use games::chance::{Chance, SeededChance};
use games::game::Game;
use host::script::{Call, Subject, Value};
use std::iter::repeat_n;

const OPPONENTS: usize = 12;

/// Each is a score, over the second half of the rounds.
pub struct Adaptation {
    /// Against the opponent that it was watching.
    pub watched: f64,
    /// Of the same moves against the other opponents.
    pub blind: f64,
}

impl Adaptation {
    /// The inner error is an illegal allocation or a crash.
    pub fn of(bot: &Plugin, rules: &MatchRules) -> anyhow::Result<Result<Self, String>> {
        let chance = &mut SeededChance::new(1);
        let habits: Vec<Vec<u32>> = (0..OPPONENTS).map(|_| habit(rules, chance)).collect();
        let runner =
            ScriptRunner { plugin: bot, timeout: Game::Blotto(rules.clone()).limits(2).timeout };
        let (rounds, mut sums) = (rules.rounds as usize, [0.0; 2]);
        for (watched, habit) in habits.iter().enumerate() {
            let subject = Subject::Bot { rules: rules.clone(), seed: 1 };
            let trial =
                runner.run(&script(subject, repeat_n(Call::Round(habit.clone()), rounds)))?;
            if let Some(failure) = trial.failure {
                return Ok(Err(failure.sentence));
            }
            for (answer, _) in &trial.answers[rounds / 2..] {
                let Value::Allocation(mine) = answer else { continue };
                for (opponent, theirs) in habits.iter().enumerate() {
                    let [won, lost] = rules.house.half_points(&rules.values, mine, theirs);
                    sums[usize::from(opponent != watched)] +=
                        f64::from(won.cmp(&lost) as i8 + 1) / 2.0;
                }
            }
        }
        let moves = (OPPONENTS * (rounds - rounds / 2)) as f64;
        Ok(Ok(Self { watched: sums[0] / moves, blind: sums[1] / moves / (OPPONENTS - 1) as f64 }))
    }

    /// The share of the rounds that it would have lost blind, and won by watching.
    pub fn gain(&self) -> f64 {
        if self.watched > self.blind + 1e-9 {
            (self.watched - self.blind) / (1.0 - self.blind)
        } else {
            0.0
        }
    }
}

/// Each battlefield gets from nothing to twice its share by value.
fn habit(rules: &MatchRules, chance: &mut SeededChance) -> Vec<u32> {
    let weigh = |&value: &u32| u128::from(value) * u128::from(1 + chance.below(1000));
    let weights: Vec<u128> = rules.values.iter().map(weigh).collect();
    let (all, mut so_far, mut placed) = (weights.iter().sum::<u128>(), 0, 0);
    let place = |weight: &u128| {
        so_far += weight;
        let due = (so_far * u128::from(rules.units) / all) as u32;
        due - std::mem::replace(&mut placed, due)
    };
    weights.iter().map(place).collect()
}
