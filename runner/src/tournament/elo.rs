//! Elo ratings with 95% intervals, fitted to all pairings at once by maximum likelihood.

pub(crate) const Z_95: f64 = 1.959_963_984_540_054;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// One player's results against another. Two games with the same opening are not independent, so
/// they count as one pair.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Duel {
    /// How many games on their own scored 0, ½ and 1.
    pub(crate) singles: [u64; 3],
    /// How many pairs scored 0, ½, 1, 1½ and 2.
    pub(crate) pairs: [u64; 5],
}

impl Duel {
    /// Adds a game. If its `twin` was added before, the two become a pair.
    pub(crate) fn add(&mut self, half_points: usize, twin: Option<usize>) {
        match twin {
            Some(twin) => {
                self.singles[twin] -= 1;
                self.pairs[twin + half_points] += 1;
            }
            None => self.singles[half_points] += 1,
        }
    }

    pub(crate) fn reversed(mut self) -> Self {
        self.singles.reverse();
        self.pairs.reverse();
        self
    }

    /// Each kind of sample: how many there are, its games, and its points.
    fn samples(self) -> impl Iterator<Item = (f64, f64, f64)> {
        let kind = |games: f64| {
            move |(halves, count): (usize, u64)| (count as f64, games, halves as f64 / 2.0)
        };
        (self.singles.into_iter().enumerate().map(kind(1.0)))
            .chain(self.pairs.into_iter().enumerate().map(kind(2.0)))
    }

    fn games(self) -> f64 {
        self.samples().map(|(count, games, _)| count * games).sum()
    }

    fn points(self) -> f64 {
        self.samples()
            .map(|(count, _, points)| count * points)
            .sum()
    }

    pub(crate) fn score(self) -> Option<f64> {
        (self.games() > 0.0).then(|| self.points() / self.games())
    }

    /// The variance of the total points, if each game is expected to score `expected`.
    fn variance(self, expected: f64) -> f64 {
        self.samples()
            .map(|(count, games, points)| count * (points - games * expected).powi(2))
            .sum()
    }
}

/// A figure is `None` where the games do not bound it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rating {
    pub(crate) elo: Option<f64>,
    pub(crate) low: Option<f64>,
    pub(crate) high: Option<f64>,
}

pub(crate) fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

fn elo_of(score: f64) -> Option<f64> {
    Some(ELO_PER_LOGIT * (score / (1.0 - score)).ln()).filter(|elo| elo.is_finite())
}

/// Rates players from `duels[player][rival]`. Of two, the second is fixed at 0; of more, the average.
pub(crate) fn rate(duels: &[Vec<Duel>]) -> Vec<Rating> {
    if let [first, _] = duels {
        return rate_two(first[1]).to_vec();
    }
    let mut ratings = vec![Rating::default(); duels.len()];
    let rated = comparable(duels);
    if rated.len() > 1 {
        let among = |&player: &usize| rated.iter().map(|&rival| duels[player][rival]).collect();
        let duels: Vec<Vec<Duel>> = rated.iter().map(among).collect();
        rated
            .iter()
            .zip(fit(&duels))
            .for_each(|(&player, rating)| ratings[player] = rating);
    }
    ratings
}

fn rate_two(duel: Duel) -> [Rating; 2] {
    let Some(score) = duel.score().filter(|&score| elo_of(score).is_some()) else {
        return [Rating::default(); 2];
    };
    // If every sample is the same, the spread is unknown and not zero.
    let margin =
        Some(Z_95 * duel.variance(score).sqrt() / duel.games()).filter(|&margin| margin > 1e-12);
    let end = |sign: f64| elo_of(score + sign * margin?);
    let anchor = margin.map(|_| 0.0);
    [
        Rating {
            elo: elo_of(score),
            low: end(-1.0),
            high: end(1.0),
        },
        Rating {
            elo: Some(0.0),
            low: anchor,
            high: anchor,
        },
    ]
}

/// The largest group in which everyone has, through others, taken points off everyone.
/// Anyone else is infinitely far above or below it.
fn comparable(duels: &[Vec<Duel>]) -> Vec<usize> {
    let players = 0..duels.len();
    let mut reaches: Vec<Vec<bool>> = duels
        .iter()
        .map(|row| row.iter().map(|duel| duel.points() > 0.0).collect())
        .collect();
    for via in players.clone() {
        let onward = reaches[via].clone();
        for row in reaches.iter_mut().filter(|row| row[via]) {
            row.iter_mut()
                .zip(&onward)
                .for_each(|(reached, further)| *reached |= further);
        }
    }
    let group = |player: usize| {
        players
            .clone()
            .filter(|&other| reaches[player][other] && reaches[other][player])
            .collect()
    };
    players
        .clone()
        .rev()
        .map(group)
        .max_by_key(Vec::len)
        .unwrap_or_default()
}

