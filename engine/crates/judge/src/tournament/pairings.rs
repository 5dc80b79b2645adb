//! The pairings that a format asks for, in a fixed order. A side is an index into `TournamentKind::sides`.

use crate::store::TournamentKind;

#[derive(Clone, Copy)]
pub struct Pairings {
    entrants: usize,
    /// The format's own. If it has none, the entrants meet each other.
    opponents: usize,
}

impl Pairings {
    pub fn new<P>(format: &TournamentKind<P>, entrants: usize) -> Self {
        Self { entrants, opponents: format.opponents() }
    }

    pub fn iter(self) -> impl Iterator<Item = [usize; 2]> {
        let Self { entrants, opponents } = self;
        (0..entrants).flat_map(move |first| {
            let lowest = if opponents == 0 { first + 1 } else { entrants };
            (lowest..entrants + opponents).map(move |second| [first, second])
        })
    }

    pub fn count(self) -> u64 {
        self.before(self.entrants) as u64
    }

    /// Where one of them comes in [`Self::iter`].
    pub fn position(self, [first, second]: [usize; 2]) -> usize {
        self.before(first) + second - if self.opponents == 0 { first + 1 } else { self.entrants }
    }

    /// How many are headed by the entrants before this one.
    fn before(self, entrant: usize) -> usize {
        match self.opponents {
            // Entrant 0 heads `entrants - 1` pairings, the next one fewer, and so on.
            0 => entrant * (2 * self.entrants - entrant).saturating_sub(1) / 2,
            opponents => entrant * opponents,
        }
    }
}
