//! The transposition table, keyed by the game's own `Hash`.

const FIRST_SLOTS: usize = 1 << 10;

/// How a stored value relates to the true one.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Bound {
    /// The slot is empty.
    #[default]
    None,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Entry {
    pub(super) hash: u64,
    pub(super) value: i32,
    /// The best move's place in the list from `search_moves`.
    pub(super) best: u16,
    pub(super) depth: u8,
    pub(super) bound: Bound,
}

/// Starts small and doubles as it fills: a short search then pays for no more than it uses.
pub(super) struct Table {
    slots: Vec<Entry>,
    filled: usize,
    max_slots: usize,
}

impl Table {
    pub(super) fn new(memory: usize) -> Self {
        let max_slots = memory / size_of::<Entry>();
        Self {
            slots: vec![Entry::default(); FIRST_SLOTS],
            filled: 0,
            max_slots,
        }
    }

    #[inline]
    fn place(&self, hash: u64) -> usize {
        hash as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub(super) fn get(&self, hash: u64) -> Option<Entry> {
        Some(self.slots[self.place(hash)])
            .filter(|entry| entry.hash == hash && entry.bound != Bound::None)
    }

    #[inline]
    pub(super) fn put(&mut self, entry: Entry) {
        let place = self.place(entry.hash);
        self.filled += usize::from(self.slots[place].bound == Bound::None);
        self.slots[place] = entry;
        if self.filled > self.slots.len() / 2 && 2 * self.slots.len() <= self.max_slots {
            self.double();
        }
    }

    #[cold]
    fn double(&mut self) {
        let half = self.slots.len();
        self.slots.resize(2 * half, Entry::default());
        for place in 0..half {
            let new_place = self.place(self.slots[place].hash);
            self.slots.swap(place, new_place);
        }
    }
}
