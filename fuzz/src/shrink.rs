//! Cuts a function down while its verdict stays of the same kind.
//!
//! A cut may break the function. rustc then rejects it without the attribute, and it is passed over.

use crate::code::{mark, pieces, text};
use crate::generate::{Function, Ty};
use crate::{Judge, Result, Verdict};
use std::ops::Range;

/// How many cuts are tried in one call of rustc.
const AT_ONCE: usize = 24;

struct Cut {
    range: Range<usize>,
    replacement: String,
}

/// Every cut that makes the code shorter, the deepest first.
fn cuts(code: &str) -> Vec<Cut> {
    let pieces = pieces(code);
    let mut cuts = Vec::new();
    for (kind, range) in &pieces {
        let simplest = Ty::of(*kind).map(|ty| mark(*kind, &ty.simplest(range.start % 100)));
        let inside = pieces.iter().filter(|(inner_kind, inner)| {
            inner_kind == kind && range.start < inner.start && inner.end < range.end
        });
        let inside = inside.map(|(_, inner)| code[inner.clone()].to_owned());
        let replacements = inside.chain([simplest.unwrap_or_default()]);
        cuts.extend(replacements.map(|replacement| Cut { range: range.clone(), replacement }));
    }
    let saved = |cut: &Cut| {
        text(&code[cut.range.clone()]).len().saturating_sub(text(&cut.replacement).len())
    };
    cuts.retain(|cut| saved(cut) > 1);
    cuts.sort_by_key(|cut| std::cmp::Reverse(saved(cut)));
    cuts
}

/// The function after cuts that do not overlap.
fn apply(function: &Function, cuts: &[&Cut]) -> Function {
    let (mut function, mut cuts) = (function.clone(), cuts.to_vec());
    cuts.sort_by_key(|cut| cut.range.start);
    for cut in cuts.iter().rev() {
        function.code.replace_range(cut.range.clone(), &cut.replacement);
    }
    function
}

pub fn shrink(judge: &Judge, mut function: Function) -> Result<(Function, Verdict)> {
    let mut verdict = judge.verdicts(std::slice::from_ref(&function))?.remove(0);
    let kind = verdict.kind();
    'smaller: loop {
        for cuts in cuts(&function.code).chunks(AT_ONCE) {
            let singly: Vec<_> = cuts.iter().map(|cut| apply(&function, &[cut])).collect();
            // Of the cuts that work singly, try the first, the first two, and so on.
            let (mut good, mut together) = (Vec::<&Cut>::new(), Vec::new());
            for (cut, found) in cuts.iter().zip(judge.verdicts(&singly)?) {
                let apart = |other: &&Cut| {
                    other.range.end <= cut.range.start || cut.range.end <= other.range.start
                };
                if found.kind() == kind && good.iter().all(apart) {
                    good.push(cut);
                    together.push(apply(&function, &good));
                }
            }
            let verdicts = judge.verdicts(&together)?;
            if let Some(best) = together.into_iter().zip(verdicts).rfind(|(_, v)| v.kind() == kind)
            {
                (function, verdict) = best;
                continue 'smaller;
            }
        }
        return Ok((function, verdict));
    }
}
