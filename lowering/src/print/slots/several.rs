//! In a large machine, gives the values that an arm does not use one guard between them.
//!
//! ```text
//! let a = &frame.own(a_slot); let b = ..; let c = ..;   =>   let a_and_others = &frame.own_all(&[1, 2, 3]);
//! ```

use super::Emitter;
use crate::ir::Stmt;
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::passes::storage::Home;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::collections::{HashMap, HashSet};
use std::iter::Peekable;

/// Fewer values than this keep a guard each.
const FEWEST: usize = 3;

/// What an arm does with the values that it takes over.
#[derive(Default)]
pub struct Several {
    used: HashSet<VarId>,
    /// By value, the guard that it shares.
    guards: HashMap<VarId, Ident>,
}

impl Emitter<'_, '_> {
    pub(super) fn several(&self) -> Several {
        let sites = self.analysis.flow.sites.iter().filter(|site| site.arm == self.arm);
        Several { used: sites.map(|site| site.var).collect(), guards: HashMap::new() }
    }

    /// Whether the arm does nothing with a value but keep it or drop it whole.
    fn is_unused(&self, var: VarId) -> bool {
        let (flow, body, storage) =
            (&self.analysis.flow, &self.analysis.body, &self.analysis.storage);
        self.is_large
            && body.vars[var].kind == Kind::Named
            && !self.several.used.contains(&var)
            && !storage.mentions(self.arm, var)
            && storage.home_on_entry(self.arm, var, flow, body) == Home::Slot
            && storage.slot(var).is_some_and(|slot| slot.flag.is_none())
            && flow.surely_full(var, flow.entries[self.arm].0)
            && !self.stood_in.contains(&var)
            && !self.has_parts(var)
    }

    /// Takes over the unused values that the next statements reopen.
    pub(super) fn reopen_unused(
        &mut self,
        stmts: &mut Peekable<impl Iterator<Item = Stmt>>,
    ) -> TokenStream {
        let mut vars = Vec::new();
        while let Some(Stmt::Reopen(var)) =
            stmts.next_if(|stmt| matches!(stmt, Stmt::Reopen(var) if self.is_unused(*var)))
        {
            vars.push(var);
        }
        let unseen = vars.iter().map(|&var| self.name_of(var));
        let unseen = TokenStream::from_iter(unseen);
        if vars.len() < FEWEST {
            return vars.into_iter().map(|var| self.reopen(var)).chain([unseen]).collect();
        }
        let (frame, guard) = (&self.names.frame, self.token_for(vars[0], "and_others"));
        let slots = Vec::from_iter(vars.iter().map(|&var| self.slot_number(var)));
        self.several.guards.extend(vars.into_iter().map(|var| (var, guard.clone())));
        quote!(let #guard = &#frame.own_all(&[#(#slots),*]); #unseen)
    }

    /// The guards of some values, each once and with one of its values.
    pub(super) fn guards(&self, vars: Vec<VarId>) -> Vec<(&Ident, VarId)> {
        let (mut guards, mut last_shared) = (Vec::new(), None);
        for var in vars {
            match self.several.guards.get(&var) {
                None => guards.push((&self.names.handles[var], var)),
                Some(guard) if last_shared.replace(guard) != Some(guard) => {
                    guards.push((guard, var))
                }
                Some(_) => {}
            }
        }
        guards
    }
}
