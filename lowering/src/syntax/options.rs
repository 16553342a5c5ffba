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
    /// A span whose variables neither the user's code nor the rest of the expansion can see.
    pub(crate) apart: Option<Span>,
    /// Whether to record where each unnamed value comes from. Only the views need it.
    pub(crate) origins: bool,
    /// Whether the plain form is printed, in which each held value needs a type with a name.
    pub(crate) plain: bool,
}

impl Options {
    /// Whether the body becomes a step function and a checked copy for rustc, and is not only read.
    pub(crate) fn is_slot_form(&self) -> bool {
        !self.origins && !self.plain
    }

    pub fn new(edition: Edition) -> Self {
        Self {
            edition,
            editions: HashMap::new(),
            namespaces: HashMap::new(),
            cfg: None,
            redefined: HashMap::new(),
            apart: None,
            origins: true,
            plain: false,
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
    pub named: Option<Named>,
}

/// The arguments of the plain form.
#[derive(Clone)]
pub struct Named {
    pub name: syn::Ident,
    /// Whether a future of no written type is boxed, and if so whether the box is `Send`.
    pub boxed: Option<bool>,
    pub derives: Vec<syn::Path>,
}

const ARGUMENTS: &str = "unknown argument: #[explicit_fsm] takes `opaque`, `max_size = BYTES`, `skip`, \
    and `name = Type` with `boxed` and `derive(..)`";

impl Arguments {
    pub fn parse(tokens: TokenStream) -> syn::Result<Self> {
        let (mut arguments, mut seen) = (Self::default(), Vec::new());
        let (mut name, mut boxed, mut derives) = (None, None, Vec::new());
        let parser = syn::meta::parser(|meta| {
            let word = meta.path.get_ident().ok_or_else(|| meta.error(ARGUMENTS))?;
            if seen.contains(word) {
                return Err(meta.error("this argument is given twice: remove one"));
            }
            seen.push(word.clone());
            match word.to_string().as_str() {
                "opaque" => arguments.opaque = true,
                "skip" => arguments.skip = true,
                "max_size" => {
                    let usage = "`max_size` needs a number of bytes: write `max_size = 128`";
                    let bytes = meta.value().and_then(|value| value.parse());
                    arguments.max_size = Some((word.span(), bytes.map_err(|_| meta.error(usage))?));
                }
                "name" => {
                    let usage = "`name` needs a name for the enum: write `name = Fetch`";
                    let given = meta.value().and_then(|value| value.parse());
                    name = Some(given.map_err(|_| meta.error(usage))?);
                }
                "boxed" if meta.input.peek(syn::token::Paren) => {
                    let bound = meta.input.parse::<proc_macro2::Group>()?.stream().to_string();
                    if bound.replace(' ', "") != "?Send" {
                        return Err(meta.error(
                            "write `boxed`, or `boxed(?Send)` for boxes that need not be `Send`",
                        ));
                    }
                    boxed = Some(false);
                }
                "boxed" => boxed = Some(true),
                "derive" => meta.parse_nested_meta(|each| {
                    derives.push(each.path);
                    Ok(())
                })?,
                _ => return Err(meta.error(ARGUMENTS)),
            }
            Ok(())
        });
        parser.parse2(tokens.clone())?;
        let message = match name {
            _ if arguments.skip && seen.len() > 1 => {
                "with `skip` there is no machine for the other arguments: remove them"
            }
            Some(_) if arguments.opaque => "a machine with a `name` cannot be `opaque`: remove one",
            None if seen.iter().any(|word| word == "boxed" || word == "derive") => {
                "`boxed` and `derive` are for a machine with a name: add `name = Type`"
            }
            _ => {
                arguments.named = name.map(|name| Named { name, boxed, derives });
                return Ok(arguments);
            }
        };
        Err(syn::Error::new_spanned(tokens, message))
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
