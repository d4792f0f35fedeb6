//! The same work for many items, on several threads.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;

/// Does `work` on several threads, and hands `take` the result for each item in turn, up to the first error.
pub(crate) fn in_order<I: Sync, R: Send, E: Send>(
    jobs: usize,
    items: &[I],
    work: impl Fn(&I) -> Result<R, E> + Sync,
    mut take: impl FnMut(R),
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    thread::scope(|scope| {
        let (sender, results) = mpsc::channel();
        for sender in vec![sender; jobs.clamp(1, items.len().max(1))] {
            let (next, work) = (&next, &work);
            scope.spawn(move || {
                let claimed = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
                claimed
                    .map_while(|at| Some((at, work(items.get(at)?))))
                    .all(|it| sender.send(it).is_ok())
            });
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (at, result) in results {
            early.insert(at, result);
            while let Some(result) = early.remove(&due) {
                take(result?);
                due += 1;
            }
        }
        Ok(())
    })
}

/// The same for work that cannot fail, with all its results.
pub(crate) fn each_in_parallel<I: Sync, R: Send>(
    jobs: usize,
    items: &[I],
    work: impl Fn(&I) -> R + Sync,
) -> Vec<R> {
    let mut results = Vec::new();
    let Ok(()) =
        in_order(jobs, items, |item| Ok::<_, Infallible>(work(item)), |it| results.push(it));
    results
}
