//! Builds the graph of an expression, in order of evaluation, and numbers its uses of variables.

use super::walk::Walker;
use super::{Capture, Event, How, Taker};
use crate::body::{Kind, MacroKind, Role};
use crate::marks::{self, Mark, VarId};
use crate::options::Edition;
use crate::patterns::{self, Takes, guarded, only_name, takes};
use crate::places::{self, Step, Usage, indices, is_lazy, is_place, operands};
use crate::signature::UNNAMED_PARAMETER;
use syn::spanned::Spanned;
use syn::{BinOp, Expr, Lifetime, Pat};

fn renumber(expr: &mut Expr, mark: Mark) {
    let named = if let Expr::Call(call) = expr { &mut *call.func } else { expr };
    if let Some(span) = marks::ident_of(named).map(syn::Ident::span) {
        *named = mark.expr(span);
    }
}

impl Walker<'_, '_> {
    /// Walks what a place evaluates, and returns its variable, if it starts at one.
    fn enter(&mut self, place: &mut Expr) -> Option<VarId> {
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
        indices(place).into_iter().for_each(|index| self.value(index));
        var
    }

    /// Records the use of a place that has been entered.
    fn touch(&mut self, place: &mut Expr, var: Option<VarId>, how: How) -> Option<usize> {
        let (var, (path, indexed)) = (var?, places::steps(place));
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
        let root = places::root(place);
        self.flow.sites[site].span = marks::ident_of(root).map_or(self.by.0, syn::Ident::span);
        let is_temp = Mark::of(root) == Some(Mark::Temp);
        renumber(if is_temp { marks::inside(root).swap_remove(0) } else { root }, Mark::Site(site));
        Some(site)
    }

    fn place(&mut self, place: &mut Expr, how: How) -> Option<usize> {
        let var = self.enter(place);
        self.touch(place, var, how)
    }

