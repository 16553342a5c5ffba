//! A whole function, with the code that calls it.

use super::jump::Output;
use super::scope::{Scope, Variable};
use super::types::OWNING;
use super::{Context, Generator, Ty::*};
use crate::code::{STATEMENT, mark, text};

/// The plain function is the same text without these, so its lines have the same numbers.
const IMPORT: &str = "use explicit_fsm::explicit_fsm;";
const ATTRIBUTE: &str = "#[explicit_fsm]";
const OPAQUE: &str = "#[explicit_fsm(opaque)]";

/// A generated function, and a `main` that drives it.
#[derive(Clone)]
pub struct Function {
    pub seed: u64,
    pub edition: u16,
    /// The source, with the marks of [`crate::code`].
    pub code: String,
}

impl Function {
    pub fn generate(seed: u64) -> Self {
        let edition = [2024, 2021, 2024, 2018][(seed % 4) as usize];
        let mut generator = Generator {
            rng: fastrand::Rng::with_seed(seed),
            edition,
            fuel: 0,
            depth: 0,
            ids: 0,
            scope: Scope::default(),
            context: Context { awaits: true, ..Context::default() },
        };
        Self { seed, edition, code: generator.function() }
    }

    /// A file as `show` prints it, or a case of `tests/exact`.
    pub fn written(code: String) -> Self {
        let named = code.lines().find_map(|line| line.strip_prefix("//@ edition: ")?.parse().ok());
        Self { seed: 0, edition: named.unwrap_or(2024), code }
    }

    pub fn lowered(&self) -> String {
        text(&self.code)
    }

    pub fn plain(&self) -> String {
        [IMPORT, ATTRIBUTE, OPAQUE].iter().fold(self.lowered(), |code, ours| code.replace(ours, ""))
    }
}

impl Generator {
    fn function(&mut self) -> String {
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        let is_method = self.one_in(3);
        if is_method {
            let (ty, written) = self.pick(&[
                (Pair, "self"),
                (Pair, "mut self"),
                (PairRef, "&self"),
                (PairMut, "&mut self"),
            ]);
            let (name, mutable) = ("self".to_owned(), written == "mut self");
            let variable = self.variable(ty);
            self.declare(Variable { name, mutable, ..variable });
            parameters.push(written.to_owned());
            arguments.push(if ty == Pair { "pair(0)" } else { "kept(pair(0))" }.to_owned());
        }
        for _ in 0..self.below(4) {
            let (id, owning) = (self.id(), self.pick(OWNING));
            let ty = self.pick(&[owning, owning, owning, owning, Ref, Mut]);
            let pattern = match ty {
                _ if self.one_in(10) => "_".to_owned(),
                Tuple if self.one_in(2) => format!("(_, {})", self.bind(Noisy)),
                _ => self.bind(ty),
            };
            parameters.push(format!("{pattern}: {}", ty.name().expect("a type with a name")));
            arguments.push(if ty.borrows() {
                format!("kept(noisy({id}))")
            } else {
                ty.simplest(id)
            });
        }

        let ty = self.pick(&[Int, Int, Noisy, Pair]);
        let (output, written) = match (self.below(5), ty.name().expect("a type with a name")) {
            (0, name) => (Output::Plain(ty), name.to_owned()),
            (1, name) => (Output::Option(ty), format!("Option<{name}>")),
            (2, _) => (Output::Unit, "()".to_owned()),
            (_, name) => (Output::Result(ty), format!("Result<{name}, Noisy>")),
        };
        self.context.output = Some(output);
        let function = format!(
            "{ATTRIBUTE}\nasync fn case({}) -> {written} {{ {} }}",
            parameters.join(", "),
            self.body(output)
        );

        let (item, path) = if is_method {
            let method = format!("impl Case for Pair {{\n{function}\n}}");
            let declared = parameters[1..].iter().filter_map(|each| each.split_once(": "));
            let declared: String = declared.map(|(_, ty)| format!(", _: {ty}")).collect();
            let receiver = parameters[0].trim_start_matches("mut ");
            let signature = format!("async fn case({receiver}{declared}) -> {written};");
            (format!("trait Case {{ {signature} }}\n\n{method}"), "<Pair as Case>::case")
        } else {
            (function, "case")
        };
        let call = format!("{path}({})", arguments.join(", "));
        format!("{IMPORT}\nuse prelude::*;\n\n{item}\n\nfn main() {{ explore(|| {call}); }}\n")
    }

    fn body(&mut self, output: Output) -> String {
        let mut code = String::new();
        for _ in 0..self.below(3) {
            let ty = self.pick(OWNING);
            code += &mark(STATEMENT, &self.let_owning(ty));
        }
        for _ in 0..1 + self.below(2) {
            self.fuel = 2 + self.below(5);
            code += &self.statements(1);
        }
        if !code.contains(".await") || self.one_in(2) {
            code += &mark(STATEMENT, &self.pause());
        }
        self.fuel = self.below(3);
        code + &self.output(output)
    }
}
