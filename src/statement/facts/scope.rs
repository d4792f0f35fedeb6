//! How far a heading such as "Subtask 1" or "In queries of type 2:" holds.

use super::{Place, Reader};
use crate::statement::phrases::{Cue, Phrases};
use crate::statement::words::Sentence;

fn is_heading(sentence: &Sentence) -> bool {
    sentence.text.ends_with(':')
}

/// How many of the sentences after `head` are marked as a list below it.
fn listed_below(head: &Sentence, rest: &[Sentence]) -> usize {
    rest.iter().take_while(|own| own.indent > head.indent).count()
}

/// For each sentence, whether it holds of some tests only.
pub(super) fn are_partial(section: &[Sentence], phrases: &Phrases) -> Vec<bool> {
    let is_subtask =
        |own: &Sentence| phrases.has(Cue::Subtask, &own.shape) && !own.text.contains("100%");
    let mut partial = vec![false; section.len()];
    for (at, head) in section.iter().enumerate().filter(|(_, own)| is_subtask(own)) {
        let rest = &section[at + 1..];
        let is_label = head.compared_names().next().is_none() && !head.text.ends_with('.');
        let below = if is_label { listed_below(head, rest) } else { 0 };
        // With no marks, nothing shows where its list ends. So that holds of all, and the label is reported.
        if !is_label || below > 0 || rest.first().is_none_or(is_subtask) {
            partial[at..=at + below].fill(true);
        }
    }
    partial
}

/// Makes a promise of each item of a list such as "It is guaranteed that:".
pub(super) fn spread_promises(section: &[Sentence], readers: &mut [Reader]) {
    for (at, head) in section.iter().enumerate() {
        if is_heading(head) && readers[at].is_promised {
            let below = listed_below(head, &section[at + 1..]);
            readers[at + 1..][..below].iter_mut().for_each(|own| own.is_promised = true);
        }
    }
}

/// Makes the constraints after one that names a kind of query, on its line or in its list, be of that kind.
pub(super) fn spread_kinds(section: &[Sentence], readers: &mut [Reader]) {
    if readers.iter().any(|reader| reader.place != Place::Constraints) {
        return;
    }
    for (at, head) in section.iter().enumerate() {
        let rest = &section[at + 1..];
        let is_beside = |own: &&Sentence| own.indent == head.indent && !is_heading(own);
        let reach = match listed_below(head, rest) {
            _ if !is_heading(head) => rest.iter().take_while(|own| !own.starts_line).count(),
            // Copying drops the marks of a list, and then only the next heading shows its end.
            0 => rest.iter().take_while(is_beside).count(),
            marked => marked,
        };
        let (branches, _) = readers[at].kinds_named();
        for own in readers[at + 1..][..reach].iter_mut().filter(|_| !branches.is_empty()) {
            own.branches.clone_from(&branches);
        }
    }
}
