//! Text in aligned columns.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

/// A longer cell sticks out, and leaves the other rows readable.
const WIDEST: usize = 60;

#[derive(Clone, Copy)]
pub(crate) enum Align {
    Left,
    Right,
}

/// It prints with no spaces at the ends of lines, and no line break after the last.
pub(crate) struct Table<const COLUMNS: usize> {
    aligns: [Align; COLUMNS],
    widths: [usize; COLUMNS],
    lines: Vec<[String; COLUMNS]>,
}

impl<const COLUMNS: usize> Table<COLUMNS> {
    pub(crate) fn new(aligns: [Align; COLUMNS]) -> Self {
        Self { aligns, widths: [0; COLUMNS], lines: Vec::new() }
    }

    pub(crate) fn row(&mut self, cells: [String; COLUMNS]) {
        for (width, cell) in self.widths.iter_mut().zip(&cells) {
            *width = cell.chars().count().clamp(*width, WIDEST);
        }
        self.lines.push(cells);
    }

    /// Adds a line that ignores the columns, if there is one.
    #[cfg(feature = "std")]
    pub(crate) fn note(&mut self, mut note: Option<String>) {
        if note.is_some() {
            self.lines.push(core::array::from_fn(|_| note.take().unwrap_or_default()));
        }
    }
}

impl<const COLUMNS: usize> fmt::Display for Table<COLUMNS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, line) in self.lines.iter().enumerate() {
            let mut text = String::from(if index == 0 { "" } else { "\n" });
            for ((cell, width), align) in line.iter().zip(self.widths).zip(self.aligns) {
                match align {
                    Align::Left => write!(text, "{cell:<width$}  ")?,
                    Align::Right => write!(text, "{cell:>width$}  ")?,
                }
            }
            f.write_str(text.trim_end_matches(' '))?;
        }
        Ok(())
    }
}
