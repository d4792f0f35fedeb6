//! Guesses at why a program failed, for mistakes that are not in its algorithm.

use super::run::Run;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Suspicions {
    /// A compiled program names an input file. It will fail to open it without a word.
    pub opens_a_file: bool,
}

impl Suspicions {
    /// Looks in the binary, since `#ifndef ONLINE_JUDGE` may have taken out what the source has.
    pub fn of_binary(binary: &[u8]) -> Self {
        let holds = |text: &[u8]| binary.windows(text.len()).any(|window| window == text);
        Self {
            opens_a_file: holds(b".txt\0")
                || (holds(b"freopen") && (holds(b".in\0") || holds(b".inp\0"))),
        }
    }

    pub fn hints(self, run: &Run) -> Vec<String> {
        let says = |signs: &[&str]| signs.iter().any(|sign| run.stderr.contains(sign));
        let mut hints = Vec::new();
        if self.opens_a_file
            || says(&["FileNotFound", "NoSuchFileException", "ENOENT", "No such file or directory"])
        {
            hints.push(
                "the program seems to open a file such as input.txt, but a judge gives the input on standard input \
                 and takes the answer from standard output; ONLINE_JUDGE is defined, if you want to keep both ways",
            );
        }
        if says(&["RecursionError"]) {
            hints.push(
                "Python stops at a depth of 1,000 unless the program calls sys.setrecursionlimit",
            );
        }
        if says(&["ModuleNotFoundError", "Cannot find module"]) {
            hints.push(
                "a module is not installed for this interpreter; --interpreter chooses another",
            );
        }
        hints.into_iter().map(str::to_owned).collect()
    }
}
