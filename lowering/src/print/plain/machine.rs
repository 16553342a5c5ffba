//! The states of the plain form, what each holds, and how each value is kept.

use super::contents::{Contents, EMPTY, PARTIAL, WHOLE};
use super::knowledge::Knowledge;
use super::names::Rivals;
use super::shape::{Shaped, shape};
use super::steps::{Step, each, variable, variables_in};
use crate::ir::ids::{PointId, Table, VarId};
use crate::ir::marks::{self, Mark};
use crate::ir::patterns::only_name;
use crate::ir::{Arm, Entry, places};
use crate::passes::flow::Fact;
use crate::syntax::names::Names;
use proc_macro2::{Ident, Span};
use std::collections::{BTreeSet, HashMap, HashSet};
use syn::{Expr, Pat};

pub struct State {
    pub entry: Entry,
    pub name: Ident,
    /// In the order of declaration, and without the awaited future.
    pub held: Vec<VarId>,
    /// What the output of that future is bound to, unless it is dropped at once.
    pub output: Option<VarId>,
    pub steps: Vec<Step>,
}

pub struct Machine<'a> {
    pub known: Knowledge<'a>,
    pub contents: Contents,
    /// In source order.
    pub states: Vec<State>,
    pub names: Table<VarId, Ident>,
    /// The values that are moved on some paths only, and so lie in an `Option`.
    pub optional: HashSet<VarId>,
    /// The values that are borrowed or pinned across an await point, and so must not move.
    pub in_place: BTreeSet<VarId>,
    /// The values whose declarations say their type.
    pub annotated: HashSet<VarId>,
}

impl State {
    pub fn point(&self) -> Option<PointId> {
        if let Entry::Point(point) = self.entry { Some(point) } else { None }
    }
}

impl<'a> Machine<'a> {
    pub fn of(known: Knowledge<'a>, mut arms: Vec<Arm>) -> syn::Result<Self> {
        let analysis = known.analysis;
        let contents = Contents::of(&known, &mut arms);
        let Shaped { arms, declared_anew, mut rebound } = shape(&known, &contents, arms);
        let (mut states, mut taken) = (Vec::new(), Names::default());
        let points = analysis.point_names();
        points.iter().for_each(|name| _ = taken.take(name));
        for (arm, steps) in arms.into_iter().enumerate() {
            let (Some(steps), entry) = (steps, analysis.entries[arm]) else { continue };
            let (name, output) = match entry {
                Entry::Start => ("Start".to_owned(), None),
                Entry::Point(point) => {
                    (points[point].clone(), Some(analysis.body.points[point].output))
                }
                Entry::Join(join) => (taken.numbered(&analysis.joins[join].name), None),
            };
            let (name, held) = (Ident::new(&name, Span::call_site()), contents.held(&known, arm));
            rebound.extend(held.iter().map(|&var| (arm, var)));
            states.push(State { entry, name, held, output, steps });
        }
        let mut machine = Self {
            known,
            contents,
            states,
            names: Table::default(),
            optional: HashSet::new(),
            in_place: BTreeSet::new(),
            annotated: declared_anew,
        };
        machine.find_optional(rebound)?;
        machine.find_in_place();
        Ok(machine)
    }

    pub fn state(&self, entry: Entry) -> &State {
        self.states.iter().find(|state| state.entry == entry).expect("a jump leads to a state")
    }

    /// `needed` has the arms, each with a value that must be there when it starts.
    fn find_optional(&mut self, needed: Vec<(usize, VarId)>) -> syn::Result<()> {
        let (flow, vars) = (&self.known.analysis.flow, &self.known.analysis.body.vars);
        for (arm, var) in needed {
            let (node, _) = flow.entries[arm];
            let content = self.contents.at(node, var);
            if content & PARTIAL != 0 {
                let message = "a part of this value is moved out before an await, and a field of the enum cannot hold the rest: take the whole value apart with `let`";
                return Err(syn::Error::new(vars[var].origin, message));
            }
            if content == WHOLE | EMPTY && !flow.live(var, node) {
                self.optional.insert(var);
            }
        }
        Ok(())
    }

    fn find_in_place(&mut self) {
        let (analysis, facts) = (self.known.analysis, self.known.facts);
        let borrowed = facts.iter().flat_map(|facts| &facts.borrowed);
        self.in_place.extend(
            borrowed.map(|&(_, var)| VarId(var)).filter(|&var| var.0 < analysis.body.vars.len()),
        );
        let mut pinned = HashSet::new();
        for state in &mut self.states {
            each(&mut state.steps, &mut |step| {
                for expr in step.parts().0 {
                    marks::descend(expr, &mut |part| {
                        if let Expr::Call(call) = part
                            && matches!(&*call.func, Expr::Path(f) if self.known.runtime_name(&f.path).is_some_and(|name| name == "new_unchecked"))
                            && let Some(Expr::Reference(borrow)) = call.args.first_mut()
                        {
                            pinned.extend(
                                variables_in(places::root(&mut borrow.expr), analysis)
                                    .first()
                                    .copied(),
                            );
                        }
                        true
                    });
                }
            });
        }
        // rustc knows nothing of a borrow that has become a raw pointer.
        let has_pointers = analysis.body.names.has("unsafe");
        for exit in &analysis.flow.exits {
            let may_be_pointed_at = |var: VarId| {
                let is_lent = |fact| analysis.flow.may(fact, var, exit.node);
                has_pointers && (is_lent(Fact::Borrowed) || is_lent(Fact::Seen))
            };
            let stays = |&var: &VarId| {
                self.known.is_tracked(var)
                    && (self.contents.at(exit.node, var) & WHOLE != 0
                        || !self.known.is_droppable(var))
                    && (pinned.contains(&var) || may_be_pointed_at(var))
            };
            self.in_place.extend(Vec::from_iter(exit.scope.iter().copied().filter(stays)));
        }
    }

    /// Binds an output to its variable where the future is polled, and names the values. `is_late`
    /// says of a state that its other values are bound after the output.
    pub fn name_values(&mut self, is_late: impl Fn(PointId) -> bool) {
        let analysis = self.known.analysis;
        for state in &mut self.states {
            let Some((point, output)) = state.point().zip(state.output) else { continue };
            let is_output = |expr: &Expr| {
                matches!(Mark::of(expr), Some(Mark::OperandSite(_)))
                    && variable(expr, analysis) == Some(output)
            };
            let has_order = self.known.is_droppable(output);
            let bound = match state.steps.first_mut() {
                Some(Step::Run(expr)) if is_output(expr) && !has_order => None,
                Some(Step::Let { pat, value, otherwise: None })
                    if is_output(value)
                        && !matches!(**pat, Pat::Type(_))
                        && !(has_order && is_late(point)) =>
                {
                    let is_plain =
                        |var: &VarId| !self.optional.contains(var) && !self.in_place.contains(var);
                    let Some(var) = only_name(pat).filter(is_plain) else { continue };
                    Some(var)
                }
                _ => continue,
            };
            state.output = bound;
            state.steps.remove(0);
        }
        let held: HashMap<_, _> =
            self.states.iter().map(|state| (state.entry, state.held.clone())).collect();
        let mut rivals = Rivals::new(analysis, &held);
        for state in &mut self.states {
            let (mut given, is_late) = (state.held.clone(), state.point().is_some_and(&is_late));
            given.splice(if is_late { 0..0 } else { given.len()..given.len() }, state.output);
            rivals.arm(given, &mut state.steps);
        }
        self.names = rivals.names();
    }
}
