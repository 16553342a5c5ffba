//! A source file, and the lowering of its functions.

use crate::edition::Editions;
use crate::error::Error;
use crate::find::{self, Function};
use crate::format::{self, Listing};
use explicit_fsm_lowering::model::Machine;
use explicit_fsm_lowering::{Edition, Options, Subject, check_nesting};
use proc_macro2::TokenStream;
use std::fs::File;
use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

const SOURCE_MIB: u64 = 4;

/// Reads UTF-8 text as rustc does: without a byte order mark, and with `\n` for `\r\n`.
pub fn read_text(path: &Path, most_mib: u64) -> Result<String, Error> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take((most_mib << 20) + 1).read_to_end(&mut bytes))
        .map_err(|error| Error::new(path, format!("cannot read the file: {error}")))?;
    if bytes.len() as u64 > most_mib << 20 {
        return Err(Error::new(path, format!("the file is over the limit of {most_mib} MiB")));
    }
    let text = str::from_utf8(&bytes).map_err(|error| {
        Error::new(path, "the file is not UTF-8; save it in that encoding")
            .after(&String::from_utf8_lossy(&bytes[..error.valid_up_to()]))
    })?;
    Ok(text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n"))
}

/// A parsed file. Make it and use it inside [`on_large_stack`](crate::stack::on_large_stack).
pub struct Source {
    /// The file, as the user named it.
    pub path: PathBuf,
    /// The text that lines and columns refer to.
    pub text: String,
    /// The edition in which its functions are lowered.
    pub edition: Edition,
    /// Every `async fn` that has a body and every async block, in source order.
    pub functions: Vec<Function>,
}

impl Source {
    /// Reads and parses a file.
    pub fn read(path: &Path, editions: &mut Editions) -> Result<Self, Error> {
        Self::parse(path, read_text(path, SOURCE_MIB)?, editions)
    }

    /// Reads a file of a folder, and parses it only if it has the word `async`.
    pub fn read_if_async(path: &Path, editions: &mut Editions) -> Result<Option<Self>, Error> {
        let text = read_text(path, SOURCE_MIB)?;
        text.contains("async").then(|| Self::parse(path, text, editions)).transpose()
    }

    fn parse(path: &Path, mut text: String, editions: &mut Editions) -> Result<Self, Error> {
        // To rustc such a file is one line, so its first `//` would hide all the rest.
        if text.contains('\r') && !text.contains('\n') {
            return Err(Error::new(path, "its lines end in a bare CR; save it with LF or CRLF"));
        }
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.drain(..text.find('\n').unwrap_or(text.len()));
        }
        let tokens = text.parse::<TokenStream>().map_err(|error| {
            let message = "syntax error: an unmatched delimiter or quote, or a stray character";
            Error::new(path, message).at(error.span())
        })?;
        check_nesting(&tokens).map_err(|error| Error::new(path, &error).at(error.span()))?;
        let file = syn::parse2(tokens).map_err(|error| {
            let located = Error::new(path, format!("syntax error: {error}"));
            // The end of the file is no token, and so has an empty span.
            match error.span().byte_range().is_empty() {
                true => located.after(text.trim_end()),
                false => located.at(error.span()),
            }
        })?;
        let edition = editions.of(path)?;
        let functions = find::functions(file, &Options::new(edition));
        Ok(Self { path: path.to_owned(), text, edition, functions })
    }

    /// The one function that `name` means.
    pub fn function(&self, name: &str) -> Result<&Function, Error> {
        find::select(&self.functions, name).map_err(|message| Error::new(&self.path, message))
    }

    /// The functions that `name` may mean, and the blocks in them.
    pub fn matching(&self, name: &str) -> Vec<&Function> {
        find::matching(&self.functions, name)
    }

    /// The one function that `name` means, if it is `async`, and the blocks in it.
    pub fn function_and_blocks(&self, name: &str) -> Result<Vec<&Function>, Error> {
        find::select_with_blocks(&self.functions, name).map_err(|why| Error::new(&self.path, why))
    }

    /// The sketch of a function, formatted. If it is `numbered`, it names lines of the source.
    pub fn sketch(&self, function: &Function, numbered: bool) -> Result<Listing, Error> {
        self.lowered(function, |subject, options| {
            format::sketch(&subject.sketch(options, function.built.as_ref())?, numbered)
        })
    }

    /// The machine of a function, as data.
    pub fn machine(&self, function: &Function) -> Result<Machine, Error> {
        let machine = self.lowered(function, Subject::machine)?;
        Ok(function.built.clone().unwrap_or(machine))
    }

    /// The machine of a function, which may be inexact where the attribute refuses it.
    pub fn machine_even_if_refused(&self, function: &Function) -> Result<Machine, Error> {
        self.lowered(function, Subject::machine_even_if_refused)
    }

    /// The expansion of a function, formatted. Its copies and tables are folded unless `all` is set.
    pub fn expansion(&self, function: &Function, all: bool) -> Result<Listing, Error> {
        self.lowered(function, |subject, options| {
            format::expansion(&subject.expansion(options)?, all)
        })
    }

    fn lowered<T>(
        &self,
        function: &Function,
        view: impl FnOnce(&Subject, &Options) -> syn::Result<T>,
    ) -> Result<T, Error> {
        let failure = |why: &str, span| {
            Error::new(&self.path, format!("cannot show `{}`: {why}", function.name)).at(span)
        };
        // The printer panics on some unstable syntax that the parser lets through.
        let work = || view(&function.subject, &Options::new(self.edition));
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(result) => result.map_err(|error| failure(&error.to_string(), error.span())),
            Err(payload) => {
                let why = (payload.downcast_ref::<String>().map(String::as_str))
                    .or(payload.downcast_ref::<&str>().copied());
                Err(failure(
                    why.unwrap_or("internal error"),
                    function.subject.function.sig.ident.span(),
                ))
            }
        }
    }
}
