//! What expansions call, under the name `fsm`. Nothing here is a stable API.
//!
//! Every `SAFETY` comment names, in brackets, one of the invariants of
//! `docs/internals/invariants.md`.

// Each `unsafe fn` here is a few lines under one invariant, which its `# Safety` section names.
#![allow(unsafe_op_in_unsafe_fn)]

mod ask;
mod budget;
mod by_name;
mod capture;
mod checked;
mod child;
mod describe;
mod drive;
mod dropping;
mod exit;
mod held;
mod layout;
mod ledger;
mod machine;
mod macros;
#[cfg(not(debug_assertions))]
mod merged;
mod numbers;
mod operands;
mod order;
mod parts;
mod pattern;
mod plain;
mod plan;
mod probe;
mod room;
mod several;
mod slot;
mod tables;
mod turn;
mod variants;

// Only what expansions name can be named from outside. In particular no other crate can implement
// the traits by which a layout is worked out.
pub(crate) use self::{
    ask::*, describe::*, dropping::*, exit::*, held::*, layout::*, ledger::*, machine::*, order::*,
    parts::*, plan::*, room::*, several::*, tables::*, turn::*,
};
pub use self::{
    ask::{Ask, Not, Or, Otherwise, Tried, Yes, ask},
    budget::Budget,
    by_name::*,
    capture::{Offered, in_one_order, lent, lent_slot, pick},
    checked::*,
    child::*,
    describe::Field,
    exit::{Never, never},
    layout::Rooms,
    machine::{new, original, type_of},
    macros::*,
    operands::{
        KeepsBorrow, LeftSide, PlainOwner, again, evaluated, keep_left, kept_left, owner,
        read_right, repeatable, require_right_first,
    },
    order::{Assigned, Changed, InOrder, not_repointed},
    parts::{Rest, all_forgotten, bytes_at, copy, part_is_lost},
    pattern::*,
    plain::*,
    plan::{Outline, Plan, Row},
    probe::*,
    room::{Awaited, Flagged, IfBorrowed, IfMoved, InParts, LastCall, Long, OneOf, Over, Short},
    slot::*,
    tables::Tabled,
    turn::{resumed_after_completion, resumed_after_panicking, step},
    variants::*,
};
pub use crate::{
    __ahead as ahead, __anything as anything, __apply as apply, __ask as ask, __bind as bind,
    __by_name as by_name, __call as call, __call_aside as call_aside, __exit as exit,
    __fields as fields, __forget_part as forget_part, __held as held, __is_stream as is_stream,
    __lend as lend, __lend_slot as lend_slot, __logs as logs, __machine as machine,
    __move_back as move_back, __move_early as move_early, __no_destructor as no_destructor,
    __or_return as or_return, __peek as peek, __pins_in_place as pins_in_place, __probe as probe,
    __reads_base as reads_base, __ready as ready, __room as room,
    __room_if_borrowed as room_if_borrowed, __set_aside as set_aside, __set_part as set_part,
    __show as show, __slots as slots, __standard as standard, __takes_all as takes_all,
    __takes_only as takes_only, __ty as ty, __type_of_place as type_of_place, __typed as typed,
    __unseen as unseen, __unshadowed as unshadowed, __vacate as vacate,
    __vacate_unless as vacate_unless,
};

/// The traits whose methods an expansion must find. Importing them adds no name.
pub mod methods {
    pub use super::numbers::all::*;
    pub use super::{InOrder as _, Otherwise as _};
}

pub use At::{Join, State};
pub use Branch::{First, Later};
pub use core::{
    compile_error,
    convert::identity,
    future::{IntoFuture, pending},
    iter::{IntoIterator, Iterator},
    marker::PhantomData,
    mem::{ManuallyDrop, MaybeUninit, drop, forget},
    option::Option::{None, Some},
    pin::Pin,
    ptr::write_unaligned,
    result::Result::{Err, Ok},
    task::Poll,
};
pub use explicit_fsm_edition2021::outlived;
pub use explicit_fsm_macros::{deferred, inherited, lower_body, same_names};
