//! Closures and async blocks.

use super::scope::{Place, Scope, Until, Use, Variable};
use super::{Context, Generator, Topic, Ty};

const FIELDS: &[Ty] = &[Ty::Noisy, Ty::Noisy, Ty::Noisy, Ty::Maybe, Ty::Pair, Ty::Stock];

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
        let fields = self.has(Topic::FieldCaptures);
        let by_move = self.one_in(if fields { 2 } else { 3 });
        let (mut variables, mut shared) = (Vec::new(), Vec::new());
        for round in 0..8 {
            let ty = if fields && round < 4 { self.pick(FIELDS) } else { self.owning() };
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
        let opening = self.use_field();
        let mut body = self.scoped(|g| g.block(Some(output)));
        body.insert_str(1, &opening);
        (self.scope, self.context) = (scope, context);
        (if by_move { "move " } else { "" }, body)
    }

    /// A statement that makes sure that the first field on offer is captured.
    fn use_field(&mut self) -> String {
        let Some(field) = self.scope.variables.iter().find(|v| v.name.contains('.')).cloned()
        else {
            return String::new();
        };
        match self.whole(&field, Use::Move).filter(|_| self.one_in(2)) {
            Some(place) => {
                self.scope.apply(&place, Use::Move);
                format!(" drop({});", place.text)
            }
            None => format!(" mention(&{});", field.name),
        }
    }

    fn whole(&self, variable: &Variable, usage: Use) -> Option<Place> {
        self.scope.places(variable.ty, usage).into_iter().find(|place| place.text == variable.name)
    }

    /// A variable or a field of one, as the body sees it.
    fn capture(&mut self, ty: Ty, usage: Use, taken: &[Variable]) -> Option<Variable> {
        let place = self.find(ty, usage)?;
        let index = place.variable;
        let mut variable = self.scope.variables[index].clone();
        let whole = if self.has(Topic::FieldCaptures) && self.is_plain_field(&place) {
            variable = Variable { name: place.text.clone(), ty, owned: ty.whole(), ..variable };
            place
        } else {
            self.whole(&variable, usage)?
        };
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
