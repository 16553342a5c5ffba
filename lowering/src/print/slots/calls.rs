//! Writes a call that may move its receiver out of a slot, so that rustc decides.
//!
//! ```text
//! x.method(a)   =>   apply!(Call(x.bind(probe!(*x.address, |receiver, (b,)| receiver.value.method(b)))), a)
//! ```

use super::{Emitter, Returns};
use crate::ir::body::Kind;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark, Mention, take};
use crate::ir::places::{self, Step, Usage, operands};
use crate::passes::Analysis;
use crate::passes::flow::{Fact, How, Site, Taker};
use crate::passes::storage::{Home, Lingers, last_calls};
use crate::print::alike::{along, as_argument, at, base_of, is_inline, typed_ahead};
use crate::syntax::tokens::located;
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use std::collections::{BTreeSet, HashSet};
use syn::Expr;

/// A call that the layout asks about or repeats, to learn whether it moves its receiver.
pub struct RepeatedCall {
    /// The use of the receiver.
    pub site: usize,
    /// The call, as it is repeated.
    pub closure: TokenStream,
    /// The tokens of the types of the closures among its arguments.
    pub types: Vec<syn::Ident>,
}

/// A call without its receiver.
struct Shape {
    /// `.method::<T>`, or nothing for a call of a closure.
    method: Option<TokenStream>,
    /// The name of the method. Panics in the callee are reported there.
    span: Span,
    parentheses: Span,
    /// The parameters of the probe, and the arguments that it passes.
    parameters: Vec<TokenStream>,
    passed: Vec<TokenStream>,
    /// The same where the call is repeated, with a type-only value for each closure.
    repeated: Vec<TokenStream>,
    types: Vec<syn::Ident>,
    /// The values of the parameters, and if they are needed early, their types.
    arguments: Vec<TokenStream>,
    like: Option<TokenStream>,
    /// Whether it has an argument that is evaluated outside the probe.
    runs_code: bool,
    /// Whether the call may store a borrow of a later variable in its receiver.
    is_shortened: bool,
}

/// The uses that may be the receiver of a probed or a bound call, or the base of a probed struct literal.
pub fn probed(analysis: &Analysis) -> HashSet<Mention> {
    let is_probed = |site: &&Site| {
        let may_move = site.how == How::Call || matches!(site.taker, Some(Taker::Update(..)));
        (may_move && site.last || site.how == How::Bind)
            && analysis.storage.home(site.arm, site.var) == Home::Slot
    };
    analysis.flow.sites.iter().filter(is_probed).map(|site| site.mention).collect()
}

/// The temporaries that are only the receiver of a call, which may move them. Not among them is one that
/// waits for an argument's await before it is moved, since that is also lent.
fn only_called(analysis: &Analysis) -> BTreeSet<VarId> {
    let Analysis { body, flow, storage, .. } = analysis;
    let is_filled =
        |site: &&Site| site.how == How::Assign && body.vars[site.var].kind == Kind::Temporary;
    let is_call = |site: &&Site| matches!(site.how, How::Call | How::Bind);
    let suits = |site: &Site| match site.how {
        How::Assign | How::Read => !site.in_macro && !site.in_child,
        How::Call | How::Bind => {
            site.last
                && site.path.is_empty()
                && !site.in_macro
                && storage.home(site.arm, site.var) == Home::Slot
        }
        _ => false,
    };
    let filled = BTreeSet::from_iter(flow.sites.iter().filter(is_filled).map(|site| site.var));
    let mut all = &filled & &flow.sites.iter().filter(is_call).map(|site| site.var).collect();
    flow.sites.iter().filter(|site| !suits(site)).for_each(|site| _ = all.remove(&site.var));
    all
}

impl Emitter<'_, '_> {
    /// Chooses the temporaries of which the checked copy must know whether their call moves them: those that an
    /// await point may hold, and those that may borrow a variable which ends before them.
    pub(super) fn ask_about_temporaries(&mut self) {
        let analysis @ Analysis { body, flow, .. } = self.analysis;
        let all = if body.options.origins { BTreeSet::new() } else { only_called(analysis) };
        let may_borrow = |&&(site, other): &&(usize, VarId)| {
            let may = |fact| flow.sites[site].node.is_some_and(|node| flow.may(fact, other, node));
            may(Fact::Borrowed) || may(Fact::Seen)
        };
        let aside = flow.outlasted.iter().filter(may_borrow).map(|&(site, _)| flow.sites[site].var);
        self.liberties.aside = aside.filter(|var| all.contains(var)).collect();
        let held = body.points.ids().flat_map(|point| analysis.held_at(point).1);
        let asked =
            held.filter(|var| all.contains(var)).chain(self.liberties.aside.iter().copied());
        self.liberties.called = asked.map(|var| (var, self.token_for(var, "borrows"))).collect();
    }

