//! The generalised sequential probability ratio test, on pairs of games.

use std::str::FromStr;

use framework::{Error, Result};

use super::elo::{Duel, expected_score};

/// ln 19: each kind of wrong answer has a chance of 5%.
pub(crate) const BOUND: f64 = 2.944_438_979_166_44;
/// Stands in for a count of zero, so that every score stays possible.
const TRACE: f64 = 1e-3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt {
    elo0: f64,
    elo1: f64,
}

pub(crate) struct Test {
    /// The log-likelihood ratio of ELO1 to ELO0.
    pub(crate) ratio: f64,
}

impl Test {
    pub(crate) fn is_decided(&self) -> bool {
        self.ratio.abs() >= BOUND
    }
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text
            .split_once(',')
            .map(|(a, b)| (a.trim().parse(), b.trim().parse()))
        {
            Some((Ok(elo0), Ok(elo1))) if -1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0 => {
                Ok(Self { elo0, elo1 })
            }
            _ => Err(Error::new(
                "expected two rising numbers from -1000 to 1000, such as 0,10",
            )),
        }
    }
}

impl Sprt {
    pub(crate) fn bounds(self) -> (f64, f64) {
        (self.elo0, self.elo1)
    }

    pub(crate) fn test(self, duel: Duel) -> Test {
        if duel.pairs == [0; 5] {
            return Test { ratio: 0.0 };
        }
        let counts = duel.pairs.map(|count| (count as f64).max(TRACE));
        let likelihood = |elo: f64| best_log_likelihood(counts, expected_score(elo));
        Test {
            ratio: likelihood(self.elo1) - likelihood(self.elo0),
        }
    }
}

/// Up to a constant, the log-likelihood of the likeliest distribution with this mean score.
fn best_log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    // That distribution is count / (1 + tilt × (score - mean)), for the tilt that gives the mean.
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        (0..)
            .zip(counts)
            .map(|(quarters, count)| count * term(f64::from(quarters) / 4.0 - mean))
            .sum()
    };
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..48 {
        let tilt = low.midpoint(high);
        *(if sum(&|gap| gap / (1.0 + tilt * gap)) > 0.0 {
            &mut low
        } else {
            &mut high
        }) = tilt;
    }
    -sum(&|gap| (low.midpoint(high) * gap).ln_1p())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(bounds: &str, pairs: [u64; 5]) -> f64 {
        bounds
            .parse::<Sprt>()
            .unwrap()
            .test(Duel {
                pairs,
                ..Duel::default()
            })
            .ratio
    }

    /// The value is that of fastchess's `sprt_test.cpp`.
    #[test]
    fn the_ratio_matches_the_reference() {
        assert!((ratio("0.5,2.5", [223, 9863, 21279, 10037, 246]) + 3.07).abs() < 0.01);
    }

    #[test]
    fn a_clean_sweep_counts_as_no_more_than_coin_tosses() {
        let tosses = 20.0 * (expected_score(10.0) / 0.5).ln();
        assert!((ratio("0,10", [0, 0, 0, 0, 20]) - tosses).abs() < 0.01);
    }
}
