//! Gives a layout that was guessed from the samples the names that the statement uses.

use super::items::is_counter;
use super::{Field, Layout, PartId, Samples, Shape};
use crate::statement::math::{Math, Name};
use crate::statement::words::Sentence;

/// Each way to match the guessed fields with the statement's values in order, where at most one of
/// either is left over. The last way names them only as far as `told` agrees with the guess.
pub(in crate::statement) fn named(
    guessed: &Layout,
    told: &Layout,
    sentences: &[Sentence],
    constraints: &[Sentence],
    samples: &Samples,
) -> Vec<Layout> {
    let ids: Vec<PartId> = guessed.fields().map(|(id, _)| id).collect();
    let values = values(told, sentences, constraints);
    let mut matchings: Vec<Vec<(PartId, Field)>> = match ids.len() as isize - values.len() as isize
    {
        0 => vec![ids.iter().copied().zip(values).collect()],
        1 => each_less_one(&ids).map(|ids| ids.into_iter().zip(values.clone()).collect()).collect(),
        -1 => {
            each_less_one(&values).map(|values| ids.iter().copied().zip(values).collect()).collect()
        }
        _ => Vec::new(),
    };
    let pairs = told.fields().zip(ids);
    let agreed =
        pairs.take_while(|((own, _), id)| told.parts[*own].depth == guessed.parts[*id].depth);
    matchings.push(agreed.map(|((_, field), id)| (id, field.clone())).collect());
    let layouts = matchings.iter().map(|matching| with_names(guessed, matching));
    layouts.map(|layout| with_told_counts(layout, told, samples)).collect()
}

/// The names that the statement gives a range, in the order of their first mention.
pub(in crate::statement) fn bounded(sections: [&[Sentence]; 2]) -> Vec<Name> {
    let chains = || sections.into_iter().flatten().flat_map(|sentence| &sentence.formulas);
    let inner = chains().filter_map(|chain| chain.lists.get(1..chain.signs.len()));
    let ranged: Vec<&Name> = inner.flatten().flatten().filter_map(Math::name).collect();
    let mentions = chains().flat_map(|chain| chain.lists.iter().flatten()).flat_map(Math::names);
    let names = mentions.flat_map(|mention| ranged.iter().filter(|own| own.base == mention.base));
    let mut found: Vec<Name> = Vec::new();
    for &name in names {
        found.extend(Some(name.clone()).filter(|name| !is_counter(name) && !found.contains(name)));
    }
    found
}

/// Those of them that the layout lacks.
pub(in crate::statement) fn missing(layout: &Layout, bounded: &[Name]) -> Vec<Name> {
    let is_known = |name: &Name| {
        let is_its = |own: &Name| own.base == name.base;
        layout.fields().any(|(_, field)| {
            (is_its(&field.name) && !field.is_unnamed)
                || field.length.iter().flat_map(Math::names).any(is_its)
        })
    };
    let mut names: Vec<Name> = Vec::new();
    for name in bounded {
        if !is_known(name) && names.iter().all(|own| own.base != name.base) {
            names.push(Name::plain(&name.base));
        }
    }
    names
}

/// The layout with these names for its unnamed fields, if they are as many.
pub(in crate::statement) fn completed(layout: &Layout, names: &[Name]) -> Option<Layout> {
    let unnamed: Vec<_> = layout.fields().filter(|(_, field)| field.is_unnamed).collect();
    let mut named = layout.clone();
    for (&(id, field), name) in unnamed.iter().zip(names) {
        let field = Field { name: name.clone(), is_unnamed: false, ..field.clone() };
        named.parts[id].shape = Shape::Field(field);
    }
    (!names.is_empty() && unnamed.len() == names.len() && named.is_sound()).then_some(named)
}

fn each_less_one<T: Clone>(all: &[T]) -> impl Iterator<Item = Vec<T>> {
    (0..all.len()).map(|at| [&all[..at], &all[at + 1..]].concat())
}

/// The values that the statement bounds or calls text, in the order in which it tells of them.
fn values(told: &Layout, sentences: &[Sentence], constraints: &[Sentence]) -> Vec<Field> {
    let is_bounded = |field: &Field| {
        let mut names = sentences.iter().chain(constraints).flat_map(Sentence::compared_names);
        names.any(|name| name.base == field.name.base)
    };
    let fields = told.fields().map(|(_, field)| field);
    let mut values: Vec<Field> = fields
        .filter(|field| field.is_text || (!field.is_unnamed && is_bounded(field)))
        .cloned()
        .collect();
    for (number, sentence) in sentences.iter().enumerate() {
        let chains = sentence.formulas.iter().filter(|chain| !chain.signs.is_empty());
        let lone = chains.flat_map(|chain| chain.lists.iter().flatten()).filter_map(Math::name);
        for name in lone.filter(|name| !Name::is_running(&name.base) || name.base == "k") {
            let name = name.without_running();
            let is_known = |field: &Field| {
                field.name == name
                    || (field.name.base == name.base && field.name.indices.is_empty())
            };
            if !values.iter().any(is_known) {
                values.push(Field { name, sentence: Some(number), ..Field::default() });
            }
        }
    }
    values.sort_by_key(|field| field.sentence);
    values
}

fn with_names(guessed: &Layout, matching: &[(PartId, Field)]) -> Layout {
    let mut layout = guessed.clone();
    for (id, part) in layout.parts.iter_mut().enumerate() {
        let Shape::Field(field) = &mut part.shape else { continue };
        match matching.iter().find(|(own, _)| *own == id) {
            Some((_, named)) => *field = Field { length: None, ..named.clone() },
            // A made-up name must not draw the bounds of the statement's value of that name.
            None => field.name = Name::plain(&format!("{}{id}", field.name.base)),
        }
    }
    layout
}

/// Where two sizes are equal in every sample, only the statement can tell which one counts a repeat.
fn with_told_counts(mut layout: Layout, told: &Layout, samples: &Samples) -> Layout {
    let repeats = |layout: &Layout, is_row: bool| -> Vec<PartId> {
        let is_repeat = |id: &PartId| matches!(layout.parts[*id].shape, Shape::Repeat { .. });
        (0..layout.parts.len())
            .filter(is_repeat)
            .filter(|&id| layout.is_row(id) == is_row)
            .collect()
    };
    for is_row in [false, true] {
        for (id, own) in
            repeats(&layout, is_row).into_iter().rev().zip(repeats(told, is_row).into_iter().rev())
        {
            let mut recounted = layout.clone();
            recounted.parts[id].shape = told.parts[own].shape.clone();
            layout = samples.fit(&recounted).unwrap_or(layout);
        }
    }
    layout
}
