//! What a pattern binds, and how much of its scrutinee that takes.

use crate::ir::ids::VarId;
use crate::ir::marks::{Mark, wildcard};
use crate::syntax::options::Options;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, PatIdent};

/// Calls `visit` on each identifier in a pattern, in every alternative.
pub fn each_ident(pat: &mut Pat, visit: &mut impl FnMut(&mut PatIdent)) {
    struct Idents<'a, F>(&'a mut F);

    impl<F: FnMut(&mut PatIdent)> VisitMut for Idents<'_, F> {
        fn visit_pat_ident_mut(&mut self, ident: &mut PatIdent) {
            // rustc declares what a subpattern binds before the name in front of its `@`.
            visit_mut::visit_pat_ident_mut(self, ident);
            self.0(ident);
        }

        fn visit_expr_mut(&mut self, _: &mut Expr) {}

        fn visit_type_mut(&mut self, _: &mut syn::Type) {}
    }

    Idents(visit).visit_pat_mut(pat);
}

pub fn var_of(ident: &PatIdent) -> Option<VarId> {
    match Mark::read(&ident.ident)? {
        Mark::Var(var) => Some(var),
        _ => None,
    }
}

#[derive(Clone, Copy)]
pub struct Binding {
    pub var: VarId,
    /// `ref`, and if so whether `ref mut`.
    pub by_ref: Option<bool>,
}

/// In order of declaration.
pub fn bindings(pat: &mut Pat) -> Vec<Binding> {
    let mut all: Vec<Binding> = Vec::new();
    each_ident(pat, &mut |ident| {
        if let Some(var) = var_of(ident).filter(|&var| all.iter().all(|binding| binding.var != var))
        {
            all.push(Binding { var, by_ref: ident.by_ref.map(|_| ident.mutability.is_some()) });
        }
    });
    all
}

/// The pattern without its type annotation.
pub fn untyped(pat: &mut Pat) -> &mut Pat {
    match pat {
        Pat::Type(typed) => &mut typed.pat,
        other => other,
    }
}

/// The variable, if the pattern is just one name that takes the value.
pub fn only_name(pat: &mut Pat) -> Option<VarId> {
    match untyped(pat) {
        Pat::Ident(ident) if ident.by_ref.is_none() && ident.subpat.is_none() => var_of(ident),
        _ => None,
    }
}

/// The pattern of a match arm, and its guard.
pub fn guarded(pat: &mut Pat) -> (&mut Pat, Option<&mut Expr>) {
    match pat {
        Pat::Guard(guarded) => (&mut guarded.pat, Some(&mut guarded.guard)),
        other => (other, None),
    }
}

pub fn parts(pat: &mut Pat) -> Vec<&mut Pat> {
    match pat {
        Pat::Ident(p) => p.subpat.iter_mut().map(|(_, sub)| &mut **sub).collect(),
        Pat::Or(p) => p.cases.iter_mut().collect(),
        Pat::Paren(p) => vec![&mut p.pat],
        Pat::Reference(p) => vec![&mut p.pat],
        Pat::Type(p) => vec![&mut p.pat],
        Pat::Slice(p) => p.elems.iter_mut().collect(),
        Pat::Struct(p) => p.fields.iter_mut().map(|field| &mut *field.pat).collect(),
        Pat::Tuple(p) => p.elems.iter_mut().collect(),
        Pat::TupleStruct(p) => p.elems.iter_mut().collect(),
        _ => Vec::new(),
    }
}

pub fn contains(pat: &mut Pat, wanted: &impl Fn(&mut Pat) -> bool) -> bool {
    wanted(pat) || parts(pat).into_iter().any(|part| contains(part, wanted))
}

pub fn has_alternatives(pat: &mut Pat) -> bool {
    contains(pat, &|part| matches!(part, Pat::Or(_)))
}

/// Whether rustc may declare the names of a pattern in another order than they are written. It takes
/// those of each `|` when it gets to that, which is later if it has to test something first.
pub fn may_bind_out_of_order(pat: &mut Pat) -> bool {
    let chooses = |part: &mut Pat| matches!(part, Pat::Or(_)) && !bindings(part).is_empty();
    fn tests_first(pat: &mut Pat, chooses: &impl Fn(&mut Pat) -> bool) -> bool {
        match pat {
            Pat::Or(_) => false,
            Pat::TupleStruct(_) | Pat::Struct(_) | Pat::Slice(_) => contains(pat, chooses),
            _ => parts(pat).into_iter().any(|part| tests_first(part, chooses)),
        }
    }
    let is_overtaken = |pat: &mut Pat| {
        let is_choice = matches!(pat, Pat::Or(_));
        let mut parts = parts(pat).into_iter();
        !is_choice
            && parts.any(|part| tests_first(part, &chooses))
            && parts.any(|later| contains(later, &chooses))
    };
    may_move(pat) && contains(pat, &is_overtaken)
}

/// Whether the pattern has a `ref` that borrows from the scrutinee itself.
pub fn borrows(pat: &mut Pat) -> bool {
    match pat {
        Pat::Reference(_) => false,
        Pat::Ident(ident) if ident.by_ref.is_some() => true,
        _ => parts(pat).into_iter().any(borrows),
    }
}

