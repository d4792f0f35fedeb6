//! Checks that the tests of every grid problem run.

use crate::Stress;
use crate::problems::batch::Batch;
use crate::task::{Solution, Task};

pub(crate) fn assert_solvers_agree<P: Batch>(problem: &P, seed: u64, cases: u64) {
    for solution in [Solution::Fast, Solution::Naive] {
        let judge = problem.judge(solution).unwrap();
        if let Some(found) = Stress::new(problem).seed(seed).cases(cases).run(&*judge).unwrap() {
            panic!("{found}");
        }
    }
}
