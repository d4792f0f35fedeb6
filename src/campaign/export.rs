//! Chooses a few of the counterexamples that between them fail every wrong solution, and writes
//! them as tests.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::contender::Contender;
use super::scorecard::{Export, ExportedTest, Mark};
use super::standings::Standings;
use crate::Error;
use crate::host::disk;
use crate::host::parallel::each_in_parallel;
use crate::package::Grade;

/// A test is named for at most so many of the solutions that it catches.
const MOST_NAMES: usize = 3;

pub(super) struct Test {
    pub input: Arc<str>,
    pub answer: Vec<u8>,
}

/// Makes a test of an input and the answer that came with it, unless it is unfit.
type Answered<'a> = &'a (dyn Fn(&Arc<str>, Option<&[u8]>) -> Result<Option<Test>, Error> + Sync);
/// What the contender at a place gets on a test.
type Grader<'a> = &'a (dyn Fn(usize, &Test) -> Result<Grade, Error> + Sync);

#[derive(Clone, Debug)]
struct Effect {
    catches: BTreeSet<usize>,
    /// Those who would get a verdict that the package does not permit them.
    upsets: Vec<(usize, Grade)>,
    length: usize,
}

/// Takes again and again the test that catches the most who are left, sparing the other solutions
/// if it can. Gives each test's place with those whom it is the first to catch.
fn cover(tests: &[Effect], mut left: BTreeSet<usize>) -> Vec<(usize, BTreeSet<usize>)> {
    let mut chosen = Vec::new();
    loop {
        let useful = (0..tests.len())
            .map(|at| (at, &tests[at].catches & &left))
            .filter(|(_, new)| !new.is_empty());
        let best = useful.min_by_key(|(at, new)| {
            (tests[*at].upsets.len(), Reverse(new.len()), tests[*at].length)
        });
        let Some((at, new)) = best else { return chosen };
        left = &left - &new;
        chosen.push((at, new));
    }
}

pub(super) fn run(
    Standings { contenders, card, .. }: &mut Standings,
    folder: &Path,
    jobs: usize,
    answered: Answered,
    grade: Grader,
) -> Result<(), Error> {
    // Where nothing is expected to fail, those who did are the wrong ones.
    let has_expectations = contenders.iter().any(|it| it.expectation.is_wrong());
    let is_target = |it: &Contender| match has_expectations {
        true => it.expectation.is_wrong() && it.was_let_through,
        false => !it.counterexamples.is_empty(),
    };
    let targets: BTreeSet<_> =
        (0..contenders.len()).filter(|&at| is_target(&contenders[at])).collect();
    let mut inputs: Vec<_> =
        targets.iter().flat_map(|&at| &contenders[at].counterexamples).collect();
    let mut seen = BTreeSet::new();
    inputs.retain(|(input, _)| seen.insert(input));
    let tests =
        each_in_parallel(jobs, &inputs, |(input, answer)| answered(input, answer.as_deref()));
    let tests: Vec<_> =
        tests.into_iter().filter_map(Result::transpose).collect::<Result<_, _>>()?;
    let effects = each_in_parallel(jobs, &tests, |test| {
        let mut effect =
            Effect { catches: BTreeSet::new(), upsets: Vec::new(), length: test.input.len() };
        for (place, Contender { expectation, .. }) in contenders.iter().enumerate() {
            let grade = grade(place, test)?;
            if targets.contains(&place) && expectation.is_decided_by(grade) {
                effect.catches.insert(place);
            } else if !expectation.permits(grade) {
                effect.upsets.push((place, grade));
            }
        }
        Ok(effect)
    });
    let effects: Vec<_> = effects.into_iter().collect::<Result<_, Error>>()?;

    let (mut export, mut left) = (Export::default(), targets.clone());
    for (at, caught) in cover(&effects, targets) {
        let catches: Vec<_> =
            caught.iter().map(|&place| contenders[place].row.solution.clone()).collect();
        let [input, answer] =
            write(&tests[at], folder, &name_for(&catches))?.map(|path| path.display().to_string());
        for &(place, grade) in &effects[at].upsets {
            card.note(format!(
                "{input} also gives {} {grade}, which is not expected of it",
                contenders[place].row.solution
            ));
        }
        export.tests.push(ExportedTest { input, answer, catches });
        left = &left - &caught;
    }
    for place in left {
        let row = &mut contenders[place].row;
        if row.status == Mark::AsExpected {
            (row.status, row.message) =
                (Mark::Unexpected, "it failed a new case once, but not again".to_owned());
        }
        export.survivors.push(row.solution.clone());
    }
    if !has_expectations {
        let standing = contenders.iter().filter(|it| it.is_standing && !it.is_own);
        export.survivors.extend(standing.map(|it| it.row.solution.clone()));
    }
    card.export = Some(export);
    Ok(())
}

fn name_for(solutions: &[String]) -> String {
    let stem = |name: &String| {
        disk::safe_name(&Path::new(name).file_stem().unwrap_or_default().to_string_lossy())
    };
    let mut parts: Vec<_> = solutions.iter().take(MOST_NAMES).map(stem).collect();
    parts.extend(
        (solutions.len() > MOST_NAMES).then(|| format!("{}-more", solutions.len() - MOST_NAMES)),
    );
    format!("catches-{}", parts.join("-and-"))
}

/// Under a name that is free, unless the same test is there already.
fn write(test: &Test, folder: &Path, name: &str) -> Result<[PathBuf; 2], Error> {
    fs::create_dir_all(folder).map_err(|cause| Error::io("write to", folder, cause))?;
    let contents = [test.input.as_bytes(), &test.answer];
    let mut copy = 1;
    loop {
        let suffix = if copy == 1 { String::new() } else { format!("-{copy}") };
        let paths = ["in", "ans"].map(|end| folder.join(format!("{name}{suffix}.{end}")));
        let files = || paths.iter().zip(contents);
        if files().all(|(path, content)| fs::read(path).is_ok_and(|found| found == content)) {
            return Ok(paths);
        }
        if paths.iter().all(|path| path.symlink_metadata().is_err()) {
            // The answer first, since it is the input that declares a test.
            for (path, content) in files().rev() {
                disk::write_durably(path, content)
                    .map_err(|cause| Error::io("write", path, cause))?;
            }
            return Ok(paths);
        }
        copy += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn few_and_harmless_tests_are_chosen() {
        let effect = |catches: &[usize], upsets: usize, length| Effect {
            catches: catches.iter().copied().collect(),
            upsets: vec![(9, Grade::RuntimeError); upsets],
            length,
        };
        let tests = [
            effect(&[0], 0, 1),
            effect(&[0, 1], 0, 9),
            effect(&[0, 1], 0, 5),
            effect(&[0, 1, 2], 1, 1),
        ];
        let chosen = |left: &[usize]| -> Vec<_> {
            cover(&tests, left.iter().copied().collect()).into_iter().map(|it| it.0).collect()
        };
        assert_eq!(
            [chosen(&[0]), chosen(&[0, 1]), chosen(&[0, 1, 2, 3])],
            [vec![0], vec![2], vec![2, 3]]
        );
    }

    #[test]
    fn nothing_is_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("t.ans"), "mine").unwrap();
        let written = |input: &str| {
            write(&Test { input: input.into(), answer: b"1\n".into() }, folder.path(), "t").unwrap()
        };
        let names = ["a", "b", "a"].map(|input| written(input)[0].file_name().unwrap().to_owned());
        assert_eq!(names, ["t-2.in", "t-3.in", "t-2.in"]);
        assert_eq!(fs::read(folder.path().join("t.ans")).unwrap(), b"mine");
    }
}
