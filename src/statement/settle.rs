//! Keeps the claims that the language can state and the samples bear out, and reports the rest.

use super::doubt::Doubt;
use super::facts::{self, Origin, Statement};
use super::layout::{Layout, Samples};
use super::write::{Material, Written, write};
use super::{Draft, Sample, coincidences, quoted_letters};
use crate::base::text::abridge;
use crate::description::Description;
use crate::{Error, Problem};

/// A statement that makes more claims has been misread, and weighing each would be slow.
const MAX_CLAIMS: usize = 120;
const MAX_QUOTE: usize = 400;

pub(super) fn draft(
    statement: &Statement,
    layout: &Layout,
    tokens: &Samples,
    samples: Vec<Sample>,
) -> Result<Draft, Error> {
    let seen = tokens.observe(layout);
    let findings = facts::read(statement, layout, &seen);
    let quoted = match quoted_letters(statement.input.iter().chain(statement.constraints)) {
        few if few.len() < 2 => quoted_letters(statement.story),
        letters => letters,
    };
    let mut material = Material {
        layout,
        seen: &seen,
        findings: &findings,
        quoted_letters: &quoted,
        may_guess_shape: true,
    };
    let weighed = 0..findings.claims.len().min(MAX_CLAIMS);
    let (guesses, mut kept): (Vec<usize>, _) =
        weighed.partition(|&claim| findings.claims[claim].is_guess());
    let mut broken: Vec<(usize, usize)> = Vec::new();
    let mut trial = Trial::of(write(&material, &kept), &samples);
    if !trial.is_sound() {
        // A guess gives way before anything that the statement says.
        let plain = Material { may_guess_shape: false, ..material };
        let unguessed = Trial::of(write(&plain, &kept), &samples);
        if unguessed.is_sound() || !Trial::of(write(&material, &[]), &samples).refused.is_empty() {
            (material, trial) = (plain, unguessed);
        }
    }
    if !trial.is_sound() {
        let all = std::mem::take(&mut kept);
        trial = Trial::of(write(&material, &kept), &samples);
        for claim in all {
            let next = Trial::of(write(&material, &[&kept[..], &[claim]].concat()), &samples);
            let is_new =
                |refusal: &&(usize, String)| trial.refused.iter().all(|(own, _)| *own != refusal.0);
            match next.refused.iter().find(is_new) {
                Some((sample, _)) => broken.push((claim, *sample)),
                None if next.fault.is_some() && trial.fault.is_none() => {}
                None => {
                    kept.push(claim);
                    trial = next;
                }
            }
        }
    }
    if let Some(fault) = trial.fault {
        return Err(Error::new(format!("no description could be drafted: {}", fault.message()))
            .with_hint("write `input` by hand: `banrye new DIR` gives a start"));
    }
    let guessed = add_guesses(&guesses, &material, &samples, &mut kept, &mut trial);
    let mut unconfirmed = findings.unread.clone();
    for (index, claim) in findings.claims.iter().enumerate() {
        match broken.iter().find(|(own, _)| *own == index) {
            _ if matches!(claim.origin, Origin::Subtask | Origin::KeyWord(_)) => {}
            Some(_) if claim.origin == Origin::Story => {}
            Some((_, sample)) => {
                unconfirmed.retain(|sentence| *sentence != claim.sentence);
                unconfirmed.push(format!(
                    "{} (left out, since sample {} does not meet it as read)",
                    claim.sentence,
                    sample + 1
                ));
            }
            None if kept.contains(&index) && !trial.written.unstated.contains(&index) => {}
            None => unconfirmed.push(claim.sentence.clone()),
        }
    }
    unconfirmed.extend(coincidences::all(&material));
    let conditions = unconfirmed.iter().map(|words| match guessed.contains(&words.as_str()) {
        true => Doubt::GuessedCondition(quotation(words)),
        false => Doubt::Condition(quotation(words)),
    });
    let mut doubts = Vec::new();
    for doubt in conditions.chain(trial.written.guesses) {
        doubts.extend(Some(doubt).filter(|doubt| !doubts.contains(doubt)));
    }
    Ok(Draft {
        input: trial.written.source,
        doubts,
        samples,
        refused: trial.refused,
        ..Draft::default()
    })
}

/// Keeps, for each key word, the first reading that can be stated and that the samples meet.
/// Returns the sentences for which that changed the description.
fn add_guesses<'m>(
    guesses: &[usize],
    material: &Material<'m>,
    samples: &[Sample],
    kept: &mut Vec<usize>,
    trial: &mut Trial,
) -> Vec<&'m str> {
    let (claims, mut sentences) = (&material.findings.claims, Vec::new());
    let key_word = |claim: usize| (claims[claim].origin, &claims[claim].sentence);
    for readings in guesses.chunk_by(|&a, &b| key_word(a) == key_word(b)) {
        let tried = |&claim: &usize| {
            (claim, Trial::of(write(material, &[&kept[..], &[claim]].concat()), samples))
        };
        let costs_nothing = |(_, next): &(usize, Trial)| {
            next.is_sound() && next.written.unstated == trial.written.unstated
        };
        if let Some((claim, next)) = readings.iter().map(tried).find(costs_nothing)
            && next.written.source != trial.written.source
        {
            sentences.push(claims[claim].sentence.as_str());
            kept.push(claim);
            *trial = next;
        }
    }
    sentences
}

/// A statement's words, short and safe to show.
pub(super) fn quotation(words: &str) -> String {
    abridge(words, 1, MAX_QUOTE).trim_end().to_owned()
}

struct Trial {
    written: Written,
    /// Why it does not compile, or allows no input.
    fault: Option<Error>,
    refused: Vec<(usize, String)>,
}

impl Trial {
    fn of(written: Written, samples: &[Sample]) -> Self {
        let description = match Description::compile(&written.source) {
            Ok(description) => description,
            Err(fault) => return Self { written, fault: Some(fault), refused: Vec::new() },
        };
        let refusal = |(index, sample): (usize, &Sample)| {
            Some((index, description.parse(&sample.input).err()?.to_string()))
        };
        let refused: Vec<_> = samples.iter().enumerate().filter_map(refusal).collect();
        let fault = refused.is_empty().then(|| description.check_satisfiable().err()).flatten();
        Self { written, fault, refused }
    }

    fn is_sound(&self) -> bool {
        self.fault.is_none() && self.refused.is_empty()
    }
}
