//! Identifiers that take the place of text which the formatters would lose or change.

use crate::text::indentation;
use explicit_fsm_lowering::model::COMMENT;
use explicit_fsm_source::filled;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::visit_mut::VisitMut;

const PREFIX: &str = "__Fsm";
const WIDTH: usize = 100;

#[derive(Default)]
pub struct StandIns(Vec<Text>);

enum Text {
    /// Lines that are indented from the line on which the first begins. A line that ends inside a
    /// string ends in `\r`, so that the next is left alone.
    Lines(String),

    /// A comment of the printer's, which is wrapped to fit.
    Comment(String),
    /// What takes the place of `mod name`.
    Module(String),
}

impl StandIns {
    fn add(&mut self, text: Text, width: usize, span: Span) -> Ident {
        let name = format!("{PREFIX}{}", self.0.len());
        self.0.push(text);
        Ident::new(&format!("{name:_<width$}"), span)
    }

    /// A stand-in for an expression, or as `name!();` for a statement or an item. It is as wide as
    /// the text's first line.
    pub fn code(&mut self, text: String, span: Span) -> Ident {
        let width = text.lines().next().map_or(0, |line| line.chars().count()).min(WIDTH / 2);
        self.add(Text::Lines(text), width, span)
    }

    pub fn blank_line(&mut self) -> TokenStream {
        let name = self.code(String::new(), Span::call_site());
        quote!(#name!();)
    }

    pub fn module(&mut self, heading: String) -> Ident {
        self.add(Text::Module(heading), 0, Span::call_site())
    }

    pub fn is_line(call: &syn::Macro) -> bool {
        call.path.get_ident().is_some_and(|name| name.to_string().starts_with(PREFIX))
    }

    pub fn restore(&self, printed: &str) -> String {
        let mut parts = printed.split(PREFIX);
        let mut code = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
            let number = part[..part.len() - rest.len()].parse::<usize>();
            let Some(text) = number.ok().and_then(|number| self.0.get(number)) else {
                code.extend([PREFIX, part]);
                continue;
            };
            let indent = indentation(&code, code.len()).to_owned();
            let indented = |text: &str| {
                let mut lines = text.split('\n');
                let first = lines.next().unwrap_or_default().to_owned();
                lines.fold(first, |all, line| match line {
                    "" => all + "\n",
                    _ => format!("{all}\n{indent}{line}"),
                })
            };
            match text {
                Text::Lines(text) if text.is_empty() => code.truncate(code.len() - indent.len()),
                Text::Lines(text) => code += &indented(text).replace('\r', "\n"),
                Text::Comment(text) => {
                    let words: Vec<_> = text.split_whitespace().map(str::to_owned).collect();
                    let lines = filled(&words, WIDTH.saturating_sub(indent.len() + 3).max(40));
                    code += &indented(&format!("// {}", lines.join("\n// ")));
                }
                Text::Module(heading) => code.replace_range(code.len() - "mod ".len().., heading),
            }
            let rest = rest.trim_start_matches('_');
            code += rest.strip_prefix("!();").unwrap_or(rest);
        }
        code
    }
}

/// Puts stand-ins for the printer's comments.
impl VisitMut for StandIns {
    fn visit_macro_mut(&mut self, call: &mut syn::Macro) {
        if call.path.is_ident(COMMENT)
            && let Ok(text) = call.parse_body::<syn::LitStr>()
        {
            call.path = self.add(Text::Comment(text.value()), 0, Span::call_site()).into();
            call.tokens = TokenStream::new();
        }
    }
}
