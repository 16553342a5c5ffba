//! Writes the closures and async blocks of the checked copy. One with `move` is made to take at least
//! what the step function hands it, whatever the macros in it use. One without borrows each place that
//! the step function makes it capture.
//!
//! ```text
//! move || m!(a, b.c)   =>   { let a = a; move || { return m!(a, b.c); let _ = &raw const b.c; } }
//! ```

use super::Checker;
use crate::ir::marks::{self, take};
use crate::passes::flow::Capture;
use crate::print::alike::{along, capture_last, forced_captures};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;
use syn::visit_mut::{self, VisitMut};

impl<'a> Checker<'a, '_> {
    pub(super) fn closure(&mut self, id: usize, mut closure: Expr) -> Expr {
        let (mut before, mut first) = (TokenStream::new(), TokenStream::new());
        if let Some(call) = self.liberties.streams.get(&self.number_of(id)).cloned() {
            return self.stream(id, call);
        }
        let (number, outer, mut last) =
            (self.number_of(id), self.lent_whole.len(), TokenStream::new());
        let moves = marks::is_move(&closure);
        let is_handed = |capture: &&Capture| self.liberties.handed.contains(&(number, capture.var));
        for capture in self.held_captures(id).filter(is_handed) {
            let (name, whole) = (self.name(capture.var), self.whole(capture.var));
            if moves && !capture.by_field {
                let alias = self.define_alias(capture.var);
                before.extend(quote!(let mut #name = #whole; #alias));
            } else if moves && self.closures > 0 {
                // The enclosing closure reads the slot, whatever this one turns out to take.
                before.extend(quote!(let _ = &raw const #whole;));
            }
            if self.liberties.forced.contains(&number) {
                last.extend(forced_captures(
                    &whole,
                    capture,
                    moves,
                    &mut before,
                    self.analysis,
                    self.names,
                ));
            }
        }
        let lent = self.liberties.lent_whole.iter().filter(|(of, _)| *of == number);
        self.lent_whole.extend(lent.map(|&(_, var)| var));
        for (_, var, path) in self.liberties.captured.iter().filter(|(of, ..)| *of == number) {
            let place = along(self.whole(*var), path);
            first.extend(quote!(let _ = &#place;));
        }
        self.closures += 1;
        let captured =
            self.captured.replace(self.held_captures(id).map(|capture| capture.var).collect());
        match &mut closure {
            Expr::Closure(e) => {
                e.inputs.iter_mut().for_each(|input| self.visit_pat_mut(input));
                *e.body = self.scope(take(&mut e.body));
                if !first.is_empty() {
                    *e.body = marks::block(marks::after(first, take(&mut e.body)));
                }
            }
            Expr::Async(e) => {
                visit_mut::visit_expr_async_mut(self, e);
                e.block.stmts.insert(0, syn::Stmt::Expr(Expr::Verbatim(first), None));
            }
            _ => unreachable!("the mark wraps a closure"),
        }
        (self.closures, self.captured) = (self.closures - 1, captured);
        self.lent_whole.truncate(outer);
        capture_last(&mut closure, last);
        let closure = if before.is_empty() && !self.liberties.braced.contains(&number) {
            closure
        } else {
            marks::block(marks::after(before, closure))
        };
        let is_asked = self.liberties.asked.contains(&number);
        if is_asked { self.analysis.body.unexpected(closure) } else { closure }
    }

    /// The macro gets the very tokens that the step function has, and the same of each held value in them.
    fn stream(&mut self, id: usize, call: Expr) -> Expr {
        let (body, mut before) = (&self.analysis.body, TokenStream::new());
        for var in self.held_captures(id).map(|capture| capture.var) {
            let name = self.names.own_name(var, body, body.vars[var].origin);
            let mut value = self.named_place(var, body.vars[var].origin).into_token_stream();
            if let Some(fields) = self.liberties.stream_fields.get(&(self.number_of(id), var)) {
                let (fsm, guard) = (&self.names.fsm, &self.names.handles[var]);
                value = quote!(match &#fsm::guard(#value) { #guard => unsafe { #fields } });
            }
            before.extend(quote!(let mut #name = #value;));
        }
        marks::block(marks::after(before, call))
    }

    /// The number that a closure had before flow analysis.
    pub(super) fn number_of(&self, id: usize) -> usize {
        if self.is_numbered { self.analysis.flow.closures[id] } else { id }
    }

    pub(super) fn held_captures(&self, id: usize) -> impl Iterator<Item = &'a Capture> + use<'a> {
        let flow = &self.analysis.flow;
        let id = if self.is_numbered {
            Some(id)
        } else {
            flow.closures.iter().position(|&old| old == id)
        };
        let all = id.into_iter().flat_map(|id| &flow.captures[id]);
        Vec::from_iter(all.filter(|capture| self.is_held(capture.var))).into_iter()
    }
}
