//! Lets a test reverse one decision of the lowering, to see that the mistake is caught.
//!
//! Only a build with `--cfg explicit_fsm_flips` reverses anything. In any other build each function
//! here gives back the verdict that it gets. The test is `flip`, in `fuzz/`.

#[cfg(explicit_fsm_flips)]
mod reversing;

use super::options::Edition;
#[cfg(explicit_fsm_flips)]
pub use reversing::*;
#[cfg(not(explicit_fsm_flips))]
pub use trusting::*;

/// What a decision is about.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Edition,
    Promotion,
    Extension,
    Cfg,
    LastUse,
    Move,
    PartialMove,
    Borrow,
    Jump,
    DropList,
    Overlap,
}

#[cfg(not(explicit_fsm_flips))]
mod trusting {
    use super::Kind;
    use proc_macro2::{Ident, TokenStream};

    pub const IS_ON: bool = false;

    pub fn begin(_: &Ident) {}

    pub fn end(_: &TokenStream) {}

    pub fn keeps_checks() -> bool {
        true
    }

    #[inline(always)]
    pub fn decide(_: Kind, verdict: bool) -> bool {
        verdict
    }

    #[inline(always)]
    pub fn decide_for<K>(_: Kind, _: impl FnOnce() -> K, verdict: bool) -> bool {
        verdict
    }
}

/// Decides on the edition of a token. Its rules may be taken for those of the next or the last.
pub fn edition(token: proc_macro2::Span, edition: Edition) -> Edition {
    use Edition::{E2018, E2021, E2024};
    let others: &[_] = if edition == E2021 { &[E2018, E2024] } else { &[E2021] };
    let is_taken = |other: &&_| {
        decide_for(Kind::Edition, || (token.start(), *other), false)
            || decide_for(Kind::Edition, || ("every token", *other), false)
    };
    *others.iter().find(is_taken).unwrap_or(&edition)
}

/// Decides of each pair of places whether they conflict.
pub fn conflicts(conflicts: &mut [crate::syntax::bits::Bits]) {
    for a in (0..conflicts.len()).filter(|_| IS_ON) {
        for b in 0..a {
            let verdict = decide(Kind::Overlap, conflicts[a].has(b));
            conflicts[a].set(b, verdict);
            conflicts[b].set(a, verdict);
        }
    }
}
