//! The contest's rules: one `registrar` run, then a `brue` run for each erasure.

use super::channel::{Grid, Line};
use super::code::protocol::read_message;
use super::code::rows::Cells;
use super::drawing;
use super::input::{Input, Message, Sending, spell};
use crate::Error;
use crate::base::picture::Picture;
use crate::base::text::excerpt;
use crate::engine::judge::Failure;

/// A solution. Each call is a run of its own, which remembers nothing of the others.
pub trait Contestant {
    fn register(&self, sendings: &[Sending]) -> Result<Registry, Stop>;

    /// Stops at the first wrong answer.
    fn recover(&self, bits: u32, received: &[Received]) -> Result<(), Stop>;
}

/// All that a `registrar` run printed.
pub struct Registry {
    pub bits: u32,
    pub grid: Grid,
    pub paintings: Vec<Cells>,
}

pub struct Received {
    pub word: String,
    pub message: u128,
}

/// Why a run did not succeed.
pub enum Stop {
    /// The solution broke a rule, over the message with this index if it was over one.
    Failed(Option<usize>, Box<Failure>),
    /// The solution gave `failure.actual` for the message with this index.
    Misread(usize, Box<Failure>),
    /// No fault of the solution's.
    Trouble(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Trouble(error)
    }
}

/// Sends the input's messages. The result holds the paintings, or the first failure.
pub fn play(
    contestant: &dyn Contestant,
    input: &Input,
) -> Result<Result<Registry, Failure>, Error> {
    let sendings = &input.sendings[..];
    let registry = match contestant.register(sendings) {
        Ok(registry) => registry,
        Err(Stop::Trouble(error)) => return Err(error),
        Err(Stop::Misread(index, failure) | Stop::Failed(Some(index), failure)) => {
            let place = format!("registrar run, message {} of {}", index + 1, sendings.len());
            return Ok(Err(placed(&place, *failure)));
        }
        Err(Stop::Failed(None, failure)) => return Ok(Err(placed("registrar run", *failure))),
    };
    let game = Game { contestant, sendings, registry, runs: input.runs() };
    for run in 0..game.runs {
        let received: Vec<_> = (0..sendings.len()).map(|index| game.received(run, index)).collect();
        let (index, failure) = match contestant.recover(game.registry.bits, &received) {
            Ok(()) => continue,
            Err(Stop::Trouble(error)) => return Err(error),
            Err(Stop::Failed(index, failure)) => (
                index,
                Failure { picture: index.map(|index| game.picture(run, index)), ..*failure },
            ),
            Err(Stop::Misread(index, failure)) => (Some(index), game.blame(run, index, *failure)),
        };
        return Ok(Err(game.described(run, index, failure)));
    }
    Ok(Ok(game.registry))
}

fn placed(place: &str, failure: Failure) -> Failure {
    Failure { message: format!("{place}: {}", failure.message), ..failure }
}

struct Game<'a> {
    contestant: &'a dyn Contestant,
    sendings: &'a [Sending],
    registry: Registry,
    runs: usize,
}

/// Another message that gives the same word.
struct Rival {
    message: u128,
    grid: Grid,
    painting: Cells,
    line: Line,
}

impl Game<'_> {
    fn message(&self, index: usize) -> u128 {
        self.sendings[index].message.at(self.registry.bits)
    }

    fn spell(&self, message: u128) -> String {
        spell(message, self.registry.bits)
    }

    fn line(&self, run: usize, index: usize) -> Line {
        self.sendings[index].line_in(run, index)
    }

    fn received(&self, run: usize, index: usize) -> Received {
        let word = self.registry.grid.read(self.registry.paintings[index], self.line(run, index));
        Received { word, message: self.message(index) }
    }

    fn picture(&self, run: usize, index: usize) -> Picture {
        let Registry { grid, paintings, .. } = &self.registry;
        let (mut picture, message) = (Picture::default(), self.spell(self.message(index)));
        drawing::draw(&mut picture, &message, *grid, paintings[index], self.line(run, index));
        picture
    }

    /// Says which run and message failed, and what came back until then.
    fn described(&self, run: usize, index: Option<usize>, mut failure: Failure) -> Failure {
        let lines = |count| -> String {
            (0..count).map(|index| self.spell(self.message(index)) + "\n").collect()
        };
        let count = self.sendings.len();
        let mut place = match self.runs {
            1 => "brue run".to_owned(),
            runs => format!("brue run {} of {runs}", run + 1),
        };
        failure.expected = lines(count);
        if let Some(index) = index {
            place +=
                &format!(", message {} of {count}, {} erased", index + 1, self.line(run, index));
            failure.actual.insert_str(0, &lines(index));
        }
        placed(&place, failure)
    }

    /// Lays a wrong answer on the encoder if the word is ambiguous, and otherwise on the decoder.
    ///
    /// Equal words alone are no fault: a solution may paint by a message's place in the run.
    fn blame(&self, run: usize, index: usize, mut failure: Failure) -> Failure {
        let Received { word, message } = self.received(run, index);
        let answer = read_message(failure.actual.as_bytes(), self.registry.bits as usize);
        let rival = answer
            .and_then(|answer| self.rival_in_its_place(index, answer, &word))
            .or_else(|| self.rival_among_the_others(message, &word));
        let (mut picture, expected) = (self.picture(run, index), self.spell(message));
        let site;
        (site, failure.message) = match (rival, answer) {
            (Some(Rival { message, grid, painting, line }), _) => {
                let other = self.spell(message);
                drawing::draw(&mut picture, &other, grid, painting, line);
                let cause = format!("{expected} and {other} ({line} erased) give the same word");
                (
                    "collision",
                    format!("the encoder's fault: {cause}, which no decoder can tell apart"),
                )
            }
            (None, Some(_)) => (
                "wrong decode",
                format!("wrong decode: expected {expected}, got {}", failure.actual),
            ),
            (None, None) => {
                let got = match failure.actual.chars().count() {
                    0 => "no message".to_owned(),
                    length => format!("`{}` of length {length}", excerpt(&failure.actual)),
                };
                ("malformed decode", format!("wrong decode: expected {expected}, got {got}"))
            }
        };
        failure.actual.push('\n');
        Failure { site: Some(site.to_owned()), picture: Some(picture), ..failure }
    }

    /// Runs the encoder again with the decoder's answer in the message's place.
    fn rival_in_its_place(&self, index: usize, answer: u128, word: &str) -> Option<Rival> {
        let mut sendings = self.sendings.to_vec();
        sendings[index].message = Message::plain(answer);
        let again = self.contestant.register(&sendings).ok()?;
        (again.bits == self.registry.bits).then(|| rival(&again, index, answer, word))?
    }

    fn rival_among_the_others(&self, message: u128, word: &str) -> Option<Rival> {
        (0..self.sendings.len())
            .filter(|&other| self.message(other) != message)
            .find_map(|other| rival(&self.registry, other, self.message(other), word))
    }
}

fn rival(registry: &Registry, index: usize, message: u128, word: &str) -> Option<Rival> {
    let (grid, painting) = (registry.grid, registry.paintings[index]);
    let line = Line::all().find(|&line| grid.read(painting, line) == word)?;
    Some(Rival { message, grid, painting, line })
}
