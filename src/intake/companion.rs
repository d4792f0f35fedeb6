//! A problem as the Competitive Companion browser extension sends it, and its folder.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::folder::{DIALOGUES, write_samples};
use super::manifest;
use crate::Error;
use crate::base::text;
use crate::host::disk;
use crate::judging::{MANIFEST, parse_file_name};
use crate::statement::doubt::Doubt;
use crate::statement::{self, Draft, Sample, Terms};

/// The extension posts to each of these unasked. The likeliest to be free come first.
pub(crate) const PORTS: [u16; 7] = [10043, 4244, 6174, 10042, 1327, 10045, 27121];
const MAX_TESTS: usize = 200;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Task {
    name: String,
    #[serde(default)]
    url: String,
    interactive: Option<bool>,
    /// In megabytes.
    memory_limit: Option<f64>,
    /// In milliseconds.
    time_limit: Option<f64>,
    tests: Vec<Test>,
    #[serde(default)]
    input: Stream,
    #[serde(default)]
    output: Stream,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// What became of a problem.
pub(crate) enum Delivery {
    Written {
        folder: PathBuf,
        draft: Box<Draft>,
    },
    /// It came before, and its folder is left as it is.
    Known(PathBuf),
}

impl Task {
    pub fn parse(body: &[u8]) -> Result<Self, String> {
        let task: Self = serde_json::from_slice(body)
            .map_err(|cause| format!("this is no problem from Competitive Companion: {cause}"))?;
        match task.tests.len() {
            ..=MAX_TESTS => Ok(task),
            count => Err(format!("it has {count} samples, and the limit is {MAX_TESTS}")),
        }
    }

    /// Writes a new folder directly in `parent`.
    pub fn deliver(&self, parent: &Path) -> Result<Delivery, Error> {
        let (name, origin) = (disk::safe_name(&self.name), manifest::url_line(&self.url));
        for number in 1.. {
            let folder =
                parent.join(if number == 1 { name.clone() } else { format!("{name}-{number}") });
            match fs::create_dir(&folder) {
                Ok(()) => return self.write(folder),
                Err(cause) if cause.kind() != ErrorKind::AlreadyExists => {
                    return Err(Error::io("create", &folder, cause));
                }
                Err(_) if self.is_in(&folder, &origin) => return Ok(Delivery::Known(folder)),
                Err(_) => {}
            }
        }
        Err(Error::new("no name is free for its folder"))
    }

    /// Several problems of one contest may share an address, and after cleaning a name too.
    fn is_in(&self, folder: &Path, origin: &str) -> bool {
        let read = |name: &str| text::read_file(&folder.join(name)).unwrap_or_default();
        let has_first_sample =
            self.tests.first().map(|test| test.input.trim()).is_none_or(|input| {
                read("sample-1.in").trim() == input
                    || read(DIALOGUES).contains(input) && !input.is_empty()
            });
        has_first_sample && read(MANIFEST).lines().any(|line| line == origin)
    }

    fn write(&self, folder: PathBuf) -> Result<Delivery, Error> {
        let draft = self.draft();
        write_samples(&folder, &draft, 0)?;
        disk::replace(
            &folder.join(MANIFEST),
            manifest::for_listener(&draft, &self.url).as_bytes(),
        )?;
        Ok(Delivery::Written { folder, draft: Box::new(draft) })
    }

    fn draft(&self) -> Draft {
        let sample =
            |test: &Test| Sample { input: test.input.clone(), output: Some(test.output.clone()) };
        let limit = |amount: Option<f64>| {
            amount.filter(|amount| (1.0..1e7).contains(amount)).map(|amount| amount as u64)
        };
        let file = |stream: &Stream| {
            parse_file_name(stream.file_name.as_deref().filter(|_| stream.kind == "file")?).ok()
        };
        let terms = Terms {
            title: Some(text::abridge(&self.name, 1, 200).trim_end().to_owned()),
            milliseconds: limit(self.time_limit),
            megabytes: limit(self.memory_limit),
            stretched: statement::stretched_by(&self.url),
            input_file: file(&self.input),
            output_file: file(&self.output),
            is_interactive: self.interactive == Some(true),
            ..Terms::default()
        };
        let is_lost = |stream: &Stream| {
            matches!(stream.kind.as_str(), "file" | "regex") && file(stream).is_none()
        };
        let mut draft = statement::from_samples(self.tests.iter().map(sample).collect(), terms);
        for (key, _) in [("input-file", &self.input), ("output-file", &self.output)]
            .into_iter()
            .filter(|(_, stream)| is_lost(stream))
        {
            draft.doubts.push(Doubt::key(key, "programs use a file whose plain name was not sent"));
        }
        draft
    }
}
