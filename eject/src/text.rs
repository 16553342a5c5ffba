//! A text that changes step by step, and places in it that survive the steps.

use std::ops::Range;

/// New text for some bytes. Its lines end in `\n`.
#[derive(Clone)]
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub fn insert(at: usize, text: String) -> Self {
        Self { range: at..at, text }
    }
}

/// The text with edits that do not overlap, and the bytes of each edit in it. Line endings are left
/// as the edits have them.
pub fn edited(text: &str, edits: &[Edit]) -> (String, Vec<Range<usize>>) {
    let mut order: Vec<_> = (0..edits.len()).collect();
    order.sort_by_key(|&index| (edits[index].range.start, edits[index].range.end));
    let (mut new, mut regions, mut done) = (String::new(), vec![0..0; edits.len()], 0);
    for index in order {
        let edit = &edits[index];
        new += &text[done..edit.range.start];
        regions[index] = new.len()..new.len() + edit.text.len();
        new += &edit.text;
        done = edit.range.end;
    }
    (new + &text[done..], regions)
}

/// A byte of the text as it was after so many steps.
#[derive(Clone, Copy)]
pub struct Mark {
    step: usize,
    offset: usize,
}

pub struct Text {
    pub now: String,
    /// For each step, the bytes that each edit replaced and the bytes that it made.
    steps: Vec<Vec<(Range<usize>, Range<usize>)>>,
}

impl Text {
    pub fn new(text: &str) -> Self {
        Self { now: text.to_owned(), steps: Vec::new() }
    }

    /// Makes a step. New lines end as the text's first line does.
    pub fn edit(&mut self, mut edits: Vec<Edit>) {
        if self.now.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r')) {
            edits.iter_mut().for_each(|edit| edit.text = edit.text.replace('\n', "\r\n"));
        }
        let regions;
        (self.now, regions) = edited(&self.now, &edits);
        self.steps.push(edits.into_iter().map(|edit| edit.range).zip(regions).collect());
    }

    pub fn mark(&self, offset: usize) -> Mark {
        Mark { step: self.steps.len(), offset }
    }

    /// Where a mark is now.
    pub fn latest(&self, mark: Mark) -> usize {
        let steps = self.steps[mark.step..].iter();
        steps.fold(mark.offset, |offset, step| moved(offset, step.iter().map(|(a, b)| (a, b))))
    }

    /// Where a mark was before the first step.
    pub fn earliest(&self, mark: Mark) -> usize {
        let steps = self.steps[..mark.step].iter().rev();
        steps.fold(mark.offset, |offset, step| moved(offset, step.iter().map(|(a, b)| (b, a))))
    }
}

/// Follows a byte through replacements. One that is replaced goes to the start of its replacement.
pub fn moved<'a>(
    offset: usize,
    replacements: impl Iterator<Item = (&'a Range<usize>, &'a Range<usize>)>,
) -> usize {
    let begun = replacements.filter(|(from, _)| from.start <= offset);
    match begun.max_by_key(|(from, to)| (from.start, from.end, to.end)) {
        Some((from, to)) if offset < from.end => to.start,
        Some((from, to)) => to.end + (offset - from.end),
        None => offset,
    }
}

/// The white space with which the line of a byte begins.
pub fn indentation(text: &str, offset: usize) -> &str {
    let line = &text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..offset];
    &line[..line.len() - line.trim_start().len()]
}
