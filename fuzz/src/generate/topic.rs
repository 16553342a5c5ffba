//! What a function dwells on, beyond the forms that any function may have.

use self::Topic::*;
use super::Generator;
use clap::ValueEnum;
use std::fmt;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Topic {
    /// A `match` on a tuple, whose references point at values that change afterwards
    Tuples,
    /// Patterns with `|`, in nested enums and with guards
    Alternatives,
    /// Struct update
    Updates,
    /// Borrowed constants that rustc makes static
    Constants,
    /// Macros that break, continue or return
    MacroJumps,
    /// Macros that put their input in a closure
    MacroClosures,
    /// Macros that take a variable as an `ident`, or move it
    MacroNames,
    /// Closures and async blocks that capture one field
    FieldCaptures,
    /// Methods of a field that take a closure
    FieldMethods,
    /// `cfg` in several spellings, arms that coerce, unsized and indexed receivers
    Spellings,
    /// Patterns with `&` or `@`, and operands that assign, before a value that may take the same bytes
    Reuse,
    /// Type, constant and lifetime parameters, and `impl Trait` arguments
    Generics,
    /// Braces and `if`s of another edition
    Braces,
    /// `#[tracing::instrument]`
    Instrument,
    /// `#[async_trait]`
    AsyncTrait,
    /// A caller in another crate
    Library,
}

/// The topics of a body, each with its share of 100 functions. A function has one at most, so that
/// a refusal hides no other.
const BODIES: &[(Topic, usize)] = &[
    (Tuples, 10),
    (Alternatives, 5),
    (Updates, 7),
    (Constants, 4),
    (MacroJumps, 2),
    (MacroClosures, 2),
    (MacroNames, 5),
    (FieldCaptures, 7),
    (FieldMethods, 5),
    (Spellings, 4),
    (Reuse, 5),
];

/// What may surround any body, each with its share of 100 functions.
const SETTINGS: &[(Topic, usize)] =
    &[(Generics, 10), (Braces, 8), (Instrument, 5), (AsyncTrait, 6), (Library, 8)];

impl Topic {
    /// Whether some of its forms cannot be lowered.
    pub fn is_often_refused(self) -> bool {
        matches!(self, Constants | MacroJumps | MacroClosures)
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

impl Generator {
    pub(super) fn choose_topics(&mut self) {
        let mut bodies = BODIES.iter().flat_map(|&(topic, share)| vec![topic; share]);
        // Edition 2018 captures no single fields.
        let body = bodies.nth(self.below(100));
        self.topics.extend(body.filter(|&topic| topic != FieldCaptures || self.edition > 2018));
        for &(topic, share) in SETTINGS {
            if self.below(100) < share && !(topic == Braces && self.has(FieldCaptures)) {
                self.topics.push(topic);
            }
        }
    }

    pub(super) fn has(&self, topic: Topic) -> bool {
        self.topics.contains(&topic)
    }

    /// Whether the temporaries of a block's tail may outlive its variables.
    pub(super) fn has_old_tails(&self) -> bool {
        self.edition < 2024 || self.has(Braces) || self.has(Instrument)
    }

    /// A statement on the function's first topic, if that has statements of its own.
    pub(super) fn topical(&mut self) -> Option<String> {
        Some(match self.topics.first().copied()? {
            Tuples => self.tuple_match(),
            Alternatives => self.alternatives(),
            Updates => self.let_updated(),
            Constants => self.promotion(),
            MacroJumps => self.macro_jump(),
            MacroClosures => self.macro_closure(),
            MacroNames => self.macro_with_name(),
            FieldCaptures => self.field_capture(),
            FieldMethods => self.field_method(),
            Spellings => self.spelling(),
            Reuse => self.reuse(),
            Braces => self.edition_dependent(),
            Generics if self.one_in(4) => self.promotion(),
            Generics | Instrument | AsyncTrait | Library => return None,
        })
    }
}
