//! The TOML config.

use super::section::{Section, Setting};
use super::terrain::MapDraft;
use super::{Config, Mention, Source, lab, limits};
use crate::battle::{Advantage, Neighbourhood, Rules, Terrain};
use crate::blotto_match;
use crate::chance::MAX_SEED;
use crate::game::{Game, GameKind};
use crate::problem::{Problem, Problems};
use crate::text::{counted, quoted};
use std::path::PathBuf;
use toml::de::DeTable;

/// Each table's keys. The first is the top of the file.
const KEYS: [(&str, &[&str]); 4] = [
    ("", &["game", "seed", "plugins", "armies", "board", "rules", "blotto"]),
    ("blotto", &["values", "units", "rounds"]),
    ("board", &["plugin", "file", "map", "layout"]),
    ("rules", &["neighbours", "advantage", "max_strength", "max_turns"]),
];

pub fn parse(source: &Source, kind: Option<GameKind>) -> Result<Config, Problems> {
    if source.text.len() > limits::TOML_BYTES {
        let cause = format!(
            "{} is larger than the limit of {} MiB for TOML",
            source.name,
            limits::TOML_BYTES >> 20
        );
        return Err(Problem::new(cause).help("put the board in a file of the lab's format, and name it with `file` under [board]").into());
    }
    if source.text.trim().is_empty() {
        return Err(Problem::new("the file is empty")
            .at(source.place(0))
            .help("start from a copy of configs/match.toml")
            .into());
    }
    let table = DeTable::parse(&source.text).map_err(|error| syntax_problem(source, &error))?;
    let top = Section { source, table: table.get_ref() };
    let mut problems = Problems::default();
    check_keys(top, "", &mut problems);

    let mut config = Config::usual(None);
    config.seats_place = source.name.clone();
    let named = top.read("game", &mut problems, |game| {
        game.one_of(&[("battle", GameKind::Battle), ("blotto", GameKind::Blotto)])
    });
    // Both are checked, so that one file can serve both games through `--game`.
    read_battle(top, &mut config, &mut problems);
    let blotto =
        subsection(top, "blotto", &mut problems).map(|section| read_blotto(section, &mut problems));
    match kind.or(named) {
        Some(GameKind::Blotto) => config.game = Game::Blotto(blotto.unwrap_or_default()),
        None if top.get("game").is_none() => problems.extend(top.get("blotto").map(|table| {
            table
                .problem("the file has [blotto], but does not say which game to play")
                .help("add `game = \"blotto\"` at the top")
        })),
        _ => {}
    }
    config.seed = top
        .read("seed", &mut problems, |seed| seed.number(0..=MAX_SEED as i64))
        .map(|seed| seed as u64);
    config.plugin_folders =
        top.read("plugins", &mut problems, |list| folders(list, source)).unwrap_or_default();
    config.armies = top.read("armies", &mut problems, |list| {
        config.seats_place = list.place();
        list.list()?.map(|army| mention(army, source)).collect::<Result<_, Problem>>()
    });
    problems.into_result().map(|()| config)
}

fn syntax_problem(source: &Source, error: &toml::de::Error) -> Problem {
    let offset = error.span().map_or(0, |span| span.start);
    let before = source.text.get(..offset).unwrap_or_default();
    let line = source.text[before.rfind('\n').map_or(0, |end| end + 1)..]
        .lines()
        .next()
        .unwrap_or_default();
    let help = if error.message().contains("duplicate") {
        "a key may have only one value, so remove one of the two"
    } else if line.contains(['“', '”', '‘', '’']) {
        "an editor has curled the quotes on this line; type straight ones, like \"this\""
    } else if line.contains('\u{a0}') {
        "this line has a no-break space, most likely from pasting; type its spaces again"
    } else if line.contains('\\') {
        "write a path with / between its folders, on Windows too"
    } else {
        "a line is `key = value` or `[table]`, and text needs \"quotes\""
    };
    Problem::new(format!("this is not valid TOML: {}", error.message()))
        .at(source.place(offset))
        .help(help)
}

fn check_keys(section: Section, name: &str, problems: &mut Problems) {
    let known = KEYS.iter().find(|table| table.0 == name).map_or(&[][..], |table| table.1);
    for (key, _) in section.table {
        let word: &str = key.get_ref();
        if known.contains(&word) || problems.is_full() {
            continue;
        }
        let problem = Problem::new(format!("unknown key {}", quoted(word)))
            .at(section.source.place(key.span().start));
        problems.push(match KEYS.iter().find(|table| table.1.contains(&word)) {
            Some(("", _)) => problem.help("move it to the top of the file, above every [table]"),
            Some((table, _)) => problem.help(format!("move it under [{table}]")),
            None if ["games", "jobs", "timeout", "out", "entrants"].contains(&word) => {
                problem.help(format!("give it on the command line, as --{word}"))
            }
            None => problem
                .help(format!("the keys here are {}", known.join(", ")))
                .suggest(word, known.iter().copied()),
        });
    }
}

fn subsection<'a>(top: Section<'a>, name: &str, problems: &mut Problems) -> Option<Section<'a>> {
    let section = top.read(name, problems, Setting::section)?;
    check_keys(section, name, problems);
    Some(section)
}

