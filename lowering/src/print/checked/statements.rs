//! Writes the statements of the checked copy.

use super::Checker;
use super::temporaries::{Part, parts};
use crate::ir::ids::{PointId, VarId};
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{bindings, only_name};
use crate::ir::{Dest, Stmt};
use crate::print::alike::{
    as_argument, brace_tail, braces, delivered_after, from_declaring_macro, may_extend, paired,
};
use crate::print::slots::Naming;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use std::mem::take;
use syn::{Expr, Pat};

/// The numbered type that a condition asks which side of `+=` comes first.
fn order_of(condition: &mut Expr) -> Option<Expr> {
    let Expr::MethodCall(ask) = condition else { return None };
    matches!(Mark::of(&ask.receiver), Some(Mark::Type(_))).then(|| (*ask.receiver).clone())
}

/// What a list of statements is.
#[derive(Clone, Copy)]
pub enum Ending {
    List,
    /// The inside of these braces.
    Block(Span),
    /// The same, where its `Tail` is written as the value of the block.
    Value(Span),
}

/// A statement, and what must come before it.
pub struct Written {
    /// Uses of what must be there, such as the slot of each value that it uses.
    pub uses: TokenStream,
    pub preludes: TokenStream,
    pub code: TokenStream,
}

impl Checker<'_, '_> {
    /// Writes the statements of a scope.
    pub(super) fn list(&mut self, stmts: Vec<Stmt>) -> TokenStream {
        self.conditionally(|this| this.statements(stmts, Ending::List))
    }

    pub(super) fn statements(&mut self, mut stmts: Vec<Stmt>, ending: Ending) -> TokenStream {
        let rest = from_declaring_macro(&mut stmts, &self.analysis.body);
        // What they declare ends with them, even inside a run.
        let outer = self.in_run.take();
        let written = self.in_one_scope(stmts, rest, ending);
        self.in_run = outer;
        written
    }

    /// `rest` follows in braces of its own.
    fn in_one_scope(
        &mut self,
        mut stmts: Vec<Stmt>,
        rest: Vec<Stmt>,
        ending: Ending,
    ) -> TokenStream {
        let may_declare = |stmt: &mut Stmt| match stmt {
            Stmt::Run(expr) => matches!(Mark::of(expr), Some(Mark::Macro(_))),
            other => matches!(other, Stmt::Use(_)),
        };
        let first = stmts.iter_mut().any(may_declare).then(|| self.unshadowed());
        let (mut written, mut declarations) = (vec![first.into_token_stream()], Vec::new());
        let mut parts = parts(stmts, &self.analysis.body);
        let (count, last_await) = (parts.len(), parts.iter_mut().rposition(Part::awaits));
        for (index, part) in parts.into_iter().enumerate() {
            let awaits = Some(index) <= last_await;
            let ending = if index + 1 == count && rest.is_empty() { ending } else { Ending::List };
            let is_tail = matches!(ending, Ending::Value(_));
            if let Part::Statement(Stmt::Declare(var)) = part {
                declarations.push((written.len(), var));
            }
            written.push(match part {
                Part::Run(mut run) => {
                    let younger = self.younger(&mut run, &declarations);
                    declarations.retain(|(_, var)| !younger.contains(var));
                    self.run(run, &younger, awaits, ending)
                }
                Part::Statement(Stmt::Tail(_, tail)) if is_tail => self.with_preludes(|this| {
                    tail.map(|tail| syn::Stmt::Expr(this.written(*tail), None)).into_token_stream()
                }),
                Part::Statement(stmt) => {
                    let is_open = matches!(stmt, Stmt::Tail(..) | Stmt::Block(..));
                    self.if_open(is_open, |this| {
                        this.with_preludes(|this| this.statement(stmt, awaits))
                    })
                }
            });
        }
        if !rest.is_empty() {
            let span = match ending {
                Ending::List => Span::call_site(),
                Ending::Block(span) | Ending::Value(span) => span,
            };
            written.push(
                braces(self.in_one_scope(rest, Vec::new(), ending), span).into_token_stream(),
            );
        }
        for (index, var) in declarations {
            written[index] = self.declaration(var);
        }
        written.into_iter().collect()
    }

