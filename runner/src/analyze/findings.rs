//! What the figures allow us to say, in plain words. Nothing is claimed that an interval does not support.

use framework::{End, Game};

use super::report::Report;
use super::stats::{Sample, Z_STRICT};
use super::study::Study;
use crate::present::output::{counted, percent};
use crate::tournament::elo::Z_95;

/// A seat this close to its fair share counts as fair.
const FAIR_MARGIN: f64 = 0.05;
/// An edge smaller than this is not worth a finding, however certain it is.
const LEAST_EDGE: f64 = 0.02;

pub(super) fn of(report: &Report) -> Vec<String> {
    let mut findings = match report.swept {
        Some(key) => sweep(key, &report.studies),
        None => report
            .studies
            .iter()
            .flat_map(|study| [balance(study), draws(study), openings(study), skill(study)])
            .flatten()
            .collect(),
    };
    for study in &report.studies {
        let place = report.swept.map_or(String::new(), |key| {
            format!("With {key}={}: ", study.value_of(key))
        });
        findings.extend(
            mishaps(study)
                .into_iter()
                .map(|mishap| format!("{place}{mishap}")),
        );
    }
    findings
}

fn seat_words(study: &Study, seat: usize) -> String {
    let name = study.setup.start().seat_name(seat);
    match ["first", "second", "third", "fourth"].get(seat) {
        Some(ordinal) => format!("The {ordinal} seat ({name})"),
        None => format!("Seat {} ({name})", seat + 1),
    }
}

/// The seat furthest from a fair share, among those whose interval leaves that share out.
fn unfair_seat(study: &Study, z: f64) -> Option<usize> {
    let fair = study.fair_share()?;
    let clear_gap = |seat: &Sample| {
        seat.interval_at(z)
            .map_or(0.0, |(low, high)| (low - fair).max(fair - high))
    };
    // Of two seats, one's loss is the other's gain, so only the gain is named.
    let is_named = |seat: &Sample| {
        let edge = seat.mean().unwrap_or(fair) - fair;
        clear_gap(seat) > 0.0 && edge.abs() >= LEAST_EDGE && (study.seats.len() > 2 || edge > 0.0)
    };
    let named = study
        .seats
        .iter()
        .enumerate()
        .filter(|(_, seat)| is_named(seat));
    named
        .max_by(|(_, a), (_, b)| clear_gap(a).total_cmp(&clear_gap(b)))
        .map(|(seat, _)| seat)
}

fn is_fair(study: &Study) -> bool {
    let near = |seat: &Sample, fair: f64| {
        seat.interval()
            .is_some_and(|(low, high)| (fair - low).max(high - fair) <= FAIR_MARGIN)
    };
    study
        .fair_share()
        .is_some_and(|fair| study.seats.iter().all(|seat| near(seat, fair)))
}

fn balance(study: &Study) -> Option<String> {
    let Some(fair) = study.fair_share() else {
        return Some(format!(
            "The bot scores {} on average.",
            study.seats[0].mean_text()
        ));
    };
    Some(
        match unfair_seat(
            study,
            if study.seats.len() == 2 {
                Z_95
            } else {
                Z_STRICT
            },
        ) {
            Some(seat) => {
                let score = 100.0 * study.seats[seat].mean()?;
                format!(
                    "{} scores {score:.0}%, where {:.0}% would be fair.",
                    seat_words(study, seat),
                    100.0 * fair
                )
            }
            None if is_fair(study) => {
                "The seats are even: each is within 5 points of a fair share.".to_owned()
            }
            None => "These games cannot tell whether a seat has an edge; play more with --games."
                .to_owned(),
        },
    )
}

fn draws(study: &Study) -> Option<String> {
    (study.draws.interval()?.0 > 0.5)
        .then(|| format!("Most games are drawn: {}.", study.draws.mean_text()))
}

