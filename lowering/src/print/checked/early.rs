//! Checks the moves that the step function makes ahead of a call's arguments, and the copy after them.
//!
//! A receiver leaves its place where the step moves it, and comes back just before the call. rustc
//! checks that only if the step's own probe moves it. Otherwise its place stays borrowed meanwhile, as
//! the step reads it late.
//!
//! ```text
//! x.method(a.await)   =>   let call = move_early!(x); let output = a.await; move_back!(x = call); x.method(output)
//! ```

use super::Checker;
use crate::ir::marks::{self, Mark};
use crate::ir::places::{self, Step, Usage};
use crate::passes::flow::{Capture, Event};
use crate::print::alike::{along, at, is_inline, refusal};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;

impl Checker<'_, '_> {
    /// Moves or borrows a receiver as its call does, or with a value, gives that back.
    pub(super) fn moved(&self, receiver: &Expr, back: Option<&Expr>) -> Option<TokenStream> {
        let (fsm, mut receiver) = (&self.names.fsm, receiver.clone());
        let (var, span) = self.named(places::root(&mut receiver))?;
        let answer = self.liberties.answers.get(&self.mention_of(places::root(&mut receiver))?)?;
        // What a pointer leads to may have no size, and is moved only out of a box.
        let path = places::steps(&mut receiver).0;
        let owned = path.iter().position(|step| *step == Step::Deref).unwrap_or(path.len());
        let [place, whole] = [&path[..owned], &path]
            .map(|path| along(self.variable_place(var, span).into_token_stream(), path));
        Some(match back {
            None => quote_spanned!(at(span)=> #fsm::move_early!(#answer, #place, #whole)),
            Some(value) => quote_spanned!(at(span)=> #fsm::move_back!(#answer, #place, #value)),
        })
    }

    /// Confirms that a probed receiver does not borrow what the closures of its call take out of slots.
    /// They do so before its `Deref` runs.
    pub(super) fn taken_before_receiver(&self, operands: &mut [(&mut Expr, Usage)]) -> TokenStream {
        let Some((var, span)) = self.probed(operands) else { return TokenStream::new() };
        let (fsm, sites) = (&self.names.fsm, &self.analysis.flow.sites);
        let receiver = self.variable_place(var, span);
        let closures = operands.iter().filter_map(|(argument, _)| match Mark::of(argument) {
            Some(Mark::Closure(id)) if self.liberties.in_probes.contains(&self.number_of(id)) => {
                Some(id)
            }
            _ => None,
        });
        let check = |capture: &Capture| {
            capture.taken.filter(|&site| sites[site].last)?;
            let (whole, span) = (self.whole(capture.var), at(sites[capture.uses[0]].span));
            let taken = match capture.by_field {
                true => {
                    let parts =
                        capture.uses.iter().map(|&site| along(whole.clone(), &sites[site].path));
                    quote!(#fsm::forget(move || { #(let _ = &raw const #parts;)* }))
                }
                false => quote_spanned!(span=> #fsm::forget(#whole)),
            };
            Some(quote_spanned!(span=> if false { #taken; let _ = #receiver; loop {} }))
        };
        closures.flat_map(|id| self.held_captures(id)).filter_map(check).collect()
    }

    /// Confirms that nothing borrows what the closure at `index` takes out of slots, if later operands
    /// run code. They must not use it, nor jump to code that does.
    pub(super) fn moved_captures(
        &self,
        operands: &mut [(&mut Expr, Usage)],
        index: usize,
    ) -> TokenStream {
        let (fsm, flow) = (&self.names.fsm, &self.analysis.flow);
        let sites = &flow.sites;
        let Some(Mark::Closure(id)) = Mark::of(operands[index].0) else {
            return TokenStream::new();
        };
        let (mut runs_code, mut may_jump, mut used) = (false, false, Vec::new());
        for (later, _) in &mut operands[index + 1..] {
            if !is_inline(later) && !matches!(later, Expr::Path(_)) {
                runs_code = true;
                marks::descend(later, &mut |part| {
                    may_jump |= matches!(part, Expr::Break(_) | Expr::Continue(_))
                        || matches!(Mark::of(part), Some(Mark::Macro(id)) if !self.analysis.body.is_confirmed(id));
                    used.extend(self.variable(part));
                    true
                });
            }
        }
        let check = |capture: &Capture| {
            let taken = capture.taken.map(|site| &sites[site]).filter(|site| site.last)?;
            let others = sites.iter().filter(|site| site.var == capture.var);
            let others = others.filter_map(|site| site.node).collect();
            let ends =
                |event: &Event| matches!(event, Event::Leave(vars) if vars.contains(&capture.var));
            let is_used_again = || taken.node.is_none_or(|node| flow.leads_to(node, &others, ends));
            let (whole, span) = (self.whole(capture.var), sites[capture.uses[0]].span);
            if may_jump && is_used_again() || used.contains(&capture.var) {
                let message = "#[explicit_fsm] cannot let this closure take a held value ahead of an argument that may use it or jump: bind the closure with `let` before the call";
                return Some(refusal(span, message));
            }
            Some(quote_spanned!(at(span)=> if false { #whole = #fsm::type_only(); }))
        };
        self.held_captures(id).filter(|_| runs_code).filter_map(check).collect()
    }
}
