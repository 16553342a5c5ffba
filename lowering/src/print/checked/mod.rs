//! Writes the checked copy: the body as it was split, with real awaits, for rustc to borrow-check.
//!
//! It has the temporaries, the scopes and the macro input of the step function. Before a slot is written, and before each await, the copy gives up
//! the values whose bytes are then taken to be free. So a wrong decision about a scope, a borrow, a
//! last use or an overlap does not compile.
//!
//! ```text
//! let a = f(); g(a).await   =>   let a = f(); let future = into_future(g(a)); vacate!(a); future.await
//! ```

mod aliases;
mod aside;
mod calls;
mod closures;
mod early;
mod expressions;
mod extension;
mod macros;
mod matching;
mod rebinding;
mod recheck;
mod statements;
mod temporaries;
mod vacancies;

use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks::Mention;
use crate::passes::Analysis;
use crate::passes::flow::How;
use crate::passes::overlap::Region;
use crate::print::slots::{Naming, WrittenCall, local_macros};
use crate::syntax::tokens::{located, unraw};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use syn::Expr;
use vacancies::Vacancies;

pub use aliases::reserved;

/// Where the step function captures more, reads later or is typed otherwise than the user's code does.
#[derive(Clone, Default)]
pub struct Liberties {
    /// The places that closures are made to capture, each after the number of its closure.
    pub captured: Vec<(usize, VarId, Vec<crate::ir::places::Step>)>,
    /// The numbers of the closures that stand in braces, and so are typed before the arguments after them.
    pub braced: HashSet<usize>,
    /// The numbers of those that are arguments of a probed call, and of those that are probed themselves.
    pub in_probes: HashSet<usize>,
    pub asked: HashSet<usize>,
    /// The variables that closures reach through a shared reference, each after the number of its closure.
    pub lent_whole: Vec<(usize, VarId)>,
    /// The held values that closures are handed by value, each after the number of its closure.
    pub handed: HashSet<(usize, VarId)>,
    /// The numbers of those that are made to take what a macro in them might ignore.
    pub forced: HashSet<usize>,
    /// By its number, each call of `stream!` as the step function has it.
    pub streams: HashMap<usize, Expr>,
    /// By its number and a variable, the fields that such a call gets in place of the value.
    pub stream_fields: HashMap<(usize, VarId), TokenStream>,
    /// The bindings that guards reach through a shared reference.
    pub peeked: HashSet<VarId>,
    /// The receivers of probed calls, and the bases of probed struct literals.
    pub probed: HashSet<Mention>,
    /// Of those whose arguments may reach them, the tokens that say whether the call only borrows.
    pub answers: BTreeMap<Mention, Ident>,
    /// The same for the temporaries that are only called.
    pub called: BTreeMap<VarId, Ident>,
    /// Those of them that must not outlast their block if their call moves them.
    pub aside: HashSet<VarId>,
    /// The first variable of each `let` whose value stands in a pair with the temporaries that end there.
    pub paired: HashSet<VarId>,
    /// The unknown macros that are statements, and so may declare variables.
    pub statements: HashSet<usize>,
}

/// What the step function has settled, and the checked copy must agree with.
#[derive(Clone)]
pub struct Settled<'a> {
    pub regions: &'a [Region; 2],
    pub calls: Vec<WrittenCall>,
    /// The structs that the expansion declares.
    pub structs: Vec<Ident>,
    /// The variables that a macro gets under their own names.
    pub named: HashSet<VarId>,
    /// The variables whose names are bound for a format string.
    pub shown: HashSet<VarId>,
    pub liberties: Liberties,
}

