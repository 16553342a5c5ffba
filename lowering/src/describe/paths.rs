//! The paths through the body as the user wrote it, so that their conditions can be quoted. The
//! graph of `flow` will not do: it has no edge for `?`, and its conditions have been rewritten.

use super::text::{extent, text};
use crate::cfg::Configure;
use crate::lower::Analysis;
use crate::model::Extent;
use proc_macro2::{LineColumn, Span, TokenTree};
use std::collections::HashMap;
use syn::parse::ParseStream;
use syn::parse::discouraged::Speculative;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Label, Lifetime, Macro, Pat, Token, UnOp};

/// The node that every `?` leads to.
const FAILURE: usize = 1;

#[derive(Default)]
pub struct Node {
    pub next: Vec<usize>,
    /// What holds of every path through this node.
    pub condition: Option<String>,
    /// The state in which a path through this node ends, and from which the next begins.
    pub state: Option<usize>,
}

/// Node 0 is `Start`.
pub struct Paths {
    pub nodes: Vec<Node>,
    /// By state, for a macro call that awaits: the whole call.
    pub macro_calls: HashMap<usize, Span>,
    /// Each `&variable` that evidently outlives its expression, and what keeps it.
    pub loans: Vec<(Extent, Keeper)>,
}

pub enum Keeper {
    /// The future that this state awaits, of which it is an argument.
    Future(usize),
    /// The variable that is declared here.
    Variable(Extent),
}

/// A loop or a labelled block that encloses the point being walked.
struct Target {
    label: Option<Lifetime>,
    head: Option<usize>,
    breaks: Vec<usize>,
    /// Whether a path from within reaches a state, or jumps to an outer target.
    decides: bool,
}

struct Walker {
    paths: Paths,
    /// The state of each `await` keyword, and of each name of a macro that awaits.
    states: HashMap<LineColumn, usize>,
    done: usize,
    /// The nodes from which control reaches the next one.
    reach: Vec<usize>,
    targets: Vec<Target>,
    awaits: usize,
}

pub fn paths(analysis: &Analysis) -> Paths {
    let points = &analysis.body.points;
    let done = points.len() + 1;
    let nodes = vec![
        Node { state: Some(0), ..Node::default() },
        Node { condition: Some("? fails".to_owned()), next: vec![2], state: None },
        Node { state: Some(done), ..Node::default() },
    ];
    let mut walker = Walker {
        paths: Paths { nodes, macro_calls: HashMap::new(), loans: Vec::new() },
        states: points.iter().map(|point| point.keyword.start()).zip(1..).collect(),
        done,
        reach: vec![0],
        targets: Vec::new(),
        awaits: 0,
    };
    let mut block = analysis.source.block.clone();
    Configure(analysis.body.options).visit_block_mut(&mut block);
    walker.visit_block_mut(&mut block);
    walker.finish();
    walker.paths
}

fn quoted(syntax: &impl Spanned) -> String {
    text(syntax.span()).unwrap_or_default()
}

impl Walker {
    fn lead_to(&mut self, node: usize) {
        self.reach.drain(..).for_each(|from| self.paths.nodes[from].next.push(node));
    }

    fn add(&mut self, node: Node) -> usize {
        let index = self.paths.nodes.len();
        self.paths.nodes.push(node);
        self.lead_to(index);
        self.reach.push(index);
        index
    }

    fn assume(&mut self, condition: String) {
        self.add(Node { condition: Some(condition), ..Node::default() });
    }

    /// Goes on where `passed` holds, and returns the way on which `failed` does.
    fn fork(&mut self, passed: String, failed: String) -> Vec<usize> {
        let before = self.reach.clone();
        self.assume(failed);
        let failed = std::mem::replace(&mut self.reach, before);
        self.assume(passed);
        failed
    }

    fn arrive(&mut self, state: usize) {
        self.add(Node { state: Some(state), ..Node::default() });
        self.targets.iter_mut().for_each(|target| target.decides = true);
        self.awaits += usize::from(state != self.done);
    }

