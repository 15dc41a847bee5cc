//! Plays the games for one set of options, and adds them up.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use framework::{End, Game, GameSetup, Outcome, Referee, Result, Rng, Turn, guard};
use indicatif::ProgressBar;
use serde_json::{Map, Value, json};

use super::effort::Effort;
use super::stats::Sample;
use crate::present::output::rounded;
use crate::support::parallel;
use crate::support::seats;
use crate::support::start::referee_after;
use crate::tournament::distinct::DistinctGames;
use crate::tournament::plan::{Plan, Settings};

const MAX_OPENINGS: usize = 128;
const MAX_OPENING_GAMES: u64 = 5000;
const MAX_LADDER_GAMES: u64 = 400;

/// The games that a study will play.
pub(super) struct Syllabus {
    self_play: Plan,
    /// The seat that opens, and a plan for each of its moves.
    openings: (usize, Vec<(String, Plan)>),
    /// Each budget against half of it.
    ladder: Vec<(u64, Plan)>,
}

pub(super) struct Study {
    pub(super) setup: GameSetup,
    pub(super) games: u64,
    pub(super) seats: Vec<Sample>,
    /// 1 for each game without a sole winner, else 0.
    pub(super) draws: Sample,
    pub(super) ends: BTreeMap<End, u64>,
    /// What went wrong in the first forfeit or error.
    pub(super) problem: Option<String>,
    pub(super) distinct: DistinctGames,
    /// How many games had each length.
    pub(super) lengths: BTreeMap<usize, u64>,
    /// For each ply, the turns that seats had at it, and their legal moves in all.
    pub(super) branching: Vec<(u64, u64)>,
    pub(super) turns_with_choice: u64,
    pub(super) opener: usize,
    /// The opener's payoff after each move, best first.
    pub(super) openings: Vec<(String, Sample)>,
    /// A budget's payoff against half of it. In a solo game, its lead in points.
    pub(super) ladder: Vec<(u64, Sample)>,
}

/// What a study needs of one game.
struct Played {
    outcome: Option<Outcome>,
    entrants: Vec<usize>,
    moves: Vec<String>,
    /// The number of legal moves at each ply, or 0 at a chance move.
    choices: Vec<usize>,
}

impl Played {
    fn payoffs(&self) -> Option<&[f64]> {
        self.outcome.as_ref()?.payoffs.as_deref()
    }
}

impl Syllabus {
    /// With `effort`, it has the openings and the skill ladder too.
    pub(super) fn new(settings: Settings, effort: Option<&Effort>) -> Result<Self> {
        let mut syllabus = Self {
            self_play: Plan::new(settings.clone())?,
            openings: (0, Vec::new()),
            ladder: Vec::new(),
        };
        let Some(effort) = effort else {
            return Ok(syllabus);
        };
        let mut seeds = Rng::new(settings.seed);
        let start = referee_after(&settings.setup, 0, &settings.moves)?;
        let mut moves = start.position().legal_moves();
        if let (Turn::Seat(seat), 2..) = (start.turn(), moves.len()) {
            let games = (settings.games_per_pairing / 2).clamp(2, MAX_OPENING_GAMES);
            seeds.shuffle(&mut moves);
            moves.truncate(MAX_OPENINGS.min(games as usize));
            syllabus.openings.0 = seat;
            for mv in &moves {
                let (games_per_pairing, moves) = (
                    games / moves.len() as u64,
                    format!("{} {mv}", settings.moves),
                );
                let settings = Settings {
                    games_per_pairing,
                    moves,
                    opening_plies: 0,
                    seed: seeds.next_u64(),
                    ..settings.clone()
                };
                // A move that makes the plugin fail shows in the self-play.
                syllabus
                    .openings
                    .1
                    .extend(Plan::new(settings).ok().map(|plan| (mv.to_string(), plan)));
            }
        }
        let (budgets, games_per_pairing) =
            effort.ladder(settings.games_per_pairing.min(MAX_LADDER_GAMES));
        for &sims in &budgets[1..] {
            let mcts = |sims: u64| seats::bot(&format!("mcts:sims={sims}"));
            let mut entrants = vec![mcts(sims / 2)?; settings.entrants.len().max(2)];
            entrants[0] = mcts(sims)?;
            // Whole rounds only, so that the stronger bot has every seat equally often.
            let games_per_pairing =
                games_per_pairing.next_multiple_of(settings.entrants.len() as u64);
            let settings = Settings {
                entrants,
                games_per_pairing,
                seed: seeds.next_u64(),
                ..settings.clone()
            };
            syllabus.ladder.push((sims, Plan::new(settings)?));
        }
        Ok(syllabus)
    }

