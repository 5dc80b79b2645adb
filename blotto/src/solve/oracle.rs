//! The double oracle: solve the game between a few allocations, add best replies, and repeat.

use super::answer::{Mix, tidy};
use super::tableau::{Program, Tableau};

/// Payoffs are from -1 to 1. With this added they are positive, as the linear programs need.
pub const SHIFT: f64 = 2.0;

/// How far from the safest mix so far, towards a program's, to look for replies. A program's own
/// mixes swing between extremes, and replies to those alone teach it little.
const STEPS: [f64; 8] = [0.05, 0.1, 0.2, 0.2, 0.35, 0.5, 0.7, 1.0];

pub type Allocation = Vec<u32>;

/// What a mix lets the other side gain, in a form that is linear in the mix.
pub type Exposure = Vec<f64>;

pub trait Game {
    /// To the side that plays `ours`, from -1 to 1.
    fn payoff(&self, ours: &[u32], theirs: &[u32]) -> f64;
    fn exposure(&self, side: usize, mix: &Mix) -> Exposure;
    fn gain(&self, reply: &[u32], exposure: &Exposure) -> f64;
    /// The best reply to `side`.
    fn best_reply(&self, side: usize, exposure: &Exposure) -> Allocation;
    /// A gain that is too small to matter.
    fn precision(&self) -> f64;
}

/// Finds replies to one side's mixes.
pub struct Replier<'a, G> {
    game: &'a G,
    side: usize,
    /// The least that a mix has given up so far, and its exposure.
    safest: Option<(f64, Exposure)>,
}

impl<'a, G: Game> Replier<'a, G> {
    pub fn new(game: &'a G, side: usize) -> Self {
        Self { game, side, safest: None }
    }

    /// Replies that gain more than `ceiling`. If there are none, there is no such reply.
    pub fn replies(&mut self, proposed: &Exposure, ceiling: f64) -> Vec<Allocation> {
        let mut replies = STEPS.map(|step| self.reply_part_way(proposed, step)).to_vec();
        replies.retain(|reply| self.game.gain(reply, proposed) > ceiling + self.game.precision());
        replies
    }

    fn reply_part_way(&mut self, proposed: &Exposure, step: f64) -> Allocation {
        let from = self.safest.as_ref().map_or(proposed, |(_, exposure)| exposure);
        let between = from.iter().zip(proposed).map(|(from, to)| from + step * (to - from));
        let exposure: Exposure = between.collect();
        let reply = self.game.best_reply(self.side, &exposure);
        let given_up = self.game.gain(&reply, &exposure);
        if self.safest.as_ref().is_none_or(|(least, _)| given_up < *least) {
            self.safest = Some((given_up, exposure));
        }
        reply
    }
}

/// The first side's allocations are its constraints, and the second's its variables. Each side's
/// weights add up to 1 / (value + `SHIFT`).
struct MatrixGame<'a, G>(&'a G);

impl<G: Game> Program for MatrixGame<'_, G> {
    type Item = Allocation;

    fn entry(&self, first: &Allocation, second: &Allocation) -> f64 {
        SHIFT + self.0.payoff(first, second)
    }

    fn may_go(_: &Allocation) -> bool {
        true
    }

    fn bound(&self, _: &Allocation) -> f64 {
        1.0
    }

    fn gain(&self, _: &Allocation) -> f64 {
        1.0
    }
}

/// `start` has a mix for each side, and the nearer they are to an equilibrium, the sooner it ends.
pub fn solve(game: &impl Game, start: [Mix; 2]) -> [Mix; 2] {
    let mut tableau = Tableau::new(MatrixGame(game), game.precision());
    let mut repliers = [0, 1].map(|side| Replier::new(game, side));
    for (side, mix) in start.into_iter().enumerate() {
        repliers[side].reply_part_way(&game.exposure(side, &mix), 1.0);
        tableau.add(side, mix.into_iter().map(|part| part.allocation));
    }
    tableau.solve(|tableau| {
        let value = 1.0 / tableau.solution(0).map(|(_, weight)| weight).sum::<f64>() - SHIFT;
        let [first, second] = mixes(tableau);
        let to_first = repliers[0].replies(&game.exposure(0, &first), -value);
        let to_second = repliers[1].replies(&game.exposure(1, &second), value);
        tableau.add(0, to_second) | tableau.add(1, to_first)
    });
    mixes(&tableau)
}

fn mixes(tableau: &Tableau<MatrixGame<impl Game>>) -> [Mix; 2] {
    [0, 1].map(|side| tidy(tableau.solution(side).map(|(item, weight)| (item.clone(), weight))))
}
