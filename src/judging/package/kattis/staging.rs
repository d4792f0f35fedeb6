//! Programs that cannot be built as they lie: constants are filled in, and included files added,
//! in a copy in the build cache.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::Reader;
use super::yaml::Yaml;
use crate::Error;
use crate::judging::package::root;
use crate::program::cache::Key;

/// The format's codes for the languages that banrye has, with their file endings.
const LANGUAGES: [(&str, &[&str]); 10] = [
    ("c", &["c"]),
    ("cpp", &["cc", "cpp", "cxx", "c++", "C"]),
    ("csharp", &["cs"]),
    ("go", &["go"]),
    ("java", &["java"]),
    ("javascript", &["js"]),
    ("kotlin", &["kt"]),
    ("python3", &["py", "py3"]),
    ("ruby", &["rb"]),
    ("rust", &["rs"]),
];
/// These start from one file, and find the others themselves.
const STARTED_FROM_A_FILE: [&str; 4] = ["python3", "javascript", "ruby", "rust"];

/// Each sequence such as `{{max_n}}`, with what takes its place.
pub(super) struct Constants(Vec<(String, String)>);

impl Constants {
    pub fn of(constants: &Yaml) -> Result<Self, Error> {
        let mut all = Vec::new();
        for (name, constant) in constants.entries()? {
            let variants = if constant.is_map() {
                constant.entries()?
            } else {
                vec![("value".to_owned(), constant)]
            };
            for (variant, value) in variants {
                let value = value.text()?.unwrap_or_default();
                if variant == "value" {
                    all.push((format!("{{{{{name}}}}}"), value.clone()));
                }
                all.push((format!("{{{{{name}.{variant}}}}}"), value));
            }
        }
        Ok(Self(all))
    }

    pub fn fill(&self, source: &str) -> String {
        self.0
            .iter()
            .fold(source.to_owned(), |text, (sequence, value)| text.replace(sequence, value))
    }
}

fn file_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

impl Reader<'_> {
    /// A validator or a generator.
    pub(super) fn jury_program(&self, name: &str) -> Result<PathBuf, Error> {
        match self.root.entries(name)?.as_slice() {
            [only] if self.root.is_folder(only) => self.jury_program(only),
            [] if !self.root.is_folder(name) => self.staged(name, &[], Some(file_name(name))),
            _ => self.staged(name, &[], None),
        }
    }

    /// A submission's program, and the included files that it finds in its working folder.
    pub(super) fn submitted_program(
        &self,
        name: &str,
        entry: Option<&str>,
    ) -> Result<(PathBuf, Vec<PathBuf>), Error> {
        let own = self.root.files_under(name)?;
        let is_written_in = |endings: &[&str]| {
            own.iter()
                .any(|file| file.rsplit_once('.').is_some_and(|(_, end)| endings.contains(&end)))
        };
        let language = LANGUAGES
            .iter()
            .find(|(_, endings)| is_written_in(endings))
            .map_or("default", |it| it.0);
        let mut included = self.root.entries(&format!("include/{language}"))?;
        if included.is_empty() {
            included = self.root.entries("include/default")?;
        }
        let is_driver =
            |file: &String| ["main.", "__main__."].iter().any(|it| file_name(file).starts_with(it));
        let starts_itself = included.is_empty()
            || (STARTED_FROM_A_FILE.contains(&language) && !included.iter().any(is_driver));
        let entry = match entry {
            _ if !self.root.is_folder(name) => Some(file_name(name)).filter(|_| starts_itself),
            Some(entry) if STARTED_FROM_A_FILE.contains(&language) => {
                self.root.path(&format!("{name}/{entry}")).map(|_| Some(entry))?
            }
            _ => None,
        };
        let mut files = Vec::new();
        if !included.is_empty() {
            let copy = self.staged(name, &included, None)?;
            files.extend(
                included
                    .iter()
                    .map(|file| copy.join(file_name(file)))
                    .filter(|path| path.is_file()),
            );
        }
        Ok((self.staged(name, &included, entry)?, files))
    }

    /// The program `name` with the `included` files beside its own. `entry` is the file to start
    /// from, if it is not to be built as a folder.
    fn staged(
        &self,
        name: &str,
        included: &[String],
        entry: Option<&str>,
    ) -> Result<PathBuf, Error> {
        let in_place = self.root.program(name)?;
        let in_place = match entry {
            Some(entry) if in_place.is_dir() => in_place.join(entry),
            _ => in_place,
        };
        if included.is_empty() && self.constants.0.is_empty() {
            return Ok(in_place);
        }
        let own = if self.root.is_folder(name) {
            self.root.entries(name)?
        } else {
            vec![name.to_owned()]
        };
        let (mut files, mut differs) = (BTreeMap::new(), !included.is_empty());
        for top in own.iter().chain(included) {
            for file in self.root.files_under(top)? {
                let path = self.root.path(&file)?;
                let bytes = fs::read(&path).map_err(|cause| Error::io("read", &path, cause))?;
                let filled = str::from_utf8(&bytes)
                    .map_or(bytes.clone(), |text| self.constants.fill(text).into());
                differs |= filled != bytes;
                files.insert(file[top.len() - file_name(top).len()..].to_owned(), filled);
            }
        }
        if !differs {
            return Ok(in_place);
        }
        let mut key = Key::default();
        for (file, bytes) in &files {
            key.add(file).add(bytes);
        }
        // Under its own name, for messages.
        let inside = |folder: &Path| folder.join(file_name(name));
        let copy = inside(&root::kept(key.add(file_name(name)), |folder| {
            files.iter().try_for_each(|(file, bytes)| {
                crate::base::disk::replace(&inside(folder).join(file), bytes)
            })
        })?);
        Ok(entry.map_or(copy.clone(), |entry| copy.join(entry)))
    }
}
