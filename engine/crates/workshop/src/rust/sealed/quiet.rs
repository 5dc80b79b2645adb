//! A sealed plugin's prints go nowhere, so formatting them must cost it nothing.

use crate::build::inputs::resolve;
use crate::build::sources::Sources;
use crate::rust::tokens;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

const MACROS: [&str; 5] = ["print", "println", "eprint", "eprintln", "dbg"];

/// Macros that take the place of the standard ones. Their arguments still run, since they may do
/// more than be shown.
pub const CRATE: &str = "
#[macro_export] macro_rules! print { ($($all:tt)*) => {{ let _ = ::std::format_args!($($all)*); }} }
#[macro_export] macro_rules! eprint { ($($all:tt)*) => { $crate::print!($($all)*) } }
#[macro_export] macro_rules! println { () => {{}}; ($($all:tt)*) => { $crate::print!($($all)*) } }
#[macro_export] macro_rules! eprintln { ($($all:tt)*) => { $crate::println!($($all)*) } }
#[macro_export] macro_rules! dbg {
    () => {{}};
    ($one:expr $(,)?) => { match $one { value => value } };
    ($($each:expr),+ $(,)?) => { ($($each),+,) };
}";

/// Brings them into a crate that prints. It goes at the end, so that no line's number changes.
pub fn apply(sources: &Sources, folder: &Path) -> io::Result<()> {
    let read = |bytes: &Vec<u8>| tokens::of(&String::from_utf8_lossy(bytes));
    let code = sources.files.iter().filter(|(path, _)| path.extension() == Some("rs".as_ref()));
    let mut words = code.filter_map(|(_, bytes)| read(bytes)).flatten();
    let root = sources.plain.as_ref().and_then(|plain| resolve(plain.root.as_ref()));
    // After an unclosed bracket, the line would turn up in the compiler's error.
    match root.filter(|root| sources.files.get(root).and_then(read).is_some()) {
        Some(root) if words.any(|word| MACROS.contains(&&*word.text)) => {
            let mut file = File::options().append(true).open(folder.join(root))?;
            file.write_all(b"\n#[macro_use] extern crate quiet as _;\n")
        }
        _ => Ok(()),
    }
}
