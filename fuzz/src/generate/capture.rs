//! Closures and async blocks.

use super::scope::{Scope, Until, Use, Variable};
use super::{Context, Generator, Ty};

impl Generator {
    /// A closure without parameters. Unless it is called only `once`, it moves nothing when called.
    pub(super) fn closure(&mut self, output: Ty, once: bool) -> String {
        let (keyword, body) = self.capturing(output, once, false);
        format!("{keyword}|| {body}")
    }

    pub(super) fn async_block(&mut self, output: Ty) -> String {
        let (keyword, body) = self.capturing(output, true, true);
        format!("async {keyword}{body}")
    }

    /// Chooses what may be captured, and then generates a body that sees nothing else.
    fn capturing(&mut self, output: Ty, once: bool, awaits: bool) -> (&'static str, String) {
        let by_move = self.one_in(3);
        let (mut variables, mut shared) = (Vec::new(), Vec::new());
        for _ in 0..8 {
            let ty = self.owning();
            let usage = self.pick(&[Use::Share, Use::Change, Use::Move]);
            let usage = if by_move { Use::Move } else { usage };
            let Some(variable) = self.capture(ty, usage, &variables) else { continue };
            shared.extend((usage == Use::Share).then_some(variables.len()));
            variables.push(variable);
        }
        let frozen = if once { 0 } else { variables.len() };
        let mut scope = Scope { variables, frozen, ..Scope::default() };
        for index in shared {
            scope.lend(index, false, Until::Dropped(index));
        }
        let scope = std::mem::replace(&mut self.scope, scope);
        let context =
            std::mem::replace(&mut self.context, Context { awaits, ..Context::default() });
        let body = self.scoped(|g| g.block(Some(output)));
        (self.scope, self.context) = (scope, context);
        (if by_move { "move " } else { "" }, body)
    }

    /// The variable as the body sees it. It is whole, as edition 2018 captures no single fields.
    fn capture(&mut self, ty: Ty, usage: Use, taken: &[Variable]) -> Option<Variable> {
        let index = self.find(ty, usage)?.variable;
        let variable = self.scope.variables[index].clone();
        let mut places = self.scope.places(variable.ty, usage).into_iter();
        let whole = places.find(|place| place.text == variable.name)?;
        let moves = usage == Use::Move;
        if moves && index < self.scope.outside_loop || taken.iter().any(|v| v.name == whole.text) {
            return None;
        }
        if moves {
            // The body may turn out only to borrow it.
            self.scope.apply(&whole, Use::Change);
        }
        self.scope.apply(&whole, usage);
        // A reference from outside cannot be pointed at what the body sees.
        let mutable = variable.mutable && variable.ty.target().is_none();
        Some(Variable { mutable, movable: moves, ..variable })
    }
}
