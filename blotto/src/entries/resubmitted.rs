//! Keeping only each id's last row.

use super::{Entries, Label, Rejected, Unreadable};
use std::collections::HashMap;

/// An id's last row counts even if it is invalid. A row with no id replaces nothing.
pub fn keep_last(mut entries: Entries) -> Result<Entries, Unreadable> {
    if entries.id_column.is_none() {
        let cause = "--keep last needs ids, and no column of them was found";
        return Err(Unreadable::new(cause, "name it with --id-column, such as --id-column B"));
    }
    let valid = entries.labels.iter().map(|label| (&label.id, label.row));
    let mut last_rows: HashMap<String, usize> = HashMap::new();
    for (id, row) in valid.chain(entries.rejected.iter().map(|bad| (&bad.id, bad.row))) {
        if let Some(id) = id {
            let last = last_rows.entry(key(id)).or_default();
            *last = row.max(*last);
        }
    }
    let replaced = |id: &Option<String>, row: usize| {
        let last = last_rows[&key(id.as_ref()?)];
        (last > row).then(|| format!("is replaced by row {last}"))
    };
    for bad in &mut entries.rejected {
        if let Some(reason) = replaced(&bad.id, bad.row) {
            (bad.public_reason, bad.reason) = (reason.clone(), reason);
        }
    }
    let (mut labels, mut counts) = (Vec::new(), Vec::new());
    for (label, allocation) in entries.labels.into_iter().zip(entries.field.allocations()) {
        if let Some(reason) = replaced(&label.id, label.row) {
            let Label { row, id, name } = label;
            entries.rejected.push(Rejected {
                row,
                id,
                name,
                public_reason: reason.clone(),
                reason,
            });
        } else {
            labels.push(label);
            counts.extend(allocation);
        }
    }
    if labels.is_empty() {
        return Err(Unreadable::new("no id's last row is valid", "check --id-column and --units"));
    }
    (entries.labels, entries.field.counts) = (labels, counts);
    entries.rejected.sort_by_key(|bad| bad.row);
    Ok(entries)
}

/// An email address is the same in capitals.
fn key(id: &str) -> String {
    if id.contains('@') { id.to_lowercase() } else { id.to_owned() }
}
