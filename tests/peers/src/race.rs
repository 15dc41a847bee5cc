//! Timing several contestants on a machine whose speed drifts.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::process::Command;

use cpu_time::ProcessTime;

pub const ROUNDS: usize = 7;
pub const NO_LIMIT: f64 = f64::INFINITY;

/// Does some work, and returns the seconds that it took for each unit of it.
pub type Contestant<'a> = (String, Box<dyn FnMut() -> f64 + 'a>);

/// The processor's time, which other programs on the machine disturb less than the clock's.
pub fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = ProcessTime::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64(), result)
}

pub fn timed<'a>(name: &str, time: impl FnMut() -> f64 + 'a) -> Contestant<'a> {
    (name.to_owned(), Box::new(time))
}

/// A contestant whose `work` says how many units it did.
pub fn counting<'a>(name: &str, mut work: impl FnMut() -> u64 + 'a) -> Contestant<'a> {
    timed(name, move || {
        let (seconds, units) = seconds(&mut work);
        seconds / units as f64
    })
}

/// The output of the program that an environment variable names.
pub fn output(variable: &str, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> String {
    let program =
        std::env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set; use ./run"));
    let output = Command::new(program)
        .args(arguments)
        .output()
        .expect("it starts");
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// The number that a Python script prints.
pub fn python(script: &str, arguments: &[&str]) -> f64 {
    output("PYTHON", ["-c", script].iter().chain(arguments))
        .trim()
        .parse()
        .expect("a number")
}

/// One contestant's seconds in each round.
pub struct Times(Vec<f64>);

/// Runs everyone in turn, round after round.
pub fn race(rounds: usize, contestants: &mut [Contestant]) -> Vec<Times> {
    let mut all: Vec<Times> = contestants.iter().map(|_| Times(Vec::new())).collect();
    for _ in 0..rounds {
        for (times, (_, run)) in all.iter_mut().zip(&mut *contestants) {
            times.0.push(run());
        }
    }
    for (times, (name, _)) in all.iter().zip(contestants) {
        println!(
            "    {name:<56} {:>14.2} /s",
            Spread::of(times.0.clone()).middle.recip()
        );
    }
    all
}

/// The contestant with the best median.
pub fn fastest(all: &[Times]) -> &Times {
    let median = |times: &Times| Spread::of(times.0.clone()).middle;
    all.iter()
        .min_by(|a, b| median(a).total_cmp(&median(b)))
        .expect("a contestant")
}

impl Times {
    /// These times over the other's, round by round.
    pub fn over(&self, other: &Self) -> Spread {
        Spread::of(self.0.iter().zip(&other.0).map(|(a, b)| a / b).collect())
    }
}

pub struct Spread {
    pub low: f64,
    pub middle: f64,
    pub high: f64,
}

impl Spread {
    /// The least, the median and the most.
    pub fn of(mut figures: Vec<f64>) -> Self {
        figures.sort_by(f64::total_cmp);
        Self {
            low: figures[0],
            middle: figures[figures.len() / 2],
            high: figures[figures.len() - 1],
        }
    }

    /// The mean of independent figures, with its 95% interval.
    pub fn of_mean(figures: &[f64]) -> Self {
        let count = figures.len() as f64;
        let middle = figures.iter().sum::<f64>() / count;
        let scatter: f64 = figures.iter().map(|figure| (figure - middle).powi(2)).sum();
        let margin = 2.0 * (scatter / (count - 1.0) / count).sqrt();
        Self {
            low: middle - margin,
            middle,
            high: middle + margin,
        }
    }

    pub fn show(&self, measure: &str) {
        println!(
            "  {measure}: {:.3} ({:.3} to {:.3})",
            self.middle, self.low, self.high
        );
    }

    /// A target is met only if the whole spread is within it.
    pub fn judge(&self, measure: &str, target: RangeInclusive<f64>) {
        let wanted = match target.end().is_finite() {
            true => format!("at most {:.2}", target.end()),
            false => format!("at least {:.2}", target.start()),
        };
        let is_met = target.contains(&self.low) && target.contains(&self.high);
        self.show(&format!(
            "{measure}, {wanted}, {}",
            if is_met { "met" } else { "MISSED" }
        ));
    }
}
