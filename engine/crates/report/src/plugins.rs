//! The list of installed plugins.

use super::Report;
use super::table::Table;
use games::game::Role;
use notice::text::printable;
use serde_json::{Value, json};
use std::path::PathBuf;

pub struct Listed {
    pub name: String,
    pub path: PathBuf,
    pub state: State,
}

pub enum State {
    Offers(Vec<Role>),
    CannotLoad(String),
    HiddenBy(PathBuf),
}

impl Report for [Listed] {
    fn text(&self) -> String {
        if self.is_empty() {
            return "No plugins are installed. Put libraries or crate folders in plugins/, armies/ or boards/.\n".to_owned();
        }
        let mut table = Table::new(&["name", "offers", "path"]);
        let mut notes = String::new();
        for Listed { name, path, state } in self {
            let (offers, note) = match state {
                State::Offers(roles) => {
                    (roles.iter().map(|role| role.name()).collect::<Vec<_>>().join(", "), None)
                }
                State::CannotLoad(reason) => ("(cannot load)".to_owned(), Some(reason.clone())),
                State::HiddenBy(hider) => {
                    ("(hidden)".to_owned(), Some(format!("is hidden by {}", hider.display())))
                }
            };
            table.row([name.clone(), offers, path.display().to_string()]);
            notes.extend(note.map(|note| printable(&format!("{} {note}", path.display())) + "\n"));
        }
        table.render() + if notes.is_empty() { "" } else { "\n" } + &notes
    }

    fn json(&self) -> Value {
        let plugins = self.iter().map(|Listed { name, path, state }| {
            let (offers, error, hidden_by) = match state {
                State::Offers(roles) => (&roles[..], None, None),
                State::CannotLoad(reason) => (&[][..], Some(reason), None),
                State::HiddenBy(hider) => (&[][..], None, Some(hider.to_string_lossy())),
            };
            json!({ "name": name, "offers": offers, "path": path.to_string_lossy(), "error": error, "hidden_by": hidden_by })
        });
        json!({ "plugins": plugins.collect::<Value>() })
    }
}
