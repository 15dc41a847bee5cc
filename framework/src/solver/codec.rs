//! How positions are stored. Either way they are compared in full, never by their hash.

use std::hash::{Hash, Hasher};

use crate::game::Game;

const BROKEN_KEY: &str = "key and with_key must work for every unfinished position, or for none";

pub(super) trait Codec<G>: Send + Sync + 'static {
    type Key: Clone + Eq + Hash + Send + Sync;
    fn encode(game: &G) -> Self::Key;
    fn decode(sibling: &G, key: &Self::Key) -> G;
    /// About how many bytes a key like this position's owns beyond its own size.
    fn heap_bytes(game: &G) -> usize;
}

/// The game's own 64-bit key.
pub(super) struct Compact;

impl<G: Game> Codec<G> for Compact {
    type Key = u64;

    #[inline]
    fn encode(game: &G) -> u64 {
        game.key().expect(BROKEN_KEY)
    }

    #[inline]
    fn decode(sibling: &G, &key: &u64) -> G {
        sibling.with_key(key).expect(BROKEN_KEY)
    }

    fn heap_bytes(_: &G) -> usize {
        0
    }
}

/// The position itself.
pub(super) struct Whole;

impl<G: Game> Codec<G> for Whole {
    type Key = G;

    fn encode(game: &G) -> G {
        game.clone()
    }

    fn decode(_: &G, key: &G) -> G {
        key.clone()
    }

    /// What a position feeds to a hasher is a fair measure of what it holds.
    fn heap_bytes(game: &G) -> usize {
        struct Measure(usize);
        impl Hasher for Measure {
            fn write(&mut self, bytes: &[u8]) {
                self.0 += bytes.len();
            }

            /// Every collection starts with its length, and costs an allocation.
            fn write_usize(&mut self, _: usize) {
                self.0 += 32;
            }

            fn finish(&self) -> u64 {
                self.0 as u64
            }
        }
        let mut measure = Measure(0);
        if std::mem::needs_drop::<G>() {
            game.hash(&mut measure);
        }
        measure.0
    }
}
