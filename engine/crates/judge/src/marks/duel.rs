//! Whether a plugin beats a reference by more than luck.

use super::assessment::LostGame;
use crate::board_comparison::BoardComparison;
use crate::comparison::{Comparison, Until};
use crate::lineup::Plugin;
use crate::recording::record_in_memory;
use crate::series::Series;
use games::outcome::{Culprit, Outcome};
use notice::Notices;

/// A longer game would make too large a page.
const MOST_TURNS_TO_WATCH: u64 = 5_000;

pub enum Duel {
    Played {
        is_won: bool,
        why: String,
    },
    /// The plugin's own.
    Fault(String),
    TimedOut(String),
    /// Another plugin had a fault, so nothing is known.
    Spoiled(String),
}

impl Duel {
    fn of_fault(series: &Series, game: u64, outcome: &Outcome, is_own: bool) -> Self {
        let sentence = series.describe_fault(game, outcome).unwrap_or_default();
        let sentence = format!("in the game with seed {}, {sentence}", series.seed_of(game));
        match outcome.ending.fault().is_some_and(|fault| fault.is_timeout) {
            true => Self::TimedOut(sentence),
            false if is_own => Self::Fault(sentence),
            false => Self::Spoiled(sentence),
        }
    }
}

/// The series is between the plugin, which is first, and the reference. A game that the plugin
/// loses goes into `lost_game`, unless that has one.
pub fn of_players(
    series: &Series,
    games: u64,
    lost_game: &mut Option<LostGame>,
) -> anyhow::Result<Duel> {
    let played = Comparison::play(series, games, Until::LastGame, 1, Notices::UNHEARD, |_| {})?;
    if let Some((game, outcome)) = &played.first_fault {
        let seat = outcome.ending.fault().and_then(|fault| fault.culprit.seat());
        let is_own = seat.is_some_and(|seat| series.player_in(seat, *game) == 0);
        return Ok(Duel::of_fault(series, *game, outcome, is_own));
    }
    let (record, is_won) = (played.players[0].record, played.interval(0)[0] > 0.5);
    let verdict = match is_won {
        true => ", which is more than luck",
        false if record.wins > record.losses => ", which could be luck",
        false => "",
    };
    let why = format!(
        "it won {} of {} games and lost {}{verdict}",
        record.wins, played.games, record.losses
    );
    if let (None, Some((game, ..=MOST_TURNS_TO_WATCH))) = (&lost_game, played.first_loss) {
        *lost_game = Some(replay(series, game)?);
    }
    Ok(Duel::Played { is_won, why })
}

fn replay(series: &Series, game: u64) -> anyhow::Result<LostGame> {
    let (seed, players) = (series.seed_of(game), series.seating(game).collect());
    let (log, ..) = record_in_memory(&Series { seed, players, ..series.clone() })?;
    Ok(LostGame { reference: series.players[1].name.clone(), replay: String::from_utf8(log)? })
}

pub fn of_boards(series: &Series, boards: [&Plugin; 2], games: u64) -> anyhow::Result<Duel> {
    let both = boards.map(|board| Series { board: Some(board), ..series.clone() });
    let played = BoardComparison::play(both.each_ref(), games, 1, Notices::UNHEARD, |_| {})?;
    if let Some((board, game, outcome)) = &played.first_fault {
        let is_boards = outcome.ending.fault().is_some_and(|it| it.culprit == Culprit::Board);
        return Ok(Duel::of_fault(&both[*board], *game, outcome, is_boards && *board == 0));
    }
    let [own, theirs] = played.boards.each_ref().map(|board| board.count_per_turn.mean());
    let is_won = played.sure_leader() == Some(0);
    let verdict = match is_won {
        true => ", and the lead is more than luck",
        false if own < theirs => ", and the lead could be luck",
        false => "",
    };
    Ok(Duel::Played {
        is_won,
        why: format!("its count is {own:.1} a turn against {theirs:.1}{verdict}"),
    })
}
