//! Who is on whose side in a recorded game, and who won. It needs no plugin.

use framework::Record;

/// How a game is scored.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Sides {
    /// Each seat's team.
    pub(crate) teams: Vec<usize>,
    pub(crate) is_for_points: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fate {
    Win,
    Draw,
    Loss,
}

impl Sides {
    pub(crate) fn of(record: &Record) -> Self {
        let seats = record.players.len();
        Self {
            teams: (record.teams.clone()).unwrap_or_else(|| (0..seats).collect()),
            is_for_points: record.points || seats == 1,
        }
    }

    /// The sole best payoff wins. With no rival there is only the common goal, if that.
    pub(crate) fn fate_by(&self, payoffs: &[f64], seat: usize) -> Option<Fate> {
        let rivals = (0..payoffs.len()).filter(|&other| self.teams[other] != self.teams[seat]);
        let best_rival = rivals.map(|rival| payoffs[rival]).reduce(f64::max);
        Some(match (payoffs[seat], best_rival) {
            (_, None) if self.is_for_points => return None,
            (1.0, None) => Fate::Win,
            (0.0, None) => Fate::Loss,
            (own, Some(rival)) if own > rival => Fate::Win,
            (own, Some(rival)) if own < rival => Fate::Loss,
            _ => Fate::Draw,
        })
    }

    /// As [`Sides::fate_by`], but a forfeit is a loss whatever the points.
    pub(crate) fn fate(&self, record: &Record, seat: usize) -> Option<Fate> {
        let fate = self.fate_by(record.payoffs.as_ref()?, seat);
        match forfeiter(record) {
            Some(loser) if self.teams[loser] == self.teams[seat] => Some(Fate::Loss),
            _ => fate,
        }
    }
}

/// The seat that forfeited, if one did.
pub(crate) fn forfeiter(record: &Record) -> Option<usize> {
    record.end.filter(|end| end.is_forfeit())?;
    let has_nothing = || {
        record
            .payoffs
            .as_ref()?
            .iter()
            .position(|&payoff| payoff == 0.0)
    };
    record.forfeited.or_else(has_nothing)
}
