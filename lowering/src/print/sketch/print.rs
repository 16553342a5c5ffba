//! Writes the arms as plain Rust.
//!
//! ```text
//! goto Read(future, buffer);   =>   *self = Read { future: .., buffer }; continue;
//! return value;                =>   *self = Done; return Ready(value);
//! ```

use super::joins::branches;
use super::notes::listed;
use super::tidy::mentions;
use super::{Draft, Heading};
use crate::ir::graph::code;
use crate::ir::graph::text::is_made_up;
use crate::ir::ids::{StateId, Table, VarId};
use crate::ir::marks::{self, Mark, take};
use crate::ir::model::COMMENT;
use crate::syntax::names::Names;
use crate::syntax::tokens::unraw;
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Lifetime, Member, Pat, Stmt, Type, parse_quote};

pub struct Printer<'a> {
    draft: &'a Draft,
    names: &'a Table<VarId, Ident>,
    owner: Option<Ident>,
    /// By state.
    variants: Table<StateId, Ident>,
    /// What stands before `Ready` and `Pending`, which a state may be called too.
    poll: TokenStream,
    pub context: Ident,
    /// The label of the loop round the `match`.
    pub label: Lifetime,
    pub uses_label: bool,
    /// Whether a `continue` here needs that label, and whether a `return` here leaves the function.
    in_loop: bool,
    in_closure: bool,
}

impl<'a> Printer<'a> {
    pub fn new(draft: &'a Draft, names: &'a Table<VarId, Ident>, heading: &Heading) -> Self {
        let (states, mut taken) = (&draft.graph.states, Names::default());
        taken.take("Done");
        let variants: Table<StateId, _> =
            (states.iter().zip(draft.fields.iter()))
                .map(|(state, fields)| {
                    if fields.is_some() { taken.numbered(&state.name) } else { state.name.clone() }
                })
                .map(|name| Ident::new(&name, Span::call_site()))
                .collect();
        let mut words = heading.words.clone();
        Self {
            draft,
            names,
            owner: heading.owner.clone(),
            variants,
            poll: if taken.has("Ready") || taken.has("Pending") {
                quote!(Poll::)
            } else {
                quote!()
            },
            context: format_ident!("{}", words.numbered("cx")),
            label: Lifetime::new(&format!("'{}", words.numbered("poll")), Span::call_site()),
            uses_label: false,
            in_loop: false,
            in_closure: false,
        }
    }

    pub fn variant(&self, state: StateId) -> &Ident {
        &self.variants[state]
    }

    pub fn ty(&mut self, ty: &Type) -> Type {
        let mut ty = ty.clone();
        self.visit_type_mut(&mut ty);
        ty
    }

