//! Writes the statements of the checked copy.

use super::Checker;
use crate::ir::ids::{PointId, VarId};
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{bindings, guarded, only_name};
use crate::ir::{Dest, MatchArm, Stmt};
use crate::print::slots::Naming;
use crate::syntax::options::Edition;
use proc_macro2::{Delimiter, Group, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use std::mem::take;
use syn::{Expr, Pat};

/// Whether a condition asks a numbered type which side of `+=` comes first.
fn is_order(condition: &Expr) -> bool {
    matches!(condition, Expr::MethodCall(ask) if matches!(Mark::of(&ask.receiver), Some(Mark::Type(_))))
}

/// Whether statements only give a variable the value of a path.
fn is_inert(stmts: &[Stmt]) -> bool {
    matches!(stmts, [Stmt::Run(only)] if matches!(&**only, Expr::Assign(e)
        if matches!(*e.right, Expr::Path(_)) && Mark::of(&e.right).is_none()))
}

fn awaits(stmt: &mut Stmt) -> bool {
    matches!(stmt, Stmt::Await(..)) || stmt.parts().1.into_iter().flatten().any(awaits)
}

impl Checker<'_, '_> {
    /// Writes the statements of a scope.
    pub(super) fn list(&mut self, stmts: Vec<Stmt>) -> TokenStream {
        self.conditionally(|this| this.statements(stmts))
    }

    fn statements(&mut self, mut stmts: Vec<Stmt>) -> TokenStream {
        let may_declare = |stmt: &mut Stmt| match stmt {
            Stmt::Run(expr) => matches!(Mark::of(expr), Some(Mark::Macro(_))),
            other => matches!(other, Stmt::Use(_)),
        };
        let first = stmts.iter_mut().any(may_declare).then(|| self.unshadowed());
        let (mut written, mut declarations) =
            (vec![first.into_token_stream(), self.not_borrowed_by_index()], Vec::new());
        let last_await = stmts.iter_mut().rposition(awaits);
        for (index, stmt) in stmts.into_iter().enumerate() {
            if let Stmt::Declare(var) = stmt {
                declarations.push((written.len(), var));
            }
            let awaits = Some(index) <= last_await;
            written.push(self.with_preludes(|this| this.statement(stmt, awaits)));
            written.push(self.not_borrowed_by_index());
        }
        for (index, var) in declarations {
            written[index] = self.declaration(var);
        }
        written.into_iter().collect()
    }

    /// Writes a statement after what it needs, and after a use of the slot of each value that it uses.
    fn with_preludes(&mut self, write: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        let outer = (take(&mut self.preludes), take(&mut self.used), take(&mut self.assigned));
        let written = write(self);
        let slots = self.used.difference(&self.assigned).map(|&var| self.slot_token(var));
        let slots = slots.map(|token| quote_spanned!(token.span()=> let _ = &#token;));
        let preludes = &self.preludes;
        let written = quote!(#(#slots)* #(#preludes)* #written);
        (self.preludes, self.used, self.assigned) = outer;
        written
    }

    /// For a block in which a macro or an import might hide one of the expansion's items.
    pub(super) fn unshadowed(&self) -> TokenStream {
        let Naming { fsm, state, join, .. } = self.names;
        let others =
            (!self.analysis.joins.is_empty()).then_some(join).into_iter().chain(&self.structs);
        let standard = self.analysis.body.standard_names.iter();
        quote!(#fsm::unshadowed!(#fsm, #state #(, #others)*); #fsm::standard!(#(#standard),*);)
    }

    /// `awaits` says whether an await point comes before the end of the scope.
    fn statement(&mut self, stmt: Stmt, awaits: bool) -> TokenStream {
        let fsm = &self.names.fsm;
        match stmt {
            Stmt::Declare(var) => {
                self.vacancies.declare(var);
                TokenStream::new()
            }
            Stmt::Reopen(parameter) => {
                self.vacancies.scope.push(parameter);
                let (name, token) = (self.name(parameter), self.slot_token(parameter));
                let alias = self.define_alias(parameter);
                quote!(let mut #name = #name; let mut #token = #fsm::HasSlot; #alias)
            }
            Stmt::Let { pat, value, otherwise } => self.local(*pat, *value, otherwise, awaits),
            Stmt::Run(expr) => match *expr {
                Expr::Assign(mut e) if let Some(var) = self.held_variable(&e.left) => {
                    self.note_bound_call(var, &mut e.right);
                    let value = self.written(*e.right);
                    self.deliver(Dest::Var(var), value)
                }
                expr => marks::statement(self.written(expr)).into_token_stream(),
            },
            Stmt::Use(item) => item.into_token_stream(),
            Stmt::TypeOnly(expr) => {
                let expr = self.written(*expr);
                self.used.clear();
                quote!(#fsm::typed!(#expr;);)
            }
            Stmt::Promoted(_) | Stmt::Pin(_) => TokenStream::new(),
            Stmt::End(vars, _) => self.ended(&vars),
            Stmt::Block(span, body) => self.block(span, body),
            Stmt::Tail(dest, tail) => {
                let tail = tail.map_or_else(|| marks::tuple([]), |tail| self.written(*tail));
                self.deliver(dest, tail)
            }
            // The types choose one of two orders of evaluation. Either must suit the original's borrows
            // only if it is chosen, and the first suits them all. So does a second that evaluates nothing.
            Stmt::If { condition, then, otherwise }
                if is_order(&condition) && !is_inert(&otherwise) =>
            {
                let then = self.list(then);
                let outer = std::mem::replace(&mut self.relies_on_original, true);
                let otherwise = self.list(otherwise);
                self.relies_on_original = outer;
                quote!({ #then }; #fsm::typed!(#otherwise);)
            }
            Stmt::If { condition, then, otherwise } => {
                let (condition, then, otherwise) =
                    (self.written(*condition), self.list(then), self.list(otherwise));
                quote!(if #condition { #then } else { #otherwise };)
            }
            Stmt::Match { scrutinee, arms } => self.matching(*scrutinee, arms),
            Stmt::Labelled(label, body) => {
                let body = self.list(body);
                quote!(#label: { #body };)
            }
            Stmt::Loop { exit, again, body, .. } => {
                self.vacancies.forget();
                // The guard of a `match` that awaits is a loop too.
                let outer = self.relies_on_original;
                let body = self.list(body);
                self.relies_on_original = outer;
                quote!(#exit: loop { #again: { #body }; };)
            }
            Stmt::Await(point, future) => self.await_point(point, *future),
            Stmt::Unreachable => quote!(#fsm::unreachable();),
            Stmt::Resume(_) | Stmt::Goto(..) => unreachable!("the body has not been cut"),
        }
    }

    /// Written once its scope has been, since a variable that this copy does without has no type.
    fn declaration(&self, var: VarId) -> TokenStream {
        let (fsm, name) = (&self.names.fsm, self.name(var));
        let ty = match &self.analysis.body.vars[var].ty {
            Some(ty) => ty.to_token_stream(),
            None if self.mentions.contains(&var) => quote!(_),
            None => quote!(()),
        };
        let token = self.is_held(var).then(|| self.slot_token(var)).into_iter();
        let ty = if self.passing.contains(&var) { quote!(#fsm::Passing<#ty>) } else { ty };
        let alias = self.define_alias(var);
        quote!(let mut #name: #ty; #(let mut #token: #fsm::HasSlot;)* #alias)
    }

    fn local(
        &mut self,
        mut pat: Pat,
        mut value: Expr,
        otherwise: Option<Vec<Stmt>>,
        awaits: bool,
    ) -> TokenStream {
        let only = only_name(&mut pat);
        if let Some(operand) = only {
            self.note_bound_call(operand, &mut value);
        }
        if let Some(var) = only.filter(|&var| self.is_held(var) && otherwise.is_none()) {
            let value = self.written(value);
            // As an argument it extends no temporary, as in the step function.
            let (fsm, ty) = (&self.names.fsm, self.analysis.body.vars[var].ty.iter());
            return self.define(var, quote!(#fsm::identity #(::<#ty>)*(#value)));
        }
        let binds_nothing = bindings(&mut pat).is_empty();
        let unextended = (awaits && binds_nothing).then(|| self.not_extended(&mut value)).flatten();
        let value = self.written(value);
        let mut local = marks::local(self.pattern(pat.clone()), value);
        if let (Some(init), Some(otherwise)) = (&mut local.init, otherwise) {
            let (otherwise, fsm) = (self.list(otherwise), &self.names.fsm);
            let block = marks::after(otherwise, Expr::Verbatim(quote!(#fsm::unreachable())));
            init.diverge = Some((Default::default(), Box::new(marks::block(block))));
        }
        let settled = self.settle(&mut pat);
        quote!(#local #unextended #settled)
    }

    fn define(&mut self, var: VarId, value: impl ToTokens) -> TokenStream {
        let (name, token) =
            (self.name(var), self.is_held(var).then(|| self.slot_token(var)).into_iter());
        let filled = self.is_held(var).then(|| self.filled(var));
        self.vacancies.scope.push(var);
        self.vacancies.mention(var);
        let alias = self.define_alias(var);
        // An error about the variable points at its name only if this lies there too.
        let mutable = syn::Token![mut](name.span());
        quote!(let #mutable #name = #value; #(let mut #token;)* #alias #filled)
    }

    /// Moves what a pattern bound into slots. Later names are bound again, to drop in their order.
    fn settle(&mut self, pat: &mut Pat) -> TokenStream {
        let (analysis, mut written) = (self.analysis, TokenStream::new());
        for var in bindings(pat).into_iter().map(|binding| binding.var) {
            if self.is_tracked(var) || !written.is_empty() {
                let name = self.names.own_name(var, &analysis.body, analysis.body.vars[var].origin);
                written.extend(self.define(var, name));
            }
        }
        written
    }

    fn block(&mut self, span: Span, mut body: Vec<Stmt>) -> TokenStream {
        let is_old = self.analysis.body.options.edition_at(span) < Edition::E2024;
        let ends =
            |stmt: &mut Stmt| matches!(stmt, Stmt::Tail(_, tail) if is_old || tail.is_none());
        let Some(Stmt::Tail(dest, tail)) = body.pop_if(ends) else {
            let body = self.list(body);
            return quote!({ #body };);
        };
        // rustc drops the temporaries of this tail after the variables of the block.
        let block = self.conditionally(|this| {
            let body = this.statements(body);
            let tail = this.with_preludes(|this| {
                tail.map(|tail| syn::Stmt::Expr(this.written(*tail), None)).into_token_stream()
            });
            let mut block = Group::new(Delimiter::Brace, quote!(#body #tail));
            block.set_span(span);
            block
        });
        self.deliver(dest, Expr::Verbatim(block.into_token_stream()))
    }

    fn deliver(&mut self, dest: Dest, value: Expr) -> TokenStream {
        match dest {
            Dest::Discard => marks::statement(value).into_token_stream(),
            Dest::Unit => quote!(let () = #value;),
            Dest::Return => quote!(return #value;),
            Dest::Var(var) => {
                self.mention(var);
                let (name, filled) = (self.name(var), self.is_held(var).then(|| self.filled(var)));
                let value = self.contents(var, value);
                quote!(#name = #value; #filled)
            }
        }
    }

    fn matching(&mut self, scrutinee: Expr, arms: Vec<MatchArm>) -> TokenStream {
        let ends_early = matches!(&arms[..], [first, MatchArm { pat: Pat::Wild(_), body }]
            if !matches!(first.pat, Pat::Guard(_)) && matches!(body.first(), Some(Stmt::End(..))));
        let scrutinee = self.place(scrutinee);
        let (mut pats, mut bodies, indexed) = (Vec::new(), Vec::new(), self.indexed.clone());
        for MatchArm { mut pat, body } in arms {
            pats.push(self.guarded_pattern(pat.clone()));
            self.indexed.extend(&indexed);
            bodies.push(self.conditionally(|this| {
                let (settled, body) = (this.settle(guarded(&mut pat).0), this.statements(body));
                quote!({ #settled #body })
            }));
        }
        // Nothing is left of the scrutinee where its temporaries end.
        if let (true, [pat, _], [then, otherwise]) = (ends_early, &pats[..], &bodies[..]) {
            return quote!(if let #pat = (#scrutinee) #then else #otherwise;);
        }
        quote!(match (#scrutinee) { #(#pats => #bodies)* };)
    }

    fn await_point(&mut self, index: PointId, future: Expr) -> TokenStream {
        let (fsm, point) = (&self.names.fsm, &self.analysis.body.points[index]);
        let (value, name) = (self.written(future), self.names.local("awaited"));
        let (start, output) = match point.mailbox {
            Some(_) => (quote!(let #name = #value;), quote!(#name)),
            None => {
                (quote!(let #name = #fsm::IntoFuture::into_future(#value);), quote!(#name.await))
            }
        };
        let (freed, left) = (self.overwritten_by(point.future), self.left_at(index));
        let indexed = self.not_borrowed_by_index();
        let output = self.define(point.output, output);
        quote!(#start #indexed #freed #left #output)
    }
}