    pub(super) fn apart(&mut self, write: impl FnOnce(&mut Self) -> TokenStream) -> Written {
        let outer = (take(&mut self.preludes), take(&mut self.used), take(&mut self.assigned));
        let code = write(self);
        let slots = self.used.iter().map(|&var| self.slot_token(var));
        let mut uses = TokenStream::from_iter(
            slots.map(|token| quote_spanned!(token.span()=> let _ = &#token;)),
        );
        // A `let _` checks that something is there, and so must come directly before the statement.
        let is_use = |prelude: &mut TokenStream| {
            prelude.clone().into_iter().nth(1).is_some_and(|it| it.to_string() == "_")
        };
        uses.extend(self.preludes.extract_if(.., is_use));
        let preludes = take(&mut self.preludes).into_iter().collect();
        (self.preludes, self.used, self.assigned) = outer;
        Written { uses, preludes, code }
    }

    pub(super) fn with_preludes(
        &mut self,
        write: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let Written { uses, preludes, code } = self.apart(write);
        quote!(#uses #preludes #code)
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
    pub(super) fn statement(&mut self, stmt: Stmt, awaits: bool) -> TokenStream {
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
                // A macro may have shadowed it, or have handed the last stage another signature.
                let reference = self.analysis.body.vars[parameter].reference;
                let reference = reference.map(|mutable| mutable.then(|| quote!(mut))).into_iter();
                quote! {
                    #(let _: *const &#reference _ = &raw const #name;)*
                    let mut #name = #name; let mut #token = #fsm::HasSlot; #alias
                }
            }
            Stmt::Let { pat, value, otherwise } => self.local(*pat, *value, otherwise, awaits),
            Stmt::Run(expr) => match *expr {
                Expr::Assign(mut e) if let Some(var) = self.filled_variable(&e.left) => {
                    self.note_bound_call(var, &mut e.right);
                    let value = self.written(*e.right);
                    self.deliver(Dest::Var(var), value)
                }
                expr => {
                    let (before, after) = self.around_statement(&expr);
                    let statement = marks::statement(self.written(expr));
                    quote!(#before #statement #after)
                }
            },
            Stmt::Use(item) => item.into_token_stream(),
            Stmt::TypeOnly(expr) => {
                let expr = self.written(*expr);
                self.used.clear();
                quote!(#fsm::typed!(#expr;);)
            }
            Stmt::Unshow(var) if self.shown.contains(&var) && self.is_held(var) => self.unseen(var),
            Stmt::Promoted(_) | Stmt::Pin(_) | Stmt::Unshow(_) => TokenStream::new(),
            Stmt::End(vars, _) => self.ended(&vars),
            Stmt::Block(span, body) => self.block(span, body),
            Stmt::Tail(dest, tail) => {
                let tail = tail.map_or_else(|| marks::tuple([]), |tail| self.written(*tail));
                self.deliver(dest, tail)
            }
            Stmt::If { mut condition, then, otherwise } => {
                // The types choose one of two orders of evaluation, and only that need suit the borrows.
                let order = order_of(&mut condition).map(|order| self.written(order));
                let [only_then, only_otherwise] = [quote!(if_right_first), quote!(if_left_first)]
                    .map(|only| order.as_ref().map(|order| quote!(#order.#only();)));
                let (condition, then, otherwise) =
                    (self.written(*condition), self.list(then), self.list(otherwise));
                quote!(if #condition { #only_then #then } else { #only_otherwise #otherwise };)
            }
            Stmt::Match { scrutinee, arms } => self.matching(*scrutinee, arms),
            Stmt::Labelled(label, body) => {
                let span =
                    if let [Stmt::Block(span, _)] = body[..] { span } else { Span::call_site() };
                let body = braces(
                    self.conditionally(|this| this.statements(body, Ending::Block(span))),
                    span,
                );
                quote!(#label: #body;)
            }
            Stmt::Loop { exit, again, body, .. } => {
                self.vacancies.forget();
                let body = self.list(body);
                quote!(#exit: loop { #again: { #body }; };)
            }
            Stmt::Await(point, future) => self.await_point(point, *future),
            Stmt::Unreachable => quote!(#fsm::unreachable();),
            Stmt::Resume(_) | Stmt::Goto(..) => unreachable!("the body has not been cut"),
        }
    }

    /// Written once its scope has been, since a variable that this copy does without has no type.
    pub(super) fn declaration(&self, var: VarId) -> TokenStream {
        let (fsm, name) = (&self.names.fsm, self.name(var));
        let ty = match &self.analysis.body.vars[var].ty {
            Some(ty) => ty.to_token_stream(),
            None if self.mentions.contains(&var) => quote!(_),
            None => quote!(()),
        };
        let token = self.is_held(var).then(|| self.slot_token(var)).into_iter();
        let answer = self.held_if_borrowed.contains_key(&var).then(|| quote!(, _));
        let ty = if self.passing.contains(&var) { quote!(#fsm::Passing<#ty #answer>) } else { ty };
        let alias = self.define_alias(var);
        quote!(let mut #name: #ty; #(let mut #token: #fsm::HasSlot;)* #alias)
    }

    pub(super) fn local(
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
            return self.define(var, value, self.analysis.body.vars[var].ty.as_ref());
        }
        let first = bindings(&mut pat).first().map(|binding| binding.var);
        let unextended =
            (awaits && first.is_none()).then(|| self.not_extended(&mut value)).flatten();
        let may_extend = may_extend(&mut pat, &mut value, &self.analysis.body);
        let value = self.matched(&mut pat, value);
        let value = if may_extend { as_argument(value, &self.analysis.body) } else { value };
        let left = self.with_twins(pat.clone(), awaits);
        let mut local = match (self.pattern(left), first) {
            (left, Some(first)) if self.liberties.paired.contains(&first) => marks::local(
                Pat::Verbatim(paired(left, quote!(()))),
                marks::tuple([value, marks::tuple([])]),
            ),
            (left, _) => marks::local(left, value),
        };
        if let (Some(init), Some(otherwise)) = (&mut local.init, otherwise) {
            let (otherwise, fsm) = (self.list(otherwise), &self.names.fsm);
            let block = marks::after(otherwise, Expr::Verbatim(quote!(#fsm::unreachable())));
            init.diverge = Some((Default::default(), Box::new(marks::block(block))));
        }
        let settled = self.settle(&mut pat);
        quote!(#local #unextended #settled)
    }

    /// A value on its way to a variable, and what follows if that has a slot.
    fn arriving(
        &mut self,
        var: VarId,
        value: impl ToTokens,
        ty: TokenStream,
    ) -> (TokenStream, TokenStream) {
        match self.is_held(var) {
            true => (self.stored(var, value, ty), self.has_slot(var)),
            false if self.passing.contains(&var) => (quote!(#ty.check(#value)), TokenStream::new()),
            false => (quote!(#value), TokenStream::new()),
        }
    }

    /// As an argument, the value of a held variable extends no temporary, as in the step function.
    fn define(&mut self, var: VarId, value: impl ToTokens, ty: Option<&syn::Type>) -> TokenStream {
        let (value, filled) = self.arriving(var, value, self.token(ty));
        let (name, token) =
            (self.name(var), self.is_held(var).then(|| self.slot_token(var)).into_iter());
        self.vacancies.scope.push(var);
        self.vacancies.mention(var);
        let alias = self.define_alias(var);
        // An error about the variable points at its name only if this lies there too.
        let mutable = syn::Token![mut](name.span());
        quote!(let #mutable #name = #value; #(let mut #token;)* #alias #filled)
    }

    /// Moves what a pattern bound into slots. Later names are bound again, to drop in their order.
    pub(super) fn settle(&mut self, pat: &mut Pat) -> TokenStream {
        let (analysis, mut written) = (self.analysis, TokenStream::new());
        for var in bindings(pat).into_iter().map(|binding| binding.var) {
            if self.is_tracked(var) || !written.is_empty() {
                let name = self.names.own_name(var, &analysis.body, analysis.body.vars[var].origin);
                written.extend(self.define(var, name, None));
            }
        }
        written
    }

    fn block(&mut self, span: Span, mut body: Vec<Stmt>) -> TokenStream {
        brace_tail(span, &mut body, &self.analysis.body);
        let dest = delivered_after(span, &mut body, &self.analysis.body);
        let ending = if dest.is_some() { Ending::Value(span) } else { Ending::Block(span) };
        let block = braces(self.conditionally(|this| this.statements(body, ending)), span);
        match dest {
            Some(dest) => self.deliver(dest, Expr::Verbatim(block.into_token_stream())),
            None => quote!(#block;),
        }
    }

    pub(super) fn deliver(&mut self, dest: Dest, value: Expr) -> TokenStream {
        match dest {
            Dest::Discard => marks::statement(value).into_token_stream(),
            Dest::Unit => {
                let fsm = &self.names.fsm;
                quote!(#fsm::identity::<()>(#value);)
            }
            Dest::Return => quote!(return #value;),
            Dest::Var(var) => {
                self.mention(var);
                let (value, filled) = self.arriving(var, value, self.type_of(var));
                let value = self.set_aside(var, value);
                let (name, value) = (self.whole(var), self.contents(var, value));
                quote!(#name = #value; #filled)
            }
        }
    }

    fn await_point(&mut self, index: PointId, future: Expr) -> TokenStream {
        let (fsm, point) = (&self.names.fsm, &self.analysis.body.points[index]);
        // In a run, its variables are declared ahead.
        let is_declared = self.vacancies.scope.contains(&point.output);
        let name = self.names.local(&format!("awaited{}", index.0));
        let (value, output, left) = if point.mailbox.is_some() {
            // The call has the awaits in it.
            let (left, call) = (self.left_at(index), self.written(future));
            (quote!(#fsm::after({ #left }, #call)), quote!(#name), TokenStream::new())
        } else {
            let future = self.written(future);
            let future = self.stored(
                point.future,
                quote!(#fsm::IntoFuture::into_future(#future)),
                self.token(None),
            );
            (future, quote!(#fsm::Polled(#name).await), self.left_at(index))
        };
        self.in_run
            .iter_mut()
            .for_each(|ahead| ahead.extend(is_declared.then(|| quote!(let #name;))));
        let start = if is_declared { quote!(#name = #value;) } else { quote!(let #name = #value;) };
        let output = match is_declared {
            true => self.deliver(Dest::Var(point.output), Expr::Verbatim(output)),
            false => self.define(point.output, output, None),
        };
        quote!(#start #left #output)
    }
}
