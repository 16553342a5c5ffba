//! Quotes the source.

use crate::ir::model::Extent;
use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use std::ops::Range;

pub fn extent(span: Span) -> Extent {
    let (start, end) = (span.start(), span.end());
    Extent { start: (start.line, start.column), end: (end.line, end.column) }
}

/// The source of a span on one line, without comments. What the lowering made up has none.
pub fn text(span: Span) -> Option<String> {
    let source = span.source_text().filter(|source| !source.is_empty())?;
    if !source.contains(['\n', '\t', '/']) && !source.contains("  ") {
        return Some(source);
    }
    let mut ranges = Vec::new();
    flatten(source.parse().ok()?, &mut ranges);
    let (mut line, mut end) = (String::new(), 0);
    for range in ranges {
        // The tokens of a doc comment all lie on its text.
        let Some(gap) = source.get(end..range.start) else { continue };
        let token = &source[range.clone()];
        if gap.contains('\n') && matches!(token, ")" | "]") {
            line.truncate(line.trim_end_matches(',').len());
        } else if !(gap.is_empty() || line.ends_with(['(', '[']) || matches!(token, "." | "?")) {
            line.push(' ');
        }
        line += token;
        end = range.end;
    }
    Some(line)
}

fn flatten(tokens: TokenStream, ranges: &mut Vec<Range<usize>>) {
    for token in tokens {
        if let TokenTree::Group(group) = token {
            ranges.push(group.span_open().byte_range());
            flatten(group.stream(), ranges);
            ranges.push(group.span_close().byte_range());
        } else {
            ranges.push(token.span().byte_range());
        }
    }
}

/// Whether the lowering made a token up.
pub fn is_made_up(span: Span) -> bool {
    span.byte_range().is_empty()
}

/// The source of some syntax, unless the lowering made up its first or last token.
pub fn quoted(syntax: &impl ToTokens) -> Option<String> {
    text(written(syntax)?)
}

/// Where that source lies.
pub fn written(syntax: &impl ToTokens) -> Option<Span> {
    let mut spans = syntax.to_token_stream().into_iter().map(|token| token.span());
    let first = spans.next()?;
    let last = spans.last().unwrap_or(first);
    first.join(last).filter(|_| !is_made_up(first) && !is_made_up(last))
}
