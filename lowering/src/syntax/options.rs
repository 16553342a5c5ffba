//! What a lowering depends on besides the function's tokens.

use proc_macro2::{Span, TokenStream};
use std::collections::{HashMap, HashSet};
use syn::parse::Parser;

/// The edition of the function's source. It decides when temporaries drop and what closures capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Edition {
    E2018,
    E2021,
    E2024,
}

#[derive(Clone, Debug)]
pub struct Options {
    pub(crate) edition: Edition,
    /// By hygiene context, the edition of tokens that a macro wrote.
    pub(crate) editions: HashMap<u32, Edition>,
    /// For a context that shares its variables and labels with an earlier one, that one. The
    /// call-site tokens of a proc macro do.
    pub(crate) namespaces: HashMap<u32, u32>,
    /// The `cfg` predicates that hold, as text. Without them, every plain option counts as set.
    pub(crate) cfg: Option<HashSet<String>>,
    /// The macros that the crate defines itself.
    pub(crate) redefined: crate::syntax::redefined::Definitions,
    /// Whether to record where each unnamed value comes from. Only the views need it.
    pub(crate) origins: bool,
}

impl Options {
    pub fn new(edition: Edition) -> Self {
        Self {
            edition,
            editions: HashMap::new(),
            namespaces: HashMap::new(),
            cfg: None,
            redefined: HashMap::new(),
            origins: true,
        }
    }

    /// Two variables or labels of one spelling are the same only if this is too.
    pub(crate) fn namespace_at(&self, token: Span) -> u32 {
        let context = crate::syntax::tokens::hygiene(token);
        self.namespaces.get(&context).copied().unwrap_or(context)
    }

    /// The edition whose rules hold for a token.
    pub(crate) fn edition_at(&self, token: Span) -> Edition {
        let edition = self.editions.get(&crate::syntax::tokens::hygiene(token));
        crate::syntax::flips::edition(token, edition.copied().unwrap_or(self.edition))
    }
}

/// The arguments of the attribute.
#[derive(Clone, Default)]
pub struct Arguments {
    pub opaque: bool,
    pub skip: bool,
    pub max_size: Option<(Span, syn::Expr)>,
}

impl Arguments {
    pub fn parse(tokens: TokenStream) -> syn::Result<Self> {
        let mut arguments = Self::default();
        let parser = syn::meta::parser(|meta| {
            let name = meta.path.get_ident();
            match name.map(ToString::to_string).as_deref() {
                    Some("opaque") if !arguments.opaque => arguments.opaque = true,
                    Some("skip") if !arguments.skip => arguments.skip = true,
                    Some("max_size") if arguments.max_size.is_none() => {
                        let usage = |_| {
                            meta.error("`max_size` needs a number of bytes: write `max_size = 128`")
                        };
                        let bytes = meta.value().and_then(|value| value.parse()).map_err(usage)?;
                        arguments.max_size = name.map(|name| (name.span(), bytes));
                    }
                    Some("opaque" | "skip" | "max_size") => {
                        return Err(meta.error("this argument is given twice: remove one"));
                    }
                    _ => return Err(meta.error(
                        "unknown argument: #[explicit_fsm] takes `opaque`, `max_size = BYTES` and `skip`",
                    )),
                }
            Ok(())
        });
        parser.parse2(tokens.clone())?;
        if arguments.skip && (arguments.opaque || arguments.max_size.is_some()) {
            let message = "with `skip` there is no machine for the other arguments: remove them";
            return Err(syn::Error::new_spanned(tokens, message));
        }
        Ok(arguments)
    }

    /// Those of the attribute among `attrs`, if it is there.
    pub fn find(attrs: &[syn::Attribute]) -> syn::Result<Self> {
        match attrs.iter().find(|attr| is_ours(attr)).map(|attr| &attr.meta) {
            Some(syn::Meta::List(list)) => Self::parse(list.tokens.clone()),
            _ => Ok(Self::default()),
        }
    }
}

pub fn is_ours(attr: &syn::Attribute) -> bool {
    attr.path().segments.last().is_some_and(|last| last.ident == "explicit_fsm")
}
