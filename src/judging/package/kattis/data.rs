//! The tests under `data/`.

use super::Reader;
use super::rules::Flags;
use crate::Error;
use crate::judging::package::{Content, Test};

const GROUPS: [&str; 2] = ["data/sample", "data/secret"];

impl Reader<'_> {
    pub(super) fn read_tests(&mut self) -> Result<(), Error> {
        let flags = self.flags_of("data", &Flags::default())?;
        self.package.plain_rules = self.rules(&flags)?;
        for group in GROUPS {
            self.read_group(group, &flags)?;
        }
        for name in self.root.entries("data")? {
            let is_known =
                GROUPS.contains(&name.as_str()) || super::UNUSED_PARTS.contains(&name.as_str());
            if !is_known && (self.root.is_folder(&name) || name.ends_with(".in")) {
                self.note(format!(
                    "{name} is in neither data/sample nor data/secret, and is left out"
                ));
            }
        }
        self.read_generators(&flags)
    }

    /// Packages mix the two names, whichever format they declare.
    pub(super) fn flags_of(&self, group: &str, inherited: &Flags) -> Result<Flags, Error> {
        let legacy = inherited.under(&self.yaml(&format!("{group}/testdata.yaml"))?);
        Ok(legacy.under(&self.yaml(&format!("{group}/test_group.yaml"))?))
    }

    fn read_group(&mut self, group: &str, inherited: &Flags) -> Result<(), Error> {
        let flags = self.flags_of(group, inherited)?;
        let mut entries = self.root.entries(group)?;
        entries.sort_by_key(|name| name.strip_suffix(".in").unwrap_or(name).to_owned());
        for name in entries {
            if self.root.is_folder(&name) && !name.ends_with(".files") {
                self.read_group(&name, &flags)?;
            } else if let Some(stem) = name.strip_suffix(".in") {
                let test = self.read_test(stem, &flags)?;
                self.package.tests.push(test);
            }
        }
        Ok(())
    }

    fn read_test(&mut self, stem: &str, inherited: &Flags) -> Result<Test, Error> {
        let name = stem.strip_prefix("data/").unwrap_or(stem).to_owned();
        let answer = self.root.find(&format!("{stem}.ans"))?.map(Content::File);
        if answer.is_none() {
            self.note(format!("{name} has no .ans file, so the main solution answers it"));
        }
        let files = self.root.entries(&format!("{stem}.files"))?;
        Ok(Test {
            is_sample: name.starts_with("sample/"),
            input: Content::File(self.root.path(&format!("{stem}.in"))?),
            rules: self.rules(&inherited.under(&self.yaml(&format!("{stem}.yaml"))?))?,
            files: files.iter().map(|file| self.root.path(file)).collect::<Result<_, _>>()?,
            name,
            answer,
        })
    }
}
