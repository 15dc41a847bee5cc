//! The standings, for people and for programs.

use framework::Result;
use serde_json::{Map, Value, json};

use super::elo::{self, Duel, Rating};
use super::sprt::{BOUND, Sprt};
use super::tally::{Standing, Tally};
use crate::present::output::{self, counted, headed_table, percent, printable, rounded, row};

/// Fewer games than this say nothing about how varied the play is.
const GAMES_TO_JUDGE_VARIETY: u64 = 4;

struct Report<'a> {
    tally: &'a Tally,
    players: Vec<&'a Standing>,
    duels: Vec<Vec<Duel>>,
    ratings: Vec<Rating>,
    distinct: u64,
    sprt: Option<Sprt>,
}

pub(crate) fn print(tally: &Tally, sprt: Option<Sprt>, json: bool) -> Result<()> {
    let order = tally.order();
    let duels: Vec<Vec<Duel>> = order
        .iter()
        .map(|&a| order.iter().map(|&b| tally.duel(a, b)).collect())
        .collect();
    let players = order.iter().map(|&player| &tally.players[player]).collect();
    let (ratings, distinct) = (elo::rate(&duels), tally.distinct.count().min(tally.games));
    let report = Report {
        tally,
        players,
        duels,
        ratings,
        distinct,
        sprt,
    };
    if json {
        output::print_raw(report.to_json())
    } else {
        output::print(report.to_text())
    }?;
    if tally.has_mixed_options {
        output::note("these games were not all played with the same options");
    }
    if tally.unfinished > 0 {
        output::note(format!(
            "{} left out",
            counted(tally.unfinished, "unfinished game")
        ));
    }
    if tally.games >= GAMES_TO_JUDGE_VARIETY && 2 * distinct <= tally.games {
        output::note(format!(
            "many games are identical: only {distinct} of {} differ, so they may say less than their number suggests; try --openings",
            tally.games
        ));
    }
    Ok(())
}

