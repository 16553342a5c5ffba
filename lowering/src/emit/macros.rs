//! Writes macro calls, with the held values in their input rewritten.

use super::expressions::at;
use super::{Access, Emitter, Naming};
use crate::body::{MacroKind, Piece, Role};
use crate::flow::How;
use crate::marks::{self, Mark, VarId, take};
use crate::original::with_argument;
use crate::places::is_place;
use crate::residence::stood_in;
use crate::resolve::macros::name_of;
use proc_macro2::{Group, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;
use syn::visit_mut::VisitMut;

/// An expression of the input, and whether rewriting changed it.
type Filling = (TokenStream, bool);

fn fill(pieces: &[Piece], holes: &[Filling]) -> TokenStream {
    let piece = |piece: &Piece| match piece {
        Piece::Token(token) => token.to_token_stream(),
        Piece::Hole(hole) => holes[*hole].0.clone(),
        Piece::Field(name, sigil, hole) => match &holes[*hole] {
            (value, true) => quote!(#name = #sigil #value),
            (value, false) => quote!(#sigil #value),
        },
        Piece::Group(delimiter, span, inner) => {
            let mut group = Group::new(*delimiter, fill(inner, holes));
            group.set_span(*span);
            group.into_token_stream()
        }
    };
    pieces.iter().map(piece).collect()
}

impl Emitter<'_, '_> {
    pub(super) fn macro_call(&mut self, id: usize, call: Expr) -> Expr {
        let Some((future, mailbox)) = self.analysis.body.macros[id].child else {
            return self.call_in_place(id, call);
        };
        let (Naming { fsm, machine, handles, .. }, start) =
            (self.names, self.start_child(id, call));
        let (future, mailbox) = (&handles[future], &handles[mailbox]);
        marks::block(marks::braces(vec![syn::Stmt::Expr(
            Expr::Verbatim(
                quote!(#start #fsm::or_return!(#machine, #fsm::evaluate(#future.ptr, #mailbox.ptr))),
            ),
            None,
        )]))
    }

    /// A call that leaves no temporaries can stand in a block with what it needs in front.
    fn call_in_place(&mut self, id: usize, call: Expr) -> Expr {
        if self.analysis.body.macros[id].kind != MacroKind::Tidy || self.in_foreign_macro {
            return self.input(id, call);
        }
        // In parentheses it cannot declare a variable, which the block would drop.
        self.with_preludes(|this| {
            let call = this.input(id, call);
            if this.preludes.is_empty() { call } else { marks::paren(call) }
        })
    }

    /// Stores the future that rustc makes of a macro call.
    pub(super) fn start_child(&mut self, id: usize, mut call: Expr) -> TokenStream {
        let (Naming { fsm, machine, handles, label, .. }, analysis) = (self.names, self.analysis);
        let (future, mailbox) = analysis.body.macros[id].child.expect("splitting gave it a child");
        let awaits = matches!(Mark::of(&call), Some(Mark::AwaitingMacro(_)));
        let mut lent: Vec<(VarId, bool)> = Vec::new();
        marks::descend(&mut call, &mut |part| {
            let sites = match Mark::of(part) {
                Some(Mark::Site(site) | Mark::OperandSite(site)) => vec![site],
                Some(Mark::Closure(id)) => {
                    analysis.flow.captures[id].iter().filter_map(|capture| capture.taken).collect()
                }
                _ => Vec::new(),
            };
            for site in sites.into_iter().map(|site| &analysis.flow.sites[site]) {
                let moves = site.last
                    || site.how == How::Assign
                    || site.patterns.iter().any(Option::is_some);
                lent.push((site.var, moves));
            }
            true
        });
        lent.retain(|&(var, _)| self.access(var) == Access::Slot);
        lent.sort_unstable_by_key(|&(var, moves)| (var, !moves));
        lent.dedup_by_key(|&mut (var, _)| var);
        let lent = lent.into_iter().map(|(var, moves)| {
            let (name, method) = (&handles[var], if moves { quote!(share) } else { quote!(lend) });
            quote!(let #name = #name.#method();)
        });
        let (lent, outer): (TokenStream, _) = (
            lent.collect(),
            (std::mem::take(&mut self.preludes), std::mem::take(&mut self.uses_label)),
        );
        self.nested += 1;
        let call = self.input(id, call);
        self.nested -= 1;
        let (preludes, uses_label) = (
            std::mem::replace(&mut self.preludes, outer.0),
            std::mem::replace(&mut self.uses_label, outer.1),
        );
        let (mut stand_ins, mut value) = (None, call.to_token_stream());
        let stood_in = stood_in(future, &analysis.flow, &analysis.body);
        if !stood_in.is_empty() {
            let (name, guards) =
                (self.names.local("stand_ins"), stood_in.iter().map(|&var| &handles[var]));
            stand_ins = Some(quote!(let #name = (#(#guards.stand_in(),)*);));
            value = quote!(#fsm::dismiss(#name, #call));
        }
        let (future, mailbox, output) =
            (&handles[future], &handles[mailbox], self.names.local("returned"));
        let body = |run: TokenStream| {
            let run = if uses_label { quote!(#label: { #run }) } else { run };
            quote!({ if false { return #output.ghost(); } #(#preludes)* #run })
        };
        // An await that the macro hides would get no state, and in a closure it does not compile.
        let check = (!awaits).then(|| body(quote!(let _ = #call; #fsm::ghost()))).into_iter();
        let run = body(quote!(#fsm::hand_over(#mailbox, #value).await));
        quote! {
            #mailbox.put(#fsm::None);
            #future.put({
                #stand_ins
                #lent
                let (#mailbox, #output) = (#mailbox.lend(), #machine.output());
                #(#fsm::typed!(|| #check;);)*
                async move #run
            });
        }
    }

    fn input(&mut self, id: usize, mut marked: Expr) -> Expr {
        let call = &self.analysis.body.macros[id];
        let (before, outer) = (self.changes, self.in_foreign_macro);
        let (mut holes, mut appended) = (Vec::new(), Vec::new());
        for (argument, &role) in marks::inside(&mut marked).into_iter().zip(&call.roles) {
            let (changes, was_place) = (self.changes, is_place(argument));
            self.in_foreign_macro = outer || call.foreign;
            match role {
                Role::Shown | Role::Appended => appended.extend(self.show(argument, role)),
                Role::Selected { borrowed } => self.selected(argument, borrowed, &call.original),
                Role::Value => self.visit_expr_mut(argument),
                Role::Formatted | Role::Unknown => self.in_place(argument),
            }
            let changed = self.changes > changes;
            let grouped = changed && was_place && call.foreign;
            holes.push((
                if grouped { marks::paren(take(argument)) } else { take(argument) }
                    .into_token_stream(),
                changed,
            ));
        }
        self.in_foreign_macro = outer;
        let mut written = call.original.clone();
        if self.changes > before
            || matches!(call.kind, MacroKind::Select | MacroKind::Opened { .. })
            || !appended.is_empty()
        {
            appended.extend(call.quotation.clone());
            written.tokens = appended.into_iter().fold(fill(&call.template, &holes), with_argument);
            self.changes += 1;
        }
        Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: written })
    }

    /// Lets a format string find a variable by name. Returns an argument to append, if that takes one.
    fn show(&mut self, variable: &mut Expr, role: Role) -> Option<TokenStream> {
        let (_, site, span) = self.site_of(variable)?;
        let (fsm, name, changes) =
            (&self.names.fsm, self.own_name(site.var, Some(span)), self.changes);
        self.in_foreign_macro &= role == Role::Appended;
        let place = self.variable(site.var, span);
        let is_changed = std::mem::replace(&mut self.changes, changes) > changes;
        if self.analysis.body.vars[site.var].ident == "self" {
            return Some(quote!(self = #place));
        }
        if is_changed && role == Role::Shown {
            self.preludes.push(quote!(#fsm::show!(#name = #place);));
        }
        (is_changed && role == Role::Appended).then(|| quote!(#name = #place))
    }

    /// A variable that `tokio::select!` would move and `futures::select!` would borrow.
    fn selected(&mut self, variable: &mut Expr, borrowed: bool, call: &syn::Macro) {
        let Some((_, site, _)) = self.site_of(variable) else { return };
        let moves = match self.access(site.var) {
            Access::Stack => return self.in_place(variable),
            Access::Slot => site.last,
            Access::Captured => true,
            Access::Borrowed | Access::Element | Access::Asked => false,
        };
        if borrowed || !moves {
            self.in_place(variable);
            return *variable = marks::borrow(take(variable), true);
        }
        // Only tokio's has an `else` branch.
        let (fsm, path) = (&self.names.fsm, &call.path);
        if path.segments[0].ident != "tokio" {
            self.preludes.push(quote_spanned!(at(name_of(call).1)=> #fsm::typed!(#path! { _ = #fsm::pending::<()>() => (), else => () };);));
        }
        self.visit_expr_mut(variable);
    }
}
