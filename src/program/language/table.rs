//! All the rows, and which of them a file or a command belongs to.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::{Language, Role};
use crate::Error;
use crate::base::text;

const ROWS: &str = include_str!("rows.toml");

#[derive(Clone, Debug)]
pub(crate) struct Languages(BTreeMap<String, Arc<Language>>);

impl Default for Languages {
    fn default() -> Self {
        static OWN: LazyLock<Languages> = LazyLock::new(|| {
            let rows: BTreeMap<String, Language> =
                toml::from_str(ROWS).expect("rows.toml is tested");
            let keyed = |(key, row): (String, _)| (key.clone(), Arc::new(Language { key, ..row }));
            Languages(rows.into_iter().map(keyed).collect())
        });
        OWN.clone()
    }
}

/// Makes a program that is named by a relative path findable from the folder of `file`.
pub(super) fn anchor(words: &mut [String], file: &Path) {
    if let Some(program) = words.first_mut().filter(|program| program.contains('/')) {
        *program = file.with_file_name(Path::new(program)).to_string_lossy().into_owned();
    }
}

impl Languages {
    /// Banrye's own rows, with each key that the `source` of `file` sets in its place.
    pub(in crate::program) fn changed_by(source: &str, file: &Path) -> Result<Self, Error> {
        // Read alone first, so that an error has its line.
        text::parse_toml::<BTreeMap<String, Language>>(source)?;
        let own: BTreeMap<String, toml::Table> = text::parse_toml(ROWS)?;
        let mut languages = Self::default();
        for (name, changes) in text::parse_toml::<BTreeMap<String, toml::Table>>(source)? {
            let key = languages.key_of(&name).map_or_else(|| name.to_lowercase(), str::to_owned);
            let mut table = own.get(&key).cloned().unwrap_or_default();
            let sets_extensions = changes.contains_key("extensions");
            table.extend(changes);
            let row: Language = table.try_into().map_err(|cause| Error::new(cause.message()))?;
            let mut row = Language { key: key.clone(), ..row };
            if row.run.is_empty() || (row.extensions.is_empty() && !own.contains_key(&key)) {
                return Err(Error::new(format!("`{name}` is not one of {}", languages.keys()))
                    .with_hint("a new language needs `extensions` and `run`"));
            }
            row.tidy(file)?;
            for other in languages.0.values_mut().filter(|_| sets_extensions) {
                Arc::make_mut(other)
                    .extensions
                    .retain(|extension| !row.extensions.contains(extension));
            }
            languages.0.insert(key, Arc::new(row));
        }
        Ok(languages)
    }

    pub(in crate::program) fn keys(&self) -> String {
        self.0.keys().cloned().collect::<Vec<_>>().join(", ")
    }

    pub(in crate::program) fn rows(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.0.values()
    }

    pub(in crate::program) fn key_of(&self, name: &str) -> Option<&str> {
        let name = name.to_lowercase();
        let row = self.0.get(&name).or_else(|| self.rows().find(|row| row.aliases.contains(&name)));
        row.map(|row| row.key.as_str())
    }

    pub(in crate::program) fn get(&self, key: &str) -> Option<&Arc<Language>> {
        self.0.get(key)
    }

    pub(in crate::program) fn get_mut(&mut self, key: &str) -> Option<&mut Language> {
        self.0.get_mut(key).map(Arc::make_mut)
    }

    /// Case matters only where it tells two rows apart, as in `.c` and `.C`.
    pub(in crate::program) fn of_extension(&self, path: &Path) -> Option<&Arc<Language>> {
        let extension = path.extension()?.to_str()?;
        let with = |wanted: &str| {
            self.rows().find(|row| row.extensions.iter().any(|known| known == wanted))
        };
        with(extension).or_else(|| with(&extension.to_lowercase()))
    }

    /// The language that an interpreter such as `pypy3.9` runs.
    pub(in crate::program) fn of_interpreter(&self, program: &Path) -> Option<&Arc<Language>> {
        fn unnumbered(name: &str) -> &str {
            name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.')
        }
        let name = program.file_name()?.to_str()?;
        let with = |matches: &dyn Fn(&str) -> bool| {
            self.rows().find(|row| {
                row.usual_interpreters
                    .iter()
                    .chain(&row.other_interpreters)
                    .any(|known| matches(known))
            })
        };
        with(&|known| known == name)
            .or_else(|| with(&|known| unnumbered(known) == unnumbered(name)))
    }

