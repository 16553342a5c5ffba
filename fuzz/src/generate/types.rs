//! The types of generated code, and the places inside a variable of each.

use self::Access::{Own, Read, Write};
use self::Ty::*;
use crate::code::Kind;

#[derive(Clone, Copy, PartialEq)]
pub enum Ty {
    Int,
    Bool,
    Noisy,
    Pair,
    Tuple,
    Nest,
    Maybe,
    Message,
    List,
    Array,
    Boxed,
    BoxedPair,
    SharedPair,
    /// Has a destructor of its own, so its fields cannot be moved out.
    Ticket,
    /// Has a `Deref` that logs.
    Smart,
    Ref,
    Mut,
    PairRef,
    PairMut,
    /// Borrows a value, and uses it when dropped.
    Guard,
    /// A future that yields an `Int`.
    Job,
    /// A closure that can be called again.
    Again,
    /// A closure that is called once.
    Once,
}

/// The types that borrow nothing, each as often as it should be chosen.
pub const OWNING: &[Ty] = &[
    Int, Int, Bool, Noisy, Noisy, Noisy, Noisy, Noisy, Noisy, Pair, Pair, Tuple, Nest, Maybe,
    Maybe, Message, List, Array, Boxed, BoxedPair, SharedPair, Ticket, Smart,
];

pub const BORROWING: &[Ty] = &[Ref, Ref, Ref, Mut, PairRef, PairMut, Guard, Job, Job, Again, Once];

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
            PairRef | SharedPair => vec![inner("*$", Pair, Read), inner("$.a", Noisy, Read)],
            PairMut => vec![
                inner("*$", Pair, Write),
                inner("$.a", Noisy, Write),
                inner("$.b", Noisy, Write),
            ],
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

    pub fn borrows(self) -> bool {
        BORROWING.contains(&self)
    }

    pub fn is_copy(self) -> bool {
        matches!(self, Int | Bool)
    }

    /// How the type is written, if it can be.
    pub fn name(self) -> Option<&'static str> {
        Some(match self {
            Int => "usize",
            Bool => "bool",
            Noisy => "Noisy",
            Pair => "Pair",
            Tuple => "(Noisy, Noisy)",
            Nest => "Nest",
            Maybe => "Option<Noisy>",
            Message => "Message",
            List => "Vec<Noisy>",
            Array => "[Noisy; 3]",
            Boxed => "Box<Noisy>",
            BoxedPair => "Box<Pair>",
            SharedPair => "Arc<Pair>",
            Ticket => "Ticket",
            Smart => "Smart",
            Ref => "&Noisy",
            Mut => "&mut Noisy",
            PairRef => "&Pair",
            PairMut => "&mut Pair",
            Guard => "Guard<'_>",
            Job | Again | Once => return None,
        })
    }

    /// The simplest expression of this type. What it makes is named after `id` in the log.
    pub fn simplest(self, id: usize) -> String {
        match self {
            Int => format!("{}", id % 4),
            Bool => format!("{}", id.is_multiple_of(2)),
            Noisy => format!("noisy({id})"),
            Pair => format!("pair({id})"),
            Tuple => format!("pair({id}).split()"),
            Nest => format!("nest({id})"),
            Maybe => format!("maybe({id})"),
            Message => format!("message({id})"),
            List => format!("list({id})"),
            Array => format!("array({id})"),
            Boxed => format!("Box::new(noisy({id}))"),
            BoxedPair => format!("Box::new(pair({id}))"),
            SharedPair => format!("Arc::new(pair({id}))"),
            Ticket => format!("ticket(noisy({id}))"),
            Smart => format!("Smart(noisy({id}))"),
            Ref => format!("&noisy({id})"),
            Mut => format!("&mut noisy({id})"),
            PairRef => format!("&pair({id})"),
            PairMut => format!("&mut pair({id})"),
            Guard => format!("Guard(&noisy({id}))"),
            Job => format!("step(\"{id}\", 1)"),
            Again | Once => "|| 1".to_owned(),
        }
    }

    pub fn kind(self) -> Kind {
        self as Kind
    }

    pub fn of(kind: Kind) -> Option<Self> {
        OWNING.iter().chain(BORROWING).copied().find(|ty| ty.kind() == kind)
    }
}
