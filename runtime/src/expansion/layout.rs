//! Turns rooms into offsets, at compile time.

use super::{ChildKind, DropFn, Node, Room, Sum, Ty, Value};
use core::mem::MaybeUninit;

/// Where a slot lies.
#[derive(Clone, Copy)]
pub struct Place {
    pub offset: usize,
    /// A value that is never held at an await point lies on the stack of `poll`.
    pub on_stack: bool,
    /// Whether the value keeps this place after its last use.
    pub lingers: bool,
}

impl Place {
    /// # Safety
    /// [storage] `base` is the machine of this place, and `stack` the room of its poll.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) unsafe fn address(&self, base: *mut u8, stack: *mut u8) -> *mut u8 {
        if self.on_stack { stack } else { base }.add(self.offset)
    }
}

/// The rooms of a machine with `N` slots: what it holds, and what one poll keeps on the stack.
/// `TAIL` counts the bytes of the drop flags and the tag, less the one that rustc adds as the tag of
/// the future that lends the machine its size.
pub struct Rooms<Held, Stack, const N: usize, const TAIL: usize>(pub Held, pub Stack);

pub trait Layout {
    /// The held bytes, unaligned.
    type Bytes;
    /// A type with their alignment.
    type Align;
    /// The same two for the slots on the stack, and room for the ledger.
    type StackBytes;
    type StackAlign;
    type Pages: super::Pages;
    const TAIL: usize;
    /// Where the last held slot ends, and where the last slot on the stack does.
    const ENDS: (usize, usize);
    const PLACES: &'static [Place];
    const DROPS: &'static [Option<DropFn>];
    const VALUES: &'static [Option<Value>];
    #[cfg(debug_assertions)]
    const CONTENTS: &'static [super::Contents];
}

impl<Held: Room, Stack: Room, const N: usize, const TAIL: usize> Rooms<Held, Stack, N, TAIL> {
    const PLACED: Placed<N> = {
        let place = Place { offset: 0, on_stack: false, lingers: false };
        let mut all =
            Placed { places: [place; N], values: [None; N], drops: [None; N], ends: (0, 0) };
        all.ends = (all.room(Held::NODE, 0, false), all.room(Stack::NODE, 0, true));
        all
    };
}

impl<Held: Room, Stack: Room, const N: usize, const TAIL: usize> Layout
    for Rooms<Held, Stack, N, TAIL>
{
    type Bytes = Sum<Held::After<()>, [u8; TAIL]>;
    type Align = Held::Align;
    type StackBytes = Stack::After<()>;
    type StackAlign = Stack::Align;
    type Pages = super::PagesFor<N>;
    const TAIL: usize = TAIL;
    const ENDS: (usize, usize) = Self::PLACED.ends;
    const PLACES: &'static [Place] = &{ Self::PLACED.places };
    const DROPS: &'static [Option<DropFn>] = &{ Self::PLACED.drops };
    const VALUES: &'static [Option<Value>] = &{ Self::PLACED.values };
    #[cfg(debug_assertions)]
    const CONTENTS: &'static [super::Contents] = &{
        let (mut all, mut slot) =
            ([super::Contents { size: 0, needs_drop: false, flag: None }; N], 0);
        while slot < N {
            if let Some(Value { size, drop, flag, .. }) = Self::VALUES[slot] {
                all[slot] = super::Contents { size, needs_drop: drop.is_some(), flag };
            }
            slot += 1;
        }
        all
    };
}

/// What the future that lends the machine its size holds across its await. rustc works out the
/// fields only when it lays that future out.
#[repr(C, packed)]
pub struct Bytes<L: Layout>(MaybeUninit<L::Bytes>);

/// Takes no room, and gives that future the alignment of the layout.
pub struct Aligned<L: Layout>([L::Align; 0]);

/// A local with a destructor is held to the end of its scope.
impl<L: Layout> Drop for Bytes<L> {
    fn drop(&mut self) {}
}

impl<L: Layout> Drop for Aligned<L> {
    fn drop(&mut self) {}
}

impl<L: Layout> Ty<L> {
    pub fn bytes(self) -> (Aligned<L>, Bytes<L>) {
        super::type_only()
    }
}

/// What the future that lends `poll` the size of its slots holds.
#[repr(C)]
pub struct OnStack<L: Layout>([L::StackAlign; 0], MaybeUninit<L::StackBytes>);

impl<L: Layout> Drop for OnStack<L> {
    fn drop(&mut self) {}
}

impl<L: Layout> Ty<L> {
    pub fn on_stack(self) -> OnStack<L> {
        super::type_only()
    }
}

impl<F, Kind: ChildKind<F>> Ty<(F, Kind)> {
    /// What that future holds at an await of its own, before the bytes. rustc limits how deep
    /// layouts nest, and this is the shortest way to that of a nested machine.
    pub fn room(self) -> Kind::Room {
        super::type_only()
    }
}

struct Placed<const N: usize> {
    places: [Place; N],
    values: [Option<Value>; N],
    drops: [Option<DropFn>; N],
    ends: (usize, usize),
}

impl<const N: usize> Placed<N> {
    /// Places a room at `start` or soon after, and returns where it ends.
    const fn room(&mut self, node: &Node, start: usize, on_stack: bool) -> usize {
        match node {
            Node::Over(below, above) => {
                let middle = self.room(below, start, on_stack);
                self.room(above, middle, on_stack)
            }
            Node::OneOf(rooms) => {
                let (mut rest, mut end) = (*rooms, start);
                while let [room, others @ ..] = rest {
                    let this = self.room(room, start, on_stack);
                    (rest, end) = (others, if this > end { this } else { end });
                }
                end
            }
            Node::Slot(_) | Node::Together(_) => {
                let (mut alignments, mut end) = (alignments(node), start);
                while alignments != 0 {
                    let widest = 1 << alignments.ilog2();
                    end = self.slots(node, widest, (end + widest - 1) & !(widest - 1), on_stack);
                    alignments -= widest;
                }
                end
            }
        }
    }

    /// Places those slots of a group that have this alignment.
    const fn slots(&mut self, node: &Node, align: usize, mut end: usize, on_stack: bool) -> usize {
        match node {
            Node::Slot(value) if value.chosen && value.align == align => {
                self.places[value.index] = Place { offset: end, on_stack, lingers: value.lingers };
                self.values[value.index] = Some(*value);
                self.drops[value.index] = value.drop;
                end += value.size;
            }
            Node::Together(members) => {
                let mut rest = *members;
                while let [member, others @ ..] = rest {
                    (rest, end) = (others, self.slots(member, align, end, on_stack));
                }
            }
            _ => {}
        }
        end
    }
}

/// The alignments in a group, one bit each.
const fn alignments(node: &Node) -> usize {
    match node {
        Node::Slot(value) if value.chosen => value.align,
        Node::Together(members) => {
            let (mut rest, mut all) = (*members, 0);
            while let [member, others @ ..] = rest {
                (rest, all) = (others, all | alignments(member));
            }
            all
        }
        _ => 0,
    }
}