    /// The row itself, or its stand-in with the user's choices, if that suits them or this machine.
    pub(in crate::program) fn settle(&self, row: &Arc<Language>) -> Arc<Language> {
        let suits = |other: &&Arc<Language>| match row.compiler.first() {
            Some(chosen) => other.is_usual(Role::Compiler, chosen),
            None => row.tools().is_err() && other.tools().is_ok(),
        };
        let Some(other) = row.otherwise.as_ref().and_then(|key| self.get(key)).filter(suits) else {
            return Arc::clone(row);
        };
        let chosen = |own: &Vec<String>, others: &Vec<String>| {
            if own.is_empty() { others } else { own }.clone()
        };
        Arc::new(Language {
            extensions: row.extensions.clone(),
            compiler: chosen(&row.compiler, &other.compiler),
            interpreter: chosen(&row.interpreter, &other.interpreter),
            flags: [&other.flags[..], &row.flags].concat(),
            run_flags: [&other.run_flags[..], &row.run_flags].concat(),
            ..Language::clone(other)
        })
    }
}

impl Language {
    /// Reads a user's row as it was meant, or refuses it.
    fn tidy(&mut self, file: &Path) -> Result<(), Error> {
        for extension in &mut self.extensions {
            *extension = extension.trim_start_matches(['*', '.']).to_owned();
        }
        anchor(&mut self.compiler, file);
        anchor(&mut self.interpreter, file);
        for command in [&mut self.version, &mut self.build, &mut self.check, &mut self.run] {
            command.anchor(file);
        }
        let refuse = |cause: &str| Err(Error::new(format!("[{}]: {cause}", self.key)));
        let is_bare =
            |name: &String| Path::new(name).file_name().is_some_and(|bare| bare == name.as_str());
        if !self.saved_as.iter().chain(self.files.keys()).all(is_bare) {
            return refuse("`saved-as` and `files` take names without a folder");
        }
        if self.stretch.is_some_and(|stretch| {
            !((1.0..=1000.0).contains(&stretch.time)
                && (0.0..=1000.0).contains(&stretch.seconds)
                && stretch.memory > 0)
        }) {
            return refuse(
                "a stretch has `time` from 1 to 1000, `seconds` from 0 to 1000, and `memory` from 1 up",
            );
        }
        if self.build.is_empty() && (self.run.mentions("binary") || self.run.mentions("build")) {
            return refuse("`run` names what a build would make, but there is no `build`");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::Languages;

    #[test]
    fn files_and_interpreters_find_their_rows() {
        let languages = Languages::default();
        for (file, key) in
            [("a.c", "c"), ("a.C", "cpp"), ("a.CPP", "cpp"), ("a.kt", "kotlin"), ("a.cs", "csharp")]
        {
            assert_eq!(languages.of_extension(Path::new(file)).unwrap().key, key);
        }
        for (program, key) in [
            ("/bin/pypy3.9", "python"),
            ("pypy", "python"),
            ("python2", "python2"),
            ("java", "java"),
        ] {
            assert_eq!(languages.of_interpreter(Path::new(program)).unwrap().key, key);
        }
    }

    #[test]
    fn a_row_that_cannot_work_is_refused_with_its_cause() {
        for (source, cause) in [
            ("[pyton]\nflags = '-O'", "`pyton` is not one of c, cpp"),
            ("[x]\nextensions = 'x'\nrun = '{sorce}'", "line 3, column 7: {sorce} is not one of"),
            ("[x]\nextensions = 'x'\nrun = '{binary}'", "there is no `build`"),
            ("[go]\nsaved-as = '../a.go'", "without a folder"),
            ("[go]\nstretch = { time = nan }", "a stretch has"),
            ("[go]\nwarm = 'hot'", "unknown variant"),
        ] {
            let error =
                Languages::changed_by(source, Path::new("banrye.toml")).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
