//! Chooses and makes the strategies that suit a search, for a command and the library alike.

use std::time::Duration;

use super::schedule::Size;
use super::source::Source;
use super::strategies::{DictionaryCases, Guided, Means, Objective, Optimiser, Reaching};
use super::{Aids, Plan, Search};
use crate::engine::guide::{Dictionary, Tracer};
use crate::engine::judge::{Judge, ReferenceTimeout};
use crate::engine::monitor::Monitor;

/// With no count as large as this, there are no smaller sizes to see a cost grow over.
const LEAST_GROWING_COUNT: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// A failure, by every strategy that the plan allows.
    Failure,
    /// A failure, by the strategies that learn from earlier cases, with no numbered ones.
    FailureByFeedback,
    /// The slowest input.
    Slowest,
}

/// What is known of the solution, and what is wanted of it.
pub struct Target<'a, I> {
    pub judge: &'a dyn Judge<I>,
    pub goal: Goal,
    pub tracer: Option<&'a dyn Tracer<I>>,
    pub dictionary: Dictionary,
    /// The inputs that the guided strategy starts from.
    pub corpus: Vec<I>,
    /// Whether a large answer may show anything: it is compared, or a sanitizer sees it overflow.
    pub seeks_large_answers: bool,
    pub is_answer_free: bool,
    /// Counting steps needs no answer, so a second search of a run would only repeat the first's.
    pub counts_steps: bool,
    pub time_limit: Option<Duration>,
}

impl<'a, I> Target<'a, I> {
    pub fn new(judge: &'a dyn Judge<I>, goal: Goal) -> Self {
        Self {
            judge,
            goal,
            tracer: None,
            dictionary: Dictionary::default(),
            corpus: Vec::new(),
            seeks_large_answers: true,
            is_answer_free: false,
            counts_steps: true,
            time_limit: None,
        }
    }
}

/// Lends `work` a search, and the strategies that it may ask about afterwards.
pub fn with_search<I: Clone + Send + Sync, R>(
    source: Source<I>,
    target: Target<I>,
    plan: Plan,
    monitor: &dyn Monitor,
    work: impl FnOnce(&mut Search<I>, Aids<I>) -> R,
) -> R {
    let Target { judge, goal, tracer, dictionary, corpus, .. } = target;
    let is_timed = plan.cases.is_none() && judge.is_costly();
    let (is_guided, is_slow) = match goal {
        Goal::Failure => {
            (is_timed && plan.size == Size::Mixed, is_timed && plan.size != Size::Small)
        }
        Goal::FailureByFeedback => (true, false),
        Goal::Slowest => (false, true),
    };
    // Each shard learns for itself, and must not come to the same cases.
    let seed = plan.seed.wrapping_add(plan.shard.index << 48);
    let guided = (is_guided && (source.editor.is_some() || tracer.is_some()))
        .then(|| Guided::new(source, tracer, dictionary, seed));
    if let Some(guided) = &guided {
        corpus.into_iter().for_each(|input| guided.adopt(input));
    }
    let reference_timeout =
        if goal == Goal::Slowest { ReferenceTimeout::None } else { ReferenceTimeout::Brief };
    let mut optimisers = Vec::new();
    if let Some(planner) = source.planner {
        let largest = planner.largest_count();
        let mut add = |objective, guided| {
            optimisers.push(Optimiser::new(
                objective,
                Means { planner, tracer, guided, seed, reference_timeout },
            ));
        };
        if is_slow {
            add(Objective::long_run(largest), None);
        }
        if is_slow && target.counts_steps && tracer.is_some() && largest >= LEAST_GROWING_COUNT {
            add(Objective::many_steps(largest), None);
        }
        if target.seeks_large_answers && guided.is_some() {
            add(Objective::large_answer(largest), guided.as_ref());
        }
    }
    let compares = goal == Goal::Failure && is_slow && !target.is_answer_free;
    let reaching = source.planner.filter(|_| compares).map(|planner| Reaching::new(planner, seed));
    let dictionary_cases = guided.as_ref().and_then(|it| DictionaryCases::new(source, it, seed));
    let aids = Aids {
        guided: guided.as_ref(),
        optimisers: &optimisers,
        reaching: reaching.as_ref(),
        dictionary_cases: dictionary_cases.as_ref(),
        are_alone: goal == Goal::FailureByFeedback
            || (goal == Goal::Slowest && !optimisers.is_empty()),
        time_limit: target.time_limit,
        is_answer_free: target.is_answer_free,
    };
    let plan = if goal == Goal::Slowest { Plan { size: Size::Max, ..plan } } else { plan };
    work(&mut Search::new(source, judge, plan, Aids { ..aids }, monitor), aids)
}
