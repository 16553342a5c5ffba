//! A whole function, with the code that calls it.

use super::jump::Output;
use super::scope::{Scope, Variable};
use super::setting::Definition;
use super::types::DATA;
use super::{Context, Generator, Topic, Ty, Ty::*};
use crate::code::{STATEMENT, mark, text};

/// The plain function is the same text without these, so its lines have the same numbers.
pub const IMPORT: &str = "use explicit_fsm::explicit_fsm;";
pub const ATTRIBUTE: &str = "#[explicit_fsm]";
const OPAQUE: &str = "#[explicit_fsm(opaque)]";

/// A generated function, and a `main` that drives it.
#[derive(Clone)]
pub struct Function {
    pub seed: u64,
    pub edition: u16,
    pub topics: Vec<Topic>,
    /// The source, with the marks of [`crate::code`].
    pub code: String,
}

impl Function {
    /// What follows this line is compiled as a second crate.
    pub const CALLER: &str = "// The caller is in another crate.";

    pub fn generate(seed: u64) -> Self {
        let edition = [2024, 2021, 2024, 2018][(seed % 4) as usize];
        let mut generator = Generator {
            rng: fastrand::Rng::with_seed(seed),
            edition,
            topics: Vec::new(),
            fuel: 0,
            depth: 0,
            ids: 0,
            data_share: [0, 4, 3, 2, 0][(seed % 5) as usize],
            scope: Scope::default(),
            context: Context { awaits: true, ..Context::default() },
        };
        generator.choose_topics();
        Self { seed, edition, code: generator.function(), topics: generator.topics }
    }

    /// A file as `show` prints it, or a case of `tests/exact`.
    pub fn written(code: String) -> Self {
        let named = code.lines().find_map(|line| line.strip_prefix("//@ edition: ")?.parse().ok());
        Self { seed: 0, edition: named.unwrap_or(2024), topics: Vec::new(), code }
    }

    /// The seed and the topics.
    pub fn title(&self) -> String {
        self.topics.iter().fold(format!("Seed {}", self.seed), |all, next| format!("{all}, {next}"))
    }

    pub fn is_library(&self) -> bool {
        self.code.contains(Self::CALLER)
    }

    pub fn lowered(&self) -> String {
        text(&self.code)
    }

    pub fn plain(&self) -> String {
        let code = [IMPORT, ATTRIBUTE, OPAQUE]
            .iter()
            .fold(self.lowered(), |code, ours| code.replace(ours, ""));
        // A case has an attribute with other arguments on a line of its own.
        code.replace("#[explicit_fsm(", "// ")
    }
}

/// What `main` passes for a parameter.
fn argument(ty: Ty, id: usize) -> String {
    ty.target().map_or_else(|| ty.simplest(id), |(to, _)| format!("kept({})", to.simplest(id)))
}

impl Generator {
    fn function(&mut self) -> String {
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        let is_method = self.one_in(3) || self.has(Topic::AsyncTrait);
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
            let targets = if self.wants_data() {
                [Int, Point, Stock, Row]
            } else {
                [Noisy, Noisy, Noisy, Message]
            };
            let target = self.pick(&targets);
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
            parameters.push(format!("{pattern}: {}", ty.written()));
            arguments.push(argument(ty, id));
        }
        let generic_statement = if self.has(Topic::Generics) {
            self.generic_parameters(&mut parameters, &mut arguments)
        } else {
            String::new()
        };

        let outputs =
            if self.wants_data() { [Int, Int, Point, Stock] } else { [Int, Int, Noisy, Pair] };
        let ty = self.pick(&outputs);
        let (output, written) = match (self.below(5), ty.written()) {
            (0, name) => (Output::Plain(ty), name.to_owned()),
            (1, name) => (Output::Option(ty), format!("Option<{name}>")),
            (2, _) => (Output::Unit, "()".to_owned()),
            (_, name) => (Output::Result(ty), format!("Result<{name}, Noisy>")),
        };
        self.context.output = Some(output);
        let body = generic_statement + &self.body(output);
        let owner = is_method.then_some(owner);
        self.program(Definition { owner, parameters, arguments, output: written, body })
    }

    /// Adds parameters of generic types. Returns the statements that some of them need.
    fn generic_parameters(
        &mut self,
        parameters: &mut Vec<String>,
        arguments: &mut Vec<String>,
    ) -> String {
        let id = self.id();
        let closure = format!("{{ let own = noisy({id}); move || own.touch() }}");
        for (ty, written, argument) in [
            (Param, "Param", Param.simplest(id)),
            (Job, "impl std::future::Future<Output = usize>", Job.simplest(id)),
            (Again, "impl FnMut() -> usize", closure),
            (Ref, "&'caller Noisy", argument(Ref, id)),
        ] {
            if ty == Param || self.one_in(3) {
                parameters.push(format!("{}: {written}", self.bind(ty)));
                arguments.push(argument);
            }
        }
        let pause = self.pause();
        let statements = match self.below(4) {
            0 => format!("let many = make::<[Param; LENGTH]>({id}); {pause} many.read(1);"),
            1 => {
                // Only its bound says that the first use is no move.
                parameters.push("copied: impl Data + Copy".to_owned());
                arguments.push(Point.simplest(id));
                format!("copied.total(0); {pause} copied.settle(1).await; copied.read(2);")
            }
            _ => String::new(),
        };
        mark(STATEMENT, &statements)
    }

    fn body(&mut self, output: Output) -> String {
        let mut code = String::new();
        for _ in 0..self.below(3) {
            let ty = self.owning();
            code += &mark(STATEMENT, &self.let_owning(ty));
        }
        // A room is reused only by a later value, so plain data needs more statements.
        // A function with a topic stays short, since rustc takes longer over it.
        let (count, size) = match self.data_share > 2 {
            true if self.topics.is_empty() => (2 + self.below(4), 3),
            _ => (1 + self.below(2), 5),
        };
        let topical = self.below(count);
        for index in 0..count {
            self.fuel = 2 + self.below(size);
            code += &if index == topical {
                self.statements_by(1, |g| g.topical().or_else(|| g.statement()))
            } else {
                self.statements(1)
            };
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
        let tail = self.output(output);
        code + &match self.below(if self.has(Topic::AsyncTrait) { 4 } else { 24 }) {
            0 => format!("return {tail};"),
            1 => format!("loop {{ return {tail}; }}"),
            // Whether this temporary outlives the variables shows the edition of the braces.
            _ if self.has(Topic::Instrument) && !tail.is_empty() => {
                format!("beside(&noisy(\"tail\"), {})", self.awaited(&tail))
            }
            _ => tail,
        }
    }
}