    /// The statement that polls the future of a state.
    pub fn poll(&mut self, state: StateId) -> TokenStream {
        let mut body = self.draft.graph.states[state].body.clone();
        let output = self
            .draft
            .output(state)
            .filter(|&output| !self.draft.is_invented(output) || mentions(&mut body, output) > 0);
        let mut output = output.map_or_else(marks::wildcard, |value| self.draft.binding(value));
        self.visit_pat_mut(&mut output);
        let future = &self.names[self.draft.graph.states[state].held[0].value];
        let (Self { poll, context, .. }, output) =
            (&*self, crate::ir::patterns::untyped(&mut output));
        quote!(let #poll Ready(#output) = #future.poll(#context) else { return #poll Pending };)
    }

    pub fn body(&mut self, state: StateId) -> Vec<Stmt> {
        let mut block = marks::braces(self.draft.graph.states[state].body.clone());
        self.finish(&mut block.stmts);
        self.visit_block_mut(&mut block);
        block.stmts
    }

    /// Marks the jumps at the end of an arm, which need no `continue`, by taking their semicolon.
    fn finish(&self, list: &mut Vec<Stmt>) {
        list.pop_if(|last| matches!(last, Stmt::Expr(never, _) if is_bare_never(never)));
        let Some(last) = list.last_mut() else { return };
        match last {
            Stmt::Expr(Expr::Break(jump), semi) if code::target(jump).is_some() => *semi = None,
            _ => branches(last).into_iter().for_each(|branch| self.finish(branch)),
        }
    }

    fn goto(&mut self, state: StateId, fields: Option<&mut Expr>, is_last: bool) -> Vec<Stmt> {
        let mut next: syn::ExprStruct = parse_quote!(State {});
        next.path = self.variants[state].clone().into();
        if let Some(Expr::Tuple(values)) = fields {
            for (&field, value) in self.draft.fields[state].iter().flatten().zip(&mut values.elems)
            {
                let (member, expr) = (Member::Named(self.names[field].clone()), take(value));
                let colon_token = Some(Default::default());
                next.fields.push(syn::FieldValue { attrs: Vec::new(), member, colon_token, expr });
            }
        }
        next.fields.iter_mut().for_each(|field| self.visit_field_value_mut(field));
        let next = match next.fields.is_empty() {
            true => marks::path(self.variants[state].clone()),
            false => Expr::Struct(next),
        };
        let label = Some(&self.label).filter(|_| self.in_loop);
        self.uses_label |= label.is_some() && !is_last;
        let again = (!is_last).then(|| parse_quote!(continue #label;));
        [marks::statement(marks::assign(parse_quote!(*self), next))]
            .into_iter()
            .chain(again)
            .collect()
    }

    fn returning(&mut self, mut exit: syn::ExprReturn) -> Vec<Stmt> {
        let mut value = exit.expr.take().map_or_else(|| marks::tuple([]), |value| *value);
        self.visit_expr_mut(&mut value);
        let is_long =
            matches!(value, Expr::If(_) | Expr::Match(_) | Expr::Block(_) | Expr::Loop(_));
        let first = is_long.then(|| {
            let value = std::mem::replace(&mut value, parse_quote!(output));
            Stmt::Local(marks::local(parse_quote!(output), value))
        });
        let poll = &self.poll;
        exit.expr =
            Some(Box::new(marks::call(parse_quote!(#poll Ready), [value], Span::call_site())));
        first
            .into_iter()
            .chain([parse_quote!(*self = Done;), marks::statement(Expr::Return(exit))])
            .collect()
    }

    fn macro_call(&mut self, id: usize, call: &mut Expr) -> Expr {
        let mut mac = self.draft.graph.macros[id].clone();
        for value in marks::inside(call).into_iter().filter_map(|part| code::value_of(part)) {
            let (old, new) = (&self.draft.graph.values[value].name, unraw(&self.names[value]));
            if *old != new && !self.draft.is_invented(value) {
                mac.tokens = renamed_in_strings(mac.tokens, old, &new);
            }
        }
        let mut arguments: Vec<Expr> = marks::inside(call).into_iter().map(take).collect();
        arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        mac.tokens = code::filled(mac.tokens, &arguments);
        Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac })
    }

    fn within(&mut self, is_closure: bool, expr: &mut Expr) {
        let outer = (self.in_loop, self.in_closure);
        (self.in_loop, self.in_closure) = (true, self.in_closure || is_closure);
        visit_mut::visit_expr_mut(self, expr);
        (self.in_loop, self.in_closure) = outer;
    }
}

/// Whether a statement is a `let x = x;` that the lowering made up.
fn is_idle(stmt: &Stmt) -> bool {
    let Stmt::Local(syn::Local { let_token, pat: Pat::Ident(name), init: Some(init), .. }) = stmt
    else {
        return false;
    };
    is_made_up(let_token.span)
        && name.mutability.is_none()
        && marks::ident_of(&init.expr) == Some(&name.ident)
        && init.diverge.is_none()
}

fn is_bare_never(expr: &Expr) -> bool {
    Mark::of(expr) == Some(Mark::Never) && matches!(expr, Expr::Call(call) if call.args.is_empty())
}

/// Renames a variable where format strings name it.
fn renamed_in_strings(tokens: TokenStream, old: &str, new: &str) -> TokenStream {
    let token = |token: TokenTree| match &token {
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), renamed_in_strings(group.stream(), old, new)).into()
        }
        TokenTree::Literal(literal)
            if crate::syntax::tokens::format_captures(literal).iter().any(|name| name == old) =>
        {
            let rename = |text: String, end| {
                text.replace(&format!("{{{old}{end}"), &format!("{{{new}{end}"))
            };
            let text = ['}', ':'].into_iter().fold(literal.to_string(), rename);
            text.parse().map_or(token, TokenTree::Literal)
        }
        _ => token,
    };
    tokens.into_iter().map(token).collect()
}

/// The `matches!` that the lowering opened into this `match`.
fn as_matches(test: &syn::ExprMatch) -> Option<Expr> {
    let [syn::Arm { pat, body, .. }, _] = &test.arms[..] else { return None };
    let (value, is_ours) =
        (&test.expr, matches!(&**body, Expr::Lit(e) if is_made_up(e.lit.span())));
    is_ours.then(|| syn::parse2(quote!(matches!(#value, #pat))).ok())?
}

impl VisitMut for Printer<'_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        for mut stmt in std::mem::take(&mut block.stmts) {
            if let Some(ended) = code::ended(&stmt) {
                let names: Vec<_> =
                    ended.iter().map(|&value| self.names[value].to_string()).collect();
                let verb = if names.len() == 1 { "goes" } else { "go" };
                let (name, text) = (
                    format_ident!("{COMMENT}"),
                    format!("{} {verb} out of scope.", listed(&names)),
                );
                block.stmts.push(parse_quote!(#name!(#text);));
                continue;
            }
            match stmt {
                Stmt::Expr(Expr::Break(ref mut jump), semi) if code::target(jump).is_some() => {
                    let state = code::target(jump).unwrap_or(StateId::START);
                    block.stmts.extend(self.goto(state, jump.expr.as_deref_mut(), semi.is_none()));
                }
                Stmt::Expr(Expr::Return(exit), _) if !self.in_closure => {
                    block.stmts.extend(self.returning(exit));
                }
                Stmt::Expr(ref never, _) if is_bare_never(never) => {}
                _ => {
                    self.visit_stmt_mut(&mut stmt);
                    if let Stmt::Expr(Expr::If(_) | Expr::Match(_), semi) = &mut stmt {
                        semi.take_if(|semi| is_made_up(semi.span));
                    }
                    block.stmts.extend((!is_idle(&stmt)).then_some(stmt));
                }
            }
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match Mark::of(expr) {
            Some(Mark::Macro(id)) => return *expr = self.macro_call(id, expr),
            Some(Mark::Never) => {
                *expr =
                    marks::inside(expr).pop().map_or_else(|| parse_quote!(unreachable!()), take);
                return self.visit_expr_mut(expr);
            }
            _ => {}
        }
        match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => self.within(true, expr),
            Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => self.within(false, expr),
            Expr::Block(e) if e.label.is_some() => self.within(false, expr),
            Expr::Return(exit) if !self.in_closure => {
                *expr = marks::block(marks::braces(self.returning(exit.clone())));
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        match expr {
            Expr::Match(test) => as_matches(test).into_iter().for_each(|call| *expr = call),
            Expr::If(e) => {
                if let Some((_, other)) = &mut e.else_branch
                    && let Expr::Block(braces) = &mut **other
                    && let [Stmt::Expr(nested @ Expr::If(_), None)] = &mut braces.block.stmts[..]
                    && is_made_up(braces.block.brace_token.span.join())
                {
                    **other = take(nested);
                }
                e.else_branch.take_if(
                    |(_, other)| matches!(&**other, Expr::Block(b) if b.block.stmts.is_empty()),
                );
            }
            _ => {}
        }
    }

    fn visit_ident_mut(&mut self, ident: &mut Ident) {
        match (Mark::read(ident), &self.owner) {
            (Some(Mark::Var(value)), _) => *ident = self.names[value].clone(),
            (_, Some(owner)) if ident == "Self" => *ident = owner.clone(),
            _ => {}
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        visit_mut::visit_field_value_mut(self, field);
        if matches!(&field.member, Member::Named(name) if marks::ident_of(&field.expr) == Some(name))
        {
            field.colon_token = None;
        }
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        visit_mut::visit_field_pat_mut(self, field);
        if let (Member::Named(name), Pat::Ident(binding)) = (&field.member, &*field.pat) {
            field.colon_token =
                (binding.ident != *name || binding.subpat.is_some()).then(Default::default);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
