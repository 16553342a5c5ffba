//! Statements.

use super::borrow::Life;
use super::jump::Output;
use super::scope::{Until, Use, Variable};
use super::types::{BORROWING, DATA_BORROWING};
use super::{Generator, Ty, Ty::*};
use crate::code::{STATEMENT, mark, tight};

impl Generator {
    pub(super) fn statements(&mut self, count: usize) -> String {
        self.statements_by(count, Self::statement)
    }

    pub(super) fn statements_by(
        &mut self,
        count: usize,
        production: fn(&mut Self) -> Option<String>,
    ) -> String {
        let in_tail = std::mem::take(&mut self.context.in_tail);
        let mut code = String::new();
        for index in 0..count {
            self.retire_reference();
            let loans = self.scope.loans.len();
            let grown = self.grow(production);
            let Some(statement) = grown.or_else(|| (index == 0).then(|| self.pause())) else {
                break;
            };
            self.scope.release(loans, &[Until::Used, Until::StatementEnds]);
            code += &mark(STATEMENT, &(statement + " "));
        }
        if count > 0 && self.one_in(3) {
            code += &self.report();
        }
        self.context.in_tail = in_tail;
        code
    }

    pub(super) fn pause(&mut self) -> String {
        let id = self.id();
        if self.context.awaits {
            format!("pause(\"{id}\").await;")
        } else {
            format!("event({id});")
        }
    }

    /// Now and then stops using a reference.
    fn retire_reference(&mut self) {
        let types = if self.wants_data() { DATA_BORROWING } else { &[Ref, Mut, PairRef, PairMut] };
        let ty = self.pick(types);
        let Some(index) = self.find(ty, Use::Move).map(|place| place.variable) else { return };
        if index >= self.context.block && self.one_in(2) {
            self.scope.retire(index);
        }
    }

    pub(super) fn statement(&mut self) -> Option<String> {
        if self.one_in(24) {
            return self.topical();
        }
        let ty = self.owning();
        if self.wants_data() && self.one_in(3) {
            return match self.below(8) {
                0..=2 => Some(self.let_borrowing()),
                3 => self.repoint(),
                4 => Some(self.let_pattern()),
                _ => Some(self.reading()? + ";"),
            };
        }
        Some(match self.below(36) {
            0..=5 => self.let_owning(ty),
            6..=8 => self.let_borrowing(),
            9 | 10 => self.let_pattern(),
            11 | 12 => self.pause(),
            13..=15 => format!("{};", self.value(Int)),
            16 => format!("{};", self.value(ty)),
            17 => format!("let _ = {};", self.fresh(ty)),
            18 => {
                let ty = self.pick(&[ty, ty, Guard, Job, Once]);
                format!("drop({});", self.place(ty, Use::Move)?.text)
            }
            19..=22 => self.assignment(ty)?,
            23 | 24 => self.block_like(|g| g.if_else(None)),
            25 | 26 => self.block_like(|g| g.destructure(None)),
            27..=29 => self.block_like(|g| g.repeat(None)),
            30 | 31 if self.can_jump() => {
                format!("if {} {};", self.operand(Bool), self.path(Self::diverging_block).0)
            }
            32 => self.block_like(|g| g.scoped(|g| g.block(None))),
            33 => self.update()?,
            34 => self.macro_statement()?,
            35 => self.rare_let(ty)?,
            _ => return None,
        })
    }

    /// A statement that needs no semicolon, and without one may be the tail of its block. Or its `()` is used.
    fn block_like(&mut self, code: impl FnOnce(&mut Self) -> String) -> String {
        let (start, end) = self.pick(&[("", ""), ("", ""), ("", ";"), ("let _unit = ", ";")]);
        self.context.in_tail = end.is_empty() && self.has_old_tails();
        let code = format!("{start}{}{end}", code(self));
        self.context.in_tail = false;
        code
    }

    /// Declares a variable that now and then shadows another.
    fn let_variable(&mut self, mut variable: Variable, value: &str) -> String {
        let first = self.scope.outside_loop;
        let shadowed = first + self.below(self.scope.variables.len() - first + 20);
        let can_shadow = |other: &&Variable| other.name != "self" && !other.name.contains('.');
        if let Some(shadowed) = self.scope.variables.get(shadowed).filter(can_shadow) {
            variable.name.clone_from(&shadowed.name);
        }
        let annotation = variable.ty.name().filter(|_| self.one_in(4));
        let annotation = annotation.map_or(String::new(), |name| format!(": {name}"));
        format!("let {}{annotation} = {value};", self.declare(variable))
    }