    /// Code that never runs only names variables.
    pub fn ghost(&mut self, expr: &mut Expr) {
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
            _ => self.operands(expr),
        }
    }

    fn operands(&mut self, expr: &mut Expr) {
        let by = (self.body.origin(expr), matches!(expr, Expr::Reference(_) | Expr::RawAddr(_)));
        let update = match expr {
            Expr::Struct(e) if e.rest.is_some() => Some(Taker::Update(
                e.path.clone(),
                e.fields.iter().map(|field| field.member.clone()).collect(),
            )),
            _ => None,
        };
        let mut all = operands(expr, self.body);
        let has_closure = all.iter_mut().any(|(operand, _)| marks::is_closure(operand));
        let (mut receiver, mut later) = (None, Vec::new());
        for (operand, usage) in all {
            if usage == Usage::Value {
                let outer = std::mem::replace(
                    &mut self.in_probe,
                    receiver.is_some() && marks::is_closure(operand),
                );
                self.value(operand);
                self.in_probe = outer;
                let Some(Mark::Closure(id)) =
                    Mark::of(operand).filter(|_| marks::is_closure(operand))
                else {
                    continue;
                };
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
                Usage::Brief => later.push((operand, var)),
                Usage::Borrow => _ = self.touch(operand, var, How::Borrow),
                Usage::Target => _ = self.touch(operand, var, How::Assign),
                Usage::Base => self
                    .touch(operand, var, How::Update)
                    .into_iter()
                    .for_each(|site| self.flow.sites[site].taker = update.clone()),
                Usage::Receiver | Usage::Value => {
                    // A call on a field is written twice, which a closure cannot be.
                    let how = if has_closure && !places::steps(operand).0.is_empty() {
                        How::Borrow
                    } else {
                        How::Call
                    };
                    receiver = self.touch(operand, var, how);
                    receiver
                        .into_iter()
                        .for_each(|site| self.flow.sites[site].has_closure = has_closure);
                }
            }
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
        }
    }

    fn block(&mut self, block: &mut syn::Block) {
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
    }

    /// `let pat = value`. Returns where control is if the pattern fails.
    pub fn binding(&mut self, pat: &mut Pat, value: &mut Expr) -> Vec<usize> {
        if only_name(pat).is_some() {
            self.value(value);
            return self.reach.clone();
        }
        let site = self.scrutinee(value);
        self.arm(site, pat)
    }

    pub fn scrutinee(&mut self, scrutinee: &mut Expr) -> Option<usize> {
        self.by = (self.body.origin(scrutinee), false);
        self.place(scrutinee, How::Read)
    }

    /// Tries a pattern and its guard. Returns where control is if either fails.
    pub fn arm(&mut self, scrutinee: Option<usize>, pat: &mut Pat) -> Vec<usize> {
        let (pat, guard) = guarded(pat);
        let has_guard = guard.is_some();
        let tested = scrutinee
            .map(|site| &self.flow.sites[site])
            .map(|site| (site.var, site.path.clone(), site.how == How::Read));
        if let Some((var, path, _)) = &tested {
            let is_behind_reference = self.body.vars[*var].reference.is_some() && !path.is_empty();
            self.by = (if self.body.options.origins { pat.span() } else { self.by.0 }, true);
            self.site(
                *var,
                path.clone(),
                if patterns::borrows(pat) && !is_behind_reference { How::Lend } else { How::Read },
            );
        }
        let mut failed = self.reach.clone();
        failed.extend(guard.into_iter().flat_map(|guard| self.condition(guard)));
        let Some(((var, path, movable), scrutinee)) = tested.zip(scrutinee) else { return failed };
        let movable = movable
            && (self.body.vars[var].reference.is_none()
                || path.is_empty() && only_name(pat).is_some());
        // Once a pattern moves out of an array, rustc drops its elements in another order on some
        // paths. In its slot, such a move fails to compile.
        // That cannot show in an unnamed array that is taken apart at once.
        let is_unnamed = self.body.vars[var].kind != Kind::Named
            || self.body.vars[var].ident.to_string().starts_with(UNNAMED_PARAMETER);
        let splits_array = movable
            && !(is_unnamed && !has_guard && takes(pat) == Takes::All)
            && patterns::contains(pat, &|part| {
                matches!(part, Pat::Slice(_)) && patterns::may_move(part)
            });
        if splits_array {
            self.force(var);
        }
        let how = match takes(pat) {
            _ if splits_array => None,
            Takes::All if movable && path.is_empty() => Some(How::MatchAll),
            Takes::All | Takes::Parts if movable && patterns::may_move(pat) => {
                Some(How::MatchParts)
            }
            _ => None,
        };
        let site = how.map(|how| self.site(var, path, how));
        if let Some(site) = site {
            self.flow.sites[site].taker = Some(Taker::Pattern(Box::new(pat.clone())));
        }
        self.flow.sites[scrutinee].patterns.push(site);
        failed
    }

    /// Leaves control where the condition holds, and returns where it does not.
    pub fn condition(&mut self, condition: &mut Expr) -> Vec<usize> {
        match condition {
            Expr::Let(e) => {
                let site = self.scrutinee(&mut e.expr);
                self.arm(site, &mut e.pat)
            }
            Expr::Binary(e) if matches!(e.op, BinOp::And(_)) => {
                [self.condition(&mut e.left), self.condition(&mut e.right)].concat()
            }
            Expr::Binary(e) if matches!(e.op, BinOp::Or(_)) => {
                let failed = self.condition(&mut e.left);
                let passed = std::mem::replace(&mut self.reach, failed);
                let failed = self.condition(&mut e.right);
                self.reach.extend(passed);
                failed
            }
            _ => {
                self.value(condition);
                self.reach.clone()
            }
        }
    }

    fn either(&mut self, condition: &mut Expr) {
        let failed = self.condition(condition);
        self.reach.extend(failed);
        self.merge();
    }

    /// Keeps the list of ways here short.
    fn merge(&mut self) {
        if self.reach.len() > 1 {
            self.node(Event::Nothing);
        }
    }

    fn looping(
        &mut self,
        label: &Option<syn::Label>,
        body: &mut syn::Block,
        test: impl FnOnce(&mut Self) -> Vec<usize>,
    ) {
        let head = self.node(Event::Nothing);
        self.targeted(label.as_ref().map(|label| label.name.clone()), Some(head), |this| {
            let done = test(this);
            this.block(body);
            this.lead_to(head);
            this.reach = done;
        });
    }

    fn jump(&mut self, label: Option<&Lifetime>, again: bool) {
        let context = |label: &Lifetime| crate::tokens::hygiene(label.ident.span());
        let named = |target: &super::walk::Target, label| {
            target.label.as_ref().is_some_and(|own| own == label && context(own) == context(label))
        };
        // A jump in the input of a macro may belong to a loop that the macro hides.
        let Some(index) = self
            .targets
            .iter()
            .rposition(|target| label.map_or(target.head.is_some(), |label| named(target, label)))
        else {
            return;
        };
        if self.foreign.is_some_and(|outside| index < outside) && label.is_none() {
            let stays = self.reach.clone();
            self.jump_to(index, again);
            return self.reach = stays;
        }
        self.jump_to(index, again);
    }

    /// A macro may leave or repeat the loop that it is in, and any whose label it is given.
    fn hidden_jumps(&mut self, id: usize) {
        let labels = self.body.macros[id].original.tokens.to_string().contains('\'');
        let innermost = self.targets.iter().rposition(|target| target.head.is_some());
        for index in (0..self.targets.len()).filter(|&index| labels || Some(index) == innermost) {
            for again in [false, true] {
                let stays = self.reach.clone();
                self.jump_to(index, again);
                self.reach = stays;
            }
        }
    }

    fn jump_to(&mut self, index: usize, again: bool) {
        self.leave(self.targets[index].depth);
        match self.targets[index].head {
            Some(head) if again => self.lead_to(head),
            _ => self.targets[index].breaks.append(&mut self.reach),
        }
    }

    fn closure(&mut self, id: usize, marked: &mut Expr) {
        let by = (self.body.origin(marked), false);
        let outer = (std::mem::take(&mut self.reach), std::mem::take(&mut self.targets));
        self.closures.push((self.body.closures[id], Vec::new()));
        let moves = match marks::inside(marked).swap_remove(0) {
            Expr::Closure(closure) => (self.value(&mut closure.body), closure.capture.is_some()).1,
            Expr::Async(block) => (self.block(&mut block.block), block.capture.is_some()).1,
            _ => unreachable!("the mark wraps a closure"),
        };
        (self.reach, self.targets, self.by) = (outer.0, outer.1, by);
        let mut captures: Vec<Capture> = Vec::new();
        for site in self.closures.pop().into_iter().flat_map(|(_, uses)| uses) {
            let var = self.flow.sites[site].var;
            match captures.iter_mut().find(|capture| capture.var == var) {
                Some(capture) => capture.uses.push(site),
                None => captures.push(Capture {
                    var,
                    taken: None,
                    uses: vec![site],
                    by_field: false,
                    called: false,
                }),
            }
        }
        for capture in &mut captures {
            self.capture(capture, moves, self.body.late_closures.contains(&id));
        }
        // rustc can be asked about one such variable, unless the closure needs a signature.
        let has_parameters = matches!(&marks::inside(marked)[..], [Expr::Closure(closure)] if !closure.inputs.is_empty());
        let tracked = self.closures.is_empty()
            && self.child.is_none()
            && captures.iter().all(|capture| self.is_tracked(capture.var));
        let asked = captures
            .iter()
            .rposition(|capture| capture.called)
            .filter(|_| tracked && !has_parameters && !self.in_probe);
        captures
            .iter_mut()
            .enumerate()
            .for_each(|(index, capture)| capture.called = Some(index) == asked);
        if let Some(asked) = asked {
            let site = self.site(captures[asked].var, Vec::new(), How::Call);
            (self.flow.sites[site].has_closure, captures[asked].taken) = (true, Some(site));
            self.flow.forced_with.extend(captures.iter().map(|capture| (site, capture.var)));
        }
        renumber(marked, Mark::Closure(self.flow.captures.len()));
        self.flow.captures.push(captures);
        self.flow.closures.push(id);
    }

    fn capture(&mut self, capture: &mut Capture, moves: bool, late: bool) {
        let uses: Vec<(Vec<Step>, How)> = capture
            .uses
            .iter()
            .map(|&site| (self.flow.sites[site].path.clone(), self.flow.sites[site].how))
            .collect();
        let is_reference = self.body.vars[capture.var].reference.is_some();
        let is_partial = |how| {
            matches!(how, How::Read | How::Lend | How::MatchAll | How::MatchParts | How::Update)
        };
        if moves {
            let whole = uses.iter().any(|(path, how)| {
                path.first().map_or(!is_partial(*how), |step| *step == Step::Deref)
            });
            capture.by_field =
                !whole && !is_reference && self.body.options.edition > Edition::E2018;
            capture.taken = Some(self.site(capture.var, Vec::new(), How::Move));
            return;
        }
        for (path, how) in &uses {
            self.site(
                capture.var,
                path.clone(),
                if is_partial(*how) { How::Lend } else { How::Borrow },
            );
        }
        let on_whole = |wanted| uses.iter().any(|(path, how)| path.is_empty() && *how == wanted);
        if !late && !is_reference && on_whole(How::Move) {
            capture.taken = Some(self.site(capture.var, Vec::new(), How::Move));
        }
        capture.called = !late && !is_reference && capture.taken.is_none() && on_whole(How::Call);
    }

    fn macro_call(&mut self, id: usize, call: &mut Expr) {
        let (kind, child) = (self.body.macros[id].kind, self.body.macros[id].child);
        if child.is_none() && matches!(kind, MacroKind::Opened { .. } | MacroKind::Pin) {
            return self.operands(call);
        }
        let by = (self.body.origin(call), false);
        let (first_site, outer_child) = (self.flow.sites.len(), self.child);
        if let Some((future, mailbox)) = child {
            for var in [mailbox, future] {
                self.site(var, Vec::new(), How::Assign);
                self.site(var, Vec::new(), How::Borrow);
                self.force(var);
            }
            self.child = Some(self.body.macros[id].first_var);
        }
        let (outer_foreign, foreign) = (self.foreign, self.body.macros[id].foreign);
        self.foreign = foreign.then_some(self.targets.len()).or(outer_foreign);
        // Any of the arguments may be evaluated, in any order.
        self.merge();
        let (start, mut ends) = (self.reach.clone(), self.reach.clone());
        for (argument, role) in
            marks::inside(call).into_iter().zip(self.body.macros[id].roles.clone())
        {
            (self.reach, self.by) = (start.clone(), by);
            match role {
                Role::Value | Role::Selected { borrowed: false } => self.value(argument),
                Role::Formatted | Role::Shown | Role::Count if kind == MacroKind::Tidy => {
                    _ = self.place(argument, How::Look)
                }
                _ => _ = self.place(argument, How::Borrow),
            }
            ends.append(&mut self.reach);
        }
        (self.reach, self.by, self.child) = (ends, by, outer_child);
        self.foreign = outer_foreign;
        if foreign {
            self.merge();
            self.hidden_jumps(id);
        }
        let first_var = self.body.macros[id].first_var;
        let mut mentioned: Vec<VarId> = self.flow.sites[first_site..]
            .iter()
            .map(|site| site.var)
            .filter(|&var| var < first_var)
            .collect();
        mentioned.sort_unstable();
        mentioned.dedup();
        for var in mentioned.into_iter().filter(|_| self.closures.is_empty()).collect::<Vec<_>>() {
            self.site(var, Vec::new(), if child.is_some() { How::Lend } else { How::Read });
            if child.is_some() {
                self.force(var);
            }
        }
    }
}
