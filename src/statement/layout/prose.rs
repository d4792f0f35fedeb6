//! A layout from prose: "The first line contains n. Each of the next n lines contains..."

use super::items::Clause;
use super::kinds::Kind;
use super::{Field, Layout, Part, PartId, Shape};
use crate::statement::math::{Math, Name, Op};
use crate::statement::phrases::{Cue, Phrases};
use crate::statement::words::{Sentence, split_asides};

pub(in crate::statement) struct Prose<'p> {
    pub sentences: &'p [Sentence],
    pub phrases: &'p Phrases,
    /// The names that the statement gives a range.
    pub bounded: &'p [Name],
}

/// `kinds` are the formats of queries that the story lists, and `own_kinds` those of the sentences.
pub(in crate::statement) fn layout(
    &Prose { sentences, phrases, bounded }: &Prose,
    has_tests: bool,
    kinds: &[Vec<Shape>],
    own_kinds: &[Kind],
) -> Layout {
    let mut reader = Reader {
        layout: Layout::default(),
        phrases,
        bounded,
        base: 0,
        open: None,
        unnamed: None,
        group_lines: 0,
        test_lines: None,
        has_tests: has_tests
            || sentences.iter().any(|sentence| phrases.has(Cue::EachTest, &sentence.shape)),
    };
    let is_endless =
        sentences.iter().any(|sentence| phrases.has(Cue::EndlessTests, &sentence.shape))
            && !sentences.iter().any(|sentence| phrases.has(Cue::Tests, &sentence.shape));
    if is_endless {
        reader.layout.push(0, Shape::Repeat { count: None, first: 1 });
        reader.base = 1;
    }
    for (number, sentence) in sentences.iter().enumerate() {
        match own_kinds.iter().position(|(own, _)| *own == number) {
            Some(0) => {
                if phrases.has(Cue::Lines, &sentence.shape) {
                    reader.sentence(sentence, number);
                }
                reader.choice(own_kinds);
            }
            Some(_) => {}
            // What a query does, or what is promised of it.
            None if own_kinds.first().is_some_and(|(first, _)| *first < number)
                && !phrases.has(Cue::Line, &sentence.shape)
                && !phrases.has(Cue::Lines, &sentence.shape) => {}
            None => reader.sentence(sentence, number),
        }
    }
    // "Three integers that describe a query" are what the story lists.
    if let Some(start) = reader.unnamed.filter(|_| !kinds.is_empty() && own_kinds.is_empty()) {
        reader.layout.parts.truncate(start);
        reader.open = Some(sentences.len());
    }
    reader.fill_open_repeat(kinds);
    reader.layout
}

struct Reader<'p> {
    layout: Layout,
    phrases: &'p Phrases,
    bounded: &'p [Name],
    /// The depth of a test case's lines.
    base: usize,
    /// A repeat whose lines are announced but not yet told of, and the sentence that announced it.
    open: Option<usize>,
    /// Where the last repeat's values start, if they had no names, which may yet be given.
    unnamed: Option<usize>,
    /// How many lines of the last repeat are still to be told of, if each pass has several.
    group_lines: i128,
    /// How many lines a test is said to have, until the first is told of.
    test_lines: Option<Math>,
    /// Whether a lone first value counts test cases.
    has_tests: bool,
}

