//! Writes the expressions of the checked copy. They are the user's, but for the names of held values.

use super::Checker;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};

use crate::ir::patterns::{bindings, each_ident, guarded, only_name, var_of};
use crate::ir::places::{self, is_place, operands};
use crate::print::alike::{at, hide_bounds, type_by_base};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

impl Checker<'_, '_> {
    pub(super) fn written(&mut self, mut expr: Expr) -> Expr {
        self.visit_expr_mut(&mut expr);
        expr
    }

    pub(super) fn mention(&mut self, var: VarId) {
        self.vacancies.mention(var);
        self.mentions.insert(var);
    }

    /// The variable that a mark names. What the step function hands over has numbered uses.
    pub(super) fn variable(&self, expr: &Expr) -> Option<VarId> {
        match Mark::of(expr)? {
            Mark::Var(var) => Some(var),
            Mark::Site(site) => Some(self.analysis.flow.sites[site].var),
            _ => None,
        }
    }

    pub(super) fn held_variable(&self, expr: &Expr) -> Option<VarId> {
        self.variable(expr).filter(|&var| self.is_held(var))
    }

    /// The left side of an assignment that needs more than `=`.
    pub(super) fn filled_variable(&self, left: &Expr) -> Option<VarId> {
        self.variable(left).filter(|var| self.is_held(*var) || self.passing.contains(var))
    }

    /// A held value must have its slot before the statement, unless that has assigned it by now.
    fn needs_slot(&mut self, var: VarId) {
        self.used.extend((self.is_held(var) && !self.assigned.contains(&var)).then_some(var));
    }

