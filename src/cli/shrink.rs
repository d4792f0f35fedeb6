//! `banrye shrink`.

use std::path::{Path, PathBuf};

use super::arguments::ShrinkArguments;
use super::resolve::{self, Request, with_task};
use super::{Status, conclude, inputs, progress};
use crate::campaign::{self, SolutionSpec};
use crate::task::Task;
use crate::{Error, disk};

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
    let is_folder = file.is_dir();
    let files = if is_folder { disk::visible_entries(file)? } else { vec![file.to_owned()] };
    let read = |file| Ok((file, inputs::read(task, Some(file), arguments.reading.artifact)?));
    let given = files.iter().map(PathBuf::as_path).map(read).collect::<Result<Vec<_>, Error>>()?;
    if given.is_empty() {
        return Err(Error::new(format!("{} holds no input", file.display())));
    }
    let (judge, subject) = request.engage(task)?;
    let judging = &arguments.judging;
    let options = judging.options(&arguments.saving, is_folder);
    let record = progress::during(judging.json, |progress| {
        campaign::conduct((task, &*judge, &subject), None, &options, progress, |campaign| {
            task.samples()?;
            given.into_iter().try_for_each(|(file, input)| {
                let tried = if campaign.is_open() { campaign.try_given(input) } else { Ok(()) };
                tried.map_err(|error| error.in_file(inputs::name(Some(file)).display()))
            })
        })
    });
    conclude(&record, judging.json)
}