fn openings(study: &Study) -> Option<String> {
    let ((best, top), (worst, bottom)) = (study.openings.first()?, study.openings.last()?);
    // The more moves there are, the further apart the best and the worst are by luck alone.
    let z = if study.openings.len() <= 10 {
        2.4
    } else {
        Z_STRICT
    };
    let gap = top.interval_at(z).zip(bottom.interval_at(z));
    Some(match gap.is_some_and(|((low, _), (_, high))| low > high) {
        true => format!(
            "The opening move matters: {best} scores {}, and {worst} only {}.",
            top.mean_text(),
            bottom.mean_text()
        ),
        false => format!(
            "With {} for each, no opening move is clearly better than another.",
            counted(top.count, "game")
        ),
    })
}

fn skill(study: &Study) -> Option<String> {
    let (level, (top, _)) = (study.fair_share().unwrap_or(0.0), study.ladder.last()?);
    // Six rungs are six tries, so each must clear a higher bar.
    let pays =
        |(_, sample): &&(u64, Sample)| sample.interval_at(2.4).is_some_and(|(low, _)| low > level);
    Some(match study.ladder.iter().rfind(pays) {
        Some((sims, _)) if sims == top => format!(
            "Skill matters: for MCTS, twice the thought still pays at {top} simulations a move, the most tried."
        ),
        Some((sims, _)) => format!(
            "Skill matters: for MCTS, twice the thought pays at {sims} simulations a move. From there to {top}, no gain is clear."
        ),
        None => {
            format!(
                "No doubling of MCTS's thought, up to {top} simulations a move, gave a clear gain."
            )
        }
    })
}

fn mishaps(study: &Study) -> Vec<String> {
    let count = |is_meant: fn(End) -> bool| {
        study
            .ends
            .iter()
            .filter(|(end, _)| is_meant(**end))
            .map(|(_, count)| count)
            .sum::<u64>()
    };
    let mut mishaps = Vec::new();
    if let endless @ 1.. = count(|end| matches!(end, End::Repetition | End::MoveLimit)) {
        let share = percent(endless as f64 / study.games as f64);
        mishaps.push(format!(
            "The rules do not always end the game: the referee had to stop {} ({share}).",
            counted(endless, "game")
        ));
    }
    if let Some(problem) = &study.problem {
        let failed = count(|end| end.is_forfeit() || end == End::Error);
        mishaps.push(format!(
            "{} ended in a forfeit or an error, first with: {problem}.",
            counted(failed, "game")
        ));
    }
    if study.games > 1 && study.distinct.count() == 1 && study.turns_with_choice > 0 {
        mishaps.push(
            "Every game was identical, so the figures describe that one game; try --openings."
                .to_owned(),
        );
    }
    mishaps
}

fn sweep(key: &str, studies: &[Study]) -> Vec<String> {
    let listed = |is_meant: &dyn Fn(&Study) -> bool, claim: &str| {
        let values: Vec<&str> = studies
            .iter()
            .filter(|study| is_meant(study))
            .map(|study| study.value_of(key))
            .collect();
        (!values.is_empty()).then(|| format!("{claim} with {key} {}.", values.join(", ")))
    };
    let seats = studies
        .iter()
        .map(|study| study.seats.len())
        .max()
        .unwrap_or(0);
    let mut findings = Vec::new();
    let edge = |study: &Study| {
        unfair_seat(study, 2.8).map(|seat| (seat, study.seats[seat].mean() > study.fair_share()))
    };
    for (seat, is_ahead) in (0..seats).flat_map(|seat| [(seat, true), (seat, false)]) {
        if let Some(example) = studies
            .iter()
            .find(|study| edge(study) == Some((seat, is_ahead)))
        {
            let claim = format!(
                "{} has {}",
                seat_words(example, seat),
                if is_ahead { "an edge" } else { "a handicap" }
            );
            findings.extend(listed(
                &|study| edge(study) == Some((seat, is_ahead)),
                &claim,
            ));
        }
    }
    findings.extend(listed(
        &|study| edge(study).is_none() && is_fair(study),
        "The seats are even, within 5 points,",
    ));
    let is_open =
        |study: &Study| study.fair_share().is_some() && edge(study).is_none() && !is_fair(study);
    findings.extend(listed(
        &is_open,
        "More games are needed to tell whether the seats are even",
    ));
    findings.extend(listed(
        &|study| draws(study).is_some(),
        "Most games are drawn",
    ));
    findings
}
