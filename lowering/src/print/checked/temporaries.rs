//! Keeps the temporaries of a macro for as long as the future of its call does. The statements up to
//! the end of their scope become one expression again.
//!
//! ```text
//! a = m!(); await f(); let b = g(a, output);   =>   let b = after((a = m!(), { await f() }), g(a, output));
//! ```
//!
//! A named temporary is a variable, and would outlast those of a macro. So the ones that are younger
//! are declared in a block of edition 2021, of which that expression is the tail. That also ends them before
//! the temporaries that come later, which the step's own borrow check covers. So no `by_name!` or shortened
//! probe may hide them from it.

use super::Checker;
use super::statements::{Ending, Written};
use crate::ir::body::{Body, Kind};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::{bindings, only_name};
use crate::ir::places::{self, is_place};
use crate::ir::{Dest, Stmt};
use crate::passes::split::unbound;
use crate::print::alike::may_extend;
use crate::print::alike::refusal;
use crate::syntax::tokens::is_punct;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::HashSet;
use syn::{Expr, Pat};

/// The futures of the macro calls in a statement, less those that end within it.
fn outlasting(stmt: &mut Stmt, body: &Body) -> Vec<VarId> {
    let (exprs, lists) = stmt.parts();
    let mut found = Vec::from_iter(exprs.into_iter().flat_map(|expr| body.futures(expr)));
    for list in lists {
        let mut inner = Vec::from_iter(list.iter_mut().flat_map(|stmt| outlasting(stmt, body)));
        inner.retain(|var| !list.iter().any(|stmt| matches!(stmt, Stmt::Declare(it) if it == var)));
        found.extend(inner);
    }
    found
}

/// Statements that are written as one expression.
pub struct Run {
    stmts: Vec<Stmt>,
    /// The oldest future that they make.
    future: VarId,
    /// The variables that later statements of its list use.
    needed: HashSet<VarId>,
}

pub enum Part {
    Statement(Stmt),
    Run(Run),
}

impl Part {
    pub fn awaits(&mut self) -> bool {
        match self {
            Self::Statement(stmt) => stmt.awaits(),
            Self::Run(run) => run.stmts.iter_mut().any(Stmt::awaits),
        }
    }
}

/// Finds the runs in a list. What they declare is declared in front of them.
pub fn parts(stmts: Vec<Stmt>, body: &Body) -> Vec<Part> {
    if body.children().next().is_none() {
        return stmts.into_iter().map(Part::Statement).collect();
    }
    let (mut parts, mut stmts) = (Vec::new(), stmts.into_iter().peekable());
    while let Some(mut first) = stmts.next() {
        let Some(future) = outlasting(&mut first, body).into_iter().min() else {
            parts.push(Part::Statement(first));
            continue;
        };
        let (mut all, mut open) = (vec![first], vec![future]);
        while let Some(mut stmt) = stmts.next_if(|stmt| {
            !matches!(stmt, Stmt::End(ended, _) if open.iter().all(|var| ended.contains(var)))
        }) {
            open.retain(|var| !matches!(&stmt, Stmt::End(ended, _) if ended.contains(var)));
            open.extend(outlasting(&mut stmt, body));
            all.push(stmt);
        }
        let mut run = Run { stmts: Vec::new(), future, needed: HashSet::new() };
        stmts.clone().for_each(|mut later| find_variables(&mut later, &mut run.needed));
        // Each statement of a run has a scope of its own.
        let mut unshown = Vec::new();
        all.retain_mut(|stmt| {
            match stmt {
                Stmt::Unshow(var) => unshown.push(*var),
                Stmt::Let { pat, .. } => unshown = unbound(&unshown, pat, body),
                _ => {}
            }
            !matches!(stmt, Stmt::Unshow(_))
        });
        for mut stmt in all {
            let declared = match &mut stmt {
                Stmt::Declare(var) => Some(*var),
                Stmt::Await(point, _) => Some(body.points[*point].output),
                Stmt::Let { pat, otherwise: None, .. } => {
                    only_name(pat).filter(|&var| body.vars[var].kind != Kind::Named)
                }
                _ => None,
            };
            parts.extend(declared.map(|var| Part::Statement(Stmt::Declare(var))));
            run.stmts.extend(match (stmt, declared) {
                (Stmt::Declare(_), _) => None,
                (Stmt::Let { value, .. }, Some(var)) => {
                    Some(Stmt::run(marks::assign(body.place(var), *value)))
                }
                (other, _) => Some(other),
            });
        }
        parts.push(Part::Run(run));
        if stmts.peek().is_some() {
            parts.extend(unshown.into_iter().map(Stmt::Unshow).map(Part::Statement));
        }
    }
    parts
}

