//! `banrye replay`.

use super::arguments::ReplayArguments;
use super::{Status, conclude, console, render};
use crate::Error;
use crate::base::text;
use crate::campaign::replay::{self, Replayed};

pub(super) fn run(arguments: &ReplayArguments) -> Result<Status, Error> {
    let ReplayArguments { paths, solution, reading, judging } = arguments;
    let record = replay::run(&replay::Job {
        paths,
        problem: reading.named_problem.as_deref(),
        solution: judging.solution(solution.as_deref()),
        is_artifact: reading.artifact,
        request: &|problem, solution| judging.request(problem, solution),
        tell: &|replayed| console::tell(judging.json, &describe(replayed)),
    })?;
    conclude(&record, judging.json)
}

fn describe(replayed: &Replayed) -> String {
    let Replayed { path, solution, is_edited, input, size, failure } = replayed;
    let remark = if *is_edited { " (it is not the very program that was tested then)" } else { "" };
    let result = if failure.is_some() { "fails" } else { "passes" };
    let heading = format!("{}: {solution} {result}{remark}\n", path.display());
    let details = failure.as_ref().map(|failure| render::failure(failure, input, size));
    text::printable(&heading).into_owned() + &details.unwrap_or_default()
}
