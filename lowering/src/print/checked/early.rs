//! Checks the moves that the step function makes ahead of a call's arguments, and the copy after them.
//!
//! An assignment compiles only if nothing borrows its place. rustc checks it only if it is reachable,
//! and that depends on whether the step's own probe moves the receiver.
//!
//! ```text
//! x.method(a.await)   =>   if false { x_borrowed.unless_yes(); x = type_only(); } ..
//! ```

use super::Checker;
use crate::ir::marks::Mark;
use crate::ir::places::{self, Step, Usage};
use crate::print::alike::{along, at, is_inline, spelling};
use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::Expr;

impl Checker<'_, '_> {
    /// Confirms that nothing borrows a receiver, if its call moves it.
    pub(super) fn moved_receiver(&mut self, receiver: &Expr) -> TokenStream {
        let (fsm, mut receiver) = (&self.names.fsm, receiver.clone());
        let Some((var, span)) = self.named(places::root(&mut receiver)) else {
            return TokenStream::new();
        };
        let place = along(self.whole(var), &places::steps(&mut receiver).0);
        let check = |answer: &Option<syn::Ident>| {
            let answer = answer.iter();
            quote_spanned!(at(span)=> if false { #(#fsm::ty!(#answer).unless_yes();)* #place = #fsm::type_only(); })
        };
        self.liberties.answers.get(&spelling(var, span)).into_iter().flatten().map(check).collect()
    }

    /// The same for what the closure at `index` takes out of slots, if a later operand may leave the call.
    pub(super) fn moved_captures(
        &self,
        operands: &mut [(&mut Expr, Usage)],
        index: usize,
    ) -> TokenStream {
        let (fsm, sites) = (&self.names.fsm, &self.analysis.flow.sites);
        let may_leave = |(later, _): &mut (&mut Expr, Usage)| {
            !is_inline(later) && !matches!(later, Expr::Path(_))
        };
        let (true, Some(Mark::Closure(id))) =
            (operands[index + 1..].iter_mut().any(may_leave), Mark::of(operands[index].0))
        else {
            return TokenStream::new();
        };
        let mut places = Vec::new();
        for capture in self.held_captures(id) {
            let Some(taken) = capture.taken.filter(|&taken| sites[taken].last) else { continue };
            for site in capture.uses.iter().map(|&site| &sites[site]) {
                let fields = site.path.iter().take_while(|step| **step != Step::Deref);
                let depth = if capture.by_field { fields.count() } else { 0 };
                let place = along(self.whole(capture.var), &site.path[..depth]);
                places.push(quote_spanned!(at(sites[taken].span)=> #place = #fsm::type_only();));
            }
        }
        places.into_iter().map(|place| quote!(if false { #place })).collect()
    }
}
