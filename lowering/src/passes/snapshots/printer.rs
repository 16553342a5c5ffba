//! Prints the IR compactly. A variable has its name and its number, as in `buffer#4`.

use crate::ir::body::Body;
use crate::ir::ids::VarId;
use crate::ir::marks::{self, Mark};
use crate::ir::{Dest, Stmt};
use crate::passes::resolve::quotation::condition;
use proc_macro2::{Ident, Span};
use quote::ToTokens;
use std::fmt::Display;
use syn::Expr;

pub struct Printer<'a> {
    body: &'a Body<'a>,
    depth: usize,
    pub text: String,
}

impl<'a> Printer<'a> {
    pub fn new(body: &'a Body<'a>) -> Self {
        Self { body, depth: 0, text: String::new() }
    }

    pub fn name(&self, var: VarId) -> String {
        let name = self.body.vars.get(var.0).map_or("value".into(), |var| var.ident.to_string());
        format!("{name}#{}", var.0)
    }

    pub fn names(&self, vars: impl IntoIterator<Item = VarId>) -> String {
        Vec::from_iter(vars.into_iter().map(|var| self.name(var))).join(", ")
    }

    /// Writes one line, with each mark in it spelled out.
    pub fn line(&mut self, text: impl Display) {
        let text = Vec::from_iter(text.to_string().split_whitespace()).join(" ");
        let mut pieces = text.split(marks::PREFIX);
        self.text += &format!("{}{}", "    ".repeat(self.depth), pieces.next().unwrap());
        for piece in pieces {
            let length = piece.find(|c: char| !c.is_alphanumeric()).unwrap_or(piece.len());
            let (word, rest) = piece.split_at(length);
            let ident = Ident::new(&format!("{}{word}", marks::PREFIX), Span::call_site());
            self.text += &match Mark::read(&ident) {
                Some(Mark::Var(var) | Mark::Operand(var)) => self.name(var),
                Some(mark) => format!("<{mark:?}>"),
                None => word.to_owned(),
            };
            self.text += rest;
        }
        self.text.push('\n');
    }

    pub fn nested(&mut self, title: impl Display, inside: impl FnOnce(&mut Self)) {
        self.line(format!("{title}:"));
        self.depth += 1;
        inside(self);
        self.depth -= 1;
    }

    pub fn rust(&mut self, stmts: &[syn::Stmt]) {
        for stmt in stmts {
            let block = condition(&marks::block(marks::braces(vec![stmt.clone()])));
            self.line(&block[1..block.len() - 1]);
        }
    }

    pub fn list(&mut self, stmts: &[Stmt]) {
        stmts.iter().for_each(|stmt| self.statement(stmt));
    }

    fn scope(&mut self, title: impl Display, stmts: &[Stmt]) {
        if !stmts.is_empty() {
            self.nested(title, |this| this.list(stmts));
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        let code = |expr: &Expr| condition(expr);
        match stmt {
            Stmt::Declare(var) => self.line(format!("declare {}", self.name(*var))),
            Stmt::Reopen(var) => self.line(format!("reopen {}", self.name(*var))),
            Stmt::Pin(var) => self.line(format!("pin {}", self.name(*var))),
            Stmt::Unshow(var) => self.line(format!("unshow {}", self.name(*var))),
            Stmt::End(vars, _) => self.line(format!("end {}", self.names(vars.iter().copied()))),
            Stmt::Let { pat, value, otherwise } => {
                self.line(format!("let {} = {}", pat.to_token_stream(), code(value)));
                self.scope("else", otherwise.as_deref().unwrap_or_default());
            }
            Stmt::Run(expr) => self.line(code(expr)),
            Stmt::Use(item) => self.line(item.to_token_stream()),
            Stmt::TypeOnly(expr) => self.line(format!("type-only {}", code(expr))),
            Stmt::Promoted(expr) => self.line(format!("promoted {}", code(expr))),
            Stmt::Block(_, body) => self.scope("block", body),
            Stmt::Tail(dest, value) => {
                let dest = match dest {
                    Dest::Var(var) => self.name(*var),
                    other => format!("{other:?}"),
                };
                self.line(format!("tail {dest} <- {}", value.as_deref().map_or("()".into(), code)));
            }
            Stmt::If { condition, then, otherwise } => {
                self.nested(format!("if {}", code(condition)), |this| this.list(then));
                self.scope("else", otherwise);
            }
            Stmt::Match { scrutinee, arms } => {
                self.nested(format!("match {}", code(scrutinee)), |this| {
                    for arm in arms {
                        this.nested(arm.pat.to_token_stream(), |this| this.list(&arm.body));
                    }
                })
            }
            Stmt::Labelled(label, body) => self.scope(label, body),
            Stmt::Loop { exit, again, body, .. } => {
                self.scope(format!("loop {exit} {again}"), body)
            }
            Stmt::Await(point, future) => self.line(format!("await {point:?} {}", code(future))),
            Stmt::Resume(point) => self.line(format!("resume {point:?}")),
            Stmt::Goto(entry, _) => self.line(format!("goto {entry:?}")),
            Stmt::Unreachable => self.line("unreachable"),
        }
    }
}
