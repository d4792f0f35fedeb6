//! Takes an input of several tests apart, and puts tests together again.

use arbitrary::Unstructured;

use super::model::{Node, Sequence, TOP};
use super::{Description, Document, print};
use crate::{Problem, Scale};

/// What statements call the number of tests. Only the name can tell tests, which are independent,
/// from queries or the rows of one table, which are not.
const COUNT_NAMES: [&str; 10] =
    ["t", "tc", "tt", "tests", "cases", "testcases", "ntests", "numtests", "numcases", "testcount"];

impl Description {
    /// The text of each test; none unless the input is a count of tests and then those tests.
    pub fn tests(&self, input: &Document) -> Vec<String> {
        let Some(tests) = self.sequence_of_tests() else { return Vec::new() };
        let passes = self.model.passes(tests, &input.tape, 1);
        passes.map(|pass| print::print(&self.model, tests.body, &input.tape, pass.start)).collect()
    }

    /// The input that holds these tests, if it is valid.
    pub fn join(&self, tests: &[&str]) -> Option<String> {
        let input = self.parse(&format!("{}\n{}", tests.len(), tests.concat())).ok()?;
        Some(self.print(&input))
    }

    /// A test that is as small as any.
    pub fn simplest_test(&self) -> Option<String> {
        let input = self.generate(&mut Unstructured::new(&[]), Scale::within(0)).ok()?;
        self.tests(&input).into_iter().next()
    }

    fn sequence_of_tests(&self) -> Option<&Sequence> {
        let model = &self.model;
        let is_printed = |node: &&Node| {
            matches!(node, Node::Field(_) | Node::Literal(_) | Node::Sequence(_) | Node::Choice(_))
        };
        let printed: Vec<_> = model.blocks[TOP].nodes.iter().filter(is_printed).collect();
        let [Node::Field(count), Node::Sequence(id)] = printed[..] else { return None };
        let name = model.vars[*count].name.as_ref()?.to_lowercase().replace('_', "");
        let sequence = &model.sequences[*id];
        (COUNT_NAMES.contains(&name.as_str()) && sequence.lever == Some(*count)).then_some(sequence)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tests_of(source: &str, input: &str) -> Vec<String> {
        let description = Description::compile(source).unwrap();
        description.tests(&description.parse(input).unwrap())
    }

    #[test]
    fn only_tests_are_taken_apart() {
        let source = "T: 1..9\nrepeat T {\n  n: 1..5\n  array(n, 1..9)\n}\nrequire sum(n) <= 5";
        assert_eq!(tests_of(source, "2 1 7 2 8 9"), ["1\n7\n", "2\n8 9\n"]);
        assert!(tests_of("Q: 1..9\nrepeat Q { 1..9 }", "2 7 8").is_empty());
        assert!(tests_of("T: 1..9, K: 1..9\nrepeat T { 1..9 }", "2 3 7 8").is_empty());
    }

    #[test]
    fn tests_are_joined_only_into_a_valid_input() {
        let source = "T: 1..9\nrepeat T {\n  n: 1..5\n}\nrequire sum(n) <= 5";
        let description = Description::compile(source).unwrap();
        assert_eq!(description.join(&["2\n", "3\n"]).as_deref(), Some("2\n2\n3\n"));
        assert_eq!(description.join(&["3\n", "3\n"]), None);
    }
}
