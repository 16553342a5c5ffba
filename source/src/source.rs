//! A source file, and the lowering of its functions.

use crate::edition::Editions;
use crate::error::Error;
use crate::find::{self, Function};
use crate::format;
use explicit_fsm_lowering::model::Machine;
use explicit_fsm_lowering::{Edition, Lowered, Options, check_nesting, lower};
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
    /// Every `async fn` that has a body, in source order.
    pub functions: Vec<Function>,
}

impl Source {
    /// Reads and parses a file.
    pub fn read(path: &Path, editions: &mut Editions) -> Result<Self, Error> {
        let mut text = read_text(path, SOURCE_MIB)?;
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
        Ok(Self { path: path.to_owned(), text, edition, functions: find::functions(file) })
    }

    /// The one function that `name` means.
    pub fn function(&self, name: &str) -> Result<&Function, Error> {
        find::select(&self.functions, name).map_err(|message| Error::new(&self.path, message))
    }

    /// The machine of a function, as data.
    pub fn machine(&self, function: &Function) -> Result<Machine, Error> {
        self.lowered(function, |lowered| Ok(lowered.machine()))
    }

    /// The expansion of a function, formatted.
    pub fn expansion(&self, function: &Function) -> Result<String, Error> {
        self.lowered(function, |lowered| format::items(lowered.expansion()))
    }

    fn lowered<T>(
        &self,
        function: &Function,
        view: impl FnOnce(Lowered) -> syn::Result<T>,
    ) -> Result<T, Error> {
        let failure = |why: &str, span| {
            Error::new(&self.path, format!("cannot show `{}`: {why}", function.name)).at(span)
        };
        // The printer panics on some unstable syntax that the parser lets through.
        let work = || lower(&function.item, &Options::new(self.edition)).and_then(view);
        match catch_unwind(AssertUnwindSafe(work)) {
            Ok(result) => result.map_err(|error| failure(&error.to_string(), error.span())),
            Err(payload) => {
                let why = (payload.downcast_ref::<String>().map(String::as_str))
                    .or(payload.downcast_ref::<&str>().copied());
                Err(failure(why.unwrap_or("internal error"), function.item.sig.ident.span()))
            }
        }
    }
}