impl Report<'_> {
    fn to_json(&self) -> Value {
        let player = |(standing, rating): (&&Standing, &Rating)| {
            json!({
                "name": standing.name, "wins": standing.wins, "draws": standing.draws,
                "losses": standing.losses, "score": standing.score(), "elo": rating.elo.map(rounded),
                "elo_low": rating.low.map(rounded), "elo_high": rating.high.map(rounded),
            })
        };
        let ends = self
            .tally
            .ends
            .iter()
            .map(|(end, &count)| (end.to_string(), count.into()));
        let scores = |row: &Vec<Duel>| row.iter().map(|duel| duel.score()).collect::<Value>();
        let mut report = json!({
            "games": self.tally.games,
            "distinct_games": self.distinct,
            "ends": ends.collect::<Map<String, Value>>(),
            "players": self.players.iter().zip(&self.ratings).map(player).collect::<Value>(),
            "crosstable": self.duels.iter().map(scores).collect::<Value>(),
        });
        if let Some(sprt) = self.sprt {
            let test = sprt.test(self.tally.first_duel());
            let accepted =
                test.is_decided()
                    .then_some(if test.ratio > 0.0 { "elo1" } else { "elo0" });
            report["sprt"] = json!({ "llr": test.ratio, "accepted": accepted });
        }
        self.tally.problems.iter().for_each(output::note);
        report
    }

    fn to_text(&self) -> String {
        let tally = self.tally;
        let seed = tally
            .seed
            .map_or(String::new(), |seed| format!(", seed {seed}"));
        let about = if tally.distinct.is_exact() {
            ""
        } else {
            "about "
        };
        let ends: Vec<String> = tally
            .ends
            .iter()
            .map(|(end, count)| format!("{end} {count}"))
            .collect();
        let mut parts = vec![
            printable(format!(
                "{}: {} ({about}{} different){seed}",
                tally.game,
                counted(tally.games, "game"),
                self.distinct
            )),
            self.standings(),
        ];
        if tally.seats > 1 {
            parts.push(output::wrap(&printable(self.elo_note())));
            parts.push(self.crosstable());
        }
        parts.extend(
            (tally.games > 0).then(|| format!("How the games ended: {}.", ends.join(", "))),
        );
        if !tally.problems.is_empty() {
            let problems = printable(tally.problems.join("\n  "));
            parts.push(format!("Each forfeit or error cost one game, and errors are left out of the ratings:\n  {problems}"));
        }
        parts.extend(self.sprt.map(|sprt| output::wrap(&self.sprt_note(sprt))));
        parts.join("\n\n")
    }

    /// The players' places in the order given, best first.
    fn ranking(&self) -> Vec<usize> {
        let score = |player: usize| self.players[player].score().unwrap_or(f64::MIN);
        let mut ranking: Vec<usize> = (0..self.players.len()).collect();
        ranking.sort_by(|&a, &b| score(b).total_cmp(&score(a)));
        ranking
    }

    fn standings(&self) -> String {
        let solo = self.tally.seats == 1;
        let mut rows = vec![match solo {
            true => row!["#", "Player", "Games", "Mean score"],
            false => row![
                "#",
                "Player",
                "Wins",
                "Draws",
                "Losses",
                "Score",
                "Elo",
                "95% interval"
            ],
        }];
        for player in self.ranking() {
            let (
                Standing {
                    name,
                    wins,
                    draws,
                    losses,
                    games,
                    ..
                },
                rating,
            ) = (self.players[player], self.ratings[player]);
            let score =
                |show: fn(f64) -> String| self.players[player].score().map_or("-".to_owned(), show);
            let elo = |elo: Option<f64>, none: &str| {
                elo.map_or(none.to_owned(), |elo| format!("{:+}", elo.round() + 0.0))
            };
            let interval = match (rating.low, rating.high) {
                (low, high) if low == high => "-".to_owned(),
                (low, high) => format!("{} to {}", elo(low, "-inf"), elo(high, "+inf")),
            };
            rows.push(match solo {
                true => row![
                    player + 1,
                    name,
                    games,
                    score(|score| format!("{score:.3}"))
                ],
                false => row![
                    player + 1,
                    name,
                    wins,
                    draws,
                    losses,
                    score(percent),
                    elo(rating.elo, "-"),
                    interval
                ],
            });
        }
        headed_table(&rows, 2)
    }

    fn elo_note(&self) -> String {
        let mut note = match self.players[..] {
            [first, second] => format!(
                "Elo is that of #1, {}, relative to #2, {}.",
                first.name, second.name
            ),
            _ => "Elo is fitted across all pairings, relative to the average rated player."
                .to_owned(),
        };
        if self.ratings.iter().any(|rating| rating.elo.is_none()) {
            note += " A player that won or lost every game against the rest has none.";
        } else if self
            .ratings
            .iter()
            .all(|rating| rating.low.is_none() && rating.high.is_none())
        {
            note += " The results are too few or too alike to give an interval.";
        }
        note
    }

    fn crosstable(&self) -> String {
        let ranking = self.ranking();
        let numbers = ranking.iter().map(|rival| format!("#{}", rival + 1));
        let mut rows: Vec<Vec<String>> = vec![
            row!["#", "Score against"]
                .into_iter()
                .chain(numbers)
                .collect(),
        ];
        for &player in &ranking {
            let cell = |&rival: &usize| {
                self.duels[player][rival]
                    .score()
                    .map_or("-".to_owned(), |score| format!("{:.0}%", 100.0 * score))
            };
            rows.push(
                row![player + 1, self.players[player].name]
                    .into_iter()
                    .chain(ranking.iter().map(cell))
                    .collect(),
            );
        }
        headed_table(&rows, 2)
    }

    fn sprt_note(&self, sprt: Sprt) -> String {
        let (test, (elo0, elo1)) = (sprt.test(self.tally.first_duel()), sprt.bounds());
        let verdict = match (test.is_decided(), test.ratio > 0.0) {
            (false, _) => "no answer yet; play more games with another seed, and pool them by `standings --sprt`".to_owned(),
            (true, true) => format!("H1 accepted: #1 is more than {elo0} Elo stronger than #2"),
            (true, false) => format!("H0 accepted: #1 is less than {elo1} Elo stronger than #2"),
        };
        format!(
            "SPRT {elo0},{elo1}: {verdict}. The log-likelihood ratio is {:.2}, and the bounds are ±{BOUND:.2}.",
            test.ratio
        )
    }
}
