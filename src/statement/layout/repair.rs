//! Small changes to a layout that was read from a statement, until the samples fit it.

use super::{Field, Layout, Part, PartId, Samples, Shape};
use crate::statement::math::{Math, Name};

const MAX_UNTOLD: usize = 5;

/// The layout, if the samples bear it out. A row of values may be a string of letters, or the reverse.
pub(in crate::statement) fn respelt(layout: &Layout, samples: &Samples) -> Option<Layout> {
    spellings(layout).iter().find_map(|layout| samples.fit(layout))
}

/// Up to `most` layouts that the samples bear out, and that are one change away, or else two.
/// A change may bring in one of the `missing` names.
pub(in crate::statement) fn changed(
    layout: &Layout,
    missing: &[Name],
    samples: &Samples,
    most: usize,
) -> Vec<Layout> {
    let ending = samples.model().pop().unwrap_or_default();
    // There may be far more than the samples have steps for, so they are made a part at a time.
    let near = |layout: Layout| {
        let (added, as_tests) = (additions(&layout, missing), as_tests(&layout, &ending));
        let changed = (0..layout.parts.len()).flat_map(move |id| changes(&layout, id));
        added.into_iter().chain(changed).chain(as_tests)
    };
    let fitting = |all: &mut dyn Iterator<Item = Layout>| -> Vec<Layout> {
        let fits =
            all.take_while(|_| !samples.is_spent()).filter_map(|layout| samples.fit(&layout));
        fits.take(most).collect()
    };
    let once = || spellings(layout).into_iter().flat_map(near);
    match fitting(&mut once()) {
        none if none.is_empty() => fitting(&mut once().flat_map(near)),
        some => some,
    }
}

/// With one of the names as a field after another, the latest place first.
fn additions(layout: &Layout, names: &[Name]) -> Vec<Layout> {
    let places = layout.fields().rev().map(|(id, _)| layout.row_of(id).unwrap_or(id));
    let with = |(before, name): (PartId, &Name)| {
        let mut longer = layout.clone();
        let part = Part { shape: Shape::named(name.clone()), ..layout.parts[before].clone() };
        longer.parts.insert(layout.end(before), part);
        longer
    };
    places.flat_map(|before| names.iter().map(move |name| (before, name))).map(with).collect()
}

fn spellings(layout: &Layout) -> Vec<Layout> {
    let parts = || (0..layout.parts.len()).rev();
    let all = |change: fn(&Layout, PartId) -> Option<Layout>| {
        parts().fold(layout.clone(), |so_far, id| change(&so_far, id).unwrap_or(so_far))
    };
    let mut found = vec![layout.clone()];
    found.extend(
        parts()
            .flat_map(|id| [joined(layout, id), spread(layout, id), one_to_a_line(layout, id)])
            .flatten(),
    );
    found.extend([all(joined), all(spread)]);
    found.dedup();
    found
}

/// A row as one token.
fn joined(layout: &Layout, id: PartId) -> Option<Layout> {
    let Shape::Repeat { count, .. } = &layout.parts[id].shape else { return None };
    let field = layout.field(layout.sole_field(id)?).filter(|field| field.length.is_none())?;
    let mut changed = layout.clone();
    changed.parts[id].shape =
        Shape::Field(Field { is_text: true, length: count.clone(), ..field.clone() });
    changed.parts.remove(id + 1);
    Some(changed)
}

fn spread(layout: &Layout, id: PartId) -> Option<Layout> {
    let field = layout.field(id)?;
    let mut changed = row(layout, id, field.length.clone()?);
    changed.parts[id + 1].shape =
        Shape::Field(Field { is_text: false, length: None, ..field.clone() });
    Some(changed)
}

/// "The next two lines contain a and b" is no repeat.
fn one_to_a_line(layout: &Layout, id: PartId) -> Option<Layout> {
    let inner = layout.children(Some(id));
    let is_once_each = layout.count(id)?.constant() == Some(inner.len() as i128);
    let is_told_twice = matches!(inner[..], [only] if layout.count(only) == layout.count(id));
    (is_once_each || is_told_twice).then(|| unwrapped(layout, id))
}

fn unwrapped(layout: &Layout, id: PartId) -> Layout {
    let mut changed = layout.clone();
    changed.parts[id + 1..layout.end(id)].iter_mut().for_each(|part| part.depth -= 1);
    changed.parts.remove(id);
    changed
}

