//! Listing folders, and writing and naming files.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::Error;

/// A folder's entries in order of name, less those that start with a dot.
pub fn visible_entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let listed =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|cause| Error::io("read", folder, cause))?;
    paths.retain(|path| {
        path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    Ok(paths)
}

/// Writes a new file, and waits until it is on the disk.
pub fn write_durably(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(content)?;
    file.sync_all()
}

/// Any text as part of a file's name: short, visible, and with no meaning to a shell.
pub fn safe_name(text: &str) -> String {
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    let name: String = words
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
        .chars()
        .take(40)
        .collect();
    if name.is_empty() { "problem".to_owned() } else { name }
}
