//! Follows the branches and jumps in the bodies of the states, and quotes their conditions.

use crate::ir::graph::text::{is_made_up, quoted};
use crate::ir::graph::{Graph, Origin, Value, code};
use crate::ir::ids::{Table, VarId};
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::guarded;
use crate::ir::places::{self, is_compound, is_lazy};
use crate::passes::resolve::macros::name_of;
use crate::syntax::tokens::unraw;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Label, Lifetime, Lit, Macro, Pat, UnOp};

#[derive(Default)]
pub struct Node {
    pub next: Vec<usize>,
    /// What holds of every way through this node.
    pub condition: Option<Condition>,
    pub effect: Effect,
    /// The state in which a way through this node ends.
    pub arrives: Option<usize>,
}

pub struct Condition {
    pub text: String,
    /// What is tested, whatever the outcome.
    pub subject: String,
    pub reads: Vec<VarId>,
}

/// What a node does with a flag or a counter that the lowering made up.
#[derive(Clone, Copy, Default)]
pub enum Effect {
    #[default]
    Nothing,
    Set(VarId, Option<u64>),
    Count(VarId),
    Test {
        flag: VarId,
        number: u64,
        is_equal: bool,
        is_last: bool,
    },
}

/// The body of state `n` starts at node `n`.
pub struct Steps {
    pub nodes: Vec<Node>,
    pub done: usize,
    /// The node at which every way ends on which a `?` fails.
    pub failed: usize,
    /// Each value that may be changed, with the number of the next node after the change.
    pub changes: Vec<(usize, VarId)>,
}

/// A loop or a labelled block that encloses the point being walked.
struct Target {
    label: Option<Lifetime>,
    head: Option<usize>,
    breaks: Vec<usize>,
    /// Whether a way from within reaches a state, or jumps to an outer target.
    decides: bool,
}

struct Walker<'a> {
    steps: Steps,
    values: &'a Table<VarId, Value>,
    macros: &'a [Macro],
    /// The nodes that every `?` leads to, and the end of the function.
    failure: usize,
    end: usize,
    /// The nodes from which control reaches the next one.
    reach: Vec<usize>,
    targets: Vec<Target>,
}

pub fn steps(graph: &mut Graph) -> Steps {
    let (done, count) = (graph.waiting().len(), graph.states.len());
    let nodes = (0..count + 2).map(|_| Node::default()).collect();
    let mut walker = Walker {
        steps: Steps { nodes, done, failed: 0, changes: Vec::new() },
        values: &graph.values,
        macros: &graph.macros,
        failure: count,
        end: count + 1,
        reach: vec![count],
        targets: Vec::new(),
    };
    walker.assume(Some("? fails".to_owned()), "?", &[]);
    walker.steps.failed = walker.steps.nodes.len();
    walker.finish();
    walker.steps.nodes[walker.end].arrives = Some(done);
    for (id, state) in graph.states.iter_mut().enumerate() {
        walker.reach = vec![id];
        state.body.iter_mut().for_each(|stmt| walker.visit_stmt_mut(stmt));
    }
    walker.steps
}

fn number(expr: &Expr) -> Option<u64> {
    match expr {
        Expr::Lit(syn::ExprLit { lit: Lit::Bool(flag), .. }) => Some(flag.value.into()),
        Expr::Lit(syn::ExprLit { lit: Lit::Int(count), .. }) => count.base10_parse().ok(),
        _ => None,
    }
}

