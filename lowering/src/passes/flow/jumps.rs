//! Builds the graph of loops, and of the jumps out of them.

use super::Event;
use super::walk::Walker;
use crate::syntax::flips;
use crate::syntax::tokens::{each_list, is_punct, unraw};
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

    /// A macro may leave or repeat the loop that it is in, and any whose label it is given. One
    /// that the body defines can name any label.
    pub(super) fn hidden_jumps(&mut self, id: usize) {
        let call = &self.body.macros[id];
        let (is_likely, mut labels) = (call.foreign, self.body.names.has("macro_rules"));
        each_list(call.original.tokens.clone(), &mut |list| {
            labels |= list.iter().any(|token| is_punct(Some(token), '\''));
        });
        let innermost = self.targets.iter().rposition(|target| target.head.is_some());
        for index in (0..self.targets.len())
            .filter(|&index| flips::decide(flips::Kind::Jump, labels || Some(index) == innermost))
        {
            for again in [false, true] {
                let stays = self.reach.clone();
                if !is_likely {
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
