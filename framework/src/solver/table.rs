//! The search's memory of proven bounds. It may forget, but it never confuses two positions.

use std::hash::Hash;
use std::num::NonZeroU8;

use crate::support::hash::hash_of;

const FIRST_BUCKETS: usize = 1 << 10;
/// Beyond this a table outgrows the caches, and forgetting small results is cheaper than growing.
const CHEAP_BUCKETS: usize = 1 << 18;

struct Slot<K> {
    key: K,
    low: i16,
    high: i16,
    /// The logarithm of the work that it saves.
    worth: NonZeroU8,
}

/// The entry that saves the most work, and the newest.
#[repr(align(32))]
struct Bucket<K>([Option<Slot<K>>; 2]);

pub(super) struct Table<K> {
    buckets: Vec<Bucket<K>>,
    max_buckets: usize,
    /// How many entries the present problem has stored.
    stores: u64,
}

impl<K: Eq + Hash> Table<K> {
    pub(super) fn new(memory: usize, heap_bytes_per_key: usize) -> Self {
        // Growing holds the old table beside the new one, which is twice its size.
        let fitting = memory / (size_of::<Bucket<K>>() * 3 / 2 + 2 * heap_bytes_per_key);
        let max_buckets = 1 << fitting.max(1).ilog2();
        Self {
            buckets: empty_buckets(FIRST_BUCKETS.min(max_buckets)),
            max_buckets,
            stores: 0,
        }
    }

    /// Starts a new problem. The table grows only for one that needs it: a small one is faster.
    pub(super) fn restart(&mut self) {
        self.stores = 0;
    }

    /// How many times over the present problem has filled the largest table allowed.
    pub(super) fn turnover(&self) -> u64 {
        self.stores / (2 * self.max_buckets as u64)
    }

    #[inline]
    fn place(&self, key: &K) -> usize {
        hash_of(key) as usize & (self.buckets.len() - 1)
    }

    /// The least and the most that a position is known to be worth.
    #[inline]
    pub(super) fn bounds(&self, key: &K) -> (i16, i16) {
        let mut slots = self.buckets[self.place(key)].0.iter().flatten();
        slots
            .find(|slot| slot.key == *key)
            .map_or((-i16::MAX, i16::MAX), |slot| (slot.low, slot.high))
    }

    #[inline]
    pub(super) fn narrow(&mut self, key: K, (low, high): (i16, i16), work: u64) {
        self.stores += 1;
        let patience = if self.buckets.len() < CHEAP_BUCKETS {
            2
        } else {
            16
        };
        if self.stores > patience * self.buckets.len() as u64
            && self.buckets.len() < self.max_buckets
        {
            self.double();
        }
        let worth = NonZeroU8::MIN.saturating_add((work | 1).ilog2() as u8);
        self.insert(Slot {
            key,
            low,
            high,
            worth,
        });
    }

    #[inline]
    fn insert(&mut self, new: Slot<K>) {
        let place = self.place(&new.key);
        let slots = &mut self.buckets[place].0;
        if let Some(old) = slots.iter_mut().flatten().find(|old| old.key == new.key) {
            (old.low, old.high) = (old.low.max(new.low), old.high.min(new.high));
            old.worth = old.worth.max(new.worth);
        } else if slots[0].as_ref().is_none_or(|kept| kept.worth <= new.worth) {
            slots[1] = slots[0].replace(new).or(slots[1].take());
        } else {
            slots[1] = Some(new);
        }
    }

    #[cold]
    fn double(&mut self) {
        let larger = empty_buckets(2 * self.buckets.len());
        for Bucket(slots) in std::mem::replace(&mut self.buckets, larger) {
            slots
                .into_iter()
                .flatten()
                .for_each(|slot| self.insert(slot));
        }
    }
}

fn empty_buckets<K>(count: usize) -> Vec<Bucket<K>> {
    (0..count).map(|_| Bucket([None, None])).collect()
}
