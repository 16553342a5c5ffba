//! Writes the body of the generated function.

mod calls;
mod captures;
mod children;
mod declarations;
mod editions;
mod exposed;
mod expressions;
mod fields;
mod gaps;
mod hiding;
mod layout;
mod lending;
pub mod local_macros;
mod logging;
mod macros;
mod matching;
mod naming;
mod rest;
mod several;
mod statements;
mod unseen;
mod use_order;

pub use exposed::Probes;
pub use hiding::WrittenCall;
pub use local_macros::Claim;
pub use naming::Naming;

use crate::ir::ids::VarId;
use crate::ir::{Arm, Entry};
use crate::passes::Analysis;
use crate::passes::overlap;
use crate::print::checked;
use crate::print::original;
use crate::syntax::names::Names;
use crate::syntax::options::Arguments;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use std::collections::{BTreeMap, HashMap, HashSet};
use syn::visit_mut::{self, VisitMut};
use syn::{Type, parse_quote};

/// How the code being written reaches a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    /// By its own name.
    Stack,
    /// `*name.ptr()`, through its guard.
    Slot,
    /// `*name`, in a closure that borrows it.
    Borrowed,
    /// `*name.0`, the same where a macro gets it, which must not move it into a closure.
    Lent,
    /// `name`, which a `move` closure has in place of the value, with only some fields. A macro gets just those.
    Fields,
    /// `name.0`, in a closure that borrows or takes it as its type decides.
    Captured,
    /// `receiver.value`, in a closure that a probe makes.
    Asked,
}

/// What a `return` returns, where code is being written.
enum Returns {
    /// It leaves the step function.
    Carrier,
    /// It leaves the future of a macro call, with the function's output. This is the token of that type.
    Output(syn::Ident),
    /// It leaves a closure.
    Unknown,
}

struct Emitter<'a, 'o> {
    analysis: &'a Analysis<'o>,
    names: &'a Naming,
    /// Whether the states hold too many values between them for each arm to name them all.
    is_large: bool,
    several: several::Several,
    arm: usize,
    /// The fields of the arm's state.
    entry_fields: Vec<VarId>,
    /// The variables that the future which the arm polls may have dropped.
    stood_in: Vec<VarId>,
    /// What the enclosing closures do with variables, innermost last.
    captured: Vec<(VarId, Access)>,
    /// The variables through which the enclosing macro call reaches held values.
    lent_names: HashMap<VarId, syn::Ident>,
    returns: Returns,
    /// The variables that the enclosing future of a macro call has a guard of its own for.
    shared: Vec<VarId>,
    /// The first variable that the input of that call declares.
    first_in_child: Option<VarId>,
    /// Whether this point lies in the input of a macro that may put it in a closure.
    in_macro: bool,
    /// Directly in the input of such a macro, what must be defined in front of it.
    definitions: Option<hiding::Definitions>,
    /// Whether this point lies in an expression that is hidden from such a macro.
    in_hidden: bool,
    hidden_names: Names,
    /// The structs that stand for some fields of a value.
    structs: Vec<(syn::Ident, Vec<syn::Member>)>,
    splits: Vec<fields::Split>,
    /// The checks on logging macros, by their text.
    logging: BTreeMap<String, TokenStream>,
    /// Whether a macro here could jump, declare a variable or extend a temporary.
    position: macros::Position,
    written_calls: Vec<WrittenCall>,
    /// The variables that such a macro gets under their own names.
    named: HashSet<VarId>,
    /// The variables whose names have been bound for a format string.
    shown: HashSet<VarId>,
    /// The variables of which the statement being written has moved a part.
    opened: HashSet<VarId>,
    liberties: checked::Liberties,
    /// The closures of edition 2018 that were written to capture as those of 2021 do.
    precise_closures: Vec<usize>,
    uses_label: bool,
    /// Statements that must come before the one being written.
    preludes: Vec<TokenStream>,
    /// Counts the changes to the user's code, so that a macro without any keeps its own tokens.
    changes: usize,
    repeated_calls: Vec<calls::RepeatedCall>,
    /// Whether this is the copy of an argument that is only typed. Its probes have types of their own.
    is_typed_ahead: bool,
    /// Whether something is required to last as long as the step.
    uses_whole_step: bool,
    /// For each macro call that gets held values by name, the token of its type.
    macro_values: Vec<syn::Ident>,
}

