//! The files in a tournament's output folder. All of them come from the store alone.

use super::csv::{Sheet, number, text};
use super::faults::{Commands, RULES_FILE};
use super::standings::StandingsReport;
use super::{Report, refuse_to_replace, save, tournament_page};
use crate::config;
use judge::store::{Entry, Store};
use judge::tournament::standings::Standings;
use notice::problem::Problem;
use std::io::{self, Write};
use std::iter;
use std::path::{Path, PathBuf};

const FILES: [&str; 6] =
    [RULES_FILE, "standings.json", "standings.csv", "pairings.csv", "faults.csv", "report.html"];

/// Refuses a folder in which the files would replace an input, or what no tournament wrote.
pub fn check_out_folder(folder: &Path, inputs: &[PathBuf]) -> Result<(), Problem> {
    for path in FILES.map(|file| folder.join(file)) {
        let refuse =
            |problem: Problem| problem.help("choose another folder with --out, or move the file");
        inputs.iter().try_for_each(|input| refuse_to_replace(input, &path)).map_err(refuse)?;
        if path.exists() && !Store::is_in(folder) {
            let cause = format!(
                "{} would be written over, and no tournament is stored beside it",
                path.display()
            );
            return Err(refuse(Problem::new(cause)));
        }
    }
    Ok(())
}

/// Writes the files, and returns the report for the terminal.
pub fn publish<'a>(
    store: &Store,
    standings: &'a Standings,
    folder: &'a Path,
) -> anyhow::Result<StandingsReport<'a>> {
    let commands = Commands { standings, folder };
    let report = StandingsReport {
        standings,
        culprits: commands.culprits(store)?,
        folder,
        games_played_now: None,
    };
    let [rules, json, grades, head_to_head, incidents, page] = FILES.map(|file| folder.join(file));
    save(&rules, |out| Ok(out.write_all(config::to_toml(&standings.terms.game).as_bytes())?))?;
    save(&json, |out| Ok(out.write_all(report.document().as_bytes())?))?;
    save(&grades, |out| Ok(gradebook(standings, out)?))?;
    save(&head_to_head, |out| Ok(pairings(standings, out)?))?;
    save(&incidents, |out| faults(&commands, store, out))?;
    save(&page, |out| Ok(tournament_page::write(&report, &commands, out)?))?;
    Ok(report)
}

/// Rewrites any reports in the folder so that none says that it is final. Call it before a change
/// to the store is committed: then no kill can leave final reports that disagree with the store.
pub fn make_provisional(store: &Store, folder: &Path) -> anyhow::Result<()> {
    if FILES.iter().any(|file| folder.join(file).exists()) {
        publish(store, &Standings::read(store)?.provisional(), folder)?;
    }
    Ok(())
}

fn gradebook(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let headings = [
        "rank",
        "name",
        "status",
        "reason",
        "hash",
        "score",
        "low",
        "high",
        "rating",
        "wins",
        "ties",
        "losses",
        "faults",
        "count_per_turn",
        "path",
    ];
    let mut sheet = Sheet::new(out, &headings)?;
    let status = if standings.is_finished() { "ranked" } else { "provisional" };
    let path = |entry: &Entry| text(entry.path.to_string_lossy());
    for row in &standings.rows {
        let who = [
            number(row.rank),
            text(&row.entry.name),
            text(status),
            text(""),
            text(&row.entry.hash),
        ];
        let score = [row.record.score(), row.interval[0], row.interval[1]]
            .map(|share| number(format!("{share:.6}")));
        let games =
            [row.record.wins, row.record.ties, row.record.losses, row.record.faults].map(number);
        let count = number(format!("{:.3}", row.count_per_turn));
        sheet.row(
            who.into_iter()
                .chain(score)
                .chain([number(row.rating)])
                .chain(games)
                .chain([count, path(&row.entry)]),
        )?;
    }
    for entry in &standings.excluded {
        let who = ["", &entry.name, "excluded", entry.reason(), &entry.hash];
        let cells = who.into_iter().chain(iter::repeat("")).take(headings.len() - 1);
        sheet.row(cells.map(text).chain([path(entry)]))?;
    }
    sheet.finish()
}

fn pairings(standings: &Standings, out: &mut dyn Write) -> io::Result<()> {
    let mut sheet = Sheet::new(
        out,
        &[
            "name",
            "opponent",
            "games",
            "wins",
            "ties",
            "losses",
            "faults",
            "opponent_faults",
            "score",
        ],
    )?;
    let mut by_name: Vec<_> = standings.rows.iter().map(|row| &row.entry.name).zip(0..).collect();
    by_name.sort();
    for (position, &(name, i)) in by_name.iter().enumerate() {
        for &(opponent, j) in &by_name[position + 1..] {
            let (ours, theirs) = (standings.head_to_head[i][j], standings.head_to_head[j][i]);
            let games =
                [ours.games(), ours.wins, ours.ties, ours.losses, ours.faults, theirs.faults]
                    .map(number);
            sheet.row(
                [text(name), text(opponent)]
                    .into_iter()
                    .chain(games)
                    .chain([number(format!("{:.6}", ours.score()))]),
            )?;
        }
    }
    sheet.finish()
}

fn faults(commands: &Commands, store: &Store, out: &mut dyn Write) -> anyhow::Result<()> {
    let standings = commands.standings;
    let mut sheet =
        Sheet::new(out, &["at_fault", "seat_0", "seat_1", "seed", "message", "command"])?;
    for entry in &standings.excluded {
        sheet.row(
            [&entry.name, "", "", "", entry.reason(), &commands.for_exclusion(entry)].map(text),
        )?;
    }
    let mut written = Ok(());
    standings.for_each_incident(store, |incident| {
        let culprit = incident.culprit.map_or("", |row| &standings.rows[row].entry.name);
        let [first, second] = incident.seated.map(|entry| text(&entry.name));
        if written.is_ok() {
            written = sheet.row([
                text(culprit),
                first,
                second,
                number(incident.seed),
                text(&incident.sentence),
                text(commands.for_incident(&incident)),
            ]);
        }
    })?;
    Ok(written.and(sheet.finish())?)
}
