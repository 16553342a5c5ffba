//! Names the values. A variable keeps its name, unless it is still needed where another hides it,
//! or would itself hide a function.

use super::steps::{Step, bound_by};
use crate::ir::Entry;
use crate::ir::body::Kind;
use crate::ir::ids::{Table, VarId};
use crate::ir::marks::{self, Mark};
use crate::passes::Analysis;
use crate::syntax::names::{hidden, spelled};
use crate::syntax::tokens::unraw;
use proc_macro2::Ident;
use quote::ToTokens;
use std::collections::{BTreeSet, HashMap};

/// What `eject` calls without a path.
const CALLED: [&str; 1] = ["drop"];

pub struct Rivals<'a> {
    analysis: &'a Analysis<'a>,
    /// By state, what it holds.
    held: &'a HashMap<Entry, Vec<VarId>>,
    scope: Vec<VarId>,
    /// By value, the others of its name from which it must differ.
    rivals: Table<VarId, BTreeSet<VarId>>,
    hiding: BTreeSet<VarId>,
}

/// Whether the source has no name for a value.
pub fn is_invented(analysis: &Analysis, var: VarId) -> bool {
    let declared = &analysis.body.vars[var];
    declared.kind != Kind::Named || declared.ident == "self" || declared.is_unnamed_parameter
}

impl<'a> Rivals<'a> {
    pub fn new(analysis: &'a Analysis<'a>, held: &'a HashMap<Entry, Vec<VarId>>) -> Self {
        let rivals = analysis.body.vars.map(|_| BTreeSet::new());
        Self { analysis, held, scope: Vec::new(), rivals, hiding: BTreeSet::new() }
    }

    fn word(&self, var: VarId) -> String {
        match unraw(&self.analysis.body.vars[var].ident) {
            name if name == "self" => "this".to_owned(),
            _ if self.analysis.body.vars[var].is_unnamed_parameter => "argument".to_owned(),
            name => name,
        }
    }

    /// Walks an arm that starts with these values.
    pub fn arm(&mut self, given: Vec<VarId>, steps: &mut [Step]) {
        self.scope.clone_from(&given);
        given.into_iter().for_each(|var| self.mention(var));
        self.list(steps, Vec::new());
    }

    fn mention(&mut self, var: VarId) {
        let Some(own) = self.scope.iter().rposition(|&other| other == var) else { return };
        for &other in &self.scope[own + 1..] {
            if self.word(other) == self.word(var) {
                self.rivals[var].insert(other);
                self.rivals[other].insert(var);
            }
        }
    }

    fn own_parts(&mut self, step: &mut Step) {
        let mut named = step.names(self.analysis);
        match step {
            Step::Goto(to, _) => named.extend(&self.held[to]),
            Step::Block(block) => named.extend(&block.exports),
            _ => {}
        }
        named.into_iter().for_each(|var| self.mention(var));
        let mut free: BTreeSet<String> = CALLED.map(str::to_owned).into();
        for expr in step.parts().0 {
            marks::descend(expr, &mut |part| {
                let name = marks::ident_of(part).filter(|_| Mark::of(part).is_none());
                free.extend(name.map(unraw));
                // What a macro does with a word that is no variable is not known.
                if let Some(Mark::Macro(id) | Mark::AwaitingMacro(id)) = Mark::of(part) {
                    let call = &self.analysis.body.macros[id];
                    let holes = vec![(Default::default(), false); call.roles.len()];
                    let words = call.filled(&holes).into_iter().filter(|_| call.foreign);
                    free.extend(words.map(|word| word.to_token_stream().to_string()));
                }
                true
            });
        }
        let hiding = self.scope.iter().filter(|&&var| free.contains(&self.word(var)));
        self.hiding.extend(Vec::from_iter(hiding.copied()));
    }

    fn list(&mut self, steps: &mut [Step], bound: Vec<VarId>) {
        let outer = self.scope.len();
        self.scope.extend(&bound);
        bound.into_iter().for_each(|var| self.mention(var));
        for step in steps {
            let depth = self.scope.len();
            if let Step::Block(block) = step {
                // Its tail and its exports are named at its end.
                self.list(&mut block.steps, Vec::new());
                self.scope
                    .extend(block.steps.iter_mut().flat_map(|inner| inner.binds(self.analysis)));
                self.own_parts(step);
            } else {
                self.own_parts(step);
                match step {
                    Step::Match { arms, .. } => {
                        arms.iter_mut().for_each(|(pat, body)| self.list(body, bound_by(pat)));
                    }
                    _ => step.parts().1.into_iter().for_each(|list| self.list(list, Vec::new())),
                }
            }
            self.scope.truncate(depth);
            let bound = step.binds(self.analysis);
            self.scope.extend(&bound);
            bound.into_iter().for_each(|var| self.mention(var));
        }
        self.scope.truncate(outer);
    }

    pub fn names(&self) -> Table<VarId, Ident> {
        let (vars, words) = (&self.analysis.body.vars, &self.analysis.body.names);
        let mut names: Table<VarId, Option<String>> = vars.map(|_| None);
        let (invented, own): (Vec<_>, Vec<_>) =
            vars.ids().partition(|&var| is_invented(self.analysis, var));
        for var in own.into_iter().rev().chain(invented) {
            let (word, is_invented) = (self.word(var), is_invented(self.analysis, var));
            let is_taken = |name: &String| {
                self.rivals[var].iter().any(|&rival| names[rival].as_ref() == Some(name))
            };
            let base = if is_invented { word.clone() } else { format!("outer_{word}") };
            let numbered = (2..).map(|number| format!("{base}{number}"));
            let mut others = [base.clone()].into_iter().chain(numbered);
            names[var] = match is_invented || is_taken(&word) || self.hiding.contains(&var) {
                true => others.find(|name| !words.has(name) && !is_taken(name)),
                false => Some(word),
            };
        }
        let ident = |(var, name): (VarId, &Option<String>)| match name.as_deref() {
            Some(name) if is_invented(self.analysis, var) => hidden(name),
            Some(name) => spelled(name, vars[var].ident.span()),
            None => unreachable!("there are names without end"),
        };
        names.rows().map(ident).collect()
    }
}
