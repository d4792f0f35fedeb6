//! Shows a long, regular input in short, as in `(70000 times a)`.

use super::show::{abridge, more_lines};

/// Anything shorter is as easy to read in full.
const SHORTEST_RUN: usize = 12;

/// As [`abridge`], but what is too long to show has its repeats and equal steps put into words.
pub fn abridge_input(text: &str, lines: usize, columns: usize) -> String {
    let all: Vec<&str> = text.lines().collect();
    let in_short = |line: &str| match line.len() > columns {
        true => condensed_line(line, columns),
        false => line.to_owned(),
    };
    let (mut shown, mut rest) = (String::new(), &all[..]);
    for _ in 0..lines {
        let Some(first) = rest.first() else { break };
        let (length, words) = match run(rest).filter(|_| all.len() > lines) {
            Some((length, Run::Repeats(1))) => {
                (length, format!("({length} times the line {})", in_short(first)))
            }
            Some((length, Run::Repeats(period))) => {
                let unit: Vec<_> = rest[..period].iter().map(|line| in_short(line)).collect();
                (length, format!("({} times the lines {})", length / period, unit.join(" / ")))
            }
            Some((length, Run::Steps)) => {
                let last = rest[length - 1];
                (length, format!("({length} lines in equal steps, from {first} to {last})"))
            }
            None => (1, in_short(first)),
        };
        shown += &abridge(&(words + "\n"), 1, columns);
        rest = &rest[length..];
    }
    shown + &more_lines(rest.len())
}

fn condensed_line(line: &str, columns: usize) -> String {
    let tokens: Vec<&str> = line.split(' ').collect();
    condensed(&tokens, " ", columns, |token| {
        let letters: Vec<&str> = token.split_inclusive(|_| true).collect();
        match letters.len() > columns {
            true => condensed(&letters, "", columns, str::to_owned),
            false => token.to_owned(),
        }
    })
}

/// Tokens or letters, up to the first that lies beyond `columns`.
fn condensed(
    mut rest: &[&str],
    gap: &str,
    columns: usize,
    show: impl Fn(&str) -> String,
) -> String {
    let (mut parts, mut width) = (Vec::new(), 0);
    while !rest.is_empty() && width <= columns + gap.len() {
        let (length, words) = match run(rest) {
            Some((length, Run::Repeats(period))) => {
                let unit: Vec<_> = rest[..period].iter().map(|item| show(item)).collect();
                (length, format!("({} times {})", length / period, unit.join(gap)))
            }
            Some((length, Run::Steps)) => {
                let (first, last) = (rest[0], rest[length - 1]);
                (length, format!("({length} numbers in equal steps, from {first} to {last})"))
            }
            None => (1, show(rest[0])),
        };
        width += words.chars().count() + gap.len();
        parts.push(words);
        rest = &rest[length..];
    }
    parts.join(gap)
}

enum Run {
    /// Of so many items, over and over.
    Repeats(usize),
    /// Each number changes by the same amount from one item to the next.
    Steps,
}

/// The run that `items` start with, and how many it covers.
fn run(items: &[&str]) -> Option<(usize, Run)> {
    let repeats = (1..=2).map(|period| {
        let alike = items.iter().zip(items.iter().skip(period)).take_while(|(a, b)| a == b);
        ((alike.count() / period + 1) * period, Run::Repeats(period))
    });
    let steps = std::iter::once_with(|| {
        let mut steps = items.windows(2).map_while(|pair| step(pair[0], pair[1]));
        let length = steps.next().map_or(0, |first| 2 + steps.take_while(|s| *s == first).count());
        (length, Run::Steps)
    });
    repeats.chain(steps).find(|(length, _)| *length >= SHORTEST_RUN)
}

/// How each token changes, where only numbers do.
fn step(from: &str, to: &str) -> Option<Vec<i128>> {
    let change = |(a, b): (&str, &str)| match a == b {
        true => Some(0),
        false => b.parse::<i128>().ok()?.checked_sub(a.parse().ok()?),
    };
    let (from, to) = (from.split(' '), to.split(' '));
    (from.clone().count() == to.clone().count()).then(|| from.zip(to).map(change).collect())?
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> String {
        abridge_input(text, 4, 70)
    }

    #[test]
    fn repeats_are_counted() {
        assert_eq!(shown(&"a".repeat(70_000)), "(70000 times a)\n");
        assert_eq!(shown(&format!("x{}한", "ab".repeat(50))), "x(50 times ab)한\n");
        assert_eq!(shown(&format!("2\n{}7\n", "10 ".repeat(99))), "2\n(99 times 10) 7\n");
        assert_eq!(shown(&("1 5\n".repeat(30) + "2\n")), "(30 times the line 1 5)\n2\n");
        assert_eq!(shown(&"push 1\npop\n".repeat(9)), "(9 times the lines push 1 / pop)\n");
        let grid = (".".repeat(80) + "\n").repeat(20);
        assert_eq!(shown(&grid), "(20 times the line (80 times .))\n");
    }

    #[test]
    fn equal_steps_are_named_by_their_ends() {
        let falling: String = (1..=99).rev().map(|value| format!("{value} ")).collect();
        assert_eq!(shown(&(falling + "5")), "(99 numbers in equal steps, from 99 to 1) 5\n");
        let path: String = (1..50).map(|at| format!("{at} {} 7\n", at + 1)).collect();
        assert_eq!(shown(&path), "(49 lines in equal steps, from 1 2 7 to 49 50 7)\n");
    }

    #[test]
    fn what_fits_or_is_noise_is_only_abridged() {
        let noise: String = (0..400).map(|at| format!("{} ", at * at % 397)).collect();
        let fitting = "1 ".repeat(20) + "\n\n\x1b\n";
        for text in [noise.replace(' ', "\n"), noise.replace(' ', ""), noise, fitting, "".into()] {
            assert_eq!(shown(&text), abridge(&text, 4, 70));
        }
    }
}
