//! Writes the user's expressions without the marks of the passes.
//!
//! ```text
//! return a?;     =>   return Poll::Ready(a?);
//! parcel.send()  =>   parcel.take().unwrap().send()          if it is moved on some paths only
//! &mut buffer    =>   unsafe { &mut *buffer.0 }              if it is borrowed across an await
//! ```

use super::knowledge::{Use, takes_expression};
use super::statements::{Printer, Purpose};
use super::steps::{variable, variables_in};
use crate::ir::body::{Kind, MacroKind, Role};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, take};
use crate::ir::patterns::var_of;
use crate::ir::places::{self, Usage, is_place, operands};
use crate::passes::flow::How;
use crate::passes::split::Splitter;
use crate::print::original::with_argument;
use crate::syntax::names::hidden;
use crate::syntax::tokens::unraw;
use proc_macro2::{Ident, Span};
use quote::{ToTokens, format_ident, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Member, Pat, parse_quote, parse_quote_spanned};

/// `function(argument)`, with the argument kept as a tree.
pub fn applied(function: Expr, argument: Expr) -> Expr {
    marks::call(function, [marks::without_parentheses(argument)], Span::call_site())
}

fn braced(stmts: Vec<syn::Stmt>, value: Expr) -> Expr {
    marks::block(marks::braces(stmts.into_iter().chain([syn::Stmt::Expr(value, None)]).collect()))
}

