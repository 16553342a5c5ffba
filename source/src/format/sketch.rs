//! Lays out a sketch, with a variant, a poll or a change of state on one line where it fits.

use super::listing::{Listing, WIDTH, filled};
use super::stand_in::StandIns;
use super::{items, one_line, print};
use explicit_fsm_lowering::model::{COMMENT, Sketch, Variant};
use proc_macro2::{Group, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Stmt, parse_quote};

const HEADING: &str =
    "// A sketch to read: it leaves pinning out, and `_` stands for a type that rustc infers.";

/// The words for the `cfg` under which a function is shown, if it has any.
pub fn configuration(cfg: &[(String, bool)]) -> Option<String> {
    let list = |holds: bool| {
        let chosen = cfg.iter().filter(|each| each.1 == holds);
        let texts: Vec<_> = chosen.map(|(text, _)| format!("`cfg({text})`")).collect();
        let verb = if holds { "shown" } else { "left out" };
        (!texts.is_empty()).then(|| format!("Code under {} is {verb}.", texts.join(", ")))
    };
    let sentences: Vec<_> = [true, false].into_iter().filter_map(list).collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// Without `numbered`, nothing in the text depends on where the function lies in its file.
pub fn sketch(sketch: &Sketch, numbered: bool) -> syn::Result<Listing> {
    let mut out = Listing::default();
    out.add(0, HEADING);
    out.comment(0, "// ", &configuration(&sketch.cfg).unwrap_or_default());
    if let Some(line) = sketch.refused_at {
        let part = if numbered { format!("line {line}") } else { "a part of this".to_owned() };
        out.add(
            0,
            &format!("// The attribute refuses {part}, so the sketch may be inexact there."),
        );
    }
    let (name, (parameters, arguments, bounds)) = (&sketch.name, sketch.generics.split_for_impl());
    let arguments = between(quote!(type T = T #arguments;), "= T", ";")?;
    out.add(0, &format!("enum {name}{arguments} {{"));
    for variant in &sketch.variants {
        let line =
            variant.poll.as_ref().filter(|_| numbered).map(|poll| format!("Line {}.", poll.line));
        out.comment(
            1,
            "/// ",
            &Vec::from_iter(line.into_iter().chain(variant.notes.clone())).join(" "),
        );
        let fields =
            variant.fields.iter().map(|field| Ok(format!("{}: {}", field.name, ty(&field.ty)?)));
        out.fields(1, &variant.name, &fields.collect::<syn::Result<Vec<_>>>()?, ",");
    }
    out.add(1, "Done,");
    out.add(0, "}\n");
    let head = items(quote!(impl #parameters Future for __Name #bounds {}))?;
    let head = head.replacen("__Name", &format!("{name}{arguments}"), 1);
    let head = head.trim_end().trim_end_matches("{}").trim_end();
    out.add(0, &format!("{head}{}{{", if bounds.is_some() { '\n' } else { ' ' }));
    out.add(1, &format!("type Output = {};\n", ty(&sketch.output)?));
    let context = &sketch.context;
    out.add(
        1,
        &format!(
            "fn poll(self: Pin<&mut Self>, {context}: &mut Context<'_>) -> Poll<Self::Output> {{"
        ),
    );
    statements(&mut out, 2, sketch.items.iter().cloned().map(Stmt::Item).collect())?;
    out.add(
        2,
        &sketch.label.as_ref().map_or("loop {".to_owned(), |label| format!("{label}: loop {{")),
    );
    out.add(3, "match self {");
    for variant in &sketch.variants {
        let first = out.lines + 1;
        arm(&mut out, variant)?;
        out.arms.extend(variant.state.map(|state| (state, first..=out.lines)));
    }
    out.add(4, "Done => panic!(\"polled after completion\"),");
    out.arms.push((out.arms.len(), out.lines..=out.lines));
    (0..4).rev().for_each(|depth| out.add(depth, "}"));
    Ok(out)
}

fn arm(out: &mut Listing, variant: &Variant) -> syn::Result<()> {
    let names: Vec<_> = variant.fields.iter().map(|field| field.name.clone()).collect();
    out.fields(4, &variant.name, &names, " => {");
    if let Some(poll) = &variant.poll {
        let statement = &poll.statement;
        let text = between(quote!(fn f() { #statement }), "{ ", " }")?;
        out.add(5, &text.replace("; };", " };"));
    }
    statements(out, 5, variant.body.clone())?;
    out.add(4, "}");
    Ok(())
}

/// The part of an item, on one line, after the first `start` and before the last `end`.
fn between(item: TokenStream, start: &str, end: &str) -> syn::Result<String> {
    let text = one_line(&items(item)?);
    let inner = text.split_once(start).and_then(|(_, rest)| rest.rsplit_once(end));
    Ok(inner.map_or(text.as_str(), |(inner, _)| inner).to_owned())
}

fn ty(ty: &syn::Type) -> syn::Result<String> {
    between(quote!(type T = #ty;), "= ", ";")
}

/// Prints statements inside as many items as they are deep, so that the printer indents them.
fn statements(out: &mut Listing, depth: usize, stmts: Vec<Stmt>) -> syn::Result<()> {
    if stmts.is_empty() {
        return Ok(());
    }
    let mut function: syn::ItemFn = parse_quote!(
        fn f() {}
    );
    function.block.stmts = stmts;
    let mut stand_ins = StandIns::apart_from(&function.to_token_stream().to_string());
    Compactor { stand_ins: &mut stand_ins, depth: depth - 1 }.visit_item_fn_mut(&mut function);
    let item = (1..depth).fold(syn::Item::Fn(function), |item, _| {
        let mut module: syn::ItemMod = parse_quote!(
            mod m {}
        );
        module.content = Some((Default::default(), vec![item]));
        syn::Item::Mod(module)
    });
    let mut file: syn::File = parse_quote!();
    file.items.push(item);
    let text = print(file, &mut stand_ins);
    let lines: Vec<_> = text.lines().collect();
    lines
        .iter()
        .take(lines.len().saturating_sub(depth))
        .skip(depth)
        .for_each(|line| out.add(0, line));
    Ok(())
}

/// Puts stand-ins for the comments, and for the changes of state that prettyplease would spread.
struct Compactor<'a> {
    stand_ins: &'a mut StandIns,
    depth: usize,
}

impl Compactor<'_> {
    fn state(&mut self, next: &mut Expr) {
        let Expr::Struct(state) = next else { return };
        let width = WIDTH.saturating_sub(4 * self.depth);
        let field = |field: &syn::FieldValue| {
            let (name, value) = (field.member.to_token_stream(), &field.expr);
            let text = items(quote!(const _: _ = #value;)).ok()?;
            // A block or a literal may need its lines.
            let is_flat = !text.trim_end().contains('\n')
                || !text.contains(['{', '\\'])
                    && text.lines().all(|line| line.matches('"').count() % 2 == 0);
            let text = one_line(&text).split_once("= ")?.1.strip_suffix(';')?.to_owned();
            is_flat
                .then(|| if field.colon_token.is_some() { format!("{name}: {text}") } else { text })
        };
        let texts: Option<Vec<_>> = state.fields.iter().map(field).collect();
        let whole = texts
            .map(|texts| format!("{} {{ {} }}", state.path.to_token_stream(), texts.join(", ")));
        if let Some(whole) =
            whole.filter(|whole| "*self = ;".len() + whole.chars().count() <= width)
        {
            let name = self.stand_ins.add_narrow(whole);
            return *next = parse_quote!(#name);
        }
        let mut packed_from = 0;
        if let Some((future, text)) =
            state.fields.first_mut().and_then(|f| field(f).map(|text| (f, text)))
            && future.colon_token.is_some()
            && text.chars().count() + "    ,".len() <= width
        {
            let name = self.stand_ins.add("", text, "");
            *future = parse_quote!(#name);
            packed_from = 1;
        }
        let names = std::iter::from_fn(|| {
            let is_packed = state.fields.len() > packed_from;
            state.fields.last().filter(|field| is_packed && field.colon_token.is_none())?;
            Some(format!("{},", state.fields.pop()?.to_token_stream()))
        });
        let mut names: Vec<_> = names.collect();
        names.reverse();
        for line in filled(&names, width.saturating_sub(4).max(40)) {
            let name = self.stand_ins.add("", line.trim_end_matches(',').to_owned(), "");
            state.fields.push(parse_quote!(#name));
        }
    }
}

impl VisitMut for Compactor<'_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        self.depth += 1;
        for stmt in &mut block.stmts {
            match stmt {
                Stmt::Macro(call) if call.mac.path.is_ident(COMMENT) => {
                    let text = call.mac.parse_body::<syn::LitStr>().map(|text| text.value());
                    let name =
                        self.stand_ins.add("", format!("// {}", text.unwrap_or_default()), ";");
                    *stmt = parse_quote!(#name;);
                }
                Stmt::Expr(Expr::Assign(e), _)
                    if e.left.to_token_stream().to_string() == "* self" =>
                {
                    self.state(&mut e.right);
                }
                other => visit_mut::visit_stmt_mut(self, other),
            }
        }
        self.depth -= 1;
    }

    fn visit_expr_match_mut(&mut self, test: &mut syn::ExprMatch) {
        self.depth += 1;
        visit_mut::visit_expr_match_mut(self, test);
        self.depth -= 1;
    }

    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        call.tokens = without_comments(std::mem::take(&mut call.tokens));
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

/// The input of a macro may be printed on one line, where a comment has no place.
fn without_comments(tokens: TokenStream) -> TokenStream {
    let (mut kept, mut tokens) = (TokenStream::new(), tokens.into_iter());
    while let Some(token) = tokens.next() {
        match token {
            TokenTree::Ident(name) if name == COMMENT => _ = tokens.nth(2),
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), without_comments(group.stream())).to_tokens(&mut kept)
            }
            other => other.to_tokens(&mut kept),
        }
    }
    kept
}
