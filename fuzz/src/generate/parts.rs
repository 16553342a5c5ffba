//! The places inside a variable of each type.

use self::Access::{Own, Read, Write};
use super::{Ty, Ty::*};

/// What may be done with a place. Each allows the ones before it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Access {
    Read,
    Write,
    Own,
}

/// A place in a variable. The bits of a mask stand for parts that can be moved out singly, and
/// its lowest for the place itself.
pub struct Part {
    /// `$` stands for the variable.
    pub path: &'static str,
    pub ty: Ty,
    pub access: Access,
    pub mask: u8,
    /// The bit of the place around this one, which must be there for this one to be assigned.
    pub within: u8,
}

const fn field(path: &'static str, ty: Ty, mask: u8, within: u8) -> Part {
    Part { path, ty, access: Own, mask, within }
}

/// A place that is usable only while the whole variable is.
const fn inner(path: &'static str, ty: Ty, access: Access) -> Part {
    Part { path, ty, access, mask: 1, within: 1 }
}

/// A place that is usable only while the field with this bit is.
const fn in_field(path: &'static str, ty: Ty, mask: u8) -> Part {
    Part { path, ty, access: Write, mask, within: mask }
}

impl Ty {
    /// The places in a variable, outermost first.
    pub fn parts(self) -> Vec<Part> {
        let mut parts = match self {
            Pair | BoxedPair => vec![field("$.a", Noisy, 0b10, 1), field("$.b", Noisy, 0b100, 1)],
            Tuple => vec![field("$.0", Noisy, 0b10, 1), field("$.1", Noisy, 0b100, 1)],
            Nest => vec![
                field("$.pair", Pair, 0b1110, 1),
                field("$.pair.a", Noisy, 0b100, 0b10),
                field("$.pair.b", Noisy, 0b1000, 0b10),
                field("$.spare", Maybe, 0b1_0000, 1),
                field("$.count", Int, 0b10_0000, 1),
            ],
            Array => vec![inner("$[1]", Noisy, Write)],
            Boxed => vec![inner("*$", Noisy, Own)],
            Smart | Ref => vec![inner("*$", Noisy, Read)],
            Mut => vec![inner("*$", Noisy, Write)],
            Guard => vec![inner("*$.0", Noisy, Read)],
            Ticket => vec![inner("$.name", Noisy, Write), inner("$.number", Int, Write)],
            Lease => vec![inner("$.retries", Int, Write)],
            PairRef | SharedPair => vec![inner("*$", Pair, Read), inner("$.a", Noisy, Read)],
            PairMut => vec![
                inner("*$", Pair, Write),
                inner("$.a", Noisy, Write),
                inner("$.b", Noisy, Write),
            ],
            MessageRef => vec![inner("*$", Message, Read)],
            MessageMut => vec![inner("*$", Message, Write)],
            Point => vec![field("$.x", Int, 0b10, 1), field("$.y", Int, 0b100, 1)],
            Couple => vec![field("$.0", Int, 0b10, 1), field("$.1", Int, 0b100, 1)],
            Stock => vec![
                field("$.at", Point, 0b10, 1),
                in_field("$.at.y", Int, 0b10),
                field("$.count", Int, 0b100, 1),
            ],
            Row => vec![inner("$[1]", Int, Write)],
            Route => vec![inner("$[1]", Point, Write)],
            BoxedStock => vec![inner("*$", Stock, Own), inner("$.at", Point, Write)],
            Tagged => vec![field("$.0", Point, 0b10, 1), field("$.1", Noisy, 0b100, 1)],
            Parcel => vec![
                field("$.at", Point, 0b10, 1),
                field("$.stock", Stock, 0b100, 1),
                in_field("$.stock.count", Int, 0b100),
                field("$.name", Noisy, 0b1000, 1),
                field("$.boxed", BoxedStock, 0b1_0000, 1),
                in_field("*$.boxed", Stock, 0b1_0000),
                in_field("$.boxed.at", Point, 0b1_0000),
            ],
            IntRef => vec![inner("*$", Int, Read)],
            IntMut => vec![inner("*$", Int, Write)],
            PointRef => vec![inner("*$", Point, Read), inner("$.x", Int, Read)],
            PointMut => vec![inner("*$", Point, Write), inner("$.x", Int, Write)],
            StockRef => vec![inner("*$", Stock, Read), inner("$.at", Point, Read)],
            StockMut => vec![inner("*$", Stock, Write), inner("$.at", Point, Write)],
            RowRef => vec![inner("*$", Row, Read)],
            RowMut => vec![inner("*$", Row, Write)],
            Slice => vec![inner("$[0]", Int, Read)],
            View => vec![inner("*$.0", Int, Read)],
            Edit => vec![inner("*$.0", Int, Write)],
            _ => vec![],
        };
        let whole = parts.iter().fold(1, |mask, part| mask | part.mask);
        parts.insert(0, field("$", self, whole, 0));
        parts
    }

    /// The mask of a variable that has all its parts.
    pub fn whole(self) -> u8 {
        self.parts()[0].mask
    }
}
