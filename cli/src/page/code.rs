//! Rust code as markup: coloured, a line at a time, with stretches that belong to states.

use super::{escape, list};
use crate::highlight::{self, Kind};
use explicit_fsm_lowering::model::Extent;
use std::cmp::Reverse;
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
    let filled = || code.lines().filter(|line| !line.trim().is_empty());
    let margin = filled().map(indent).min().unwrap_or(0);
    let columns = |line: &str| -> usize {
        line[..indent(line)].chars().skip(margin).map(|c| if c == '\t' { 4 } else { 1 }).sum()
    };
    let mut by_line = BTreeMap::<usize, Vec<&Mark>>::new();
    for mark in marks {
        for line in mark.extent.start.0..=mark.extent.end.0 {
            by_line.entry(line).or_default().push(mark);
        }
    }

    let deepest = filled().map(columns).max().unwrap_or(0).max(1);
    let (mut html, mut offset) = (format!(r#"<div class="code" style="--deepest:{deepest}">"#), 0);
    for (number, line) in (first_line.unwrap_or(1)..).zip(code.lines()) {
        let marks = by_line.remove(&number).unwrap_or_default();
        let (arms, marks): (Vec<_>, Vec<_>) = marks.into_iter().partition(|m| m.class == "arm");
        html += &format!(r#"<div style="--indent:{}""#, columns(line));
        if first_line.is_some() {
            html += &format!(r#" data-line="{number}""#);
        }
        if let Some(arm) = arms.first() {
            html += &format!(r#" class="arm" data-state="{}""#, arm.state);
        }
        let blank = &line[margin.min(indent(line))..indent(line)];
        html += &format!(r#"><span class="indent">{blank}</span>"#);

        let first = pieces.partition_point(|(range, _)| range.end <= offset + indent(line));
        let own = pieces[first..].iter().map(|(range, kind)| {
            let start = range.start.saturating_sub(offset).max(indent(line));
            (start..(range.end - offset).min(line.len()), *kind)
        });
        let stretches: Vec<_> = marks.iter().map(|m| (bytes(line, number, m.extent), *m)).collect();
        html += &text(line, own.take_while(|(range, _)| !range.is_empty()), &stretches);
        html += "</div>";
        offset += line.len() + 1;
    }
    html + "</div>"
}

/// Plain code, which may wrap where a line of a listing may.
pub fn breakable(code: &str) -> String {
    text(code, [(0..code.len(), Kind::Plain)].into_iter(), &[])
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// The markup of these pieces of a line.
fn text(
    line: &str,
    pieces: impl Iterator<Item = (Range<usize>, Kind)>,
    stretches: &[(Range<usize>, &Mark)],
) -> String {
    let breaks: BTreeSet<_> = (1..line.len()).filter(|&at| may_wrap(line, at)).collect();
    let bounds = stretches.iter().flat_map(|(range, _)| [range.start, range.end]);
    let cuts: BTreeSet<_> = bounds.chain(breaks.iter().copied()).collect();
    let mut html = String::new();
    for (Range { mut start, end }, kind) in pieces.filter(|(range, _)| !range.is_empty()) {
        for &cut in cuts.range(start + 1..end).chain([&end]) {
            let text = escape(&line[start..cut]);
            let text = match kind.class() {
                Some(class) => format!(r#"<span class="{class}">{text}</span>"#),
                None => text.into_owned(),
            };
            let over = stretches.iter().filter(|(range, _)| range.contains(&start));
            html += if breaks.contains(&start) { "<wbr>" } else { "" };
            html += &marked(text, over.map(|(_, mark)| *mark));
            start = cut;
        }
    }
    html
}

/// Besides at a space, code may wrap before the `.` of a field or method, and after `(`, `<` or `::`.
fn may_wrap(line: &str, at: usize) -> bool {
    let Some((before, after)) = line.split_at_checked(at) else { return false };
    let is_word = |text: &str| text.starts_with(|c: char| c.is_alphabetic() || "_&".contains(c));
    after.strip_prefix('.').is_some_and(is_word) && !before.ends_with(['.', ' ', '\t'])
        || (before.ends_with(['(', '<']) || before.ends_with("::")) && is_word(after)
}

/// The bytes of line `number` that lie in `extent`.
fn bytes(line: &str, number: usize, extent: Extent) -> Range<usize> {
    let at = |column: usize| line.char_indices().nth(column).map_or(line.len(), |(at, _)| at);
    let start = if extent.start.0 == number { at(extent.start.1) } else { 0 };
    start..if extent.end.0 == number { at(extent.end.1) } else { line.len() }
}

/// Wraps markup once for each class of mark on it. Of nested awaits the innermost comes first, and is
/// the one that a click chooses.
fn marked<'a>(html: String, marks: impl Iterator<Item = &'a Mark>) -> String {
    let mut by_class = BTreeMap::<&str, Vec<&Mark>>::new();
    marks.for_each(|mark| by_class.entry(mark.class).or_default().push(mark));
    by_class.into_iter().rev().fold(html, |html, (class, mut marks)| {
        marks.sort_by_key(|mark| (Reverse(mark.extent.start), mark.extent.end));
        let states = list(marks.iter().map(|mark| mark.state));
        format!(r#"<span class="{class}" data-state="{states}">{html}</span>"#)
    })
}
