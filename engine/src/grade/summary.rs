//! The marks, for the terminal and as JSON.

use super::record::Move;
use super::{Marks, Row, call};
use crate::report::Report;
use crate::report::table::Table;
use games::game::Role;
use notice::text::{counted, printable, shorten};
use serde_json::{Value, json};

impl Report for Marks {
    fn text(&self) -> String {
        let marks = match &self.rows[..] {
            [only] => one_student(only),
            rows => class(rows),
        };
        let (fresh, flagged) =
            (self.count(|row| row.is_fresh), self.count(|row| !row.assessment.flags.is_empty()));
        let sealed = if self.basis.sealed { ", sealed" } else { "" };
        format!(
            "{marks}\n{}{}, with seed {}{sealed}: {fresh} checked and played now, {flagged} flagged.\n\
             The marks and the feedback are in {}.\n",
            self.changes_text(),
            counted(self.rows.len(), "submission"),
            self.basis.seed,
            self.folder.display()
        )
    }

    fn is_sealed(&self) -> bool {
        self.basis.sealed
    }

    fn json(&self) -> Value {
        let student = |Row { owner, path, is_late, assessment, .. }: &Row| {
            json!({
                "id": owner.id,
                "name": owner.name,
                "role": assessment.role,
                "parts": assessment.parts,
                "mark": assessment.mark(),
                "out_of": assessment.most(),
                "late": is_late,
                "reason": assessment.reason,
                "flags": assessment.flags,
                "path": path,
            })
        };
        json!({
            "depends_on": self.basis,
            "students": self.rows.iter().map(student).collect::<Value>(),
            "marked_now": self.count(|row| row.is_fresh),
            "moved": self.changes.moved,
        })
    }
}

impl Marks {
    fn count(&self, is_counted: impl Fn(&Row) -> bool) -> usize {
        self.rows.iter().filter(|row| is_counted(row)).count()
    }

    fn changes_text(&self) -> String {
        let line = |Move { id, name, from, to }: &Move| {
            let [from, to] =
                [from, to].map(|mark| mark.map_or("no hand-in".to_owned(), |it| it.to_string()));
            format!("Moved: {}, from {from} to {to}\n", printable(&call(id, name)))
        };
        let basis = self.changes.basis.join(", ");
        let basis = (!basis.is_empty()).then(|| format!("Changed since the last run: {basis}\n"));
        basis.into_iter().chain(self.changes.moved.iter().map(line)).collect()
    }
}

fn one_student(Row { owner, assessment, .. }: &Row) -> String {
    let mut table = Table::new(&["part", ">earned", ">of", "why"]);
    for part in &assessment.parts {
        table.row([
            printable(&part.name),
            part.earned.to_string(),
            part.most.to_string(),
            printable(&part.why),
        ]);
    }
    let flags: String =
        assessment.flags.iter().map(|it| format!("Flagged: {}\n", printable(it))).collect();
    format!(
        "{} gets {} of {}.\n\n{}{flags}",
        printable(&owner.name),
        assessment.mark(),
        assessment.most(),
        table.render()
    )
}

fn class(rows: &[Row]) -> String {
    let mut table = Table::new(&["student", "role", ">mark", ">of", "note", "reason"]);
    for Row { owner, is_late, assessment, .. } in rows {
        let notes = [is_late.then_some("late"), assessment.flags.first().map(|_| "flagged")];
        table.row([
            printable(&call(&owner.id, &owner.name)),
            assessment.role.map_or("", Role::name).to_owned(),
            assessment.mark().to_string(),
            assessment.most().to_string(),
            notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
            shorten(&printable(&assessment.reason), 70),
        ]);
    }
    table.render()
}
