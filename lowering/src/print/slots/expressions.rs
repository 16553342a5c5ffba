//! Rewrites the user's expressions for variables that lie in slots, and removes the marks.
//!
//! ```text
//! f(&a, b, c.d)   =>   f(&*a.ptr(), b.take(), (*c.ptr()).d)      where `b` is not used again
//! ```

use super::declarations::number;
use super::macros::Position;
use super::{Access, Claim, Emitter, Returns};
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};
use crate::passes::flow::{Fact, How, Site};

use crate::ir::places::{self, Usage, is_place, operands};
use crate::passes::storage::Home;
use crate::print::alike::{along, at, hide_bounds, type_by_base};
use crate::syntax::tokens::mentions;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Type};

/// Whether an output is spelled as one that a step returns unwrapped. If it is not one after all, a
/// `return` that is left as it is does not compile.
fn carries_itself(output: Option<&Type>) -> bool {
    const PLAIN: [&str; 13] = [
        "Option", "Poll", "bool", "u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64",
        "isize",
    ];
    let is_unit = |ty: &Type| matches!(ty, Type::Tuple(tuple) if tuple.elems.is_empty());
    match output {
        None => true,
        Some(Type::Group(group)) => carries_itself(Some(&group.elem)),
        Some(ty) if mentions(ty.to_token_stream(), "impl") > 0 => false,
        Some(Type::Path(ty)) => ty.path.segments.last().is_some_and(|last| match &last.arguments {
            syn::PathArguments::AngleBracketed(list) if last.ident == "Result" => {
                matches!(list.args.first(), Some(syn::GenericArgument::Type(ty)) if is_unit(ty))
            }
            _ => PLAIN.iter().any(|name| last.ident == name),
        }),
        Some(ty) => is_unit(ty),
    }
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn access(&self, var: VarId) -> Access {
        match self.captured.iter().rfind(|(captured, _)| *captured == var) {
            Some(&(_, access)) => access,
            None if self.analysis.storage.home(self.arm, var) == Home::Slot => Access::Slot,
            None => Access::Stack,
        }
    }

    /// What a variable is called as an ordinary variable.
    pub(super) fn own_name(&self, var: VarId, span: Option<Span>) -> Ident {
        let body = &self.analysis.body;
        self.names.own_name(var, body, span.unwrap_or(body.vars[var].origin))
    }

    pub(super) fn declared_name(&self, var: VarId) -> TokenStream {
        let (name, declared) = (self.own_name(var, None), &self.analysis.body.vars[var]);
        if declared.mutable && declared.kind != Kind::Operand {
            quote!(mut #name)
        } else {
            name.into_token_stream()
        }
    }

    /// The guard of a variable that lies in its slot.
    pub(super) fn handle(&mut self, var: VarId, span: Span) -> TokenStream {
        let guard = self.guard_name(var, span);
        self.opened.insert(var);
        self.outside_closures(guard, span)
    }

    /// A value, written so that it does not compile if a macro puts it in a closure or an async block.
    fn outside_closures(&mut self, value: TokenStream, span: Span) -> TokenStream {
        if !self.in_macro {
            return value;
        }
        let (fsm, mut label) = (&self.names.fsm, self.names.label.clone());
        label.set_span(label.ident.span().located_at(span));
        self.uses_label = true;
        let value = self.beside_check(value);
        quote_spanned!(at(span)=> #fsm::held!(#label, #value))
    }

    fn guard_name(&mut self, var: VarId, span: Span) -> TokenStream {
        let name = self.names.handle_at(var, span);
        self.leak();
        if self.shared.contains(&var) { quote!((&*#name)) } else { quote!(#name) }
    }

    /// A variable as a place. A debug build checks that it `is_full`.
    pub(super) fn variable(&mut self, var: VarId, span: Span, is_full: bool) -> Expr {
        let (name, access) = (self.reached_by(var, span), self.access(var));
        let declared = &self.analysis.body.vars[var];
        let is_as_written = declared.kind == Kind::Named && declared.ident != "self";
        self.changes += usize::from(access != Access::Stack || !is_as_written);
        // In the checked copy, the name may by now be that which a format string was given.
        if access != Access::Stack || self.definitions.is_some() && self.shown.contains(&var) {
            self.leak();
        } else if self.definitions.is_some()
            || self.in_hidden && self.names.is_respelled(var, &self.analysis.body)
        {
            self.named.insert(var);
        }
        match access {
            Access::Stack => marks::path(self.own_name(var, Some(span))),
            Access::Slot => {
                let guard = self.guard_name(var, span);
                let handle = self.outside_closures(guard, span);
                let ptr = if is_full {
                    quote_spanned!(span=> #handle.ptr())
                } else {
                    quote_spanned!(span=> #handle.address)
                };
                marks::deref(Expr::Verbatim(ptr), span)
            }
            Access::Fields => marks::path(name),
            Access::Borrowed => marks::deref(marks::path(name), span),
            Access::Lent => syn::parse_quote_spanned!(span=> *#name.0),
            Access::Asked => {
                let receiver = self.names.local("receiver");
                syn::parse_quote_spanned!(span=> #receiver.value)
            }
            Access::Captured => syn::parse_quote_spanned!(span=> #name.0),
        }
    }

    /// The use of a variable that a place starts at, and the span of its name.
    pub(super) fn site_of(&self, place: &mut Expr) -> Option<(usize, &'a Site, Span)> {
        let root = places::root(place);
        let Some(Mark::Site(site)) = Mark::of(root) else { return None };
        Some((site, &self.analysis.flow.sites[site], marks::ident_of(root)?.span()))
    }

    /// The same, if the use may move out of a slot.
    pub(super) fn moving_site(&self, place: &mut Expr) -> Option<(usize, &'a Site, Span)> {
        self.site_of(place)
            .filter(|(_, site, _)| site.last && self.access(site.var) == Access::Slot)
    }

    pub(super) fn written(&mut self, mut expr: Expr) -> Expr {
        self.visit_expr_mut(&mut expr);
        expr
    }

    /// Rewrites a place that is not moved from.
    pub(super) fn in_place(&mut self, place: &mut Expr) {
        if self.hide_doubtful_place(place) {
            return;
        }
        let access = self.site_of(place).map(|(_, site, _)| self.access(site.var));
        if self.definitions.is_some() && access == Some(Access::Fields) {
            return self.hide(place, Claim::None, Self::in_place);
        }
        if self.definitions.is_some() && self.leads_to_gap(place) {
            // Hidden with what uses it, the macro cannot assign to it.
            self.leak();
        }
        places::indices(place).into_iter().for_each(|index| self.visit_expr_mut(index));
        let is_part = !matches!(place, Expr::Paren(_)) && places::base(place).is_some();
        let root = places::root(place);
        let span = marks::ident_of(root).map_or_else(Span::call_site, Ident::span);
        match (Mark::of(root), &mut marks::inside(root)[..]) {
            (Some(Mark::Site(index)), _) => {
                let (flow, site) = (&self.analysis.flow, &self.analysis.flow.sites[index]);
                let may_be_empty = site.how.may_name_moved()
                    && (flow.may_find_empty(site) || flow.moves_beside(index).next().is_some());
                self.hide_leaks(root, |this, root| {
                    *root = this.variable(site.var, span, !may_be_empty)
                });
                // Brackets that syn added would locate an error at the attribute.
                if is_part && matches!(root, Expr::Unary(_)) {
                    *root = marks::paren_at(take(root), span);
                }
            }
            (Some(Mark::Temp), [temp, value]) => {
                *root = marks::deref(self.fill(temp, value, "put_place"), span)
            }
            (Some(Mark::OperandSite(_)), _) => {
                // The braces make a temporary of it.
                *root = marks::block(marks::braces(vec![syn::Stmt::Expr(
                    self.written(take(root)),
                    None,
                )]));
            }
            _ => self.visit_expr_mut(root),
        }
    }

    fn fill(&mut self, temp: &mut Expr, value: &mut Expr, method: &str) -> Expr {
        let (_, site, span) = self.site_of(temp).expect("flow analysis numbers each temporary");
        marks::method(
            Expr::Verbatim(self.handle(site.var, span)),
            method,
            [self.written(take(value))],
        )
    }

    /// The drop flag of the field that a use moves or fills.
    pub(super) fn flag_of(&self, site: &Site) -> Option<proc_macro2::Literal> {
        Some(number(self.analysis.flow.parts[site.part?].flags.start))
    }

    /// Rewrites a place that is used as a value.
    fn moved(&mut self, place: &mut Expr) {
        // A macro may make a place of what reads as a value.
        if let Some((_, site, _)) = self.site_of(place).filter(|_| self.definitions.is_some()) {
            let moves = match self.access(site.var) {
                Access::Slot => site.last,
                Access::Captured => site.path.is_empty(),
                _ => false,
            };
            return if moves {
                self.hide(place, Claim::Moved, Self::moved)
            } else {
                self.in_place(place)
            };
        }
        // Not `*name.ptr()`, which would repeat rustc's error if the user's code moves a value twice.
        if let Some((_, site, span)) = self.site_of(place)
            && site.how == How::Move
            && site.path.is_empty()
            && !site.last
            && !site.in_child
            && self.access(site.var) == Access::Slot
            && self.analysis.body.vars[site.var].reference.is_none()
        {
            let handle = self.handle(site.var, span);
            return *place = Expr::Verbatim(quote_spanned!(span=> #handle.copy()));
        }
        let Some((_, site, span)) = self.moving_site(place) else { return self.in_place(place) };
        let handle = self.handle(site.var, span);
        *place = Expr::Verbatim(match self.flag_of(site) {
            None => quote_spanned!(span=> #handle.take()),
            Some(flag) => {
                self.in_place(place);
                let part = quote_spanned!(at(span)=> #handle.take_part(#flag, &raw const #place));
                self.without_expectation(Expr::Verbatim(part)).into_token_stream()
            }
        });
    }

    fn assignment(&mut self, expr: &mut Expr) {
        let Expr::Assign(syn::ExprAssign { left, right, .. }) = expr else { return };
        self.visit_expr_mut(right);
        let flow = &self.analysis.flow;
        let in_slot = self.site_of(left).filter(|(_, site, _)| {
            site.how == How::Assign && self.access(site.var) == Access::Slot
        });
        let Some((site, node, span)) =
            in_slot.and_then(|(_, site, span)| Some((site, site.node?, span)))
        else {
            return self.in_place(left);
        };
        if !site.path.is_empty() && site.part.is_none() {
            return self.in_place(left);
        }
        let handle = self.handle(site.var, span);
        *expr = Expr::Verbatim(match self.flag_of(site) {
            Some(flag) => {
                self.in_place(left);
                let fsm = &self.names.fsm;
                quote_spanned!(at(span)=> #fsm::set_part!(#handle, #flag, #left, #right))
            }
            None if site.in_macro || flow.may(Fact::Full, site.var, node) => {
                quote_spanned!(span=> #handle.set(#right))
            }
            None => quote_spanned!(span=> #handle.put(#right)),
        });
    }

    /// `Struct { listed: value, ..base }`, where the other fields are moved out of a slot.
    fn update(&mut self, literal: &mut syn::ExprStruct) -> Option<Expr> {
        let base = literal.rest.as_mut()?;
        let root = places::root(base);
        let mut fill = None;
        if let (Some(Mark::Temp), [temp, value]) = (Mark::of(root), &mut marks::inside(root)[..])
            && self.moving_site(temp).is_some()
        {
            fill = Some((temp.clone(), take(value)));
            *root = take(temp);
        }
        let (_, site, span) = self.moving_site(base)?;
        let (fsm, handle, flag) =
            (&self.names.fsm, self.handle(site.var, span), self.flag_of(site)?);
        let (from, copy) = (self.names.local("base"), self.names.local("updated"));
        let to = quote!(#fsm::MaybeUninit::as_mut_ptr(&mut #copy));
        let (whole, receiver) =
            (self.variable(site.var, span, false), self.names.local("receiver"));
        let inner = along(quote!(#receiver.value), &site.path);
        self.in_place(base);
        let names: Vec<Ident> = (0..literal.fields.len())
            .map(|index| self.names.local(&format!("field{index}")))
            .collect();
        literal.fields.iter_mut().for_each(|field| self.visit_expr_mut(&mut field.expr));
        // Each field is coerced where it is evaluated. A part of a temporary has no type until it is filled.
        let others = self.names.if_typed(fill.is_none() || site.path.is_empty(), &literal.rest);
        type_by_base(literal, &others, self.names);
        let values = Vec::from_iter(literal.fields.iter().map(|field| &field.expr));
        let fill =
            fill.map(|(mut temp, mut value)| self.fill(&mut temp, &mut value, "put")).into_iter();
        let (path, base, members): (_, _, Vec<_>) = (
            &literal.path,
            &literal.rest,
            literal.fields.iter().map(|field| &field.member).collect(),
        );
        let literal = quote!(#fsm::forget(#path { #(#members: #fsm::type_only(),)* ..#inner }));
        let reads = (!site.path.is_empty())
            .then(|| quote_spanned!(at(span)=> #fsm::reads_base!(#whole, |#receiver| #literal);));
        Some(self.without_expectation(marks::paren(Expr::Verbatim(quote_spanned! {at(span)=>
            match (#(#values,)*) {
                (#(#names,)*) => {
                    #(#fill;)*
                    #fsm::typed!(#path { #(#members: #fsm::type_only(),)* ..#base };);
                    #reads
                    let #from = &raw const #base;
                    let mut #copy = #handle.update(#flag, #from, [#(#fsm::bytes_at(&raw const (*#from).#members)),*], #fsm::probe!(#whole, |#receiver, ()| #literal));
                    #fsm::typed!(#([#fsm::ask(&raw const (*#to).#members), #fsm::ask(&raw const #names)];)*);
                    #(#fsm::write_unaligned(&raw mut (*#to).#members, #names);)*
                    #fsm::MaybeUninit::assume_init(#copy)
                }
            }
        }))))
    }

    fn marked(&mut self, mark: Mark, expr: &mut Expr) {
        let (fsm, span) =
            (&self.names.fsm, marks::ident_of(expr).map_or_else(Span::call_site, Ident::span));
        let inner = |this: &mut Self, expr: &mut Expr| {
            this.written(take(marks::inside(expr).swap_remove(0)))
        };
        *expr = match mark {
            Mark::Var(_) | Mark::Operand(_) => unreachable!("flow analysis numbers each use"),
            Mark::Site(_) | Mark::Temp => return self.moved(expr),
            Mark::OperandSite(site) => match self.analysis.flow.sites[site].var {
                var if self.access(var) == Access::Slot => {
                    marks::method(Expr::Verbatim(self.handle(var, span)), "take", [])
                }
                var => self.variable(var, span, true),
            },
            Mark::Macro(id) | Mark::AwaitingMacro(id) => self.macro_call(id, take(expr)),
            Mark::Closure(id) => self.closure(id, take(marks::inside(expr).swap_remove(0))),
            Mark::Bind => self.bind(take(marks::inside(expr).swap_remove(0))),
            Mark::Peek => self.peek(take(marks::inside(expr).swap_remove(0))),
            Mark::Typed(ty) => {
                marks::method(marks::path(self.names.type_token(ty)), "check", [inner(self, expr)])
            }
            Mark::TypeOnly(ty) => {
                marks::method(marks::path(self.names.type_token(ty)), "type_only", [])
            }
            Mark::Type(ty) => marks::path(self.names.type_token(ty)),
            Mark::Never => {
                let call = inner(self, expr);
                Expr::Verbatim(quote!(#fsm::never(#call)))
            }
        };
    }

    pub(super) fn pattern(&self, pat: Pat) -> Pat {
        self.names.pattern(pat, &self.analysis.body)
    }

    /// Rewrites an expression that is a scope for the statements which it needs in front.
    pub(super) fn scope(&mut self, expr: &mut Expr) {
        *expr = self.with_preludes(|this| this.written(take(expr)));
    }

    pub(super) fn with_preludes(&mut self, write: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let outer = std::mem::take(&mut self.preludes);
        let expr = write(self);
        let preludes = std::mem::replace(&mut self.preludes, outer);
        if preludes.is_empty() {
            return expr;
        }
        marks::block(marks::after(preludes.into_iter().collect(), expr))
    }
}

impl Emitter<'_, '_> {
    fn rewrite(&mut self, expr: &mut Expr) {
        if let Some(mark) = Mark::of(expr) {
            return self.marked(mark, expr);
        }
        if is_place(expr) {
            return self.moved(expr);
        }
        let replacement = match expr {
            Expr::Assign(_) => return self.assignment(expr),
            Expr::Call(_) | Expr::MethodCall(_) => self.probed_call(expr),
            Expr::Struct(literal) => self.update(literal),
            Expr::Reference(e) if Mark::of(&e.expr) == Some(Mark::Temp) => {
                let [temp, value] = &mut marks::inside(&mut e.expr)[..] else {
                    unreachable!("a temporary has a value")
                };
                Some(self.fill(
                    temp,
                    value,
                    if e.mutability.is_some() { "put_mut" } else { "put_ref" },
                ))
            }
            // As it is written, it is right even if the macro puts it in a closure.
            Expr::Return(_)
                if self.in_macro && carries_itself(self.analysis.source.output.as_ref()) =>
            {
                None
            }
            Expr::Return(e) if matches!(self.returns, Returns::Carrier) => {
                let value =
                    e.expr.take().map_or_else(|| marks::tuple([]), |value| self.written(*value));
                let mut machine = marks::path(self.names.machine.clone());
                if self.in_macro {
                    let span = e.return_token.span;
                    machine =
                        Expr::Verbatim(self.outside_closures(machine.into_token_stream(), span));
                }
                e.expr = Some(Box::new(marks::method(machine, "ready", [value])));
                return self.leak();
            }
            Expr::Match(e) => return self.plain_match(e),
            Expr::Let(e) => {
                let pat = std::mem::replace(&mut *e.pat, marks::wildcard());
                return (*e.pat, *e.expr) = self.binding(pat, take(&mut e.expr), true);
            }
            Expr::Const(_) => return,
            _ => None,
        };
        if let Some(replacement) = replacement {
            return *expr = replacement;
        }
        // Cutting may have made a `return` of a `break`.
        self.changes +=
            usize::from(matches!(expr, Expr::Break(_) | Expr::Continue(_) | Expr::Return(_)));
        let (looks_probed, base) = (self.looks_probed(expr), self.looks_updated(expr));
        if looks_probed {
            hide_bounds(expr, &self.analysis.body);
        }
        let all = operands(expr, &self.analysis.body);
        if all.is_empty() {
            return visit_mut::visit_expr_mut(self, expr);
        }
        for (operand, usage) in all {
            if usage == Usage::Value {
                self.visit_expr_mut(operand)
            } else {
                self.in_place(operand)
            }
        }
        self.finish(expr, looks_probed, base);
    }

    pub(super) fn statements_of(&mut self, block: &mut syn::Block) {
        let outer = std::mem::take(&mut self.preludes);
        let count = block.stmts.len();
        for (index, mut stmt) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
            let statement =
                if let syn::Stmt::Expr(expr, _) = &stmt { Mark::of(expr) } else { None };
            let in_let = self.position.in_let || matches!(stmt, syn::Stmt::Local(_));
            let opened = std::mem::take(&mut self.opened);
            self.placed(Position { statement, in_let, ..self.position }, |this| {
                this.visit_stmt_mut(&mut stmt)
            });
            self.opened.extend(opened);
            // What is hidden is a macro call, which does not end a statement as a block does.
            if let (syn::Stmt::Expr(Expr::Verbatim(_), semi), true) = (&mut stmt, index + 1 < count)
            {
                semi.get_or_insert_default();
            }
            block.stmts.extend(
                self.preludes
                    .drain(..)
                    .map(|prelude| syn::Stmt::Expr(Expr::Verbatim(prelude), None)),
            );
            block.stmts.push(stmt);
        }
        self.preludes = outer;
    }

    /// What follows once the operands are rewritten. A long chain of operators recurses without its frame.
    fn finish(&mut self, expr: &mut Expr, looks_probed: bool, base: Option<TokenStream>) {
        if looks_probed {
            self.leak();
            *expr = self.analysis.body.unexpected(take(expr));
        }
        if let Expr::Struct(literal) = expr {
            for field in &mut literal.fields {
                let is_short = matches!(&field.member, syn::Member::Named(name) if marks::ident_of(&field.expr) == Some(name));
                // A shorthand field prints its name alone, with the hygiene of the value.
                if let (true, Some(value)) = (is_short, marks::ident_of(&field.expr)) {
                    (field.member, field.colon_token) = (value.clone().into(), None);
                }
            }
        }
        if let (Some(base), Expr::Struct(literal)) = (base, &mut *expr) {
            self.leak();
            type_by_base(literal, &base, self.names);
            *expr = self.analysis.body.unexpected(take(expr));
        }
    }
}

impl VisitMut for Emitter<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let in_loop = matches!(
            expr,
            Expr::Loop(_)
                | Expr::While(_)
                | Expr::ForLoop(_)
                | Expr::Block(syn::ExprBlock { label: Some(_), .. })
        );
        let position = Position { in_loop: in_loop || self.position.in_loop, ..self.position };
        self.placed(position, |this| this.hide_leaks(expr, Self::rewrite));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let is_exposed = block.stmts.iter().any(|stmt| match stmt {
            syn::Stmt::Expr(expr, _) => self.analysis.body.may_declare_item(expr),
            other => matches!(other, syn::Stmt::Item(_)),
        });
        self.statements_of(block);
        // In the input of a macro, what is hidden has its own check.
        if is_exposed && self.definitions.is_none() {
            let check = self.check_from_before(block);
            block.stmts.splice(
                0..0,
                (!check.is_empty()).then(|| syn::Stmt::Expr(Expr::Verbatim(check), None)),
            );
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let pat = std::mem::replace(&mut local.pat, marks::wildcard());
        let Some(init) = &mut local.init else { return local.pat = self.pattern(pat) };
        (local.pat, *init.expr) = self.binding(pat, take(&mut init.expr), init.diverge.is_some());
        init.diverge.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
    }

    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        *pat = self.pattern(std::mem::replace(pat, marks::wildcard()));
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_path_mut(&mut self, _: &mut syn::Path) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