/// Whether a `let` with this pattern extends its temporary. rustc does not look below an `@`.
pub fn extends(pat: &mut Pat) -> bool {
    match pat {
        Pat::Reference(_) => false,
        Pat::Ident(ident) => ident.by_ref.is_some(),
        _ => parts(pat).into_iter().any(extends),
    }
}

pub fn may_move(pat: &mut Pat) -> bool {
    match pat {
        Pat::Reference(_) => false,
        Pat::Ident(ident) if ident.by_ref.is_none() && var_of(ident).is_some() => true,
        _ => parts(pat).into_iter().any(may_move),
    }
}

/// Variants whose types have no destructor of their own.
const STANDARD_VARIANTS: [&str; 4] = ["Some", "None", "Ok", "Err"];

/// The names in a pattern that [`takes`] takes for those of the prelude.
pub fn standard_variants(pat: &mut Pat) -> Vec<syn::Ident> {
    let name = match pat {
        Pat::Ident(p) => Some(&p.ident),
        Pat::TupleStruct(p) => p.path.get_ident(),
        _ => None,
    };
    let own = name.filter(|name| STANDARD_VARIANTS.iter().any(|known| name == known)).cloned();
    own.into_iter().chain(parts(pat).into_iter().flat_map(standard_variants)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Nothing,
    /// What it leaves has no destructor.
    All,
    Parts,
}

pub fn takes(pat: &mut Pat, fsm: &syn::Ident) -> Takes {
    fn leaves_nothing(pat: &mut Pat, fsm: &syn::Ident) -> bool {
        // The lowering's own patterns start with the runtime's module.
        let standard = |path: &syn::Path| match &Vec::from_iter(&path.segments)[..] {
            [_] => STANDARD_VARIANTS.iter().any(|known| path.is_ident(known)),
            [module, name] => {
                module.ident == *fsm
                    && ["Some", "None", "First", "Later"].iter().any(|known| name.ident == known)
            }
            _ => false,
        };
        match pat {
            Pat::Ident(ident) => {
                (var_of(ident).is_some() || ident.ident == "None") && !borrows(pat)
            }
            Pat::Path(p) => standard(&p.path),
            Pat::Lit(_) | Pat::Range(_) | Pat::Reference(_) => true,
            Pat::TupleStruct(p) if !standard(&p.path) => false,
            Pat::Or(_)
            | Pat::Paren(_)
            | Pat::Type(_)
            | Pat::Slice(_)
            | Pat::Tuple(_)
            | Pat::TupleStruct(_) => parts(pat).into_iter().all(|part| leaves_nothing(part, fsm)),
            _ => false,
        }
    }
    let has_macro = contains(pat, &|part| matches!(part, Pat::Macro(_) | Pat::Verbatim(_)));
    match (!has_macro && leaves_nothing(pat, fsm), may_move(pat)) {
        (true, _) => Takes::All,
        (false, true) => Takes::Parts,
        (false, false) => Takes::Nothing,
    }
}

/// Whether the pattern can be matched against a reference to its scrutinee instead.
pub fn can_open(pat: &mut Pat) -> bool {
    !contains(pat, &|part| match part {
        Pat::Ident(ident) => {
            ident.subpat.as_mut().is_some_and(|(_, sub)| !bindings(sub).is_empty())
        }
        Pat::Reference(_) | Pat::Macro(_) | Pat::Verbatim(_) => true,
        _ => false,
    })
}

/// The pattern without `ref` and `mut`.
pub fn opened(pat: &mut Pat) -> Pat {
    let mut opened = untyped(pat).clone();
    each_ident(&mut opened, &mut |ident| (ident.by_ref, ident.mutability) = (None, None));
    opened
}

/// What a pattern tests, without its type and its bindings.
pub fn test_of(pat: &Pat) -> Pat {
    let mut test = untyped(&mut pat.clone()).clone();
    unbind(&mut test, &|_| true);
    test
}

/// Replaces the bindings for which `remove` holds by what they match.
pub fn unbind(pat: &mut Pat, remove: &impl Fn(&PatIdent) -> bool) {
    if let Pat::Struct(p) = pat {
        p.fields
            .iter_mut()
            .for_each(|field| field.colon_token = Some(syn::token::Colon::default()));
    }
    parts(pat).into_iter().for_each(|part| unbind(part, remove));
    if let Pat::Ident(ident) = pat
        && var_of(ident).is_some()
        && remove(ident)
    {
        *pat = ident.subpat.take().map_or_else(wildcard, |(_, sub)| *sub);
    }
}

/// `()`, for a `let` that gives a value that type. Where it is compiled, the type is also expected of it.
pub fn unit(options: &Options) -> Pat {
    let pat = syn::parse_quote!(());
    if !options.is_slot_form() {
        return pat;
    }
    let (attrs, ty) = (Vec::new(), syn::parse_quote!(()));
    Pat::Type(syn::PatType { attrs, pat: Box::new(pat), colon_token: Default::default(), ty })
}