fn find_variables(stmt: &mut Stmt, found: &mut HashSet<VarId>) {
    if let Stmt::Tail(Dest::Var(var), _) = stmt {
        found.insert(*var);
    }
    let (exprs, lists) = stmt.parts();
    for expr in exprs {
        marks::descend(expr, &mut |part| {
            if let Some(Mark::Var(var) | Mark::Operand(var)) = Mark::of(part) {
                found.insert(var);
            }
            true
        });
    }
    lists.into_iter().flatten().for_each(|stmt| find_variables(stmt, found));
}

impl Checker<'_, '_> {
    /// Of the variables that its list has declared, those that begin and end within a run.
    pub(super) fn younger(&self, run: &mut Run, declared: &[(usize, VarId)]) -> Vec<VarId> {
        let vars = &self.analysis.body.vars;
        // A pattern meets its place after the run.
        if let Some(Stmt::Let { pat, value, .. }) = run.stmts.last_mut()
            && only_name(pat).is_none()
            && is_place(value)
        {
            find_variables(&mut Stmt::run((**value).clone()), &mut run.needed);
        }
        let younger = self.vacancies.scope.iter().skip_while(|&&var| var != run.future).skip(1);
        let is_within = |&var: &VarId| {
            vars[var].kind != Kind::Named
                && declared.iter().any(|&(_, it)| it == var)
                && !self.mentions.contains(&var)
                && !run.needed.contains(&var)
        };
        younger.copied().filter(is_within).collect()
    }