    pub(super) fn total_games(&self) -> u64 {
        let openings = self.openings.1.iter().map(|(_, plan)| plan.total());
        self.self_play.total()
            + openings
                .chain(self.ladder.iter().map(|(_, plan)| plan.total()))
                .sum::<u64>()
    }

    pub(super) fn study(&self, threads: usize, bar: &ProgressBar) -> Result<Study> {
        let mut study = Study::new(&self.self_play.settings.setup, self.openings.0);
        let blank = Sample::new(study.seats.len() > 1);
        bar.set_message("self-play");
        play(&self.self_play, threads, bar, |played| study.add(&played))?;
        bar.set_message("opening moves");
        for (mv, plan) in &self.openings.1 {
            let mut sample = blank;
            play(plan, threads, bar, |played| {
                played
                    .payoffs()
                    .into_iter()
                    .for_each(|payoffs| sample.add(payoffs[study.opener]))
            })?;
            study.openings.push((mv.clone(), sample));
        }
        let mean = |sample: &Sample| sample.mean().unwrap_or(f64::MIN);
        study
            .openings
            .sort_by(|(a, first), (b, second)| mean(second).total_cmp(&mean(first)).then(a.cmp(b)));
        bar.set_message("skill ladder");
        for (sims, plan) in &self.ladder {
            let (mut sample, mut stronger) = (blank, None);
            play(plan, threads, bar, |played| {
                match (
                    played.payoffs(),
                    played.entrants.iter().position(|&entrant| entrant == 0),
                ) {
                    // Alone, the two bots play the same dice one after the other.
                    (Some(&[score]), Some(_)) => stronger = Some(score),
                    (Some(&[score]), None) => stronger
                        .take()
                        .into_iter()
                        .for_each(|stronger| sample.add(stronger - score)),
                    (Some(payoffs), Some(seat)) => sample.add(payoffs[seat]),
                    _ => stronger = None,
                }
            })?;
            study.ladder.push((*sims, sample));
        }
        Ok(study)
    }
}

fn play(
    plan: &Plan,
    threads: usize,
    bar: &ProgressBar,
    mut receive: impl FnMut(Played),
) -> Result<()> {
    let new_worker = || {
        let mut play = plan.worker();
        move |index: u64| Ok(summarise(&play(index)?, plan.fixture(index).entrants))
    };
    parallel::in_order(0..plan.total(), threads, new_worker, |played| {
        receive(played);
        bar.inc(1);
        Ok(ControlFlow::Continue(()))
    })
}

fn summarise(referee: &Referee, entrants: Vec<usize>) -> Played {
    let (mut game, mut choices) = (referee.setup().start().clone(), Vec::new());
    // The last move may be one that panics, which the outcome already says.
    let _ = guard(|| {
        for ply in referee.history() {
            choices.push(if ply.turn == Turn::Chance {
                0
            } else {
                game.legal_moves().len()
            });
            game.play(&ply.mv);
        }
        Ok(())
    });
    let moves = referee
        .history()
        .iter()
        .map(|ply| ply.mv.to_string())
        .collect();
    Played {
        outcome: referee.outcome().cloned(),
        entrants,
        moves,
        choices,
    }
}

impl Study {
    fn new(setup: &GameSetup, opener: usize) -> Self {
        let seats = setup.start().seats();
        Self {
            setup: setup.clone(),
            games: 0,
            seats: vec![Sample::new(seats > 1); seats],
            draws: Sample::new(true),
            ends: BTreeMap::new(),
            problem: None,
            distinct: DistinctGames::default(),
            lengths: BTreeMap::new(),
            branching: Vec::new(),
            turns_with_choice: 0,
            opener,
            openings: Vec::new(),
            ladder: Vec::new(),
        }
    }