impl Walker<'_> {
    fn lead_to(&mut self, node: usize) {
        self.reach.drain(..).for_each(|from| self.steps.nodes[from].next.push(node));
    }

    fn add(&mut self, node: Node) -> usize {
        let index = self.steps.nodes.len();
        self.steps.nodes.push(node);
        self.lead_to(index);
        self.reach.push(index);
        index
    }

    fn assume(&mut self, text: Option<String>, subject: &str, reads: &[VarId]) -> usize {
        let (subject, reads) = (subject.to_owned(), reads.to_vec());
        let condition = text.map(|text| Condition { text, subject, reads });
        self.add(Node { condition, ..Node::default() })
    }

    /// Goes on where a test passes, and returns the node at which it has failed.
    fn fork(&mut self, tested: &mut Expr, texts: Option<[String; 2]>) -> usize {
        let (subject, reads) = (quoted(tested).unwrap_or_default(), code::values_in(tested));
        let (before, [passed, failed]) =
            (self.reach.clone(), texts.map_or([None, None], |t| t.map(Some)));
        let failed = self.assume(failed, &subject, &reads);
        self.reach = before;
        self.assume(passed, &subject, &reads);
        failed
    }

    fn leave(&mut self, to: usize) {
        self.lead_to(to);
        self.targets.iter_mut().for_each(|target| target.decides = true);
    }

    fn arrive(&mut self, state: usize) {
        self.steps.nodes.push(Node { arrives: Some(state), ..Node::default() });
        self.leave(self.steps.nodes.len() - 1);
    }

    fn finish(&mut self) {
        self.arrive(self.steps.done);
    }

    /// The flag or counter of the lowering's that an expression is.
    fn flag(&self, expr: &Expr) -> Option<VarId> {
        code::value_of(expr).filter(|&value| self.values[value].origin == Origin::Operand)
    }

    fn counter(&self, expr: &Expr) -> Option<VarId> {
        code::value_of(expr).filter(|&value| self.values[value].is_counter)
    }

    /// Goes on where a condition holds, and returns the ways on which it does not.
    fn condition(&mut self, condition: &mut Expr) -> Vec<usize> {
        match condition {
            Expr::Paren(e) => self.condition(&mut e.expr),
            Expr::Unary(e) if matches!(e.op, UnOp::Not(_)) => {
                let failed = self.condition(&mut e.expr);
                std::mem::replace(&mut self.reach, failed)
            }
            Expr::Binary(e) if matches!(e.op, BinOp::And(_)) => {
                [self.condition(&mut e.left), self.condition(&mut e.right)].concat()
            }
            Expr::Binary(e) if matches!(e.op, BinOp::Or(_)) => {
                let failed = self.condition(&mut e.left);
                let passed = std::mem::replace(&mut self.reach, failed);
                let failed = self.condition(&mut e.right);
                self.reach.extend(passed);
                failed
            }
            Expr::Let(e) => {
                self.visit_expr_mut(&mut e.expr);
                self.pattern(&mut e.pat, &mut e.expr)
            }
            // This is a `matches!`.
            Expr::Match(e) if is_made_up(e.match_token.span) && e.arms.len() == 2 => {
                self.visit_expr_mut(&mut e.expr);
                self.pattern(&mut e.arms[0].pat, &mut e.expr)
            }
            _ => self.test(condition),
        }
    }

    fn test(&mut self, condition: &mut Expr) -> Vec<usize> {
        // `flag`, `counter == end` or `counter < end`, after which the counter is done with.
        let tested = match &*condition {
            Expr::Binary(e) if is_made_up(syn::spanned::Spanned::span(&e.op)) => {
                let is_equal = matches!(e.op, BinOp::Eq(_));
                self.counter(&e.left)
                    .zip(number(&e.right))
                    .map(|(c, n)| (c, n, is_equal, !is_equal))
            }
            other => self.flag(other).map(|flag| (flag, 1, true, true)),
        };
        if tested.is_none() {
            self.visit_expr_mut(condition);
        }
        let text = quoted(condition).filter(|_| tested.is_none() || self.flag(condition).is_some());
        let failed = self.fork(condition, text.map(|text| [text.clone(), format!("not ({text})")]));
        if let Some((flag, number, holds, is_last)) = tested {
            for (node, is_equal) in [(failed + 1, holds), (failed, !holds)] {
                self.steps.nodes[node].effect = Effect::Test { flag, number, is_equal, is_last };
            }
        }
        vec![failed]
    }

    fn pattern(&mut self, pat: &mut Pat, value: &mut Expr) -> Vec<usize> {
        let (pat, guard) = guarded(pat);
        let texts = match (&*pat, &*value) {
            (Pat::TupleStruct(some), Expr::MethodCall(next))
                if code::value_of(&next.receiver)
                    .is_some_and(|value| self.values[value].origin == Origin::Iterator) =>
            {
                Some(item(&some.elems[0]))
            }
            (Pat::Wild(_), _) => Some(["otherwise"; 2].map(str::to_owned)),
            _ => quoted(pat).zip(quoted(value)).map(|(pat, value)| {
                // The pattern says more than the value, which may be long enough to be cut off.
                let value = if value.len() <= 22 { &value } else { "it" };
                [format!("{value} is {pat}"), format!("{value} is not {pat}")]
            }),
        };
        let mut failed = vec![self.fork(value, texts)];
        failed.extend(guard.into_iter().flat_map(|guard| self.condition(guard)));
        failed
    }

    fn matching(&mut self, e: &mut syn::ExprMatch) {
        self.visit_expr_mut(&mut e.expr);
        let (entry, mut ends) = (self.add(Node::default()), Vec::new());
        let origin = code::value_of(&e.expr).map(|value| &self.values[value].origin);
        for (index, arm) in e.arms.iter_mut().enumerate() {
            // That an earlier arm did not match goes without saying.
            self.reach = vec![entry];
            match origin {
                Some(Origin::Winner(heads)) => {
                    let head = heads.get(index).cloned().unwrap_or_default();
                    self.assume(Some(head.clone()), &head, &[]);
                }
                _ => _ = self.pattern(&mut arm.pat, &mut e.expr),
            }
            self.visit_expr_mut(&mut arm.body);
            ends.append(&mut self.reach);
        }
        self.reach = ends;
    }

    fn targeted(
        &mut self,
        label: &Option<Label>,
        head: Option<usize>,
        walk: impl FnOnce(&mut Self),
    ) {
        let (label, first) = (label.as_ref().map(|l| l.name.clone()), self.steps.nodes.len());
        self.targets.push(Target { label, head, breaks: Vec::new(), decides: false });
        walk(self);
        let target = self.targets.pop().expect("it was pushed above");
        self.reach.extend(target.breaks);
        if !target.decides {
            self.steps.nodes[first..].iter_mut().for_each(|node| node.condition = None);
        }
    }

    fn looping(
        &mut self,
        label: &Option<Label>,
        body: &mut Block,
        test: impl FnOnce(&mut Self) -> Vec<usize>,
    ) {
        let head = self.add(Node::default());
        self.targeted(label, Some(head), |this| {
            let ended = test(this);
            this.visit_block_mut(body);
            this.lead_to(head);
            this.reach = ended;
        });
    }

    fn jump(&mut self, label: &Option<Lifetime>, again: bool) {
        let name = |label: &Option<Lifetime>| label.as_ref().map(|label| unraw(&label.ident));
        let is_meant = |t: &Target| {
            if label.is_some() { name(&t.label) == name(label) } else { t.head.is_some() }
        };
        let Some(index) = self.targets.iter().rposition(is_meant) else { return };
        self.targets[index + 1..].iter_mut().for_each(|target| target.decides = true);
        match self.targets[index].head {
            Some(head) if again => self.lead_to(head),
            _ => self.targets[index].breaks.append(&mut self.reach),
        }
    }

    fn goto(&mut self, state: usize, future: Option<&mut Expr>) {
        let Some(future) = future else { return self.leave(state) };
        self.visit_expr_mut(future);
        self.arrive(state);
        // The input of a macro that awaits runs in that state, and may return.
        if let Expr::Async(call) = future
            && is_made_up(call.async_token.span)
        {
            self.reach = vec![state];
            self.visit_block_mut(&mut call.block);
            self.reach.clear();
        }
    }

    fn macro_call(&mut self, id: usize, call: &mut Expr) {
        // A macro may skip any part of its input.
        for argument in marks::inside(call) {
            let before = self.add(Node::default());
            self.visit_expr_mut(argument);
            self.reach.push(before);
        }
        let before = self.add(Node::default());
        match name_of(&self.macros[id]).0.as_str() {
            "bail" => self.finish(),
            "ensure" => {
                self.assume(Some("ensure! fails".to_owned()), "ensure!", &[]);
                self.finish();
                self.reach = vec![before];
            }
            _ => {}
        }
    }

    fn change(&mut self, place: &mut Expr) {
        let next = self.steps.nodes.len();
        self.steps.changes.extend(code::value_of(places::root(place)).map(|value| (next, value)));
    }

    fn effect(&mut self, effect: Option<Effect>) {
        effect.into_iter().for_each(|effect| _ = self.add(Node { effect, ..Node::default() }));
    }
}

