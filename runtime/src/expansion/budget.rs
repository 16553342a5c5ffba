//! `max_size`: fails the build of a machine that is too large.

use super::{Description, Field, Layout, Named, Plan, Ty};
use crate::held::HeldIn;
use core::marker::PhantomData;

/// Shows that a machine of layout `L` and the size of `Room` is within its budget. It is made in an
/// inline `const`, whose type rustc infers, so that the error is reported at the expansion.
pub struct Budget<L, Room>(PhantomData<fn(L, Room)>);

impl<L: Layout, Room> Budget<L, Room> {
    #[track_caller]
    pub const fn check<P: Plan>(max_size: usize) -> Self {
        if size_of::<Room>() > max_size {
            let description =
                Description { size: size_of::<Room>(), ..Ty::<L>::NEW.describe::<P>() };
            panic!("{}", complaint(&description, max_size).as_str());
        }
        Self(PhantomData)
    }

    /// Tells rustc the two types.
    #[inline]
    pub fn covers(self, _: Ty<L>, _: Ty<Room>) {}
}

impl Budget<(), ()> {
    /// The same for an enum, whose type can be named.
    #[track_caller]
    pub const fn check_named<M: Named>(max_size: usize) {
        if size_of::<M>() > max_size {
            panic!("{}", complaint(&Description::of_enum::<M>(), max_size).as_str());
        }
    }
}

const fn complaint(description: &Description, max_size: usize) -> Text {
    let text = Text::EMPTY
        .name(description.function)
        .words(" is ")
        .number(description.size)
        .words(" B, over its max_size of ")
        .number(max_size)
        .words(" B");
    let Some((state, value)) = largest(description) else { return text };
    let row = &description.rows[state];
    let text = text.words(". Its largest state is ").name(row.name);
    let text = text.words(" (line ").number(row.line as usize);
    let text = text.words("), and the largest value there is ");
    let text = match value.awaited {
        Some(_) if row.compiler_made => text.words("the awaited compiler-made future"),
        Some(_) => text.words("the awaited future"),
        None => text.name(value.name),
    };
    text.words(", ").number(value.size).words(" B")
}

/// The state that holds the most bytes, and its largest value.
const fn largest(description: &Description) -> Option<(usize, Field)> {
    let (mut state, mut most, mut found) = (0, 0, None);
    while state < description.rows.len() {
        let (mut held, mut bytes) = (HeldIn::new(description, state), 0);
        let mut largest: Option<Field> = None;
        while let Some(value) = held.next_value() {
            bytes += value.size;
            if !matches!(largest, Some(other) if other.size >= value.size) {
                largest = Some(value);
            }
        }
        if let (Some(value), true) = (largest, bytes >= most) {
            (most, found) = (bytes, Some((state, value)));
        }
        state += 1;
    }
    found
}

/// A message, built without `format!`, which cannot run at compile time.
struct Text {
    bytes: [u8; 3 * Self::LONGEST_NAME + 256],
    length: usize,
}

impl Text {
    const LONGEST_NAME: usize = 256;
    const EMPTY: Self = Self { bytes: [0; _], length: 0 };

    const fn words(mut self, words: &str) -> Self {
        let (_, free) = self.bytes.split_at_mut(self.length);
        free.split_at_mut(words.len()).0.copy_from_slice(words.as_bytes());
        self.length += words.len();
        self
    }

    const fn name(self, name: &str) -> Self {
        let (start, _) = name.split_at(name.floor_char_boundary(Self::LONGEST_NAME));
        self.words("`").words(start).words("`")
    }

    const fn number(self, number: usize) -> Self {
        let text = if number >= 10 { self.number(number / 10) } else { self };
        text.words("0123456789".split_at(number % 10).1.split_at(1).0)
    }

    const fn as_str(&self) -> &str {
        match str::from_utf8(self.bytes.split_at(self.length).0) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }
}
