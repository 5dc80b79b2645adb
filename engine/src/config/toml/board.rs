//! The terrain under `[board]`: in a file of the lab's format, or inline.

use super::section::Setting;
use crate::config::Source;
use crate::config::lab::{self, LabFile};
use crate::config::terrain::Functions;
use crate::config::terrain::MapDraft;
use games::battle::Terrain;
use games::limits;
use notice::problem::Problems;
use notice::text::counted;
use std::path::PathBuf;

pub fn read_board_file(
    file: Setting,
    config: &Source,
    functions: Option<&mut Functions>,
) -> Result<(PathBuf, LabFile), Problems> {
    let path = config.folder.join(file.text()?);
    let source = Source::read(&path, crate::config::FILE_BYTES).map_err(|problem| {
        let problem = problem.at(file.place());
        if path.is_file() {
            problem
        } else {
            problem.help("a path here starts from the config's own folder")
        }
    })?;
    Ok((path, lab::parse(&source, functions)?))
}

pub fn read_terrain(
    map: Setting,
    layout: Setting,
    source: &Source,
    functions: Option<&mut Functions>,
) -> Result<Terrain, Problems> {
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

    let mut draft = draft.into_layout(functions);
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
