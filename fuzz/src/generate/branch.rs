//! Blocks, `if`, `match` and the other constructs that take a pattern.

use super::pattern::Scrutinee;
use super::scope::Until;
use super::{Generator, Topic, Ty, Ty::*};

impl Generator {
    /// A block with a value of this type, or with none. The caller gives it its scope.
    pub(super) fn block(&mut self, ty: Option<Ty>) -> String {
        let count = self.below(3) + usize::from(ty.is_none());
        let statements = self.statements(count);
        format!("{{ {statements}{} }}", ty.map_or(String::new(), |ty| self.tail(ty)))
    }

    pub(super) fn tail(&mut self, ty: Ty) -> String {
        let in_tail = self.has_old_tails();
        let outer = std::mem::replace(&mut self.context.in_tail, in_tail);
        let code = self.value(ty);
        self.context.in_tail = outer;
        code
    }

    /// Generates paths of which exactly one runs.
    pub(super) fn one_of(
        &mut self,
        count: usize,
        code: impl Fn(&mut Self, usize) -> String,
    ) -> Vec<String> {
        let paths: Vec<_> = (0..count).map(|index| self.path(|g| code(g, index))).collect();
        self.scope.restore(&paths[0].1);
        paths.iter().for_each(|(_, owned)| self.scope.meet(owned));
        paths.into_iter().map(|(code, _)| code).collect()
    }

    pub(super) fn either(&mut self, code: impl Fn(&mut Self, usize) -> String) -> [String; 2] {
        self.one_of(2, code).try_into().expect("two paths")
    }

    pub(super) fn if_else(&mut self, ty: Option<Ty>) -> String {
        let condition = self.operand(Bool);
        if ty.is_none() && self.one_in(2) {
            return format!("if {condition} {}", self.optional(|g| g.block(None)));
        }
        let [yes, no] = self.either(|g, index| {
            let chains = index == 1 && g.one_in(4);
            chains.then(|| g.grow(|g| Some(g.branch(ty)))).flatten().unwrap_or_else(|| g.block(ty))
        });
        format!("if {condition} {yes} else {no}")
    }

    fn branch(&mut self, ty: Option<Ty>) -> String {
        if self.one_in(2) { self.if_else(ty) } else { self.if_let(ty) }
    }

    /// A `match` or an `if let`.
    pub(super) fn destructure(&mut self, ty: Option<Ty>) -> String {
        if self.one_in(3) {
            return self.if_let(ty);
        }
        let types: &[Ty] = if self.wants_data() {
            &[MaybePoint, MaybeStock, Couple, Point, Stock, Row, Route, Tagged, Parcel]
        } else {
            &[Maybe, Maybe, Message, Message, Reply, Pair, Tuple, Nest, Array]
        };
        let scrutinee = self.scrutinee(types);
        let guarded = self.below(2);
        self.arms(&scrutinee, guarded, ty)
    }

    pub(super) fn alternatives(&mut self) -> String {
        let (scrutinee, guarded) = (self.scrutinee(&[Message, Reply]), 1 + self.below(2));
        self.arms(&scrutinee, guarded, None) + ";"
    }

    /// A `match` with this many guarded arms, and then one for each variant.
    fn arms(&mut self, scrutinee: &Scrutinee, guarded: usize, ty: Option<Ty>) -> String {
        let variants = scrutinee.variants();
        let arms = self.one_of(guarded + variants, |g, index| {
            let variant = index.checked_sub(guarded).unwrap_or_else(|| g.below(variants));
            let loans = g.scope.loans.len();
            let pattern = if index < guarded && g.has(Topic::Alternatives) {
                g.alternative_pattern(scrutinee)
            } else {
                g.pattern(scrutinee, variant)
            };
            let guard = if index < guarded { g.guard(scrutinee, &pattern) } else { String::new() };
            let body = match ty {
                Some(ty) if g.one_in(2) => g.tail(ty),
                _ => g.scoped(|g| g.block(ty)),
            };
            g.scope.release(loans, &[Until::Used]);
            format!("{pattern}{guard} => {body},")
        });
        format!("match {} {{ {} }}", scrutinee.text, arms.join(" "))
    }

    /// A guard can read the bindings of its arm, but change neither them nor the scrutinee.
    pub(super) fn guard(&mut self, scrutinee: &Scrutinee, pattern: &str) -> String {
        let loans = self.scope.loans.len();
        let bindings = self.context.block..self.scope.variables.len();
        for variable in bindings {
            self.scope.lend(variable, false, Until::Used);
        }
        if let Some(variable) = scrutinee.variable() {
            self.scope.lend(variable, scrutinee.is_exclusive(), Until::Used);
        }
        let condition = |g: &mut Self| g.repeatable(|g| g.tail(Bool));
        // The lowering refuses an await in the guard of a nested `|`.
        let condition =
            if pattern.contains('|') { self.without_awaits(condition) } else { condition(self) };
        self.scope.release(loans, &[Until::Used]);
        format!(" if {condition}")
    }

    /// Types whose first pattern can fail.
    fn refutable(&mut self) -> &'static [Ty] {
        if self.wants_data() { &[MaybePoint, MaybeStock, Couple] } else { &[Maybe, Message, Reply] }
    }

    fn if_let(&mut self, ty: Option<Ty>) -> String {
        let types = self.refutable();
        let scrutinee = self.scrutinee(types);
        let mut before = self.scope.owned();
        let (yes, after) = self.path(|g| {
            let variant = g.below(scrutinee.variants() - 1);
            let mut head = format!("let {} = {}", g.pattern(&scrutinee, variant), scrutinee.text);
            if g.edition >= 2024 && !g.has(Topic::Braces) && g.one_in(2) {
                head += &format!(" && {}", g.macro_argument(|g| g.operand(Bool)));
                if g.one_in(2) {
                    let next = g.scrutinee(&[Maybe]);
                    head += &format!(" && let {} = {}", g.pattern(&next, 0), next.text);
                }
                // The `else` branch may be taken after any link.
                before.iter_mut().zip(g.scope.owned()).for_each(|(mask, now)| *mask &= now);
            }
            format!("if {head} {}", g.scoped(|g| g.block(ty)))
        });
        self.scope.restore(&before);
        let wanted = ty.is_some() || self.one_in(2);
        let no = wanted.then(|| format!(" else {}", self.scoped(|g| g.block(ty))));
        self.scope.meet(&after);
        yes + &no.unwrap_or_default()
    }

    /// A `let` with a pattern, and with an `else` if the pattern can fail.
    pub(super) fn let_pattern(&mut self) -> String {
        let mut types = if self.wants_data() {
            vec![Point, Stock, Row, Route, Tagged, Parcel]
        } else {
            vec![Pair, Tuple, Nest, Array]
        };
        if self.can_jump() {
            types.extend(self.refutable());
        }
        let scrutinee = self.scrutinee(&types);
        let otherwise = match scrutinee.variants() {
            1 => String::new(),
            _ => format!(" else {}", self.path(Self::diverging_block).0),
        };
        format!("let {} = {}{otherwise};", self.pattern(&scrutinee, 0), scrutinee.text)
    }
}
