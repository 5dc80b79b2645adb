//! Valgrind's commands, and its reports in plain words.

use crate::desk::Desk;
use course::split_path;

/// The exit status of a run in which Memcheck found something.
pub const FOUND_ERRORS: i32 = 97;
const MOST_ERRORS: usize = 3;

/// The start of each of Memcheck's headlines, and what it means.
const MEANINGS: [(&str, &str); 10] = [
    ("Invalid read", "it reads memory that is not its own"),
    ("Invalid write", "it writes to memory that is not its own"),
    ("Invalid free", "it frees something twice, or something that malloc did not give"),
    ("Conditional jump", "it decides on a value that was never set"),
    ("Use of uninitialised", "it uses a value that was never set"),
    ("Syscall param", "it prints or passes on a value that was never set"),
    ("Source and destination overlap", "it copies between two places that overlap"),
    ("Argument '", "it asks for a block of a negative size"),
    ("Jump to the invalid", "it calls a function through a pointer that was never set"),
    ("Process terminating", "it crashes"),
];

/// Each process writes its report to `.memcheck.PID`.
pub fn memcheck(desk: &Desk, command: impl IntoIterator<Item = String>) -> Vec<String> {
    let flags = [
        "-q",
        "--vgdb=no",
        "--leak-check=full",
        "--errors-for-leak-kinds=definite,possible",
        "--num-callers=8",
        "--read-inline-info=no",
    ];
    let log = ["--log-file=.memcheck.%p".to_owned(), format!("--error-exitcode={FOUND_ERRORS}")];
    [&*desk.tools.valgrind]
        .into_iter()
        .chain(flags)
        .map(String::from)
        .chain(log)
        .chain(command)
        .collect()
}

/// Its first errors as sentences that point at the student's own lines, unless it has none.
pub fn in_plain_words(report: &str, own: &[&str], desk: &Desk) -> Option<String> {
    let lines: Vec<&str> = report
        .lines()
        .filter_map(|line| Some(line.strip_prefix("==")?.split_once("==")?.1.trim()))
        .collect();
    let mut errors: Vec<(String, Vec<String>)> = Vec::new();
    for error in lines.split(|line| line.is_empty()).filter(|it| !it.is_empty()) {
        let leak = error[0]
            .contains(" lost in loss record")
            .then_some("it never frees a block that it got");
        let Some(meaning) =
            MEANINGS.iter().find(|(start, _)| error[0].starts_with(start)).map(|it| it.1).or(leak)
        else {
            continue;
        };
        let (mut sentence, mut quoted) = (meaning.to_owned(), Vec::new());
        // Each stack has a line above it that says what it is.
        for stack in
            error.chunk_by(|_, next| next.starts_with("at 0x") || next.starts_with("by 0x"))
        {
            let lead = match stack[0] {
                heading if heading == error[0] => ",",
                heading if heading.contains("free'd") && heading.contains("block") => {
                    "; that block was freed"
                }
                heading if heading.contains("after a block") => {
                    "; that is past the end of a block from"
                }
                heading if heading.contains("before a block") => "; that is before a block from",
                heading if heading.starts_with("Address 0x0 ") => {
                    sentence += "; the pointer is NULL";
                    continue;
                }
                _ => continue,
            };
            if let Some((function, file, line)) =
                stack.iter().find_map(|frame| own_place(frame, own))
            {
                let at = if lead.ends_with("from") { "" } else { " at" };
                sentence += &format!("{lead}{at} {file}:{line} in {function}");
                let code =
                    desk.read(file).lines().nth(line - 1).unwrap_or_default().trim().to_owned();
                quoted.push(format!("    {file}:{line}: {}", notice::text::shorten(&code, 120)));
            }
        }
        if errors.iter().all(|(known, _)| *known != sentence) {
            errors.push((sentence, quoted));
        }
    }
    let told = errors
        .iter()
        .take(MOST_ERRORS)
        .flat_map(|(sentence, quoted)| [sentence].into_iter().chain(quoted));
    (!errors.is_empty()).then(|| told.map(String::as_str).collect::<Vec<_>>().join("\n"))
}

/// From `by 0x1093F2: gmap_put (gmap.c:61)`, if that is one of the student's files.
fn own_place<'a>(frame: &'a str, own: &[&'a str]) -> Option<(&'a str, &'a str, usize)> {
    let (function, place) = frame.split_once(": ")?.1.strip_suffix(')')?.split_once(" (")?;
    let (name, line) = place.split_once(':')?;
    let file = own.iter().find(|path| split_path(path).1 == name)?;
    Some((function, file, line.parse().ok().filter(|&it| it > 0)?))
}

/// The total in a file of Callgrind's or Cachegrind's.
pub fn instructions(counts: &str) -> Option<u64> {
    counts.lines().rev().find_map(|line| {
        line.strip_prefix("totals: ")
            .or(line.strip_prefix("summary: "))?
            .split(' ')
            .next()?
            .parse()
            .ok()
    })
}
