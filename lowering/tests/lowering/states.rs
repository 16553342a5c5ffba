//! Every function of the exactness cases has one state for each await written in it.

use explicit_fsm_lowering::{Edition, Options, lower};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use std::fs;
use std::path::Path;
use syn::ItemFn;
use syn::visit_mut::{self, VisitMut};

/// The macros whose input the lowering opens.
const OPENED: &str = "assert assert_eq assert_ne debug_assert debug_assert_eq debug_assert_ne \
    dbg eprint eprintln format format_args matches panic pin print println todo unimplemented \
    unreachable vec write writeln";

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

/// The functions that carry the attribute and parse, at any depth.
fn annotated(tokens: TokenStream, found: &mut Vec<ItemFn>) {
    let list: Vec<TokenTree> = tokens.into_iter().collect();
    for (index, token) in list.iter().enumerate() {
        let TokenTree::Group(group) = token else { continue };
        if group.delimiter() == Delimiter::Bracket
            && group.stream().into_iter().next().is_some_and(|name| is(&name, "explicit_fsm"))
        {
            let rest = &list[index + 1..];
            let end = rest.iter().position(is_braces).expect("a function has a body");
            found.extend(syn::parse2(rest[..=end].iter().cloned().collect()));
        }
        annotated(group.stream(), found);
    }
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// Counts the awaits of a function in its syntax tree.
#[derive(Default)]
struct Awaits(usize);

impl VisitMut for Awaits {
    fn visit_expr_mut(&mut self, expr: &mut syn::Expr) {
        self.0 += usize::from(matches!(expr, syn::Expr::Await(_)));
        if !matches!(expr, syn::Expr::Async(_) | syn::Expr::Closure(_)) {
            visit_mut::visit_expr_mut(self, expr);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        let name = &call.path.segments.last().unwrap().ident;
        if !OPENED.split_whitespace().any(|opened| name == opened) {
            return;
        }
        let input = &call.tokens;
        let expr = if name == "matches" {
            let mut tokens = input.clone().into_iter();
            let value: TokenStream = tokens.by_ref().take_while(|token| !is(token, ",")).collect();
            quote!(match (#value) { #(#tokens)* => () })
        } else {
            quote!([#input])
        };
        if input.to_string().contains("await") {
            self.visit_expr_mut(&mut syn::parse2(expr).unwrap());
        }
    }
}

#[test]
fn each_written_await_is_one_state() {
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/exact/cases");
    let files = fs::read_dir(cases).unwrap();
    let files = files.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
    let (mut checked, mut wrong) = (0, Vec::new());
    for path in files.map(|file| file.unwrap().path()) {
        let mut functions = Vec::new();
        annotated(fs::read_to_string(&path).unwrap().parse().unwrap(), &mut functions);
        for mut function in functions {
            // Only rustc can tell which awaits a `cfg` or a macro's fragment leaves in the body.
            let text = function.block.to_token_stream().to_string();
            if text.contains("# [cfg") || text.contains('$') && !text.contains("macro_rules") {
                continue;
            }
            let place = format!("{} in {}", function.sig.ident, path.display());
            let machine = lower(&function, &Options::new(Edition::E2024)).expect(&place).machine();
            let points = machine.states.iter().filter_map(|state| state.awaits.as_ref());
            let compiler_made = points.filter(|awaited| awaited.compiler_made).count();
            let mut written = Awaits::default();
            written.visit_block_mut(&mut function.block);
            // The other three are `Start`, `Done` and `Panicked`.
            let made = machine.states.len() - compiler_made - 3;
            if made != written.0 {
                wrong.push(format!("{place}: {} awaits, {made} states", written.0));
            }
            checked += 1;
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(checked > 200, "only {checked} functions were found");
}
