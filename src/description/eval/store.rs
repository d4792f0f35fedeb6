//! State that holds many values: sets, multisets and arrays, with changes that can be taken back.

use std::collections::HashMap;

use foldhash::fast::RandomState;

use crate::description::ir::Slot;

/// A member of a set, or an index of an array.
pub(crate) type Entry = Vec<i128>;

#[derive(Default)]
pub(super) struct Store {
    /// Each entry's value, or how often it is a member, and its place in `entries`.
    pub values: HashMap<Entry, (i128, usize), RandomState>,
    pub entries: Vec<Entry>,
    /// In an array, the value of the items that have no entry.
    pub rest: Option<i128>,
}

enum Undo {
    Entry(Slot, Entry, Option<i128>),
    Whole(Slot, Option<Store>),
}

#[derive(Default)]
pub(crate) struct Stores {
    pub(super) all: HashMap<Slot, Store, RandomState>,
    log: Vec<Undo>,
}

impl Store {
    /// Sets an entry or takes it out, and returns what it was.
    pub(super) fn put(&mut self, entry: &Entry, value: Option<i128>) -> Option<i128> {
        let Some(value) = value else {
            let (old, place) = self.values.remove(entry)?;
            self.entries.swap_remove(place);
            if let Some(moved) =
                self.entries.get(place).and_then(|moved| self.values.get_mut(moved))
            {
                moved.1 = place;
            }
            return Some(old);
        };
        if let Some((old, _)) = self.values.get_mut(entry) {
            return Some(std::mem::replace(old, value));
        }
        self.values.insert(entry.clone(), (value, self.entries.len()));
        self.entries.push(entry.clone());
        None
    }
}

impl Stores {
    pub fn changes(&self) -> usize {
        self.log.len()
    }

    /// Takes back all but the first so many changes.
    pub fn keep(&mut self, changes: usize) {
        while self.log.len() > changes {
            match self.log.pop() {
                Some(Undo::Entry(slot, entry, old)) => {
                    self.all.entry(slot).or_default().put(&entry, old);
                }
                Some(Undo::Whole(slot, old)) => {
                    drop(self.all.insert(slot, old.unwrap_or_default()))
                }
                None => {}
            }
        }
    }

    pub fn members(&self, slot: Slot) -> &[Entry] {
        self.all.get(&slot).map_or(&[], |store| &store.entries)
    }

    pub fn get(&self, slot: Slot, entry: &Entry) -> Option<i128> {
        self.all.get(&slot)?.values.get(entry).map(|(value, _)| *value)
    }

    pub(super) fn put(&mut self, slot: Slot, entry: Entry, value: Option<i128>) {
        let old = self.all.entry(slot).or_default().put(&entry, value);
        self.log.push(Undo::Entry(slot, entry, old));
    }

    pub(super) fn replace(&mut self, slot: Slot, store: Store) {
        self.log.push(Undo::Whole(slot, self.all.insert(slot, store)));
    }
}
