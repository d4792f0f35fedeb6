//! Finds a problem's stored tests, wherever people and their tools keep them.

use std::path::{Path, PathBuf};

use crate::Error;
use crate::base::disk;

/// Looked in, besides the problem's own folder.
const FOLDERS: [&str; 9] =
    ["samples", "sample", "data/sample", "test", "tests", "testcases", "data", "in", "input"];
/// A word that marks an input's name, and those that take its place in the answer's.
const MARKS: [(&str, &[&str]); 3] = [
    ("in", &["out", "ans"]),
    ("inp", &["out", "ans"]),
    ("input", &["output", "answer", "expected"]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredTest {
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// Each folder's tests in turn, with `2` before `10`.
pub(crate) fn find(problem: &Path) -> Result<Vec<StoredTest>, Error> {
    let mut tests = in_folder(problem)?;
    for folder in FOLDERS.map(|name| problem.join(name)).iter().filter(|folder| folder.is_dir()) {
        tests.extend(in_folder(folder)?);
    }
    Ok(tests)
}

fn in_folder(folder: &Path) -> Result<Vec<StoredTest>, Error> {
    let mut files = disk::visible_entries(folder)?;
    files.retain(|path| path.is_file());
    files.sort_by_cached_key(|path| natural_order(&name_of(path)));
    let mut tests: Vec<_> = files.into_iter().filter_map(as_test).collect();
    // A name such as `input1.txt` could be anything, unless one like it has an answer.
    let is_plain = |test: &StoredTest| test.input.extension().is_some_and(|end| end == "in");
    let is_vouched_for = tests.iter().any(|test| !is_plain(test) && test.answer.is_some());
    tests.retain(|test| is_plain(test) || is_vouched_for);
    Ok(tests)
}

fn as_test(input: PathBuf) -> Option<StoredTest> {
    let (name, folder) = (name_of(&input), input.parent()?);
    let mut names = answer_names(&name);
    let is_marked = !names.is_empty();
    let mut answers: Vec<_> = names.iter().map(|name| folder.join(name)).collect();
    let twins = MARKS.iter().find(|(mark, _)| folder.ends_with(mark)).map(|(_, twins)| *twins);
    names.push(name.clone());
    for twin in twins.unwrap_or_default() {
        answers.extend(names.iter().map(|name| folder.with_file_name(twin).join(name)));
    }
    // Polygon's are `01` and `01.a`.
    let is_number = name.bytes().all(|byte| byte.is_ascii_digit());
    answers.extend(is_number.then(|| input.with_extension("a")));
    let answer = answers.into_iter().find(|path| path.is_file());
    (is_marked || is_number || answer.is_some()).then_some(StoredTest { input, answer })
}

/// What the answer to an input of this name may be called. None if it is no input's name.
fn answer_names(name: &str) -> Vec<String> {
    if let Some(stem) = name.strip_suffix(".in") {
        return ["out", "ans"].map(|end| format!("{stem}.{end}")).into();
    }
    // A bare `input.txt` and `output.txt` are what somebody's last run left behind.
    let is_numbered = name.contains(|character: char| character.is_ascii_digit());
    let end = name.rsplit_once('.').map_or("", |(_, end)| end);
    let is_data = matches!(end, "txt" | "inp" | "input" | "dat")
        || !end.starts_with(|character: char| character.is_alphabetic());
    if !is_numbered || !is_data {
        return Vec::new();
    }
    let is_letter = |character: char| character.is_alphabetic();
    let mut names = Vec::new();
    for (mark, twins) in MARKS {
        for (at, _) in name.match_indices(mark) {
            let (before, after) = (&name[..at], &name[at + mark.len()..]);
            if !before.ends_with(is_letter) && !after.starts_with(is_letter) {
                names.extend(twins.iter().map(|twin| format!("{before}{twin}{after}")));
            }
        }
    }
    names
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Runs of digits go by their value, and the rest by its bytes.
fn natural_order(name: &str) -> Vec<(Option<u128>, Vec<u8>)> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (String::from_utf8_lossy(run).parse().ok(), run.to_vec())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is found among `files`, as `input>answer`.
    fn found(files: &str) -> String {
        let root = tempfile::tempdir().unwrap();
        for file in files.split(' ') {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let name = |path: &Path| path.strip_prefix(root.path()).unwrap().display().to_string();
        let pair = |test: &StoredTest| {
            format!(
                "{}>{}",
                name(&test.input),
                test.answer.as_deref().map(name).unwrap_or_default()
            )
        };
        find(root.path()).unwrap().iter().map(pair).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn tests_are_found_under_the_usual_names() {
        for pair in [
            "test/sample-1.in>test/sample-1.out",
            "1.in>1.ans",
            "input1.txt>output1.txt",
            "in1.txt>ans1.txt",
            "in_1.txt>out_1.txt",
            "task.in.2>task.out.2",
            "tests/01>tests/01.a",
            "input/input00.txt>output/output00.txt",
            "in/big.txt>out/big.txt",
        ] {
            assert_eq!(found(&pair.replace('>', " ")), pair);
        }
    }

    #[test]
    fn numbers_order_the_tests_and_a_missing_answer_hides_none() {
        assert_eq!(found("10.in 2.in 2.out"), "2.in>2.out 10.in>");
        assert_eq!(found("in1.txt out1.txt in2.txt"), "in1.txt>out1.txt in2.txt>");
    }

    #[test]
    fn scratch_files_and_programs_are_no_tests() {
        assert_eq!(found("input.txt output.txt main1.txt input2.txt in1.py out1.py 1018"), "");
    }
}
