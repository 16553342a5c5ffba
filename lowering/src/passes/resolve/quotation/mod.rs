//! Prints a condition as `assert!` quotes it: with rustc's spacing, and its line breaks.

mod expressions;
mod lines;
mod tokens;

use lines::{Breaks, Piece};
use quote::ToTokens;
use syn::Expr;
use syn::visit_mut::{self, VisitMut};

pub fn condition(condition: &Expr) -> String {
    // rustc puts parentheses round a macro's fragment only where precedence needs them. So does syn.
    let mut bare = condition.clone();
    Ungroup.visit_expr_mut(&mut bare);
    let mut printer = Printer(Vec::new());
    printer.expr(&syn::parse2(bare.to_token_stream()).unwrap_or(bare));
    lines::render(&printer.0)
}

struct Ungroup;

impl VisitMut for Ungroup {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::Group(group) = expr {
            *expr = crate::ir::marks::take(&mut group.expr);
        }
    }
}

struct Printer(Vec<Piece>);

impl Printer {
    fn push(&mut self, piece: Piece) -> &mut Self {
        self.0.push(piece);
        self
    }

    fn word(&mut self, word: impl ToString) -> &mut Self {
        self.push(Piece::Word(word.to_string()))
    }

    fn word_if(&mut self, wanted: bool, word: &str) -> &mut Self {
        if wanted { self.word(word) } else { self }
    }

    fn gap(&mut self) -> &mut Self {
        self.push(Piece::Gap)
    }

    fn open(&mut self, indent: isize) -> &mut Self {
        self.push(Piece::Open(Breaks::AsNeeded, indent))
    }

    /// Opens a group that is on one line, or else breaks at every gap.
    fn open_block(&mut self, indent: isize) -> &mut Self {
        self.push(Piece::Open(Breaks::All, indent))
    }

    fn close(&mut self) -> &mut Self {
        self.push(Piece::Close)
    }

    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        items.into_iter().fold(self, print)
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        self.open(0).each(items.into_iter().enumerate(), |this, (index, item)| {
            print(if index > 0 { this.word(",").gap() } else { this }, item)
        });
        self.close()
    }
}
