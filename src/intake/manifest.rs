//! Writes a draft as `problem.toml`, and adds one to the file that the listener left.

use std::path::Path;

use toml_edit::{Array, DocumentMut, Item, Value};

use crate::Error;
use crate::base::text;
use crate::host::disk;
use crate::host::toml_file;
use crate::statement::doubt::Doubt;
use crate::statement::{Draft, Terms};

/// Opens the listener's file, followed by a fingerprint of the `input` that it wrote.
const LISTENER_MARK: &str = "# From `banrye listen`";
const UNCONFIRMED_COMMENT: &str =
    "\n# What `input` may not state. Each finding repeats these: check them, then delete them.\n";

/// What is known of a problem, and not yet in its file.
pub(super) struct Additions<'a> {
    pub draft: &'a Draft,
    pub reference: Option<&'a Path>,
}

pub(super) struct Merged {
    pub source: String,
    /// Whether the user had changed the old `input`, which is now a comment.
    pub keeps_old_input: bool,
}

fn fingerprint(input: &str) -> String {
    disk::sha256(input.trim().as_bytes())[..8].to_owned()
}

/// The listener's file. Its first line tells whether the same problem comes again.
pub(super) fn for_listener(draft: &Draft, url: &str) -> String {
    let mut document = DocumentMut::new();
    add(&mut document, &Additions { draft, reference: None });
    format!("{}\n{LISTENER_MARK} ({}).\n{document}", url_line(url), fingerprint(&draft.input))
}

pub(super) fn url_line(url: &str) -> String {
    format!("# {}", text::abridge(url, 1, 300).lines().next().unwrap_or_default())
}

/// The file with the draft in it. An `existing` one must be the listener's, and what the user has
/// written in it stays.
pub(super) fn merged(existing: Option<&str>, additions: &Additions) -> Result<Merged, Error> {
    let Some(existing) = existing else {
        let mut document = DocumentMut::new();
        add(&mut document, additions);
        return Ok(Merged { source: document.to_string(), keeps_old_input: false });
    };
    let Some(mark) = existing.lines().find(|line| line.starts_with(LISTENER_MARK)) else {
        return Err(Error::new("it exists already, so nothing was written")
            .with_hint("name a new folder; only one from `banrye listen` is added to"));
    };
    toml_file::parse_toml::<toml::Table>(existing)?;
    let unmarked = existing.replacen(&format!("{mark}\n"), "", 1);
    let mut document: DocumentMut =
        unmarked.parse().map_err(|cause| Error::new(format!("{cause}")))?;
    let old_input = document.get("input").and_then(Item::as_str).map(str::to_owned);
    let edited = old_input.filter(|input| !mark.contains(&fingerprint(input)));
    if let Some(entries) = document.get_mut("unconfirmed").and_then(Item::as_array_mut) {
        let is_guess =
            |entry: &str| matches!(Doubt::read(entry), Doubt::Guess(_) | Doubt::GuessedLayout);
        entries.retain(|entry| !entry.as_str().is_some_and(is_guess));
    }
    add(&mut document, additions);
    let mut source = document.to_string();
    if let Some(old) = &edited {
        source += "\n# Your `input` from before the statement was read:\n";
        source.extend(old.lines().map(|line| format!("# {}\n", text::printable(line))));
    }
    Ok(Merged { source, keeps_old_input: edited.is_some() })
}

/// The keys that say how the problem is judged, with their values.
pub(crate) fn settings(terms: &Terms) -> Vec<(String, Value)> {
    let time = |milliseconds: u64| match milliseconds % 1000 {
        0 => format!("{}s", milliseconds / 1000),
        _ => format!("{milliseconds}ms"),
    };
    let tolerance = terms.only_error.map_or("tolerance".to_owned(), |it| format!("{it}-tolerance"));
    let stretched = Some(&terms.stretched).filter(|limits| !limits.is_empty());
    let settings: [(&str, Option<Value>); 7] = [
        ("time-limit", terms.milliseconds.map(|limit| time(limit).into())),
        ("memory-limit", terms.megabytes.map(|limit| format!("{limit}MB").into())),
        ("stretch", stretched.map(|limits| limits.iter().copied().collect())),
        (&tolerance, terms.digits.and_then(|digits| format!("1e-{digits}").parse().ok())),
        ("ignore-case", terms.ignores_case.then(|| true.into())),
        ("input-file", terms.input_file.as_deref().map(quoted)),
        ("output-file", terms.output_file.as_deref().map(quoted)),
    ];
    settings.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

fn add(document: &mut DocumentMut, Additions { draft, reference }: &Additions) {
    let title = draft.terms.title.as_deref().map(|title| ("title".to_owned(), quoted(title)));
    for (key, value) in title.into_iter().chain(settings(&draft.terms)) {
        // The listener knows only the judge, and a statement may refuse its extra time.
        if key == "stretch" || !document.iter().any(|(own, _)| key.ends_with(own)) {
            document[&key] = Item::Value(value);
        }
    }
    if let Some(reference) = reference {
        replace(document, "reference", reference.to_string_lossy().as_ref().into(), "");
    }
    if !draft.input.is_empty() {
        let literal = format!("'''\n{}'''", draft.input).parse::<Value>().ok();
        let faithful = literal.filter(|value| value.as_str() == Some(&draft.input));
        replace(document, "input", faithful.unwrap_or_else(|| draft.input.as_str().into()), "\n");
    }
    let mut entries =
        document.get("unconfirmed").and_then(Item::as_array).cloned().unwrap_or_default();
    let is_new = |entry: &&String| entries.iter().all(|old| old.as_str() != Some(entry));
    for entry in draft.unconfirmed().iter().filter(is_new).collect::<Vec<_>>() {
        entries.push_formatted(quoted(entry).decorated("\n  ", ""));
    }
    if !draft.doubts.is_empty() || document.contains_key("unconfirmed") {
        replace(document, "unconfirmed", one_to_a_line(entries), UNCONFIRMED_COMMENT);
    }
}

fn quoted(text: &str) -> Value {
    text::printable(text).replace('\n', " ").into()
}

fn one_to_a_line(mut entries: Array) -> Value {
    entries.set_trailing_comma(!entries.is_empty());
    if !entries.trailing().as_str().is_some_and(|trailing| trailing.contains('#')) {
        entries.set_trailing(if entries.is_empty() { "" } else { "\n" });
    }
    entries.into()
}

/// Sets a key. The comments around an old value stay, and a new key gets `above`.
fn replace(document: &mut DocumentMut, key: &str, mut value: Value, above: &str) {
    let old = document.get(key).and_then(Item::as_value).map(|old| old.decor().clone());
    let is_new = old.is_none();
    *value.decor_mut() = old.unwrap_or_default();
    document[key] = Item::Value(value);
    let is_first = document.len() == 1;
    if let Some(mut key) = document.key_mut(key).filter(|_| is_new) {
        key.leaf_decor_mut().set_prefix(if is_first { above.trim_start() } else { above });
    }
}