    /// A closure takes its signature from the call, so it is written inside the probe. What it
    /// captures is handed in as an argument.
    fn shape(&mut self, call: &mut Expr, site: usize) -> Shape {
        let is_repeated = self.is_repeated(site);
        let is_aside = self.liberties.aside.contains(&self.analysis.flow.sites[site].var);
        let (method, span, parentheses) = match &*call {
            Expr::MethodCall(syn::ExprMethodCall {
                dot_token,
                method,
                turbofish,
                paren_token,
                ..
            }) => (
                Some(quote!(#dot_token #method #turbofish)),
                method.span(),
                paren_token.span.join(),
            ),
            Expr::Call(e) => (None, e.paren_token.span.join(), e.paren_token.span.join()),
            _ => unreachable!("only calls have a receiver"),
        };
        let mut shape = Shape {
            method,
            span,
            parentheses,
            parameters: Vec::new(),
            passed: Vec::new(),
            repeated: Vec::new(),
            types: Vec::new(),
            arguments: Vec::new(),
            like: None,
            runs_code: false,
            is_shortened: false,
        };
        let (fsm, mut likes) = (&self.names.fsm, Vec::new());
        let mut all = operands(call, &self.analysis.body);
        let has_closure = all.iter_mut().any(|(argument, _)| marks::is_closure(argument));
        let ahead = typed_ahead(&mut all);
        for (index, (argument, _)) in all.into_iter().enumerate().skip(1) {
            let names = self.names;
            let next = |shape: &Shape| names.local(&format!("argument{}", shape.parameters.len()));
            if let (true, Some(Mark::Closure(id))) =
                (marks::is_closure(argument), Mark::of(argument))
            {
                let (handed, closure) =
                    self.closure_parts(id, take(marks::inside(argument).swap_remove(0)), true);
                let number = self.analysis.flow.closures[id];
                let is_braced = is_repeated || is_aside || !handed.is_empty();
                self.liberties.in_probes.insert(number);
                self.liberties.braced.extend(is_braced.then_some(number));
                let mut closure = closure.into_token_stream();
                if is_aside && handed.is_empty() {
                    closure = quote!({ #closure });
                }
                if is_repeated {
                    let (token, label) = (names.local(&format!("closure{id}")), &names.label);
                    let type_only = quote!(#fsm::ty!(#token).type_only());
                    closure = quote!(#label: { if false { break #label #type_only; } #closure });
                    shape.repeated.push(type_only);
                    shape.types.push(token);
                }
                if handed.is_empty() {
                    shape.passed.push(closure);
                    continue;
                }
                // One argument, which drops its parts in the order in which the closure would.
                let (name, (pats, values)): (_, (Vec<_>, Vec<_>)) =
                    (next(&shape), handed.into_iter().unzip());
                shape.passed.push(quote!({ let (#(#pats,)*) = #name; #closure }));
                shape.parameters.push(name.into_token_stream());
                shape.arguments.push(quote!((#(#values,)*)));
                likes.push(quote!((#(#values,)*)));
                continue;
            }
            if has_closure && is_inline(argument) {
                shape.repeated.push(argument.to_token_stream());
                shape.passed.push(argument.to_token_stream());
                continue;
            }
            let name = next(&shape).into_token_stream();
            likes.push(if has_closure && Some(index) == ahead {
                let outer = std::mem::replace(&mut self.is_typed_ahead, true);
                let like = self.argument(argument.clone());
                self.is_typed_ahead = outer;
                like
            } else {
                quote!(#fsm::type_only())
            });
            shape.arguments.push(self.argument(take(argument)));
            shape.runs_code = true;
            shape.parameters.push(name.clone());
            shape.repeated.push(name.clone());
            shape.passed.push(name);
        }
        shape.like = has_closure.then(|| quote!(like (#(#likes,)*),));
        shape.is_shortened = !shape.arguments.is_empty() && self.is_only_dropped_after(site);
        shape
    }

    fn argument(&mut self, argument: Expr) -> TokenStream {
        let (value, body) = (self.written(argument), &self.analysis.body);
        if body.options.origins { value } else { as_argument(value, body) }.into_token_stream()
    }

    /// Whether the receiver of a call drops in this step, and can borrow nothing there that the checked
    /// copy lacks. A macro's closure of edition 2018 borrows the variable that a held value is lent by.
    /// Beside a macro's future, the copy leaves the order of temporaries to the step.
    fn is_only_dropped_after(&self, site: usize) -> bool {
        let (Analysis { body, flow, .. }, used) = (self.analysis, &self.analysis.flow.sites[site]);
        let exits = flow.exits.iter().filter(|exit| exit.arm == used.arm).map(|exit| exit.node);
        let is_near_macro = flow.beside_children.contains(&site)
            || flow.sites.iter().any(|site| site.arm == used.arm && site.in_macro)
                && body.has_unconfirmed_macro();
        !body.options.origins
            && matches!(self.returns, Returns::Carrier)
            && !is_near_macro
            && used.node.is_some_and(|node| !flow.leads_to(node, &exits.collect(), |_| false))
    }

    /// `|receiver, arguments| call`, on the part of the receiver that `path` leads to.
    fn probe_closure(&self, shape: &Shape, repeated: Option<&Site>, path: &[Step]) -> TokenStream {
        let is_repeat = repeated.is_some();
        let Shape { method, parameters, .. } = shape;
        let receiver = located(&self.names.local("receiver"), shape.span);
        let (root, passed) = match is_repeat {
            true => (quote!(#receiver), &shape.repeated),
            false => (quote_spanned!(at(shape.span)=> #receiver.value), &shape.passed),
        };
        let (place, passed) =
            (along(root, path), quote_spanned!(shape.parentheses=> (#(#passed),*)));
        let callee = if method.is_some() { quote!(#place #method) } else { quote!((#place)) };
        let call = repeated
            .into_iter()
            .fold(quote!(#callee #passed), |call, site| self.among_items(site, call));
        quote!(|#receiver, (#(#parameters,)*)| #call)
    }

    fn probe(&self, shape: &Shape, place: impl ToTokens, path: &[Step]) -> TokenStream {
        let (fsm, like, closure) =
            (&self.names.fsm, &shape.like, self.probe_closure(shape, None, path));
        let name = located(fsm, shape.span);
        let place = match shape.is_shortened {
            true => quote!(*#fsm::shortened(&raw const #place)),
            false => quote!(#place),
        };
        quote_spanned!(shape.span=> #name::probe!(#place, #like #closure))
    }

    /// Has the layout repeat a call, and returns what ties the two together.
    fn repeat(&mut self, site: usize, shape: &Shape, path: &[Step]) -> TokenStream {
        let token = self.call_token(site);
        let (closure, types) = (
            self.probe_closure(shape, Some(&self.analysis.flow.sites[site]), path),
            shape.types.clone(),
        );
        self.repeated_calls.push(RepeatedCall { site, closure, types });
        quote!(.same(#token))
    }

    fn is_repeated(&self, site: usize) -> bool {
        let (flow, used) = (&self.analysis.flow, &self.analysis.flow.sites[site]);
        let lingers = self.analysis.storage.slot(used.var).map(|slot| slot.lingers);
        used.part.is_some_and(|part| flow.is_only_called(part))
            || lingers == Some(Lingers::IfBorrowedAt(site))
    }

    /// Whether the layout or the checked copy needs the type of the call's closure.
    fn is_asked_about(&self, site: usize) -> bool {
        let var = self.analysis.flow.sites[site].var;
        let lingers = self.analysis.storage.slot(var).map(|slot| slot.lingers);
        let is_last = || last_calls(var, &self.analysis.flow).any(|(call, _)| call == site);
        !self.is_typed_ahead
            && (self.is_repeated(site)
                || self.liberties.called.contains_key(&var)
                || lingers == Some(Lingers::UnlessCallsMove) && is_last())
    }

    /// Tells the checked copy whether a call moves its receiver.
    fn answer(&mut self, site: &Site) -> Option<TokenStream> {
        if self.analysis.body.options.origins {
            return None;
        }
        let (fsm, answers) = (&self.names.fsm, &mut self.liberties.answers);
        let new = self.names.local(&format!("borrows{}", answers.len()));
        let token = answers.entry(site.mention).or_insert(new);
        Some(quote!(.answers(#fsm::ty!(#token))))
    }

    /// The closure of a call, waiting for its arguments.
    fn bound(&mut self, shape: &Shape, receiver: &mut Expr) -> TokenStream {
        let (index, site, span) = self.site_of(receiver).expect("a receiver starts at a variable");
        let (fsm, path) = (&self.names.fsm, places::steps(receiver).0);
        let (handle, whole) = (self.handle(site.var, span), self.variable(site.var, span, false));
        let mut same = self.is_asked_about(index).then(|| self.repeat(index, shape, &path));
        if site.how == How::Bind
            || shape.runs_code && (shape.like.is_some() || site.is_used_by_argument)
        {
            same.get_or_insert_default().extend(self.answer(site));
        }
        let Some(flag) = self.flag_of(site) else {
            let bind =
                if site.path.is_empty() && site.last { quote!(bind) } else { quote!(bind_within) };
            let probe = self.probe(shape, whole, &path);
            return quote!(#fsm::Call(#handle.#bind(#probe #same)));
        };
        // If the call may move the field, the probe has a receiver with only that.
        let place = |steps| along(quote!((#whole)), &site.path[..steps]);
        let (field, owners) = (place(site.path.len()), (0..site.path.len()).map(place));
        let derefs = owners.map(|owner| quote!(#fsm::ask!(#owner).derefs()));
        let stays = quote!(#fsm::ask!(#field).copy().or_unique());
        let derefs = derefs.chain([stays]).reduce(|outer, inner| quote!(#outer.or(#inner)));
        let (mut only, answer, all) = (
            quote!(#fsm::type_only_of(&raw const #field)),
            self.names.local("derefs"),
            self.names.local("whole"),
        );
        for step in site.path.iter().rev() {
            only = match step {
                Step::Field(member) => self.with_fields(vec![(member.clone(), only)]),
                Step::Deref => quote!(#fsm::Peeked(#only)),
            };
        }
        let (find, own) = (along(quote!((*#all)), &site.path), self.names.local("only"));
        // The field has one type in both, so that rustc sees what the call stores in it.
        let alike = (!site.path.contains(&Step::Deref)).then(|| {
            let owner = quote!((*#fsm::either(&#answer, &raw mut #own, &raw mut #whole)));
            let [own, held] = [quote!(#own), owner].map(|root| along(root, &site.path));
            quote!(let _ = [&raw mut #own, &raw mut #held];)
        });
        let chosen = quote!({
            let #all = #fsm::Ty::NEW;
            if false {
                let mut #own = #only;
                #alike
                #all.is(#fsm::either(&#answer, &raw mut #whole, &raw mut #own));
            }
            #all
        });
        let place = quote!(*#handle.receiver_of_part(&#answer, |#all| &raw const #find, #chosen));
        let probe = self.probe(shape, place, &path);
        quote_spanned! {at(shape.span)=>
            match #derefs {
                #answer => #fsm::Call(#handle.bind_part(#flag, &#answer, |#all| &raw const #find, #probe #same)),
            }
        }
    }

    pub(super) fn probed_call(&mut self, call: &mut Expr) -> Option<Expr> {
        let (receiver, _) = operands(call, &self.analysis.body)
            .into_iter()
            .next()
            .filter(|(_, usage)| *usage == Usage::Receiver)?;
        let (index, site, span) =
            self.moving_site(receiver).filter(|(_, site, _)| site.how == How::Call)?;
        let (fsm, mut receiver) = (&self.names.fsm, std::mem::replace(receiver, marks::tuple([])));
        let shape = self.shape(call, index);
        let arguments = &shape.arguments;
        let is_plain = places::steps(&mut receiver).0.is_empty()
            && shape.like.is_none()
            && !shape.is_shortened
            && !self.in_macro
            && !self.shared.contains(&site.var);
        Some(Expr::Verbatim(match call {
            Expr::MethodCall(e) if is_plain && e.turbofish.is_none() => {
                let token = self.is_asked_about(index).then(|| self.call_token(index)).into_iter();
                if self.is_asked_about(index) {
                    self.repeat(index, &shape, &[]);
                }
                let (handle, method) = (self.handle(site.var, span), &e.method);
                let name = syn::Ident::new(&fsm.to_string(), shape.span);
                quote_spanned!(shape.span=> #name::call!(#handle.#method(#(#arguments),*) #(, #token)*))
            }
            _ => {
                let bound = self.bound(&shape, &mut receiver);
                quote!(#fsm::apply!(#bound #(, #arguments)*))
            }
        }))
    }

    /// Whether the checked copy takes this call for a probed one, whose arguments are typed without
    /// regard to the type that is expected of it.
    pub(super) fn looks_probed(&self, call: &mut Expr) -> bool {
        let [(receiver, Usage::Receiver), _, ..] = &mut operands(call, &self.analysis.body)[..]
        else {
            return false;
        };
        let used = self.site_of(receiver).map(|(_, site, _)| site.mention);
        used.is_some_and(|used| self.liberties.probed.contains(&used))
    }

    /// The same of a struct literal. Returns its base, as code that is only typed.
    pub(super) fn looks_updated(&mut self, literal: &mut Expr) -> Option<TokenStream> {
        let (mut base, is_typed) = base_of(literal)?;
        let (_, site, _) = self.site_of(&mut base)?;
        self.liberties.probed.contains(&site.mention).then(|| {
            self.in_place(&mut base);
            self.names.if_typed(is_typed, base)
        })
    }

    /// Evaluates the receiver of a call whose arguments come after an await.
    pub(super) fn bind(&mut self, mut call: Expr) -> Expr {
        let mut receiver = std::mem::replace(
            operands(&mut call, &self.analysis.body).swap_remove(0).0,
            marks::tuple([]),
        );
        let (site, ..) =
            self.site_of(&mut receiver).expect("a bound receiver starts at a variable");
        let shape = self.shape(&mut call, site);
        Expr::Verbatim(self.bound(&shape, &mut receiver))
    }
}
