//! Which of a student's uploads make one hand-in, and which hand-in is the later.

use super::System;
use super::download::{HandIn, Upload};
use super::files::Listed;
use super::limits;
use super::loose::exports;
use super::naming::{copy_of, has_extension, is_copy_of};
use crate::Unusable;
use crate::find::found::library_stem;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

/// Uploads that belong together.
pub struct Choice<'a> {
    pub uploads: Vec<&'a Upload>,
    /// The one that stands for them all.
    pub main: &'a Upload,
    /// How many times its code was handed in, this time included.
    pub versions: usize,
    /// Source files beside it that make no crate by themselves.
    pub strays: Vec<&'a Upload>,
}

impl<'a> Choice<'a> {
    fn of(uploads: Vec<&'a Upload>) -> Self {
        let main = uploads.iter().find(|it| is_copy_of(&it.file, "lib.rs")).unwrap_or(&uploads[0]);
        Self { main, uploads, versions: 1, strays: Vec::new() }
    }

    pub fn files(&self) -> Result<Vec<Listed>, Unusable> {
        if self.main.is_typed {
            return Err(limits::only_typed());
        }
        let mut all = Vec::new();
        for upload in &self.uploads {
            let mut files = upload.files()?;
            if upload.is_folder && self.uploads.len() > 1 && !upload.file.is_empty() {
                files.iter_mut().for_each(|file| file.steps.insert(0, upload.file.clone()));
            }
            all.extend(files);
        }
        Ok(all)
    }
}

/// Never empty.
pub fn latest_first(hand_in: &HandIn) -> Vec<Choice<'_>> {
    let mut uploads: Vec<&Upload> = hand_in.uploads.iter().filter(|it| !it.is_typed).collect();
    if uploads.is_empty() {
        return vec![Choice::of(vec![&hand_in.uploads[0]])];
    }
    if hand_in.owner.system != System::Canvas {
        return vec![Choice::of(uploads)];
    }
    uploads.sort_by_key(|upload| Reverse(upload.order));
    let (mut wholes, mut libraries, mut loose) = (Vec::new(), BTreeMap::new(), Vec::new());
    for upload in uploads {
        if upload.is_folder || has_extension(&upload.file, "zip") {
            wholes.push(Choice::of(vec![upload]));
        } else if let Some(stem) = library_stem(Path::new(&upload.file)) {
            libraries.entry(stem).or_insert_with(Vec::new).push(upload);
        } else {
            loose.push(upload);
        }
    }
    wholes.extend(libraries.into_values().map(latest_of_each));
    if wholes.is_empty() || loose.iter().any(|it| is_copy_of(&it.file, "lib.rs") || has_export(it))
    {
        wholes.push(latest_of_each(loose));
    } else {
        loose.retain(|upload| has_extension(&upload.file, "rs"));
        wholes.iter_mut().for_each(|whole| whole.strays.clone_from(&loose));
    }
    wholes.sort_by_key(|choice| Reverse(choice.main.order));
    wholes
}

/// Loose files, latest first, less those that a later one replaces. A crate has one root, so
/// one root replaces another whatever their names are.
fn latest_of_each(mut uploads: Vec<&Upload>) -> Choice<'_> {
    let has_lib = uploads.iter().any(|upload| is_copy_of(&upload.file, "lib.rs"));
    let is_alone = uploads.len() == 1;
    let is_root = |upload: &Upload| {
        let may_be = !has_lib || upload.file.starts_with("lib");
        is_copy_of(&upload.file, "lib.rs") || (!is_alone && may_be && has_export(upload))
    };
    let roots: Vec<&Upload> = uploads.iter().copied().filter(|upload| is_root(upload)).collect();
    let mut seen = HashSet::new();
    uploads.retain(|upload| {
        !roots.iter().skip(1).any(|old| old.order == upload.order)
            && seen.insert(copy_of(&upload.file).0.to_lowercase())
    });
    let source = uploads.iter().find(|upload| has_extension(&upload.file, "rs"));
    let main = *roots.first().or(source).unwrap_or(&uploads[0]);
    Choice { main, uploads, versions: roots.len().max(1), strays: Vec::new() }
}

fn has_export(upload: &Upload) -> bool {
    const LARGEST: u64 = 1 << 20;
    let files = upload.files().unwrap_or_default();
    files.iter().filter(|file| has_extension(file.name(), "rs") && file.bytes <= LARGEST).any(
        |file| {
            let mut code = Vec::new();
            let poured = file.pour::<Unusable>(|bytes| {
                code.extend(bytes);
                Ok(())
            });
            poured.is_ok() && exports(&code)
        },
    )
}
