//! Macros that do more with their input than evaluate it. The lowering cannot see their definitions.

use super::jump::Output;
use super::scope::{Place, Until, Use};
use super::{Generator, Ty, Ty::*};

impl Generator {
    pub(super) fn macro_jump(&mut self) -> String {
        match (self.below(7), self.context.output) {
            (0, _) if self.can_jump() => {
                let jump = self.without_awaits(|g| g.path(Self::diverging_block).0);
                format!("when!(flip(), {jump});")
            }
            (1, Some(output)) => {
                let value = self.macro_input(|g| g.path(|g| g.output(output)).0);
                format!("return_if!(flip(), {value});")
            }
            (2, Some(Output::Result(_))) => {
                let (declaration, error) = self.supply(Noisy, Use::Move);
                format!("{declaration}ensure!(flip(), {}); {}", error.text, self.pause())
            }
            (3, Some(Output::Result(_))) => {
                format!("or_return!({});", self.macro_input(|g| g.value(Noisy)))
            }
            (4, _) => {
                let (id, jump) = (self.id(), self.pick(&["break_if", "continue_if"]));
                let body = self.repeatable(|g| g.block(None));
                format!("while again({id}) {{ let _held = noisy({id}); {jump}!(flip()); {body} }}")
            }
            _ => self.left_by_macro(),
        }
    }

    /// A labelled block that a macro breaks out of, and whose end may not be reached otherwise.
    fn left_by_macro(&mut self) -> String {
        let (declaration, owner) = self.supply(Stock, Use::Share);
        let (id, pause) = (self.id(), self.pause());
        let exit = if self.one_in(3) {
            format!("break_if!(flip(), 'm{id});")
        } else {
            format!(
                "macro_rules! leave{id} {{ () => {{ if flip() {{ break 'm{id}; }} }} }} leave{id}!();"
            )
        };
        let loans = self.scope.loans.len();
        self.scope.apply(&owner, Use::Share);
        let awaits = self.context.awaits;
        self.context.awaits &= self.one_in(4);
        let rest = if self.context.output.is_some() && !self.one_in(4) {
            // Only `return` can leave a labelled block without naming a label.
            let targets = std::mem::take(&mut self.context.targets);
            let rest = self.path(Self::diverging_block).0;
            self.context.targets = targets;
            rest
        } else {
            self.macro_argument(|g| g.optional(|g| g.block(None)))
        };
        self.context.awaits = awaits;
        self.scope.release(loans, &[Until::Used]);
        let later = self.awaited(&format!("stock({id})"));
        format!(
            "{declaration}let view{id} = &{}; {pause} 'm{id}: {{ view{id}.read(0); {exit} {rest} }} \
             {later}.read(0); view{id}.read(0);",
            owner.text
        )
    }

    pub(super) fn macro_closure(&mut self) -> String {
        let by_move = !self.one_in(3);
        let usage = if by_move { Use::Move } else { Use::Share };
        let (declaration, name) = self.supply_variable(Noisy, usage);
        let call = match self.below(4) {
            0 if by_move => format!("event(lazy_format!(\"{{{name}}}\"))"),
            1 if by_move => format!("prelude::event!(\"{{}}\", {name})"),
            2 if by_move => format!("prelude::info!(\"{{{name}}}\")"),
            _ if by_move => format!("in_move_closure!({name}.touch())"),
            0 | 1 if self.context.awaits => format!("in_async_block!({name}.touch()).await"),
            _ => format!("in_closure!({name}.touch())"),
        };
        format!("{declaration}{call}; {}", self.pause())
    }

    pub(super) fn macro_with_name(&mut self) -> String {
        let (usage, call, output) = self.pick(&[
            (Use::Share, "touch_named", Int),
            (Use::Share, "name_or_expression", Int),
            (Use::Change, "grow_named", Int),
            (Use::Move, "spend_named", Int),
            (Use::Move, "spend", Int),
            (Use::Move, "pass", Noisy),
            (Use::Move, "hand_over", Job),
        ]);
        let (declaration, name) = self.supply_variable(Noisy, usage);
        let call = match (output, self.below(4)) {
            (Int, 0) => format!("assert_ne!({call}!({name}), 0);"),
            (Int, 1) => format!("event({call}!({name}) + {});", self.awaited("1")),
            (Int, _) => format!("event({call}!({name}));"),
            _ => format!("let {} = {call}!({name});", self.bind(output)),
        };
        format!("{declaration}{call} {}", self.pause())
    }

    /// Like [`Self::supply`], but for a whole variable, which it uses.
    fn supply_variable(&mut self, ty: Ty, usage: Use) -> (String, String) {
        let found = self.find(ty, usage).filter(Place::is_variable);
        let (declaration, place) = self.or_declare(found, ty);
        self.scope.apply(&place, usage);
        (declaration, place.text)
    }

    /// Generates an input that neither jumps nor awaits.
    pub(super) fn macro_input(&mut self, code: impl FnOnce(&mut Self) -> String) -> String {
        self.without_awaits(|g| g.macro_argument(code))
    }
}
