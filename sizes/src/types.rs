//! The types in a build's debug info, as plain data.

use crate::report::Place;
use std::collections::HashMap;
use std::ops::Index;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(pub usize);

/// The futures of the selected crates, and every type in them. Each object file adds its own copies.
#[derive(Default)]
pub struct Types {
    pub all: Vec<Type>,
    /// From `app::{impl#0}::read` to `Link`, the type whose method that is.
    pub owners: HashMap<String, String>,
    pub pointer_bytes: u64,
}

#[derive(Default)]
pub struct Type {
    /// With its path and arguments, such as `app::{impl#0}::read::{async_fn_env#0}<u8>`.
    pub name: String,
    pub bytes: u64,
    /// What lies in its bytes: the fields of all its variants, or the element of an array.
    pub parts: Vec<TypeId>,
    /// Its type arguments. Those of a reference are left out.
    pub arguments: Vec<TypeId>,
    pub kind: Kind,
}

#[derive(Default)]
pub enum Kind {
    #[default]
    Other,
    Coroutine(Coroutine),
    /// The future of a function with the attribute. `native` is rustc's own for that function.
    Machine {
        native: TypeId,
    },
}

/// The future that rustc makes of an async fn, block or closure.
pub struct Coroutine {
    /// Where its body begins, which may be in the definition of a macro.
    pub start: Place,
    /// The same, or the call of that macro.
    pub place: Place,
    /// The offset of the number of its state.
    pub tag: u64,
    /// Its arguments or captured variables, whose room every state keeps.
    pub captures: Vec<Slot>,
    pub await_points: Vec<AwaitPoint>,
    /// Every variable of its body, stored or not. There is none if the body is in another object file.
    pub variables: Vec<(String, TypeId)>,
}

pub struct AwaitPoint {
    /// The `await` keyword, or the call of the macro that has it.
    pub place: Place,
    /// All but the captures.
    pub slots: Vec<Slot>,
}

/// Room for a value in a future.
#[derive(Clone, PartialEq, Eq)]
pub struct Slot {
    /// The name of a variable, [`AWAITED`], or a number after `__` for a temporary or drop flag.
    pub name: String,
    pub ty: TypeId,
    pub offset: u64,
    /// The line of its declaration, if that is in the file of the future.
    pub line: Option<usize>,
}

/// rustc's name for the future that is being awaited.
pub const AWAITED: &str = "__awaitee";

impl Slot {
    pub fn is_unnamed(&self) -> bool {
        self.name.strip_prefix("__").is_some_and(|number| number.parse::<u32>().is_ok())
    }
}

impl Type {
    /// Its name without arguments.
    pub fn path(&self) -> &str {
        self.name.split('<').next().unwrap_or_default()
    }

    pub fn coroutine(&self) -> Option<&Coroutine> {
        match &self.kind {
            Kind::Coroutine(coroutine) => Some(coroutine),
            _ => None,
        }
    }
}

impl Types {
    /// The first type that passes `test`, among `start` and those that `next` leads to from it.
    pub fn find<'a, Next: IntoIterator<Item = &'a TypeId>>(
        &'a self,
        start: TypeId,
        next: impl Fn(&'a Type) -> Next,
        test: impl Fn(&Type) -> bool,
    ) -> Option<&'a Type> {
        let (mut waiting, mut seen) = (vec![start], std::collections::HashSet::from([start]));
        while let Some(ty) = waiting.pop().map(|id| &self[id]) {
            if test(ty) {
                return Some(ty);
            }
            waiting.extend(next(ty).into_iter().filter(|&&id| seen.insert(id)));
        }
        None
    }
}

impl Index<TypeId> for Types {
    type Output = Type;

    fn index(&self, id: TypeId) -> &Type {
        &self.all[id.0]
    }
}
