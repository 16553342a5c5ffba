//! Writes the steps of an arm, or of a probe, as Rust.

use super::heading::{contains, lifetimes};
use super::knowledge::{Knowledge, Use};
use super::machine::Machine;
use super::names::is_invented;
use super::poll::Form;
use super::scopes::delivery;
use super::steps::{self, Block, Step, bound_by, first_evaluated, variable};
use crate::ir::body::Kind;
use crate::ir::ids::{Table, VarId};
use crate::ir::marks::{self, Mark, take};
use crate::ir::patterns::{each_ident, guarded, only_name, var_of};
use crate::ir::{Dest, places};
use crate::passes::split::{Splitter, has_no_value};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use std::collections::BTreeSet;
use syn::visit_mut::VisitMut;
use syn::{Expr, Lifetime, Pat, Stmt, Type, parse_quote};

/// What `eject` asks of rustc.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    Types,
    Uses,
    Borrows,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// With the runtime, and with all that rustc is to confirm.
    Attribute,
    /// With only the standard library. The probes have confirmed the rest.
    Eject,
    Probe(Probe),
}

pub struct Printer<'a> {
    pub known: &'a Knowledge<'a>,
    pub names: &'a Table<VarId, Ident>,
    pub purpose: Purpose,
    /// A probe has neither.
    pub machine: Option<&'a Machine<'a>>,
    pub form: Option<&'a Form>,
    /// For a probe: the number of its function, and by await point the values to ask about, each
    /// with whether it is held there.
    pub number: usize,
    pub asked: Vec<Vec<(VarId, bool)>>,
    pub probes_uses: bool,
    /// The path of `Poll`.
    pub poll: TokenStream,
    pub returns_option: bool,
    pub returns_borrow: bool,
    pub in_closure: bool,
    /// The values that the code being written has under their own name, and whether as a borrow.
    pub captured: Vec<(VarId, bool)>,
    /// The enclosing blocks and loops that were cut.
    pub labels: Vec<Option<Lifetime>>,
    pub uses_label: bool,
    /// Whether each temporary of the expression being written has a name.
    pub names_temporaries: bool,
    /// Whether a borrow in it may outlive the arm.
    pub lends: bool,
    /// The values for which it has `unsafe`: to borrow them, to put them in place, or to pin them.
    pub lent: BTreeSet<VarId>,
    pub placed: BTreeSet<VarId>,
    pub pins: bool,
    /// The numbered types that the code names.
    pub witnesses: BTreeSet<usize>,
    pub refusal: Option<syn::Error>,
}

fn verbatim(tokens: TokenStream) -> Stmt {
    Stmt::Expr(Expr::Verbatim(tokens), None)
}

/// `{ value }` as `value`, where the braces do nothing.
fn unbrace(expr: &mut Expr) {
    if let Expr::Block(syn::ExprBlock { label: None, block, .. }) = expr
        && let [Stmt::Expr(only, None)] = &mut block.stmts[..]
        && !Splitter::may_make_temporaries(only)
    {
        *expr = take(only);
    }
}

impl<'a> Printer<'a> {
    pub fn new(known: &'a Knowledge<'a>, names: &'a Table<VarId, Ident>, purpose: Purpose) -> Self {
        Self {
            known,
            names,
            purpose,
            machine: None,
            form: None,
            number: 0,
            asked: Vec::new(),
            probes_uses: purpose == Purpose::Probe(Probe::Uses),
            poll: TokenStream::new(),
            returns_option: false,
            returns_borrow: false,
            in_closure: false,
            captured: Vec::new(),
            labels: Vec::new(),
            uses_label: false,
            names_temporaries: false,
            lends: false,
            lent: BTreeSet::new(),
            placed: BTreeSet::new(),
            pins: false,
            witnesses: BTreeSet::new(),
            refusal: None,
        }
    }

    pub fn refuse(&mut self, span: Span, message: &str) {
        self.refusal.get_or_insert_with(|| syn::Error::new(span, message));
    }

    pub fn is_optional(&self, var: VarId) -> bool {
        self.machine.is_some_and(|machine| machine.optional.contains(&var))
    }

    pub fn is_in_place(&self, var: VarId) -> bool {
        self.machine.is_some_and(|machine| machine.in_place.contains(&var))
    }

    pub fn is_wrapped(&self, var: VarId) -> bool {
        self.is_optional(var) || self.is_in_place(var)
    }

    /// `is_last` says that the arm ends with the list.
    pub fn list(&mut self, steps: &mut [Step], is_last: bool) -> Vec<Stmt> {
        let mut out = Vec::new();
        for index in 0..steps.len() {
            let (step, rest) = steps[index..].split_first_mut().expect("the index is in the list");
            self.step(step, rest, is_last && rest.is_empty(), &mut out);
        }
        out
    }

