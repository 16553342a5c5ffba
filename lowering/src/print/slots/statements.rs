//! Writes the statements of one arm.

use super::declarations::number;
use super::exposed::Probes;
use super::macros::Position;
use super::{Access, Emitter, Naming};
use crate::ir::body::Kind;
use crate::ir::ids::{PointId, VarId};
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{Takes, bindings, guarded, only_name, takes};
use crate::ir::places::is_place;
use crate::ir::{Arm, Dest, Entry, Stmt};
use crate::passes::flow::Fact;
use crate::passes::storage::{Home, kept, stood_in};
use crate::print::alike::{
    brace_tail, braces, delivered_after, from_declaring_macro, may_extend, may_leave_temporaries,
    paired,
};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, Pat};

impl Emitter<'_, '_> {
    pub(super) fn arm_body(&mut self, arm: Arm) -> TokenStream {
        let Naming { fsm, frame, machine, slots, handles, .. } = self.names;
        let mut written = TokenStream::new();
        self.entry_fields = self.fields(arm.entry);
        self.several = self.several();
        self.stood_in.clear();
        if let Entry::Point(point) = arm.entry {
            let point = &self.analysis.body.points[point];
            self.stood_in = stood_in(point.future, &self.analysis.flow, &self.analysis.body);
            let (output, future) = (&handles[point.output], self.token(point.future));
            // A backtrace shows this call at the line of the await.
            let (span, is_read) = (point.keyword, self.analysis.body.options.origins);
            let frame = if is_read { quote!(#frame) } else { quote_spanned!(span=> (#frame)) };
            let poll = match point.mailbox.map(|mailbox| &slots[&mailbox]) {
                Some(mailbox) => quote_spanned!(span=> #frame.poll_macro(#future, #mailbox)),
                None => quote_spanned!(span=> #frame.poll(#future)),
            };
            written.extend(quote!(let #output = #fsm::ready!(#machine, #poll);));
        }
        if matches!(arm.entry, Entry::Join(join) if self.analysis.joins[join].is_dead) {
            written.extend(self.statement(Stmt::Unreachable, false));
        }
        written.extend(self.list(arm.body));
        written
    }

    /// The token of a variable's slot where the arm starts: its field, if it is one.
    fn token(&self, var: VarId) -> &syn::Ident {
        let is_field = self.is_typed() && self.entry_fields.contains(&var);
        if is_field { &self.names.handles[var] } else { &self.names.slots[&var] }
    }

    /// Writes statements. A block at the end needs no braces of its own.
    fn list(&mut self, stmts: Vec<Stmt>) -> TokenStream {
        self.statements(stmts, true)
    }

    /// `closes` says that a brace follows.
    fn statements(&mut self, mut stmts: Vec<Stmt>, closes: bool) -> TokenStream {
        let rest = from_declaring_macro(&mut stmts, &self.analysis.body);
        let first = self.in_one_scope(stmts, closes && rest.is_empty());
        let rest = (!rest.is_empty()).then(|| self.in_one_scope(rest, true));
        let rest = rest.map(|rest| self.in_braces(rest, true));
        quote!(#first #rest)
    }

    fn in_one_scope(&mut self, stmts: Vec<Stmt>, closes: bool) -> TokenStream {
        let (mut written, mut stmts) = (TokenStream::new(), stmts.into_iter().peekable());
        loop {
            written.extend(self.reopen_unused(&mut stmts));
            let Some(mut stmt) = stmts.next() else { return written };
            let (outer, unseen) = (std::mem::take(&mut self.preludes), self.names_after(&mut stmt));
            self.opened.clear();
            let stmt = match (stmt, stmts.peek_mut()) {
                (Stmt::Let { pat, value, otherwise: None }, Some(Stmt::End(ended, node))) => {
                    self.local_that_ends(*pat, *value, (std::mem::take(ended), node.get()))
                }
                (stmt, next) => self.statement(stmt, closes && next.is_none()),
            };
            written.extend(std::mem::replace(&mut self.preludes, outer));
            written.extend([stmt, unseen]);
        }
    }

    fn statement(&mut self, stmt: Stmt, is_last: bool) -> TokenStream {
        let Naming { fsm, frame, slots, .. } = self.names;
        match stmt {
            Stmt::Declare(var) => self.declare(var),
            Stmt::Reopen(var) => self.reopen(var),
            Stmt::Let { pat, value, otherwise } => self.local(*pat, *value, otherwise),
            Stmt::Run(expr) => {
                let position = Position { statement: Mark::of(&expr), ..self.position };
                let expr = self.placed(position, |this| this.written(*expr));
                let semi = (!matches!(
                    &expr,
                    Expr::ForLoop(_)
                        | Expr::While(_)
                        | Expr::If(syn::ExprIf { else_branch: None, .. })
                ))
                .then(Default::default);
                syn::Stmt::Expr(expr, semi).into_token_stream()
            }
            Stmt::Use(item) => item.into_token_stream(),
            Stmt::TypeOnly(expr) => {
                let expr = self.written(*expr);
                quote!(#fsm::typed!(#expr;);)
            }
            Stmt::Promoted(path) => quote!(#fsm::no_destructor!(#path);),
            Stmt::Unshow(var) if self.shown.contains(&var) && self.access(var) == Access::Slot => {
                self.name_of(var)
            }
            Stmt::Pin(_) | Stmt::Unshow(_) => TokenStream::new(),
            Stmt::End(vars, node) => self
                .ended((vars, node.get()))
                .map(|all| quote!(#fsm::drop(#all);))
                .into_token_stream(),
            Stmt::Block(span, body) => self.block(span, body, is_last),
            Stmt::Tail(dest, tail) => {
                let tail = tail.map_or_else(|| marks::tuple([]), |tail| self.written(*tail));
                self.deliver(dest, tail)
            }
            Stmt::If { condition, then, otherwise } => {
                let (condition, then, otherwise) =
                    (self.written(*condition), self.list(then), self.list(otherwise));
                let otherwise = (!otherwise.is_empty()).then(|| quote!(else { #otherwise }));
                quote!(if #condition { #then } #otherwise)
            }
            Stmt::Match { scrutinee, arms } => {
                let (mut pats, bodies): (Vec<Pat>, Vec<_>) =
                    arms.into_iter().map(|arm| (arm.pat, arm.body)).unzip();
                let bound = pats.iter_mut().map(|pat| guarded(pat).0);
                let bound =
                    bound.map(|pat| TokenStream::from_iter([self.settle(pat), self.names_of(pat)]));
                let bound = Vec::from_iter(bound);
                let (scrutinee, arms) = self.matching(*scrutinee, pats);
                let bodies: Vec<TokenStream> =
                    bodies.into_iter().map(|body| self.list(body)).collect();
                let (pats, firsts): (Vec<_>, Vec<_>) = arms.into_iter().unzip();
                quote!(match #scrutinee { #(#pats => { #firsts #bound #bodies })* })
            }
            Stmt::Labelled(label, body) => {
                let body = self.list(body);
                quote!(#label: { #body })
            }
            Stmt::Await(point, future) => {
                let point = &self.analysis.body.points[point];
                let Some(Mark::AwaitingMacro(id)) = Mark::of(&future) else {
                    let (name, slot, future) = (
                        &self.names.handles[point.future],
                        &slots[&point.future],
                        self.written(*future),
                    );
                    let call = quote_spanned!(point.keyword=> .begin(#slot, #future));
                    return quote!(let #name = #frame #call;);
                };
                self.start_child(id, *future)
            }
            Stmt::Resume(point) => self.resume(point),
            Stmt::Goto(to, node) => {
                // Flow analysis knows nothing of what it takes to be unreachable.
                let is_reached = self.analysis.flow.is_reached(node.get());
                let (stop, goto) = (
                    (!is_reached).then(|| quote!(#fsm::unreachable();)),
                    self.goto(to, node.get()),
                );
                quote!(#stop #goto)
            }
            Stmt::Unreachable => quote!(#fsm::unreachable();),
            Stmt::Loop { .. } => unreachable!("cutting leaves no loop"),
        }
    }

    fn guard(&self, var: VarId, made: TokenStream) -> TokenStream {
        let (name, made) = (self.guard_at_origin(var), self.with_flags(var, made, false));
        quote!(let #name = #made;)
    }

    /// The name of a new guard. An error about the guard points at its variable.
    fn guard_at_origin(&self, var: VarId) -> syn::Ident {
        self.names.handle_at(var, self.analysis.body.vars[var].origin)
    }

    /// Adds to a new guard what it needs to know about drop flags.
    fn with_flags(&self, var: VarId, made: TokenStream, is_set: bool) -> TokenStream {
        let method = if is_set { quote!(still_flagged) } else { quote!(flagged) };
        let flagged =
            self.analysis.storage.slot(var).and_then(|slot| slot.flag).map(number).into_iter();
        let rest = self.has_parts(var).then(|| self.token_for(var, "rest")).into_iter();
        let guard = quote!(#made #(.#method::<#flagged>())* #(.in_parts(#rest))*);
        let mut guard = Vec::from_iter(guard);
        for end in [0, guard.len() - 1] {
            let span = guard[end].span().located_at(self.analysis.body.vars[var].origin);
            guard[end].set_span(span);
        }
        quote!(&#(#guard)*)
    }

    /// `frame.method`, with the variable's type if the user gave one.
    fn typed_method(&self, var: VarId, method: TokenStream) -> TokenStream {
        let (frame, ty) = (&self.names.frame, self.analysis.body.vars[var].ty.iter());
        quote!(#frame.#method #(::<#ty, _>)*)
    }

    fn declare(&self, var: VarId) -> TokenStream {
        if self.access(var) == Access::Slot {
            let (reserve, slot) =
                (self.typed_method(var, quote!(reserve)), &self.names.slots[&var]);
            return self.guard(var, quote!(#reserve(#slot)));
        }
        let (name, ty) = (self.declared_name(var), self.analysis.body.vars[var].ty.iter());
        if self.analysis.storage.mentions(self.arm, var) {
            quote!(let #name #(: #ty)*;)
        } else {
            TokenStream::new()
        }
    }

    pub(super) fn reopen(&self, var: VarId) -> TokenStream {
        let (analysis, frame) = (self.analysis, &self.names.frame);
        match analysis.storage.home_on_entry(self.arm, var, &analysis.flow, &analysis.body) {
            Home::Absent => TokenStream::new(),
            Home::Stack if analysis.storage.index(var).is_none() => self.declare(var),
            Home::Stack => {
                let (name, slot) = (self.declared_name(var), self.token(var));
                quote!(let #name = #frame.take(#slot);)
            }
            Home::Slot => {
                let is_full = analysis.flow.surely_full(var, analysis.flow.entries[self.arm].0)
                    && !self.stood_in.contains(&var);
                let method = if is_full { quote!(own) } else { quote!(reserve) };
                let (name, slot) = (self.guard_at_origin(var), self.token(var));
                // A new machine has its arguments, and no flag set.
                let is_set = is_full && analysis.entries[self.arm] != Entry::Start;
                let guard = self.with_flags(var, quote!(#frame.#method(#slot)), is_set);
                quote!(let #name = #guard;)
            }
        }
    }

    /// The two sides of a `let`, and what must follow it.
    fn sides(
        &mut self,
        mut pat: Pat,
        mut value: Expr,
        refutable: bool,
    ) -> (Pat, Expr, TokenStream) {
        if let Some(var) =
            only_name(&mut pat).filter(|&var| self.access(var) == Access::Slot && !refutable)
        {
            let (put, slot, value) =
                (self.typed_method(var, quote!(put)), &self.names.slots[&var], self.written(value));
            let guard = Expr::Verbatim(self.with_flags(var, quote!(#put(#slot, #value)), false));
            return (marks::binding(self.guard_at_origin(var)), guard, TokenStream::new());
        }
        let settled = self.settle(&mut pat);
        let may_extend = may_extend(&mut pat, &mut value, &self.analysis.body);
        let position = Position { in_let: !may_extend, ..self.position };
        let (pat, mut value) = self.placed(position, |this| this.binding(pat, value, refutable));
        if may_extend {
            // An argument extends nothing, so rustc refuses a value that needs it.
            value = marks::call(self.analysis.body.runtime("identity"), [value], Span::call_site());
        }
        (pat, value, settled)
    }

    fn local(&mut self, pat: Pat, value: Expr, otherwise: Option<Vec<Stmt>>) -> TokenStream {
        let (pat, value, settled) = self.sides(pat, value, otherwise.is_some());
        let mut local = marks::local(pat, value);
        if let (Some(init), Some(otherwise)) = (&mut local.init, otherwise) {
            let otherwise =
                marks::braces(vec![syn::Stmt::Expr(Expr::Verbatim(self.list(otherwise)), None)]);
            init.diverge = Some((Default::default(), Box::new(marks::block(otherwise))));
        }
        quote!(#local #settled)
    }

    /// A `let`, and the end of its named temporaries. Those drop before the new variables even if
    /// the destructor of an unnamed one panics, so where there may be one, they are bound last.
    fn local_that_ends(
        &mut self,
        mut pat: Pat,
        mut value: Expr,
        ended: (Vec<VarId>, usize),
    ) -> TokenStream {
        let first = bindings(&mut pat).first().map(|binding| binding.var);
        let is_put = only_name(&mut pat).is_some_and(|var| self.access(var) == Access::Slot);
        let may_panic = first.is_some()
            && (only_name(&mut pat).is_some() || !is_place(&mut value))
            && (takes(&mut pat, &self.names.fsm) != Takes::All
                || may_leave_temporaries(&mut value, &self.analysis.body));
        let (pat, value, settled) = self.sides(pat, value, false);
        let (fsm, name) = (&self.names.fsm, self.names.local("temporaries"));
        match self.ended(ended) {
            Some(all) if may_panic => {
                self.liberties.paired.extend(first.filter(|_| !is_put));
                let pat = paired(pat, &name);
                quote!(let #pat = (#value, #all); #settled #fsm::drop(#name);)
            }
            all => {
                let (local, all) = (marks::local(pat, value), all.into_iter());
                quote!(#local #settled #(#fsm::drop(#all);)*)
            }
        }
    }

    /// Moves what a pattern bound into slots. Later names are bound again, to drop in their order.
    fn settle(&self, pat: &mut Pat) -> TokenStream {
        let vars = bindings(pat)
            .into_iter()
            .map(|binding| binding.var)
            .skip_while(|&var| self.access(var) != Access::Slot);
        vars.map(|var| {
            let (frame, name, declared) =
                (&self.names.frame, self.own_name(var, None), self.declared_name(var));
            match self.names.slots.get(&var).filter(|_| self.access(var) == Access::Slot) {
                Some(slot) => self.guard(var, quote!(#frame.put(#slot, #name))),
                None => quote!(let #declared = #name;),
            }
        })
        .collect()
    }

    /// The temporaries to drop, as one tuple, so that the others follow at once if one of them panics.
    fn ended(&self, (vars, node): (Vec<VarId>, usize)) -> Option<TokenStream> {
        let analysis = self.analysis;
        let owns = |&var: &VarId| {
            let declared = &analysis.body.vars[var];
            // An operand is left over on a path that has no use for it.
            (declared.kind == Kind::Temporary
                || declared.kind == Kind::Operand && self.access(var) == Access::Slot)
                && declared.reference.is_none()
                && analysis.flow.may(Fact::Full, var, node)
        };
        let dropped = vars.into_iter().rev().filter(owns).map(|var| {
            let name = &self.names.handles[var];
            quote!(#name.hand_on())
        });
        match &dropped.collect::<Vec<_>>()[..] {
            [] => None,
            [only] => Some(only.clone()),
            all => Some(quote!((#(#all),*))),
        }
    }

    fn block(&mut self, span: Span, mut body: Vec<Stmt>, is_last: bool) -> TokenStream {
        let is_unit = self.analysis.source.output.is_none();
        brace_tail(span, &mut body, &self.analysis.body);
        let has_items = body.iter().any(|stmt| matches!(stmt, Stmt::Use(_)));
        let returns_unit = is_unit && matches!(body.last(), Some(Stmt::Tail(Dest::Return, None)));
        if returns_unit || delivered_after(span, &mut body, &self.analysis.body).is_none() {
            let scopes = body.iter().any(|stmt| !matches!(stmt, Stmt::Block(..) | Stmt::Goto(..)));
            let braced = has_items || scopes && !is_last;
            let body = self.statements(body, braced || is_last);
            return if braced { self.in_braces(body, has_items) } else { body };
        }
        // rustc types this block, and drops the temporaries of its tail, as it did the user's.
        let rest = from_declaring_macro(&mut body, &self.analysis.body);
        let (first, mut body) = match rest.is_empty() {
            true => (None, body),
            false => (Some(self.in_one_scope(body, false)), rest),
        };
        let Some(Stmt::Tail(dest, tail)) = body.pop() else { unreachable!("it needs braces") };
        let mut body = self.in_one_scope(body, tail.is_none());
        // An `if` or a `match` must not become the tail, whose temporaries outlast the variables.
        let last = body.clone().into_iter().last();
        if tail.is_none() && matches!(last, Some(TokenTree::Group(_))) {
            body.extend(quote!(;));
        }
        let outer = std::mem::take(&mut self.preludes);
        self.opened.clear();
        let tail = tail.map(|tail| syn::Stmt::Expr(self.written(*tail), None));
        let preludes = std::mem::replace(&mut self.preludes, outer);
        let mut inside = quote!(#body #(#preludes)* #tail);
        if let Some(first) = first {
            let Probes { outside, inside: check } = self.probes(&inside);
            let rest = braces(quote!(#check #inside), span);
            inside = quote!(#first #outside #rest);
        }
        let check = has_items.then(|| self.check_from_before(&inside));
        let block = braces(quote!(#check #inside), span);
        self.deliver(dest, Expr::Verbatim(block.into_token_stream()))
    }

    fn deliver(&self, dest: Dest, value: Expr) -> TokenStream {
        match dest {
            Dest::Discard => marks::statement(value).into_token_stream(),
            Dest::Unit => {
                let unit = crate::ir::patterns::unit(self.analysis.body.options);
                quote!(let #unit = #value;)
            }
            Dest::Return => {
                let machine = &self.names.machine;
                quote!(return #machine.ready(#value);)
            }
            Dest::Var(var) => {
                let name = &self.names.handles[var];
                if self.access(var) == Access::Slot {
                    quote!(#name.put(#value);)
                } else {
                    quote!(#name = #value;)
                }
            }
        }
    }

    fn resume(&self, point: PointId) -> TokenStream {
        let (Naming { fsm, frame, machine, handles, slots, .. }, point) =
            (self.names, &self.analysis.body.points[point]);
        let output = &handles[point.output];
        let mut written = match point.mailbox {
            Some(_) => quote!(let #output = #fsm::or_return!(#machine, #output);),
            None => {
                let future = self.token(point.future);
                quote!(let #output = #frame.end(#future, #output);)
            }
        };
        if let Some(slot) = slots.get(&point.output) {
            written.extend(self.guard(point.output, quote!(#frame.put(#slot, #output))));
        }
        written
    }

    fn goto(&mut self, to: Entry, node: usize) -> TokenStream {
        let (Naming { machine, handles, join, joins, .. }, analysis) = (self.names, self.analysis);
        let exit = analysis.flow.exit_at(node);
        // Without a drop flag, a slot is full on all paths or on none.
        let method = |var: VarId| match analysis.flow.may(Fact::Full, var, node) {
            true => quote!(keep),
            false => quote!(keep_empty),
        };
        // Code that never runs may lead to a state with a value that this arm has done without.
        let is_absent = |var: VarId| {
            !analysis.flow.is_reached(node)
                && analysis.storage.home_on_entry(self.arm, var, &analysis.flow, &analysis.body)
                    == Home::Absent
        };
        let keep = |var: VarId| {
            let (name, method) = (&handles[var], method(var));
            if is_absent(var) {
                self.names.slots[&var].to_token_stream()
            } else {
                quote!(#name.#method())
            }
        };
        let keep_all = |mut vars: Vec<VarId>| {
            vars.retain(|&var| !is_absent(var));
            let all = self.guards(vars).into_iter().map(|(name, var)| (name, method(var)));
            Vec::from_iter(all.map(|(name, method)| quote!(#name.#method())))
        };
        if let Entry::Join(number) = to {
            let (name, kept) =
                (&joins[number], keep_all(kept(exit, &analysis.flow, &analysis.body)));
            return quote!(return #machine.jump(#join::#name, (#(#kept,)*)););
        }
        let is_begun = |var: VarId| {
            let points = &analysis.body.points;
            matches!(to, Entry::Point(at) if points[at].future == var && points[at].mailbox.is_none())
        };
        let token = |var| if is_begun(var) { handles[var].to_token_stream() } else { keep(var) };
        let state = self.variant_value(to, token);
        let states = &self.names.states;
        // A large enum has no fields in which to keep the values.
        let mut kept = self.fields(to);
        kept.retain(|&var| self.is_large && !is_begun(var));
        let kept = keep_all(kept);
        quote!(#(#kept;)* return #states.goto(#machine, #state);)
    }
}