    fn finish(&mut self) {
        self.arrive(self.done);
        self.reach.clear();
    }

    /// Goes on where a condition holds, and returns the ways on which it does not.
    fn condition(&mut self, condition: &mut Expr) -> Vec<usize> {
        match condition {
            Expr::Paren(e) => self.condition(&mut e.expr),
            Expr::Unary(e) if matches!(e.op, UnOp::Not(_)) => {
                let failed = self.condition(&mut e.expr);
                std::mem::replace(&mut self.reach, failed)
            }
            Expr::Binary(e) if matches!(e.op, BinOp::And(_)) => {
                [self.condition(&mut e.left), self.condition(&mut e.right)].concat()
            }
            Expr::Binary(e) if matches!(e.op, BinOp::Or(_)) => {
                let failed = self.condition(&mut e.left);
                let passed = std::mem::replace(&mut self.reach, failed);
                let failed = self.condition(&mut e.right);
                self.reach.extend(passed);
                failed
            }
            Expr::Let(e) => {
                self.visit_expr_mut(&mut e.expr);
                self.pattern(&mut e.pat, &e.expr)
            }
            _ => {
                self.visit_expr_mut(condition);
                let text = quoted(condition);
                self.fork(text.clone(), format!("not ({text})"))
            }
        }
    }

    fn pattern(&mut self, pat: &mut Pat, value: &Expr) -> Vec<usize> {
        let (pat, guard) = crate::patterns::guarded(pat);
        let has_alternatives = matches!(pat, Pat::Or(_));
        // The pattern says more than the value, which may be long enough to be cut off.
        let value = Some(quoted(value)).filter(|value| value.len() <= 22);
        let (value, pat) = (value.as_deref().unwrap_or("it"), quoted(pat));
        let mut failed = match pat.as_str() {
            // The `_` that stands for the rest of a `matches!` has no text.
            "_" | "" => self.fork("otherwise".to_owned(), "otherwise".to_owned()),
            _ => self.fork(format!("{value} is {pat}"), format!("{value} is not {pat}")),
        };
        let Some(guard) = guard else { return failed };
        let (start, awaits) = (self.add(Node::default()), self.awaits);
        let refused = self.condition(guard);
        // A guard runs once for each alternative that matches.
        if has_alternatives && self.awaits > awaits {
            refused.iter().for_each(|&node| self.paths.nodes[node].next.push(start));
        }
        failed.extend(refused);
        failed
    }

    fn selecting(&mut self, branches: Vec<(String, Expr)>) {
        let (start, mut ends) = (self.add(Node::default()), Vec::new());
        for (head, mut handler) in branches {
            self.reach = vec![start];
            self.assume(head);
            self.visit_expr_mut(&mut handler);
            ends.append(&mut self.reach);
        }
        self.reach = ends;
    }

    fn matching(&mut self, e: &mut syn::ExprMatch) {
        self.visit_expr_mut(&mut e.expr);
        let (mut entry, mut ends) = (vec![self.add(Node::default())], Vec::new());
        for arm in &mut e.arms {
            let awaits = self.awaits;
            self.reach.clone_from(&entry);
            let failed = self.pattern(&mut arm.pat, &e.expr);
            // That an earlier arm did not match goes without saying.
            for &node in &failed {
                self.paths.nodes[node].condition = None;
            }
            if self.awaits > awaits {
                entry = failed;
            }
            self.visit_expr_mut(&mut arm.body);
            ends.append(&mut self.reach);
        }
        self.reach = ends;
    }

    fn targeted(
        &mut self,
        label: &Option<Label>,
        head: Option<usize>,
        walk: impl FnOnce(&mut Self),
    ) {
        let (label, first) = (label.as_ref().map(|l| l.name.clone()), self.paths.nodes.len());
        self.targets.push(Target { label, head, breaks: Vec::new(), decides: false });
        walk(self);
        let target = self.targets.pop().expect("it was pushed above");
        self.reach.extend(target.breaks);
        if !target.decides {
            self.paths.nodes[first..].iter_mut().for_each(|node| node.condition = None);
        }
    }

