//! Players that wait between games, so that a slow start is paid for once.

use std::sync::{Mutex, MutexGuard, PoisonError};

use framework::{AnyPlayer, ErrorKind, Referee, Result};

use super::entrant::Entrant;

pub(super) struct Pool<'a> {
    entrants: &'a [Entrant],
    /// The idle players of each entrant.
    idle: Mutex<Vec<Vec<AnyPlayer>>>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(entrants: &'a [Entrant]) -> Self {
        Self {
            entrants,
            idle: Mutex::new(entrants.iter().map(|_| Vec::new()).collect()),
        }
    }

    /// A player of this entrant, ready for a seat.
    pub(super) fn seat(&self, entrant: usize, game: &Referee, seat: usize) -> Result<AnyPlayer> {
        loop {
            let waiting = self.idle()[entrant].pop();
            let seated = match waiting {
                Some(mut player) => game.seat_again(player.as_mut(), seat).map(|()| player),
                None => game.seat(&self.entrants[entrant].player, seat),
            };
            match seated {
                Err(error) if error.kind() == ErrorKind::System && self.dismiss_one() => {}
                seated => return seated,
            }
        }
    }

    pub(super) fn put_back(&self, entrant: usize, player: AnyPlayer) {
        if player.reusable() {
            self.idle()[entrant].push(player);
        }
    }

    /// Frees an idle engine's threads and file handles, and says whether there was one.
    fn dismiss_one(&self) -> bool {
        let mut idle = self.idle();
        let engines =
            (idle.iter_mut().zip(self.entrants)).filter(|(_, entrant)| entrant.is_engine());
        let fullest = engines
            .map(|(players, _)| players)
            .max_by_key(|players| players.len());
        // It ends under the lock, so that no other thread gives up while room is being made.
        fullest.and_then(Vec::pop).is_some()
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Vec<AnyPlayer>>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
