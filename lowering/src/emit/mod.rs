//! Writes the body of the generated function.

mod calls;
mod captures;
mod declarations;
mod expressions;
mod layout;
mod macros;
mod matching;
mod naming;
mod statements;

pub use expressions::along;
pub use naming::Naming;

use crate::ir::{Arm, Entry};
use crate::lower::Analysis;
use crate::marks::VarId;
use crate::options::Arguments;
use crate::original;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Type, parse_quote};

/// How the code being written reaches a variable.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    /// By its own name.
    Stack,
    /// `*name.ptr`, through its guard.
    Slot,
    /// `*name`, in a closure that borrows it.
    Borrowed,
    /// `name[0]`, the same where a macro of which nothing is known gets it. The index is checked
    /// not to lie in a further closure.
    Element,
    /// `name.0`, in a closure that borrows or takes it as its type decides.
    Captured,
    /// `receiver.value`, in a closure that a probe makes.
    Asked,
}

struct Emitter<'a, 'o> {
    analysis: &'a Analysis<'o>,
    names: &'a Naming,
    arm: usize,
    /// The fields of the arm's state.
    entry_fields: Vec<VarId>,
    /// The variables that the future which the arm polls may have dropped.
    stood_in: Vec<VarId>,
    /// How many exits and ends of scopes have been written. Flow analysis met them in this order.
    exits: usize,
    ends: usize,
    /// What the enclosing closures do with variables, innermost last.
    captured: Vec<(VarId, Access)>,
    /// How many closures and compiler-made futures enclose this point.
    nested: usize,
    /// Whether this point lies in the input of a macro of which nothing is known.
    in_foreign_macro: bool,
    uses_label: bool,
    /// Statements that must come before the one being written.
    preludes: Vec<TokenStream>,
    /// Counts the changes to the user's code, so that a macro without any keeps its own tokens.
    changes: usize,
    /// The calls that the layout repeats, to learn whether they move their receiver: the use of the
    /// receiver, and the call.
    repeated_calls: Vec<(usize, TokenStream)>,
}

/// The output with `_` for each `impl Trait`, and at which try to ask how a step returns it.
fn inferred(output: Option<&Type>) -> (TokenStream, u8) {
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
        return (quote!(()), 0);
    };
    infer.visit_type_mut(&mut output);
    (output.to_token_stream(), if matches!(output, Type::Infer(_)) { 2 } else { u8::from(infer.0) })
}

/// The statements of the function that makes the machine.
pub fn body(analysis: &Analysis, arms: Vec<Arm>, arguments: &Arguments) -> TokenStream {
    let names = &Naming::of(analysis);
    let (captured, preludes, repeated_calls) = (Vec::new(), Vec::new(), Vec::new());
    let mut emitter = Emitter {
        analysis,
        names,
        arm: 0,
        entry_fields: Vec::new(),
        stood_in: Vec::new(),
        exits: 0,
        ends: 0,
        captured,
        nested: 0,
        in_foreign_macro: false,
        uses_label: false,
        preludes,
        changes: 0,
        repeated_calls,
    };
    let Naming { fsm, plan, this, layout, parameters, step, states, frame, machine, .. } = names;
    let (given, original_name, source) = (&names.arguments, &names.original, &analysis.source);

    let (output, first_try) = inferred(source.output.as_ref());
    let first_try = proc_macro2::Literal::u8_unsuffixed(first_try);
    let original = original::closure(analysis, this, &output);
    let list = source
        .parameters
        .iter()
        .map(|parameter| &parameter.given)
        .rfold(quote!(()), |rest, first| quote!((#first, #rest)));
    let lints = source.inner_attrs.iter().map(|attr| &attr.meta);
    let (items, enums, tables) = (&analysis.items, emitter.enums(), emitter.plan());
    let dispatch = emitter.dispatch(arms);
    let (prologue, epilogue) = (emitter.prologue(), emitter.epilogue());
    let finish = match &arguments.max_size {
        Some((span, bytes)) => {
            quote_spanned!(*span=> ::explicit_fsm::expansion::machine!(#plan, #layout, #given, #original_name, #step, max_size = #bytes))
        }
        None => quote!(#fsm::machine!(#plan, #layout, #given, #original_name, #step)),
    };
    quote! {
        use ::explicit_fsm::expansion as #fsm;
        #(#items)*
        #enums

        let #given = #list;
        let #parameters = #fsm::type_of(&#given);
        let #layout = #fsm::Ty::NEW;
        #(#[#lints])*
        let #original_name = #fsm::original(&#given, #original);

        #[allow(warnings, unused, nonstandard_style, deprecated, unreachable_code, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        #[allow(dangerous_implicit_autorefs, semicolon_in_expressions_from_macros, static_mut_refs)]
        let #step = #fsm::step(&#fsm::Ask::<#output, #first_try>::NEW.exit(), #[cfg_attr(not(debug_assertions), inline(always))] |#machine| unsafe {
            let #frame = #machine.frame;
            let #states = #fsm::Ty::NEW;
            #prologue
            #dispatch
            #epilogue
        });

        #tables
        #finish
    }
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
            match #states.#position(&#machine) {
                #(#written)*
                #done => #after_completion,
                #panicked => #after_panicking,
            }
        };
        if self.uses_label { quote!(return #label: { #dispatch };) } else { dispatch }
    }
}
