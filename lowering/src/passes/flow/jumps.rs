//! Builds the graph of loops, and of the jumps out of them.

use super::Event;
use super::walk::Walker;
use crate::syntax::flips;
use crate::syntax::tokens::{each_list, hygiene, is_punct, unraw};
use proc_macro2::Span;
use syn::Lifetime;

impl Walker<'_, '_> {
    pub(super) fn looping(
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

    pub(super) fn jump(&mut self, label: Option<&Lifetime>, again: bool) {
        let options = self.body.options;
        let key =
            |label: &Lifetime| (unraw(&label.ident), options.namespace_at(label.ident.span()));
        let named = |target: &super::walk::Target, label| {
            target.label.as_ref().is_some_and(|own| key(own) == key(label))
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

    /// A macro may leave or repeat the loop that it is in, and any that has a label of the user's. That is
    /// likely if it is given a label, or the body defines a macro.
    pub(super) fn hidden_jumps(&mut self, id: usize) {
        let call = &self.body.macros[id];
        let (is_foreign, mut labels) = (call.foreign, self.body.names.has("macro_rules"));
        each_list(call.original.tokens.clone(), &mut |list| {
            labels |= list.iter().any(|token| is_punct(Some(token), '\''));
        });
        let innermost = self.targets.iter().rposition(|target| target.head.is_some());
        for index in 0..self.targets.len() {
            let is_evident = labels || Some(index) == innermost;
            let is_users =
                |label: &Lifetime| hygiene(label.ident.span()) != hygiene(Span::mixed_site());
            let may_jump = is_evident || self.targets[index].label.as_ref().is_some_and(is_users);
            for again in
                [false, true].into_iter().filter(|_| flips::decide(flips::Kind::Jump, may_jump))
            {
                let stays = self.reach.clone();
                if !(is_foreign && is_evident) {
                    self.node(Event::Unlikely);
                }
                self.jump_to(index, again);
                self.reach = stays;
            }
        }
    }

    fn jump_to(&mut self, index: usize, again: bool) {
        self.note_jump(index);
        self.leave(self.targets[index].depth);
        match self.targets[index].head {
            Some(head) if flips::decide(flips::Kind::Jump, again) => self.lead_to(head),
            _ => self.targets[index].breaks.append(&mut self.reach),
        }
    }
}
