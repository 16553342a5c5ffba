//! Loops, labelled blocks, and the jumps out of them and out of the function.

use super::scope::{Owned, Until, Use};
use super::{Generator, Ty, Ty::*};
use crate::code::{STATEMENT, mark, tight};

#[derive(Clone, Copy)]
pub enum Output {
    Unit,
    Plain(Ty),
    Result(Ty),
    Option(Ty),
}

/// What a `break` can leave.
pub struct Target {
    label: String,
    value: Option<Ty>,
    /// For a loop, what must be owned at the start of each pass.
    entry: Option<Owned>,
    exits: Vec<Owned>,
    /// Whether the loop has had its last pass, after which `continue` might never end.
    is_over: bool,
}

impl Generator {
    pub(super) fn can_jump(&self) -> bool {
        self.context.output.is_some() || !self.context.targets.is_empty()
    }

    /// The value that the function returns.
    pub(super) fn output(&mut self, output: Output) -> String {
        match output {
            Output::Unit => String::new(),
            Output::Plain(ty) => self.tail(ty),
            Output::Result(_) if self.one_in(3) => format!("Err({})", self.tail(Noisy)),
            Output::Result(ty) => format!("Ok({})", self.tail(ty)),
            Output::Option(ty) => format!("Some({})", self.tail(ty)),
        }
    }

    pub(super) fn question_mark(&mut self, ty: Ty) -> Option<String> {
        let conversion = match self.context.output? {
            Output::Unit | Output::Plain(_) => return None,
            Output::Result(_) => "",
            Output::Option(_) => ".ok()",
        };
        let (id, attempt) = (self.id(), format!("attempt({}){conversion}", self.value(ty)));
        let awaited = self.context.awaits && self.one_in(2);
        Some(if awaited { format!("step(\"{id}\", {attempt}).await?") } else { attempt + "?" })
    }

    /// A block that ends with a jump. The caller has checked [`Self::can_jump`].
    pub(super) fn diverging_block(&mut self) -> String {
        let count = self.below(2);
        let statements = self.statements(count);
        let targets = self.context.targets.len();
        let output = self.context.output;
        let jump = match output {
            Some(output) if targets == 0 || self.one_in(4) => {
                format!("return {}", self.output(output))
            }
            _ => {
                let target = self.below(targets);
                self.jump(target)
            }
        };
        format!("{{ {statements}{jump}{} }}", self.pick(&["", ";"]))
    }

    fn jump(&mut self, index: usize) -> String {
        let Target { label, value, entry, .. } = &self.context.targets[index];
        let (mut label, value, entry) = (label.clone(), *value, entry.clone());
        if entry.is_some() && index + 1 == self.context.targets.len() && !self.one_in(3) {
            label.clear();
        }
        if let Some(entry) =
            entry.filter(|_| self.one_in(2) && !self.context.targets[index].is_over)
        {
            return format!("{}continue {label}", self.refill(&entry));
        }
        let value = value.map_or(String::new(), |ty| tight(self.tail(ty)));
        self.context.targets[index].exits.push(self.scope.owned());
        format!("break {label} {value}")
    }

    /// Assignments that give back what a pass of a loop has moved.
    fn refill(&mut self, entry: &Owned) -> String {
        let places = self.scope.refill(entry).into_iter();
        places
            .map(|(place, ty)| mark(STATEMENT, &format!("{} = {}; ", place.text, self.leaf(ty))))
            .collect()
    }

    /// Generates a construct that `break` can leave, and joins the paths that do.
    fn breakable(
        &mut self,
        value: Option<Ty>,
        entry: Option<Owned>,
        code: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let label = format!("'l{}", self.id());
        self.context.targets.push(Target {
            label,
            value,
            entry,
            exits: Vec::new(),
            is_over: false,
        });
        let code = self.scoped(code);
        let Target { label, exits, .. } = self.context.targets.pop().expect("pushed above");
        exits.iter().for_each(|exit| self.scope.meet(exit));
        if code.contains(&label) { format!("{label}: {code}") } else { code }
    }

    pub(super) fn labelled_block(&mut self, ty: Ty) -> String {
        self.breakable(Some(ty), None, |g| {
            let condition = g.operand(Bool);
            let exit = g.path(Self::diverging_block).0;
            format!("{{ if {condition} {exit}; {} }}", g.block(Some(ty)))
        })
    }

    /// A loop of a few passes. Only `loop` can have a value.
    pub(super) fn repeat(&mut self, value: Option<Ty>) -> String {
        let loans = self.scope.loans.len();
        let form = if value.is_some() { 0 } else { self.below(8) };
        let (item, iterable) = match form {
            3.. if self.wants_data() => self.data_iterable(),
            3 => (Int, format!("0..{} % 3", self.operand(Int))),
            4 | 5 => {
                let ty = self.pick(&[List, Array]);
                (Noisy, self.operand(ty))
            }
            6 => (Ref, format!("{}.iter()", self.receiver(List, Use::Share))),
            7 => (Mut, format!("{}.iter_mut()", self.receiver(Array, Use::Change))),
            _ => (Noisy, String::new()),
        };
        let entry = self.scope.owned();
        let outside = std::mem::replace(&mut self.scope.outside_loop, entry.len());
        let id = self.id();
        let code = self.breakable(value, Some(entry.clone()), |g| {
            let head = match form {
                0 => {
                    let last = |g: &mut Self| value.map_or(String::new(), |ty| tight(g.tail(ty)));
                    g.context.targets.last_mut().expect("this loop").is_over = true;
                    let (last, exit) = g.path(last);
                    let this_loop = g.context.targets.last_mut().expect("this loop");
                    this_loop.exits.push(exit);
                    this_loop.is_over = false;
                    format!("loop {{ if !again({id}) {{ break {last} }} ")
                }
                1 => format!("while again({id}) && {} {{", g.repeatable(|g| g.operand(Bool))),
                2 => {
                    let next = g.repeatable(|g| g.value(Maybe));
                    format!("while let Some({}) = limit({id}, {next}) {{", g.bind(item))
                }
                _ => format!("for {} in {iterable} {{", g.bind(item)),
            };
            let count = 1 + g.below(3);
            let body = g.statements(count) + &g.refill(&entry);
            g.scope.restore(&entry);
            format!("{head} {body} }}")
        });
        self.scope.outside_loop = outside;
        self.scope.release(loans, &[Until::Used]);
        code
    }
}
