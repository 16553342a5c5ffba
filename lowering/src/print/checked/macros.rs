//! Writes the macro calls of the checked copy.

use super::Checker;
use crate::ir::body::{MacroKind, Role};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};
use crate::ir::places::{Usage, is_place};
use crate::passes::resolve::macros::name_of;
use crate::print::alike::{along, at, in_front, refusal};
use crate::print::original::with_argument;
use crate::print::slots::{Claim, Probes, WrittenCall, local_macros};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Expr;

impl Checker<'_, '_> {
    pub(super) fn macro_call(&mut self, id: usize, mut marked: Expr, usage: Usage) -> Expr {
        let is_opened =
            matches!(self.analysis.body.macros[id].kind, MacroKind::Opened { .. } | MacroKind::Pin);
        // The call runs in its future, which has overwritten others by then.
        let child = self.analysis.body.macros[id].child.into_iter().flat_map(<[VarId; 2]>::from);
        let freed = self.conditionally(|this| {
            TokenStream::from_iter(child.map(|var| this.overwritten_by(var)))
        });
        self.macros += usize::from(!is_opened);
        let call = match self.calls.iter().position(|call| call.id == id) {
            Some(index) => {
                marks::descend(&mut marked, &mut |part| {
                    self.variable(part).into_iter().for_each(|var| self.mention(var));
                    true
                });
                let written = self.calls.remove(index);
                self.scoped_call(written, usage)
            }
            None => self.trusted(id, marked.clone()),
        };
        self.macros -= usize::from(!is_opened);
        if self.analysis.body.macros[id].child.is_none() {
            return call;
        }
        // The future of the call hands its value over. Unless it awaits, the step types it once before.
        let (fsm, body) = (&self.names.fsm, &self.analysis.body);
        let awaits = matches!(Mark::of(&marked), Some(Mark::AwaitingMacro(_)));
        let before = (!awaits).then(|| quote!(#fsm::typed!(let _ = #call;);));
        body.unexpected(
            body.after(Expr::Verbatim(quote!({ #freed #before })), body.unexpected(call)),
        )
    }

    /// A call, in braces with its definitions if the step has it so. The second copy also keeps those of
    /// other calls in braces, where no other macro can name them.
    fn scoped_call(&mut self, written: WrittenCall, usage: Usage) -> Expr {
        let is_exposed = self.checks_names && written.is_exposed(&self.analysis.body);
        if !(written.is_block || is_exposed) {
            return self.as_written(written);
        }
        let (preludes, call) = self.with_needs(|this| this.as_written(written));
        if is_exposed && usage != Usage::Value {
            let fsm = &self.names.fsm;
            return Expr::Verbatim(quote!((*{ #(#preludes)* #fsm::somewhere(&#call) })));
        }
        marks::block(marks::after(TokenStream::from_iter(preludes), marks::paren(call)))
    }

    /// The very tokens that the step function has, with definitions of its own in front.
    fn as_written(&mut self, written: WrittenCall) -> Expr {
        let (fsm, analysis, mut call) = (&self.names.fsm, self.analysis, written.call);
        let mut values = Vec::new();
        for hidden in &written.definitions.hidden {
            let span = syn::spanned::Spanned::span(&hidden.marked);
            let outer = std::mem::replace(&mut self.is_numbered, true);
            let write = |this: &mut Self| this.written(hidden.marked.clone());
            let value = if hidden.is_block {
                let (preludes, value) = self.with_needs(write);
                in_front(preludes, value, &analysis.body)
            } else {
                write(self)
            };
            let mut value = value.into_token_stream();
            self.is_numbered = outer;
            value = match hidden.claim {
                Claim::None => value,
                Claim::Moved => quote_spanned!(at(span)=> #fsm::MacroMustMove(#value).0),
                Claim::Full => quote_spanned!(at(span)=> *&mut #value),
                Claim::Read => quote_spanned!(at(span)=> *&#value),
            };
            let Probes { outside, inside } = &hidden.unchecked;
            let aliases = self.confirm_aliases(&value);
            let inside = quote!(#inside #aliases);
            if self.checks_names && !inside.is_empty() {
                self.preludes.push(outside.clone());
                value = match is_place(&mut hidden.marked.clone()) && hidden.claim != Claim::Moved {
                    true => quote!(*({ #inside }, #fsm::somewhere(&raw const #value)).1),
                    false => quote!({ #inside #value }),
                };
            }
            values.push((hidden, value));
        }
        self.preludes.extend(
            (!values.is_empty()).then(|| local_macros::define(values.into_iter(), &analysis.body)),
        );
        self.preludes.extend(written.definitions.checks);
        for (name, var, _) in written.definitions.shown {
            let place = self.named_place(var, name.span());
            self.preludes.push(quote!(let #name = #fsm::showing(&#place);));
        }
        if written.by_name {
            if self.analysis.body.any_between_macros(&self.outlived, written.id) {
                let message = "#[explicit_fsm] cannot give this macro the name of a held value after another macro and a temporary, in a statement that awaits: bind the other macro's value with `let` first";
                let span = name_of(&self.analysis.body.macros[written.id].original).1;
                self.preludes.push(refusal(span, message));
            }
            // The step function types it twice, and as an argument, which extends no temporary.
            let ty = self.names.local("value_type");
            let typed = quote!({ let #ty = #fsm::Ty::NEW; #fsm::typed!(#ty.is(#call);); #ty });
            call = Expr::Verbatim(quote!((#typed).check(#call)));
        }
        for (var, path) in written.definitions.intact {
            let whole = self.named_place(var, self.analysis.body.vars[var].origin);
            let part = along(whole.into_token_stream(), &path);
            // Any other call may be a place, which it must remain.
            if written.by_name || self.analysis.body.macros[written.id].child.is_some() {
                call = Expr::Verbatim(quote!(#fsm::after(&raw const #part, #call)));
            } else {
                self.preludes.push(quote!(let _ = &raw const #part;));
            }
        }
        if written.by_name { self.analysis.body.unexpected(call) } else { call }
    }

    fn trusted(&mut self, id: usize, mut marked: Expr) -> Expr {
        let (fsm, call) = (&self.names.fsm, &self.analysis.body.macros[id]);
        let (mut holes, mut appended) = (Vec::new(), Vec::new());
        for (argument, &role) in marks::inside(&mut marked).into_iter().zip(&call.roles) {
            let span = marks::ident_of(argument)
                .map_or_else(proc_macro2::Span::call_site, syn::Ident::span);
            let var = self.variable(crate::ir::places::root(argument));
            let is_self = var.is_some_and(|var| self.analysis.body.vars[var].ident == "self");
            let changed = is_self || var.is_some_and(|var| self.is_renamed(var));
            let value = match role {
                Role::Value => self.written(take(argument)),
                _ => self.place(take(argument)),
            };
            if let (Role::Shown | Role::Appended, Some(var), true) = (role, var, changed) {
                let name = self.names.own_name(var, &self.analysis.body, span);
                match role {
                    _ if is_self => appended.push(quote!(self = #value)),
                    Role::Shown => self.preludes.push(quote!(let #name = #fsm::peeked(&#value);)),
                    _ => appended.push(quote!(#name = #value)),
                }
            }
            holes.push((value.into_token_stream(), changed));
        }
        let mut written = call.original.clone();
        if !call.template.is_empty() {
            appended.extend(call.quotation.clone());
            written.tokens = appended.into_iter().fold(call.filled(&holes), with_argument);
        }
        Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: written })
    }
}
