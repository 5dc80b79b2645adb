//! Whether a plugin beats a reference by more than luck.

use crate::assessment::LostGame;
use games::outcome::{Culprit, Outcome};
use judge::board_comparison::BoardComparison;
use judge::comparison::{Comparison, Until};
use judge::lineup::Plugin;
use judge::recording::record_in_memory;
use judge::series::Series;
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
    /// A fault of its own is the game to watch, in place of any that it merely lost.
    fn of_fault(
        series: &Series,
        game: u64,
        outcome: &Outcome,
        is_own: bool,
        shown: &mut Option<LostGame>,
    ) -> anyhow::Result<Self> {
        let sentence = series.describe_fault(game, outcome).unwrap_or_default();
        let sentence = format!("in game {}, {sentence}", game + 1);
        if is_own && outcome.turns <= MOST_TURNS_TO_WATCH {
            *shown = Some(replay(series, game, format!("The game with a fault: {sentence}"))?);
        }
        Ok(match outcome.ending.fault().is_some_and(|fault| fault.is_timeout) {
            _ if !is_own => Self::Spoiled(sentence),
            true => Self::TimedOut(sentence),
            false => Self::Fault(sentence),
        })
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
        return Duel::of_fault(series, *game, outcome, is_own, lost_game);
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
        *lost_game = Some(replay(
            series,
            game,
            format!("A game that you lost to {}", series.players[1].name),
        )?);
    }
    Ok(Duel::Played { is_won, why })
}

fn replay(series: &Series, game: u64, title: String) -> anyhow::Result<LostGame> {
    let (seed, players) = (series.seed_of(game), series.seating(game).collect());
    let (log, ..) = record_in_memory(&Series { seed, players, ..series.clone() })?;
    Ok(LostGame { title, replay: String::from_utf8(log)? })
}

pub fn of_boards(
    series: &Series,
    boards: [&Plugin; 2],
    games: u64,
    shown: &mut Option<LostGame>,
) -> anyhow::Result<Duel> {
    let both = boards.map(|board| Series { board: Some(board), ..series.clone() });
    let played = BoardComparison::play(both.each_ref(), games, 1, Notices::UNHEARD, |_| {})?;
    if let Some((board, game, outcome)) = &played.first_fault {
        let is_boards = outcome.ending.fault().is_some_and(|it| it.culprit == Culprit::Board);
        return Duel::of_fault(&both[*board], *game, outcome, is_boards && *board == 0, shown);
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
