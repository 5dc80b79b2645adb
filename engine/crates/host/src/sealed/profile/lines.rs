//! Which of the author's lines an instruction came from, by the module's DWARF.

use addr2line::Context;
use addr2line::gimli::{self, Dwarf, EndianSlice, LittleEndian};
use std::collections::HashMap;

/// An index among the author's files, and a line in that file.
pub type Line = (usize, u32);

pub struct Lines<'a> {
    context: Context<EndianSlice<'a, LittleEndian>>,
    files: &'a [&'a str],
}

pub enum Origin {
    Author(Line),
    /// The optimiser has lost its line, so it goes with the one before.
    Somewhere,
    Library,
}

impl<'a> Lines<'a> {
    /// `sections` are the module's custom ones, by name.
    pub fn new(sections: &HashMap<&str, &'a [u8]>, files: &'a [&'a str]) -> gimli::Result<Self> {
        let section = |id: gimli::SectionId| {
            Ok::<_, gimli::Error>(EndianSlice::new(
                sections.get(id.name()).unwrap_or(&&[][..]),
                LittleEndian,
            ))
        };
        Ok(Self { context: Context::from_dwarf(Dwarf::load(section)?)?, files })
    }

    /// A library's code that was inlined counts as the line that called it. `offset` is in the code section.
    pub fn origin(&self, offset: usize) -> gimli::Result<Origin> {
        let mut frames = self.context.find_frames(offset as u64).skip_all_loads()?;
        let mut origin = Origin::Somewhere;
        while let Some(frame) = frames.next()? {
            let Some(place) = frame.location else { continue };
            origin = place.line.map_or(Origin::Somewhere, |_| Origin::Library);
            let path = place.file.unwrap_or_default().replace('\\', "/");
            if let Some(file) =
                self.files.iter().position(|own| *own == path.trim_start_matches("./"))
            {
                return Ok(place
                    .line
                    .map_or(Origin::Somewhere, |line| Origin::Author((file, line))));
            }
        }
        Ok(origin)
    }
}
