//! Says where the checked copy gives up a held value.

use super::Checker;
use crate::ir::Entry;
use crate::ir::ids::{PointId, VarId};
use crate::passes::Analysis;
use crate::passes::flow::{How, Site};
use crate::passes::overlap::{Place, Region, Stay};
use crate::passes::storage::{Home, Lingers, gives_field, idle};
use crate::print::alike::at;
use proc_macro2::{Ident, TokenStream};
use std::collections::{HashMap, HashSet};

/// What is claimed of a value whose bytes are used for something else.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// Nothing uses it. Whether it keeps its bytes depends on its type.
    Unused,
    /// Nothing borrows it either.
    Unborrowed,
    /// It is not dropped either.
    Vacant,
}

#[derive(Default)]
pub struct Vacancies {
    /// By written variable and overwritten one.
    overlaps: HashMap<(VarId, VarId), Claim>,
    /// The variables in scope, oldest first.
    pub scope: Vec<VarId>,
    /// What rustc has been asked to confirm of each variable since it was last mentioned.
    confirmed: HashMap<VarId, Claim>,
    /// The variables that are in scope at some await point.
    at_awaits: HashSet<VarId>,
}

/// Whether a variable that loses its room at its last use is claimed never to have been borrowed.
/// One that is moved instead needs no claim, and a field may be a reborrow through `Deref`.
fn is_never_borrowed(var: VarId, analysis: &Analysis) -> bool {
    let lingers = analysis.storage.slot(var).map(|slot| slot.lingers);
    matches!(lingers, Some(Lingers::UnlessCopy | Lingers::UnlessPrimitive))
        && !gives_field(var, &analysis.flow)
}

impl Vacancies {
    pub fn of(regions: &[Region; 2], analysis: &Analysis) -> Self {
        let slots = &analysis.storage.slots;
        let unborrowed = Vec::from_iter(slots.iter().map(|s| is_never_borrowed(s.var, analysis)));
        let mut overlaps = HashMap::new();
        let mut add = |written: Place, other: Place| {
            let claim = match other.stay {
                Stay::Only | Stay::Long => Claim::Vacant,
                Stay::Short if unborrowed[other.slot] => Claim::Unborrowed,
                Stay::Short => Claim::Unused,
            };
            if written.slot != other.slot {
                let known = overlaps.entry((slots[written.slot].var, slots[other.slot].var));
                known.and_modify(|known: &mut Claim| *known = claim.max(*known)).or_insert(claim);
            }
        };
        for region in regions {
            region.overlaps(&mut |a, b| (add(a, b), add(b, a)).1);
        }
        let waits = analysis.flow.exits.iter().filter(|exit| matches!(exit.to, Entry::Point(_)));
        let at_awaits = waits.flat_map(|exit| exit.scope.iter().copied()).collect();
        Self { overlaps, at_awaits, ..Self::default() }
    }

    /// A variable comes into scope without a value.
    pub fn declare(&mut self, var: VarId) {
        self.scope.push(var);
        self.confirmed.insert(var, Claim::Vacant);
    }

    pub fn mention(&mut self, var: VarId) {
        self.confirmed.remove(&var);
    }

    /// Before code that a later part of it may lead back to.
    pub fn forget(&mut self) {
        self.confirmed.clear();
    }
}

