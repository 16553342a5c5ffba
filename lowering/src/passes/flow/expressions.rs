//! Builds the graph of an expression, in order of evaluation, and numbers its uses of variables.

use super::walk::Walker;
use super::{How, Site, Taker};
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, Mention};
use crate::ir::patterns::bindings;
use crate::ir::places::{self, Step, Usage, indices, is_lazy, is_place, operands};
use syn::Expr;
use syn::spanned::Spanned;

/// The most operands, with the receiver, that the runtime's `apply!` takes.
const PROBED_OPERANDS: usize = 13;

pub(super) fn renumber(expr: &mut Expr, mark: Mark) {
    let named = if let Expr::Call(call) = expr { &mut *call.func } else { expr };
    if let Some(span) = marks::ident_of(named).map(syn::Ident::span) {
        *named = mark.expr(span);
    }
}

impl Walker<'_, '_> {
    /// Walks what a place evaluates, and returns its variable, if it starts at one.
    pub(super) fn enter(&mut self, place: &mut Expr) -> Option<VarId> {
        let root = places::root(place);
        let var = match (Mark::of(root), &mut marks::inside(root)[..]) {
            (Some(Mark::Var(var)), _) => Some(var),
            (Some(Mark::Temp), [variable, value]) => {
                self.value(value);
                let Some(Mark::Var(var)) = Mark::of(variable) else {
                    unreachable!("a temporary is a variable")
                };
                self.site(var, Vec::new(), How::Assign);
                self.force(var);
                Some(var)
            }
            _ => {
                self.value(root);
                None
            }
        };
        for index in indices(place) {
            self.find(var);
            self.value(index);
        }
        var
    }

    /// Records the use of a place that has been entered.
    pub(super) fn touch(
        &mut self,
        place: &mut Expr,
        var: Option<VarId>,
        how: How,
    ) -> Option<usize> {
        let (var, (mut path, indexed)) = (var?, places::steps(place));
        // A call on `*pointer` moves or borrows the pointer, whose target may have no size.
        while matches!(how, How::Call | How::Bind)
            && self.body.vars[var].reference.is_none()
            && path.last() == Some(&Step::Deref)
        {
            path.pop();
        }
        let may_reborrow = indexed && how == How::Move && self.body.vars[var].may_lend_elements();
        let how = match how {
            _ if self.body.vars[var].reference.is_some() && (indexed || !path.is_empty()) => {
                How::Read
            }
            How::Call | How::Bind if indexed || self.body.vars[var].reference.is_some() => {
                How::Borrow
            }
            How::Move | How::Assign | How::Update | How::Read if indexed => How::Look,
            how => how,
        };
        let site = self.site(var, path, how);
        self.flow.sites[site].is_indexed = indexed;
        self.flow.sites[site].may_reborrow = may_reborrow;
        let root = places::root(place);
        self.flow.sites[site].span = marks::ident_of(root).map_or(self.by.0, syn::Ident::span);
        let is_temp = Mark::of(root) == Some(Mark::Temp);
        let name = if is_temp { marks::inside(root).swap_remove(0) } else { root };
        self.flow.sites[site].mention = Mention::of(name).unwrap_or(Mention(var, None));
        renumber(name, Mark::Site(site));
        Some(site)
    }

    pub(super) fn place(&mut self, place: &mut Expr, how: How) -> Option<usize> {
        let var = self.enter(place);
        self.touch(place, var, how)
    }

    /// Code that never runs only names variables.
    pub fn type_only(&mut self, expr: &mut Expr) {
        marks::descend(expr, &mut |part| {
            if let Some(Mark::Var(var)) = Mark::of(part) {
                let site = self.site(var, Vec::new(), How::Read);
                renumber(part, Mark::Site(site));
            } else if let Some(Mark::Operand(_)) = Mark::of(part) {
                self.body.refuse(
                    part.span(),
                    "#[explicit_fsm] cannot lower this receiver: bind it with `let` first",
                );
            }
            true
        });
    }

