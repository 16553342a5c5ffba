//! Rust code as markup: coloured, a line at a time, with stretches that belong to states.

use super::escape;
use crate::highlight;
use explicit_fsm_lowering::model::Extent;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// A stretch of code that lights up with a state.
pub struct Mark {
    pub extent: Extent,
    /// `arm` takes whole lines. Any other class takes exactly the extent.
    pub class: &'static str,
    pub state: usize,
}

/// The markup of `code`. If it has a `first_line`, its lines are numbered from there.
pub fn listing(code: &str, first_line: Option<usize>, marks: &[Mark]) -> String {
    let pieces = highlight::pieces(code);
    let margin = (code.lines().filter(|line| !line.trim().is_empty()))
        .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
        .min()
        .unwrap_or(0);
    let mut by_line = BTreeMap::<usize, Vec<&Mark>>::new();
    for mark in marks {
        for line in mark.extent.start.0..=mark.extent.end.0 {
            by_line.entry(line).or_default().push(mark);
        }
    }

    let (mut html, mut offset) = (String::from(r#"<div class="code">"#), 0);
    for (number, line) in (first_line.unwrap_or(1)..).zip(code.lines()) {
        let marks = by_line.remove(&number).unwrap_or_default();
        let (arms, marks): (Vec<_>, Vec<_>) = marks.into_iter().partition(|m| m.class == "arm");
        let indent = line.len() - line.trim_start_matches([' ', '\t']).len();
        let margin = margin.min(indent);
        let columns: usize =
            line[margin..indent].chars().map(|c| if c == '\t' { 4 } else { 1 }).sum();
        html += &format!(r#"<div style="--indent:{columns}""#);
        if first_line.is_some() {
            html += &format!(r#" data-line="{number}""#);
        }
        if let Some(arm) = arms.first() {
            html += &format!(r#" class="arm" data-state="{}""#, arm.state);
        }
        html.push('>');
        html += &format!(r#"<span class="indent">{}</span>"#, &line[margin..indent]);

        let stretches: Vec<_> = marks.iter().map(|m| (bytes(line, number, m.extent), *m)).collect();
        let first = pieces.partition_point(|(range, _)| range.end <= offset + indent);
        for (range, kind) in &pieces[first..] {
            let start = range.start.saturating_sub(offset).max(indent);
            let end = (range.end - offset).min(line.len());
            if start >= end {
                break;
            }
            let bounds = stretches.iter().flat_map(|(range, _)| [range.start, range.end]);
            let cuts: BTreeSet<_> = bounds.filter(|at| (start..end).contains(at)).collect();
            let cuts: Vec<_> = [start].into_iter().chain(cuts).chain([end]).collect();
            for cut in cuts.windows(2).filter(|cut| cut[0] < cut[1]) {
                let text = escape(&line[cut[0]..cut[1]]);
                let text = match kind.class() {
                    Some(class) => format!(r#"<span class="{class}">{text}</span>"#),
                    None => text.into_owned(),
                };
                let over = stretches.iter().filter(|(range, _)| range.contains(&cut[0]));
                html += &marked(text, over.map(|(_, mark)| *mark));
            }
        }
        html += "</div>";
        offset += line.len() + 1;
    }
    html + "</div>"
}

/// The bytes of line `number` that lie in `extent`.
fn bytes(line: &str, number: usize, extent: Extent) -> Range<usize> {
    let at = |column: usize| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
    let start = if extent.start.0 == number { at(extent.start.1) } else { 0 };
    start..if extent.end.0 == number { at(extent.end.1) } else { line.len() }
}

/// Wraps markup once for each class of mark on it. Of nested awaits the innermost comes first, as
/// it does in the enum, and is the one that a click chooses.
fn marked<'a>(html: String, marks: impl Iterator<Item = &'a Mark>) -> String {
    let mut states = BTreeMap::<&str, Vec<String>>::new();
    for mark in marks {
        states.entry(mark.class).or_default().push(mark.state.to_string());
    }
    states.into_iter().rev().fold(html, |html, (class, states)| {
        format!(r#"<span class="{class}" data-state="{}">{html}</span>"#, states.join(" "))
    })
}
