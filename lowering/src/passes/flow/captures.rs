//! Finds what a closure or an async block captures.

use super::expressions::renumber;
use super::walk::Walker;
use super::{Capture, How, Taker};
use crate::ir::marks::{self, Mark};
use crate::ir::places::Step;
use crate::syntax::options::Edition;
use syn::Expr;

impl Walker<'_, '_> {
    pub(super) fn closure(&mut self, id: usize, marked: &mut Expr) {
        let by = (self.body.origin(marked), false);
        let outer = (std::mem::take(&mut self.reach), std::mem::take(&mut self.targets));
        let first_site = self.flow.sites.len();
        self.closures.push((self.body.closures[id], Vec::new()));
        let edition = self
            .body
            .options
            .edition_at(marks::closure_start(marks::inside(marked).swap_remove(0)));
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
        let end = self.flow.sites.len();
        self.require_one_rule(marks::inside(marked).swap_remove(0), &captures);
        for capture in &mut captures {
            // A `move` closure takes the fields that the closures in it use, and no more.
            if moves {
                let is_written = |site: &usize| {
                    self.flow.sites[*site].var == capture.var && !self.capturing.contains(site)
                };
                capture.uses = (first_site..end).filter(is_written).collect();
            }
            self.capture(capture, moves, edition, self.body.late_closures.contains(&id));
        }
        self.capturing.extend(end..self.flow.sites.len());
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

    /// Before edition 2021 a closure captures variables whole. rustc asks the span of the closure, which
    /// it joins from the first token and the braces at its end.
    fn require_one_rule(&mut self, closure: &Expr, captures: &[Capture]) {
        let block = match closure {
            Expr::Closure(e) if let Expr::Block(body) = &*e.body => &body.block,
            Expr::Async(e) => &e.block,
            _ => return,
        };
        let ends = [marks::closure_start(closure), block.brace_token.span.close()];
        let [first, last] = ends.map(|end| self.body.options.edition_at(end) == Edition::E2018);
        let mut uses =
            captures.iter().flat_map(|capture| &capture.uses).map(|&site| &self.flow.sites[site]);
        if first != last && uses.any(|site| !site.path.is_empty() || site.how.is_partial()) {
            let message = "#[explicit_fsm] cannot tell what this captures, as a macro joined it from tokens of two editions: bind the parts that it uses with `let` first";
            self.body.refuse(ends[0], message);
        }
    }

    fn capture(&mut self, capture: &mut Capture, moves: bool, edition: Edition, late: bool) {
        let uses = capture.uses.iter().map(|&site| &self.flow.sites[site]);
        let uses: Vec<_> = uses.map(|site| (site.path.clone(), site.how, site.doubtful)).collect();
        let sure = || uses.iter().filter(|(.., doubtful)| !doubtful);
        let is_reference = self.body.vars[capture.var].reference.is_some();
        if moves {
            let whole = sure().any(|(path, how, _)| {
                edition == Edition::E2018
                    || !how.is_partial() && path.first().is_none_or(|step| *step == Step::Deref)
            });
            capture.by_field = !whole && !is_reference;
            let in_parts = capture.by_field && sure().count() == uses.len();
            let taken =
                self.site(capture.var, Vec::new(), if in_parts { How::Update } else { How::Move });
            self.flow.sites[taken].taker = in_parts.then(|| Taker::Closure(capture.uses.clone()));
            (capture.taken, self.flow.sites[taken].doubtful) = (Some(taken), capture.by_field);
            return;
        }
        // An enclosing closure must know of the macro too.
        let in_macro = !self.closures.is_empty()
            && capture.uses.iter().any(|&site| self.flow.sites[site].in_macro);
        for (path, how, doubtful) in &uses {
            let how = if how.is_partial() { How::Lend } else { How::Borrow };
            let site = self.site(capture.var, path.clone(), how);
            let site = &mut self.flow.sites[site];
            (site.doubtful, site.in_macro) = (*doubtful, in_macro);
        }
        // A macro may put it in a `move` closure. Emitting can rule that out only if it is lent.
        let is_sure = sure().count() == uses.len();
        let on_whole =
            |wanted| is_sure && uses.iter().any(|(path, how, _)| path.is_empty() && *how == wanted);
        if !late && !is_reference && on_whole(How::Move) {
            capture.taken = Some(self.site(capture.var, Vec::new(), How::Move));
        }
        capture.called = !late && !is_reference && capture.taken.is_none() && on_whole(How::Call);
    }
}
