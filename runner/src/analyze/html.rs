//! The report as one self-contained web page.

use std::io::Read;
use std::path::Path;

use framework::{Error, Game, Result};
use html_escape::encode_text;

use super::report::Report;
use super::stats::Sample;
use super::study::Study;
use super::text::{self, Table};
use super::{charts, findings};
use crate::files::atomic;

const OPENING: &str = "<!doctype html>\n<!-- A balance report -->\n";

/// An earlier report may be replaced, but no other file that has anything in it.
pub(super) fn ensure_replaceable(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    let is_report = path.is_file()
        && std::fs::File::open(path)
            .and_then(|file| file.take(OPENING.len() as u64).read_to_end(&mut start))
            .is_ok()
        && OPENING.as_bytes().starts_with(&start);
    if path.exists() && !is_report {
        return Err(Error::new(format!(
            "{} already exists and is not a report; choose another name",
            path.display()
        )));
    }
    atomic::draft_for(path).map(drop)
}

pub(super) fn render(report: &Report) -> Result<String> {
    let findings: String = findings::of(report)
        .iter()
        .map(|finding| format!("<li>{}</li>", encode_text(finding)))
        .collect();
    let mut sections = vec![section(
        "wide",
        "Findings",
        "",
        &format!("<ul>{findings}</ul>"),
    )];
    match (report.swept, &report.studies[..]) {
        (Some(key), studies) => sections.extend(sweep_sections(key, studies)?),
        (None, [study]) => sections.extend(study_sections(study)?),
        (None, _) => {}
    }
    let values = report
        .studies
        .iter()
        .take(1)
        .flat_map(|study| study.setup.values());
    let options: String = (values
        .filter(|&(key, value)| Some(key) != report.swept && !value.is_empty()))
    .map(|(key, value)| {
        format!(
            "<tr><td>{}</td><td><pre>{}</pre></td></tr>",
            encode_text(key),
            encode_text(value)
        )
    })
    .collect();
    sections.extend((!options.is_empty()).then(|| {
        section(
            "wide prose",
            "Options",
            "",
            &format!("<table>{options}</table>"),
        )
    }));
    Ok(format!(
        "{OPENING}<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{game}: balance report</title>\n<style>\n{style}</style>\n\
         <h1>{game}</h1>\n<p>Balance report: {method}</p>\n<main>\n{sections}\n</main>\n</html>\n",
        game = encode_text(&report.game),
        method = encode_text(&text::method(report)),
        style = include_str!("report.css"),
        sections = sections.join("\n"),
    ))
}

fn study_sections(study: &Study) -> Result<Vec<String>> {
    let (fair, shares) = (study.fair_share(), study.fair_share().is_some());
    let seats: Vec<(String, Sample)> = (0..)
        .zip(&study.seats)
        .map(|(seat, sample)| (study.setup.start().seat_name(seat), *sample))
        .collect();
    let rungs: Vec<(String, Sample)> = study
        .ladder
        .iter()
        .map(|(sims, sample)| (sims.to_string(), *sample))
        .collect();
    let branching: Vec<(usize, f64)> = study.branching_by_ply().collect();
    let even = if shares {
        " The dashed line is a fair share."
    } else {
        ""
    };
    let mut sections = vec![
        section(
            "",
            if shares {
                "Is it fair?"
            } else {
                "What does it score?"
            },
            &format!("Each seat's mean score, with its 95% interval.{even}"),
            &(charts::intervals(&seats, fair, shares, ("Seat", "Score"))?
                + &details(&text::seats(study))),
        ),
        section(
            "",
            "Does skill matter?",
            "MCTS against itself with half the thought. Above the dashed line, more thought pays.",
            &(charts::intervals(
                &rungs,
                fair.or(Some(0.0)),
                shares,
                ("Simulations a move", if shares { "Score" } else { "Lead" }),
            )? + &details(&text::ladder(study))),
        ),
        section(
            "",
            "How long does it last?",
            "The share of games of each length.",
            &charts::histogram(&study.lengths, ("Plies", "Games"))?,
        ),
        section(
            "",
            "How much is there to choose from?",
            "The mean number of legal moves, as the game goes on.",
            &charts::line(
                &branching,
                &|ply| ply.to_string(),
                false,
                ("Ply", "Legal moves"),
            )?,
        ),
    ];
    if !study.openings.is_empty() {
        let chart = charts::intervals(
            &study.openings,
            fair,
            shares,
            ("Opening move, best first", "Score"),
        )?;
        let caption = "The opener's score in games that were made to start with each move.";
        sections.push(section(
            "",
            "Does the first move matter?",
            caption,
            &(chart + &details(&text::openings(study))),
        ));
    }
    sections.push(section(
        "prose",
        "How do games go?",
        "",
        &table(&text::course(study), false),
    ));
    Ok(sections)
}

