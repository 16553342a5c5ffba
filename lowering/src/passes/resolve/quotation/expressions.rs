//! The groups and gaps that rustc gives each kind of expression.

use super::Printer;
use super::lines::{INDENT, Piece};
use syn::{Block, Expr, ExprIf, ExprStruct, Pat, ReturnType, Stmt};

impl Printer {
    pub fn expr(&mut self, expr: &Expr) -> &mut Self {
        self.open(INDENT);
        match expr {
            Expr::Array(e) => {
                self.open(INDENT).word("[").list(&e.elems, Self::expr).word("]").close()
            }
            Expr::Assign(e) => self.expr(&e.left).gap().word("=").gap().expr(&e.right),
            Expr::Async(e) => self
                .word("async ")
                .each(e.capture, |this, _| this.word("move").gap())
                .block("", &e.block),
            Expr::Await(e) => self.expr(&e.base).word(".await"),
            Expr::Binary(e) => self.expr(&e.left).gap().text(&e.op).gap().expr(&e.right),
            Expr::Block(e) => self.label(&e.label).block("", &e.block),
            Expr::Break(e) => self
                .word("break")
                .each(&e.label, |this, label| this.gap().word(label))
                .each(&e.expr, |this, value| this.gap().expr(value)),
            Expr::Call(e) => self.expr(&e.func).word("(").list(&e.args, Self::expr).word(")"),
            Expr::Cast(e) => self.expr(&e.expr).gap().word("as").gap().tidy(&e.ty),
            Expr::Closure(e) if e.lifetimes.is_none() => {
                self.word_if(e.asyncness.is_some(), "async ");
                self.each(e.capture, |this, _| this.word("move").gap()).word("|");
                self.list(&e.inputs, |this, input| this.open(INDENT).tidy(input).close()).word("|");
                if let ReturnType::Type(_, ty) = &e.output {
                    self.gap().open(INDENT).word("->").gap().tidy(ty).close();
                }
                self.gap().expr(&e.body)
            }
            Expr::Const(e) => self.word("const").gap().block("", &e.block),
            Expr::Continue(e) => {
                self.word("continue").each(&e.label, |this, label| this.gap().word(label))
            }
            Expr::ForLoop(e) => {
                self.label(&e.label).open_block(0).open(0).word("for ").tidy(&e.pat).gap();
                self.word("in").gap().expr(&e.expr).gap().braces(&e.body).close()
            }
            Expr::Field(e) => self.expr(&e.base).word(".").text(&e.member),
            Expr::If(e) => self.branches("if ", e),
            Expr::Index(e) => self.expr(&e.expr).word("[").expr(&e.index).word("]"),
            Expr::Let(e) => self.word("let ").tidy(&e.pat).gap().word("=").gap().expr(&e.expr),
            Expr::Lit(e) => self.text(&e.lit),
            Expr::Loop(e) => {
                self.open_block(0).open(0).label(&e.label).word("loop ").braces(&e.body).close()
            }
            Expr::Macro(e) => self.macro_call(&e.mac),
            Expr::Match(e) => {
                self.open_block(0).open(0).word("match ").expr(&e.expr).gap().word("{").close();
                self.each(&e.arms, Self::arm).closing_brace(!e.arms.is_empty()).close()
            }
            Expr::MethodCall(e) => {
                self.expr(&e.receiver).word(".").word(&e.method).tidy(&e.turbofish);
                self.word("(").list(&e.args, Self::expr).word(")")
            }
            Expr::Paren(e) => self.word("(").expr(&e.expr).word(")"),
            Expr::Path(e) => self.tidy(e),
            Expr::Range(e) => self
                .each(e.start.as_deref(), Self::expr)
                .text(&e.limits)
                .each(e.end.as_deref(), Self::expr),
            Expr::RawAddr(e) => self.word("&raw ").text(&e.mutability).word(" ").expr(&e.expr),
            Expr::Reference(e) => {
                self.word("&").word_if(e.mutability.is_some(), "mut ").expr(&e.expr)
            }
            Expr::Repeat(e) => {
                self.open(INDENT).word("[").expr(&e.expr).word(";").gap();
                self.expr(&e.len).word("]").close()
            }
            Expr::Return(e) => {
                self.word("return").each(&e.expr, |this, value| this.word(" ").expr(value))
            }
            Expr::Struct(e) if e.qself.is_none() => self.structure(e),
            Expr::Try(e) => self.expr(&e.expr).word("?"),
            Expr::Tuple(e) => {
                self.word("(").list(&e.elems, Self::expr).word_if(e.elems.len() == 1, ",").word(")")
            }
            Expr::Unary(e) => self.text(&e.op).expr(&e.expr),
            Expr::Unsafe(e) => self.block("unsafe", &e.block),
            Expr::While(e) => {
                self.label(&e.label).open_block(0).open(0).word("while ").expr(&e.cond).gap();
                self.braces(&e.body).close()
            }
            rare => self.as_written(rare),
        }
        .close()
    }

