//! The pages as the one zip that a course system takes back.

use crate::report::save;
use anyhow::anyhow;
use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Only `places` go in, so that nobody is sent a stray file or the page of an earlier run.
pub fn zip(folder: &Path, places: &[PathBuf], archive: &Path) -> anyhow::Result<()> {
    let options = SimpleFileOptions::default();
    save(archive, |out| {
        // Not every reader takes a zip whose sizes follow its files, and the other kind needs a seek.
        let mut writer = ZipWriter::new(tempfile::tempfile_in(folder)?);
        for place in places {
            let path = folder.join(place);
            let mut page = File::open(&path)
                .map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
            let parts: Vec<_> = place.iter().map(|part| part.to_string_lossy()).collect();
            writer.start_file(parts.join("/"), options)?;
            io::copy(&mut page, &mut writer)?;
        }
        let mut whole = writer.finish()?;
        whole.rewind()?;
        io::copy(&mut whole, out)?;
        Ok(())
    })
}
