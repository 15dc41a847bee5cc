//! The report's charts, as SVG. The plotting crate escapes the text in them.

use framework::{Error, Result};
use plotters::coord::Shift;
use plotters::prelude::*;

use super::stats::Sample;

const SIZE: (u32, u32) = (520, 300);
const INK: RGBColor = RGBColor(0x22, 0x2b, 0x38);
const ACCENT: RGBColor = RGBColor(0x1d, 0x63, 0xc9);
const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xec);
const MAX_BARS: usize = 40;
const MAX_LABELS: usize = 14;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = std::result::Result<(), Box<dyn std::error::Error>>;

/// The titles of the horizontal and the vertical axis.
pub(super) type Axes<'a> = (&'a str, &'a str);

fn svg(draw: impl FnOnce(&Area) -> Drawn) -> Result<String> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    let drawn = draw(&area).and_then(|()| Ok(area.present()?));
    drop(area);
    drawn
        .map(|()| svg)
        .map_err(|error| Error::failed(format!("cannot draw a chart: {error}")))
}

type Chart<'a, 'b> = ChartContext<
    'a,
    SVGBackend<'b>,
    Cartesian2d<plotters::coord::types::RangedCoordf64, plotters::coord::types::RangedCoordf64>,
>;

/// A chart's axes and grid. The horizontal axis is labelled at whole numbers only.
fn frame<'a, 'b>(
    area: &'a Area<'b>,
    (x_range, y_range): (std::ops::Range<f64>, std::ops::Range<f64>),
    (x_title, y_title): Axes,
    x_label: &dyn Fn(usize) -> String,
    as_percent: bool,
) -> std::result::Result<Chart<'a, 'b>, Box<dyn std::error::Error>> {
    let ticks = ((x_range.end - x_range.start).ceil() as usize + 1).min(MAX_LABELS);
    let mut builder = ChartBuilder::on(area);
    let mut chart = builder
        .margin(10)
        .x_label_area_size(45)
        .y_label_area_size(62)
        .build_cartesian_2d(x_range, y_range)?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .axis_style(INK.mix(0.4))
        .label_style(("sans-serif", 16).into_font().color(&INK))
        .x_labels(ticks)
        .y_labels(6)
        .x_label_formatter(&|x| {
            if *x >= 0.0 && x.fract() == 0.0 {
                x_label(*x as usize)
            } else {
                String::new()
            }
        })
        .y_label_formatter(&|y| {
            if as_percent {
                format!("{:.0}%", 100.0 * y)
            } else {
                format!("{}", crate::present::output::rounded(*y))
            }
        })
        .x_desc(x_title)
        .y_desc(y_title)
        .draw()?;
    Ok(chart)
}

/// Means with their 95% intervals, and a dashed line at the level that would be even.
pub(super) fn intervals(
    samples: &[(String, Sample)],
    level: Option<f64>,
    shares: bool,
    axes: Axes,
) -> Result<String> {
    let ends = samples
        .iter()
        .filter_map(|(_, sample)| sample.interval().or(sample.mean().map(|mean| (mean, mean))));
    let (low, high) = ends.fold((0.0, 1.0), |(low, high): (f64, f64), ends| {
        (low.min(ends.0), high.max(ends.1))
    });
    let right = samples.len() as f64 - 0.5;
    let label = |place: usize| {
        samples
            .get(place)
            .map_or(String::new(), |(label, _)| format!("{label:.12}"))
    };
    svg(|area| {
        let mut chart = frame(
            area,
            (-0.5..right, low..if shares { 1.0 } else { 1.1 * high }),
            axes,
            &label,
            shares,
        )?;
        if let Some(level) = level {
            chart.draw_series(DashedLineSeries::new(
                [(-0.5, level), (right, level)],
                5,
                4,
                INK.mix(0.6).into(),
            ))?;
        }
        let size = if samples.len() > MAX_BARS { 2 } else { 4 };
        for (place, (_, sample)) in samples.iter().enumerate() {
            let x = place as f64;
            let whisker = |(low, high)| {
                PathElement::new(
                    [(x, low), (x, high)],
                    ACCENT.mix(0.6).stroke_width(size / 2),
                )
            };
            chart.draw_series(sample.interval().map(whisker))?;
            chart.draw_series(
                sample
                    .mean()
                    .map(|mean| Circle::new((x, mean), size, ACCENT.filled())),
            )?;
        }
        Ok(())
    })
}

/// The share of all the counts that each whole number, or each run of them, has.
pub(super) fn histogram(
    counts: &std::collections::BTreeMap<usize, u64>,
    axes: Axes,
) -> Result<String> {
    let (first, last) = (
        *counts.keys().next().unwrap_or(&0),
        *counts.keys().last().unwrap_or(&0),
    );
    let (step, total) = (
        (last - first) / MAX_BARS + 1,
        counts.values().sum::<u64>().max(1) as f64,
    );
    let bar = |start: usize| {
        (
            start as f64 - 0.5,
            counts
                .range(start..start + step)
                .map(|(_, &count)| count as f64 / total)
                .sum(),
        )
    };
    let bars: Vec<(f64, f64)> = (first..=last).step_by(step).map(bar).collect();
    let (tallest, step) = (
        bars.iter()
            .fold(0.05, |tallest: f64, bar| tallest.max(bar.1)),
        step as f64,
    );
    svg(|area| {
        let ranges = (
            first as f64 - 1.5..last as f64 + step + 0.5,
            0.0..(1.1 * tallest).min(1.0),
        );
        let mut chart = frame(area, ranges, axes, &|x| x.to_string(), true)?;
        let rectangle = |&(left, share): &(f64, f64)| {
            Rectangle::new(
                [(left + 0.06 * step, 0.0), (left + 0.94 * step, share)],
                ACCENT.filled(),
            )
        };
        chart.draw_series(bars.iter().filter(|bar| bar.1 > 0.0).map(rectangle))?;
        Ok(())
    })
}

/// A line through points, whose x is a whole number that `label` names.
pub(super) fn line(
    points: &[(usize, f64)],
    label: &dyn Fn(usize) -> String,
    shares: bool,
    axes: Axes,
) -> Result<String> {
    let (first, last) = (
        points.first().map_or(0, |point| point.0),
        points.last().map_or(0, |point| point.0),
    );
    let top = if shares {
        1.0
    } else {
        1.1 * points.iter().fold(1.0, |top: f64, point| top.max(point.1))
    };
    svg(|area| {
        let mut chart = frame(
            area,
            (first as f64 - 0.5..last as f64 + 0.5, 0.0..top),
            axes,
            label,
            shares,
        )?;
        let series = LineSeries::new(
            points.iter().map(|&(x, y)| (x as f64, y)),
            ACCENT.filled().stroke_width(2),
        );
        chart.draw_series(series.point_size(if points.len() > MAX_BARS { 0 } else { 3 }))?;
        Ok(())
    })
}