    fn looping(
        &mut self,
        label: &Option<Label>,
        body: &mut Block,
        test: impl FnOnce(&mut Self) -> Vec<usize>,
    ) {
        let head = self.add(Node::default());
        self.targeted(label, Some(head), |this| {
            let ended = test(this);
            this.visit_block_mut(body);
            this.lead_to(head);
            this.reach = ended;
        });
    }

    fn jump(&mut self, label: &Option<Lifetime>, again: bool) {
        let is_meant =
            |t: &Target| if label.is_some() { t.label == *label } else { t.head.is_some() };
        let Some(index) = self.targets.iter().rposition(is_meant) else { return };
        self.targets[index + 1..].iter_mut().for_each(|target| target.decides = true);
        match self.targets[index].head {
            Some(head) if again => self.lead_to(head),
            _ => self.targets[index].breaks.append(&mut self.reach),
        }
    }

    fn lend(&mut self, value: &Expr, keeper: Keeper) {
        // A field or an element may lie behind a pointer, outside the machine.
        if let Expr::Reference(e) = value
            && !matches!(*e.expr, Expr::Field(_) | Expr::Index(_) | Expr::Unary(_))
        {
            self.paths.loans.push((extent(e.span()), keeper));
        }
    }

    fn awaiting(&mut self, e: &mut syn::ExprAwait) {
        self.visit_expr_mut(&mut e.base);
        // An await in a macro call that cannot be opened is no await point.
        let Some(&state) = self.states.get(&e.await_token.span.start()) else { return };
        self.arrive(state);
        match &*e.base {
            Expr::Call(syn::ExprCall { args, .. })
            | Expr::MethodCall(syn::ExprMethodCall { args, .. }) => {
                args.iter().for_each(|argument| self.lend(argument, Keeper::Future(state)));
            }
            _ => {}
        }
    }
}

