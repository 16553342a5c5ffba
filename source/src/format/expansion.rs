//! Lays out an expansion, and notes where the arm of each state lies.

use super::fold::fold;
use super::listing::Listing;
use super::stand_in::StandIns;
use super::{named, print};
use explicit_fsm_lowering::model::Expansion;
use syn::visit_mut::VisitMut;
use syn::{Arm, Pat, parse_quote};

/// Begins a line that stands before or after an arm while it is printed. No Rust code has a bare CR.
const BOUND: char = '\r';

/// Unless `all` is asked for, what only rustc needs to read is folded.
pub fn expansion(expansion: &Expansion, all: bool) -> syn::Result<Listing> {
    let mut stand_ins = StandIns::apart_from(&expansion.tokens.to_string());
    let mut file: syn::File = syn::parse2(expansion.tokens.clone())?;
    if let ([syn::Item::Fn(function)], false) = (&mut file.items[..], all) {
        fold(&mut function.block, &mut stand_ins, |stmt| {
            let mut marker = Marker { expansion, stand_ins: None, has_met: false };
            marker.visit_stmt_mut(&mut stmt.clone());
            marker.has_met
        });
    }
    if expansion.enum_name.is_none() && !all {
        named::fold(&mut file, &mut stand_ins);
    }
    let mut marker = Marker { expansion, stand_ins: Some(&mut stand_ins), has_met: false };
    match named::poll(&mut file) {
        Some(poll) => marker.visit_item_impl_mut(poll),
        None => marker.visit_file_mut(&mut file),
    }
    let (mut out, mut first) = (Listing::default(), None);
    for line in print(file, &mut stand_ins).lines() {
        match line.split_once(BOUND).and_then(|(_, state)| state.parse().ok()) {
            None => out.add(0, line),
            Some(state) => match first.take() {
                None => first = Some(out.lines + 1),
                Some(first) => out.arms.push((state, first..=out.lines)),
            },
        }
    }
    Ok(out)
}

/// Notes whether it has met the arm of a state. Given stand-ins, it puts a bound on each side of one.
struct Marker<'a> {
    expansion: &'a Expansion,
    stand_ins: Option<&'a mut StandIns>,
    has_met: bool,
}

impl Marker<'_> {
    /// The state that `Name::State { .. }` or `Wrapper(Name::State { .. })` matches.
    fn state(&self, pattern: &Pat) -> Option<usize> {
        let path = match pattern {
            Pat::TupleStruct(wrapper) => return self.state(wrapper.elems.first()?),
            Pat::Struct(pattern) => &pattern.path,
            Pat::Path(pattern) => &pattern.path,
            _ => return None,
        };
        let [name, variant] = path.segments.iter().collect::<Vec<_>>()[..] else { return None };
        let state = self.expansion.variants.iter().position(|state| variant.ident == state);
        state.filter(|_| self.expansion.enum_name.as_ref().is_none_or(|own| name.ident == own))
    }
}

impl VisitMut for Marker<'_> {
    fn visit_expr_match_mut(&mut self, test: &mut syn::ExprMatch) {
        self.visit_expr_mut(&mut test.expr);
        for mut arm in std::mem::take(&mut test.arms) {
            let Some(state) = self.state(&arm.pat) else {
                self.visit_arm_mut(&mut arm);
                test.arms.push(arm);
                continue;
            };
            self.has_met = true;
            let bound = self.stand_ins.as_mut().map(|stand_ins| -> Arm {
                let name = stand_ins.add("", format!("{BOUND}{state}"), " => {}");
                parse_quote!(#name => {})
            });
            test.arms.extend([bound.clone(), Some(arm), bound].into_iter().flatten());
        }
    }
}
