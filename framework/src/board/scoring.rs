//! Who is on which team, and what they play for.

const MAX_SEATS_IN_TEAMS: usize = 32;
const MAX_TEAMS: usize = 16;

/// What [`Game::scoring`](crate::Game::scoring) returns. It is public, and fixed at set-up.
///
/// ```
/// use framework::Scoring;
///
/// let partners = Scoring::for_the_win().teams([0, 1, 0, 1]);
/// assert_eq!(partners.team_of(3), 1);
/// let chips = Scoring::zero_sum(-2);
/// assert!(chips.is_for_points());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoring {
    /// Four bits for each seat, so that searches can ask for it at no cost.
    teams: Option<u128>,
    /// The least score, in a game for points.
    least: Option<i64>,
    is_zero_sum: bool,
}

impl Scoring {
    /// The highest score wins, and a seat's payoff is its team's share of the win.
    /// If all are on one team, they win with any score above 0.
    #[inline]
    pub const fn for_the_win() -> Self {
        Self {
            teams: None,
            least: None,
            is_zero_sum: false,
        }
    }

    /// A seat's payoff is its score, which never ends below `least`. A forfeit gets that.
    #[inline]
    pub const fn for_points(least: i64) -> Self {
        Self {
            least: Some(least),
            ..Self::for_the_win()
        }
    }

    /// As [`Scoring::for_points`], where the teams' scores add up to 0, as chips won and lost do.
    #[inline]
    pub const fn zero_sum(least: i64) -> Self {
        Self {
            is_zero_sum: true,
            ..Self::for_points(least)
        }
    }

    /// Puts each seat in turn on a team, counted from 0. A seat's `score` is then its team's.
    ///
    /// # Panics
    /// With more than 32 seats or 16 teams.
    #[inline]
    #[must_use]
    pub fn teams(self, teams: impl IntoIterator<Item = usize>) -> Self {
        let packed = teams
            .into_iter()
            .enumerate()
            .fold(0, |packed, (seat, team)| {
                assert!(
                    seat < MAX_SEATS_IN_TEAMS && team < MAX_TEAMS,
                    "a game with teams has up to 32 seats and 16 teams"
                );
                packed | (team as u128) << (4 * seat)
            });
        Self {
            teams: Some(packed),
            ..self
        }
    }

    /// A seat's team. Without teams, each seat is its own.
    #[inline]
    pub fn team_of(&self, seat: usize) -> usize {
        self.teams.map_or(seat, |teams| {
            teams.unbounded_shr(4 * seat as u32) as usize % MAX_TEAMS
        })
    }

    /// How many teams a game with this many seats has.
    #[inline]
    pub fn team_count(&self, seats: usize) -> usize {
        match self.teams {
            None => seats,
            Some(_) => (0..seats)
                .map(|seat| self.team_of(seat) + 1)
                .fold(0, usize::max),
        }
    }

    /// Whether a payoff is a score, and not a share of the win.
    #[inline]
    pub fn is_for_points(&self) -> bool {
        self.least.is_some()
    }

    /// Whether the teams' scores are said to add up to 0.
    #[inline]
    pub fn is_zero_sum(&self) -> bool {
        self.is_zero_sum
    }

    /// The lowest seat of each team, which stands for it.
    #[inline]
    pub(crate) fn captains(self, seats: usize) -> impl Iterator<Item = usize> {
        (0..seats).filter(move |&seat| {
            self.teams.is_none() || (0..seat).all(|other| self.team_of(other) != self.team_of(seat))
        })
    }

    #[inline]
    pub(crate) fn payoff(self, seats: usize, seat: usize, score: impl Fn(usize) -> i64) -> f64 {
        let own = score(seat);
        if self.is_for_points() {
            return own as f64;
        } else if self.team_count(seats) == 1 {
            return f64::from(own > 0);
        }
        let (mut is_beaten, mut level) = (false, 0_u32);
        for score in self.captains(seats).map(score) {
            is_beaten |= score > own;
            level += u32::from(score == own);
        }
        f64::from(!is_beaten) / f64::from(level.max(1))
    }

    /// What a seat gets from a game that is stopped as endless.
    pub(crate) fn endless_payoff(self, seats: usize, score: impl Fn() -> i64) -> f64 {
        match self.team_count(seats) {
            _ if self.is_for_points() => score() as f64,
            1 => 0.0,
            teams => 1.0 / teams as f64,
        }
    }

    /// What a seat with this score so far gets when `loser` forfeits.
    pub(crate) fn forfeit_payoff(
        self,
        seats: usize,
        loser: usize,
        seat: usize,
        score: impl Fn() -> i64,
    ) -> f64 {
        let rivals = (self.team_count(seats) - 1) as f64;
        match self.least {
            least if self.team_of(seat) == self.team_of(loser) => least.unwrap_or(0) as f64,
            Some(least) if self.is_zero_sum => 0.0 - least as f64 / rivals,
            Some(_) => score() as f64,
            None => 1.0 / rivals,
        }
    }

    /// What is wrong with a finished game's payoffs, if anything.
    pub(crate) fn fault_in(self, payoffs: &[f64]) -> Option<&'static str> {
        let seats = payoffs.len();
        let total: f64 = self.captains(seats).map(|seat| payoffs[seat]).sum();
        let team_agrees = |captain: usize| {
            (0..seats).all(|seat| {
                self.team_of(seat) != self.team_of(captain) || payoffs[seat] == payoffs[captain]
            })
        };
        let are_shares = payoffs.iter().all(|payoff| (0.0..=1.0).contains(payoff));
        match self.least {
            _ if !payoffs.iter().all(|payoff| payoff.is_finite()) => Some("are not numbers"),
            _ if seats == 1 => None,
            _ if self.teams.is_some() && !self.captains(seats).all(team_agrees) => {
                Some("differ within a team")
            }
            Some(least) if payoffs.iter().any(|&payoff| payoff < least as f64) => {
                Some("go below the least that `scoring` states")
            }
            Some(_) if self.is_zero_sum && total.abs() > 1e-9 => Some("do not add up to 0"),
            None if !are_shares || (self.team_count(seats) > 1 && (total - 1.0).abs() > 1e-9) => {
                Some("are not shares that add up to 1")
            }
            _ => None,
        }
    }
}
