//! Keeps the claims that the language can state and the samples bear out, and reports the rest.

use super::doubt::Doubt;
use super::facts::{self, Fact, Statement};
use super::layout::{Layout, PartId, Samples};
use super::math::{Math, Op};
use super::write::{Material, Written, write};
use super::{Draft, Sample, quoted_letters};
use crate::base::text::abridge;
use crate::description::Description;
use crate::{Error, Problem};

/// A statement that makes more claims has been misread, and weighing each would be slow.
const MAX_CLAIMS: usize = 120;
/// The values of a shorter row often differ by chance.
const MIN_TELLING_ROW: usize = 4;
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
    let mut kept: Vec<usize> = (0..findings.claims.len().min(MAX_CLAIMS)).collect();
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
    let mut unconfirmed = findings.unread.clone();
    for (index, claim) in findings.claims.iter().enumerate() {
        match broken.iter().find(|(own, _)| *own == index) {
            Some(_) if claim.is_tentative => {}
            Some((_, sample)) => {
                unconfirmed.retain(|sentence| *sentence != claim.sentence);
                unconfirmed.push(format!(
                    "{} (left out, since sample {} does not meet it as read)",
                    claim.sentence,
                    sample + 1
                ));
            }
            None if kept.contains(&index) && !trial.written.unstated.contains(&index) => {}
            None if claim.sentence.is_empty() => {}
            None => unconfirmed.push(claim.sentence.clone()),
        }
    }
    let permutations = layout.fields().filter(|&(id, _)| may_be_permutation(id, &material));
    unconfirmed.extend(permutations.map(|(_, field)| {
        format!("{} is a permutation in every sample, and may have to be one", field.name.base)
    }));
    let conditions = unconfirmed.iter().map(|words| Doubt::Condition(quotation(words)));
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

/// A story may imply this, as in "the order of the pupils", with no word that could be listed.
fn may_be_permutation(id: PartId, &Material { layout, seen, findings, .. }: &Material) -> bool {
    let Some(count) = layout.row_length(id) else { return false };
    let within_count = Math::Field(id).with(Op::AtMost, count);
    let is_settled =
        |fact: &Fact| matches!(fact, Fact::Is(own, _) | Fact::Covers(own, ..) if *own == id);
    !seen[id].has_repeats
        && seen[id].longest_row >= MIN_TELLING_ROW
        && findings.facts().any(|fact| matches!(fact, Fact::Holds(own) if *own == within_count))
        && !findings.facts().any(is_settled)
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
