//! Whom a tournament's entrants meet.

use super::{EntrantId, Entry, insert};
use games::game::{Game, Role};
use notice::text::{printable, shorten};
use rusqlite::{Connection, Row, named_params};

/// `P` is a player that is no entrant: a plugin, or a store's record of one.
#[derive(Clone)]
pub enum TournamentKind<P = Entry> {
    /// Each entrant meets every other.
    RoundRobin,
    /// Each entrant meets these references, which are in name order.
    Gauntlet(Vec<P>),
    /// Each entrant is the board for these armies, which are in seat order.
    Boards(Vec<P>),
}

impl<P> TournamentKind<P> {
    pub fn name(&self) -> &'static str {
        match self {
            Self::RoundRobin => "round robin",
            Self::Gauntlet(_) => "gauntlet",
            Self::Boards(_) => "boards",
        }
    }

    /// The role of the entrants.
    pub fn role(&self, game: &Game) -> Role {
        if let Self::Boards(_) = self { Role::Board } else { game.role() }
    }

    pub fn seats(&self) -> usize {
        if let Self::Boards(armies) = self { armies.len() } else { 2 }
    }

    pub fn references(&self) -> &[P] {
        if let Self::Gauntlet(references) = self { references } else { &[] }
    }

    /// The references or the armies.
    pub fn fixed_players(&self) -> &[P] {
        match self {
            Self::RoundRobin => &[],
            Self::Gauntlet(players) | Self::Boards(players) => players,
        }
    }

    /// How many opponents it brings of its own. A board's one opponent is the whole line-up.
    pub(crate) fn opponents(&self) -> usize {
        if let Self::Boards(_) = self { 1 } else { self.references().len() }
    }

    /// The ids of all that can be a side of a pairing: the entrants, and then its own opponents.
    /// Those are below 0, so no entrant's name or library can make it one of them.
    pub(crate) fn sides(&self, entrants: &[EntrantId]) -> Vec<EntrantId> {
        let opponents = (1..=self.opponents() as EntrantId).map(|number| -number);
        entrants.iter().copied().chain(opponents).collect()
    }

    pub(crate) fn map<Q>(&self, convert: impl Fn(&P) -> Q) -> TournamentKind<Q> {
        let players = self.fixed_players().iter().map(convert).collect();
        match self {
            Self::RoundRobin => TournamentKind::RoundRobin,
            Self::Gauntlet(_) => TournamentKind::Gauntlet(players),
            Self::Boards(_) => TournamentKind::Boards(players),
        }
    }
}

impl TournamentKind {
    pub fn fixed_names(&self) -> Vec<&str> {
        self.fixed_players().iter().map(|player| player.name.as_str()).collect()
    }

    pub(super) fn conflict_with(&self, other: &Self) -> Option<String> {
        let names = printable(&shorten(&self.fixed_names().join(", "), 200));
        if self.name() != other.name() {
            return Some(match self {
                Self::RoundRobin => "another format: a round robin".to_owned(),
                Self::Gauntlet(_) => format!("another format: a gauntlet against {names}"),
                Self::Boards(_) => "another format: --role board".to_owned(),
            });
        }
        let players = if let Self::Boards(_) = self { "armies" } else { "references" };
        if self.fixed_names() != other.fixed_names() {
            return Some(format!("other {players}: {names}"));
        }
        let mut both = self.fixed_players().iter().zip(other.fixed_players());
        let (changed, _) = both.find(|(ours, theirs)| ours.hash != theirs.hash)?;
        Some(format!("other {players}: another library of {}", printable(&changed.name)))
    }

    pub(super) fn read(sql: &Connection, name: String) -> rusqlite::Result<Self> {
        let read = |row: &Row| {
            let path = row.get::<_, String>("path")?.into();
            Ok(Entry { name: row.get("name")?, hash: row.get("hash")?, path, exclusion: None })
        };
        let mut query = sql.prepare("SELECT * FROM fixed_players ORDER BY position")?;
        let players: Vec<Entry> = query.query_map([], read)?.collect::<Result<_, _>>()?;
        match (name.as_str(), players.is_empty()) {
            ("round robin", true) => Ok(Self::RoundRobin),
            ("gauntlet", false) => Ok(Self::Gauntlet(players)),
            ("boards", false) => Ok(Self::Boards(players)),
            _ => Err(rusqlite::Error::ToSqlConversionFailure(
                "its format does not fit its players".into(),
            )),
        }
    }

    pub(super) fn write_players(&self, sql: &Connection) -> rusqlite::Result<()> {
        sql.execute("DELETE FROM fixed_players", [])?;
        self.fixed_players().iter().zip(0..).try_for_each(|(player, position): (_, i64)| {
            let row = named_params! {
                ":position": position,
                ":name": player.name,
                ":hash": player.hash,
                ":path": player.path.to_string_lossy(),
            };
            insert(sql, "INSERT INTO fixed_players", row)
        })
    }
}
