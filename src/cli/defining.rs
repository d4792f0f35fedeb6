//! The flags that define a problem, or override the keys of its `problem.toml`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;

use crate::Error;
use crate::base::text;
use crate::engine::compare::Layout;
use crate::host::units::parse_time;
use crate::judging::{
    Amendments, Call, Convention, DescriptionText, MANIFEST, parse_file_name, python_files,
};

#[derive(Args)]
#[command(next_help_heading = "Cases")]
pub(super) struct Making {
    /// The input's description, or a file that holds it; several are its lines
    #[arg(long, value_name = "DESCRIPTION", allow_hyphen_values = true)]
    pub input: Vec<String>,
    /// A program that prints an input, such as "gen.py 10 {seed}"; several share the cases
    #[arg(long, value_name = "PROGRAM")]
    pub generator: Vec<String>,
    /// Vets every input
    #[arg(long, value_name = "PROGRAM")]
    pub validator: Option<String>,
    /// Wait this long for the reference on every input [default: learnt as the search goes]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub reference_time_limit: Option<Duration>,
}

#[derive(Args)]
#[command(next_help_heading = "Answers")]
pub(super) struct Checking {
    /// How much the spacing of an output matters [default: tokens]
    #[arg(long, value_parser = super::choices::layout(), value_name = "BY")]
    pub compare: Option<Layout>,
    /// The absolute or relative error allowed in real numbers
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    pub tolerance: Option<f64>,
    /// The same, where only an absolute error is allowed
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    pub absolute_tolerance: Option<f64>,
    /// The same, where only a relative error is allowed
    #[arg(long, value_name = "ERROR", value_parser = parse_tolerance)]
    pub relative_tolerance: Option<f64>,
    /// Take `YES` and `yes` as equal
    #[arg(long)]
    pub ignore_case: bool,
    /// Judges outputs, where more than one is right; arguments may follow, as in "check.py FLAG"
    #[arg(long, value_name = "PROGRAM")]
    pub checker: Option<String>,
    /// A Python file that is both the checker and, unless there is another, the reference
    #[arg(long, value_name = "FILE", conflicts_with = "checker")]
    pub answer: Option<PathBuf>,
    /// Talks to the solution, and to the reference
    #[arg(long, value_name = "PROGRAM")]
    pub interactor: Option<String>,
    /// How checkers, validators and interactors are called [default: testlib]
    #[arg(long, value_enum)]
    pub convention: Option<Convention>,
    /// Programs read this file, not standard input
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    pub input_file: Option<String>,
    /// Programs write this file, not standard output
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    pub output_file: Option<String>,
}

impl Checking {
    pub fn amendments(&self) -> Result<Amendments, Error> {
        let answer =
            self.answer.clone().map(python_files::answer_file).transpose().map_err(Error::new)?;
        Ok(Amendments {
            layout: self.compare,
            tolerance: self.tolerance,
            absolute_tolerance: self.absolute_tolerance,
            relative_tolerance: self.relative_tolerance,
            ignore_case: self.ignore_case.then_some(true),
            checker: calls("--checker", self.checker.as_slice())?.pop().or(answer),
            interactor: calls("--interactor", self.interactor.as_slice())?.pop(),
            convention: self.convention,
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            ..Amendments::default()
        })
    }
}

impl Making {
    pub fn amendments(
        &self,
        checking: &Checking,
        reference: Option<&Path>,
    ) -> Result<Amendments, Error> {
        Ok(Amendments {
            description: description(&self.input)?,
            generators: calls("--generator", &self.generator)?,
            validators: calls("--validator", self.validator.as_slice())?,
            reference: reference.map(Path::to_owned),
            reference_time_limit: self.reference_time_limit,
            ..checking.amendments()?
        })
    }
}

fn calls(flag: &str, values: &[String]) -> Result<Vec<Call>, Error> {
    let calls: Result<_, _> =
        values.iter().map(|value| Call::parse(value, Path::new(""))).collect();
    calls.map_err(|message| Error::new(format!("{flag}: {message}")))
}

/// What `--input` gives: the text itself, or a file with it.
fn description(values: &[String]) -> Result<Option<DescriptionText>, Error> {
    if let [value] = values {
        let path = Path::new(value);
        if path.is_file() && path.ends_with(MANIFEST) {
            return Ok(Amendments::load(&Path::new(".").join(path).with_file_name(""))?.description);
        }
        if path.is_file() {
            return Ok(Some(DescriptionText {
                source: text::read_file(path)?,
                file: value.clone(),
                ..Default::default()
            }));
        }
        let has_extension = path
            .extension()
            .is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
        if has_extension && !value.contains([' ', '"', ':', '\n']) && !value.contains("..") {
            return Err(Error::new(format!(
                "--input names the file {value}, which does not exist"
            )));
        }
    }
    let source = text::decode(values.join("\n").as_bytes()).into_owned();
    Ok((!values.is_empty()).then(|| DescriptionText {
        source,
        file: "--input".to_owned(),
        ..Default::default()
    }))
}

fn parse_tolerance(text: &str) -> Result<f64, String> {
    let tolerance = text.parse().ok().filter(|value| (0.0..f64::INFINITY).contains(value));
    tolerance.ok_or_else(|| "a tolerance is a number from 0 up, such as 1e-6".to_owned())
}