/// The output with `_` for each `impl Trait`, and the questions that tell how a step returns it.
fn inferred(output: Option<&Type>) -> (TokenStream, TokenStream) {
    struct Infer(bool);

    impl VisitMut for Infer {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            if let Type::ImplTrait(_) = ty {
                (*ty, self.0) = (parse_quote!(_), true);
            }
            visit_mut::visit_type_mut(self, ty);
        }
    }

    let (Some(mut output), mut infer) = (output.cloned(), Infer(false)) else {
        return (quote!(()), quote!(, blank));
    };
    infer.visit_type_mut(&mut output);
    // A question would settle a type that is still open.
    let questions = match (&output, infer.0) {
        (Type::Infer(_), _) => quote!(),
        (_, true) => quote!(, or_tried),
        (_, false) => quote!(, blank, or_tried),
    };
    (output.to_token_stream(), questions)
}

/// The statements of the function that makes the machine.
pub fn body(analysis: &Analysis, arms: Vec<Arm>, arguments: &Arguments) -> TokenStream {
    let names = &Naming::of(analysis);
    let (captured, preludes, repeated_calls) = (Vec::new(), Vec::new(), Vec::new());
    let mut emitter = Emitter {
        analysis,
        names,
        is_large: declarations::is_large(analysis),
        several: several::Several::default(),
        arm: 0,
        entry_fields: Vec::new(),
        stood_in: Vec::new(),
        captured,
        lent_names: HashMap::new(),
        returns: Returns::Carrier,
        shared: Vec::new(),
        first_in_child: None,
        in_macro: false,
        definitions: None,
        in_hidden: false,
        hidden_names: names.taken.clone(),
        structs: Vec::new(),
        splits: Vec::new(),
        logging: BTreeMap::new(),
        position: macros::Position::default(),
        written_calls: Vec::new(),
        named: HashSet::new(),
        shown: HashSet::new(),
        opened: HashSet::new(),
        liberties: checked::Liberties { probed: calls::probed(analysis), ..Default::default() },
        precise_closures: Vec::new(),
        uses_label: false,
        preludes,
        changes: 0,
        repeated_calls,
        is_typed_ahead: false,
        uses_whole_step: false,
        macro_values: Vec::new(),
    };
    emitter.ask_about_temporaries();
    let Naming { fsm, plan, this, layout, parameters, step, states, frame, machine, .. } = names;
    let (given, original_name, source) = (&names.arguments, &names.original, &analysis.source);

    let (output, questions) = inferred(source.output.as_ref());

    let original = original::closure(analysis, this, &output);
    let list = source
        .parameters
        .iter()
        .map(|parameter| &parameter.given)
        .rfold(quote!(()), |rest, first| quote!((#first, #rest)));
    let lints = source.inner_attrs.iter().map(|attr| &attr.meta);
    let (items, enums, tables) = (&analysis.items, emitter.enums(), emitter.plan());
    let dispatch = emitter.dispatch(arms);
    let regions =
        overlap::regions(&analysis.flow, &analysis.storage, &analysis.parameters, &analysis.body);
    let (prologue, epilogue) = (emitter.prologue(), emitter.epilogue(&regions));
    let fields::SplitChecks { before, in_step, mut after } = emitter.confirm_splits();
    after.extend(std::mem::take(&mut emitter.logging).into_values());
    let outside = (!emitter.macro_values.is_empty()).then(|| quote!(.with_outside(|_| ())));
    let children = Vec::from_iter(emitter.children().into_iter().map(|(token, _)| token));
    let answers = emitter.liberties.answers.values().chain(emitter.liberties.called.values());
    let answers = Vec::from_iter(answers.cloned());
    let (structs, items_used) =
        (emitter.struct_definitions(), emitter.structs.into_iter().map(|(name, _)| name));
    let checked_name = names.local("_checked");
    let settled = checked::Settled {
        structs: items_used.collect(),
        regions: &regions,
        calls: emitter.written_calls,
        named: emitter.named,
        shown: emitter.shown,
        liberties: emitter.liberties,
    };
    let reserved = checked::reserved(analysis, &settled);
    let (checked, for_names) = checked::closures(analysis, names, settled, &output);
    let (for_names, region) = (for_names.into_iter(), names.local("room"));
    let checked = if crate::syntax::flips::keeps_checks() { checked } else { original.clone() };
    let budget = arguments.max_size.as_ref().map(|(span, bytes)| {
        let check =
            quote_spanned!(*span=> ::explicit_fsm::expansion::Budget::check::<#plan>(#bytes));
        quote!(const { #check }.covers(#fsm::ty!(#layout), #region);)
    });
    let with_stack = (!regions[1].above.is_empty()).then(|| quote!(, with_stack));
    let quiet = quote! {
        #[allow(warnings, unused, nonstandard_style, deprecated, unreachable_code, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        #[allow(dangerous_implicit_autorefs, semicolon_in_expressions_from_macros, static_mut_refs)]
    };
    let rest = quote! {
        #[allow(unused_imports)]
        use ::explicit_fsm::expansion::{self as #fsm, methods::*};
        #(#items)*
        #enums

        let #parameters = #fsm::type_of(&#given);
        let #layout = #fsm::Ty::NEW;
        #(let #children = #fsm::Ty::NEW;)*
        #(let #answers = #fsm::Ty::NEW;)*
        #before
        #(#[#lints])*
        let #original_name = #fsm::original(&#given, #original);

        #quiet
        let #step = #fsm::step(#fsm::exit!(#output #questions) #outside, #[cfg_attr(not(debug_assertions), inline(always))] |#machine| unsafe {
            #reserved
            let #frame = #machine.frame;
            let #states = #fsm::Ty::NEW;
            #prologue
            #dispatch
            #epilogue
            #in_step
            #fsm::type_only()
        });

        #(#quiet let () = { #after };)*
        #quiet
        let #checked_name = #fsm::check(&#original_name, #checked);
        #(#quiet let _ = #fsm::check(&#original_name, #for_names);)*

        #structs
        #tables
        #[allow(clippy::all, unreachable_code)]
        let #region = #fsm::room!(#layout #(, #children)*);
        #budget
        unsafe { #fsm::machine!(#plan, #layout, #region, #given, #original_name, #checked_name, #step #with_stack) }
    };
    let rest = crate::passes::hoist::hiding_nothing(&analysis.body.lifted, rest);
    crate::passes::hoist::after_arguments(
        quote!(let #given = #list;),
        rest,
        &source.parameters,
        items,
    )
}

impl Emitter<'_, '_> {
    fn dispatch(&mut self, arms: Vec<Arm>) -> TokenStream {
        let Naming { fsm, machine, states, state, join, label, .. } = self.names;
        let has_joins = !self.analysis.joins.is_empty();
        let in_state = |variant: TokenStream| {
            if has_joins { quote!(#fsm::State(#state::#variant)) } else { quote!(#state::#variant) }
        };
        let mut written = Vec::new();
        for (index, arm) in arms.into_iter().enumerate() {
            self.arm = index;
            let pattern = match arm.entry {
                Entry::Join(number) => {
                    let name = &self.names.joins[number];
                    quote!(#fsm::Join(#join::#name))
                }
                entry => in_state(self.variant_pattern(entry)),
            };
            let body = self.arm_body(arm);
            written.push(quote!(#pattern => { #body }));
        }
        let (done, panicked, span) =
            (in_state(quote!(Done)), in_state(quote!(Panicked)), self.analysis.source.name.span());
        let after_completion = quote_spanned!(span=> #fsm::resumed_after_completion());
        let after_panicking = quote_spanned!(span=> #fsm::resumed_after_panicking());
        let position = if has_joins { quote!(at) } else { quote!(state) };
        let dispatch = quote! {
            match #states.#position(#machine) {
                #(#written)*
                #done => #after_completion,
                #panicked => #after_panicking,
            }
        };
        // Nothing of type `!` is returned, which would settle the type of the wrapper.
        match self.uses_label {
            true => quote!(return #label: { #dispatch; #fsm::type_only() };),
            false => dispatch,
        }
    }
}
