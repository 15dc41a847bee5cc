//! Means with their intervals.

use serde_json::{Value, json};

use crate::present::output::{percent, rounded};
use crate::tournament::elo::Z_95;

/// For a claim picked from many, where a 95% interval would often mislead.
pub(super) const Z_STRICT: f64 = 3.3;

/// A running mean of payoffs: shares from 0 to 1, or in a solo game, scores.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    are_shares: bool,
    pub(super) count: u64,
    mean: f64,
    /// The sum of the squared distances from the mean.
    scatter: f64,
}

impl Sample {
    pub(super) fn new(are_shares: bool) -> Self {
        Self {
            are_shares,
            count: 0,
            mean: 0.0,
            scatter: 0.0,
        }
    }

    pub(super) fn add(&mut self, value: f64) {
        self.count += 1;
        let gap = value - self.mean;
        self.mean += gap / self.count as f64;
        self.scatter += gap * (value - self.mean);
    }

    pub(super) fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(rounded(self.mean))
    }

    pub(super) fn interval(&self) -> Option<(f64, f64)> {
        self.interval_at(Z_95)
    }

    /// For shares, imagined wins and losses are added, after Agresti and Coull. A few games that
    /// happen to be alike then give a wide interval, and not an empty one.
    pub(super) fn interval_at(&self, z: f64) -> Option<(f64, f64)> {
        let (mean, count) = (self.mean()?, self.count as f64);
        if !self.are_shares {
            // The second term is the first step from the normal to Student's t.
            let t = z + (z.powi(3) + z) / (4.0 * (count - 1.0));
            let margin = t * (self.scatter / (count - 1.0) / count).sqrt();
            return (self.count >= 5).then_some((mean - margin, mean + margin));
        }
        let total = count + z * z;
        let centre = (count * mean + z * z / 2.0) / total;
        let squares = (self.scatter + count * mean * mean + z * z / 2.0) / total;
        let margin = z * ((squares - centre * centre).max(0.0) / total).sqrt();
        Some((
            (centre - margin).clamp(0.0, mean.max(0.0)),
            (centre + margin).clamp(mean.min(1.0), 1.0),
        ))
    }

    pub(super) fn show(&self, value: f64) -> String {
        if self.are_shares {
            percent(value)
        } else {
            format!("{value:.2}")
        }
    }

    pub(super) fn mean_text(&self) -> String {
        self.mean().map_or("-".to_owned(), |mean| self.show(mean))
    }

    pub(super) fn interval_text(&self) -> String {
        self.interval().map_or("-".to_owned(), |(low, high)| {
            format!("{} to {}", self.show(low), self.show(high))
        })
    }

    pub(super) fn to_json(self) -> Value {
        let (low, high) = self.interval().unzip();
        json!({ "payoff": self.mean(), "low": low, "high": high })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(are_shares: bool, values: impl IntoIterator<Item = f64>) -> (f64, f64) {
        let mut sample = Sample::new(are_shares);
        values.into_iter().for_each(|value| sample.add(value));
        sample.interval().unwrap()
    }

    #[test]
    fn wins_and_losses_give_the_agresti_coull_interval() {
        // By the textbook formula for 8 of 10: 0.7167 ± 0.2374.
        let (low, high) = sample(true, (0..10).map(|game| f64::from(game < 8)));
        assert!(
            (low - 0.4793).abs() < 1e-3 && (high - 0.9541).abs() < 1e-3,
            "{low} {high}"
        );
    }

    #[test]
    fn two_wins_prove_nothing() {
        assert!(sample(true, [1.0, 1.0]).0 < 0.5);
    }

    #[test]
    fn scores_give_nearly_students_interval() {
        // 1 to 10 have mean 5.5 and standard error 0.9574; t for 9 degrees of freedom is 2.262.
        let (_, high) = sample(false, (1..=10).map(f64::from));
        assert!((high - 5.5 - 2.262 * 0.9574).abs() < 0.04, "{high}");
    }
}
