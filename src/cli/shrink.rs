//! `banrye shrink`.

use std::path::Path;

use super::arguments::ShrinkArguments;
use super::resolve::{self, Request, with_task};
use super::{Status, conclude, inputs, progress};
use crate::Error;
use crate::campaign::{self, SolutionSpec};
use crate::task::Task;

pub(super) fn run(arguments: &ShrinkArguments) -> Result<Status, Error> {
    let ShrinkArguments { words, reading, judging, .. } = arguments;
    let is_problem_left_out =
        reading.named_problem.is_some() && words.len() + usize::from(judging.cmd.is_some()) < 3;
    let mut words = words.iter().map(|word| word.as_path());
    let problem = if is_problem_left_out { reading.named_problem.as_deref() } else { words.next() };
    let solution = judging.solution(None).or_else(|| words.next().map(SolutionSpec::named));
    let (Some(problem), Some(solution), Some(file), None) =
        (problem, solution, words.next(), words.next())
    else {
        return Err(Error::new("shrink takes a problem, a solution (or --cmd) and an input file"));
    };
    let (problem, solution) = (&resolve::problem(problem)?, &solution);
    let settings = &judging.building.settings(Some(solution))?;
    let request = Request { problem, solution, overrides: judging.overrides(), settings, judging };
    with_task!(problem, settings, task => shrink(task, &request, file, arguments))
}

fn shrink<T: Task>(
    task: &T,
    request: &Request,
    file: &Path,
    arguments: &ShrinkArguments,
) -> Result<Status, Error> {
    let input = inputs::read(task, Some(file), arguments.reading.artifact)?;
    let (judge, subject) = request.engage(task)?;
    let judging = &arguments.judging;
    let options = judging.options(&arguments.saving, false);
    let record = progress::during(judging.json, |progress| {
        campaign::conduct((task, &*judge, &subject), None, &options, progress, |campaign| {
            task.samples()?;
            campaign
                .try_given(input)
                .map_err(|error| error.in_file(inputs::name(Some(file)).display()))
        })
    });
    conclude(&record, judging.json)
}
