//! Brings the user's comments, and the text of their macro calls, into the printed code.

use super::stand_ins::StandIns;
use crate::find::Site;
use crate::text::indentation;
use crate::tokens::{Leaf, bytes, extent, leaves};
use proc_macro2::{Ident, Span};
use quote::ToTokens;
use std::ops::Range;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Stmt, parse_quote};

pub struct Original<'a> {
    text: &'a str,
    known: Span,
    tokens: Vec<Leaf>,
    /// Those that are not yet in the printed code.
    comments: Vec<Comment>,
    stand_ins: &'a mut StandIns,
}

struct Comment {
    range: Range<usize>,
    /// The statement or arm that it is about.
    subject: Range<usize>,
}

impl<'a> Original<'a> {
    pub fn new(site: &Site, text: &'a str, stand_ins: &'a mut StandIns) -> Self {
        let tokens = leaves(&site.function);
        let mut subjects = Subjects::default();
        subjects.visit_block_mut(&mut site.function.block.clone());
        let mut comments = Vec::new();
        for pair in tokens.windows(2) {
            let gap = pair[0].span.byte_range().end..pair[1].span.byte_range().start;
            for range in comments_in(text, gap.clone()) {
                let is_trailing = !text[gap.start..range.start].contains('\n');
                comments.push(Comment { subject: subjects.of(&gap, is_trailing), range });
            }
        }
        Self { text, known: site.name().span(), tokens, comments, stand_ins }
    }

    /// Keeps as they were written each macro call, and each statement or `match` that has a comment
    /// inside. A macro can see the spaces between its tokens.
    pub fn keep_text(&mut self, file: &mut syn::File) {
        Keeper(self).visit_file_mut(file);
    }

    /// Puts each comment before the first statement that has some of what it is about.
    pub fn place_comments(&mut self, file: &mut syn::File) {
        Placer(self).visit_file_mut(file);
    }

    /// Stand-ins for the comments that found no place.
    pub fn unplaced(&mut self) -> Vec<Ident> {
        self.take(|_| true)
    }

    fn take(&mut self, is_taken: impl Fn(&Comment) -> bool) -> Vec<Ident> {
        let taken: Vec<_> = self.comments.extract_if(.., |it| is_taken(it)).collect();
        let stand_in = |comment: Comment| {
            let text = self.dedented(comment.range, &[]);
            self.stand_ins.code(text.trim_end().to_owned(), Span::call_site())
        };
        taken.into_iter().map(stand_in).collect()
    }

    fn dedented(&self, range: Range<usize>, tokens: &[Leaf]) -> String {
        let indent = format!("\n{}", indentation(self.text, range.start));
        let is_in_string = |at| tokens.iter().any(|token| token.span.byte_range().contains(&at));
        let letters =
            self.text[range.clone()].char_indices().filter_map(|(at, letter)| match letter {
                '\r' => None,
                '\n' if is_in_string(range.start + at) => Some('\r'),
                other => Some(other),
            });
        letters.collect::<String>().replace(&indent, "\n")
    }

    /// A stand-in for a node, if it is token for token what the user wrote.
    fn stand_in(&mut self, node: &impl ToTokens, needs_comment: bool) -> Option<Ident> {
        let own = leaves(node);
        let range =
            bytes(own.first()?.span, self.known)?.start..bytes(own.last()?.span, self.known)?.end;
        let is_inside = |comment: &Comment| range.contains(&comment.range.start);
        if needs_comment && !self.comments.iter().any(is_inside) {
            return None;
        }
        let first = self.tokens.partition_point(|it| it.span.byte_range().start < range.start);
        let written = self.tokens.get(first..first + own.len())?;
        let is_same = |(a, b): (&Leaf, &Leaf)| a.text == b.text;
        if !written.iter().zip(&own).all(is_same)
            || written.last()?.span.byte_range().end != range.end
        {
            return None;
        }
        self.comments.retain(|comment| !is_inside(comment));
        let text = self.dedented(range, written);
        Some(self.stand_ins.code(text, own[0].span))
    }
}

