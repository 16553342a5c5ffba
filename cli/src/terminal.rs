//! Standard output and standard error, with or without colour.

use anstream::AutoStream;
use anstream::stream::RawStream;
use anstyle::{AnsiColor, Style};
use clap::ColorChoice;
use explicit_fsm_source::Error;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Paint {
    Plain,
    Coloured,
}

impl Paint {
    fn of(stream: &impl RawStream, choice: ColorChoice) -> Self {
        let coloured = match choice {
            ColorChoice::Auto => AutoStream::choice(stream) != anstream::ColorChoice::Never,
            choice => choice == ColorChoice::Always,
        };
        if coloured { Self::Coloured } else { Self::Plain }
    }

    pub fn with(self, style: Style, text: &str) -> String {
        match self {
            Self::Plain => text.to_owned(),
            Self::Coloured => format!("{style}{text}{style:#}"),
        }
    }
}

pub struct Terminal {
    pub out: Paint,
    err: Paint,
}

impl Terminal {
    pub fn new(choice: ColorChoice) -> Self {
        Self { out: Paint::of(&io::stdout(), choice), err: Paint::of(&io::stderr(), choice) }
    }

    /// Prints to standard output. A reader that has seen enough and left is no error.
    pub fn print(&self, text: &str) -> Result<(), Error> {
        match write(io::stdout(), self.out, text) {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                Err(Error::new(Path::new("standard output"), error))
            }
            _ => Ok(()),
        }
    }

    pub fn error(&self, error: &Error) {
        self.report(AnsiColor::Red, "error", error);
    }

    pub fn note(&self, note: &Error) {
        self.report(AnsiColor::Cyan, "note", note);
    }

    fn report(&self, colour: AnsiColor, level: &str, problem: &Error) {
        let level = self.err.with(colour.on_default().bold(), level);
        // With standard error closed, there is nowhere left to say so.
        _ = write(io::stderr(), self.err, &format!("{level}: {problem}\n"));
    }
}

fn write<S>(stream: S, paint: Paint, text: &str) -> io::Result<()>
where
    S: RawStream + anstream::stream::AsLockedWrite,
{
    let mut stream = match paint {
        Paint::Plain => AutoStream::always_ansi(stream),
        Paint::Coloured => AutoStream::always(stream),
    };
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