/// Newton's method on the Bradley-Terry likelihood, with sandwich estimates for the intervals.
fn fit(duels: &[Vec<Duel>]) -> Vec<Rating> {
    let count = duels.len();
    let mut elos = vec![0.0; count];
    let mut inverse = Vec::new();
    for _ in 0..200 {
        // The constant makes the matrix invertible, and holds the average at 0.
        let mut information = vec![vec![1.0; count]; count];
        let mut surplus = vec![0.0; count];
        for (player, rival) in ordered_pairs(count) {
            let (duel, expected) = (
                duels[player][rival],
                expected_score(elos[player] - elos[rival]),
            );
            let weight = duel.games() * expected * (1.0 - expected);
            surplus[player] += duel.points() - duel.games() * expected;
            information[player][player] += weight;
            information[player][rival] -= weight;
        }
        inverse = invert(information);
        let steps: Vec<f64> = inverse
            .iter()
            .map(|row| row.iter().zip(&surplus).map(|(a, b)| a * b).sum())
            .collect();
        let longest = steps
            .iter()
            .fold(0.0, |longest: f64, step| longest.max(step.abs()));
        elos.iter_mut()
            .zip(steps)
            .for_each(|(elo, step)| *elo += ELO_PER_LOGIT * step / longest.max(1.0));
        if longest < 1e-12 {
            break;
        }
    }
    let noise = |(a, b): (usize, usize)| {
        (
            a,
            b,
            duels[a][b].variance(expected_score(elos[a] - elos[b])),
        )
    };
    let noises: Vec<(usize, usize, f64)> = ordered_pairs(count)
        .filter(|(a, b)| a < b)
        .map(noise)
        .collect();
    let rating = |(&elo, influence): (&f64, &Vec<f64>)| {
        let variance: f64 = noises
            .iter()
            .map(|&(a, b, noise)| noise * (influence[a] - influence[b]).powi(2))
            .sum();
        let margin = Some(Z_95 * ELO_PER_LOGIT * variance.sqrt()).filter(|&margin| margin > 1e-6);
        Rating {
            elo: Some(elo),
            low: margin.map(|margin| elo - margin),
            high: margin.map(|margin| elo + margin),
        }
    };
    elos.iter().zip(&inverse).map(rating).collect()
}

fn ordered_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count)
        .flat_map(move |a| (0..count).map(move |b| (a, b)))
        .filter(|(a, b)| a != b)
}

/// Gauss-Jordan in place. The matrix is positive definite, so no pivot is zero.
fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[at]);
        let pivot = std::mem::replace(&mut pivot_row[at], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[at] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    fn singles(losses: u64, draws: u64, wins: u64) -> Duel {
        Duel {
            singles: [losses, draws, wins],
            ..Duel::default()
        }
    }

    fn table(count: usize, results: &[(usize, usize, Duel)]) -> Vec<Vec<Duel>> {
        let mut duels = vec![vec![Duel::default(); count]; count];
        for &(a, b, duel) in results {
            (duels[a][b], duels[b][a]) = (duel, duel.reversed());
        }
        duels
    }

    /// The values are those of fastchess's `elo_test.cpp`.
    #[rstest]
    #[case(singles(96, 111, 136), 40.70, 30.43)]
    #[case(Duel { pairs: [34, 54, 63, 64, 75], ..Duel::default() }, 55.58, 27.65)]
    fn two_players_match_the_reference(#[case] duel: Duel, #[case] elo: f64, #[case] margin: f64) {
        let duels = table(2, &[(0, 1, duel)]);
        let rating = rate(&duels)[0];
        assert!((rating.elo.unwrap() - elo).abs() < 0.01);
        assert!(((rating.high.unwrap() - rating.low.unwrap()) / 2.0 - margin).abs() < 0.01);
        // The general fit measures from the average, which halves both figures.
        let general = fit(&duels)[0];
        assert!((2.0 * general.elo.unwrap() - elo).abs() < 0.01);
        assert!((general.high.unwrap() - general.low.unwrap() - margin).abs() < 0.15);
    }

    #[test]
    fn odds_of_ten_to_one_are_400_elo_and_a_perfect_score_is_unrated() {
        let results = [
            (0, 1, singles(10, 0, 100)),
            (1, 2, singles(10, 0, 100)),
            (0, 2, singles(1, 0, 100)),
            (3, 0, singles(0, 0, 9)),
        ];
        let elos: Vec<_> = rate(&table(4, &results))
            .iter()
            .map(|rating| rating.elo.map(f64::round))
            .collect();
        assert_eq!(elos, [Some(400.0), Some(0.0), Some(-400.0), None]);
    }

    #[rstest]
    #[case::no_games(singles(0, 0, 0), None)]
    #[case::all_wins(singles(0, 0, 5), None)]
    #[case::all_draws(singles(0, 5, 0), Some(0.0))]
    fn results_without_spread_have_no_interval(#[case] duel: Duel, #[case] elo: Option<f64>) {
        assert_eq!(
            rate(&table(2, &[(0, 1, duel)]))[0],
            Rating {
                elo,
                low: None,
                high: None
            }
        );
    }
}