impl Printer<'_> {
    pub fn expr(&mut self, mut expr: Expr) -> Expr {
        self.visit_expr_mut(&mut expr);
        expr
    }

    /// The name of a variable, at the user's token for the sake of error messages.
    pub fn name_at(&self, var: VarId, span: Span) -> Ident {
        let mut name = self.names[var].clone();
        name.set_span(name.span().located_at(span));
        name
    }

    /// Writes an expression that is used as a place.
    pub fn place(&mut self, place: &mut Expr) {
        if let Some(receiver) = self.late_receiver(place) {
            *place = receiver;
        }
        places::indices(place).into_iter().for_each(|index| self.visit_expr_mut(index));
        let root = places::root(place);
        match Mark::of(root) {
            Some(Mark::Operand(var)) => *root = self.operand(var, root.span()),
            Some(Mark::OperandSite(site)) => {
                *root = self.operand(self.known.analysis.flow.sites[site].var, root.span());
            }
            Some(Mark::Var(_) | Mark::Site(_)) => *root = self.variable(root),
            Some(Mark::Temp) => {
                *root = marks::deref(
                    self.borrowing_temporary(marks::borrow(take(root), false)),
                    Span::call_site(),
                )
            }
            _ => self.visit_expr_mut(root),
        }
    }

    /// An operand is a value and no variable, so what is left of it drops with its statement.
    fn operand(&mut self, var: VarId, span: Span) -> Expr {
        let name = marks::path(self.name_at(var, span));
        let is_changed = self.known.use_at(var, span) == Some(Use::Mutable);
        match self.purpose {
            Purpose::Probe(_) if let Some(probed) = self.probed_use(var, span) => probed,
            Purpose::Eject if !self.known.is_droppable(var) && !is_changed => name,
            _ => braced(Vec::new(), name),
        }
    }

    /// The splitter borrows a receiver that it evaluates after an await, so that a move does not
    /// compile. Where rustc says whether it moves, that borrow is left out.
    fn late_receiver(&mut self, place: &mut Expr) -> Option<Expr> {
        let Expr::Paren(syn::ExprParen { expr, paren_token, .. }) = place else { return None };
        let Expr::Unary(syn::ExprUnary { expr, .. }) = &mut **expr else { return None };
        let Expr::Reference(borrow) = &mut **expr else { return None };
        if self.purpose == Purpose::Attribute || !borrow.and_token.span.byte_range().is_empty() {
            return None;
        }
        let root = places::root(&mut borrow.expr);
        if self.known.use_at(variable(root, self.known.analysis)?, root.span()) == Some(Use::Move) {
            self.refuse(paren_token.span.join(), "this call moves its receiver before an argument awaits: bind the awaited value with `let` first");
        }
        Some(take(&mut borrow.expr))
    }

    fn variable(&mut self, marked: &Expr) -> Expr {
        let (analysis, span) = (self.known.analysis, marked.span());
        let var = variable(marked, analysis).expect("the mark is that of a variable");
        let name = self.name_at(var, span);
        let Some(machine) = self.machine else {
            return self.probed_use(var, span).unwrap_or_else(|| marks::path(name));
        };
        let site = if let Some(Mark::Site(site)) = Mark::of(marked) { Some(site) } else { None };
        let is_taken = site.is_some_and(|site| machine.contents.emptying.contains(&site));
        let is_brief = site.is_some_and(|site| analysis.flow.sites[site].how == How::Look);
        let is_captured = self.captured.iter().any(|(captured, _)| *captured == var);
        if self.is_wrapped(var)
            && !is_taken
            && !is_captured
            && self.known.use_at(var, span) == Some(Use::Move)
        {
            self.refuse(span, "this moves a part out of a value that is borrowed across an await, or moved on some paths only: use `mem::take`, or first take the whole value apart with `let`");
        }
        match self.captured.iter().rfind(|(captured, _)| *captured == var) {
            Some((_, true)) => marks::deref(marks::path(name), Span::call_site()),
            Some((_, false)) => marks::path(name),
            None if is_taken => self.taken(var, span),
            None => self.reached(var, span, self.changes(var, span), self.lends && !is_brief),
        }
    }

    /// Whether a use may change a variable.
    fn changes(&self, var: VarId, span: Span) -> bool {
        let declared = &self.known.analysis.body.vars[var];
        match self.known.facts {
            Some(_) => self.known.use_at(var, span) == Some(Use::Mutable),
            None => declared.mutable || declared.reference == Some(true),
        }
    }

    /// The value of a variable, which is gone afterwards.
    fn taken(&self, var: VarId, span: Span) -> Expr {
        let mut value = marks::path(self.name_at(var, span));
        if self.is_optional(var) {
            value = parse_quote!(#value.take().unwrap());
        }
        if self.is_in_place(var) { parse_quote!(InPlace::take(#value)) } else { value }
    }

    /// A variable as a place. With `lends`, a borrow of one that stays in place may outlive the arm.
    fn reached(&mut self, var: VarId, span: Span, is_mutable: bool, lends: bool) -> Expr {
        let mut place = marks::path(self.name_at(var, span));
        let lends = lends && self.is_in_place(var);
        if self.is_optional(var) {
            let get = if is_mutable && !lends { quote!(as_mut) } else { quote!(as_ref) };
            place = parse_quote!(#place.#get().unwrap());
            if !lends {
                place = marks::deref(place, Span::call_site());
            }
        }
        if lends {
            let mutable = is_mutable.then(|| quote!(mut));
            self.lent.insert(var);
            place = parse_quote!(unsafe { &#mutable *#place.0 });
        }
        if self.is_in_place(var) { marks::deref(place, Span::call_site()) } else { place }
    }

    /// `variable = value`, for a variable that may have had none.
    fn assignment(&mut self, target: &Expr, value: Expr) -> Expr {
        let (analysis, span) = (self.known.analysis, target.span());
        let var = variable(target, analysis).expect("the mark is that of a variable");
        let name = marks::path(self.name_at(var, span));
        let node = match Mark::of(target) {
            Some(Mark::Site(site)) => Some(analysis.flow.sites[site].node),
            _ => None,
        };
        if node == Some(None) && self.machine.is_some() {
            // A closure assigns to what it has borrowed.
            return marks::assign(self.variable(target), value);
        }
        let content =
            self.machine.zip(node.flatten()).map(|(machine, node)| machine.contents.at(node, var));
        if self.is_in_place(var) && self.known.is_droppable(var) {
            match content {
                Some(super::contents::WHOLE) => return marks::assign(self.reached(var, span, true, false), value),
                Some(super::contents::EMPTY) | None => {}
                _ => self.refuse(span, "this value is borrowed across an await, and is assigned where it may have been moved: give the new value a `let` of its own"),
            }
        }
        let assignment = marks::assign(name, self.stored(var, value));
        let Some(registration) = self.registration(var) else { return assignment };
        let both = marks::tuple([assignment, marks::block(marks::braces(vec![registration]))]);
        parse_quote!(#both.0)
    }

    /// What a variable has for a value.
    pub fn stored(&mut self, var: VarId, mut value: Expr) -> Expr {
        if self.is_in_place(var) {
            // If a temporary's destructor panicked as the `unsafe` block ends, the value would leak.
            let first = (self.known.is_droppable(var)
                && Splitter::may_make_temporaries(&mut value))
            .then(|| std::mem::replace(&mut value, parse_quote!(value)));
            let room = self.room(var);
            let new = marks::call(parse_quote!(InPlace::new), [room, value], Span::call_site());
            let block = marks::braces(vec![syn::Stmt::Expr(new, None)]);
            value = Expr::Unsafe(syn::ExprUnsafe {
                attrs: Vec::new(),
                unsafe_token: Default::default(),
                block,
            });
            if let Some(first) = first {
                let mut bound: syn::ExprMatch = parse_quote!(match () {
                    value => (),
                });
                (*bound.expr, *bound.arms[0].body) = (first, value);
                value = Expr::Match(bound);
            }
            self.placed.insert(var);
        }
        if self.is_optional(var) {
            value = applied(self.prelude("option::Option::Some"), value);
        }
        value
    }

    /// A borrow of a place that starts at a temporary, which is filled here.
    fn borrowing_temporary(&mut self, mut borrow: Expr) -> Expr {
        let Expr::Reference(reference) = &mut borrow else { unreachable!("the caller matched") };
        let [temp, value] = &mut marks::inside(places::root(&mut reference.expr))[..] else {
            unreachable!("a temporary has a value")
        };
        let (temp, mut value) = (take(temp), take(value));
        let ends_alike = self.names_temporaries || !Splitter::may_make_temporaries(&mut value);
        let var = variable(&temp, self.known.analysis).expect("a temporary is a variable");
        let value = self.expr(value);
        let fill = marks::assign(marks::path(self.names[var].clone()), self.stored(var, value));
        let (borrow, registration) = (self.borrowing(var, borrow), self.registration(var));
        if ends_alike {
            return braced(
                [marks::statement(fill)].into_iter().chain(registration).collect(),
                borrow,
            );
        }
        let both = marks::tuple([fill, braced(Vec::from_iter(registration), borrow)]);
        parse_quote!(#both.1)
    }

    /// The temporary at which a place starts, if that was filled by a statement of its own.
    fn filled_temporary(&self, place: &mut Expr) -> Option<VarId> {
        let Mark::Var(var) = Mark::of(places::root(place))? else { return None };
        Some(var).filter(|&var| self.is_wrapped(var) && !self.in_closure)
    }

    /// A borrow of a place that starts at a temporary, which has its value.
    fn borrowing(&mut self, var: VarId, mut borrow: Expr) -> Expr {
        let Expr::Reference(reference) = &mut borrow else { unreachable!("the caller matched") };
        let is_mutable = reference.mutability.is_some();
        *places::root(&mut reference.expr) = self.reached(var, Span::call_site(), is_mutable, true);
        places::indices(&mut reference.expr)
            .into_iter()
            .for_each(|index| self.visit_expr_mut(index));
        simplify(&mut borrow);
        borrow
    }

    /// A closure or an async block. It gets the values that lie in an `Option` or in place first.
    fn closure(&mut self, mut closure: Expr, outer: &[VarId], takes: &[(VarId, usize)]) -> Expr {
        let (analysis, depth, mut first) = (self.known.analysis, self.captured.len(), Vec::new());
        let mut uses = Vec::new();
        marks::descend(&mut closure, &mut |part| {
            uses.extend(variable(part, analysis).map(|var| (var, part.span())));
            true
        });
        for &(var, span) in &uses {
            let is_new = self.captured.iter().all(|(captured, _)| *captured != var);
            let Some(machine) = self.machine.filter(|_| is_new && self.is_wrapped(var)) else {
                continue;
            };
            let own = uses.iter().filter(|(used, _)| *used == var);
            let is_mutable = own.clone().any(|&(_, span)| self.changes(var, span));
            let is_taken = takes
                .iter()
                .any(|(taken, site)| *taken == var && machine.contents.emptying.contains(site));
            let mut value = if is_taken {
                self.taken(var, span)
            } else {
                self.reached(var, span, is_mutable, self.lends)
            };
            let is_borrowed = !is_taken && !marks::is_move(&closure);
            if is_borrowed {
                value = marks::borrow(value, is_mutable);
                simplify(&mut value);
            }
            let (name, mutable) =
                (&self.names[var], (is_mutable && !is_borrowed).then(|| quote!(mut)));
            first.push(parse_quote!(let #mutable #name = #value;));
            self.captured.push((var, is_borrowed));
        }
        // Before edition 2021 it would borrow those bindings, which end before it does.
        let is_own = |var: &VarId| {
            let is_emptied = |(taken, site): &(VarId, usize)| {
                taken == var && self.machine.is_some_and(|it| it.contents.emptying.contains(site))
            };
            self.captured[depth..].iter().any(|(own, _)| own == var) || takes.iter().any(is_emptied)
        };
        if !first.is_empty()
            && outer.iter().all(is_own)
            && let Expr::Async(syn::ExprAsync { capture, .. })
            | Expr::Closure(syn::ExprClosure { capture, .. }) = &mut closure
        {
            capture.get_or_insert_default();
        }
        let outer = (
            std::mem::replace(&mut self.in_closure, true),
            std::mem::take(&mut self.names_temporaries),
        );
        visit_mut::visit_expr_mut(self, &mut closure);
        (self.in_closure, self.names_temporaries) = outer;
        self.captured.truncate(depth);
        let closure = analysis.body.stream_or(closure);
        if first.is_empty() { closure } else { braced(first, closure) }
    }

    /// A macro call that awaits, as a future.
    pub fn awaiting_macro(&mut self, id: usize, call: &mut Expr) -> Expr {
        let (analysis, written) = (self.known.analysis, &self.known.analysis.body.macros[id]);
        let jumps = |part: &Expr| {
            matches!(part, Expr::Return(_) | Expr::Try(_) | Expr::Break(_) | Expr::Continue(_))
        };
        if written.foreign || marks::any(|finder| finder.visit_expr_mut(call), jumps) {
            self.refuse(written.original.path.span(), "this macro awaits, and may leave the function from inside: await outside it, and bind the output with `let`");
        }
        let mut takes = Vec::new();
        marks::descend(call, &mut |part| {
            if let Some(Mark::Site(site)) = Mark::of(part) {
                takes.push((analysis.flow.sites[site].var, site));
            }
            true
        });
        let inner =
            Mark::Macro(id).around(marks::inside(call).into_iter().map(take), Span::call_site());
        let mut block: syn::ExprAsync = parse_quote!(async {});
        block.block.stmts.push(syn::Stmt::Expr(inner, None));
        let used = takes.iter().map(|&(var, _)| var);
        let outer = Vec::from_iter(used.filter(|&var| self.known.is_tracked(var)));
        self.closure(Expr::Async(block), &outer, &takes)
    }

    fn macro_call(&mut self, id: usize, marked: &mut Expr) -> Expr {
        let (analysis, call) = (self.known.analysis, &self.known.analysis.body.macros[id]);
        let (mut holes, mut appended, mut first) = (Vec::new(), Vec::new(), Vec::new());
        for (argument, &role) in marks::inside(marked).into_iter().zip(&call.roles) {
            let mut spelled = self.as_spelled(argument.clone());
            let var = variable(places::root(&mut argument.clone()), analysis);
            let outer = self.probes_uses;
            self.probes_uses &= takes_expression(role);
            if role == Role::Value {
                self.visit_expr_mut(argument)
            } else {
                self.place(argument)
            }
            self.probes_uses = outer;
            let changed =
                spelled.take().is_none_or(|text| text != argument.to_token_stream().to_string());
            if let (Role::Shown | Role::Appended, Some(var), true) = (role, var, changed) {
                let mut name = analysis.body.vars[var].ident.clone();
                name.set_span(argument.span());
                match role == Role::Shown && name != "self" {
                    true => first.push(parse_quote!(let #name = &#argument;)),
                    false => appended.push(quote!(#name = #argument)),
                }
            }
            holes.push((argument.to_token_stream(), changed));
        }
        let mut mac = call.original.clone();
        let is_rewritten =
            call.kind == MacroKind::Select || holes.iter().any(|(_, changed)| *changed);
        if is_rewritten {
            appended.extend(call.quotation.clone());
            mac.tokens =
                appended.into_iter().fold(self.without_runtime(call.filled(&holes)), with_argument);
        }
        let written = Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac });
        let written = if first.is_empty() { written } else { braced(first, written) };
        match call.child {
            Some((future, _)) if !self.in_closure => {
                self.without_temporaries(written, future, call.original.path.span())
            }
            _ => written,
        }
    }

    /// The text of an argument of a macro with the user's names in it, if it has no other mark.
    fn as_spelled(&self, mut argument: Expr) -> Option<String> {
        let (analysis, mut is_plain) = (self.known.analysis, true);
        marks::descend(&mut argument, &mut |part| {
            match variable(part, analysis).map(|var| &analysis.body.vars[var]) {
                Some(declared) if declared.kind == Kind::Named => {
                    *part = marks::path(declared.ident.clone())
                }
                _ => is_plain &= Mark::of(part).is_none(),
            }
            true
        });
        is_plain.then(|| argument.to_token_stream().to_string())
    }

    fn marked(&mut self, mark: Mark, expr: &mut Expr) -> Expr {
        let (analysis, fsm) = (self.known.analysis, &self.known.analysis.body.fsm);
        let inner =
            |this: &mut Self, expr: &mut Expr| this.expr(take(marks::inside(expr).swap_remove(0)));
        match mark {
            Mark::Operand(_) | Mark::OperandSite(_) => {
                let var = variable(expr, analysis).expect("an operand is a variable");
                self.taken(var, expr.span())
            }
            Mark::Macro(id) => self.macro_call(id, expr),
            Mark::AwaitingMacro(id) => self.awaiting_macro(id, expr),
            Mark::Closure(id) => {
                let captures = self.machine.map_or(&[][..], |_| &analysis.flow.captures[id]);
                let takes = Vec::from_iter(
                    captures.iter().filter_map(|each| Some((each.var, each.taken?))),
                );
                let mut closure = take(marks::inside(expr).swap_remove(0));
                if self.machine.is_some()
                    && analysis.body.late_closures.contains(&analysis.flow.closures[id])
                {
                    self.refuse_late_move(&mut closure);
                }
                self.closure(closure, &Vec::from_iter(captures.iter().map(|each| each.var)), &takes)
            }
            Mark::Typed(_) | Mark::Never if self.purpose == Purpose::Eject => inner(self, expr),
            Mark::Never => applied(parse_quote!(#fsm::never), inner(self, expr)),
            Mark::Typed(ty) => marks::method(self.witness(ty), "check", [inner(self, expr)]),
            Mark::TypeOnly(ty) => marks::method(self.witness(ty), "type_only", []),
            Mark::Type(ty) => self.witness(ty),
            Mark::Peek => {
                let Expr::Match(mut test) = inner(self, expr) else {
                    unreachable!("a peek is a match")
                };
                let (place, mut pat) = (test.expr, test.arms.swap_remove(0).pat);
                let mut names = Vec::new();
                crate::ir::patterns::each_ident(&mut pat, &mut |binding| {
                    (binding.by_ref, binding.mutability) = (None, None);
                    names
                        .extend(self.names.contains(&binding.ident).then(|| binding.ident.clone()));
                });
                let (some, none) =
                    (self.prelude("option::Option::Some"), self.prelude("option::Option::None"));
                parse_quote!(if let #pat = &#place { #some((#(#names,)*)) } else { #none })
            }
            Mark::Var(_) | Mark::Site(_) | Mark::Temp | Mark::Bind => unreachable!("it is a place"),
        }
    }

    /// A closure that is made after an await, instead of before, must only borrow.
    fn refuse_late_move(&mut self, closure: &mut Expr) {
        let sites = &self.known.analysis.flow.sites;
        marks::descend(closure, &mut |part| {
            if let Some(Mark::Site(site)) = Mark::of(part)
                && self.known.is_droppable(sites[site].var)
                && match self.known.facts {
                    Some(_) => self.known.is_proved_move(&sites[site]),
                    None => !matches!(sites[site].how, How::Look | How::Borrow | How::Assign),
                }
            {
                self.refuse(part.span(), "a closure may move this value before a later argument awaits: bind the awaited value with `let` first");
            }
            true
        });
    }

    fn witness(&mut self, ty: usize) -> Expr {
        let (fsm, name) = (&self.known.analysis.body.fsm, witness(ty));
        self.witnesses.insert(ty);
        parse_quote!(#fsm::ty!(#name))
    }

    /// Has rustc confirm that a call moves the temporary that is its receiver.
    fn moving_call(&mut self, call: &mut syn::ExprMethodCall) -> Option<Expr> {
        let var = variable(&call.receiver, self.known.analysis)
            .filter(|var| self.known.consumed.contains(var))?;
        let (fsm, temp, span) =
            (&self.known.analysis.body.fsm, &self.names[var], call.method.span());
        let (mut names, mut arguments) = (Vec::new(), Vec::new());
        for argument in &mut call.args {
            // A closure takes its signature from the call, and adds nothing if it captures nothing.
            let mut used = variables_in(argument, self.known.analysis).into_iter();
            if marks::is_closure(argument) && !used.any(|var| self.known.is_tracked(var)) {
                self.visit_expr_mut(argument);
                continue;
            }
            names.push(hidden(&format!("argument{}", names.len())));
            arguments.push(
                self.expr(std::mem::replace(argument, marks::path(names[names.len() - 1].clone()))),
            );
        }
        *call.receiver = marks::path(temp.clone());
        let fsm = crate::syntax::tokens::located(fsm, span);
        let confirmed =
            parse_quote_spanned!(span=> #fsm::moving(#fsm::type_of(&#temp), |#(#names),*| #call));
        Some(marks::call(confirmed, arguments, span))
    }

    fn special(&mut self, expr: &mut Expr) -> Option<Expr> {
        let analysis = self.known.analysis;
        if is_place(expr) {
            self.place(expr);
            return Some(take(expr));
        }
        if let Some(mark) = Mark::of(expr) {
            return Some(self.marked(mark, expr));
        }
        match expr {
            Expr::Assign(e) if variable(&e.left, analysis).is_some() => {
                let value = self.expr(take(&mut e.right));
                Some(self.assignment(&e.left, value))
            }
            // Safe code can assign to no other path than a variable.
            Expr::Assign(e)
                if matches!(*e.left, Expr::Path(_)) && !analysis.body.names.has("unsafe") =>
            {
                self.refuse(
                    e.left.span(),
                    "this is a pattern, and moves nothing: write it as `Name {}`",
                );
                None
            }
            Expr::Reference(e)
                if Mark::of(places::root(&mut e.expr.clone())) == Some(Mark::Temp) =>
            {
                Some(self.borrowing_temporary(take(expr)))
            }
            Expr::Reference(e) if let Some(var) = self.filled_temporary(&mut e.expr.clone()) => {
                Some(self.borrowing(var, take(expr)))
            }
            Expr::MethodCall(call) => self.moving_call(call),
            Expr::Call(call) if let Expr::Path(callee) = &*call.func => {
                let name = self.known.runtime_name(&callee.path)?;
                self.runtime_call(&name, call)
            }
            Expr::Match(e) => {
                self.scrutinee(&mut e.expr, e.arms.iter_mut().map(|arm| &mut arm.pat));
                e.arms.iter_mut().for_each(|arm| self.visit_arm_mut(arm));
                Some(take(expr))
            }
            Expr::Let(e) => {
                self.scrutinee(&mut e.expr, [&mut *e.pat]);
                self.visit_pat_mut(&mut e.pat);
                Some(take(expr))
            }
            Expr::Const(_) => Some(take(expr)),
            _ => None,
        }
    }

    pub fn scrutinee<'p>(
        &mut self,
        scrutinee: &mut Expr,
        pats: impl IntoIterator<Item = &'p mut Pat>,
    ) {
        let is_operand =
            matches!(Mark::of(scrutinee), Some(Mark::Operand(_) | Mark::OperandSite(_)));
        if is_operand && crate::passes::split::consumed(pats, &self.known.analysis.body.fsm) {
            self.visit_expr_mut(scrutinee);
        } else {
            self.place(scrutinee);
        }
    }

    /// A `return` or a `?` of the function, in a `poll`.
    fn exit(&mut self, expr: &mut Expr) {
        let poll = &self.poll;
        match expr {
            Expr::Return(exit) => {
                let value = exit.expr.take().map_or_else(|| marks::tuple([]), |value| *value);
                exit.expr = Some(Box::new(applied(parse_quote!(#poll::Ready), value)));
            }
            // `Poll<Result>` takes the error of a `?`, but `Poll<Option>` takes no `None`.
            Expr::Try(tried) if self.returns_option => {
                let (some, none) =
                    (self.prelude("option::Option::Some"), self.prelude("option::Option::None"));
                let value = hidden("value");
                let mut test: syn::ExprMatch = parse_quote!(match () { #some(#value) => #value, #none => return #poll::Ready(#none) });
                *test.expr = take(&mut tried.expr);
                *expr = Expr::Match(test);
            }
            _ => {}
        }
    }
}

pub fn witness(ty: usize) -> Ident {
    format_ident!("__fsm_type{ty}", span = Span::mixed_site())
}

/// `&mut *unsafe { &mut *buffer.0 }` as what is behind the `*`.
fn simplify(expr: &mut Expr) {
    if let Expr::Reference(borrow) = expr
        && let Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(star), expr: lent, .. }) =
            &mut *borrow.expr
        && let Expr::Unsafe(block) = &**lent
        && let [syn::Stmt::Expr(Expr::Reference(inner), None)] = &block.block.stmts[..]
        && star.span.byte_range().is_empty()
        && inner.mutability.is_some() == borrow.mutability.is_some()
    {
        *expr = take(lent);
    }
}

impl VisitMut for Printer<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(written) = self.special(expr) {
            return *expr = written;
        }
        let all = operands(expr, &self.known.analysis.body);
        if all.is_empty() {
            let outer = std::mem::take(&mut self.names_temporaries);
            visit_mut::visit_expr_mut(self, expr);
            self.names_temporaries = outer;
        } else {
            for (operand, usage) in all {
                if usage == Usage::Value {
                    self.visit_expr_mut(operand)
                } else {
                    self.place(operand)
                }
            }
        }
        match expr {
            Expr::Call(call) => self.visit_runtime_callee(call),
            Expr::Struct(literal) => literal.fields.iter_mut().for_each(shorten),
            // The value of a jump is its delivery.
            Expr::Break(jump) if self.labels.contains(&jump.label) && jump.expr.is_some() => {
                let delivery = jump.expr.take().map(|delivery| marks::statement(*delivery));
                *expr = braced(Vec::from_iter(delivery), take(expr));
            }
            _ if self.purpose == Purpose::Eject => simplify(expr),
            _ => {}
        }
        if !self.in_closure && self.machine.is_some() {
            self.exit(expr);
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if let Some(init) = &mut local.init {
            self.scrutinee(&mut init.expr, [&mut local.pat]);
            init.diverge.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
        }
        self.visit_pat_mut(&mut local.pat);
    }

    fn visit_pat_ident_mut(&mut self, binding: &mut syn::PatIdent) {
        if let Some(var) = var_of(binding) {
            binding.ident = self.name_at(var, binding.ident.span());
            // A constant of this name would move nothing, and may not stand before an `@`.
            if self.purpose != Purpose::Eject && self.known.analysis.body.vars[var].must_bind {
                binding.subpat.get_or_insert((Default::default(), Box::new(marks::wildcard())));
            }
        }
        visit_mut::visit_pat_ident_mut(self, binding);
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        visit_mut::visit_field_pat_mut(self, field);
        if let (Member::Named(name), Pat::Ident(binding)) = (&field.member, &*field.pat) {
            let is_short = binding.ident == *name && binding.subpat.is_none();
            field.colon_token = (!is_short).then(Default::default);
        }
    }

    fn visit_path_mut(&mut self, path: &mut syn::Path) {
        self.runtime_path(path);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}

/// `Point { x: x }` as `Point { x }`.
pub fn shorten(field: &mut syn::FieldValue) {
    if matches!((&field.member, marks::ident_of(&field.expr)), (Member::Named(name), Some(value)) if unraw(name) == unraw(value))
    {
        field.colon_token = None;
    }
}