fn mention(setting: Setting, source: &Source) -> Result<Mention, Problem> {
    Ok(Mention {
        text: setting.text()?.to_owned(),
        folder: source.folder.clone(),
        place: Some(setting.place()),
    })
}

fn folders(list: Setting, source: &Source) -> Result<Vec<PathBuf>, Problem> {
    list.list()?.map(|folder| Ok(source.folder.join(folder.text()?))).collect()
}

fn read_battle(top: Section, config: &mut Config, problems: &mut Problems) {
    let Game::Battle(setup) = &mut config.game else { return };
    if let Some(section) = subsection(top, "rules", problems) {
        setup.rules = read_rules(section, problems);
    }
    let Some(board) = subsection(top, "board", problems) else { return };
    if let Some(plugin) = board.read("plugin", problems, |plugin| mention(plugin, top.source)) {
        config.board = plugin;
    }
    let terrain = match (board.get("file"), board.get("map"), board.get("layout")) {
        (None, None, None) => return,
        (Some(file), None, None) => read_board_file(file, top.source).map(|file| {
            (config.seats, config.seats_place) = (file.seats, file.seats_place);
            file.terrain
        }),
        (None, Some(map), Some(layout)) => read_terrain(map, layout, top.source),
        (Some(one), ..) | (_, Some(one), _) | (.., Some(one)) => Err(one
            .problem("the board is given twice, or only in part")
            .help("give either `file`, or both `map` and `layout`")
            .into()),
    };
    if let Some(terrain) = problems.keep(terrain) {
        setup.terrain = terrain;
    }
}

fn read_rules(section: Section, problems: &mut Problems) -> Rules {
    let usual = Rules::default();
    let neighbourhoods = [("8", Neighbourhood::Eight), ("4", Neighbourhood::Four)];
    let advantages = [("lab", Advantage::Lab), ("deploy-retreat", Advantage::DeployRetreat)];
    Rules {
        neighbours: section
            .read("neighbours", problems, |value| value.one_of(&neighbourhoods))
            .unwrap_or(usual.neighbours),
        advantage: section
            .read("advantage", problems, |value| value.one_of(&advantages))
            .unwrap_or(usual.advantage),
        max_strength: (section
            .read("max_strength", problems, |value| value.number(1..=Rules::STRONGEST.into())))
        .map_or(usual.max_strength, |strength| strength as u32),
        max_turns: (section.read("max_turns", problems, |value| value.number(limits::TURNS)))
            .map_or(usual.max_turns, |turns| turns as u64),
    }
}

fn read_blotto(section: Section, problems: &mut Problems) -> blotto_match::Rules {
    let usual = blotto_match::Rules::default();
    let values = section.read("values", problems, |values| {
        limits::within(
            "the number of battlefields",
            values.list()?.len() as i64,
            limits::BATTLEFIELDS,
        )
        .map_err(|problem| problem.at(values.place()))?;
        values
            .list()?
            .map(|value| Ok(value.number(limits::BATTLEFIELD_VALUE)? as u32))
            .collect::<Result<_, Problem>>()
    });
    blotto_match::Rules {
        values: values.unwrap_or(usual.values),
        units: section
            .read("units", problems, |units| units.number(limits::UNITS))
            .map_or(usual.units, |units| units as u32),
        rounds: section
            .read("rounds", problems, |rounds| rounds.number(limits::ROUNDS))
            .map_or(usual.rounds, |rounds| rounds as u32),
    }
}

fn read_board_file(file: Setting, config: &Source) -> Result<lab::LabFile, Problems> {
    let source =
        Source::read(&config.folder.join(file.text()?), limits::FILE_BYTES).map_err(|problem| {
            problem.at(file.place()).help("a path here starts from the config's own folder")
        })?;
    lab::parse(&source)
}

fn read_terrain(map: Setting, layout: Setting, source: &Source) -> Result<Terrain, Problems> {
    let mut draft = MapDraft::new(source);
    for entry in map.section()?.settings() {
        // To TOML, the key `5.0` is the key `0` in a table `5`.
        if entry.is_section() {
            for fraction in entry.section()?.settings() {
                draft.add(
                    &format!("{}.{}", entry.key, fraction.key),
                    fraction.number(limits::EFFECT),
                    entry.offset(),
                );
            }
        } else {
            draft.add(entry.key, entry.number(limits::EFFECT), entry.offset());
        }
        if draft.problems.is_full() {
            return Err(draft.problems);
        }
    }

    let mut draft = draft.into_layout();
    let rows = layout.list()?;
    let size = rows.len();
    limits::within("the number of rows", size as i64, limits::BOARD_SIZE)
        .map_err(|problem| problem.at(layout.place()))?;
    for row in rows {
        let cells = row.list()?;
        if cells.len() != size && !draft.problems.is_full() {
            let cause = format!(
                "the layout is not square: it has {}, but this row has {}",
                counted(size, "row"),
                counted(cells.len(), "cell")
            );
            draft
                .problems
                .push(row.problem(cause).help("give every row as many cells as there are rows"));
        }
        for cell in cells {
            draft.add(&cell.word()?, cell.offset());
        }
    }
    draft.finish(size as u32)
}