    pub(super) fn let_owning(&mut self, ty: Ty) -> String {
        let value = self.value(ty);
        let variable = self.variable(ty);
        if ty == Noisy && self.one_in(4) {
            let name = variable.name.clone();
            self.declare(Variable { mutable: false, movable: false, ..variable });
            return format!("let {name} = {value}; {name}.stay();");
        }
        self.let_variable(variable, &value)
    }

    fn let_borrowing(&mut self) -> String {
        let types = if self.wants_data() && !self.one_in(6) { DATA_BORROWING } else { BORROWING };
        let (ty, loans) = (self.pick(types), self.scope.loans.len());
        let mut value = self.borrow(ty, Life::Extended);
        if ty == Job && self.one_in(4) {
            value = format!("pin!({value})");
        }
        self.scope.prolong(loans, Until::Dropped(self.scope.variables.len()));
        let variable = self.variable(ty);
        self.let_variable(variable, &value)
    }

    fn rare_let(&mut self, ty: Ty) -> Option<String> {
        let variable = self.variable(ty);
        let name = variable.name.clone();
        Some(match self.below(3) {
            0 => {
                self.declare(Variable { mutable: true, owned: 0, ..variable });
                format!("let mut {name}: {};", ty.name()?)
            }
            1 => {
                let condition = self.operand(Bool);
                let [yes, no] = self.either(|g, _| g.value(ty));
                let pattern = self.declare(variable);
                format!(
                    "let {pattern}; if {condition} {{ {name} = {yes}; }} else {{ {name} = {no}; }}"
                )
            }
            _ => format!("let _ = {};", self.place(ty, Use::Share)?.text),
        })
    }

    fn assignment(&mut self, ty: Ty) -> Option<String> {
        self.find(ty, Use::Assign)?;
        let value = self.value(ty);
        let place = self.place(ty, Use::Assign);
        Some(format!("{} = {value};", place.map_or("_".to_owned(), |place| place.text)))
    }

    fn update(&mut self) -> Option<String> {
        Some(match self.below(6) {
            0 => {
                self.find(Int, Use::Change)?;
                let amount = self.value(Int);
                let place = self.find(Int, Use::Change).map(|place| place.text);
                format!("{} += {amount};", place.as_deref().unwrap_or("*kept(0)"))
            }
            1 => format!("{} += {};", self.place(Pair, Use::Change)?.text, self.value(Noisy)),
            2 => format!("{}.push({});", self.receiver(List, Use::Change), self.value(Noisy)),
            3 => {
                let value = self.value(Noisy);
                let array = self.receiver(Array, Use::Change);
                format!("{array}[{} % 3] = {value};", self.operand(Int))
            }
            4 => {
                let value = self.fresh(Tuple);
                let places = [(); 2].map(|()| self.place(Noisy, Use::Assign));
                let [left, right] = places.map(|place| place.map_or("_".to_owned(), |p| p.text));
                format!("({left}, {right}) = {value};")
            }
            _ => {
                let value = self.value(Noisy);
                format!("*{} = {value};", tight(self.borrow(Mut, Life::Statement)))
            }
        })
    }

    fn macro_statement(&mut self) -> Option<String> {
        Some(match self.below(5) {
            0 => format!("assert!({} || flip());", self.operand(Bool)),
            1 => {
                let operands = format!("{} % 5, {}", self.operand(Int), self.fresh(Int));
                self.optional(|g| g.format(&format!("assert_ne!({operands}, "))) + ";"
            }
            2 => format!("event({});", self.format("format_args!(")),
            3 => format!("{}.unwrap();", self.format("write!(Sink, ")),
            _ if matches!(self.context.output, Some(Output::Result(_))) => {
                let condition = self.macro_input(|g| g.value(Bool));
                let error = self.macro_input(|g| g.path(|g| g.value(Noisy)).0);
                format!("ensure!({condition}, {error});")
            }
            _ => return None,
        })
    }
}