impl Reader<'_> {
    fn choice(&mut self, kinds: &[Kind]) {
        // What was said of the lines before the list was only a summary of it.
        let is_repeat =
            |part: &Part| part.depth == self.base && matches!(part.shape, Shape::Repeat { .. });
        let Some(repeat) = self.layout.parts.iter().rposition(is_repeat) else { return };
        self.layout.parts.truncate(repeat + 1);
        let told = |(number, kind): &Kind| {
            let own = |shape: &Shape| match shape {
                Shape::Field(field) => {
                    Shape::Field(Field { sentence: Some(*number), ..field.clone() })
                }
                other => other.clone(),
            };
            kind.iter().map(own).collect()
        };
        self.layout.push_choice(self.base + 1, &kinds.iter().map(told).collect::<Vec<_>>());
        self.open = None;
    }

    fn fill_open_repeat(&mut self, kinds: &[Vec<Shape>]) {
        let Some(sentence) = self.open.take() else { return };
        if kinds.is_empty() {
            let field = Field {
                name: Name::plain("s"),
                is_unnamed: true,
                sentence: Some(sentence),
                ..Field::default()
            };
            self.layout.push(self.base + 1, Shape::Field(field));
            self.layout.end_line(self.base + 1);
        } else {
            self.layout.push_choice(self.base + 1, kinds);
        }
    }

    fn sentence(&mut self, sentence: &Sentence, number: usize) {
        let shape = split_asides(&sentence.shape).0;
        let breaks = self.phrases.cue(Cue::Break).captures_iter(&shape);
        let starts =
            breaks.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.start() - 1));
        let cuts: Vec<usize> = std::iter::once(0).chain(starts).chain([shape.len()]).collect();
        for cut in cuts.windows(2) {
            self.clause(sentence, number, &shape[cut[0]..cut[1]]);
        }
        if let [only] = &self.layout.parts[..]
            && let Shape::Field(field) = &only.shape
            && (self.has_tests || self.phrases.has(Cue::Tests, &sentence.shape))
        {
            self.layout.push(0, Shape::times(Math::Name(field.name.clone())));
            self.base = 1;
        }
    }

    fn clause(&mut self, sentence: &Sentence, number: usize, shape: &str) {
        let phrases = self.phrases;
        let lines = phrases.cue(Cue::Lines).captures(shape);
        let is_remark =
            phrases.has(Cue::Remarks, shape) && !(lines.is_some() && shape.starts_with(" if "));
        if !phrases.has(Cue::Declares, shape) || is_remark {
            let count =
                shape.split_once(" lines").and_then(|(before, _)| sentence.amounts(before).pop());
            self.test_lines = count.or_else(|| self.test_lines.take());
            return;
        }
        // "Each test consists of four lines. Each line contains..."
        if let Some(count) = self.test_lines.take()
            && lines.is_none()
            && phrases.has(Cue::EachLine, shape)
            && !self.names_line(shape)
        {
            self.announce(Some(count), number);
        }
        let (mut rest, mut is_announced) = (shape.to_owned(), false);
        if let Some(found) = lines {
            let count = found.name("n").or(found.name("m"));
            let amount = |written: regex_lite::Match| sentence.amounts(written.as_str()).pop();
            // "From the second line to line n + 1"
            let count =
                count.and_then(amount).or_else(|| Some(amount(found.name("last")?)?.plus(-1)));
            let count = count.or(found.name("pair").map(|_| Math::Integer(2)));
            is_announced = count != Some(Math::Integer(1));
            if is_announced {
                self.announce(count, number);
            }
            rest = shape.replacen(&found[0], " ", 1);
        }
        let mut clause = Clause {
            sentence,
            number,
            shape: &rest,
            phrases,
            bounded: self.bounded,
            is_expected: false,
        };
        if phrases.has(Cue::SameFormat, shape)
            && !(clause.has_noun() && clause.has_names(&self.layout))
            && self.repeat_format(clause.first_count()).is_some()
        {
            return;
        }
        let is_each = is_announced || phrases.has(Cue::EachLine, shape) || !self.names_line(shape);
        if let Some(start) =
            self.unnamed.take().filter(|_| is_each && clause.has_names(&self.layout))
        {
            self.layout.parts.truncate(start);
            self.open = Some(number);
        }
        if !is_each && self.open.is_some() {
            self.open_group(phrases.has(Cue::FirstLine, shape));
        }
        let is_of_lines = (self.open.is_some() && is_each)
            || self.group_lines > 0
            || self.is_counted_within(sentence, shape);
        if !is_of_lines {
            self.fill_open_repeat(&[]);
        }
        let (depth, before) = (self.base + usize::from(is_of_lines), self.layout.parts.len());
        let is_first = self.layout.parts.last().is_none_or(|last| last.depth < depth);
        clause.is_expected = match is_of_lines {
            true => clause.has_noun(),
            false => {
                (clause.has_noun() && is_first)
                    || ((clause.has_noun() || phrases.omits_nouns) && self.names_line(shape))
            }
        };
        let is_named = clause.add_to(&mut self.layout, depth);
        if self.layout.parts.len() > before {
            self.layout.end_line(depth);
            self.unnamed = (self.open.take().is_some() && !is_named).then_some(before);
            self.group_lines -= 1;
        }
    }

    /// "The next 2m lines describe the groups. The first line of each..." has m passes, and "Two lines
    /// follow. The first line..." is no repeat.
    fn open_group(&mut self, is_at_first_line: bool) {
        let Some(Shape::Repeat { count: Some(count), .. }) =
            self.layout.parts.last().map(|last| last.shape.clone())
        else {
            return;
        };
        if let Some([Math::Integer(lines), passes]) = count.of(Op::Multiply) {
            self.close_unused();
            self.announce(Some(passes.clone()), 0);
            self.group_lines = if self.open.is_some() { *lines } else { 0 };
        } else if is_at_first_line && count.constant().is_some() {
            self.close_unused();
        }
    }

    /// Takes back the repeat that was last announced.
    fn close_unused(&mut self) {
        self.layout.parts.pop();
        self.open = None;
    }

    /// Lays out the announced lines, or else one line with `count` values, as the last ones were.
    fn repeat_format(&mut self, count: Option<Math>) -> Option<()> {
        let layout = &self.layout;
        let own = |id: &PartId| layout.parts[*id].depth == self.base;
        let last = layout.parts.len().checked_sub(1)?;
        let is_block = |id: &PartId| own(id) && layout.end(*id) > id + 1 && !layout.is_row(*id);
        let block = (0..last).rfind(is_block).filter(|_| self.open.is_some());
        if let Some(block) = block {
            self.layout.parts.extend_from_within(block + 1..self.layout.end(block));
            self.open = None;
            return Some(());
        }
        let (lines, end) = match self.open {
            Some(_) => (usize::try_from(layout.count(last)?.constant()?).ok()?, last),
            None => (1, last + 1),
        };
        let first = (0..end).rfind(|id| layout.parts[*id].depth < self.base).map_or(0, |id| id + 1);
        let line_ends = (first..end).filter(|id| own(id) && layout.parts[*id].ends_line);
        let starts: Vec<PartId> =
            [first].into_iter().chain(line_ends.map(|id| layout.end(id))).collect();
        let start = *starts.iter().rev().nth(lines)?;
        let mut copy = layout.parts[start..end].to_vec();
        if let (Some(count), [Part { shape: row @ Shape::Repeat { .. }, .. }, _]) =
            (count, &mut copy[..])
        {
            *row = Shape::times(count);
        }
        self.layout.parts.splice(end.., copy);
        self.open = None;
        Some(())
    }

    /// Whether the last value of a repeat counts what the clause lists, as in "Then k_i integers follow".
    fn is_counted_within(&self, sentence: &Sentence, shape: &str) -> bool {
        let Some((id, last)) = self.layout.fields().next_back() else { return false };
        let counts = |item: regex_lite::Captures| {
            let count = item.name("n").and_then(|count| sentence.values(count.as_str()).next());
            count.and_then(Math::name).is_some_and(|name| name.base == last.name.base)
        };
        self.layout.parts[id].depth == self.base + 1
            && self.layout.row_of(id).is_none()
            && self.phrases.cue(Cue::Item).captures_iter(shape).any(counts)
    }

    fn names_line(&self, shape: &str) -> bool {
        self.phrases.has(Cue::Line, shape)
    }

    fn announce(&mut self, count: Option<Math>, sentence: usize) {
        let last = self.layout.parts.last().map(|part| &part.shape);
        let is_told_again = matches!(last, Some(Shape::Repeat { count: own, .. }) if count.is_none() || *own == count);
        let counts_test_lines = self.base == 1
            && self.layout.parts.len() == 2
            && count.as_ref().is_some_and(|count| count.names().next().is_some());
        if is_told_again || counts_test_lines {
            return;
        }
        self.fill_open_repeat(&[]);
        (self.unnamed, self.group_lines) = (None, 0);
        let latest =
            || self.layout.fields().rfind(|(id, _)| self.layout.parts[*id].depth == self.base);
        let count = count.or_else(|| Some(Math::Name(latest()?.1.name.clone())));
        self.layout.push(self.base, Shape::Repeat { count, first: 1 });
        self.open = Some(sentence);
    }
}