    pub(super) fn named_place(&mut self, var: VarId, span: Span) -> Expr {
        self.mention(var);
        self.needs_slot(var);
        let is_peeked = self.in_guard.contains(&var) && self.liberties.peeked.contains(&var);
        let look = is_peeked.then(|| self.alias_name(var));
        let place = look.map_or_else(
            || self.variable_place(var, span),
            |look| Expr::Verbatim(quote_spanned!(at(span)=> (#look!()))),
        );
        // A closure then captures all of it, as it does through a shared reference.
        if is_peeked || self.lent_whole.contains(&var) {
            return marks::paren_at(marks::deref(marks::borrow(place, false), span), span);
        }
        place
    }

    /// What is left of a variable that has lost a field would keep its borrows alive.
    fn operand(&mut self, var: VarId, span: Span) -> Expr {
        let place = self.named_place(var, span);
        if !self.passing.contains(&var) {
            return place;
        }
        let (body, name) = (&self.analysis.body, marks::path(self.name_at(var, span)));
        body.unexpected(marks::call(body.runtime("passed"), [name], span))
    }

    /// A held value is assigned, and so has its slot.
    pub(super) fn has_slot(&mut self, var: VarId) -> TokenStream {
        self.mention(var);
        self.assigned.insert(var);
        let (fsm, token) = (&self.names.fsm, self.slot_token(var));
        quote!(#token = #fsm::HasSlot;)
    }

    /// The same within an expression, where others lose their slots too.
    fn filled(&mut self, var: VarId) -> TokenStream {
        if !self.is_held(var) {
            self.mention(var);
            return TokenStream::new();
        }
        self.conditionally(|this| {
            let (own, freed) =
                (this.has_slot(var), (this.macros == 0).then(|| this.overwritten_by(var)));
            quote!(#own #freed)
        })
    }

    /// A value on its way to a slot, which others lose while the statement's temporaries are still alive.
    pub(super) fn stored(
        &mut self,
        var: VarId,
        value: impl ToTokens,
        ty: TokenStream,
    ) -> TokenStream {
        let freed = self.overwritten_by(var);
        quote!(#ty.then(#value, { #freed }))
    }

    /// The token of a variable's type. As in the step function, an argument is then typed against that
    /// very type, where a generic function would pass on only a hint.
    pub(super) fn type_of(&self, var: VarId) -> TokenStream {
        let (fsm, place) =
            (&self.names.fsm, self.variable_place(var, self.analysis.body.vars[var].origin));
        quote!(#fsm::type_of_place!(#place))
    }

    /// The same of a type that may have been written.
    pub(super) fn token(&self, ty: Option<&syn::Type>) -> TokenStream {
        let (fsm, ty) = (&self.names.fsm, ty.into_iter());
        quote!(#fsm::Ty #(::<#ty>)*::NEW)
    }

    /// Writes an expression that is used as a place.
    pub(super) fn place(&mut self, mut place: Expr) -> Expr {
        self.in_place(&mut place);
        place
    }

    /// The right side of a `let`. Unless the pattern is a name or has a type, a macro there may be a place.
    pub(super) fn matched(&mut self, pat: &mut Pat, value: Expr) -> Expr {
        let is_value = only_name(pat).is_some() || matches!(pat, Pat::Type(_));
        match Mark::of(&value) {
            Some(Mark::Macro(_)) if !is_value => self.place(value),
            _ => self.written(value),
        }
    }

    pub(super) fn in_place(&mut self, place: &mut Expr) {
        self.variable(places::root(place)).into_iter().for_each(|var| self.needs_slot(var));
        places::indices(place).into_iter().for_each(|index| self.visit_expr_mut(index));
        let root = places::root(place);
        let is_operand = matches!(Mark::of(root), Some(Mark::Operand(_) | Mark::OperandSite(_)));
        match Mark::of(root) {
            Some(Mark::Macro(id)) => *root = self.macro_call(id, take(root), places::Usage::Borrow),
            _ => self.visit_expr_mut(root),
        }
        if is_operand {
            *root = marks::block(marks::braces(vec![syn::Stmt::Expr(take(root), None)]));
        }
    }

    /// Also has rustc confirm that each name which is taken to move something is a new variable, or
    /// else a constant that stands for an integer.
    pub(super) fn pattern(&mut self, pat: Pat) -> Pat {
        self.with_bindings_confirmed(self.with_twins(pat, false))
    }

    fn with_bindings_confirmed(&mut self, mut pat: Pat) -> Pat {
        let body = &self.analysis.body;
        each_ident(&mut pat, &mut |name| {
            let is_bare =
                name.by_ref.is_none() && name.mutability.is_none() && name.subpat.is_none();
            if let Some(var) = var_of(name).filter(|&var| is_bare && body.vars[var].must_bind) {
                let name = self.names.own_name(var, body, body.vars[var].origin);
                self.preludes.push(quote!(match 0 { #name => {} _ => {} };));
            }
        });
        self.names.pattern(pat, body)
    }

    pub(super) fn guarded_pattern(&mut self, mut pat: Pat, awaits: bool) -> TokenStream {
        let (pat, guard) = guarded(&mut pat);
        let outer = self.in_guard.len();
        self.in_guard.extend(bindings(pat).iter().map(|binding| binding.var));
        let guard = guard.map(|guard| {
            // It runs once for each alternative that matches.
            self.vacancies.forget();
            let has_let = marks::any(
                |finder| finder.visit_expr_mut(guard),
                |part| matches!(part, Expr::Let(_)),
            );
            let guard = if has_let { self.written(take(guard)) } else { self.scope(take(guard)) };
            let peeked =
                self.in_guard[outer..].iter().filter(|var| self.liberties.peeked.contains(var));
            let (looks, names): (Vec<_>, Vec<_>) =
                peeked.map(|&var| (self.alias_name(var), self.name(var))).unzip();
            match looks.is_empty() {
                true => guard.into_token_stream(),
                false => quote!({ #(macro_rules! #looks { () => { #names } })* (#guard) }),
            }
        });
        self.in_guard.truncate(outer);
        let (fsm, twins) = (&self.names.fsm, self.with_twins(pat.clone(), awaits));
        let Some(guard) = guard else {
            return self.with_bindings_confirmed(twins).into_token_stream();
        };
        // A guard would run once for each twin, so they get an arm of their own.
        let has_twins = twins.to_token_stream().to_string() != pat.to_token_stream().to_string();
        let twins = has_twins.then(|| self.names.pattern(twins, &self.analysis.body)).into_iter();
        let pat = self.with_bindings_confirmed(pat.clone());
        quote!(#(#twins if false => #fsm::unreachable(),)* #pat if #guard)
    }

    /// Writes an expression, and returns it with the statements that it needs in front.
    pub(super) fn with_needs<T>(
        &mut self,
        write: impl FnOnce(&mut Self) -> T,
    ) -> (Vec<TokenStream>, T) {
        let outer = std::mem::take(&mut self.preludes);
        let written = write(self);
        (std::mem::replace(&mut self.preludes, outer), written)
    }

    /// Writes an expression that is a scope for the statements which it needs in front.
    pub(super) fn scope(&mut self, expr: Expr) -> Expr {
        let (preludes, expr) = self.with_needs(|this| this.written(expr));
        if preludes.is_empty() {
            expr
        } else {
            marks::block(marks::after(preludes.into_iter().collect(), expr))
        }
    }

    /// `variable = value`, within an expression.
    fn assignment(&mut self, var: VarId, value: Expr) -> TokenStream {
        let (fsm, value) = (&self.names.fsm, self.written(value));
        let (name, filled) = (self.whole(var), self.filled(var));
        let ty = self.type_of(var);
        let value = self.set_aside(var, quote!(#ty.check(#value)));
        let value = self.contents(var, value);
        quote!(#fsm::drop((#name = #value, { #filled })))
    }

    /// A borrow of a temporary that is filled here.
    fn temporary(&mut self, marked: &mut Expr, mutable: bool) -> Expr {
        let [temp, value] = &mut marks::inside(marked)[..] else {
            unreachable!("a temporary has a value")
        };
        let var = self.variable(temp).expect("a temporary is a variable");
        let (fsm, value) = (&self.names.fsm, self.written(take(value)));
        let (name, filled) = (self.name(var), self.filled(var));
        let place = self.variable_place(var, self.analysis.body.vars[var].origin);
        let put = if mutable { quote!(put_mut) } else { quote!(put_ref) };
        let span = at(self.analysis.body.vars[var].origin);
        Expr::Verbatim(quote_spanned! {span=>
            #fsm::Temporary({ #name = #fsm::anything!(); &mut #place }).#put(#value, { #filled })
        })
    }

    /// Nothing can be moved through a borrow, and nothing names the rest again.
    fn temporary_base(&mut self, root: &mut Expr) {
        let (fsm, temporary) = (&self.names.fsm, self.temporary(root, true));
        *root =
            self.analysis.body.unexpected(Expr::Verbatim(quote!(#fsm::type_only_of(#temporary))));
    }

    fn type_as_step(&self, expr: &mut Expr, is_probed: bool, base: Option<TokenStream>) {
        if let (Some(base), Expr::Struct(literal)) = (&base, &mut *expr) {
            type_by_base(literal, base, self.names);
        }
        if is_probed || base.is_some() {
            *expr = self.analysis.body.unexpected(take(expr));
        }
    }

    /// The step function evaluates some receivers ahead of arguments that await. A two-phase borrow
    /// lets those arguments use the receiver, so here the whole call is made after them.
    pub(super) fn note_bound_call(&mut self, operand: VarId, value: &mut Expr) {
        if let Expr::MethodCall(recast) = value
            && let Some(typed) = recast.args.first_mut()
            && let (Some(Mark::Typed(ty)), [bind]) =
                (Mark::of(typed), &mut marks::inside(typed)[..])
            && Mark::of(bind) == Some(Mark::Bind)
        {
            let mut call = take(marks::inside(bind).swap_remove(0));
            let moved = self.moved(operands(&mut call, &self.analysis.body)[0].0, None);
            **bind = moved.map_or_else(|| marks::tuple([]), Expr::Verbatim);
            *value = take(typed);
            self.bound.extend([(Ok(operand), call.clone()), (Err(ty), call)]);
        }
    }

    fn applied(&mut self, apply: &mut syn::ExprCall) -> Expr {
        let (body, mut operand) = (&self.analysis.body, None);
        marks::descend(&mut apply.args[0], &mut |part| {
            operand = operand
                .take()
                .or(matches!(Mark::of(part), Some(Mark::Operand(_))).then(|| part.clone()));
            true
        });
        let mut call = self.bound_call(apply).expect("its receiver was bound");
        let (receiver, operand) =
            (operands(&mut call, body)[0].0.clone(), operand.map(|it| self.written(it)));
        let back = operand.and_then(|operand| self.moved(&receiver, Some(&operand)));
        let call = body.unexpected(self.written(call));
        back.into_iter()
            .fold(call, |call, back| body.unexpected(body.after(Expr::Verbatim(back), call)))
    }

    /// That call, for an `apply` of its receiver.
    fn bound_call(&self, apply: &mut syn::ExprCall) -> Option<Expr> {
        let [bound, Expr::Tuple(arguments)] = &mut Vec::from_iter(&mut apply.args)[..] else {
            return None;
        };
        let mut call = None;
        marks::descend(bound, &mut |part| {
            call = call.take().or(match Mark::of(part) {
                Some(Mark::Operand(var)) => self.bound.get(&Ok(var)).cloned(),
                Some(Mark::TypeOnly(ty)) => self.bound.get(&Err(ty)).cloned(),
                _ => None,
            });
            true
        });
        let mut call = call?;
        let blanks = operands(&mut call, &self.analysis.body).into_iter().skip(1);
        blanks.zip(&mut arguments.elems).for_each(|((blank, _), argument)| *blank = take(argument));
        Some(call)
    }

    fn marked(&mut self, mark: Mark, expr: &mut Expr) -> Expr {
        let span = marks::ident_of(expr).map_or_else(Span::call_site, Ident::span);
        let (fsm, flow) = (&self.names.fsm, &self.analysis.flow);
        let inner = |expr: &mut Expr| take(marks::inside(expr).swap_remove(0));
        // A copy of a token shares its type and none of its lifetimes.
        let token = |ty| {
            let token = self.names.type_token(ty);
            Expr::Verbatim(quote!(#fsm::ty!(#token)))
        };
        match mark {
            Mark::Var(var) => self.named_place(var, span),
            Mark::Site(site) => self.named_place(flow.sites[site].var, span),
            Mark::Operand(var) => self.operand(var, span),
            Mark::OperandSite(site) => self.operand(flow.sites[site].var, span),
            Mark::Temp => marks::paren(marks::deref(self.temporary(expr, true), span)),
            Mark::Macro(id) | Mark::AwaitingMacro(id) => {
                self.macro_call(id, take(expr), places::Usage::Value)
            }
            Mark::Closure(id) => self.closure(id, inner(expr)),
            Mark::Bind => unreachable!("a bound call is the value of a `let`"),
            Mark::Peek => Expr::Verbatim(self.peek(inner(expr))),
            Mark::Typed(ty) => marks::method(token(ty), "check", [self.written(inner(expr))]),
            Mark::TypeOnly(ty) => marks::method(token(ty), "type_only", []),
            Mark::Type(ty) => token(ty),
            Mark::Never => {
                let call = self.written(inner(expr));
                Expr::Verbatim(quote!(#fsm::never(#call)))
            }
        }
    }
}

impl Checker<'_, '_> {
    /// Writes an expression that is more than its operands, and says whether it was one. A long chain
    /// of operators recurses without this function's large frame.
    fn special(&mut self, expr: &mut Expr) -> bool {
        if let Some(mark) = Mark::of(expr) {
            *expr = self.marked(mark, expr);
            return true;
        }
        if is_place(expr) {
            self.in_place(expr);
            return true;
        }
        if self.needs_arguments_first(expr) {
            *expr = self.arguments_first(take(expr));
            return true;
        }
        if matches!(expr, Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_)) {
            self.vacancies.forget();
        }
        match expr {
            Expr::Assign(e)
                if self.closures == 0
                    && let Some(var) = self.filled_variable(&e.left) =>
            {
                let assignment = self.assignment(var, take(&mut e.right));
                *expr = Expr::Verbatim(assignment);
                return true;
            }
            // A unit struct on the left would be a pattern, which moves nothing.
            Expr::Assign(e) if self.macros == 0 => {
                let mut left = marks::without_parentheses((*e.left).clone());
                if matches!(left, Expr::Path(_)) && !is_place(&mut left) {
                    let (fsm, span) = (&self.names.fsm, at(left.span()));
                    self.preludes.push(quote_spanned!(span=> #fsm::typed!(&raw const #left;);));
                }
            }
            Expr::Call(call) => match self.analysis.body.runtime_function(call).cloned() {
                Some(name) if name == "new_unchecked" => {
                    *call.func = self.analysis.body.runtime("pin")
                }
                Some(name) if name == "apply" => {
                    *expr = self.applied(call);
                    return true;
                }
                _ => {}
            },
            Expr::Match(e) => {
                self.in_place(&mut e.expr);
                for arm in &mut e.arms {
                    let pat = std::mem::replace(&mut arm.pat, marks::wildcard());
                    (arm.pat, arm.comma) =
                        (Pat::Verbatim(self.guarded_pattern(pat, false)), Some(Default::default()));
                    *arm.body = self.scope(take(&mut arm.body));
                }
                return true;
            }
            Expr::Reference(e) if Mark::of(&e.expr) == Some(Mark::Temp) => {
                *expr = self.temporary(&mut e.expr, e.mutability.is_some());
                return true;
            }
            // A borrow through the temporary may outlast it, which one through `put_mut` cannot.
            Expr::Reference(e)
                if Mark::of(places::root(&mut e.expr.clone())) == Some(Mark::Temp) =>
            {
                let root = places::root(&mut e.expr);
                let [temp, value] = &mut marks::inside(root)[..] else {
                    unreachable!("a temporary has a value")
                };
                let (temp, value) = (take(temp), take(value));
                *root = temp.clone();
                *expr = self.analysis.body.after(marks::assign(temp, value), take(expr));
                *expr = self.analysis.body.unexpected(self.written(take(expr)));
                return true;
            }
            // What the condition needs in front is borrowed anew in each round.
            Expr::While(e) => {
                let (preludes, ()) = self.with_needs(|this| this.visit_expr_mut(&mut e.cond));
                self.visit_block_mut(&mut e.body);
                if !preludes.is_empty() {
                    let syn::ExprWhile { label, cond, body, .. } = e;
                    *expr = Expr::Verbatim(
                        quote!((#label loop { #(#preludes)* if #cond #body else { break } })),
                    );
                }
                return true;
            }
            Expr::Const(_) => return true,
            _ => {}
        }
        false
    }
}

impl VisitMut for Checker<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if self.special(expr) {
            return;
        }
        let base = self.updated(expr);
        let probed = self.probed(&mut operands(expr, &self.analysis.body));
        if probed.is_some() {
            hide_bounds(expr, &self.analysis.body);
        }
        let mut all = operands(expr, &self.analysis.body);
        if all.is_empty() {
            return visit_mut::visit_expr_mut(self, expr);
        }
        let extras = self.extras(&mut all);
        let late = probed.filter(|_| self.closures == 0);
        let late = late.and_then(|receiver| Self::late_read(receiver, &mut all));
        for (operand, usage) in &mut all {
            match usage {
                places::Usage::Value => self.visit_expr_mut(operand),
                places::Usage::Base if Mark::of(places::root(operand)) == Some(Mark::Temp) => {
                    self.temporary_base(places::root(operand))
                }
                _ => self.in_place(operand),
            }
        }
        if let Some(late) = late {
            self.read_late(late, &mut all);
        }
        self.add_extras(extras, expr);
        self.type_as_step(expr, probed.is_some(), base);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let may_declare = |stmt: &syn::Stmt| match stmt {
            syn::Stmt::Expr(expr, _) => matches!(Mark::of(expr), Some(Mark::Macro(_))),
            other => matches!(other, syn::Stmt::Item(_)),
        };
        let mut first = block.stmts.iter().any(may_declare).then(|| self.unshadowed());
        let outer = std::mem::take(&mut self.preludes);
        let count = block.stmts.len();
        for (index, mut stmt) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
            let around = match &stmt {
                syn::Stmt::Expr(expr, semi) if semi.is_some() || index + 1 < count => {
                    Some(self.around_statement(expr))
                }
                _ => None,
            };
            self.visit_stmt_mut(&mut stmt);
            if let Some((before, after)) = around.filter(|(_, after)| !after.is_empty()) {
                stmt = syn::Stmt::Expr(Expr::Verbatim(quote!(#before #stmt #after)), None);
            }
            let preludes = first.take().into_iter().chain(self.preludes.drain(..));
            block
                .stmts
                .extend(preludes.map(|tokens| syn::Stmt::Expr(Expr::Verbatim(tokens), None)));
            block.stmts.push(stmt);
        }
        self.preludes = outer;
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            *init.expr = self.matched(&mut local.pat, take(&mut init.expr));
            init.diverge.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
        }
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_expr_let_mut(&mut self, test: &mut syn::ExprLet) {
        *test.expr = self.matched(&mut test.pat, take(&mut test.expr));
        self.visit_pat_mut(&mut test.pat);
    }

    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        *pat = self.pattern(std::mem::replace(pat, marks::wildcard()));
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_path_mut(&mut self, _: &mut syn::Path) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
