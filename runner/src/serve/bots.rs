//! The bots that a page may seat, and their limits. The page gives only a name and a time.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use framework::registry::{self, PlayerEntry};
use framework::{AnyMove, AnyPlayer, Error, Limits, OptionKind, PlayerSetup, Referee, Result};

use crate::support::seats;

pub(super) const MAX_THINKING: Duration = Duration::from_secs(5);
const MEMORY: &str = "256MiB";
/// Bots that think at the same time.
pub(super) const MAX_THINKERS: usize = 2;
/// Bots that keep their tree or table between moves.
const MAX_RESTING: usize = 2;

pub(super) fn offered() -> Result<Vec<&'static PlayerEntry>> {
    Ok(registry::players()?
        .into_iter()
        .filter(|entry| seats::is_self_contained(entry))
        .collect())
}

/// The player with this bare name, within the server's limits.
pub(super) fn player(name: &str, ms: u64) -> Result<PlayerSetup> {
    if !(1..=MAX_THINKING.as_millis()).contains(&ms.into()) {
        return Err(Error::new(format!(
            "a bot may think for 1 to {} ms",
            MAX_THINKING.as_millis()
        )));
    }
    let entry = offered()?
        .into_iter()
        .find(|entry| entry.info().name() == name);
    let entry = entry.ok_or_else(|| {
        Error::new(format!(
            "\"{name:.40}\" is not a player that the page can seat"
        ))
    })?;
    let limits =
        entry
            .options()
            .into_iter()
            .filter_map(|option| match (option.name, option.kind) {
                (name, OptionKind::Memory) => Some(format!("{name}={MEMORY}")),
                ("ms", OptionKind::Number(range)) if range.contains(&ms.cast_signed()) => {
                    Some(format!("ms={ms}"))
                }
                _ => None,
            });
    PlayerSetup::parse(
        format!("{name}:{}", limits.collect::<Vec<String>>().join(",")).trim_end_matches(':'),
    )
}

/// The bots that moved last, each with its game's id and its settings.
#[derive(Default)]
pub(super) struct Resting(Mutex<Vec<((String, String), AnyPlayer)>>);

impl Resting {
    /// What `player` would play. A failure is no forfeit here: the person can seat another bot.
    pub(super) fn choose(
        &self,
        id: &str,
        player: &PlayerSetup,
        referee: &Referee,
    ) -> Result<AnyMove> {
        let lock = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let (key, game) = (
            (id.to_owned(), format!("{:?} {player}", referee.turn())),
            referee.position(),
        );
        let rested = lock().extract_if(.., |(other, _)| *other == key).next();
        let mut bot = rested.map_or_else(|| player.seat(game), |(_, bot)| Ok(bot))?;
        let mut limits = Limits::default();
        limits.time = Some(MAX_THINKING);
        let mv = referee.consult(bot.as_mut(), limits)?.mv;
        let mut resting = lock();
        resting.insert(0, (key, bot));
        resting.truncate(MAX_RESTING);
        Ok(mv)
    }
}
