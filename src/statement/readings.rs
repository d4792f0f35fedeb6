//! The layouts that a statement may mean, the likeliest first.

use super::Sample;
use super::doubt::Doubt;
use super::facts::Statement;
use super::layout::block::{self, Block};
use super::layout::prose::{self, Prose};
use super::layout::{self, Layout, Samples, kinds, naming};
use super::words::Sentence;

/// How many changed layouts are weighed against each other.
const MAX_CHANGED: usize = 6;
/// Each line of a sample is tried as the last of its input, which would be slow for more.
const MAX_PARTED_LINES: usize = 200;

pub(super) struct Reading<'s> {
    pub layout: Layout,
    /// Those of the input's section that the layout's fields are numbered by.
    pub sentences: &'s [Sentence],
    pub doubt: Option<Doubt>,
}

/// Those that the samples fit: as they are told, then with a change, then guessed from the samples.
/// If there is none, the first that the language can state.
pub(super) fn all<'s>(
    statement: &Statement<'s>,
    told: Vec<(Layout, &'s [Sentence])>,
    samples: &Samples,
) -> Vec<Reading<'s>> {
    let mut found = Vec::new();
    let mut add = |layouts: Vec<Layout>, sentences, doubt: Option<Doubt>| {
        found.extend(layouts.into_iter().map(|layout| Reading {
            layout,
            sentences,
            doubt: doubt.clone(),
        }));
        !found.is_empty()
    };
    let with_bounded = |(layout, sentences)| {
        (layout, sentences, naming::bounded([sentences, statement.constraints]))
    };
    let told: Vec<(Layout, &[Sentence], _)> = told.into_iter().map(with_bounded).collect();
    let mut fits = false;
    for (layout, sentences, bounded) in told.iter().filter(|_| !samples.is_empty()) {
        let fitting = layout::respelt(layout, samples);
        let named =
            fitting.as_ref().and_then(|it| naming::completed(it, &naming::missing(it, bounded)));
        fits = add(Vec::from_iter(fitting), sentences, None);
        let why = "values that it does not name were matched with names in order";
        add(Vec::from_iter(named), sentences, Some(Doubt::UnsureLayout(why.to_owned())));
    }
    if !fits && !samples.is_empty() {
        let inferred = layout::infer(samples);
        for (layout, sentences, bounded) in &told {
            samples.renew();
            let changed =
                layout::changed(layout, &naming::missing(layout, bounded), samples, MAX_CHANGED);
            add(
                changed,
                sentences,
                Some(Doubt::UnsureLayout("changed to fit the samples".to_owned())),
            );
        }
        samples.renew();
        if let Some((inferred, (layout, sentences, _))) = inferred.zip(told.first()) {
            let named = naming::named(&inferred, layout, sentences, statement.constraints, samples);
            add(named, sentences, Some(Doubt::GuessedLayout));
        }
    }
    // Samples of one test each fit a layout that ignores the count, too.
    found.sort_by_key(|reading| fits && !reading.layout.counts_tests());
    if found.is_empty() {
        let why = match samples.is_empty() {
            true => "no sample was there to test it",
            false => "it does not fit the samples",
        };
        let sound = told.into_iter().find(|(layout, ..)| layout.is_sound());
        found.extend(sound.map(|(layout, sentences, _)| Reading {
            layout,
            sentences,
            doubt: Some(Doubt::UnsureLayout(why.to_owned())),
        }));
    }
    found
}

/// The sample whose input is as many of the text's lines as the layout takes.
pub(super) fn parted(text: &str, layout: &Layout) -> Option<Sample> {
    let ends = text.match_indices('\n').map(|(at, _)| at + 1).take(MAX_PARTED_LINES);
    let (input, output) = ends
        .map(|end| text.split_at(end))
        .find(|(input, _)| layout::respelt(layout, &Samples::new([*input])).is_some())?;
    let sample = Sample { input: input.to_owned(), output: Some(output.to_owned()) };
    (!output.is_empty()).then_some(sample)
}

/// The layouts that the statement may be telling of, each with the sentences that tell it.
pub(super) fn as_told<'s>(
    statement: &Statement<'s>,
    blocks: &[Block],
    around_blocks: &'s [Sentence],
) -> Vec<(Layout, &'s [Sentence])> {
    let Statement { story, input, constraints, phrases, .. } = *statement;
    let formats = |sentences| -> Vec<_> {
        kinds::listed(sentences, phrases).into_iter().map(|(_, kind)| kind).collect()
    };
    let (in_story, own_kinds) = (formats(story), formats(around_blocks));
    let from_block =
        block::layout(blocks, if own_kinds.is_empty() { &in_story } else { &own_kinds });
    let (listed, bounded) = (kinds::listed(input, phrases), naming::bounded([input, constraints]));
    let told_in_prose = |has_tests, kinds: &[_], own_kinds: &[_]| {
        prose::layout(
            &Prose { sentences: input, phrases, bounded: &bounded },
            has_tests,
            kinds,
            own_kinds,
        )
    };
    let mut from_prose = Vec::new();
    // Test cases go by many names, so whatever follows a lone count may be one.
    for has_tests in [false, true] {
        let plain = told_in_prose(has_tests, &in_story, &listed);
        let described = kinds::described(input, phrases, &plain);
        from_prose
            .extend((!described.is_empty()).then(|| told_in_prose(has_tests, &[], &described)));
        from_prose.push(plain);
        from_prose.push(told_in_prose(has_tests, &[], &listed));
    }
    // A line of names amid prose is more often the format of one query than of the whole input.
    let is_block_first =
        !constraints.is_empty() || from_prose.iter().all(|layout| layout.fields().count() < 3);
    let mut told: Vec<(Layout, &[Sentence])> = Vec::new();
    for layout in from_prose {
        if told.iter().all(|(earlier, _)| *earlier != layout) {
            told.push((layout, input));
        }
    }
    let at = if is_block_first { 0 } else { told.len() };
    told.splice(at..at, from_block.map(|layout| (layout, around_blocks)));
    told
}