impl Checker<'_, '_> {
    /// Writes code that may be skipped or left early, and whose variables end with it.
    pub(super) fn conditionally<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (scope, before) = (self.vacancies.scope.clone(), self.vacancies.confirmed.clone());
        let mentions = std::mem::take(&mut self.mentions);
        let written = write(self);
        (self.vacancies.scope, self.vacancies.confirmed) = (scope, before);
        self.mentions.iter().for_each(|&var| self.vacancies.mention(var));
        self.mentions.extend(mentions);
        written
    }

    /// Gives up what shares bytes with a variable that has just been written.
    pub(super) fn overwritten_by(&mut self, written: VarId) -> TokenStream {
        let Vacancies { overlaps, scope, .. } = &self.vacancies;
        let claim = |&var: &VarId| Some((var, *overlaps.get(&(written, var))?));
        let claims = scope.iter().rev().filter_map(claim).collect();
        self.claim(claims)
    }

    /// Gives up what the state of an await point does not hold.
    pub(super) fn left_at(&mut self, point: PointId) -> TokenStream {
        let analysis = self.analysis;
        let (node, held) = analysis.held_at(point);
        let claim = |&var: &VarId| {
            let is_idle = idle(var, analysis.storage.slot(var)?.lingers, node, &analysis.flow);
            match held.contains(&var) {
                true if is_idle && is_never_borrowed(var, analysis) => {
                    Some((var, Claim::Unborrowed))
                }
                true => is_idle.then_some((var, Claim::Unused)),
                false => Some((var, Claim::Vacant)),
            }
        };
        let claims = self.vacancies.scope.iter().rev().filter_map(claim).collect();
        let (moved, left) = (self.moved_after(point, &held), self.claim(claims));
        let on_stack = self.left_on_stack();
        quote::quote!(#moved #on_stack #left)
    }

    /// Confirms that what the arm of an await point moves out of its slot is whole and not borrowed.
    /// A reference may be moved while something borrows through it, and any copy may be a reborrow.
    fn moved_after(&self, point: PointId, held: &[VarId]) -> TokenStream {
        let Analysis { entries, storage, flow, body, .. } = self.analysis;
        let arm = entries.iter().position(|&entry| entry == Entry::Point(point));
        let is_moved = |&&var: &&VarId| {
            let is_copy = |site: &Site| site.var == var && site.how == How::Move && !site.last;
            arm.is_some_and(|arm| storage.home(arm, var) == Home::Stack)
                && self.vacancies.scope.contains(&var)
                && body.vars[var].reference.is_none()
                && !flow.sites.iter().any(is_copy)
        };
        let confirm = |&var: &VarId| {
            let name = self.unhidden(var);
            quote::quote_spanned!(at(body.vars[var].origin)=> let _ = &mut #name;)
        };
        held.iter().filter(is_moved).map(confirm).collect()
    }

    /// Ends the scope of temporaries.
    pub(super) fn ended(&mut self, vars: &[VarId]) -> TokenStream {
        let is_there = |var: &&VarId| {
            self.analysis.storage.index(**var).is_some() && self.vacancies.scope.contains(var)
        };
        let claims = vars.iter().rev().filter(is_there).map(|&var| (var, Claim::Vacant)).collect();
        self.vacancies.scope.retain(|var| !vars.contains(var));
        self.claim(claims)
    }

    fn claim(&mut self, claims: Vec<(VarId, Claim)>) -> TokenStream {
        let (fsm, mut written) = (&self.names.fsm, TokenStream::new());
        for (var, claim) in claims {
            if self.vacancies.confirmed.get(&var) >= Some(&claim) {
                continue;
            }
            self.vacancies.confirmed.insert(var, claim);
            let name = self.unhidden(var);
            // This copy makes a bound call after the await point, and so uses its receiver there.
            let binds = |site: &Site| site.var == var && site.how == How::Bind;
            let ends = claim == Claim::Vacant || !self.analysis.flow.sites.iter().any(binds);
            let token = (ends && self.is_held(var)).then(|| self.slot_token(var)).into_iter();
            let span = at(self.analysis.body.vars[var].origin);
            written.extend(match claim {
                Claim::Unused => quote::quote_spanned!(span=> #(#fsm::vacate!(#token);)*),
                // On the other path it drops where its scope ends, and needs what it borrows until then.
                Claim::Unborrowed => {
                    quote::quote_spanned!(span=> if false { #name = #fsm::type_only(); } #(#fsm::vacate!(#token);)*)
                }
                Claim::Vacant => quote::quote_spanned!(span=> #fsm::vacate!(#name #(, #token)*);),
            });
        }
        written
    }

    /// Whether a variable is ever given up.
    pub(super) fn is_tracked(&self, var: VarId) -> bool {
        self.analysis.storage.index(var).is_some() || self.vacancies.at_awaits.contains(&var)
    }

    fn alias(&self, var: VarId) -> Option<Ident> {
        let name = self.alias_name(var);
        (self.is_tracked(var) && !self.is_renamed(var)).then_some(name)
    }

    /// Follows the declaration of a variable that keeps its name. The macro means this variable
    /// even where another hides it. One that is renamed leaves its own name unusable.
    pub(super) fn define_alias(&self, var: VarId) -> TokenStream {
        let (alias, name) = (self.alias(var).into_iter(), self.name(var));
        let unseen = self.is_renamed(var).then(|| self.unseen(var));
        quote::quote!(#(macro_rules! #alias { () => { #name } })* #unseen)
    }

    pub(super) fn unseen(&self, var: VarId) -> TokenStream {
        let (fsm, place) = (&self.names.fsm, self.whole(var));
        self.names.unseen(
            var,
            quote::quote!(#fsm::type_only_of(&raw const #place)),
            &self.analysis.body,
        )
    }

    /// A variable in scope, hidden or not.
    pub(super) fn unhidden(&self, var: VarId) -> TokenStream {
        match self.alias(var) {
            Some(alias) => {
                let span = at(self.analysis.body.vars[var].origin);
                quote::quote_spanned!(span=> (#alias!()))
            }
            None => quote::ToTokens::into_token_stream(self.name(var)),
        }
    }

    /// Gives up the variables that lie on the stack of `poll`.
    fn left_on_stack(&mut self) -> TokenStream {
        let (fsm, mut written) = (&self.names.fsm, TokenStream::new());
        let mut receivers = HashSet::new();
        for call in self.bound.values() {
            crate::ir::marks::descend(&mut call.clone(), &mut |part| {
                receivers.extend(self.variable(part));
                true
            });
        }
        let scope = self.vacancies.scope.clone();
        for var in scope.into_iter().rev().filter(|&var| self.analysis.storage.index(var).is_none())
        {
            if !self.is_tracked(var) || self.vacancies.confirmed.contains_key(&var) {
                continue;
            }
            // The assignment would make a value that was only moved count against the auto traits.
            let looks = |site: &Site| site.var == var && site.how == How::Look;
            if self.analysis.body.vars[var].reference.is_none()
                && !self.analysis.flow.sites.iter().any(looks)
            {
                continue;
            }
            let name = self.unhidden(var);
            // This copy makes a bound call after the await point, and so needs its receiver there.
            if receivers.contains(&var) {
                written.extend(quote::quote!(#name = #fsm::anything!();));
            } else {
                written.extend(self.claim(vec![(var, Claim::Vacant)]));
            }
        }
        written
    }
}
