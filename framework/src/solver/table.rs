//! The search's memory of proven bounds. It may forget, but it never confuses two positions.

use std::hash::Hash;
use std::num::NonZeroU8;
use std::sync::{Mutex, PoisonError};

use crate::support::cache::{on_huge_pages, prefetch};
use crate::support::hash::quick_hash_of;

const FIRST_BUCKETS: usize = 1 << 9;
/// Beyond this a table outgrows the caches, and forgetting small results is cheaper than growing.
const CHEAP_BUCKETS: usize = 1 << 17;
const SLOTS: usize = 3;
/// A search that has overwritten its table this often is repeating itself, and would not end soon.
const MAX_TURNOVER: u64 = 64;

/// What is known of a position.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) low: i16,
    pub(super) high: i16,
    /// The place in its list of a move that has done well.
    pub(super) best: u8,
}

impl Bounds {
    pub(super) const NONE: Self = Self {
        low: -i16::MAX,
        high: i16::MAX,
        best: 0,
    };
}

struct Slot<K> {
    key: K,
    bounds: Bounds,
    /// The logarithm of the work that it saves.
    worth: NonZeroU8,
}

/// Threads never wait for its lock: to them, a bucket that is in use has forgotten.
#[repr(align(64))]
pub(super) struct Bucket<K>(Mutex<[Option<Slot<K>>; SLOTS]>);

pub(super) struct Table<K> {
    buckets: Vec<Bucket<K>>,
    max_buckets: usize,
}

impl<K: Eq + Hash> Table<K> {
    pub(super) fn new(memory: usize, heap_bytes_per_key: usize) -> Self {
        // Growing holds the old table beside the new one, which is twice its size.
        let fitting = memory / (size_of::<Bucket<K>>() * 3 / 2 + SLOTS * heap_bytes_per_key);
        let max_buckets = 1 << fitting.max(1).ilog2();
        Self {
            buckets: empty_buckets(FIRST_BUCKETS.min(max_buckets)),
            max_buckets,
        }
    }

    /// How many entries one problem may store before the table must grow. A small one is faster.
    pub(super) fn patience(&self) -> u64 {
        let times_over = match self.buckets.len() {
            length if length == self.max_buckets => MAX_TURNOVER,
            ..CHEAP_BUCKETS => 1,
            _ => 4,
        };
        times_over * (SLOTS * self.buckets.len()) as u64
    }

    /// Doubles the table, and says whether it could.
    #[cold]
    pub(super) fn grow(&mut self) -> bool {
        if self.buckets.len() == self.max_buckets {
            return false;
        }
        let larger = empty_buckets(2 * self.buckets.len());
        for Bucket(slots) in std::mem::replace(&mut self.buckets, larger) {
            for slot in slots
                .into_inner()
                .unwrap_or_else(PoisonError::into_inner)
                .into_iter()
                .flatten()
            {
                self.bucket(&slot.key).insert(slot);
            }
        }
        true
    }

    /// The place for a position, which starts on its way from memory.
    #[inline(always)]
    pub(super) fn bucket(&self, key: &K) -> &Bucket<K> {
        let mixed = quick_hash_of(key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bucket =
            &self.buckets[((u128::from(mixed) * self.buckets.len() as u128) >> 64) as usize];
        prefetch(bucket);
        bucket
    }
}

impl<K: Eq> Bucket<K> {
    #[inline(always)]
    pub(super) fn bounds(&self, key: &K) -> Bounds {
        let Ok(slots) = self.0.try_lock() else {
            return Bounds::NONE;
        };
        let found = slots.iter().flatten().find(|slot| slot.key == *key);
        found.map_or(Bounds::NONE, |slot| slot.bounds)
    }

    #[inline(always)]
    pub(super) fn narrow(&self, key: K, bounds: Bounds, work: u64) {
        let worth = NonZeroU8::MIN.saturating_add((work | 1).ilog2() as u8);
        self.insert(Slot { key, bounds, worth });
    }

    #[inline(always)]
    fn insert(&self, new: Slot<K>) {
        let Ok(mut slots) = self.0.try_lock() else {
            return;
        };
        if let Some(old) = slots.iter_mut().flatten().find(|old| old.key == new.key) {
            old.bounds = Bounds {
                low: old.bounds.low.max(new.bounds.low),
                high: old.bounds.high.min(new.bounds.high),
                best: new.bounds.best,
            };
            old.worth = old.worth.max(new.worth);
            return;
        }
        let rank = |place: usize| {
            slots[place]
                .as_ref()
                .map_or(0, |slot| usize::from(slot.worth.get()))
                * SLOTS.next_power_of_two()
                + place
        };
        let cheapest =
            (0..SLOTS).map(rank).fold(usize::MAX, usize::min) % SLOTS.next_power_of_two();
        slots[cheapest] = Some(new);
    }
}

fn empty_buckets<K>(count: usize) -> Vec<Bucket<K>> {
    let mut buckets = on_huge_pages(count);
    buckets.resize_with(count, || Bucket(Mutex::new([const { None }; SLOTS])));
    buckets
}