/// The comments in the bytes between two tokens.
fn comments_in(text: &str, gap: Range<usize>) -> Vec<Range<usize>> {
    let (mut comments, mut at) = (Vec::new(), gap.start);
    while let Some(found) = text.get(at..gap.end).and_then(|rest| rest.find('/')) {
        let (start, rest) = (at + found, &text[at + found..gap.end]);
        // Block comments may nest, so one is taken up to the last end in the gap.
        let end = if rest.starts_with("//") {
            rest.find('\n')
        } else {
            rest.rfind("*/").map(|it| it + 2)
        };
        at = start + end.unwrap_or(rest.len());
        comments.push(start..at);
    }
    comments
}

/// The statements and arms of the function, each before those inside it.
#[derive(Default)]
struct Subjects(Vec<Range<usize>>);

impl Subjects {
    fn of(&self, gap: &Range<usize>, is_trailing: bool) -> Range<usize> {
        let before = self.0.iter().find(|it| it.end == gap.start);
        let after = self.0.iter().find(|it| it.start == gap.end);
        let around = self.0.iter().rfind(|it| it.start <= gap.start && gap.end <= it.end);
        before.filter(|_| is_trailing).or(after).or(before).or(around).cloned().unwrap_or(0..0)
    }
}

impl VisitMut for Subjects {
    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        self.0.push(extent(&statement));
        visit_mut::visit_stmt_mut(self, statement);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.0.push(extent(&arm));
        visit_mut::visit_arm_mut(self, arm);
    }
}

struct Keeper<'a, 'b>(&'a mut Original<'b>);

impl VisitMut for Keeper<'_, '_> {
    fn visit_stmt_mut(&mut self, statement: &mut Stmt) {
        let is_macro = matches!(statement, Stmt::Macro(_) | Stmt::Item(syn::Item::Macro(_)));
        match self.0.stand_in(statement, !is_macro) {
            Some(name) => *statement = parse_quote!(#name!();),
            None => visit_mut::visit_stmt_mut(self, statement),
        }
        // The printer may have added the semicolon.
        if let Stmt::Macro(call) = statement
            && call.attrs.is_empty()
            && let Some(name) = self.0.stand_in(&call.mac, false)
        {
            *statement = parse_quote!(#name;);
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match self.0.stand_in(expr, !matches!(expr, Expr::Macro(_))) {
            Some(name) => *expr = parse_quote!(#name),
            None => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        match self.0.stand_in(item, !matches!(item, syn::Item::Macro(_))) {
            Some(name) => *item = parse_quote!(#name!();),
            None => visit_mut::visit_item_mut(self, item),
        }
    }
}

struct Placer<'a, 'b>(&'a mut Original<'b>);

impl VisitMut for Placer<'_, '_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        for mut statement in std::mem::take(&mut block.stmts) {
            let mut uses = Uses(self.0.known, Vec::new());
            uses.visit_stmt_mut(&mut statement);
            let names = self.0.take(|it| uses.1.iter().any(|at| it.subject.contains(at)));
            block.stmts.extend(names.iter().map(|name| parse_quote!(#name!();)));
            self.visit_stmt_mut(&mut statement);
            block.stmts.push(statement);
        }
    }
}

/// Where the names and literals of a statement were written. Its blocks are left out, and so are
/// the places where the printer repeats a variable's name.
struct Uses(Span, Vec<usize>);

impl VisitMut for Uses {
    fn visit_ident_mut(&mut self, ident: &mut Ident) {
        self.1.extend(bytes(ident.span(), self.0).map(|range| range.start));
    }

    fn visit_lit_mut(&mut self, literal: &mut syn::Lit) {
        self.1.extend(bytes(literal.span(), self.0).map(|range| range.start));
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        if field.colon_token.is_some() {
            self.visit_expr_mut(&mut field.expr);
        }
    }

    fn visit_pat_mut(&mut self, _: &mut syn::Pat) {}

    fn visit_block_mut(&mut self, _: &mut Block) {}
}
