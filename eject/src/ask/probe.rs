//! A probe as text, and the way back from an error in it to a marker or to the user's code.

use crate::find::{Refusal, Site};
use crate::package::Problem;
use crate::tokens::{Leaf, bytes, leaves};
use proc_macro2::TokenStream;
use std::ops::Range;

pub struct Written {
    /// Where it lies in the text that rustc was given.
    pub region: Range<usize>,
    /// Where each of the user's tokens lies in the probe, and where in the file.
    origins: Vec<(usize, usize)>,
    markers: Vec<Marker>,
    /// Where the function's name is.
    name_at: usize,
}

/// A path such as `__fsm_use::<0, 7, _>`.
struct Marker {
    /// Where it begins, or the variable that it is assigned to.
    at: usize,
    /// The end of its statement.
    end: usize,
    name: String,
    numbers: Vec<usize>,
}

impl Written {
    pub fn new(tokens: TokenStream, site: &Site) -> (Self, String) {
        let (mut text, mut origins, mut markers) = (String::new(), Vec::new(), Vec::new());
        let (all, mut starts) = (leaves(tokens), Vec::new());
        for (index, Leaf { text: word, span, is_joint }) in all.iter().enumerate() {
            origins.extend(bytes(*span, site.name().span()).map(|it| (text.len(), it.start)));
            if word.starts_with("__fsm_") && all.get(index + 3).is_some_and(|it| it.text == "<") {
                let arguments = all[index + 4..].iter().step_by(2);
                let number = |leaf: &Leaf| leaf.text.trim_end_matches("usize").parse().ok();
                let numbers = arguments.map_while(number).collect();
                let is_assigned = index >= 2 && all[index - 1].text == "=";
                let at = if is_assigned { starts[index - 2] } else { text.len() };
                markers.push(Marker { at, end: usize::MAX, name: word.clone(), numbers });
            }
            if word == ";" {
                let unended =
                    markers.iter_mut().rev().take_while(|it: &&mut Marker| it.end == usize::MAX);
                unended.for_each(|marker| marker.end = text.len());
            }
            starts.push(text.len());
            text += word;
            // Each diagnostic repeats the lines that it points at, so they are kept short.
            text.extend((!is_joint).then_some(if word == ";" { '\n' } else { ' ' }));
        }
        (Self { region: 0..0, origins, markers, name_at: site.at() }, text)
    }

    /// The numbers of the first marker of this name that an error covers.
    pub fn marker(&self, name: &str, error: &Problem) -> Option<&[usize]> {
        let covered = |range: &Range<usize>| {
            let is_covered = |it: &&Marker| range.contains(&(self.region.start + it.at));
            self.markers.iter().filter(is_covered).find(|marker| marker.name == name)
        };
        Some(&covered(error.within(&self.region)?)?.numbers)
    }

    /// The numbers of the marker of this name in whose statement an error is.
    pub fn statement(&self, name: &str, error: &Problem) -> Option<&[usize]> {
        let at = error.within(&self.region)?.start - self.region.start;
        let marker =
            self.markers.iter().find(|it| it.name == name && (it.at..it.end).contains(&at));
        Some(&marker?.numbers)
    }

    /// The numbers of the test that an error is in. A marker without numbers ends a test.
    pub fn test(&self, error: &Problem) -> Option<&[usize]> {
        let at = error.within(&self.region)?.start - self.region.start;
        let marker = self.markers.iter().rfind(|it| it.at <= at && it.name == "__fsm_test")?;
        Some(&marker.numbers[..]).filter(|numbers| !numbers.is_empty())
    }

    pub fn refusal(&self, error: &Problem) -> Refusal {
        let origin = error.within(&self.region).and_then(|range| {
            self.origins.iter().find(|(at, _)| self.region.start + at >= range.start)
        });
        let why = format!("rustc rejects it once it is split at its awaits: {error}");
        Refusal { at: origin.map_or(self.name_at, |&(_, at)| at), why }
    }
}
