//! Writes the future that rustc makes of a macro call.

use super::{Access, Emitter, Naming};
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::passes::flow::How;
use crate::passes::storage::stood_in;
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Expr;

impl Emitter<'_, '_> {
    /// The held values that a call mentions, and whether it may move or fill each.
    fn lent(&self, call: &mut Expr) -> Vec<(VarId, bool)> {
        let (flow, mut lent) = (&self.analysis.flow, Vec::new());
        marks::descend(call, &mut |part| {
            let sites = match Mark::of(part) {
                Some(Mark::Site(site) | Mark::OperandSite(site)) => vec![site],
                Some(Mark::Closure(id)) => {
                    flow.captures[id].iter().filter_map(|capture| capture.taken).collect()
                }
                _ => Vec::new(),
            };
            for site in sites.into_iter().map(|site| &flow.sites[site]) {
                let moves = site.last
                    || matches!(site.how, How::Assign | How::Update)
                    || site.patterns.iter().any(Option::is_some);
                lent.push((site.var, moves));
            }
            true
        });
        lent.retain(|&(var, _)| self.access(var) == Access::Slot);
        lent.sort_unstable_by_key(|&(var, moves)| (var, !moves));
        lent.dedup_by_key(|&mut (var, _)| var);
        lent
    }

    /// Stores the future that rustc makes of a macro call.
    pub(super) fn start_child(&mut self, id: usize, mut call: Expr) -> TokenStream {
        let (Naming { fsm, machine, handles, label, .. }, analysis) = (self.names, self.analysis);
        let (future, mailbox) = analysis.body.macros[id].child.expect("splitting gave it a child");
        let awaits = matches!(Mark::of(&call), Some(Mark::AwaitingMacro(_)));
        let lent = self.lent(&mut call);
        self.shared = lent.iter().filter(|(_, moves)| *moves).map(|&(var, _)| var).collect();
        let lent = lent.into_iter().map(|(var, moves)| {
            let (name, method) = (&handles[var], if moves { quote!(share) } else { quote!(lend) });
            quote!(let #name = #name.#method();)
        });
        let (lent, outer): (TokenStream, _) = (
            lent.collect(),
            (std::mem::take(&mut self.preludes), std::mem::take(&mut self.uses_label)),
        );
        let output = self.names.local("returned");
        let outer_return =
            std::mem::replace(&mut self.returns, super::Returns::Output(output.clone()));
        self.first_in_child = Some(analysis.body.macros[id].first_var);
        let first_repeated = self.repeated_calls.len();
        let call = self.input(id, call);
        self.first_in_child = None;
        self.returns = outer_return;
        self.shared.clear();
        let (preludes, uses_label) = (
            std::mem::replace(&mut self.preludes, outer.0),
            std::mem::replace(&mut self.uses_label, outer.1),
        );
        let (mut stand_ins, mut value) = (None, call.to_token_stream());
        let stood_in = stood_in(future, &analysis.flow, &analysis.body);
        if !stood_in.is_empty() {
            let (name, guards) =
                (self.names.local("stand_ins"), stood_in.iter().map(|&var| &handles[var]));
            stand_ins = Some(quote!(let #name = (#(#guards.stand_in(),)*);));
            value = quote!(#fsm::dismiss(#name, #call));
        }
        let (future, mailbox) = (&handles[future], &handles[mailbox]);
        let body = |run: TokenStream| {
            let run = quote!(#(#preludes)* #run);
            let run = if uses_label { quote!(#label: { #run }) } else { run };
            quote!({ if false { return #output.type_only(); } #run })
        };
        // An await that the macro hides would get no state, and in a closure it does not compile.
        let check = (!awaits).then(|| body(quote!(let _ = #call; #fsm::type_only()))).into_iter();
        // The closures of its probes there have types of their own.
        let tokens =
            self.repeated_calls[first_repeated..].iter().flat_map(|call| self.tokens_of(call));
        let own_types = quote!(#(let #tokens = #fsm::Ty::NEW;)*);
        let run = body(quote!(#fsm::hand_over(#value, #mailbox).await));
        quote! {
            #mailbox.put(#fsm::Mailbox::NEW);
            #future.put({
                #stand_ins
                #lent
                let (#mailbox, #output) = (#mailbox.lend(), #machine.output());
                #(#fsm::typed!(#own_types || #check;);)*
                async move #run
            });
        }
    }
}