fn sweep_sections(key: &str, studies: &[Study]) -> Result<Vec<String>> {
    let labelled = |sample_of: fn(&Study) -> Sample| -> Vec<(String, Sample)> {
        studies
            .iter()
            .map(|study| (study.value_of(key).to_owned(), sample_of(study)))
            .collect()
    };
    let trend = |figure: fn(&Study) -> Option<f64>, title: &str| {
        let points: Vec<(usize, f64)> = (0..)
            .zip(studies)
            .filter_map(|(x, study)| Some((x, figure(study)?)))
            .collect();
        charts::line(
            &points,
            &|x| {
                studies
                    .get(x)
                    .map_or("", |study| study.value_of(key))
                    .to_owned()
            },
            false,
            (key, title),
        )
    };
    // A sweep of the number of players has no one fair share, and may mix scores with shares.
    let fair = studies[0]
        .fair_share()
        .filter(|&fair| studies.iter().all(|study| study.fair_share() == Some(fair)));
    let shares = studies.iter().all(|study| study.fair_share().is_some());
    let first_seat = charts::intervals(
        &labelled(|study| study.seats[0]),
        fair,
        shares,
        (key, "First seat's score"),
    )?;
    let draws = charts::intervals(&labelled(|study| study.draws), None, true, (key, "Draws"))?;
    Ok(vec![
        section(
            "",
            "Which value is fairest?",
            "The first seat's mean score, with its 95% interval.",
            &first_seat,
        ),
        section(
            "",
            "How often is it drawn?",
            "The share of games without a sole winner.",
            &draws,
        ),
        section(
            "",
            "How long does it last?",
            "The mean length of a game.",
            &trend(Study::mean_plies, "Plies")?,
        ),
        section(
            "",
            "How much is there to choose from?",
            "The mean number of legal moves.",
            &trend(Study::mean_branching, "Legal moves")?,
        ),
        section(
            "wide",
            "Side by side",
            "",
            &table(&text::sweep(key, studies), true),
        ),
    ])
}

/// Only `body` may hold somebody's text, and it has been escaped.
fn section(class: &str, title: &str, caption: &str, body: &str) -> String {
    format!("<section class=\"{class}\"><h2>{title}</h2><p>{caption}</p>{body}</section>")
}

fn details(rows: &Table) -> String {
    format!(
        "<details><summary>The figures</summary>{}</details>",
        table(rows, true)
    )
}

fn table(rows: &Table, has_heading: bool) -> String {
    let row = |(place, cells): (usize, &Vec<String>)| {
        let tag = if has_heading && place == 0 {
            "th"
        } else {
            "td"
        };
        let cells: String = cells
            .iter()
            .map(|cell| format!("<{tag}>{}</{tag}>", encode_text(cell)))
            .collect();
        format!("<tr>{cells}</tr>")
    };
    format!(
        "<table>{}</table>",
        rows.iter().enumerate().map(row).collect::<String>()
    )
}
