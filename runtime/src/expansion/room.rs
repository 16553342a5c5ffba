//! Which slots share bytes, said as a type, so that rustc can size the machine.
//!
//! A tuple of slots lies side by side, widest alignment first. [`Over`] puts one room behind
//! another, and the rooms of a [`OneOf`] overlap.

use super::{Answer, Child, ChildKind, Destroy, Flags, Slot, Ty};
use core::any::type_name;

use core::mem::{ManuallyDrop, needs_drop};

/// A room, for constant evaluation.
pub enum Node {
    Slot(Value),
    Together(&'static [&'static Node]),
    Over(&'static Node, &'static Node),
    OneOf(&'static [&'static Node]),
}

/// Drops what is left of the value at an address.
pub type DropFn = unsafe fn(*mut u8, Flags);

/// # Safety
/// [owned] It is called once, on a slot that owns a `T`.
#[cfg_attr(not(debug_assertions), inline(always))]
unsafe fn drop_whole<T>(at: *mut u8, _: Flags) {
    core::ptr::drop_in_place(at as *mut T);
}

/// What rustc knows about the value in a slot.
#[derive(Clone, Copy)]
pub struct Value {
    pub index: usize,
    pub size: usize,
    pub align: usize,
    pub type_name: fn() -> &'static str,
    pub drop: Option<DropFn>,
    /// The drop flag that says whether the slot owns a value, if it has one.
    pub flag: Option<usize>,
    pub child: Child,
    /// A slot may be offered two places, of which its type chooses one.
    pub chosen: bool,
    /// Whether this place is kept for the value after its last use.
    pub lingers: bool,
}

pub trait Room {
    /// As large as `Base` followed by this room, with no padding at the end.
    type After<Base>;
    /// Has the alignment of the room.
    type Align;
    const NODE: &'static Node;
}

/// Slots that lie side by side.
pub trait Group: Room {
    type Bytes;
}

/// One slot, with what is known about it.
pub trait Leaf {
    type Type;
    const VALUE: Value;
}

// rustc limits how deep layouts nest, so these two are wide.
#[repr(C, packed)]
pub struct Sum<A, B, C = (), D = (), E = (), F = (), G = (), H = ()>(A, B, C, D, E, F, G, H);

#[repr(C, packed)]
pub union Max<A, B, C = (), D = (), E = (), F = (), G = (), H = ()> {
    _a: ManuallyDrop<A>,
    _b: ManuallyDrop<B>,
    _c: ManuallyDrop<C>,
    _d: ManuallyDrop<D>,
    _e: ManuallyDrop<E>,
    _f: ManuallyDrop<F>,
    _g: ManuallyDrop<G>,
    _h: ManuallyDrop<H>,
}

#[repr(C)]
pub struct Padded<Base, Align>(Base, [Align; 0]);

pub struct Over<Below, Above>(pub Below, pub Above);

impl<Below: Room, Above: Room> Room for Over<Below, Above> {
    type After<Base> = Above::After<Below::After<Base>>;
    type Align = (Below::Align, Above::Align);
    const NODE: &'static Node = &Node::Over(Below::NODE, Above::NODE);
}

pub struct OneOf<Rooms>(pub Rooms);

impl Room for () {
    type After<Base> = Base;
    type Align = ();
    const NODE: &'static Node = &Node::Together(&[]);
}

macro_rules! tuples {
    ($(($($T:ident)+))*) => {$(
        impl<$($T: Group),+> Room for ($($T,)+) {
            type After<Base> = Sum<Padded<Base, Self::Align>, <Self as Group>::Bytes>;
            type Align = ($($T::Align,)+);
            const NODE: &'static Node = &Node::Together(&[$($T::NODE),+]);
        }

        impl<$($T: Group),+> Group for ($($T,)+) {
            type Bytes = Sum<$($T::Bytes),+>;
        }

        impl<$($T: Room),+> Room for OneOf<($($T,)+)> {
            type After<Base> = Max<$($T::After<Base>),+>;
            type Align = ($($T::Align,)+);
            const NODE: &'static Node = &Node::OneOf(&[$($T::NODE),+]);
        }
    )*};
}

tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));