    /// Writes an expression of a step, after adding to `out` what must come before it.
    pub fn value(
        &mut self,
        mut expr: Expr,
        out: &mut Vec<Stmt>,
        write: impl FnOnce(&mut Self, &mut Expr),
    ) -> Expr {
        let analysis = self.known.analysis;
        let may_keep = |var: VarId| !self.is_in_place(var) && self.may_borrow(var);
        let returns = marks::any(
            |finder| finder.visit_expr_mut(&mut expr),
            |part| matches!(part, Expr::Return(_)),
        );
        self.lends |= steps::variables_in(&mut expr, analysis).into_iter().any(may_keep)
            || returns && self.returns_borrow;
        let first = first_evaluated(&mut expr, analysis);
        if self.machine.is_some()
            && Mark::of(first) == Some(Mark::Temp)
            && let [temp, value] = &mut marks::inside(first)[..]
            && (self.names_temporaries || !Splitter::may_make_temporaries(value))
        {
            let (temp, value) = (take(temp), take(value));
            let var = variable(&temp, analysis).expect("a temporary is a variable");
            *first = Mark::Var(var).expr(Span::call_site());
            let value = self.expr(value);
            let fill = marks::assign(marks::path(self.names[var].clone()), self.stored(var, value));
            self.explain_unsafe(out);
            out.push(marks::statement(fill));
            self.lends = true;
        }
        write(self, &mut expr);
        self.explain_unsafe(out);
        (self.lends, self.names_temporaries) = (false, false);
        expr
    }

    /// Whether a value may keep a borrow.
    fn may_borrow(&self, var: VarId) -> bool {
        self.known.is_tracked(var)
            && self.known.types[var].as_ref().is_none_or(|ty| !lifetimes(ty).is_empty())
    }

