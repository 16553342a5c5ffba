//! Size, poll cost and machine code, beside rustc's future and a hand-written one:
//! `cargo bench --bench compare --no-default-features`.

mod by_hand;
mod code;
mod cost;
mod named;
mod polls;
mod sizes;

use cost::{COUNTED_RUNS, SUBJECTS, Subject};
use sizes::{Kind, Size};
use std::error::Error;

fn print_sizes() {
    let sizes = sizes::measure();
    println!("| Workload | Kind | rustc | Machine | Ratio |\n|---|---|--:|--:|--:|");
    for &Size { name, kind, rustc, machine } in &sizes {
        let ratio = machine as f64 / rustc as f64;
        println!("| `{name}` | {kind:?} | {rustc} | {machine} | {ratio:.2} |");
    }
    for kind in [Kind::Bloat, Kind::Everyday] {
        println!("| Geometric mean | {kind:?} | | | {:.2} |", sizes::mean_ratio(&sizes, kind));
    }
}

fn assert_same_work() {
    for authors in SUBJECTS.chunk_by(|a, b| a.workload == b.workload) {
        let work = |subject: &Subject| [1, 2].map(subject.run).map(|run| (run.polls, run.output));
        for subject in &authors[1..] {
            assert_eq!(work(subject), work(&authors[0]), "{}: polls and output", subject.symbol);
        }
    }
}

fn print_costs(object_file: &[u8]) {
    let shown = |figure: Option<u64>| figure.map_or("n/a".to_owned(), |figure| figure.to_string());
    println!("| Workload | Future | Bytes | Polls | ns | Instructions | Code | Tables |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for (subject, time) in SUBJECTS.iter().zip(cost::times()) {
        let (run, flash) = ((subject.run)(1), code::reachable(object_file, subject.symbol));
        println!(
            "| `{}` | {} | {} | {} | {time:.1} | {} | {} | {} |",
            subject.workload,
            subject.author.replace('_', " "),
            run.bytes,
            run.polls,
            shown(subject.instructions()),
            shown(flash.as_ref().map(|flash| flash.code)),
            shown(flash.as_ref().map(|flash| flash.tables)),
        );
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // The benchmark runs itself under callgrind, once for each subject.
    if let Some(symbol) = std::env::args().skip_while(|argument| argument != "--count").nth(1) {
        let subject = SUBJECTS.iter().find(|subject| subject.symbol == symbol);
        subject.ok_or("no such subject")?.repeat(COUNTED_RUNS);
        return Ok(());
    }
    assert_same_work();
    print_sizes();
    if cfg!(any(feature = "dump", debug_assertions)) {
        println!("\nFor poll costs, run `cargo bench --bench compare --no-default-features`.");
    } else {
        println!();
        print_costs(&code::object_file()?);
    }
    Ok(())
}
