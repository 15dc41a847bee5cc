//! Timing several contestants on a machine whose speed drifts.

use std::time::Instant;

const ROUNDS: usize = 7;

/// Does some work, and returns the seconds that it took for each unit of it.
pub type Contestant<'a> = (&'static str, Box<dyn FnMut() -> f64 + 'a>);

pub fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

/// A contestant whose `work` says how many units it did.
pub fn counting<'a>(name: &'static str, mut work: impl FnMut() -> u64 + 'a) -> Contestant<'a> {
    let time = move || {
        let (seconds, units) = seconds(&mut work);
        seconds / units as f64
    };
    (name, Box::new(time))
}

/// Runs everyone in turn, several times, and returns each one's median units a second.
pub fn rates(contestants: &mut [Contestant]) -> Vec<f64> {
    let rounds: Vec<Vec<f64>> = (0..ROUNDS)
        .map(|_| contestants.iter_mut().map(|(_, run)| run()).collect())
        .collect();
    let median = |(place, (name, _)): (usize, &Contestant)| {
        let mut times: Vec<f64> = rounds.iter().map(|round| round[place]).collect();
        times.sort_by(f64::total_cmp);
        let rate = times[ROUNDS / 2].recip();
        println!("    {name:<48} {rate:>14.1} /s");
        rate
    };
    contestants.iter().enumerate().map(median).collect()
}

pub fn fastest(rates: &[f64]) -> f64 {
    rates.iter().copied().fold(0.0, f64::max)
}

pub fn verdict(measure: &str, value: f64, target: std::ops::RangeInclusive<f64>) {
    let wanted = if target.end().is_finite() {
        format!("at most {:.2}", target.end())
    } else {
        format!("at least {:.2}", target.start())
    };
    println!(
        "  {measure}: {value:.2} ({wanted}: {})",
        if target.contains(&value) {
            "met"
        } else {
            "MISSED"
        }
    );
}
