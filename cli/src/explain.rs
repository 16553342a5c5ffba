//! The table of states, for a terminal.

use crate::selection::Shown;
use crate::terminal::Paint;
use crate::words;
use anstyle::{AnsiColor, Style};
use explicit_fsm_lowering::model::{Machine, State};
use explicit_fsm_source::{configuration, table};
use unicode_width::UnicodeWidthStr;

const HEADINGS: [&str; 6] = ["State", "Line", "Awaits", "Holds", "Why", "Cancelling drops"];
const BOLD: Style = Style::new().bold();

/// The lines of each cell in a row.
type Row = [Vec<String>; HEADINGS.len()];

pub fn tables(machines: &[Shown<Machine>], paint: Paint) -> String {
    let tables = machines.iter().map(|Shown { source, function, view: machine }| {
        let title = paint.with(BOLD, &words::title(source, function));
        let cfg = configuration(&machine.cfg).map(|text| format!("{text}\n")).unwrap_or_default();
        format!("{title}\n\n{}\n{cfg}{}\n", table(machine, paint), words::pinning(machine))
    });
    tables.collect::<Vec<_>>().join("\n")
}

/// The tables that snapshots have, each under its title.
pub fn short_tables(machines: &[Shown<Machine>]) -> String {
    let tables = machines.iter().map(|Shown { source, function, view }| {
        format!("{}\n\n{}", words::title(source, function), table::states(view))
    });
    tables.collect::<Vec<_>>().join("\n")
}

fn table(machine: &Machine, paint: Paint) -> String {
    let headings = HEADINGS.map(|heading| vec![heading.to_owned()]);
    let rows: Vec<Row> = [headings].into_iter().chain(machine.states.iter().map(row)).collect();
    let widths: [usize; HEADINGS.len()] = std::array::from_fn(|column| {
        rows.iter().flat_map(|row| &row[column]).map(|line| line.width()).max().unwrap_or(0)
    });
    let mut text = String::new();
    for (index, row) in rows.iter().enumerate() {
        for line in 0..row.iter().map(Vec::len).max().unwrap_or(0) {
            for (column, (cell, width)) in row.iter().zip(widths).enumerate() {
                let cell = cell.get(line).map_or("", String::as_str);
                let style = match (index, column) {
                    (0, _) => BOLD.underline(),
                    (_, 0) if line == 0 => AnsiColor::Cyan.on_default().bold(),
                    _ => Style::new(),
                };
                text += &paint.with(style, cell);
                text += &" ".repeat(width + 2 - cell.width());
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
    }
    text
}

fn row(state: &State) -> Row {
    let (mut holds, mut why, mut drops) = (Vec::new(), Vec::new(), Vec::new());
    for row in words::rows(state) {
        holds.push(row.label);
        drops.push(row.drop);
        why.extend(row.why);
        holds.resize(why.len(), String::new());
        drops.resize(why.len(), String::new());
    }
    let awaits = state.awaits.as_ref().map(words::awaits).unwrap_or_default();
    [vec![state.name.clone()], vec![state.line.to_string()], awaits, holds, why, drops]
}