struct Checker<'a, 'o> {
    analysis: &'a Analysis<'o>,
    names: &'a Naming,
    calls: Vec<WrittenCall>,
    structs: Vec<Ident>,
    named: HashSet<VarId>,
    shown: HashSet<VarId>,
    liberties: Liberties,
    /// Whether this is a second copy, which only confirms that no macro hides a name, or spells a hidden one.
    checks_names: bool,
    vacancies: Vacancies,
    /// The variables of a pattern whose guard is being written, which have no slots yet.
    in_guard: Vec<VarId>,
    /// How many closures and macro calls enclose this point.
    closures: usize,
    macros: usize,
    /// The variables that the enclosing closures capture whole.
    lent_whole: Vec<VarId>,
    /// In a closure, the held variables that it captures.
    captured: Option<Vec<VarId>>,
    /// In a run, what is to be declared with its younger temporaries.
    in_run: Option<TokenStream>,
    /// The variables of a run, from its oldest future on, that end before the temporaries being written.
    outlived: Vec<VarId>,
    /// The variables that are declared at the start, for an expression that must stand in no block.
    declared_ahead: Vec<Ident>,
    /// Whether closures have the numbers that flow analysis gave them.
    is_numbered: bool,
    /// The temporaries and operands that no state holds, or only if their call borrows them.
    passing: HashSet<VarId>,
    /// For the latter, the token that says whether it does.
    held_if_borrowed: BTreeMap<VarId, Ident>,
    /// By operand and by numbered type, the call whose receiver it stands for.
    bound: HashMap<Result<VarId, usize>, Expr>,
    /// The held values that the statement being written uses, and those that it assigns.
    used: BTreeSet<VarId>,
    assigned: BTreeSet<VarId>,
    /// The variables that the innermost conditional code has mentioned.
    mentions: HashSet<VarId>,
    /// The variables that hidden expressions reach by an alias.
    hidden_aliases: BTreeSet<VarId>,
    /// Statements that must come before the one being written.
    preludes: Vec<TokenStream>,
}

/// A closure that takes the arguments, as the original's does, and a second if the first or the step
/// function has left a check. The borrows of the second mean nothing, and are not checked.
pub fn closures(
    analysis: &Analysis,
    names: &Naming,
    settled: Settled,
    output: &TokenStream,
) -> (TokenStream, Option<TokenStream>) {
    let mut hidden = settled.calls.iter().flat_map(|call| &call.definitions.hidden);
    let is_left = hidden.any(|it| !it.unchecked.inside.is_empty())
        || settled.calls.iter().any(|call| call.is_exposed(&analysis.body))
        || !settled.liberties.statements.is_empty();
    let (first, has_aliases) = copy(analysis, names, settled.clone(), output, false);
    let is_left = is_left || has_aliases && !analysis.body.options.origins;
    (first, is_left.then(|| copy(analysis, names, settled, output, true).0))
}

