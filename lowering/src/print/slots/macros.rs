//! Writes macro calls, with the held values in their input rewritten.

use super::{Access, Claim, Emitter, Naming, Returns};
use crate::ir::body::{Kind, MacroCall, MacroKind, Role};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};
use crate::ir::places::is_place;
use crate::passes::Analysis;
use crate::passes::flow::How;
use crate::passes::resolve::macros::{name_of, temporaries_may_outlive};
use crate::print::alike::{at, refusal};
use crate::print::original::with_argument;
use crate::syntax::tokens::{each_list, mentions, unraw};
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use std::collections::HashSet;
use syn::Expr;
use syn::visit_mut::VisitMut;

/// What the expansion of a macro could do where it stands, and could not from inside a closure.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub in_loop: bool,
    pub in_let: bool,
    /// The call that is a whole statement.
    pub statement: Option<Mark>,
}

impl Emitter<'_, '_> {
    /// Writes code at a position.
    pub(super) fn placed<T>(
        &mut self,
        position: Position,
        write: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.position, position);
        let written = write(self);
        self.position = outer;
        written
    }

    pub(super) fn macro_call(&mut self, id: usize, call: Expr) -> Expr {
        let Some((future, mailbox)) = self.analysis.body.macros[id].child else {
            return self.call_in_place(id, call);
        };
        let (Naming { fsm, machine, handles, .. }, start) =
            (self.names, self.start_child(id, call));
        let (future, mailbox) = (&handles[future], &handles[mailbox]);
        let value =
            quote!(#fsm::or_return!(#machine, #fsm::evaluate(#future.ptr(), #mailbox.ptr())));
        self.without_expectation(marks::block(marks::after(start, Expr::Verbatim(value))))
    }

    /// A value of which no type is expected, as in the checked copy. What is only read does without.
    pub(super) fn without_expectation(&self, value: Expr) -> Expr {
        let body = &self.analysis.body;
        if body.options.origins { value } else { body.unexpected(value) }
    }

    /// A call that leaves no temporaries can stand in a block with what it needs in front.
    fn call_in_place(&mut self, id: usize, call: Expr) -> Expr {
        let known = &self.analysis.body.macros[id];
        if known.kind != MacroKind::Tidy
            || temporaries_may_outlive(&known.original)
            || self.definitions.is_some()
        {
            return self.input(id, call);
        }
        // In parentheses it cannot declare a variable, which the block would drop.
        self.with_preludes(|this| {
            let call = this.input(id, call);
            if this.preludes.is_empty() {
                return call;
            }
            let written = this.written_calls.last_mut().filter(|written| written.id == id);
            written.into_iter().for_each(|written| written.is_block = true);
            marks::paren(call)
        })
    }

    pub(super) fn input(&mut self, id: usize, mut marked: Expr) -> Expr {
        if let Some(variables) = self.needs_names(id, &mut marked) {
            return self.by_name(id, marked, variables);
        }
        if self.analysis.body.is_trusted(id) {
            return self.rewritten(id, marked);
        }
        self.lending(id, marked, |this, marked| {
            let outer = std::mem::replace(&mut this.in_macro, true);
            let call = this.with_definitions(id, |this| this.rewritten(id, marked));
            this.in_macro = outer;
            call
        })
    }

    fn rewritten(&mut self, id: usize, mut marked: Expr) -> Expr {
        let (call, before) = (&self.analysis.body.macros[id], self.changes);
        let (mut holes, mut appended) = (Vec::new(), Vec::new());
        for (argument, &role) in marks::inside(&mut marked).into_iter().zip(&call.roles) {
            let (changes, was_place) = (self.changes, is_place(argument));
            match role {
                Role::Shown | Role::Appended => appended.extend(self.show(argument, role)),
                Role::Selected { borrowed } => self.selected(argument, borrowed, &call.original),
                Role::Moved | Role::MovedToFail if self.moving_site(argument).is_some() => {
                    self.hide(argument, Claim::Moved, |this, argument| {
                        let value = this.written(take(argument));
                        let (moved, span) =
                            (this.analysis.body.runtime("moved"), at(name_of(&call.original).1));
                        *argument = this.without_expectation(marks::call(moved, [value], span));
                    });
                }
                Role::Value => self.visit_expr_mut(argument),
                Role::Moved | Role::MovedToFail if !call.foreign => self.visit_expr_mut(argument),
                _ => self.hide_leaks(argument, Self::in_place),
            }
            let changed = self.changes > changes;
            let grouped = changed && was_place && call.foreign;
            let argument = if grouped { marks::paren(take(argument)) } else { take(argument) };
            holes.push((argument.into_token_stream(), changed));
        }
        let mut written = call.original.clone();
        // With braces it would be a statement wherever it came to end a block.
        if !call.is_statement && self.analysis.body.options.is_slot_form() {
            written.delimiter =
                syn::MacroDelimiter::Paren(syn::token::Paren(*written.delimiter.span()));
        }
        if self.changes > before
            || matches!(call.kind, MacroKind::Select | MacroKind::Opened { .. })
            || !appended.is_empty()
        {
            appended.extend(call.quotation.clone());
            written.tokens = appended.into_iter().fold(call.filled(&holes), with_argument);
            self.changes += 1;
        }
        let is_statement = self.position.statement == Mark::of(&marked);
        let may_bind = is_statement && self.may_rebind(id, &written.tokens);
        if is_statement && call.foreign && !may_bind && self.may_hide_held(id) {
            self.liberties.statements.insert(id);
        }
        let rules = self.analysis.body.options.redefined.get(&name_of(&written).0);
        let has_no_let = rules.is_some_and(|rules| rules.iter().all(|rule| !rule.contains("let")));
        if may_bind && has_no_let {
            written.delimiter =
                syn::MacroDelimiter::Brace(syn::token::Brace(*written.delimiter.span()));
        }
        let written = Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: written });
        // As an expression it cannot declare a variable, and in a block none that later code would see.
        match (may_bind, has_no_let) {
            (false, _) => written,
            (true, false) => marks::paren(written),
            (true, true) => marks::block(marks::braces(vec![syn::Stmt::Expr(written, None)])),
        }
    }

    /// Whether this arm uses a held variable that a macro call could hide.
    fn may_hide_held(&self, id: usize) -> bool {
        let Analysis { body, storage, .. } = self.analysis;
        let is_used = |var| {
            var < body.macros[id].first_var
                && body.vars[var].kind == Kind::Named
                && storage.mentions(self.arm, var)
        };
        !body.options.origins && storage.slots.iter().map(|slot| slot.var).any(is_used)
    }

    /// Whether a macro is handed a word with which it could hide a held variable, and later uses
    /// would not follow.
    fn may_rebind(&self, id: usize, input: &TokenStream) -> bool {
        let (Analysis { body, storage, .. }, mut words) = (self.analysis, HashSet::new());
        if body.options.origins || body.is_confirmed(id) {
            return false;
        }
        each_list(input.clone(), &mut |list| {
            words.extend(list.iter().filter_map(|token| {
                if let TokenTree::Ident(word) = token { Some(unraw(word)) } else { None }
            }));
        });
        let reached = self
            .captured
            .iter()
            .filter(|(_, access)| *access != Access::Stack)
            .map(|&(var, _)| var);
        storage.slots.iter().map(|slot| slot.var).chain(reached).any(|var| {
            let name = unraw(&body.vars[var].ident);
            let shows = |call: &MacroCall| {
                call.roles.contains(&Role::Shown)
                    && mentions(call.original.tokens.clone(), &name) > 0
            };
            let follows = || {
                self.access(var) == Access::Stack
                    && self.named.contains(&var)
                    && !body.macros.iter().any(shows)
            };
            var < body.macros[id].first_var
                && body.vars[var].kind == Kind::Named
                && words.contains(&name)
                && !follows()
        })
    }

    /// Lets a format string find a variable by name. Returns an argument to append, if that takes one.
    fn show(&mut self, variable: &mut Expr, role: Role) -> Option<TokenStream> {
        let (_, site, span) = self.site_of(variable)?;
        let (fsm, name) = (&self.names.fsm, self.own_name(site.var, Some(span)));
        let is_self = self.analysis.body.vars[site.var].ident == "self";
        if self.access(site.var) == Access::Stack && !is_self {
            self.named.extend(self.definitions.is_some().then_some(site.var));
            *variable = marks::path(name);
            return None;
        }
        if role == Role::Appended || is_self {
            let name = if is_self { quote!(self) } else { name.into_token_stream() };
            self.hide_leaks(variable, Self::in_place);
            return Some(quote!(#name = #variable));
        }
        let place = self.unhidden(site.var, span);
        self.shown.extend(self.definitions.is_some().then_some(site.var));
        match &mut self.definitions {
            Some(definitions) => definitions.shown.push((name, site.var, place)),
            None => self.preludes.push(quote!(#fsm::show!(#name = #place);)),
        }
        None
    }

    /// A variable as a place, for a statement in front of the call that is being written.
    fn unhidden(&mut self, var: VarId, span: Span) -> Expr {
        let outer = (self.definitions.take(), std::mem::take(&mut self.in_macro), self.changes);
        let place = self.variable(var, span, false);
        (self.definitions, self.in_macro, self.changes) = outer;
        place
    }

    /// A variable that `tokio::select!` would move and `futures::select!` would borrow.
    fn selected(&mut self, variable: &mut Expr, borrowed: bool, call: &syn::Macro) {
        let Some((_, site, _)) = self.site_of(variable) else { return };
        let (fsm, path) = (&self.names.fsm, &call.path);
        let is_tokio = path.segments[0].ident == "tokio";
        let moves = match self.access(site.var) {
            Access::Stack | Access::Fields => return self.in_place(variable),
            Access::Slot => site.last,
            Access::Captured => true,
            Access::Borrowed | Access::Lent | Access::Asked => false,
        };
        // Only tokio's has an `else` branch, and only futures' a `default` one.
        let (borrows, span) = (borrowed || !moves && !is_tokio, at(name_of(call).1));
        if !is_tokio && !borrowed {
            let branch = syn::Ident::new(if borrows { "default" } else { "else" }, span);
            let future = self.names.local("racer");
            let mut place = variable.clone();
            self.hide(&mut place, Claim::None, Self::in_place);
            let check = quote_spanned! {span=>
                #fsm::typed! {
                    let mut #future = #fsm::type_only_of(&raw const #place);
                    async { #path! { _ = #future => (), #branch => () } };
                };
            };
            match &mut self.definitions {
                Some(definitions) => definitions.checks.push(check),
                None => self.preludes.push(check),
            }
        }
        if borrows {
            self.in_place(variable);
            *variable = marks::borrow(take(variable), true);
        } else {
            self.hide(
                variable,
                if moves { Claim::Moved } else { Claim::None },
                Self::visit_expr_mut,
            );
        }
    }

    /// All variables of a call that is to get the name of one which lies in a slot. A macro that is
    /// only suspected to need it gets it wherever that costs nothing.
    fn needs_names(&self, id: usize, marked: &mut Expr) -> Option<Vec<(VarId, Span)>> {
        let (call, mark) = (&self.analysis.body.macros[id], Mark::of(marked));
        if matches!(mark, Some(Mark::AwaitingMacro(_))) || matches!(self.returns, Returns::Unknown)
        {
            return None;
        }
        let mut roles = Vec::new();
        for (argument, &role) in marks::inside(marked).into_iter().zip(&call.roles) {
            let site = self.site_of(argument).map(|(_, site, _)| site);
            roles.extend(site.filter(|site| self.access(site.var) == Access::Slot).map(|_| role));
        }
        let (mut variables, Position { in_loop, in_let, statement }) = (Vec::new(), self.position);
        let mut may_be_refused = in_loop || in_let || statement == mark;
        may_be_refused |= self.analysis.flow.after_temporaries.contains(&id);
        may_be_refused |= matches!(self.returns, Returns::Output(_)) && call.child.is_none();
        // What a guard sees of a binding has no address that lasts.
        let mut is_in_guard = false;
        marks::descend(marked, &mut |part| {
            may_be_refused |= matches!(part, Expr::Break(_) | Expr::Continue(_));
            if let (Some(Mark::Site(_)), Some((_, site, span))) =
                (Mark::of(part), self.site_of(part))
                && site.var < call.first_var
            {
                let is_shared = self.analysis.body.vars[site.var].reference == Some(false);
                is_in_guard |= self.captured.iter().any(|&(var, _)| var == site.var);
                may_be_refused |= self.access(site.var) != Access::Slot;
                may_be_refused |= self.shown.contains(&site.var);
                may_be_refused |= !is_shared
                    && (site.node.is_none()
                        || site.last
                        || site.how == How::Assign
                        || site.patterns.iter().any(Option::is_some));
                if variables.iter().all(|&(var, _)| var != site.var) {
                    variables.push((site.var, span));
                }
            }
            true
        });
        let is_better = roles.contains(&Role::MaybeNamed) && !may_be_refused;
        (!is_in_guard && (is_better || roles.contains(&Role::Named))).then_some(variables)
    }

    /// A call with the user's own tokens, in which each name is the variable where it lies.
    fn by_name(&mut self, id: usize, marked: Expr, variables: Vec<(VarId, Span)>) -> Expr {
        let Naming { fsm, machine, .. } = self.names;
        self.leak();
        let mut places = Vec::new();
        for &(var, span) in &variables {
            if self.shown.contains(&var) {
                let message = "#[explicit_fsm] cannot give this macro the name of a held value that a format string has named: pass the value to that format string as an argument";
                self.preludes.push(refusal(span, message));
            }
            let is_mutable =
                self.access(var) == Access::Stack && self.analysis.body.vars[var].mutable;
            let (name, place) = (self.own_name(var, Some(span)), self.variable(var, span, true));
            let kind = if is_mutable { quote!(mut) } else { quote!(const) };
            let mut address = quote!(&raw #kind #place);
            // rustc does not see where the macro puts what the variable borrows.
            if self.access(var) == Access::Stack && matches!(self.returns, Returns::Carrier) {
                let step = self.names.local("whole_step");
                address = quote_spanned!(at(span)=> #fsm::Live::outlasted_by(&#step, #address));
                self.uses_whole_step = true;
            } else if self.access(var) == Access::Stack
                && self.first_in_child.is_some_and(|first| var >= first)
            {
                let message = "#[explicit_fsm] cannot give a macro this variable beside the name of a held value: bind the outer macro's value with a `let` that does not await";
                self.preludes.push(refusal(span, message));
            }
            places.push(quote!(#name = #address));
        }
        let (depth, returns) =
            (self.captured.len(), std::mem::replace(&mut self.returns, Returns::Unknown));
        self.captured.extend(variables.iter().map(|&(var, _)| (var, Access::Stack)));
        let outer = self.definitions.take();
        let call = self.with_definitions(id, |this| this.rewritten(id, marked));
        self.captured.truncate(depth);
        // The macro gets all of each variable, and may assign to any part.
        let may_be_moved = |&var: &VarId| {
            self.access(var) == Access::Slot
                && self.analysis.flow.sites.iter().any(|site| site.var == var && site.last)
        };
        let intact = Vec::from_iter(variables.iter().map(|&(var, _)| var).filter(may_be_moved));
        let written = self.written_calls.last_mut().expect("it was just written");
        written.by_name = true;
        written.definitions.intact.extend(intact.into_iter().map(|var| (var, Vec::new())));
        (self.definitions, self.returns) = (outer, returns);
        let span = at(name_of(&self.analysis.body.macros[id].original).1);
        let value = self.names.local(&format!("macro_value{}", self.macro_values.len()));
        self.macro_values.push(value.clone());
        // The copy checks a borrow of the call's temporaries only if they end with a statement of the step.
        self.without_expectation(Expr::Verbatim(match &self.returns {
            Returns::Output(output) => quote_spanned! {span=>
                match #fsm::by_name!(#output, #value.check, [#(#places),*], #call) {
                    #fsm::Ok(value) => value,
                    #fsm::Err(output) => return output,
                }
            },
            _ => {
                quote_spanned!(span=> #fsm::or_return!(#machine, #fsm::by_name!(#machine.output(), #value.recast, [#(#places),*], #call)))
            }
        }))
    }
}
