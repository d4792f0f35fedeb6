//! The generator, the judge and the shrinker together.

use std::sync::Arc;

use rand::{Rng, RngCore, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::channel::{Grid, Line};
use super::input::{MAX_MESSAGES, Sending, ones};
use super::*;
use crate::engine::hunt::hunt;
use crate::engine::judge::Failure;
use crate::engine::judge::{Judge, Trial, Verdict};
use crate::engine::monitor::Unmonitored;
use crate::engine::search::Plan;
use crate::engine::search::cases;
use crate::engine::search::schedule::Size;
use crate::engine::search::source::Source;
use crate::engine::shrink::{self, ShrinkPlan};

fn mutant(name: &str) -> BoxedJudge<'static, Input> {
    Timeweaver.in_process(&Solver::Mutant(name.to_owned())).unwrap()
}

fn failure(judge: &dyn Judge<Input>, input: &Input) -> Option<Failure> {
    judge.judge(input, Trial::PLAIN).unwrap().failure()
}

fn smallest(name: &str, seed: u64) -> Input {
    let found = hunt(Source::plain(&Timeweaver), &*mutant(name), Plan::counted(seed, 200_000));
    found.unwrap().unwrap_or_else(|| panic!("{name} survived seed {seed}")).input
}

fn case(size: Size, index: u64) -> Input {
    cases::case(Source::plain(&Timeweaver), size, 1, index).unwrap()
}

#[test]
fn the_fast_and_naive_decoders_pass() {
    for (solution, cases) in [(Solver::Fast, 60), (Solver::Naive, 6)] {
        let judge = Timeweaver.in_process(&solution).unwrap();
        let found = hunt(Source::plain(&Timeweaver), &*judge, Plan::counted(0, cases)).unwrap();
        assert_eq!(found.map(|found| found.to_string()), None);
        assert_eq!(judge.remarks(false).facts["score"], 100);
    }
}

#[test]
#[ignore = "slow tier"]
fn the_fast_and_naive_decoders_pass_on_single_words_and_lines() {
    let judge = Timeweaver.in_process(&Solver::Fast).unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..6000 {
        let bytes: [u8; 128] = rng.random();
        let input = super::generate::one_decode(&mut Unstructured::new(&bytes));
        let failure = judge.judge(&input, Trial::PLAIN).unwrap().failure();
        assert_eq!(failure.map(|failure| failure.message), None);
    }
}

#[test]
fn mutants_shrink_to_their_smallest_inputs() {
    for seed in 0..3 {
        let text = |name| smallest(name, seed).to_string();
        assert_eq!(text("zero-fill"), "message 0 column 2\n");
        assert_eq!(text("narrow-message"), format!("message {:b} row 1\n", 1_u128 << 64));
        assert_eq!(text("float-message"), format!("message {:b} row 1\n", (1_u128 << 53) + 1));
        let Input { sendings, words } = smallest("no-rank-limit", seed);
        assert_eq!((sendings.len(), words.len()), (0, 1));
    }
}

fn assert_one_message_and_a_column(input: &Input) {
    let [Sending { message, line: Some(line) }] = input.sendings[..] else { panic!("{input}") };
    assert!(!line.is_row() && !message.inverted && message.value <= ones(MAX_BITS), "{input}");
    assert!(input.words.is_empty());
}

#[test]
#[ignore = "slow tier"]
fn a_rare_panic_shrinks_to_one_message_and_its_column() {
    let input = smallest("needs-a-blank", 0);
    assert_one_message_and_a_column(&input);
    let failure = failure(&*mutant("needs-a-blank"), &input).unwrap();
    assert_eq!(failure.verdict, Verdict::RuntimeError);
    assert!(failure.message.starts_with("brue run, message 1 of 1, column "), "{failure:?}");
}

#[test]
#[ignore = "slow tier"]
fn the_missing_twin_rule_is_caught_from_every_seed() {
    for seed in 0..10 {
        assert_one_message_and_a_column(&smallest("no-twin-rule", seed));
    }
}

