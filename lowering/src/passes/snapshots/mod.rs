//! One function after each pass. `INSTA_UPDATE=always` rewrites the files in this folder.

mod printer;

use super::flow::Fact;
use super::graph::{Surroundings, graph};
use super::overlap::{Region, regions};
use super::{Analysis, OnRefusal, Source, analyse, cut, resolved};
use crate::ir::Arm;
use crate::syntax::options::{Edition, Options};
use printer::Printer;
use quote::ToTokens;

const FUNCTION: &str = "
async fn relay(mut socket: Socket, (log, _): (Log, u8), parcel: Parcel) -> Result<usize> {
    const LIMIT: usize = 8;
    let mut buffer = [0; LIMIT];
    loop {
        let n = socket.read(&mut buffer).await?;
        if n == 0 {
            break;
        }
        println!(\"{n} bytes\");
    }
    if log.is_on() {
        let n = parcel;
        log.lock().write(n).await;
    }
    Ok(buffer.len() + socket.close().await)
}";

fn source(options: &Options) -> Source {
    Source::of(&syn::parse_str(FUNCTION).unwrap(), options)
}

fn compare(pass: &str, output: String) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(".");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(pass, output));
}

fn compare_analysis(pass: &str, print: impl FnOnce(&Analysis, Vec<Arm>, &mut Printer)) {
    let options = Options::new(Edition::E2024);
    let (analysis, arms) = analyse(source(&options), &options, OnRefusal::Stop).unwrap();
    let mut printer = Printer::new(&analysis.body);
    print(&analysis, arms, &mut printer);
    compare(pass, printer.text);
}

#[test]
fn hoist() {
    compare_analysis("hoist", |analysis, _, out| {
        analysis.items.iter().for_each(|item| out.line(item.to_token_stream()));
        out.nested("body", |out| out.rust(&analysis.source.block.stmts));
    });
}

#[test]
fn resolve() {
    let options = Options::new(Edition::E2024);
    let resolved = resolved(&mut source(&options), &options).unwrap();
    let mut out = Printer::new(&resolved.body);
    out.list(&resolved.prologue);
    out.rust(&resolved.block.stmts);
    compare("resolve", out.text);
}

#[test]
fn split() {
    compare_analysis("split", |analysis, _, out| out.list(&analysis.statements));
}

#[test]
fn cut() {
    compare_analysis("cut", |analysis, _, out| {
        for arm in cut::cut(analysis.statements.clone(), &analysis.body).0 {
            out.nested(format!("{:?}", arm.entry), |out| out.list(&arm.body));
        }
    });
}

#[test]
fn flow() {
    compare_analysis("flow", |Analysis { flow, body, entries, .. }, _, out| {
        for site in &flow.sites {
            let (name, last) = (out.name(site.var), if site.last { ", last" } else { "" });
            out.line(format!("in {:?}: {name} {:?}{last}", entries[site.arm], site.how));
        }
        for exit in &flow.exits {
            out.nested(format!("{:?} to {:?}", entries[exit.arm], exit.to), |out| {
                let live = body.vars.ids().filter(|&var| flow.live(var, exit.node));
                out.line(format!("Live: {}", out.names(live)));
                for fact in [Fact::Full, Fact::Borrowed] {
                    let vars = body.vars.ids().filter(|&var| flow.may(fact, var, exit.node));
                    out.line(format!("{fact:?}: {}", out.names(vars)));
                }
            });
        }
    });
}

#[test]
fn storage() {
    compare_analysis("storage", |Analysis { storage, entries, .. }, _, out| {
        for slot in &storage.slots {
            let homes: Vec<_> = (0..entries.len()).map(|arm| storage.home(arm, slot.var)).collect();
            let (name, lingers, flag) = (out.name(slot.var), slot.lingers, slot.flag);
            out.line(format!("{name}: lingers {lingers:?}, flag {flag:?}, by arm {homes:?}"));
        }
    });
}

#[test]
fn overlap() {
    fn print(title: &str, region: &Region, analysis: &Analysis, out: &mut Printer) {
        out.nested(title, |out| {
            for place in &region.together {
                let name = out.name(analysis.storage.slots[place.slot].var);
                out.line(format!("{name} {:?}", place.stay));
            }
            region.above.iter().for_each(|above| print("overlapping", above, analysis, out));
        });
    }
    compare_analysis("overlap", |analysis, _, out| {
        let Analysis { flow, storage, parameters, body, .. } = analysis;
        let [held, on_stack] = regions(flow, storage, parameters, body);
        print("in the machine", &held, analysis, out);
        print("on the stack", &on_stack, analysis, out);
    });
}

#[test]
fn state_graph() {
    compare_analysis("graph", |analysis, arms, out| {
        let surroundings =
            Surroundings { plain_functions: &Default::default(), may_borrow_captures: false };
        let graph = graph(analysis, arms, &surroundings);
        for (id, state) in graph.states.rows() {
            let held = out.names(state.held.iter().map(|held| held.value));
            out.nested(format!("{} {} holds {held}", id.0, state.name), |out| {
                out.rust(&state.body)
            });
        }
        let name = |state: usize| graph.waiting().get(state).map_or("Done", |state| &state.name);
        for edge in &graph.edges {
            out.line(format!("{} -> {} {:?}", name(edge.from), name(edge.to), edge.conditions));
        }
    });
}
