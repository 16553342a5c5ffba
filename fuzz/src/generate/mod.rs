//! Makes a valid `async fn` from a seed.
//!
//! Code is generated in the order in which it runs, so that [`Scope`] knows at each point what may
//! be used. A production that does not fit returns `None` before it changes anything.

mod borrow;
mod branch;
mod capture;
mod constant;
mod data;
mod field;
mod function;
mod jump;
mod lend;
mod macros;
mod parts;
mod pattern;
mod reuse;
mod scope;
mod setting;
mod spelling;
mod statement;
mod topic;
mod tuple;
mod types;
mod update;
mod value;

pub use function::Function;
pub use topic::Topic;
pub use types::Ty;

use crate::code::{STATEMENT, mark};
use jump::{Output, Target};
use scope::{Owned, Place, Scope, Use, Variable};

const MAX_DEPTH: usize = 7;

/// Where in the function the code stands.
#[derive(Default)]
struct Context {
    awaits: bool,
    /// What `return` takes, where it is allowed.
    output: Option<Output>,
    targets: Vec<Target>,
    /// In a block's tail, whose temporaries outlive the block's variables before edition 2024.
    in_tail: bool,
    /// The first variable of the innermost block.
    block: usize,
}

struct Generator {
    rng: fastrand::Rng,
    edition: u16,
    topics: Vec<Topic>,
    /// How many more productions may have children.
    fuel: usize,
    depth: usize,
    ids: usize,
    /// How many of four choices go to plain data.
    data_share: usize,
    scope: Scope,
    context: Context,
}

impl Generator {
    fn id(&mut self) -> usize {
        self.ids += 1;
        self.ids
    }

    /// A number below `count`, the same on every platform.
    fn below(&mut self, count: usize) -> usize {
        self.rng.u32(..count as u32) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Tries `production` until it fits. Where the function is large enough, it gives `None`.
    fn grow(&mut self, production: impl Fn(&mut Self) -> Option<String>) -> Option<String> {
        if self.fuel == 0 || self.depth >= MAX_DEPTH {
            return None;
        }
        self.fuel -= 1;
        self.depth += 1;
        let code = std::iter::repeat_with(|| production(self)).flatten().next();
        self.depth -= 1;
        code
    }

    /// Chooses a place that can be used in this way, without using it yet.
    fn find(&mut self, ty: Ty, usage: Use) -> Option<Place> {
        let mut places = self.scope.places(ty, usage);
        (!places.is_empty()).then(|| places.swap_remove(self.below(places.len())))
    }

    fn place(&mut self, ty: Ty, usage: Use) -> Option<Place> {
        self.find(ty, usage).inspect(|place| self.scope.apply(place, usage))
    }

    /// A place that can be used in this way, after the statements that declare it if it is new.
    fn supply(&mut self, ty: Ty, usage: Use) -> (String, Place) {
        let found = self.find(ty, usage);
        self.or_declare(found, ty)
    }

    /// The place that was found, or else a new variable that mostly lives across an await.
    fn or_declare(&mut self, found: Option<Place>, ty: Ty) -> (String, Place) {
        if let Some(place) = found {
            return (String::new(), place);
        }
        let (value, variable) = (ty.simplest(self.id()), self.variable(ty));
        let text = variable.name.clone();
        let place = Place { variable: self.scope.variables.len(), text, mask: ty.whole() };
        let pattern = self.declare(Variable { mutable: true, ..variable });
        let wait = if self.one_in(4) { String::new() } else { mark(STATEMENT, &self.pause()) };
        (format!("let {pattern} = {value}; {wait} "), place)
    }

    /// Passes a value through an await, where one is allowed.
    fn awaited(&mut self, value: &str) -> String {
        let id = self.id();
        if self.context.awaits {
            format!("step(\"{id}\", {value}).await")
        } else {
            format!("eval(\"{id}\", {value})")
        }
    }

    fn without_awaits<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        let awaits = std::mem::take(&mut self.context.awaits);
        let code = code(self);
        self.context.awaits = awaits;
        code
    }

    fn variable(&mut self, ty: Ty) -> Variable {
        let mutable = !self.one_in(4);
        Variable { name: format!("v{}", self.id()), ty, mutable, movable: true, owned: ty.whole() }
    }

    /// Brings a variable into scope, and returns the pattern that binds it.
    fn declare(&mut self, variable: Variable) -> String {
        let pattern = format!("{}{}", if variable.mutable { "mut " } else { "" }, variable.name);
        self.scope.variables.push(variable);
        pattern
    }

    fn bind(&mut self, ty: Ty) -> String {
        let variable = self.variable(ty);
        self.declare(variable)
    }

    /// Generates code with variables of its own.
    fn scoped<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        let first = self.scope.variables.len();
        let outer = std::mem::replace(&mut self.context.block, first);
        let code = code(self);
        self.scope.leave(first);
        self.context.block = outer;
        code
    }

    /// Generates one of several paths from this point. Returns what is owned at its end.
    fn path<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> (T, Owned) {
        let before = self.scope.owned();
        let code = self.scoped(code);
        let after = self.scope.owned();
        self.scope.restore(&before);
        (code, after)
    }

    /// Generates code that may or may not run.
    fn optional<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        let (code, after) = self.path(code);
        self.scope.meet(&after);
        code
    }

    /// Generates code that may run any number of times: it moves nothing, and does not jump.
    fn repeatable<T>(&mut self, code: impl FnOnce(&mut Self) -> T) -> T {
        let frozen = std::mem::replace(&mut self.scope.frozen, self.scope.variables.len());
        let targets = std::mem::take(&mut self.context.targets);
        let code = self.optional(code);
        (self.scope.frozen, self.context.targets) = (frozen, targets);
        code
    }
}
