//! Plugins beside the models that check their every answer.

use super::effects::Becomes;
use super::roster::Roster;
use super::{Army, Board, Land, Point, Squad, Terrain};
use crate::effort::Effort;
use crate::outcome::{Culprit, Fault, OrFault, Tally};
use notice::text::{counted, quoted};

pub struct RefereedArmy<'a, A, const QUEUES: usize> {
    army: &'a mut A,
    seat: usize,
    roster: Roster<QUEUES>,
    pub effort: Effort,
    count_at_last_look: u64,
}

impl<'a, A: Army, const QUEUES: usize> RefereedArmy<'a, A, QUEUES> {
    pub fn new(army: &'a mut A, seat: usize, max_strength: u32) -> Self {
        Self {
            army,
            seat,
            roster: Roster::new(max_strength),
            effort: Effort::default(),
            count_at_last_look: 0,
        }
    }

    #[inline]
    pub fn count(&self) -> u64 {
        self.effort.insert.cost + self.effort.remove.cost
    }

    #[inline]
    pub fn tally(&self) -> Tally {
        Tally {
            count: self.count(),
            effort: self.effort,
            soldiers: self.roster.soldiers(),
            ..Tally::default()
        }
    }

    /// The work since this was last called.
    #[inline]
    pub fn recent_count(&mut self) -> u64 {
        let count = self.count();
        count - std::mem::replace(&mut self.count_at_last_look, count)
    }

    #[inline(always)]
    pub fn insert(&mut self, squad: Squad) -> OrFault<()> {
        self.effort.insert.add(self.army.insert(squad)?.cost, squad != [0; 3]);
        self.roster.insert(squad);
        Ok(())
    }

    #[inline(always)]
    pub fn remove_max(&mut self) -> OrFault<Squad> {
        let answer = self.army.remove_max()?;
        let best = self.roster.remove_max();
        self.effort.remove.add(answer.cost, best != [0; 3]);
        if answer.value != best {
            return Err(self.wrong_squad(answer.value, best));
        }
        Ok(best)
    }

    #[inline(always)]
    pub fn check_is_empty(&mut self) -> OrFault<()> {
        let is_empty = self.army.is_empty()?.value;
        if is_empty != (self.roster.soldiers() == 0) {
            let soldiers = counted(self.roster.soldiers(), "soldier");
            let message = format!(
                "returned {is_empty} from is_empty, but {} was expected with {soldiers}",
                !is_empty
            );
            return Err(Fault::new(Culprit::Seat(self.seat), message));
        }
        Ok(())
    }

    #[cold]
    fn wrong_squad(&self, returned: Squad, best: Squad) -> Box<Fault> {
        let [returned, best] = [returned, best]
            .map(|[man, elf, dwarf]| format!("(man {man}, elf {elf}, dwarf {dwarf})"));
        let message =
            format!("returned {returned} from remove_max, but its best squad {best} was expected");
        Fault::new(Culprit::Seat(self.seat), message)
    }
}

pub struct RefereedBoard<'a, 't, B> {
    pub board: B,
    pub land: &'a mut Land<'t>,
    pub count: u64,
}

impl<'a, 't, B: Board> RefereedBoard<'a, 't, B> {
    /// Loads the terrain into an empty board. That work is not counted.
    pub fn load(mut board: B, land: &'a mut Land<'t>, terrain: &Terrain) -> OrFault<Self> {
        land.restore();
        for (name, value) in &terrain.types {
            board.map_put(name, *value)?;
        }
        for (row, cells) in (0..).zip(terrain.cells.chunks(terrain.size as usize)) {
            for (column, &cell) in (0..).zip(cells) {
                board.layout_replace([row, column], &terrain.types[cell as usize].0)?;
            }
        }
        Ok(Self { board, land, count: 0 })
    }

    /// Wears a cell down by one, or makes it what its function said. Returns the value that it had.
    #[inline(always)]
    pub fn visit(&mut self, point: Point, cell: usize, becomes: Option<&Becomes>) -> OrFault<i64> {
        let wear = match becomes {
            None => self.land.visit(cell),
            Some(becomes) => self.land.change(cell, becomes),
        };
        let point = point.map(i64::from);

        let found = self.board.layout_get(point)?.value;
        // A type is a few bytes long, so a loop is faster than a call to `memcmp`.
        if !found.bytes().eq(wear.old_type.bytes()) {
            return Err(wrong_answer(
                &format!("layout.get({point:?})"),
                &quoted(found),
                &quoted(wear.old_type),
            ));
        }
        let answer = self.board.map_get(wear.old_type)?;
        self.count += answer.cost;
        if answer.value != Some(wear.old_value) {
            let [returned, expected] =
                [answer.value, Some(wear.old_value)].map(|value| format!("{value:?}"));
            return Err(wrong_answer(
                &format!("map.get({})", quoted(wear.old_type)),
                &returned,
                &expected,
            ));
        }
        self.count += self.board.map_put(wear.new_type, wear.new_value)?.cost;
        self.board.layout_replace(point, wear.new_type)?;
        Ok(wear.old_value)
    }
}

#[cold]
fn wrong_answer(call: &str, returned: &str, expected: &str) -> Box<Fault> {
    Fault::new(
        Culprit::Board,
        format!("returned {returned} from {call}, but {expected} was expected"),
    )
}