#[test]
fn a_failure_names_its_run_its_message_and_the_side_at_fault() {
    let judged = |name, text: &str| failure(&*mutant(name), &input::parse(text).unwrap()).unwrap();
    let [zero, one] = [0, 1].map(|value| input::spell(value, MAX_BITS));

    let decoder = judged("zero-fill", "message 0\nmessage 1");
    let place = "brue run 11 of 20, message 2 of 2, column 2 erased";
    assert_eq!(decoder.message, format!("{place}: wrong decode: expected {one}, got no message"));
    assert_eq!((decoder.expected, decoder.actual), (format!("{zero}\n{one}\n"), zero + "\n\n"));

    let encoder = judged("narrow-message", &format!("message {:b} row 3", 1_u128 << 64));
    assert!(encoder.message.contains("row 3 erased: the encoder's fault"), "{encoder:?}");
    assert_eq!(encoder.picture.unwrap().plain().matches("row 3 erased").count(), 2);
    assert_ne!(encoder.site, decoder.site);
}

/// Fails when the L = 62 messages and the lines of any one run meet a condition.
struct FailsIf(fn(&[(u128, usize)]) -> bool);

impl Judge<Input> for FailsIf {
    fn judge(&self, input: &Input, _: Trial) -> Result<Outcome, Error> {
        assert_eq!(Timeweaver.parse(&input.to_string()).as_ref(), Ok(input));
        let fails = (0..input.runs()).any(|run| {
            let sent = input.sendings.iter().enumerate().map(|(index, sending)| {
                (sending.message.at(FULL_SCORE_BITS), sending.line_in(run, index).place())
            });
            self.0(&sent.collect::<Vec<_>>())
        });
        Ok(if fails { Failure::new(Verdict::WrongAnswer, "").into() } else { Outcome::AGREED })
    }
}

#[test]
fn faults_of_many_kinds_shrink_to_the_least_input_in_few_runs() {
    let alone = |value: u128| format!("message {value:b} row 1\n");
    let faults = [
        (FailsIf(|run| run.iter().any(|sent| sent.0 == ones(62))), alone(ones(62))),
        (FailsIf(|run| run.iter().any(|sent| sent.0 > 1_000_000)), alone(1 << 20)),
        (FailsIf(|run| run.iter().any(|sent| sent.0.count_ones() > 2)), alone(7)),
        (FailsIf(|run| run.iter().any(|sent| sent.1 == 16)), "message 0 column 7\n".to_owned()),
        (FailsIf(|run| run.len() > 100), alone(0).repeat(101)),
        (
            FailsIf(|run| run.windows(2).any(|two| two[0].0 == two[1].0 && two[0].0 > 0)),
            alone(1).repeat(2),
        ),
        (
            FailsIf(|run| run.windows(2).any(|two| two[0].1 >= 10 && two[1].1 < 10)),
            "message 0 column 1\nmessage 0 row 1\n".to_owned(),
        ),
    ];
    for (judge, least) in faults {
        for index in 0..3 {
            let input = case(Size::Max, index);
            let start = failure(&judge, &input).map(|failure| (Arc::new(input), failure));
            let plan = ShrinkPlan::default();
            let shrunk = shrink::shrink(&Timeweaver, &judge, start.unwrap(), plan, &Unmonitored);
            assert_eq!(shrunk.input.to_string(), least);
            assert!(shrunk.runs < 400, "{} runs for {least}", shrunk.runs);
        }
    }
}

#[test]
fn cases_start_with_one_message_and_reach_the_limit() {
    assert_eq!(Timeweaver.describe_size(&case(Size::Mixed, 0)), "1 message");
    assert!((0..10).map(|index| case(Size::Mixed, index).sendings.len()).sum::<usize>() > 60);
    let large = case(Size::Max, 0);
    assert!(large.sendings.len() >= MAX_MESSAGES - 2);
    assert_eq!(large.runs(), Line::COUNT);
    let shapes = ["all zeros", "all ones", "single bit", "neighbours", "repeats"];
    assert_eq!(Timeweaver.shapes(&large), shapes);
    assert!(Timeweaver.shapes(&input::parse("message 110\nmessage ~111").unwrap()).is_empty());
}