fn row(layout: &Layout, id: PartId, count: Math) -> Layout {
    let mut changed = wrapped(layout, id..id + 1, Shape::times(count));
    changed.parts[id + 1].ends_line = false;
    changed
}

fn wrapped(layout: &Layout, parts: std::ops::Range<PartId>, shape: Shape) -> Layout {
    let mut changed = layout.clone();
    changed.parts[parts.clone()].iter_mut().for_each(|part| part.depth += 1);
    changed.parts.insert(
        parts.start,
        Part { shape, depth: layout.parts[parts.start].depth, ends_line: true },
    );
    changed
}

/// The counts that a repeat at this place could have.
fn counts(layout: &Layout, id: PartId) -> Vec<Math> {
    let earlier = layout.fields().rev().filter(|&(other, _)| {
        other < id
            && layout.is_visible(other, id)
            && !(layout.tests() == Some(other + 1) && id > other + 1)
    });
    let names: Vec<_> = earlier.take(4).map(|(_, field)| Math::Name(field.name.clone())).collect();
    [0, -1]
        .into_iter()
        .flat_map(|shift| names.iter().map(move |name| name.clone().plus(shift)))
        .collect()
}

/// With one change at this part.
fn changes(layout: &Layout, id: PartId) -> Vec<Layout> {
    let mut found = Vec::new();
    let (end, depth) = (layout.end(id), layout.parts[id].depth);
    let block_end = layout.parent(id).map_or(layout.parts.len(), |parent| layout.end(parent));
    let mut edit = |change: &dyn Fn(&mut Vec<Part>)| {
        let mut changed = layout.clone();
        change(&mut changed.parts);
        found.push(changed);
    };
    if let Shape::Repeat { .. } = layout.parts[id].shape {
        for count in counts(layout, id) {
            edit(&|parts| parts[id].shape = Shape::times(count.clone()));
        }
        // The lines after it belong to it.
        for last in (end..block_end).filter(|&last| layout.parts[last].depth == depth) {
            edit(&|parts| parts[end..layout.end(last)].iter_mut().for_each(|part| part.depth += 1));
        }
        edit(&|parts| *parts = unwrapped(layout, id).parts);
    }
    if layout.field(id).is_some_and(|field| field.length.is_some()) {
        edit(&|parts| {
            if let Shape::Field(field) = &mut parts[id].shape {
                field.length = None;
            }
        });
    }
    // "The position of each" may be any number of values.
    for more in (1..=MAX_UNTOLD).filter(|_| layout.field(id).is_some_and(|field| field.is_unnamed))
    {
        edit(&|parts| drop(parts.splice(id..id, vec![parts[id].clone(); more])));
    }
    edit(&|parts| drop(parts.drain(id..end)));
    let ends_line =
        |last: &PartId| layout.parts[*last].depth == depth && layout.parts[*last].ends_line;
    for count in counts(layout, id) {
        found.extend(layout.field(id).map(|_| row(layout, id, count.clone())));
        for last in (id..block_end).filter(ends_line) {
            found.push(wrapped(layout, id..layout.end(last), Shape::times(count.clone())));
        }
    }
    found
}

/// As one of many test cases, counted or not.
fn as_tests(layout: &Layout, ending: &[&str]) -> Vec<Layout> {
    let mut found = Vec::new();
    if !layout.parts.is_empty() && !layout.counts_tests() {
        let mut tests =
            wrapped(layout, 0..layout.parts.len(), Shape::times(Math::Name(Name::plain("tests"))));
        tests.parts.insert(
            0,
            Part { shape: Shape::named(Name::plain("tests")), depth: 0, ends_line: true },
        );
        found.push(tests);
        found.extend(endless(layout, ending));
    }
    found
}

/// The whole layout over and over, up to the samples' last line if that looks like an end mark.
fn endless(layout: &Layout, ending: &[&str]) -> Option<Layout> {
    let is_mark = |token: &&str| ["0", "-1", "#", ".", "*", "END", "end"].contains(token);
    let mut changed = match layout.parts[0].shape {
        Shape::Repeat { count: None, .. } => layout.clone(),
        _ if ending.iter().all(is_mark) => {
            wrapped(layout, 0..layout.parts.len(), Shape::Repeat { count: None, first: 1 })
        }
        _ => return None,
    };
    changed.parts.truncate(changed.end(0));
    ending.iter().for_each(|token| changed.push(0, Shape::Literal((*token).to_owned())));
    Some(changed)
}