    /// A run that ends a block is its tail, since the temporaries may outlast the block.
    pub(super) fn run(
        &mut self,
        run: Run,
        younger: &[VarId],
        awaits: bool,
        ending: Ending,
    ) -> TokenStream {
        let (mut stmts, body) = (run.stmts, &self.analysis.body);
        let (outer, outlived) = (self.in_run.replace(TokenStream::new()), self.outlived.len());
        let is_outlived = |var: &&VarId| younger.contains(var) || **var == run.future;
        self.outlived.extend(self.vacancies.scope.iter().filter(is_outlived));
        let last = stmts.pop_if(|stmt| {
            matches!(stmt, Stmt::Let { .. }) && !outlasting(stmt, body).is_empty()
                || binds(stmt)
                || matches!((stmt, ending), (Stmt::Tail(..), Ending::Value(_)))
        });
        let (mut front, mut elements) = (TokenStream::new(), Vec::new());
        stmts.into_iter().for_each(|stmt| elements.extend(self.elements(stmt, &mut front)));
        let (fsm, before) = (&self.names.fsm, quote!(#(#elements,)*));
        let written = match last {
            None => {
                let all = self.among(younger, quote!(#fsm::drop((#before))));
                if matches!(ending, Ending::List) { quote!(#all;) } else { all }
            }
            Some(Stmt::Let { mut pat, mut value, otherwise }) => {
                let bound = Vec::from_iter(bindings(&mut pat).iter().map(|binding| binding.var));
                let first = match only_name(&mut pat).is_none() && is_place(&mut value) {
                    true => {
                        let reached = self.reached(&mut pat, &mut value);
                        let before = self.then_written(quote!((#before #reached)), &bound);
                        let before = self.among(younger, before);
                        Some(self.before_place(&before, &mut value))
                    }
                    false => {
                        let is_cut = may_extend(&mut pat, &mut value, body)
                            && !only_name(&mut pat).is_some_and(|var| self.is_held(var));
                        let ty = if let (Pat::Type(typed), false) = (&*pat, is_cut) {
                            Some(self.token(Some(&typed.ty)))
                        } else {
                            None
                        };
                        let all = self.after(&before, marks::take(&mut value), ty, &mut front);
                        let all = self.then_written(all, &bound);
                        *value = Expr::Verbatim(self.among(younger, all));
                        None
                    }
                };
                let local = self.with_preludes(|this| this.local(*pat, *value, otherwise, awaits));
                quote!(#first #local)
            }
            Some(mut tail) => {
                let value = tail.parts().0.pop().map_or_else(|| marks::tuple([]), marks::take);
                let var = if let Stmt::Tail(Dest::Var(var), _) = tail { Some(var) } else { None };
                let all = self.after(&before, value, var.map(|var| self.type_of(var)), &mut front);
                let all = self.then_written(all, var.as_slice());
                self.among(younger, all)
            }
        };
        self.in_run = outer;
        self.outlived.truncate(outlived);
        quote!(#front #written)
    }

    /// The step writes the variables that a run leads to before it drops the run's temporaries. So what they
    /// overwrite is given up on a path that only runs destructors.
    fn then_written(&mut self, expr: TokenStream, vars: &[VarId]) -> TokenStream {
        let freed = self.conditionally(|this| {
            TokenStream::from_iter(vars.iter().map(|&var| this.overwritten_by(var)))
        });
        let fsm = &self.names.fsm;
        match freed.is_empty() {
            true => expr,
            false => quote!(#fsm::then(#expr, if false { #freed #fsm::unreachable() })),
        }
    }

    /// The expression of a run, in the scope of its younger variables.
    fn among(&mut self, younger: &[VarId], expr: TokenStream) -> TokenStream {
        let (fsm, ahead) = (&self.names.fsm, self.in_run.take());
        self.vacancies.scope.retain(|var| !younger.contains(var));
        let declarations = younger.iter().map(|&var| self.declaration(var));
        quote!((#fsm::outlived!(#(#declarations)* #ahead #expr)))
    }

    /// A statement as expressions. One that makes a future stands in no block of its own.
    fn elements(&mut self, mut stmt: Stmt, front: &mut TokenStream) -> Vec<TokenStream> {
        assert!(!binds(&mut stmt), "a `let` ends the scope of its temporaries");
        let (fsm, is_open) =
            (&self.names.fsm, !outlasting(&mut stmt, &self.analysis.body).is_empty());
        let write = |this: &mut Self| match stmt {
            Stmt::Let { value, otherwise: None, .. } if is_open => {
                let value = this.written(*value);
                this.deliver(Dest::Unit, value)
            }
            other => this.statement(other, true),
        };
        let Written { uses, preludes, code } = self.if_open(is_open, |this| this.apart(write));
        if !is_open {
            return vec![quote!({ #uses #preludes #code })];
        }
        front.extend(preludes);
        // It is written as an expression, a `;`, and what follows from it.
        let mut tokens = code.into_iter();
        let head =
            TokenStream::from_iter(tokens.by_ref().take_while(|it| !is_punct(Some(it), ';')));
        vec![quote!({ #uses }), quote!(#fsm::drop((#head,))), quote!({ #(#tokens)* })]
    }

    /// The value of the last statement, after the others. `ty` is the token of the type that it must have.
    fn after(
        &mut self,
        before: &TokenStream,
        value: Expr,
        ty: Option<TokenStream>,
        front: &mut TokenStream,
    ) -> TokenStream {
        let Written { uses, preludes, mut code } =
            self.apart(|this| this.written(value).into_token_stream());
        let fsm = &self.names.fsm;
        front.extend(preludes);
        code = ty.into_iter().fold(code, |code, ty| quote!(#ty.check(#code)));
        quote!(#fsm::after((#before { #uses }), #code))
    }

    /// Borrows what a place indexes, and each variable that is an index, while the run's temporaries are alive, as they are when the step does.
    fn reached(&mut self, pat: &mut Pat, place: &mut Expr) -> Option<TokenStream> {
        let (mut indexed, mut rest) = (None, place.clone());
        while let Some(base) = places::base(&mut rest).map(marks::take) {
            indexed = matches!(rest, Expr::Index(_)).then(|| base.clone()).or(indexed);
            rest = base;
        }
        let mutable = bindings(pat).iter().any(|binding| binding.by_ref == Some(true));
        let indexed = indexed?;
        let borrow = self.with_preludes(|this| {
            let borrow = marks::borrow(this.place(indexed), mutable);
            let indices = places::indices(place).into_iter();
            let held = Vec::from_iter(indices.filter_map(|index| this.held_variable(index)));
            let indices = held.into_iter().map(|var| this.whole(var));
            quote!(let _ = #borrow; #(let _ = &mut #indices;)*)
        });
        Some(quote!({ #borrow },))
    }

    /// Writes a statement of a run. Unless it `is_open`, its temporaries end with it.
    pub(super) fn if_open<T>(&mut self, is_open: bool, write: impl FnOnce(&mut Self) -> T) -> T {
        if is_open {
            return write(self);
        }
        let outer = std::mem::take(&mut self.outlived);
        let written = write(self);
        self.outlived = outer;
        written
    }

    /// A pattern must meet its place directly, so that is found after the run.
    fn before_place(&mut self, before: &TokenStream, place: &mut Expr) -> TokenStream {
        let runs_code = |index: &&mut Expr| !matches!(index, Expr::Lit(_) | Expr::Path(_));
        let message = "#[explicit_fsm] cannot evaluate this index after a macro in a `let` that awaits: bind it with a `let` of its own";
        let index = places::indices(place).into_iter().find(runs_code);
        let refusal = index.map(|index| refusal(self.analysis.body.origin(index), message));
        quote!(#refusal #before;)
    }
}

fn binds(stmt: &mut Stmt) -> bool {
    if let Stmt::Let { pat, .. } = stmt { !bindings(pat).is_empty() } else { false }
}
