//! The types of generated code.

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
    /// A `Result` around a `Message`.
    Reply,
    List,
    Array,
    Boxed,
    BoxedPair,
    SharedPair,
    /// Has a destructor of its own, so its fields cannot be moved out.
    Ticket,
    /// Has a destructor of its own, and only fields that are `Copy`.
    Lease,
    /// Has a `Deref` that logs.
    Smart,
    Ref,
    Mut,
    PairRef,
    PairMut,
    MessageRef,
    MessageMut,
    /// Borrows a value, and uses it when dropped.
    Guard,
    /// A future that yields an `Int`.
    Job,
    /// A closure that can be called again.
    Again,
    /// A closure that is called once.
    Once,
    Point,
    /// Has no destructor, and is not `Copy`.
    Stock,
    /// An array of `Int`s.
    Row,
    /// An array of `Point`s.
    Route,
    /// A tuple of `Int`s.
    Couple,
    MaybePoint,
    MaybeStock,
    /// The function's type parameter.
    Param,
    BoxedStock,
    /// A `Point` and a `Noisy`.
    Tagged,
    Parcel,
    IntRef,
    IntMut,
    PointRef,
    PointMut,
    StockRef,
    StockMut,
    RowRef,
    RowMut,
    /// Is never empty.
    Slice,
    /// An iterator over a `Slice`.
    Numbers,
    /// A struct that holds an `IntRef`.
    View,
    /// A struct that holds an `IntMut`.
    Edit,
}

/// The types that borrow nothing, each as often as it should be chosen.
pub const OWNING: &[Ty] = &[
    Int, Int, Bool, Noisy, Noisy, Noisy, Noisy, Noisy, Noisy, Pair, Pair, Tuple, Nest, Maybe,
    Maybe, Message, Reply, List, Array, Boxed, BoxedPair, SharedPair, Ticket, Lease, Smart,
];

pub const BORROWING: &[Ty] =
    &[Ref, Ref, Ref, Mut, PairRef, PairMut, MessageRef, MessageMut, Guard, Job, Job, Again, Once];

/// Plain data: the types that have no destructor, and have the methods of the prelude's `Data`.
pub const DATA: &[Ty] = &[
    Int, Point, Point, Point, Stock, Stock, Stock, Row, Row, Route, Couple, MaybePoint, MaybeStock,
    Param,
];

/// The types that hold plain data, and have a destructor.
pub const HOLDERS: &[Ty] = &[BoxedStock, Tagged, Parcel, Parcel];

pub const DATA_BORROWING: &[Ty] = &[
    IntRef, IntRef, IntRef, IntMut, PointRef, PointMut, StockRef, StockMut, RowRef, RowMut, Slice,
    Numbers, View, View, Edit,
];

/// Each type that has references, with the shared and the exclusive one.
const REFERENCES: &[[Ty; 3]] = &[
    [Noisy, Ref, Mut],
    [Pair, PairRef, PairMut],
    [Message, MessageRef, MessageMut],
    [Int, IntRef, IntMut],
    [Point, PointRef, PointMut],
    [Stock, StockRef, StockMut],
    [Row, RowRef, RowMut],
];

impl Ty {
    pub fn reference(self, exclusive: bool) -> Option<Self> {
        REFERENCES.iter().find(|row| row[0] == self).map(|row| row[1 + usize::from(exclusive)])
    }

    /// What a reference points at, and whether it is exclusive.
    pub fn target(self) -> Option<(Self, bool)> {
        REFERENCES.iter().find(|row| row[1..].contains(&self)).map(|row| (row[0], row[2] == self))
    }

    pub fn borrows(self) -> bool {
        BORROWING.contains(&self) || DATA_BORROWING.contains(&self)
    }

    pub fn is_copy(self) -> bool {
        matches!(self, Int | Bool | Point | Row | Route | Couple | MaybePoint)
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
            Reply => "Result<Message, Noisy>",
            MessageRef => "&Message",
            MessageMut => "&mut Message",
            List => "Vec<Noisy>",
            Array => "[Noisy; 3]",
            Boxed => "Box<Noisy>",
            BoxedPair => "Box<Pair>",
            SharedPair => "Arc<Pair>",
            Ticket => "Ticket",
            Lease => "Lease",
            Smart => "Smart",
            Ref => "&Noisy",
            Mut => "&mut Noisy",
            PairRef => "&Pair",
            PairMut => "&mut Pair",
            Guard => "Guard<'_>",
            Point => "Point",
            Stock => "Stock",
            Row => "[usize; 3]",
            Route => "[Point; 2]",
            Couple => "(usize, usize)",
            MaybePoint => "Option<Point>",
            MaybeStock => "Option<Stock>",
            Param => "Param",
            BoxedStock => "Box<Stock>",
            Tagged => "(Point, Noisy)",
            Parcel => "Parcel",
            IntRef => "&usize",
            IntMut => "&mut usize",
            PointRef => "&Point",
            PointMut => "&mut Point",
            StockRef => "&Stock",
            StockMut => "&mut Stock",
            RowRef => "&[usize; 3]",
            RowMut => "&mut [usize; 3]",
            Slice => "&[usize]",
            View => "View<'_>",
            Edit => "Edit<'_>",
            Job | Again | Once | Numbers => return None,
        })
    }

    /// The name of a type that has one.
    pub fn written(self) -> &'static str {
        self.name().expect("a type with a name")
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
            Reply => format!("reply({id})"),
            List => format!("list({id})"),
            Array => format!("array({id})"),
            Boxed => format!("Box::new(noisy({id}))"),
            BoxedPair => format!("Box::new(pair({id}))"),
            SharedPair => format!("Arc::new(pair({id}))"),
            Ticket => format!("ticket(noisy({id}))"),
            Lease => format!("lease({id})"),
            Smart => format!("Smart(noisy({id}))"),
            Guard => format!("Guard(&noisy({id}))"),
            Job => format!("step(\"{id}\", 1)"),
            Again | Once => "|| 1".to_owned(),
            Point => format!("point({id})"),
            Stock => format!("stock({id})"),
            Row | Route | Couple | MaybePoint | MaybeStock | Param => {
                format!("make::<{}>({id})", self.written())
            }
            BoxedStock => format!("Box::new(stock({id}))"),
            Tagged => format!("(point({id}), noisy({id}))"),
            Parcel => format!("parcel({id})"),
            Slice => format!("&[{id}usize][..]"),
            Numbers => format!("[{id}usize].iter()"),
            View => format!("View(&{id})"),
            Edit => format!("Edit(&mut {id})"),
            Ref | Mut | PairRef | PairMut | IntRef | IntMut | PointRef | PointMut | StockRef
            | StockMut | RowRef | RowMut | MessageRef | MessageMut => {
                let (target, exclusive) = self.target().expect("a reference");
                format!("&{}{}", if exclusive { "mut " } else { "" }, target.simplest(id))
            }
        }
    }

    pub fn kind(self) -> Kind {
        self as Kind
    }

    pub fn of(kind: Kind) -> Option<Self> {
        [OWNING, BORROWING, DATA, HOLDERS, DATA_BORROWING]
            .concat()
            .into_iter()
            .find(|ty| ty.kind() == kind)
    }
}