    fn add(&mut self, played: &Played) {
        let Some(outcome) = &played.outcome else {
            return;
        };
        self.games += 1;
        *self.ends.entry(outcome.end).or_default() += 1;
        self.problem = self.problem.take().or_else(|| outcome.reason.clone());
        self.distinct.add(&played.moves);
        let Some(payoffs) = played.payoffs() else {
            return;
        };
        self.seats
            .iter_mut()
            .zip(payoffs)
            .for_each(|(seat, &payoff)| seat.add(payoff));
        let best = payoffs.iter().copied().fold(f64::MIN, f64::max);
        self.draws.add(f64::from(
            payoffs.iter().filter(|&&payoff| payoff == best).count() > 1,
        ));
        *self.lengths.entry(played.moves.len()).or_default() += 1;
        self.branching
            .resize(self.branching.len().max(played.choices.len()), (0, 0));
        for ((turns, moves), &choices) in self.branching.iter_mut().zip(&played.choices) {
            *turns += u64::from(choices > 0);
            *moves += choices as u64;
            self.turns_with_choice += u64::from(choices > 1);
        }
    }

    pub(super) fn fair_share(&self) -> Option<f64> {
        (self.seats.len() > 1).then(|| 1.0 / self.seats.len() as f64)
    }

    pub(super) fn value_of(&self, key: &str) -> &str {
        self.setup
            .values()
            .find(|(name, _)| *name == key)
            .map_or("", |(_, value)| value)
    }

    pub(super) fn mean_plies(&self) -> Option<f64> {
        ratio(
            self.lengths
                .iter()
                .map(|(&plies, games)| plies as u64 * games)
                .sum(),
            self.draws.count,
        )
    }

    /// The length that this share of the games do not exceed.
    pub(super) fn length_at(&self, share: f64) -> Option<usize> {
        let mut games = 0;
        let mut lengths = self.lengths.iter().skip_while(|&(_, count)| {
            games += count;
            (games as f64) < share * self.draws.count as f64
        });
        lengths.next().map(|(&plies, _)| plies)
    }

    pub(super) fn mean_branching(&self) -> Option<f64> {
        ratio(
            self.branching.iter().map(|&(_, moves)| moves).sum(),
            self.turns(),
        )
    }

    pub(super) fn choice_share(&self) -> Option<f64> {
        ratio(self.turns_with_choice, self.turns())
    }

    /// The mean number of legal moves at each ply, from 1, at which a seat moved.
    pub(super) fn branching_by_ply(&self) -> impl Iterator<Item = (usize, f64)> {
        (1..)
            .zip(&self.branching)
            .filter_map(|(ply, &(turns, moves))| Some((ply, ratio(moves, turns)?)))
    }

    fn turns(&self) -> u64 {
        self.branching.iter().map(|&(turns, _)| turns).sum()
    }

    pub(super) fn to_json(&self, bot: &str) -> Value {
        let labelled = |key: &str, label: Value, sample: &Sample| {
            let mut entry = sample.to_json();
            (entry[key], entry["games"]) = (label, sample.count.into());
            entry
        };
        json!({
            "options": self.setup.values().map(|(key, value)| (key.to_owned(), value.into())).collect::<Map<_, _>>(),
            "player": bot,
            "games": self.games,
            "seats": self.seats.iter().map(|seat| seat.to_json()).collect::<Value>(),
            "draw_rate": self.draws.mean(),
            "mean_plies": self.mean_plies(),
            "mean_branching": self.mean_branching(),
            "choice_share": self.choice_share(),
            "ends": self.ends.iter().map(|(end, &count)| (end.to_string(), count.into())).collect::<Map<_, _>>(),
            "openings": self.openings.iter().map(|(mv, sample)| labelled("move", mv.as_str().into(), sample)).collect::<Value>(),
            "ladder": self.ladder.iter().map(|(sims, sample)| labelled("sims", (*sims).into(), sample)).collect::<Value>(),
        })
    }
}

fn ratio(part: u64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| rounded(part as f64 / whole as f64))
}
