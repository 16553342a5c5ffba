//! Puts back together the macro calls that the passes took apart.
//!
//! ```text
//! match select! { won @ Some(_) = a => First(won), won = b => Later(won) } { First(Some(x)) => .. }
//!   =>   match select! { Some(x) = a => First(x), _ = b => Second } { First(x) => .. }
//! ```

use super::Builder;
use super::expressions::test;
use crate::ir::Entry;
use crate::ir::body::{MacroKind, Piece};
use crate::ir::graph::code::{BARE, HOLE};
use crate::ir::graph::text::{is_made_up, quoted, written};
use crate::ir::graph::{Origin, code};
use crate::ir::ids::PointId;
use crate::ir::marks::{self, Mark, take};
use crate::ir::patterns::bindings;
use crate::syntax::tokens::is_punct;
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, Macro, Pat, parse_quote};

const ORDINALS: [&str; 8] =
    ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"];

fn template(pieces: &[Piece]) -> TokenStream {
    let piece = |piece: &Piece| match piece {
        Piece::Token(token) => token.to_token_stream(),
        Piece::Hole(hole) => format_ident!("{HOLE}{hole}").into_token_stream(),
        Piece::Field(name, sigil, hole) => {
            // `log` has its sigil after the name, as in `peer:?`.
            let after = name.clone().into_iter().skip_while(|token| !is_punct(Some(token), ':'));
            let hole = format_ident!("{HOLE}{hole}");
            quote!(#sigil #hole #(#after)*)
        }
        Piece::Group(delimiter, _, inner) => {
            Group::new(*delimiter, template(inner)).into_token_stream()
        }
    };
    pieces.iter().map(piece).collect()
}

/// The head of one branch of a `select!`.
enum Head {
    /// The numbers of the future and of the precondition among the arguments of the call.
    Future(usize, Option<usize>),
    /// `else`, `complete` or `default`.
    Word(TokenTree),
}

/// The heads of a `select!` as the user wrote them.
struct Heads {
    /// By branch.
    texts: Vec<String>,
    /// Where the name of the macro lies, and each head that has a future.
    spans: Vec<Span>,
}

/// What stands before the branches of a `select!`, and their heads.
fn heads(mut pieces: &[Piece]) -> (TokenStream, Vec<Head>) {
    let is = |piece: &Piece, sign| matches!(piece, Piece::Token(t) if is_punct(Some(t), sign));
    let mut prefix = TokenStream::new();
    if pieces.get(1).is_some_and(|piece| is(piece, ';')) {
        (prefix, pieces) = (template(&pieces[..2]), &pieces[2..]);
    }
    let mut heads = Vec::new();
    while let Some(arrow) = pieces.windows(2).position(|two| is(&two[0], '=') && is(&two[1], '>')) {
        let mut holes = pieces[..arrow].iter().filter_map(|piece| match piece {
            Piece::Hole(hole) => Some(*hole),
            _ => None,
        });
        heads.extend(match (holes.next(), pieces[..arrow].last()) {
            (Some(future), _) => Some(Head::Future(future, holes.next())),
            (None, Some(Piece::Token(word))) => Some(Head::Word(word.clone())),
            _ => None,
        });
        pieces = &pieces[arrow + 2..];
    }
    (prefix, heads)
}

/// The user's pattern, inside those by which the lowering tells the branches of a `select!` apart.
fn users_pattern(pat: &Pat) -> &Pat {
    match pat {
        Pat::TupleStruct(wrapper) if is_made_up(wrapper.paren_token.span.join()) => {
            wrapper.elems.first().map_or(pat, users_pattern)
        }
        _ => pat,
    }
}

impl Builder<'_> {
    fn add_macro(&mut self, call: Macro, arguments: Vec<Expr>) -> Expr {
        let (start, end) = (syn::spanned::Spanned::span(&call.path), call.delimiter.span().join());
        self.graph.macros.push(call);
        marks::call(Mark::Macro(self.graph.macros.len() - 1).expr(start), arguments, end)
    }

    pub fn macro_call(&mut self, id: usize, mut call: Expr) -> Expr {
        let known = &self.analysis.body.macros[id];
        self.operands(marks::inside(&mut call));
        let mut original = known.original.clone();
        if !known.template.is_empty() {
            original.tokens = template(&known.template);
        }
        let call =
            self.add_macro(original, marks::inside(&mut call).into_iter().map(take).collect());
        if known.kind == MacroKind::Select {
            self.selects.insert(self.graph.macros.len() - 1, id);
        }
        call
    }

    /// An async block, or the call of `stream!` that it stands for.
    pub fn async_block(&mut self, mut block: syn::ExprAsync) -> Expr {
        match self.analysis.body.stream(&block) {
            Some(call) => {
                block.attrs.clear();
                let tokens = format_ident!("{BARE}0").into_token_stream();
                self.add_macro(Macro { tokens, ..call.clone() }, vec![Expr::Async(block)])
            }
            None => Expr::Async(block),
        }
    }

    /// Gives a call of `select!` the user's patterns and these handlers, and quotes its heads.
    fn rebuild(&mut self, call: &mut Expr, branches: Vec<(Pat, Expr)>) -> Option<Heads> {
        let Some(Mark::Macro(id)) = Mark::of(call) else { return None };
        let (mut input, heads) =
            heads(&self.analysis.body.macros[*self.selects.get(&id)?].template);
        let Expr::Call(syn::ExprCall { args, .. }) = call else { return None };
        let old = std::mem::take(args);
        let mut hole = |prefix: &str, expr: Expr| {
            args.push(expr);
            format_ident!("{prefix}{}", args.len() - 1)
        };
        let Macro { path, bang_token, .. } = &self.graph.macros[id];
        let mut texts = Vec::new();
        let mut spans = Vec::from_iter(written(&quote!(#path #bang_token)));
        for (head, (pat, handler)) in heads.into_iter().zip(branches) {
            match head {
                Head::Word(word) => {
                    texts.push(word.to_string());
                    input.extend([word]);
                }
                Head::Future(future, precondition) => {
                    let text = |text: Option<String>| text.unwrap_or_else(|| "..".to_owned());
                    let mut head =
                        format!("{} = {}", text(quoted(&pat)), text(quoted(&old[future])));
                    let last = &old[precondition.unwrap_or(future)];
                    spans.extend(written(&quote!(#pat #last)));
                    hole(BARE, test(pat, old[future].clone())).to_tokens(&mut input);
                    if let Some(precondition) = precondition {
                        head += &format!(", if {}", text(quoted(&old[precondition])));
                        let precondition = hole(HOLE, old[precondition].clone());
                        input.extend(quote!(, if #precondition));
                    }
                    texts.push(head);
                }
            }
            let handler = hole(HOLE, handler);
            input.extend(quote!(=> #handler,));
        }
        self.graph.macros[id].tokens = input;
        Some(Heads { texts, spans })
    }

    /// A `select!` in a closure or an async block, which is not cut, with its handlers back in it.
    pub fn whole_select(&mut self, test: &mut syn::ExprMatch) -> Option<Expr> {
        let Some(Mark::Macro(id)) = Mark::of(&test.expr) else { return None };
        self.selects.get(&id).filter(|_| is_made_up(test.match_token.span))?;
        let arms = test.arms.iter_mut();
        let branches = arms.map(|arm| (users_pattern(&arm.pat).clone(), take(&mut arm.body)));
        self.rebuild(&mut test.expr, branches.collect())?;
        Some(take(&mut test.expr))
    }

    /// Remembers an awaited `select!`, whose patterns are in the `match` of a later arm.
    pub fn awaited_select(&mut self, point: PointId, call: &Expr) {
        if matches!(Mark::of(call), Some(Mark::Macro(id)) if self.selects.contains_key(&id)) {
            let state = self.state(Entry::Point(point));
            self.awaited.insert(self.analysis.body.points[point].output, (state, call.clone()));
        }
    }

    /// If a `match` is on the output of a `select!`, has both name the branch that won.
    pub fn name_branches(&mut self, test: &mut syn::ExprMatch) -> Option<()> {
        let output = code::value_of(&test.expr)?;
        let (waiting, mut call) = self.awaited.remove(&output)?;
        // The last arm is only there to make the `match` exhaustive.
        test.arms.pop();
        let branches = test.arms.iter_mut().enumerate().map(|(index, arm)| {
            let name =
                ORDINALS.get(index).map_or(format!("Branch{}", index + 1), |&n| n.to_owned());
            let (name, mut pat) =
                (Ident::new(&name, Span::call_site()), users_pattern(&arm.pat).clone());
            let bound: Vec<_> = bindings(&mut pat).iter().map(|b| code::place(b.var)).collect();
            let winner = if bound.is_empty() { quote!(#name) } else { quote!(#name(#(#bound),*)) };
            arm.pat = parse_quote!(#winner);
            (pat, parse_quote!(#winner))
        });
        let Heads { texts, spans } = self.rebuild(&mut call, branches.collect())?;
        self.graph.values[output].origin = Origin::Winner(texts);
        self.graph.states[waiting].awaits.as_mut()?.parts = spans;
        for state in self.graph.states.iter_mut() {
            code::descend(&mut state.body, &mut |part| {
                let is_it = Mark::of(part) == Mark::of(&call);
                if is_it {
                    *part = call.clone();
                }
                !is_it
            });
        }
        Some(())
    }

    /// `if !test { assert!(false, ..) }` as the `assert!(test, ..)` that it was written as.
    pub fn assertion(&mut self, mut branch: Expr) -> Expr {
        let Expr::If(syn::ExprIf { cond, then_branch, else_branch: None, .. }) = &mut branch else {
            return branch;
        };
        let (Expr::Unary(not), [failure]) = (&mut **cond, &mut then_branch.stmts[..]) else {
            return branch;
        };
        let mut call = None;
        code::descend(std::slice::from_mut(failure), &mut |part| {
            if let Some(Mark::Macro(id)) = Mark::of(part) {
                call.get_or_insert((id, part.clone()));
            }
            true
        });
        let is_ours = is_made_up(syn::spanned::Spanned::span(&not.op));
        let Some((id, Expr::Call(mut call))) = call.filter(|_| is_ours) else { return branch };
        let input = &mut self.graph.macros[id].tokens;
        // The lowering spells out the message that the macro would make.
        let message: Vec<_> = input.clone().into_iter().skip(1).collect();
        let is_default = matches!(&message[..], [_, text] if !text.span().source_text().is_some_and(|text| text.ends_with(['"', '#'])) && matches!(text, TokenTree::Literal(_)));
        let (hole, message) =
            (format_ident!("{HOLE}{}", call.args.len()), message.iter().filter(|_| !is_default));
        *input = quote!(#hole #(#message)*);
        call.args.push(take(&mut not.expr));
        Expr::Call(call)
    }
}