    fn step(&mut self, step: &mut Step, rest: &mut [Step], is_last: bool, out: &mut Vec<Stmt>) {
        let by_value = |this: &mut Self, expr: &mut Expr| this.visit_expr_mut(expr);
        match step {
            Step::Declare(var) => {
                let (binding, ty) = (self.binding(*var, rest, false), self.annotation(*var, true));
                let none = self
                    .is_optional(*var)
                    .then(|| self.prelude("option::Option::None"))
                    .into_iter();
                out.push(parse_quote!(let #binding #ty #(= #none)*;));
            }
            Step::Rebind(var) => {
                let (binding, name) = (self.binding(*var, rest, true), &self.names[*var]);
                out.push(parse_quote!(let #binding = #name;));
            }
            Step::Let { pat, value, otherwise } => {
                let bound = bound_by(pat);
                self.lends = bound.iter().any(|&var| self.may_borrow(var));
                let mut pat = (**pat).clone();
                let value =
                    self.value((**value).clone(), out, |this, value| match only_name(&mut pat) {
                        Some(_) => this.visit_expr_mut(value),
                        None => this.scrutinee(value, [&mut pat]),
                    });
                let ty = only_name(&mut pat)
                    .filter(|_| !matches!(pat, Pat::Type(_)))
                    .and_then(|var| self.annotation(var, false));
                let is_typed = only_name(&mut pat).is_some();
                let pat = self.pattern(pat, rest);
                let mut local = marks::local(Pat::Verbatim(quote!(#pat #ty)), value);
                if let (Some(init), Some(otherwise)) = (&mut local.init, otherwise) {
                    let otherwise = marks::block(marks::braces(self.list(otherwise, false)));
                    init.diverge = Some((Default::default(), Box::new(otherwise)));
                }
                out.push(Stmt::Local(local));
                self.after_binding(&bound, is_typed, rest, out);
            }
            Step::Run(expr) => self.run((**expr).clone(), rest.is_empty(), out),
            Step::Item(item) => out.push(Stmt::Item((**item).clone())),
            Step::Check(_) if self.purpose == Purpose::Eject => {}
            Step::Check(expr) => {
                let (fsm, check) = (&self.known.analysis.body.fsm, self.expr((**expr).clone()));
                out.push(verbatim(quote!(#fsm::typed! { #check; })));
            }
            Step::Drop(var) => {
                let (drop, name) = (self.prelude("mem::drop"), &self.names[*var]);
                out.push(parse_quote!(#drop(#name);));
            }
            Step::Block(block) => self.block(block, rest, is_last, out),
            Step::If { condition, then, otherwise } => {
                let cond = Box::new(self.value((**condition).clone(), out, by_value));
                let then_branch = marks::braces(self.list(then, is_last));
                let otherwise = match &mut self.list(otherwise, is_last)[..] {
                    [] => None,
                    [Stmt::Expr(nested @ Expr::If(_), None)] => Some(take(nested)),
                    stmts => Some(marks::block(marks::braces(stmts.to_vec()))),
                };
                let else_branch =
                    otherwise.map(|otherwise| (Default::default(), Box::new(otherwise)));
                let test = syn::ExprIf {
                    attrs: Vec::new(),
                    if_token: Default::default(),
                    cond,
                    then_branch,
                    else_branch,
                };
                out.push(Stmt::Expr(Expr::If(test), None));
            }
            Step::Match { scrutinee, arms } => self.matching(scrutinee, arms, is_last, out),
            Step::Loop { exit, again, body } => {
                self.labels.extend([Some(exit.clone()), Some(again.clone())]);
                let body = self.list(body, false);
                self.labels.truncate(self.labels.len() - 2);
                out.push(verbatim(quote!(#exit: loop { #again: { #(#body)* } })));
            }
            Step::Await(point, future) => self.probed_await(*point, (**future).clone(), out),
            Step::Goto(to, future) => self.goto(*to, future.as_deref().cloned(), is_last, out),
            Step::Unreachable if self.purpose == Purpose::Attribute => {
                out.push(parse_quote!(::core::unreachable!();))
            }
            Step::Unreachable => out.push(parse_quote!(unreachable!();)),
            // Only a probe gets here, for its parameters.
            Step::Reopen(..) | Step::Resume(_) => {}
        }
    }

    fn run(&mut self, mut expr: Expr, ends_scope: bool, out: &mut Vec<Stmt>) {
        let is_closed = has_no_value(&expr)
            && !matches!(expr, Expr::Assign(_) | Expr::Binary(_))
            && !marks::diverges(&expr)
            || matches!(expr, Expr::If(_) | Expr::Match(_)) && marks::diverges(&expr);
        match &mut expr {
            Expr::Verbatim(_) if self.purpose == Purpose::Eject => return,
            Expr::Assign(syn::ExprAssign { right: value, .. })
            | Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => unbrace(value),
            _ => {}
        }
        let fills = matches!(&expr, Expr::Assign(e) if variable(&e.left, self.known.analysis).is_some_and(|var| self.known.analysis.body.vars[var].kind == Kind::Temporary));
        let declares = |stmt: &Stmt| match stmt {
            Stmt::Expr(expr, _) => matches!(expr, Expr::Macro(_)),
            _ => true,
        };
        self.lends = fills
            && matches!(&expr, Expr::Assign(e) if variable(&e.left, self.known.analysis).is_some_and(|var| self.may_borrow(var)));
        match self.value(expr, out, |this, expr| this.visit_expr_mut(expr)) {
            Expr::Block(syn::ExprBlock { label: None, mut block, .. })
                if self.purpose == Purpose::Eject
                    && (!block.stmts.iter().any(declares)
                        || ends_scope
                            && out.is_empty()
                            && matches!(block.stmts.last(), Some(Stmt::Expr(_, Some(_))))) =>
            {
                if let Some(Stmt::Expr(tail, semi)) = block.stmts.last_mut()
                    && !matches!(
                        tail,
                        Expr::ForLoop(_)
                            | Expr::While(_)
                            | Expr::If(syn::ExprIf { else_branch: None, .. })
                    )
                {
                    semi.get_or_insert_default();
                }
                out.append(&mut block.stmts);
            }
            written @ (Expr::If(_)
            | Expr::Match(_)
            | Expr::Block(_)
            | Expr::ForLoop(_)
            | Expr::While(_)
            | Expr::Loop(_))
                if is_closed && self.purpose == Purpose::Eject =>
            {
                out.push(Stmt::Expr(written, None));
            }
            written => out.push(marks::statement(written)),
        }
    }

    fn block(&mut self, block: &mut Block, rest: &mut [Step], is_last: bool, out: &mut Vec<Stmt>) {
        self.labels.extend(block.label.clone().map(Some));
        // What follows the steps decides too whether a variable of theirs is `mut`.
        let mut steps = block.steps.clone();
        steps.extend(block.tail.iter().map(|(_, tail, _)| Step::Run(Box::new(tail.clone()))));
        let count = block.steps.len();
        let is_last = is_last && block.tail.is_none() && block.exports.is_empty();
        let mut stmts = Vec::new();
        for index in 0..count {
            let (step, later) = steps[index..].split_first_mut().expect("the index is in the list");
            self.step(step, later, is_last && index + 1 == count, &mut stmts);
        }
        self.labels.truncate(self.labels.len() - usize::from(block.label.is_some()));
        let label =
            block.label.clone().map(|name| syn::Label { name, colon_token: Default::default() });
        let mut whole =
            syn::ExprBlock { attrs: Vec::new(), label, block: marks::braces(Vec::new()) };
        if let Some((dest, tail, braces)) = &block.tail {
            self.lends = match dest {
                Dest::Var(var) => self.may_borrow(*var),
                _ => self.returns_borrow,
            };
            let tail = self.value(tail.clone(), &mut stmts, |this, tail| this.visit_expr_mut(tail));
            stmts.push(Stmt::Expr(tail, None));
            whole.block = syn::Block { brace_token: syn::token::Brace(*braces), stmts };
            return self.run(
                delivery(*dest, Expr::Verbatim(whole.into_token_stream())),
                false,
                out,
            );
        }
        let names = Vec::from_iter(block.exports.iter().map(|&var| &self.names[var]));
        if names.is_empty() {
            whole.block.stmts = stmts;
            return out.push(Stmt::Expr(Expr::Block(whole), None));
        }
        let bindings =
            Vec::from_iter(block.exports.iter().map(|&var| self.binding(var, rest, true)));
        let (pat, value) = match (&bindings[..], &names[..]) {
            ([binding], [name]) => (binding.clone(), quote!(#name)),
            _ => (quote!((#(#bindings),*)), quote!((#(#names),*))),
        };
        out.push(verbatim(quote!(let #pat = { #(#stmts)* #value };)));
        out.extend(block.exports.iter().filter_map(|&var| self.registration(var)));
    }

    fn matching(
        &mut self,
        scrutinee: &Expr,
        arms: &mut [(Pat, Vec<Step>)],
        is_last: bool,
        out: &mut Vec<Stmt>,
    ) {
        let mut test: syn::ExprMatch = parse_quote!(match () {});
        self.lends =
            arms.iter_mut().flat_map(|(pat, _)| bound_by(pat)).any(|var| self.may_borrow(var));
        *test.expr = self.value(scrutinee.clone(), out, |this, scrutinee| {
            this.scrutinee(scrutinee, arms.iter_mut().map(|(pat, _)| pat));
        });
        for (pat, body) in arms {
            let (bound, depth, mut stmts) = (bound_by(pat), self.captured.len(), Vec::new());
            // A guard sees the bindings as they are.
            self.captured.extend(bound.iter().map(|&var| (var, false)));
            let pat = self.pattern(pat.clone(), body);
            self.captured.truncate(depth);
            self.after_binding(&bound, false, body, &mut stmts);
            for index in 0..body.len() {
                let (step, rest) =
                    body[index..].split_first_mut().expect("the index is in the list");
                self.step(step, rest, is_last && rest.is_empty(), &mut stmts);
            }
            let body = Box::new(marks::block(marks::braces(stmts)));
            test.arms.push(syn::Arm {
                attrs: Vec::new(),
                pat,
                fat_arrow_token: Default::default(),
                body,
                comma: None,
            });
        }
        out.push(Stmt::Expr(Expr::Match(test), None));
    }

    /// A pattern whose variables are `mut` where the steps in their scope need that.
    fn pattern(&mut self, mut pat: Pat, scope: &mut [Step]) -> Pat {
        let is_alone = only_name(&mut pat).is_some();
        each_ident(guarded(&mut pat).0, &mut |binding| {
            let Some(var) = var_of(binding).filter(|_| binding.by_ref.is_none()) else { return };
            let is_mutable = !self.is_wrapped(var) && self.is_mutable(var, scope, true);
            // Elsewhere a `mut` may say how the name binds.
            if is_alone || is_invented(self.known.analysis, var) && binding.mutability.is_some() {
                binding.mutability = is_mutable.then(|| binding.mutability.unwrap_or_default());
            }
        });
        self.visit_pat_mut(&mut pat);
        pat
    }

    /// Puts newly bound variables in their `Option` or their place. Those after such a one are
    /// bound again too, to keep their order.
    pub fn after_binding(
        &mut self,
        bound: &[VarId],
        is_typed: bool,
        scope: &mut [Step],
        out: &mut Vec<Stmt>,
    ) {
        let mut is_late = self.purpose == Purpose::Probe(Probe::Borrows);
        for &var in bound {
            let ty = self
                .annotation(var, true)
                .filter(|_| !is_typed && self.machine.is_some_and(|m| m.annotated.contains(&var)));
            let is_changed = self.is_wrapped(var) || ty.is_some();
            if is_changed || is_late && (self.machine.is_none() || self.known.is_droppable(var)) {
                let value = self.stored(var, marks::path(self.names[var].clone()));
                let binding = self.binding(var, scope, true);
                self.explain_unsafe(out);
                out.push(parse_quote!(let #binding #ty = #value;));
            }
            is_late |= is_changed;
            out.extend(self.registration(var));
        }
    }

    /// `name` or `mut name`.
    pub fn binding(&self, var: VarId, scope: &mut [Step], has_value: bool) -> TokenStream {
        let (mutable, name) =
            (self.is_mutable(var, scope, has_value).then(|| quote!(mut)), &self.names[var]);
        quote!(#mutable #name)
    }

    fn is_mutable(&self, var: VarId, scope: &mut [Step], has_value: bool) -> bool {
        let declared = &self.known.analysis.body.vars[var];
        // The attribute has rustc check the function as it was written.
        self.purpose != Purpose::Eject
            // A write through a raw pointer goes through the `DerefMut` of what has the pointer.
            || self.is_in_place(var) && matches!(self.known.types[var], Some(Type::Ptr(_)))
            || (declared.mutable || self.is_wrapped(var))
                && self.changes_in(var, scope)
                    > usize::from(
                        !has_value && !self.is_optional(var) && declared.kind != Kind::Named,
                    ) * 100
    }

    /// How much steps change a variable: 1 for each assignment, and more than any of those for the rest.
    fn changes_in(&self, var: VarId, steps: &mut [Step]) -> usize {
        let (analysis, mut count) = (self.known.analysis, 0);
        let is_pointer =
            matches!(self.known.types[var], Some(Type::Reference(_))) && !self.is_wrapped(var);
        for step in steps
            .iter_mut()
            .take_while(|step| !matches!(step, Step::Rebind(other) if *other == var))
        {
            let (exprs, lists) = step.parts();
            for expr in exprs {
                marks::descend(expr, &mut |part| {
                    let is_it = |expr: &Expr| variable(expr, analysis) == Some(var);
                    let (is_own, span) = (is_it(part), marks::ident_of(part).map(Ident::span));
                    count += match (Mark::of(part), &mut *part) {
                        (Some(Mark::Temp), Expr::Call(fill)) => usize::from(is_it(&fill.args[0])),
                        (_, Expr::Assign(e)) => usize::from(is_it(&e.left)),
                        (_, Expr::Reference(e))
                            if e.mutability.is_some() && !self.is_in_place(var) =>
                        {
                            let is_filled = Mark::of(places::root(&mut e.expr)) == Some(Mark::Temp);
                            let is_own =
                                is_filled && is_it(marks::inside(places::root(&mut e.expr))[0]);
                            1000 * usize::from(is_own || is_it(&e.expr))
                        }
                        (Some(Mark::Site(site)), _) if is_own && !is_pointer => {
                            let is_unknown = analysis.flow.sites[site].doubtful
                                && analysis.flow.sites[site].in_macro;
                            let is_changed = span.and_then(|span| self.known.use_at(var, span))
                                == Some(Use::Mutable);
                            let is_taken = self
                                .machine
                                .is_some_and(|machine| machine.contents.emptying.contains(&site));
                            1000 * usize::from(
                                is_changed || is_unknown || is_taken && self.is_optional(var),
                            )
                        }
                        _ => 0,
                    };
                    true
                });
            }
            count += lists.into_iter().map(|list| self.changes_in(var, list)).sum::<usize>();
        }
        count
    }

    /// `: Type`, where rustc could otherwise infer another than it did for the function.
    fn annotation(&self, var: VarId, is_wrapped: bool) -> Option<TokenStream> {
        let declared = &self.known.analysis.body.vars[var];
        let may_be_coerced = |ty: &&Type| {
            declared.kind == Kind::Operand
                && contains(ty, |part| {
                    matches!(
                        part,
                        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_) | Type::TraitObject(_)
                    )
                })
        };
        let is_annotated = self.machine.is_some_and(|machine| machine.annotated.contains(&var));
        let known = self.known.types[var].as_ref();
        let inferred =
            known.filter(|ty| is_annotated || self.purpose == Purpose::Eject && may_be_coerced(ty));
        let mut ty = declared
            .ty
            .as_ref()
            .filter(|_| !is_annotated)
            .or(inferred)
            .or(declared.ty.as_ref())?
            .clone();
        if let (Some(form), true) = (self.form, is_wrapped) {
            ty = form.wrapped(self.machine?, var, ty);
        }
        Some(quote!(: #ty))
    }
}
