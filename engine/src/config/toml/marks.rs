//! The `[marks.*]` tables.

use super::check_keys;
use super::section::{Section, Setting};
use games::game::Role;
use judge::lineup::Mention;
use judge::marks::{Reference, Scheme};
use notice::problem::{Problem, Problems};
use notice::text::quoted;

/// In the order in which a submission's roles are tried.
pub fn read_marks(marks: Section, problems: &mut Problems) -> Vec<Scheme> {
    let roles = [Role::Army, Role::Board, Role::Bot].into_iter();
    roles.filter_map(|role| read_scheme(marks, role, problems)).collect()
}

fn read_scheme(marks: Section, role: Role, problems: &mut Problems) -> Option<Scheme> {
    let table = marks.read(role.name(), problems, Setting::section)?;
    check_keys(table, "marks.army", problems);
    let growth = |growth: Setting| match role {
        Role::Bot => {
            Err(growth.problem("a bot has no counts, and so no growth").help("remove this key"))
        }
        _ => growth.amount(),
    };
    Some(Scheme {
        role,
        correct: table.read("correct", problems, Setting::amount),
        growth: table.read("growth", problems, growth),
        beats: table.read("beats", problems, references).unwrap_or_default(),
        forbid: table.read("forbid", problems, names).unwrap_or_default(),
    })
}

fn references(beats: Setting) -> Result<Vec<Reference>, Problem> {
    let table = beats
        .section()
        .map_err(|it| it.help("write it like { blue-sorted = 20, red-heap = 10 }"))?;
    let reference = |setting: Setting| {
        let (text, folder) = (setting.key.to_owned(), table.source.folder.clone());
        let plugin = Mention { text, folder, place: Some(setting.place()) };
        Ok(Reference { plugin, marks: setting.amount()? })
    };
    table.settings().map(reference).collect()
}

fn names(list: Setting) -> Result<Vec<String>, Problem> {
    let name = |setting: Setting| {
        let name = setting.text()?;
        if name.is_empty() || name.contains(|c: char| !c.is_alphanumeric() && c != '_') {
            return Err(setting
                .problem(format!(
                    "{} is not one name, so no code would ever match it",
                    quoted(name)
                ))
                .help("give each name alone and without its path, such as \"BinaryHeap\""));
        }
        Ok(name.to_owned())
    };
    list.list()?.map(name).collect()
}