impl VisitMut for Walker {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {}
            Expr::Await(e) => self.awaiting(e),
            Expr::If(e) => {
                let failed = self.condition(&mut e.cond);
                self.visit_block_mut(&mut e.then_branch);
                let passed = std::mem::replace(&mut self.reach, failed);
                e.else_branch.iter_mut().for_each(|(_, other)| self.visit_expr_mut(other));
                self.reach.extend(passed);
            }
            Expr::Binary(e) if crate::places::is_lazy(e.op) => {
                let failed = self.condition(expr);
                self.reach.extend(failed);
            }
            Expr::Assign(e) => {
                self.visit_expr_mut(&mut e.right);
                self.visit_expr_mut(&mut e.left);
            }
            Expr::Match(e) => self.matching(e),
            Expr::Block(e) if e.label.is_some() => {
                self.targeted(&e.label, None, |this| this.visit_block_mut(&mut e.block));
            }
            Expr::Loop(e) => self.looping(&e.label, &mut e.body, |_| Vec::new()),
            Expr::While(e) => self.looping(&e.label, &mut e.body, |w| w.condition(&mut e.cond)),
            Expr::ForLoop(e) => {
                self.visit_expr_mut(&mut e.expr);
                let item = quoted(&e.pat);
                let item = if item == "_" { "item" } else { &item };
                let (next, ended) = (format!("a next {item}"), format!("no next {item}"));
                self.looping(&e.label, &mut e.body, |this| this.fork(next, ended));
            }
            Expr::Break(e) => {
                e.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                self.jump(&e.label, false);
            }
            Expr::Continue(e) => self.jump(&e.label, true),
            Expr::Return(e) => {
                e.expr.iter_mut().for_each(|value| self.visit_expr_mut(value));
                self.finish();
            }
            Expr::Try(e) => {
                self.visit_expr_mut(&mut e.expr);
                let test = self.add(Node::default());
                self.paths.nodes[test].next.push(FAILURE);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        let Some(init) = &mut local.init else { return };
        self.visit_expr_mut(&mut init.expr);
        let pat = if let Pat::Type(typed) = &local.pat { &typed.pat } else { &local.pat };
        if let Pat::Ident(name) = pat {
            self.lend(&init.expr, Keeper::Variable(extent(name.ident.span())));
        }
        if let Some((_, otherwise)) = &mut init.diverge {
            let failed = self.pattern(&mut local.pat, &init.expr);
            let passed = std::mem::replace(&mut self.reach, failed);
            self.visit_expr_mut(otherwise);
            self.reach = passed;
        }
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        let Some(name) = call.path.segments.last().map(|last| last.ident.clone()) else { return };
        if let Some(&state) = self.states.get(&name.span().start()) {
            self.arrive(state);
            self.paths.macro_calls.insert(state, call.span());
        }
        if name.to_string().starts_with("select")
            && let Ok(branches) = call.parse_body_with(branches)
        {
            return self.selecting(branches);
        }
        if name == "matches"
            && let Ok(mut test) = call.parse_body_with(as_match)
        {
            return self.matching(&mut test);
        }
        let mut arguments = call.parse_body_with(arguments).unwrap_or_default();
        let tested = match name.to_string().trim_start_matches("debug_") {
            "assert" => 1,
            "assert_eq" | "assert_ne" => 2,
            _ => usize::MAX,
        };
        let mut message = arguments.split_off(tested.min(arguments.len()));
        // A macro may skip an argument, unless the lowering has opened it for an await.
        for argument in &mut arguments {
            let (before, awaits) = (self.add(Node::default()), self.awaits);
            self.visit_expr_mut(argument);
            self.reach.extend((self.awaits == awaits).then_some(before));
        }
        let passed = self.reach.clone();
        self.assume(format!("{name}! fails"));
        message.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        if name == "ensure" {
            self.finish();
        }
        self.reach = passed;
        match name.to_string().as_str() {
            "panic" | "unreachable" | "todo" | "unimplemented" => self.reach.clear(),
            "bail" => self.finish(),
            _ => {}
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_pat_mut(&mut self, _: &mut Pat) {}
}

/// The expressions in the input of a macro.
fn arguments(input: ParseStream) -> syn::Result<Vec<Expr>> {
    let mut found = Vec::new();
    while !input.is_empty() {
        let ahead = input.fork();
        match ahead.parse() {
            Ok(argument) => {
                input.advance_to(&ahead);
                found.push(argument);
            }
            Err(_) => drop(input.parse::<TokenTree>()?),
        }
    }
    Ok(found)
}

/// The input of `matches!`, as the `match` that it stands for.
fn as_match(input: ParseStream) -> syn::Result<syn::ExprMatch> {
    let (value, _): (Expr, Token![,]) = (input.parse()?, input.parse()?);
    let pat = Pat::parse_multi_with_leading_vert(input)?;
    let keyword = input.parse::<Option<Token![if]>>()?;
    let guard = keyword.map(|_| input.parse::<Expr>()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    let mut test: syn::ExprMatch =
        syn::parse2(quote::quote!(match () { #pat #keyword #guard => (), _ => () }))?;
    *test.expr = value;
    Ok(test)
}

/// The text before each `=>` of a `select!`, and the handler after it.
fn branches(input: ParseStream) -> syn::Result<Vec<(String, Expr)>> {
    let mut found = Vec::new();
    while found.is_empty() || !input.is_empty() {
        let mut head = Vec::<TokenTree>::new();
        while !input.peek(Token![=>]) {
            match input.parse::<Option<Token![;]>>()? {
                Some(_) => head.clear(),
                None => head.push(input.parse()?),
            }
        }
        input.parse::<Token![=>]>()?;
        let head = quoted(&proc_macro2::TokenStream::from_iter(head));
        found.push((head, Expr::parse_with_earlier_boundary_rule(input)?));
        input.parse::<Option<Token![,]>>()?;
    }
    Ok(found)
}
