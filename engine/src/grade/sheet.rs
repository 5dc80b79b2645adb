//! `marks.csv`, for the instructor.

use super::Row;
use crate::report::csv::{Sheet, number, text};
use games::game::Role;
use std::io::{self, Write};

pub fn write(rows: &[Row], out: &mut dyn Write) -> io::Result<()> {
    let mut parts: Vec<&str> = Vec::new();
    for part in rows.iter().flat_map(|row| &row.assessment.parts) {
        if !parts.contains(&&*part.name) {
            parts.push(&part.name);
        }
    }
    let headings = [
        &["id", "name", "role"][..],
        &parts,
        &["mark", "out_of", "late", "reason", "flags", "path"],
    ];
    // Without this mark, Excel takes the file for a legacy encoding.
    out.write_all("\u{feff}".as_bytes())?;
    let mut sheet = Sheet::new(out, &headings.concat())?;
    for Row { owner, path, is_late, assessment, .. } in rows {
        let earned = |name: &&str| assessment.parts.iter().find(|part| part.name == *name);
        let who = [&*owner.id, &owner.name, assessment.role.map_or("", Role::name)].map(text);
        let parts =
            parts.iter().map(earned).map(|part| part.map_or(text(""), |it| number(it.earned)));
        let late = if *is_late { "late" } else { "" };
        let remarks = [late, &assessment.reason, &assessment.flags.join(" | "), path].map(text);
        sheet.row(
            who.into_iter()
                .chain(parts)
                .chain([assessment.mark(), assessment.most()].map(number))
                .chain(remarks),
        )?;
    }
    sheet.finish()
}
