//! `cargo fsm sizes`, for a terminal.

use super::words;
use crate::terminal::Paint;
use crate::words::quoted;
use anstyle::Style;
use explicit_fsm_sizes::build::Build;
use explicit_fsm_sizes::report::{Future, FutureId, Report};
use std::collections::HashSet;
use unicode_width::UnicodeWidthStr;

/// How many futures are listed, and how many explained, without `--all`.
const LISTED: usize = 15;
const EXPLAINED: usize = 5;
const BOLD: Style = Style::new().bold();

pub fn ranking(build: &Build, report: &Report, all: bool, paint: Paint) -> String {
    let (listed, explained) = if all { (usize::MAX, usize::MAX) } else { (LISTED, EXPLAINED) };
    let rest = |count: usize| match count.saturating_sub(listed) {
        0 => String::new(),
        more => format!("  and {more} more, which `--all` lists\n"),
    };
    let Build { compiler, platform, profile, .. } = build;
    let count = words::count(report.ranking.len(), "future");
    let mut text = format!("{count} (rustc {compiler}, {platform}, {profile})\n");
    if !report.ranking.is_empty() {
        let rows = report.ranking.iter().take(listed).map(|&id| {
            let future = &report.futures[id];
            let (bytes, place) = (future.shipped_bytes().to_string(), words::place(&future.place));
            [bytes, future.name.clone(), place, words::remarks(future)]
        });
        text += &format!("\n{}", table(["Bytes", "Future", "Place", ""], rows, paint));
        text += &rest(report.ranking.len());
    }

    // A future that is a link in the chain of a larger one is not explained again.
    let mut seen = HashSet::new();
    let is_new = |&&id: &&FutureId| {
        let is_new = !seen.contains(&id) && report.futures[id].culprit.is_some();
        seen.extend(report.chain(id).iter().map(|link| link.0));
        is_new
    };
    for &id in report.ranking.iter().take(listed).filter(is_new).take(explained) {
        text += &format!("\n{}{}", title(&report.futures[id], paint), chain(report, id, paint));
    }

    if !report.absent.is_empty() {
        text += &format!("\n{} ({}):\n", paint.with(BOLD, "Not in this build"), words::ABSENT);
        for (name, place) in report.absent.iter().take(listed) {
            text += &format!("  {name} ({})\n", words::place(place));
        }
        text += &rest(report.absent.len());
    }
    text
}

pub fn states(report: &Report, futures: &[FutureId], paint: Paint) -> String {
    let each = futures.iter().map(|&id| {
        let future = &report.futures[id];
        let mut text = title(future, paint);
        for state in &future.states {
            let awaits = state.awaits.as_ref().map(|it| format!(", awaits `{}`", quoted(it)));
            let (name, line) = (paint.with(BOLD, &state.name), state.place.line);
            text += &format!(
                "\n{name}, line {line}{}: {} B\n",
                awaits.unwrap_or_default(),
                state.bytes()
            );
            let rows = state.values.iter().map(|value| {
                [value.bytes.to_string(), words::value(value), words::why(state, value).join("; ")]
            });
            text += &columns(&rows.collect::<Vec<_>>()).concat();
        }
        if let Some(Err(why)) = &future.machine {
            text += &format!("\nIts values have no reasons: {why}\n");
        }
        if future.culprit.is_some() {
            text += &format!("\n{}", chain(report, id, paint));
        }
        text
    });
    each.collect::<Vec<_>>().join("\n")
}

fn title(future: &Future, paint: Paint) -> String {
    let (name, place) = (paint.with(BOLD, &future.name), words::place(&future.place));
    let remarks = Some(words::remarks(future)).filter(|remarks| !remarks.is_empty());
    let remarks = remarks.map(|remarks| format!(" ({remarks})")).unwrap_or_default();
    format!("{name} ({place}): {} B{remarks}\n", future.shipped_bytes())
}

/// The way down to the value that sets the size, and the advice for each future on it.
fn chain(report: &Report, id: FutureId, paint: Paint) -> String {
    let links = report.chain(id);
    let rows = links.iter().map(|&(id, state, value)| {
        let (bytes, place) = (value.bytes.to_string(), words::place(&state.place_of(value)));
        let why = words::why(state, value).join("; ");
        [bytes, report.futures[id].name.clone(), words::value(value), place, why]
    });
    let mut text = table(["Bytes", "In", "Largest value", "Place", "Why"], rows, paint);
    for future in links.iter().map(|link| &report.futures[link.0]) {
        for advice in &future.advice {
            text += &format!("  {} {}\n", paint.with(BOLD, "help:"), words::advice(future, advice));
        }
    }
    text
}

fn table<const N: usize>(
    headings: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
    paint: Paint,
) -> String {
    let lines = columns(&[headings.map(String::from)].into_iter().chain(rows).collect::<Vec<_>>());
    format!("{}\n{}", paint.with(Style::new().dimmed(), lines[0].trim_end()), lines[1..].concat())
}

/// A line for each row. The first cell is a number.
fn columns<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: [usize; N] = std::array::from_fn(width);
    let line = |row: &[String; N]| {
        let mut line = format!("{:>1$}", row[0], widths[0].max(5) + 2);
        for column in 1..N {
            let gap = if column == 1 { 0 } else { widths[column - 1] - row[column - 1].width() };
            line += &format!("{:gap$}  {}", "", row[column]);
        }
        format!("{}\n", line.trim_end())
    };
    rows.iter().map(line).collect()
}
