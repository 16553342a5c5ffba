//! A whole function, with the code that calls it.

use super::jump::Output;
use super::scope::{Scope, Variable};
use super::types::DATA;
use super::{Context, Generator, Ty, Ty::*};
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
            data_share: [0, 4, 3, 2, 0][(seed % 5) as usize],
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

/// What `main` passes for a parameter.
fn argument(ty: Ty, id: usize) -> String {
    ty.target().map_or_else(|| ty.simplest(id), |(to, _)| format!("kept({})", to.simplest(id)))
}

impl Generator {
    fn function(&mut self) -> String {
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        let is_method = self.one_in(3);
        let owner = if self.wants_data() { self.pick(&[Point, Stock]) } else { Pair };
        if is_method {
            let written = self.pick(&["self", "mut self", "&self", "&mut self"]);
            let reference = owner.reference(written == "&mut self");
            let ty = reference.filter(|_| written.starts_with('&')).unwrap_or(owner);
            let (name, mutable) = ("self".to_owned(), written == "mut self");
            let variable = self.variable(ty);
            self.declare(Variable { name, mutable, ..variable });
            parameters.push(written.to_owned());
            arguments.push(argument(ty, 0));
        }
        for _ in 0..self.below(4) {
            let (id, owning) = (self.id(), self.owning());
            let target =
                if self.wants_data() { self.pick(&[Int, Point, Stock, Row]) } else { Noisy };
            let reference = target.reference(self.one_in(2));
            let ty = reference.filter(|_| self.one_in(3)).unwrap_or(owning);
            let pattern = match ty {
                _ if self.one_in(10) => "_".to_owned(),
                Tuple if self.one_in(2) => format!("(_, {})", self.bind(Noisy)),
                _ => {
                    // A reference from the caller cannot be pointed at a variable.
                    let mut variable = self.variable(ty);
                    variable.mutable &= ty == Ref || !matches!(ty.target(), Some((_, false)));
                    self.declare(variable)
                }
            };
            parameters.push(format!("{pattern}: {}", ty.name().expect("a type with a name")));
            arguments.push(argument(ty, id));
        }

        let outputs =
            if self.wants_data() { [Int, Int, Point, Stock] } else { [Int, Int, Noisy, Pair] };
        let ty = self.pick(&outputs);
        let (output, written) = match (self.below(5), ty.name().expect("a type with a name")) {
            (0, name) => (Output::Plain(ty), name.to_owned()),
            (1, name) => (Output::Option(ty), format!("Option<{name}>")),
            (2, _) => (Output::Unit, "()".to_owned()),
            (_, name) => (Output::Result(ty), format!("Result<{name}, Noisy>")),
        };
        self.context.output = Some(output);
        let rest = format!("({}) -> {written} {{ {} }}", parameters.join(", "), self.body(output));
        let (generics, given, alias) = if rest.contains("Param") {
            let ty = self.pick(&["Point", "Stock", "usize", "[Stock; 2]"]);
            ("<Param: Data>", "::<Param>", format!("type Param = {ty};\n\n"))
        } else {
            ("", "", String::new())
        };
        let function = format!("{ATTRIBUTE}\nasync fn case{generics}{rest}");

        let (item, path) = if is_method {
            let owner = owner.name().expect("a type with a name");
            let method = format!("impl Case for {owner} {{\n{function}\n}}");
            let declared = parameters[1..].iter().filter_map(|each| each.split_once(": "));
            let declared: String = declared.map(|(_, ty)| format!(", _: {ty}")).collect();
            let receiver = parameters[0].trim_start_matches("mut ");
            let signature = format!("async fn case{generics}({receiver}{declared}) -> {written};");
            (
                format!("trait Case {{ {signature} }}\n\n{method}"),
                format!("<{owner} as Case>::case"),
            )
        } else {
            (function, "case".to_owned())
        };
        let call = format!("{path}{given}({})", arguments.join(", "));
        let item = alias + &item;
        format!("{IMPORT}\nuse prelude::*;\n\n{item}\n\nfn main() {{ explore(|| {call}); }}\n")
    }

    fn body(&mut self, output: Output) -> String {
        let mut code = String::new();
        for _ in 0..self.below(3) {
            let ty = self.owning();
            code += &mark(STATEMENT, &self.let_owning(ty));
        }
        // A room is reused only by a later value, so plain data needs more statements.
        let (count, size) =
            if self.data_share > 2 { (2 + self.below(4), 3) } else { (1 + self.below(2), 5) };
        for _ in 0..count {
            self.fuel = 2 + self.below(size);
            code += &self.statements(1);
        }
        if self.wants_data() {
            let ty = self.pick(DATA);
            let late = ty.simplest(self.id());
            code += &mark(STATEMENT, &format!("{late}.watch(0).await;"));
        } else if !code.contains(".await") || self.one_in(2) {
            code += &mark(STATEMENT, &self.pause());
        }
        code += &self.report();
        self.fuel = self.below(3);
        code + &self.output(output)
    }
}