/// The two outcomes of the test of a `for` loop.
fn item(pat: &Pat) -> [String; 2] {
    let item = quoted(pat).filter(|item| item != "_").unwrap_or_else(|| "item".to_owned());
    [format!("a next {item}"), format!("no next {item}")]
}

impl VisitMut for Walker<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match Mark::of(expr) {
            Some(Mark::Macro(id)) => return self.macro_call(id, expr),
            Some(Mark::Never) => {
                marks::inside(expr).into_iter().for_each(|inner| self.visit_expr_mut(inner));
                return self.reach.clear();
            }
            Some(_) => return self.effect(self.flag(expr).map(|flag| Effect::Set(flag, None))),
            None => {}
        }
        match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {}
            Expr::If(e) => {
                let failed = self.condition(&mut e.cond);
                self.visit_block_mut(&mut e.then_branch);
                let passed = std::mem::replace(&mut self.reach, failed);
                e.else_branch.iter_mut().for_each(|(_, other)| self.visit_expr_mut(other));
                self.reach.extend(passed);
            }
            Expr::Binary(e) if is_lazy(e.op) => {
                let failed = self.condition(expr);
                self.reach.extend(failed);
            }
            Expr::Binary(e) if is_compound(e.op) => {
                self.visit_expr_mut(&mut e.right);
                self.visit_expr_mut(&mut e.left);
                self.change(&mut e.left);
                self.effect(self.counter(&e.left).map(Effect::Count));
            }
            Expr::Assign(e) => {
                self.visit_expr_mut(&mut e.right);
                self.visit_expr_mut(&mut e.left);
                self.change(&mut e.left);
                let flag = self.counter(&e.left).or(self.flag(&e.left));
                self.effect(flag.map(|flag| Effect::Set(flag, number(&e.right))));
            }
            Expr::Reference(syn::ExprReference { mutability: Some(_), expr: place, .. }) => {
                self.visit_expr_mut(place);
                self.change(place);
            }
            Expr::MethodCall(e) => {
                visit_mut::visit_expr_method_call_mut(self, e);
                let root = code::value_of(places::root(&mut e.receiver));
                if root.is_some_and(|value| self.values[value].mutable) {
                    self.change(&mut e.receiver);
                }
            }
            Expr::Match(e) => self.matching(e),
            Expr::Block(e) if e.label.is_some() => {
                self.targeted(&e.label, None, |this| this.visit_block_mut(&mut e.block));
            }
            Expr::Loop(e) => self.looping(&e.label, &mut e.body, |_| Vec::new()),
            Expr::While(e) => self.looping(&e.label, &mut e.body, |w| w.condition(&mut e.cond)),
            Expr::ForLoop(e) => {
                self.visit_expr_mut(&mut e.expr);
                let texts = Some(item(&e.pat));
                self.looping(&e.label, &mut e.body, |this| vec![this.fork(&mut e.expr, texts)]);
            }
            Expr::Break(e) => match code::target(e) {
                Some(state) => self.goto(state.0, e.expr.as_deref_mut()),
                None => {
                    e.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                    self.jump(&e.label, false);
                }
            },
            Expr::Continue(e) => self.jump(&e.label, true),
            Expr::Return(e) => {
                e.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                if is_made_up(e.return_token.span) { self.leave(self.end) } else { self.finish() }
            }
            Expr::Try(e) => {
                self.visit_expr_mut(&mut e.expr);
                let test = self.add(Node::default());
                self.steps.nodes[test].next.push(self.failure);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let Some(init) = &mut local.init else { return };
        self.visit_expr_mut(&mut init.expr);
        if let Some((_, otherwise)) = &mut init.diverge {
            let failed = self.pattern(&mut local.pat, &mut init.expr);
            let passed = std::mem::replace(&mut self.reach, failed);
            self.visit_expr_mut(otherwise);
            self.reach = passed;
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_pat_mut(&mut self, _: &mut Pat) {}
}
