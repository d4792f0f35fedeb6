//! The inputs that a guided search keeps from one run to the next, as a folder of texts.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use super::corpus::Kept;
use crate::base::files::visible_entries;
use crate::{Error, Problem};

const MOST_INPUTS: usize = 200;

/// Those that the problem, edited since, no longer allows are left out.
pub fn recall<P: Problem + ?Sized>(problem: &P, folder: &Path) -> Vec<P::Input> {
    let read = |file: &PathBuf| problem.parse(&fs::read_to_string(file).ok()?).ok();
    visible_entries(folder).iter().flatten().take(4 * MOST_INPUTS).filter_map(read).collect()
}

/// Puts the first of `inputs` in the place of what the folder held.
pub fn keep<P: Problem + ?Sized>(
    problem: &P,
    folder: &Path,
    inputs: &[Arc<Kept<P::Input>>],
) -> Result<(), Error> {
    let mut kept = Vec::new();
    for input in inputs.iter().take(MOST_INPUTS) {
        let text = problem.print(&input.input);
        let path = folder.join(format!("{:016x}.txt", xxh3_64(text.as_bytes())));
        // One that is cut short is still an input, or is left out when it is read.
        (fs::create_dir_all(folder).and_then(|()| fs::write(&path, text)))
            .map_err(|cause| Error::io("write", &path, cause))?;
        kept.push(path);
    }
    let files = if kept.is_empty() { Vec::new() } else { visible_entries(folder)? };
    // Another shard may be tidying too.
    files.iter().filter(|file| !kept.contains(file)).for_each(|file| drop(fs::remove_file(file)));
    Ok(())
}