    pub fn value(&mut self, expr: &mut Expr) {
        match Mark::of(expr) {
            Some(Mark::Operand(var)) => {
                let site = self.site(var, Vec::new(), How::Move);
                return renumber(expr, Mark::OperandSite(site));
            }
            Some(Mark::Closure(id)) => return self.closure(id, expr),
            Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) => return self.macro_call(id, expr),
            Some(Mark::Bind) => return self.bound(marks::inside(expr).swap_remove(0)),
            Some(Mark::Peek) => {
                let [Expr::Match(test)] = &mut marks::inside(expr)[..] else {
                    unreachable!("a peek is a match")
                };
                self.place(&mut test.expr, How::Lend);
                return;
            }
            Some(Mark::Never) => {
                self.operands(expr);
                return self.reach.clear();
            }
            _ => {}
        }
        if is_place(expr) {
            self.place(expr, How::Move);
            return;
        }
        match expr {
            Expr::Paren(e) => self.value(&mut e.expr),
            Expr::Block(e) => match &e.label {
                Some(label) => {
                    self.targeted(Some(label.name.clone()), None, |this| this.block(&mut e.block))
                }
                None => self.block(&mut e.block),
            },
            Expr::Unsafe(e) => self.block(&mut e.block),
            Expr::If(e) => {
                let failed = self.condition(&mut e.cond);
                self.block(&mut e.then_branch);
                let passed = std::mem::replace(&mut self.reach, failed);
                e.else_branch.iter_mut().for_each(|(_, otherwise)| self.value(otherwise));
                self.reach.extend(passed);
            }
            Expr::Let(_) => self.either(expr),
            Expr::Binary(e) if is_lazy(e.op) => self.either(expr),
            Expr::Match(e) => {
                let (site, mut ends) = (self.scrutinee(&mut e.expr), Vec::new());
                for arm in &mut e.arms {
                    let failed = self.arm(site, &mut arm.pat);
                    self.value(&mut arm.body);
                    ends.extend(std::mem::replace(&mut self.reach, failed));
                }
                self.reach = ends;
            }
            Expr::Loop(e) => self.looping(&e.label, &mut e.body, |_| Vec::new()),
            Expr::While(e) => {
                self.looping(&e.label, &mut e.body, |this| this.condition(&mut e.cond))
            }
            Expr::ForLoop(e) => {
                self.value(&mut e.expr);
                self.looping(&e.label, &mut e.body, |this| this.reach.clone());
            }
            Expr::Break(e) => {
                e.expr.iter_mut().for_each(|value| self.value(value));
                self.jump(e.label.as_ref(), false);
            }
            Expr::Continue(e) => self.jump(e.label.as_ref(), true),
            Expr::Return(_) => {
                self.operands(expr);
                self.reach.clear();
            }
            Expr::Call(e) if self.body.runtime_function(e).is_some_and(|name| name == "apply") => {
                self.applied(expr)
            }
            _ => self.operands(expr),
        }
    }

    fn applied(&mut self, call: &mut Expr) {
        let first_site = self.flow.sites.len();
        self.operands(call);
        let lends = |site: &usize| {
            let Site { var, how, node, .. } = self.flow.sites[*site];
            matches!(how, How::Borrow | How::Call)
                && node.is_some()
                && self.body.vars[var].kind == Kind::Named
        };
        let lent = Vec::from_iter((first_site..self.flow.sites.len()).filter(lends));
        self.flow.lent_to_bound.extend(lent);
    }

    pub(super) fn operands(&mut self, expr: &mut Expr) {
        let by = (self.body.origin(expr), matches!(expr, Expr::Reference(_) | Expr::RawAddr(_)));
        let update = match expr {
            Expr::Binary(e) if places::is_compound(e.op) => return self.compound(e, by),
            Expr::Struct(e) if e.rest.is_some() => Some(Taker::Update(
                e.path.clone(),
                e.fields.iter().map(|field| field.member.clone()).collect(),
            )),
            _ => None,
        };
        let is_shared = matches!(expr, Expr::Reference(e) if e.mutability.is_none());
        let mut all = operands(expr, self.body);
        let has_closure = all.iter_mut().any(|(operand, _)| marks::is_closure(operand));
        let needs_signature = all.iter_mut().any(|(operand, _)| needs_signature(operand));
        let (mut receiver, mut later, count) = (None, Vec::new(), all.len());
        let (mut lent, mut taken, mut may_repoint) = (Vec::new(), Vec::new(), false);
        let mut lent_by_field = Vec::new();
        for (operand, usage) in all {
            if usage == Usage::Value {
                let first_site = self.flow.sites.len();
                let outer = std::mem::replace(
                    &mut self.in_probe,
                    receiver.is_some() && marks::is_closure(operand),
                );
                self.value(operand);
                self.in_probe = outer;
                let Some(Mark::Closure(id)) =
                    Mark::of(operand).filter(|_| marks::is_closure(operand))
                else {
                    // A variable that is only passed on can change nothing but a field, by its `DerefMut`.
                    let is_passed = matches!(Mark::of(operand), Some(Mark::Site(_)));
                    may_repoint |= self.flow.sites[first_site..].iter().any(|used| {
                        let exposed = if is_passed { &lent_by_field } else { &lent };
                        used.how != How::Look && !used.is_shared && exposed.contains(&used.var)
                            || (used.how == How::Assign || used.in_macro)
                                && taken.contains(&used.var)
                    });
                    let written = self.flow.sites[first_site..].iter();
                    for used in written.filter(|used| used.how == How::Assign && receiver.is_some())
                    {
                        self.flow.apart.extend(taken.iter().map(|&var| (var, used.var)));
                    }
                    continue;
                };
                let moves = marks::is_move(marks::inside(operand).swap_remove(0));
                let captures = self.flow.captures[id].iter().map(|capture| capture.var);
                if moves { &mut taken } else { &mut lent }.extend(captures);
                let parts = self.flow.sites[first_site..].iter().filter(|used| {
                    let is_whole =
                        used.path.is_empty() && !used.how.is_partial() && used.how != How::Call;
                    !moves && (used.doubtful || used.is_indexed || !is_whole)
                });
                lent_by_field.extend(parts.map(|used| used.var));
                let captured = self.flow.captures[id]
                    .iter()
                    .map(|capture| capture.var)
                    .filter(|&var| self.is_tracked(var));
                let forced: Vec<_> = captured.filter_map(|var| Some((receiver?, var))).collect();
                self.flow.forced_with.extend(forced);
                continue;
            }
            let var = self.enter(operand);
            self.by = by;
            match usage {
                // The address is in use until the last operand has been evaluated.
                Usage::Brief => {
                    self.find(var);
                    later.push((operand, var));
                }
                Usage::Borrow => {
                    let site = self.touch(operand, var, How::Borrow);
                    site.into_iter().for_each(|site| self.flow.sites[site].is_shared = is_shared);
                }
                Usage::Target => _ = self.touch(operand, var, How::Assign),
                Usage::Base => self
                    .touch(operand, var, How::Update)
                    .into_iter()
                    .for_each(|site| self.flow.sites[site].taker = update.clone()),
                Usage::Receiver | Usage::Value => {
                    let Some(site) = self.touch(operand, var, How::Call) else { continue };
                    self.note_receiver(site);
                    self.flow.sites[site].has_closure = has_closure;
                    receiver = Some(site).filter(|&site| self.flow.sites[site].how == How::Call);
                }
            }
        }
        // A probe would read a receiver that is `Copy` after the arguments, which may change it. It
        // would also make a closure after them, and give no signature to one in braces.
        if let Some([call, arguments @ ..]) = receiver.map(|site| &mut self.flow.sites[site..]) {
            let mut own = arguments.iter().filter(|used| used.var == call.var).peekable();
            call.is_used_by_argument = own.peek().is_some();
            let overlaps = own.any(|used| places::overlap(&used.path, &call.path));
            if count > PROBED_OPERANDS || may_repoint || needs_signature || overlaps {
                call.how = How::Borrow;
            }
        }
        // A probe that does not move its receiver keeps the address until the call.
        if let Some(call) = receiver.map(|site| &self.flow.sites[site])
            && call.how == How::Call
            && call.node.is_some()
        {
            self.site(call.var, call.path.clone(), How::Read);
        }
        for (operand, var) in later {
            self.touch(operand, var, How::Look);
        }
    }

    fn bound(&mut self, call: &mut Expr) {
        self.by = (self.body.origin(call), false);
        let receiver = operands(call, self.body).swap_remove(0).0;
        if let Some(site) = self.place(receiver, How::Bind) {
            self.force(self.flow.sites[site].var);
            self.note_receiver(site);
        }
    }

    fn note_receiver(&mut self, site: usize) {
        let Site { var, mention, .. } = self.flow.sites[site];
        if self.body.children().any(|child| self.scope.contains(&child)) {
            self.flow.beside_children.insert(site);
        }
        if self.body.late_receivers.contains(&mention) {
            self.flow.sites[site].how = How::Borrow;
            self.force(var);
        } else if self.body.vars[var].kind == Kind::Temporary {
            let younger = self.scope.iter().skip_while(|&&other| other != var).skip(1);
            self.flow.outlasted.extend(younger.map(|&other| (site, other)));
        }
    }

    pub(super) fn block(&mut self, block: &mut syn::Block) {
        let outer = self.add_items(block.stmts.iter().filter_map(|stmt| match stmt {
            syn::Stmt::Item(item) => Some(item),
            _ => None,
        }));
        let may_declare = |stmt: &syn::Stmt| matches!(stmt, syn::Stmt::Expr(expr, _) if self.body.may_declare_item(expr));
        let is_near = self.near_macro || block.stmts.iter().any(may_declare);
        let was_near = std::mem::replace(&mut self.near_macro, is_near);
        for stmt in &mut block.stmts {
            match stmt {
                syn::Stmt::Local(syn::Local { pat, init: Some(init), .. }) => {
                    let failed = self.binding(pat, &mut init.expr);
                    if let Some((_, otherwise)) = &mut init.diverge {
                        let passed = std::mem::replace(&mut self.reach, failed);
                        self.value(otherwise);
                        self.reach = passed;
                    }
                }
                syn::Stmt::Expr(expr, _) => self.value(expr),
                _ => {}
            }
        }
        self.near_macro = was_near;
        self.items.truncate(outer);
    }
}

/// Whether an argument is a block that ends in a closure, which looks into a parameter that has no type.
fn needs_signature(argument: &mut Expr) -> bool {
    let Expr::Block(e) = argument else { return false };
    let Some(syn::Stmt::Expr(tail, None)) = e.block.stmts.last_mut() else { return false };
    let (Some(Mark::Closure(_)), [Expr::Closure(closure)]) =
        (Mark::of(tail), &mut marks::inside(tail)[..])
    else {
        return false;
    };
    let untyped = closure.inputs.iter_mut().filter(|input| !matches!(input, syn::Pat::Type(_)));
    let untyped = Vec::from_iter(untyped.flat_map(bindings).map(|binding| Mark::Var(binding.var)));
    let looks_into = |part: &Expr| {
        let (Expr::MethodCall(syn::ExprMethodCall { receiver: base, .. })
        | Expr::Field(syn::ExprField { base, .. })) = part
        else {
            return false;
        };
        Mark::of(base).is_some_and(|mark| untyped.contains(&mark))
    };
    marks::any(|finder| finder.visit_expr_mut(&mut closure.body), looks_into)
}
