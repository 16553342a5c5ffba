//! Says why a state holds a value, and what cancellation does with it.

use super::paths::{Keeper, Paths};
use super::text::{extent, text};
use crate::body::Kind;
use crate::emit::Naming;
use crate::flow::{Fact, How, Site};
use crate::lower::Analysis;
use crate::marks::VarId;
use crate::model::{Answer, Held, OnCancel, Reason};
use crate::residence::idle;
use crate::tokens::unraw;

pub struct Values<'a> {
    analysis: &'a Analysis<'a>,
    names: &'a Naming,
    /// By variable, the uses written in the source that may borrow it.
    borrows: Vec<Vec<Borrow<'a>>>,
}

#[derive(Clone)]
struct Borrow<'a> {
    site: &'a Site,
    by: String,
    keeper: Option<&'a Keeper>,
}

impl<'a> Values<'a> {
    pub fn new(analysis: &'a Analysis<'a>, names: &'a Naming, paths: &'a Paths) -> Self {
        let mut borrows = vec![Vec::new(); analysis.body.vars.len()];
        for site in analysis.flow.sites.iter().filter(|site| site.node.is_some()) {
            if matches!(site.how, How::Borrow | How::Lend | How::Call | How::Bind)
                && let Some(by) = text(site.by.0)
            {
                let at = extent(site.by.0);
                let keeper = paths.loans.iter().find(|(loan, _)| *loan == at).map(|(_, by)| by);
                borrows[site.var].push(Borrow { site, by, keeper });
            }
        }
        Self { analysis, names, borrows }
    }

    /// A variable in a state, which waits at `node` and holds `all`.
    pub fn held(&self, var: VarId, state: usize, node: usize, all: &[VarId]) -> Held {
        let Analysis { flow, body, residence, .. } = self.analysis;
        let declared = &body.vars[var];
        let is_mailbox = state > 0 && body.points[state - 1].mailbox == Some(var);
        let is_live = is_mailbox || flow.live(var, node);
        let mut reasons = Vec::from_iter(is_live.then_some(Reason::UsedLater));
        if !is_mailbox && flow.may(Fact::Borrowed, var, node) {
            reasons.extend(self.borrow(var, state, node, all));
        }
        let owns = flow.may(Fact::Full, var, node) && declared.reference.is_none();
        if reasons.is_empty() || owns && !is_live {
            reasons.push(Reason::AwaitingDrop);
        }
        let on_cancel = match () {
            () if !owns => OnCancel::Nothing,
            () if flow.may(Fact::Empty, var, node) => OnCancel::DroppedUnlessMoved,
            () if flow.may_lack_part(var, node) => OnCancel::RestDropped,
            () => OnCancel::Dropped,
        };
        let is_idle =
            state > 0 && residence.slot(var).is_some_and(|s| idle(var, s.lingers, node, flow));
        let field =
            if declared.ident == "self" { &declared.ident } else { &self.names.handles[var] };
        // A temporary that the lowering made up has no source, and is placed at the await.
        let origin = match text(declared.origin) {
            None if state > 0 => body.points[state - 1].whole,
            _ => declared.origin,
        };
        Held {
            name: unraw(field),
            extent: extent(origin),
            text: text(declared.origin).filter(|_| declared.kind != Kind::Named),
            reasons,
            takes_room: if is_idle { Answer::DependsOnTypes } else { Answer::Yes },
            on_cancel,
        }
    }

    /// The borrow that is surely still there, or else the latest before the await point.
    fn borrow(&self, var: VarId, state: usize, node: usize, all: &[VarId]) -> Option<Reason> {
        let Analysis { flow, body, .. } = self.analysis;
        let is_kept = |borrow: &Borrow| match borrow.keeper {
            Some(Keeper::Future(awaiting)) => *awaiting == state,
            Some(Keeper::Variable(declared)) => all.iter().any(|&other| {
                let keeper = &body.vars[other];
                extent(keeper.origin) == *declared && !keeper.mutable && flow.live(other, node)
            }),
            None => false,
        };
        let borrow = self.borrows[var]
            .iter()
            .max_by_key(|borrow| (is_kept(borrow), borrow.site.node.filter(|&at| at < node)))?;
        // `&reference` is most often coerced to the reference itself.
        let surely = is_kept(borrow) && body.vars[var].reference.is_none();
        Some(Reason::Borrowed {
            by: borrow.by.clone(),
            line: borrow.site.by.0.start().line,
            surely,
        })
    }
}
