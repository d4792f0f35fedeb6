//! Reasons not to take a report at its word: killed runs, missing shards, damaged files.

use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct Trouble {
    pub message: String,
    /// The runs that it befell, if it is about runs.
    pub runs: Vec<String>,
}

impl Trouble {
    /// The first line of the message with the runs, and any further lines.
    pub fn describe(&self) -> (String, &str) {
        let (first, rest) = self.message.split_once('\n').unwrap_or((&self.message, ""));
        if self.runs.is_empty() {
            return (first.to_owned(), rest);
        }
        (format!("{first} ({})", self.runs.join("; ")), rest)
    }
}

/// One machine that is lost is one trouble, however many runs it had.
#[derive(Default)]
pub(super) struct Troubles(Vec<Trouble>);

impl Troubles {
    pub fn add(&mut self, message: impl ToString, run: Option<&str>) {
        let message = message.to_string();
        let index = self.0.iter().position(|known| known.message == message).unwrap_or_else(|| {
            self.0.push(Trouble { message, runs: Vec::new() });
            self.0.len() - 1
        });
        let runs = &mut self.0[index].runs;
        if let Some(run) = run.filter(|run| runs.iter().all(|known| known != run)) {
            runs.push(run.to_owned());
        }
    }

    pub fn into_list(self) -> Vec<Trouble> {
        self.0
    }
}
