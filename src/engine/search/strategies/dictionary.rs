//! The dictionary strategy: small random cases whose strings are made of what the sources spell out. A
//! problem about two letters of 26 is hardly tested by any others.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::Rng;

use super::table::Row;
use super::{Bench, Entry, Guided, Naming, Need, Strategy};
use crate::base::draw;
use crate::engine::guide::Editor;
use crate::engine::search::schedule;
use crate::engine::search::scheduler::Demand;
use crate::engine::search::source::Source;
use crate::{Error, Scale};

const REACHES: std::ops::RangeInclusive<u64> = 6..=40;
const SALT: u64 = 0x73_7065_6c74;

pub struct DictionaryCases<'a, I> {
    source: Source<'a, I>,
    editor: &'a dyn Editor<I>,
    guided: &'a Guided<'a, I>,
    seed: u64,
    turns: AtomicU64,
}

impl<'a, I> DictionaryCases<'a, I> {
    /// `None` unless the sources single out some letters of the input.
    pub fn new(source: Source<'a, I>, guided: &'a Guided<'a, I>, seed: u64) -> Option<Self> {
        let editor = source.editor.filter(|editor| editor.is_singled_out(&guided.dictionary))?;
        Some(Self { source, editor, guided, seed, turns: AtomicU64::new(0) })
    }
}

impl<I: Clone + Send + Sync> Strategy<I> for DictionaryCases<'_, I> {
    fn row(&self) -> Row {
        Row::Dictionary
    }

    fn demand(&self) -> Demand {
        Demand { is_broad: true, ..Demand::CHEAP }
    }

    fn claim(&self) -> Option<u64> {
        Some(self.turns.fetch_add(1, Relaxed))
    }

    fn play(&self, turn: u64, bench: &mut dyn Bench<I>) -> Result<(), Error> {
        let mut rng = draw::stream(self.seed ^ SALT, turn);
        let scale = Scale::within(rng.random_range(REACHES));
        let drawn = schedule::generate(self.source.problem, scale, &mut rng)?;
        let Some(input) = self.editor.respell(&drawn, &self.guided.dictionary, &mut rng) else {
            return Ok(());
        };
        let route = || "strings of the letters that the sources name".to_owned();
        let entry = Entry { need: Need::Optional, ..Entry::new(Naming::Route(&route)) };
        if let Some(pass) = bench.judge(&input, entry)? {
            self.guided.notice(&input, pass, None);
        }
        Ok(())
    }
}