#[test]
fn any_bytes_give_an_input_that_round_trips() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for length in 0..400 {
        let mut bytes = vec![0xff; length];
        if length % 5 > 0 {
            rng.fill_bytes(&mut bytes);
        }
        let input =
            generate::generate(&mut Unstructured::new(&bytes), Scale::within(length as u64 % 4));
        assert_eq!(Timeweaver.parse(&Timeweaver.print(&input)), Ok(input));
    }
}

#[test]
fn generated_words_fall_on_both_sides() {
    let words: Vec<String> = (0..300).flat_map(|index| case(Size::Small, index).words).collect();
    let decodes =
        |word: &&String| code::decode::decode(&TABLE, MAX_BITS, word.as_bytes()).is_some();
    let real = words.iter().filter(decodes).count();
    assert!((words.len() / 8..words.len() / 2).contains(&real), "{real} of {}", words.len());
}

fn solve(bits: Option<u32>, naive: bool, input: &str) -> Result<String, String> {
    let mut output = Vec::new();
    let solved = Timeweaver.solve(Solve { naive, bits }, &mut input.as_bytes(), &mut output);
    solved.map(|()| String::from_utf8(output).unwrap()).map_err(|error| error.to_string())
}

#[test]
fn solve_plays_both_roles_however_the_lines_end() {
    let painting = TABLE.codeword(5);
    let printed = format!("3\n{}{}", "0101010101\n".repeat(10), code::rows::draw(painting));
    assert_eq!(solve(Some(3), false, "\u{feff}registrar\r\n\r\n1 101 \r\n"), Ok(printed));
    assert!(solve(None, false, "registrar\n0").unwrap().starts_with("62\n"));
    let word = Grid::STRIPED.read(painting, Line::rotated(3));
    for naive in [false, true] {
        assert_eq!(
            solve(Some(4), naive, &format!("brue\r\n2\n{word}\r\n{word}")).unwrap(),
            "0101\n0101\n"
        );
    }
}

#[test]
fn solve_names_what_is_wrong_with_its_input() {
    for (bits, input, cause) in [
        (0, "", "--bits must be from 1 to 65, not 0"),
        (66, "", "--bits must be from 1 to 65, not 66"),
        (3, "", "expected `registrar` or `brue`, got the end of the input"),
        (3, "brute\n", "line 1, column 1: expected `registrar` or `brue`, got \"brute\""),
        (3, "brue\n -1\n", "line 2, column 2: expected the number of messages"),
        (3, "registrar\n2\n101\n", "a message of 3 digits 0 or 1, got the end of the input"),
        (3, "registrar\n1\n1011\n", "line 3, column 1: expected a message of 3 digits"),
        (3, "registrar\n1\n1?1\n", "line 3, column 1: expected a message of 3 digits"),
        (3, "brue\n1\n01?\n", "line 3, column 1: expected a word that some message of 3 bits"),
    ] {
        let error = solve(Some(bits), false, input).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_corpus_comes_back_and_catches_every_mutant() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("corpora/timeweaver");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut survivors = Timeweaver.mutants();
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "in")) {
        let read = |extension| std::fs::read_to_string(path.with_extension(extension)).unwrap();
        let input = input::parse(&read("in")).unwrap();
        let sent = input.sendings.iter().enumerate().map(|(index, sending)| {
            let painting = TABLE.codeword(sending.message.at(MAX_BITS));
            Grid::STRIPED.read(painting, sending.line_in(0, index))
        });
        let answers = sent.chain(input.words.clone()).map(|word| {
            let message = naive::decode(MAX_BITS, word.as_bytes());
            message.map_or("no message".to_owned(), |message| input::spell(message, MAX_BITS))
        });
        assert_eq!(
            answers.collect::<Vec<_>>(),
            read("ans").lines().collect::<Vec<_>>(),
            "{path:?}"
        );
        assert!(failure(&InProcess::Fast, &input).is_none(), "{path:?}");
        survivors.retain(|name| failure(&*mutant(name), &input).is_none());
    }
    assert_eq!(survivors, [""; 0]);
}
