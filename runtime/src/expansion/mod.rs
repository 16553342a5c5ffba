//! What expansions call, under the name `fsm`. Nothing here is a stable API.
//!
//! Every `SAFETY` comment names, in brackets, one of the invariants of `docs/safety.md`.

// Each `unsafe fn` here is a few lines under one invariant, which its `# Safety` section names.
#![allow(unsafe_op_in_unsafe_fn)]

mod budget;
mod capture;
mod child;
mod describe;
mod drive;
mod exit;
mod held;
mod layout;
mod machine;
mod macros;
mod operands;
mod order;
mod pattern;
mod plan;
mod probe;
mod room;
mod slot;
mod turn;

pub use self::{
    budget::*, capture::*, child::*, describe::*, drive::*, exit::*, held::*, layout::*,
    machine::*, macros::*, operands::*, order::*, pattern::*, plan::*, probe::*, room::*, slot::*,
    turn::*,
};
pub use crate::{
    __apply as apply, __bind as bind, __call as call, __forget_part as forget_part, __held as held,
    __machine as machine, __no_destructor as no_destructor, __not_behind as not_behind,
    __or_return as or_return, __peek as peek, __pins_in_place as pins_in_place, __probe as probe,
    __ready as ready, __room_if_borrowed as room_if_borrowed, __set_part as set_part,
    __show as show, __slots as slots, __standard as standard, __takes_all as takes_all, __ty as ty,
    __typed as typed,
};
pub use At::{Join, State};
pub use Branch::{First, Later};
pub use core::{
    array::{from_mut, from_ref},
    convert::identity,
    future::pending,
    iter::{IntoIterator, Iterator},
    marker::PhantomData,
    mem::{drop, forget},
    option::Option::{None, Some},
    pin::Pin,
    result::Result::{Err, Ok},
    task::Poll,
};
pub use explicit_fsm_macros::{deferred, inherited, lower_body};