/// Also says whether a hidden expression uses an alias.
fn copy(
    analysis: &Analysis,
    names: &Naming,
    settled: Settled,
    output: &TokenStream,
    checks_names: bool,
) -> (TokenStream, bool) {
    let exposed =
        settled.calls.iter().filter(|call| checks_names && call.is_exposed(&analysis.body));
    let hidden = exposed.flat_map(|call| &call.definitions.hidden);
    let reserved = local_macros::forbid(hidden, aliases::RESERVED, analysis.source.name.span());
    let mut passing = passing(analysis);
    let mut held_if_borrowed = settled.liberties.called.clone();
    held_if_borrowed.retain(|&var, _| passing.insert(var));
    let mut checker = Checker {
        analysis,
        names,
        calls: settled.calls,
        structs: settled.structs,
        named: settled.named,
        shown: settled.shown,
        liberties: settled.liberties,
        checks_names,
        vacancies: Vacancies::of(settled.regions, analysis),
        in_guard: Vec::new(),
        closures: 0,
        macros: 0,
        lent_whole: Vec::new(),
        captured: None,
        in_run: None,
        outlived: Vec::new(),
        declared_ahead: Vec::new(),
        is_numbered: false,
        passing,
        held_if_borrowed,
        bound: HashMap::new(),
        used: BTreeSet::new(),
        assigned: BTreeSet::new(),
        mentions: HashSet::new(),
        hidden_aliases: BTreeSet::new(),
        preludes: Vec::new(),
    };
    let fsm = &names.fsm;
    let arguments = analysis.parameters.iter().map(|&var| checker.name(var));
    let arguments = arguments.rfold(quote!(()), |rest, first| quote!((#first, #rest)));
    let types = (0..analysis.body.types).map(|ty| names.type_token(ty));
    let mut body = checker.list(analysis.statements.clone());
    // Splitting drops the `unsafe` of a block that awaits, and the original has checked where it was.
    if analysis.body.awaits_in_unsafe {
        body = quote!(unsafe { #body });
    }
    let declared = Some(&checker.declared_ahead).filter(|all| !all.is_empty());
    let declared = declared.map(|all| quote!(#fsm::ahead!(#(#all),*);));
    let first = if checks_names {
        let aliases =
            checker.hidden_aliases.iter().map(|&var| aliases::as_trait_item(var, analysis));
        quote!(#reserved #(#aliases)* #fsm::unreachable();)
    } else {
        recheck::faults(analysis, settled.regions)
    };
    let closure = quote! {
        |#arguments| async move {
            #first
            if false {
                return #fsm::type_only::<#output>();
            }
            #(let #types = #fsm::Ty::NEW;)*
            #declared
            #body
            #fsm::unreachable()
        }
    };
    (closure, !checker.hidden_aliases.is_empty())
}

fn passing(analysis: &Analysis) -> HashSet<VarId> {
    let Analysis { body, flow, storage, .. } = analysis;
    let assigned = flow.sites.iter().filter(|site| site.how == How::Assign).map(|site| site.var);
    let operands = assigned.filter(|&var| body.vars[var].kind == Kind::Operand);
    let temporaries = storage
        .slots
        .iter()
        .map(|slot| slot.var)
        .filter(|&var| body.vars[var].kind == Kind::Temporary);
    let mut passing: HashSet<VarId> = operands.chain(temporaries).collect();
    flow.births.iter().for_each(|(_, born)| _ = passing.remove(born));
    for point in analysis.body.points.ids() {
        analysis.held_at(point).1.iter().for_each(|held| _ = passing.remove(held));
    }
    passing
}

impl Checker<'_, '_> {
    fn is_held(&self, var: VarId) -> bool {
        self.analysis.storage.index(var).is_some() && !self.in_guard.contains(&var)
    }

    fn declared_ahead(&mut self, base: &str) -> Ident {
        let name = self.names.local(&format!("{base}_{}", self.declared_ahead.len()));
        self.declared_ahead.push(name.clone());
        name
    }

    /// Whether a variable has a name that no other can hide.
    fn is_renamed(&self, var: VarId) -> bool {
        self.is_held(var) && !self.named.contains(&var)
    }

    fn variable_place(&self, var: VarId, span: proc_macro2::Span) -> Expr {
        let name = self.name_at(var, span);
        if self.is_held(var) && self.named.contains(&var) && self.shown.contains(&var) {
            Expr::Verbatim(self.unhidden(var))
        } else if self.passing.contains(&var) {
            syn::parse_quote_spanned!(span=> #name.value)
        } else {
            crate::ir::marks::path(name)
        }
    }

    /// All of a variable, whatever has been given its name since.
    fn whole(&self, var: VarId) -> TokenStream {
        if self.passing.contains(&var) {
            return self.name(var).into_token_stream();
        }
        self.variable_place(var, self.analysis.body.vars[var].origin).into_token_stream()
    }

    /// A value as it is assigned to a variable.
    fn contents(&self, var: VarId, value: impl ToTokens) -> TokenStream {
        let fsm = &self.names.fsm;
        match self.held_if_borrowed.get(&var) {
            Some(answer) => quote!(#fsm::ty!(#answer).passing(#value)),
            None if self.passing.contains(&var) => quote!(#fsm::passing(#value)),
            None => quote!(#value),
        }
    }

    /// The variable that is moved when a held value loses its slot.
    fn slot_token(&self, var: VarId) -> Ident {
        located(&self.names.slots[&var], self.analysis.body.vars[var].origin)
    }

    fn name(&self, var: VarId) -> Ident {
        self.name_at(var, self.analysis.body.vars[var].origin)
    }

    fn name_at(&self, var: VarId, span: proc_macro2::Span) -> Ident {
        match self.is_renamed(var) {
            // rustc names it in its message if it is used as a constant would be.
            true if self.analysis.body.vars[var].kind == Kind::Temporary => {
                let origin = self.analysis.body.vars[var].origin;
                let name = format!("{}_needs_let_or_const", unraw(&self.names.handles[var]));
                Ident::new(&self.names.local(&name).to_string(), origin)
            }
            true => self.names.handle_at(var, span),
            false => self.names.own_name(var, &self.analysis.body, span),
        }
    }
}
