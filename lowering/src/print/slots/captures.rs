//! Hands a closure or an async block the variables that lie in slots.
//!
//! ```text
//! || x.len()        =>   { let x = &mut *x.ptr(); || (*x).len() }
//! move || x.len()   =>   { let x = x.take(); move || x.len() }
//! ```

use super::use_order::UseOrder;
use super::{Access, Emitter, Returns};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, after, take};
use crate::passes::flow::{Capture, How, Taker};
use crate::print::alike::{along, at, capture_last, forced_captures, refusal};
use crate::syntax::options::Edition;
use crate::syntax::tokens::located;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;
use syn::visit_mut::VisitMut;

/// A pattern, and the value that the closure finds under it.
type Handed = (TokenStream, TokenStream);

impl Emitter<'_, '_> {
    pub(super) fn closure(&mut self, id: usize, closure: Expr) -> Expr {
        let asked = self.analysis.flow.captures[id].iter().find(|capture| {
            capture.called && self.is_last(capture) && self.access(capture.var) == Access::Slot
        });
        let moves = marks::is_move(&closure);
        let (handed, closure) = self.closure_parts(id, closure, asked.is_some());
        if asked.is_some() || !handed.is_empty() || moves && self.takes_held(id) {
            self.liberties.braced.insert(self.analysis.flow.closures[id]);
        }
        if let Some(capture) = asked {
            self.liberties.asked.insert(self.analysis.flow.closures[id]);
            let (fsm, receiver, span) =
                (&self.names.fsm, self.names.local("receiver"), self.span_of(capture));
            let (handle, place) =
                (self.handle(capture.var, span), self.variable(capture.var, span, false));
            let (pats, values): (Vec<_>, Vec<_>) = handed.into_iter().unzip();
            let call = quote!(|#receiver, (#(#pats,)*)| #closure);
            let probe = quote!(#fsm::probe!(#place, like (#(#values,)*), #call));
            return Expr::Verbatim(quote!(#handle.bind(#probe)((#(#values,)*))));
        }
        if !self.liberties.braced.contains(&self.analysis.flow.closures[id]) {
            return closure;
        }
        let (pats, values): (Vec<_>, Vec<_>) = handed.into_iter().unzip();
        marks::block(after(quote!(#(let #pats = #values;)*), closure))
    }

    fn takes_held(&self, id: usize) -> bool {
        let is_held = |capture: &Capture| self.analysis.storage.index(capture.var).is_some();
        self.analysis.flow.captures[id].iter().any(is_held)
    }

    /// With `all`, the ordinary variables are handed over too, so that the closure captures nothing
    /// else.
    pub(super) fn closure_parts(
        &mut self,
        id: usize,
        mut closure: Expr,
        all: bool,
    ) -> (Vec<Handed>, Expr) {
        let moves = marks::is_move(&closure);
        let (mut handed, mut accesses, mut first) = (Vec::new(), Vec::new(), TokenStream::new());
        let is_stream =
            matches!(&closure, Expr::Async(e) if self.analysis.body.stream(e).is_some());
        let (number, mut taken) = (self.analysis.flow.closures[id], Vec::new());
        let has_macro = !self.analysis.body.options.origins && self.may_make_closure(&mut closure);
        for capture in &self.analysis.flow.captures[id] {
            let (access, given) = if moves {
                self.take_capture(capture, all, is_stream.then_some(id))
            } else {
                self.lend_capture(id, capture, all, &mut first)
            };
            if has_macro {
                self.confirm_logging(&mut closure, capture);
            }
            let is_held = self.analysis.storage.index(capture.var).is_some();
            let is_moved = moves || has_macro && access == Access::Captured;
            if is_moved && is_held && given.is_some() && !is_stream {
                self.liberties.handed.insert((number, capture.var));
                self.liberties.forced.extend(has_macro.then_some(number));
                taken.extend(has_macro.then_some(capture));
            }
            accesses.push((capture.var, access));
            handed.extend(given);
        }
        // Before 2021 a closure would borrow the reference that it is handed, not what that points at.
        let precise = !moves
            && self.analysis.body.options.edition_at(marks::closure_start(&closure))
                == Edition::E2018
            && accesses.iter().any(|&(_, access)| access != Access::Stack);
        if precise {
            self.precise_closures.push(id);
            self.leak();
        }
        let mentions =
            if moves { None } else { self.mentions(id, &mut closure, &accesses, precise) };

        let outer = (
            self.captured.len(),
            std::mem::take(&mut self.in_macro),
            std::mem::take(&mut self.uses_label),
            std::mem::replace(&mut self.returns, Returns::Unknown),
        );
        self.captured.extend(accesses);

        match &mut closure {
            Expr::Closure(e) => {
                e.inputs.iter_mut().for_each(|input| self.visit_pat_mut(input));
                self.scope(&mut e.body);
                if self.uses_label {
                    *e.body = marks::block(self.labelled(take(&mut e.body)));
                }
                if precise {
                    (e.inputs_begin, e.inputs_end, e.asyncness) = (
                        Default::default(),
                        Default::default(),
                        e.asyncness.map(|_| Default::default()),
                    );
                }
                if let Some(mentions) = mentions {
                    *e.body = marks::block(after(mentions, take(&mut e.body)));
                }
            }
            Expr::Async(e) => {
                if let Some(call) = self.analysis.body.stream(e) {
                    let (fsm, path) = (located(&self.names.fsm, call.bang_token.span), &call.path);
                    first.extend(quote_spanned!(fsm.span()=> #fsm::is_stream!(#path);));
                    // The checked copy gets these very tokens, so they need no check and may have none.
                    let outer = std::mem::take(&mut self.in_hidden);
                    self.statements_of(&mut e.block);
                    self.in_hidden = outer;
                } else {
                    self.visit_block_mut(&mut e.block);
                }
                if self.uses_label {
                    e.block = self.labelled(marks::block(e.block.clone()));
                }
                if precise {
                    e.async_token = Default::default();
                }
                if let Some(mentions) = mentions {
                    e.block = after(mentions, marks::block(e.block.clone()));
                }
            }
            _ => unreachable!("the mark wraps a closure"),
        }
        let forced = |capture: &Capture| {
            let whole = self.variable(capture.var, self.span_of(capture), false);
            let whole = whole.into_token_stream();
            forced_captures(&whole, capture, moves, &mut first, self.analysis, self.names)
        };
        capture_last(&mut closure, taken.into_iter().map(forced).collect());
        closure = self.analysis.body.stream_or(closure);
        if matches!(closure, Expr::Macro(_)) {
            self.liberties.streams.insert(self.analysis.flow.closures[id], closure.clone());
        }
        self.captured.truncate(outer.0);
        (self.in_macro, self.uses_label, self.returns) = (outer.1, outer.2, outer.3);
        if !first.is_empty() {
            closure = marks::block(after(first, closure));
        }
        (handed, closure)
    }

    /// What a closure without `move` says first, where rewriting may change the order of first use, in
    /// which what it owns drops. With `all` it captures each variable whole. The closure of
    /// the checked copy is made to capture the same places.
    fn mentions(
        &mut self,
        id: usize,
        closure: &mut Expr,
        accesses: &[(VarId, Access)],
        all: bool,
    ) -> Option<TokenStream> {
        let (flow, order) = (&self.analysis.flow, UseOrder::of(closure, self.analysis));
        let mut captures = Vec::from_iter(flow.captures[id].iter().zip(accesses));
        captures.sort_by_key(|(capture, _)| order.rank(capture.var));
        let (mut places, mut owners, mut rewritten) = (Vec::new(), Vec::new(), Vec::new());
        let (mut in_parts, mut overtaken) = (None, None);
        for (capture, &(var, access)) in captures {
            let uses = || capture.uses.iter().map(|&site| &flow.sites[site]);
            let owned = uses()
                .filter(|site| {
                    !site.doubtful && matches!(site.how, How::Move | How::Call | How::MatchAll)
                })
                .min_by_key(|site| site.path.len());
            let may_take_parts = uses()
                .any(|site| site.doubtful || matches!(site.how, How::MatchParts | How::Update));
            let path = match (access, owned) {
                (Access::Captured | Access::Asked, _) => {
                    rewritten.push(var);
                    Vec::new()
                }
                _ if all => Vec::new(),
                (Access::Stack, _) if self.analysis.body.vars[var].reference.is_some() => continue,
                (Access::Stack, Some(site)) => site.path.clone(),
                (Access::Stack, None) if may_take_parts => {
                    owners.push(var);
                    in_parts.get_or_insert(self.span_of(capture));
                    continue;
                }
                _ => continue,
            };
            overtaken = in_parts;
            owners.push(var);
            places.push((var, access, path));
        }
        if !all && !order.may_change(&rewritten, &owners) {
            return None;
        }
        if let Some(span) = overtaken {
            let message = "#[explicit_fsm] cannot keep the order in which this closure drops what it takes: bind the parts of this variable with `let` before the closure";
            return Some(refusal(span, message));
        }
        let mut written = Vec::new();
        for (var, access, path) in places {
            let name = self.reached_by(var, self.names.handles[var].span());
            let receiver = self.names.local("receiver");
            written.push(match access {
                Access::Captured => quote!(#name.0),
                Access::Asked => quote!(#receiver.value),
                Access::Fields => quote!(#name),
                Access::Borrowed => quote!(*#name),
                Access::Lent => quote!(*#name.0),
                _ => along(self.own_name(var, None).into_token_stream(), &path),
            });
            self.liberties.captured.push((flow.closures[id], var, path));
        }
        Some(quote!(if false { #(let _ = &#written;)* }))
    }

    /// Gives the body of a closure the label that `held!` needs.
    fn labelled(&self, body: Expr) -> syn::Block {
        let label = &self.names.label;
        marks::braces(vec![syn::Stmt::Expr(Expr::Verbatim(quote!(#label: { #body })), None)])
    }

    fn is_last(&self, capture: &Capture) -> bool {
        capture.taken.is_some_and(|site| self.analysis.flow.sites[site].last)
    }

    fn span_of(&self, capture: &Capture) -> Span {
        self.analysis.flow.sites[capture.uses[0]].span
    }

    /// For a `move` closure, which may be this call of `stream!`.
    fn take_capture(
        &mut self,
        capture: &Capture,
        all: bool,
        stream: Option<usize>,
    ) -> (Access, Option<Handed>) {
        let (var, span) = (capture.var, self.span_of(capture));
        let sites = &self.analysis.flow.sites;
        let taken = capture.taken.map(|site| &sites[site]);
        if let Some((taken, Some(Taker::Closure(uses)))) = taken.map(|site| (site, &site.taker))
            && self.access(var) == Access::Slot
        {
            let (handle, name) = (self.handle(var, span), self.names.handle_at(var, span));
            let fields = self.fields_for(taken, uses, span);
            let value = quote!(match #handle { #name => #fields });
            // A macro must not see that this has another type than the variable of the checked copy.
            let in_macro = uses.iter().any(|&site| sites[site].in_macro);
            if let Some(id) = stream {
                let number = self.analysis.flow.closures[id];
                self.liberties.stream_fields.insert((number, var), fields);
            } else if in_macro && !self.analysis.body.options.origins {
                return (Access::Fields, Some((quote!(mut #name), value)));
            }
            return (Access::Stack, Some((self.declared_name(var), value)));
        }
        let mut value = match self.access(var) {
            access @ (Access::Stack | Access::Fields) if !all => return (access, None),
            Access::Slot if self.is_last(capture) => {
                marks::method(Expr::Verbatim(self.handle(var, span)), "take", [])
                    .into_token_stream()
            }
            _ => self.variable(var, span, true).into_token_stream(),
        };
        if capture.by_field {
            let uses = capture.uses.iter().map(|&site| &sites[site]).filter(|site| !site.doubtful);
            let place = self.variable(var, span, false).into_token_stream();
            value = self.whole(place, (&Vec::from_iter(uses), 0), value, span);
        }
        (Access::Stack, Some((self.declared_name(var), value)))
    }

    /// For a closure without `move`. Adds to `first` what turns the handed value into a borrow.
    fn lend_capture(
        &mut self,
        id: usize,
        capture: &Capture,
        all: bool,
        first: &mut TokenStream,
    ) -> (Access, Option<Handed>) {
        let (var, span, fsm) = (capture.var, self.span_of(capture), &self.names.fsm);
        let (name, declared) = (self.names.handle_at(var, span), &self.analysis.body.vars[var]);
        let access = self.access(var);
        let uses = || capture.uses.iter().map(|&site| &self.analysis.flow.sites[site]);
        let is_in_macro = uses().any(|site| site.in_macro);
        if access != Access::Slot && !all {
            return (access, None);
        }
        let may_take = access == Access::Slot && self.is_last(capture);
        if capture.called && all && may_take {
            return (Access::Asked, None);
        }
        let place = self.variable(var, span, !uses().all(|site| site.how.may_name_moved()));
        if may_take {
            let handle = self.handle(var, span);
            let questions = (!declared.is_async_block).then(|| quote!(.copy().or_unique()));
            let value = quote_spanned!(at(span)=> #fsm::ask!(#place) #questions.capture(#handle));
            first.extend(
                is_in_macro.then(|| quote_spanned!(at(span)=> let _stays = #fsm::stays(&#name.1);)),
            );
            return (Access::Captured, Some((quote!(mut #name), value)));
        }
        let mutable =
            access == Access::Slot || declared.mutable && uses().any(|site| site.how != How::Move);
        self.liberties
            .lent_whole
            .extend((!mutable).then_some((self.analysis.flow.closures[id], var)));
        let borrow = |place: Expr| marks::borrow(place, mutable).into_token_stream();
        let value = if all && access == Access::Slot {
            // As an argument, a `&mut` would promise that nothing else points at the value.
            let borrow = borrow(marks::deref(marks::path(name.clone()), span));
            first.extend(quote!(let #name = #borrow;));
            quote!(&raw mut #place)
        } else {
            borrow(place)
        };
        first.extend(is_in_macro.then(|| quote_spanned!(at(span)=> #fsm::lend!(#name);)));
        let inside = if is_in_macro { Access::Lent } else { Access::Borrowed };
        (inside, Some((name.into_token_stream(), value)))
    }
}