/// Makes a leaf a room of its own, taking `$Bytes` at the alignment of `$Align`.
macro_rules! leaf {
    ([$($generics:tt)*] $Leaf:ty, $Bytes:ty, $Align:ty, $value:expr) => {
        impl<$($generics)*> Room for $Leaf {
            type After<Base> = Sum<Padded<Base, $Align>, $Bytes>;
            type Align = [$Align; 0];
            const NODE: &'static Node = &Node::Slot($value);
        }

        impl<$($generics)*> Group for $Leaf {
            type Bytes = $Bytes;
        }
    };
    ([$($generics:tt)*] $Leaf:ty, $Type:ty, $value:expr) => {
        leaf!([$($generics)*] $Leaf, $Type, $Type, <Self as Leaf>::VALUE);

        impl<$($generics)*> Leaf for $Leaf {
            type Type = $Type;
            const VALUE: Value = $value;
        }
    };
}

leaf!([T, const I: usize] Slot<T, I>, T, Value {
    index: I,
    size: size_of::<T>(),
    align: align_of::<T>(),
    type_name: type_name::<T>,
    drop: if needs_drop::<T>() { Some(drop_whole::<T>) } else { None },
    flag: None,
    child: Child::Foreign,
    chosen: true,
    lingers: true,
});

/// The slot of an awaited future.
pub struct Awaited<L, Kind>(pub L, pub Kind);

leaf!([L: Leaf, Kind: ChildKind<L::Type>] Awaited<L, Kind>, L::Type, Value { child: Kind::CHILD, ..L::VALUE });

/// A slot of whose value some parts may be gone.
pub struct InParts<L, R>(pub L, pub R);

leaf!([L: Leaf, R: Destroy<L::Type>] InParts<L, R>, L::Type, Value {
    drop: match L::VALUE.drop {
        // SAFETY: [parts]
        Some(_) => Some(|at, flags| unsafe { R::destroy(at.cast(), flags) }),
        None => None,
    },
    ..L::VALUE
});

/// A slot that owns its value only while drop flag `FLAG` is set.
pub struct Flagged<L, const FLAG: usize>(pub L);

leaf!([L: Leaf, const FLAG: usize] Flagged<L, FLAG>, L::Type, Value {
    drop: match L::VALUE.drop {
        // SAFETY: [owned] The flag says whether the slot owns a value.
        Some(_) => Some(|at, flags| unsafe {
            if let (true, Some(drop)) = (flags.take(FLAG), const { L::VALUE.drop }) {
                drop(at, flags);
            }
        }),
        None => None,
    },
    flag: Some(FLAG),
    ..L::VALUE
});

/// The place that a value has if it keeps its room after its last use, as the answer `A` says.
pub struct Long<L, A>(pub L, pub A);

leaf!([L: Leaf, A: Answer] Long<L, A>, A::Pick<L::Type, ()>, A::Pick<L::Type, ()>, Value { chosen: A::YES, ..L::VALUE });

/// The place that a value has if it does not.
pub struct Short<L, A>(pub L, pub A);

leaf!([L: Leaf, A: Answer] Short<L, A>, A::Pick<(), L::Type>, A::Pick<(), L::Type>, Value {
    chosen: !A::YES,
    lingers: false,
    ..L::VALUE
});

/// How the last call on a receiver takes it.
///
/// `Borrows` is the answer of the call's closure. That also borrows a value which the call copies or
/// reborrows, as it may if `Copied` says so. Then `Witness` tells: it is a future that holds the
/// receiver if the call borrows it, and otherwise just its tag.
pub struct LastCall<Borrows, Copied, Witness>(pub Borrows, pub Copied, pub Ty<Witness>);

impl<B: Answer, C: Answer, W> LastCall<B, C, W> {
    const fn borrows<T>() -> bool {
        if C::YES {
            size_of::<W>() > size_of::<T>() && align_of::<W>() >= align_of::<T>()
        } else {
            B::YES
        }
    }
}

/// The place that a receiver has if its last call borrows it.
pub struct IfBorrowed<L, Call>(pub L, pub Call);

leaf!(
    [L: Leaf, B: Answer, C: Answer, W] IfBorrowed<L, LastCall<B, C, W>>,
    C::Pick<W, B::Pick<L::Type, ()>>,
    C::Pick<W, B::Pick<L::Type, ()>>,
    Value { chosen: LastCall::<B, C, W>::borrows::<L::Type>(), ..L::VALUE }
);

/// The place that a receiver has if its last call moves it.
pub struct IfMoved<L, Call>(pub L, pub Call);

leaf!([L: Leaf, B: Answer, C: Answer, W] IfMoved<L, LastCall<B, C, W>>, L::Type, L::Type, Value {
    chosen: !LastCall::<B, C, W>::borrows::<L::Type>(),
    lingers: false,
    ..L::VALUE
});
