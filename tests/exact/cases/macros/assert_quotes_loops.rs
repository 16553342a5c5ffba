// `assert!` quotes loops, labels and jumps as it does without the attribute, on one line or several.
use explicit_fsm::explicit_fsm;
use support::*;

#[rustfmt::skip]
#[allow(unused_labels, clippy::never_loop, clippy::needless_continue, clippy::while_immutable_condition)]
#[explicit_fsm]
async fn run(form: u8, limit: u8, a_rather_long_name: Option<u8>) {
    pause("wait").await;
    record(format!("{limit} {a_rather_long_name:?}"));
    match form {
        0 => assert!(loop { if !limit.eq(&9) { break false } }),
        1 => assert!('found: { if limit > 9 { break 'found true; } false }),
        2 => assert!({ for _ in 0..limit { continue; } false }),
        3 => assert!({ 'next: while limit > 9 { continue 'next } false }),
        4 => assert!({ let Some(n) = a_rather_long_name else { return }; n > 9 }),
        5 => assert!(limit > const { 9 }),
        6 => assert!(match limit { 0 => 'zero: { break 'zero true } _ => false }),
        7 => assert!('outer: loop {
            'rows: for (index, another_rather_long_name) in a_rather_long_name.iter().chain(&a_rather_long_name).enumerate() {
                'cells: while *another_rather_long_name > limit + limit + limit + limit && index > usize::from(limit) {
                    continue 'outer;
                }
            }
            let Some(yet_another_rather_long_name) = a_rather_long_name else { break 'outer limit + limit + limit > 100 };
            break 'outer yet_another_rather_long_name > limit + limit + limit + limit + limit + limit;
        }),
        _ => assert!('found: { if a_rather_long_name.is_none() || a_rather_long_name.is_none() { break 'found true; } limit > 9 }),
    }
    pause("end").await;
}

fn main() {
    for form in 0..9 {
        drive(|| run(form, 1, Some(1)));
    }
}