    fn label(&mut self, label: &Option<syn::Label>) -> &mut Self {
        self.each(label, |this, label| this.word(&label.name).word(":").gap())
    }

    fn structure(&mut self, e: &ExprStruct) -> &mut Self {
        self.tidy(&e.path).word(" {");
        if e.fields.is_empty() && e.rest.is_none() {
            return self.word("}");
        }
        self.open_block(0).each(e.fields.iter().enumerate(), |this, (index, field)| {
            this.word_if(index > 0, ",").gap();
            this.each(field.colon_token, |this, _| this.text(&field.member).word(": "));
            this.expr(&field.expr)
        });
        self.each(&e.rest, |this, rest| {
            this.word_if(!e.fields.is_empty(), ",").gap().word("..").expr(rest)
        });
        self.push(Piece::LastGap(if e.rest.is_none() { "," } else { "" })).close().word("}")
    }

    fn branches(&mut self, keyword: &str, e: &ExprIf) -> &mut Self {
        self.open_block(0).open(0).word(keyword).expr(&e.cond).gap().braces(&e.then_branch).close();
        match e.else_branch.as_ref().map(|(_, other)| &**other) {
            Some(Expr::If(other)) => self.branches(" else if ", other),
            Some(Expr::Block(other)) => {
                self.open_block(0).open(0).word(" else ").braces(&other.block).close()
            }
            _ => self,
        }
    }

    fn arm(&mut self, arm: &syn::Arm) -> &mut Self {
        self.gap().open_block(INDENT).open(0);
        match &arm.pat {
            Pat::Guard(pat) => self.tidy(&pat.pat).gap().word("if").gap().expr(&pat.guard),
            pat => self.tidy(pat),
        };
        self.gap().word("=>").gap();
        match &*arm.body {
            Expr::Block(body) => self.label(&body.label).braces(&body.block),
            body => self.close().expr(body).word(","),
        }
        .close()
    }

    fn block(&mut self, keyword: &str, block: &Block) -> &mut Self {
        self.open_block(0).open(0);
        if !keyword.is_empty() {
            self.word(keyword).gap();
        }
        self.braces(block).close()
    }

    /// Closes the group of the block's head after the opening brace.
    fn braces(&mut self, block: &Block) -> &mut Self {
        self.word("{").close().each(&block.stmts, |this, stmt| this.gap().statement(stmt));
        self.closing_brace(!block.stmts.is_empty())
    }

    pub fn closing_brace(&mut self, spaced: bool) -> &mut Self {
        self.each(spaced.then_some(Piece::LastGap("")), Self::push).word("}")
    }

    fn statement(&mut self, stmt: &Stmt) -> &mut Self {
        match stmt {
            Stmt::Local(local) => {
                self.open(INDENT).word("let ").open(INDENT).tidy(&local.pat).close();
                self.each(&local.init, |this, init| this.word(" =").gap().expr(&init.expr));
                let otherwise = local.init.as_ref().and_then(|init| init.diverge.as_ref());
                if let Some(Expr::Block(otherwise)) = otherwise.map(|(_, block)| &**block) {
                    self.open_block(INDENT)
                        .open(INDENT)
                        .word(" else ")
                        .braces(&otherwise.block)
                        .close();
                }
                self.word(";").close()
            }
            Stmt::Expr(expr, semi) => self.expr(expr).word_if(semi.is_some(), ";"),
            Stmt::Macro(call) => self.macro_call(&call.mac).word_if(call.semi_token.is_some(), ";"),
            rare => self.as_written(rare),
        }
    }
}
