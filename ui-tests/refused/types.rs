//! Refusals that rustc finds as it checks types and borrows.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::ready;

mod macro_moves {
    use super::*;

    macro_rules! spend {
        ($e:expr) => {
            $e.into_bytes()
        };
    }

    #[explicit_fsm]
    async fn run(text: String) {
        ready(()).await;
        spend!(text);
        ready(()).await;
    }
}

mod macro_returns_value {
    use super::*;

    macro_rules! check {
        ($ok:expr, $error:expr) => {
            if !$ok {
                return Err($error);
            }
        };
    }

    #[explicit_fsm]
    async fn run(ok: bool, text: String) -> Result<usize, String> {
        ready(()).await;
        check!(ok, text);
        Ok(ready(text.len()).await)
    }
}

mod macro_hides_await {
    use super::*;

    macro_rules! fetch {
        ($e:expr) => {
            ready($e).await
        };
    }

    #[explicit_fsm]
    async fn run() -> u8 {
        fetch!(1)
    }
}

mod macro_hides_await_in_operand {
    use super::*;

    macro_rules! fetch {
        ($e:expr) => {
            ready($e).await
        };
    }

    #[explicit_fsm]
    async fn run() -> u8 {
        ready(fetch!(1)).await
    }
}

mod macro_returns_ok {
    use super::*;

    macro_rules! finish {
        ($e:expr) => {
            return Ok($e)
        };
    }

    #[explicit_fsm]
    async fn run(early: bool) -> Result<u8, ()> {
        if early {
            finish!(1);
        }
        Ok(ready(2).await)
    }
}

mod macro_returns_plain {
    use super::*;

    macro_rules! give {
        ($e:expr) => {
            return $e
        };
    }

    #[explicit_fsm]
    async fn run(early: bool) -> char {
        if early {
            give!('a');
        }
        ready('b').await
    }
}

mod macro_breaks {
    use super::*;

    macro_rules! stop {
        () => {
            break
        };
    }

    #[explicit_fsm]
    async fn run() {
        loop {
            if ready(true).await {
                stop!();
            }
        }
    }
}

mod macro_named_bail {
    use super::*;

    mod other {
        macro_rules! note {
            () => {
                ()
            };
        }
        pub(crate) use note as bail;
    }

    #[explicit_fsm]
    async fn run() {
        other::bail!();
        ready(()).await;
    }
}

mod array_pattern {
    use super::*;

    #[explicit_fsm]
    async fn run(row: [String; 3]) -> String {
        ready(()).await;
        row[0].len();
        let [_, .., last] = row;
        ready(()).await;
        last
    }
}

mod refill_by_fields {
    use super::*;

    #[explicit_fsm]
    async fn run(mut pair: (String, String)) {
        for _ in 0..2 {
            let (_a, _b) = pair;
            ready(()).await;
            pair.0 = String::new();
            pair.1 = String::new();
        }
    }
}

mod nested_fields {
    use super::*;

    #[explicit_fsm]
    async fn run(mut all: ((String, String), u8)) {
        for n in 0..2 {
            if n == 0 {
                drop(all.0.0);
            } else {
                drop(all.0);
            }
            ready(()).await;
            all.0 = Default::default();
        }
    }
}

mod block_takes_field {
    use super::*;

    #[explicit_fsm]
    async fn run(pair: (String, String)) {
        async { drop(pair.1) }.await
    }
}

mod copy_read_late {
    use super::*;

    async fn bump(n: &mut u32) -> u32 {
        *n += 1;
        2
    }

    #[explicit_fsm]
    async fn run(mut n: u32) -> u32 {
        n.pow(bump(&mut n).await)
    }
}

mod constant_with_destructor {
    use super::*;

    struct Loud;
    impl Drop for Loud {
        fn drop(&mut self) {}
    }
    const LOUD: Loud = Loud;

    #[explicit_fsm]
    async fn run() {
        ready(&LOUD).await;
    }
}

mod closure_output {
    use super::*;

    #[explicit_fsm]
    async fn run() -> impl Fn() -> u8 {
        let n = ready(1).await;
        move || n
    }
}

mod pins_by_hand {
    use super::*;

    #[explicit_fsm]
    async fn run(mut pair: (String, String)) {
        unsafe { std::pin::Pin::new_unchecked(&mut pair.1) };
        ready(()).await;
        drop(pair.0);
        ready(()).await;
    }
}

mod copy_behind_a_pointer {
    use super::*;

    async fn bump(n: &mut u32) -> u32 {
        *n += 1;
        1
    }

    #[explicit_fsm]
    async fn run(n: &mut u32) -> u32 {
        n.pow(bump(n).await)
    }
}

mod unused_borrow_of_constant {
    use super::*;

    struct Loud(u8);
    impl Drop for Loud {
        fn drop(&mut self) {}
    }
    const LOUD: Loud = Loud(0);

    #[explicit_fsm]
    async fn run() {
        let _guard = &LOUD;
        ready(()).await;
    }
}

mod macro_extends_temporary {
    use super::*;

    macro_rules! lend {
        () => {
            &String::new()
        };
    }

    #[explicit_fsm]
    async fn run() {
        let _text: &String = lend!();
        ready(()).await;
    }
}

mod inner_closure_takes_field {
    use super::*;

    pub struct Stats {
        id: u8,
        count: u8,
    }

    #[explicit_fsm]
    async fn run(mut stats: Stats) -> u8 {
        async {
            stats.count += 1;
            (move || stats.id)()
        }
        .await
            + stats.count
    }
}

mod box_refilled_whole {
    use super::*;

    #[explicit_fsm]
    async fn run(mut pair: Box<(String, String)>) {
        let first = pair.0;
        *pair = Default::default();
        ready(&pair).await;
    }
}

mod macro_replaces_owner {
    use super::*;

    #[explicit_fsm]
    async fn run(mut nest: ((String, String), u8)) {
        ready(&nest).await;
        format!("{:?} {}", drop(nest.0.0), {
            nest.0 = Default::default();
            1
        });
        ready(()).await;
    }
}

mod format_args_held {
    use super::*;

    #[explicit_fsm]
    async fn run(n: u8) {
        ready(format_args!("{n}")).await;
    }
}

mod standard_pin_as_statement {
    use super::*;

    use std::pin::pin;

    #[explicit_fsm]
    async fn run(text: String) {
        pin!(text);
        ready(()).await;
    }
}

mod macro_extends_moved {
    use super::*;

    macro_rules! lend {
        () => {
            (&String::new(), String::new())
        };
    }

    #[explicit_fsm]
    async fn run() {
        let pair = lend!();
        drop(pair);
        ready(()).await;
    }
}

mod lower_case_constructor {
    use super::*;

    struct wrap<'a>(&'a String);

    #[explicit_fsm]
    async fn run() {
        let wrapped = wrap(&String::new());
        drop(wrapped);
        ready(()).await;
    }
}

mod lower_case_constructor_unbound {
    use super::*;

    struct wrap<'a>(&'a String);

    #[explicit_fsm]
    async fn run() {
        let _ = wrap(&String::new());
        ready(()).await;
    }
}

mod promoted_constant {
    use super::*;

    #[explicit_fsm]
    async fn run() {
        let size = ready(&size_of::<u8>()).await;
        ready(size).await;
    }
}

mod promoted_in_macro {
    use super::*;

    struct Port(u16);

    #[explicit_fsm]
    async fn run() {
        let ports = vec![ready(&Port(80)).await];
        ready(ports).await;
    }
}

mod promoted_block {
    use super::*;

    #[explicit_fsm]
    async fn run() {
        let n = ready(&{
            ready(()).await;
            1
        })
        .await;
        ready(n).await;
    }
}

mod mutable_unit_struct {
    use super::*;

    struct Sink;

    #[explicit_fsm]
    async fn run() {
        ready(&mut Sink).await;
    }
}

mod packed_pattern {
    use super::*;

    #[repr(C, packed)]
    struct Packet(u8, (String, String));

    #[explicit_fsm]
    async fn run(packet: Packet) {
        ready(()).await;
        let (first, _) = packet.1;
        ready(first).await;
    }
}

mod receiver_beside_closure {
    use super::*;

    #[explicit_fsm]
    async fn run(text: Option<String>) {
        text.map_or(ready(0).await, |text| text.len());
    }
}

mod closure_calls_consuming_method {
    use super::*;

    #[explicit_fsm]
    async fn run(text: String) {
        ready(&text).await;
        Some(1).map(|n| n + text.into_bytes().len());
        ready(()).await;
    }
}

mod block_consumes_two {
    use super::*;

    #[explicit_fsm]
    async fn run(a: String, b: String) {
        ready(()).await;
        async { (a.into_bytes(), b.into_bytes()) }.await;
    }
}

mod closure_moves_reference {
    use super::*;

    #[explicit_fsm]
    async fn run(text: &mut String) {
        ready(()).await;
        let clear = || {
            let moved = text;
            moved.clear()
        };
        ready(()).await;
        clear();
    }
}

mod guard_awaits_on_field {
    use super::*;

    #[explicit_fsm]
    async fn run(pair: (Option<String>, String)) {
        match pair.0 {
            Some(text) if ready(true).await => drop(text),
            _ => {}
        }
    }
}

mod reference_pattern {
    use super::*;

    #[explicit_fsm]
    async fn run(row: (&u8, String, String)) {
        ready(&row).await;
        let (&n, text, _) = row;
        ready((n, text)).await;
    }
}

mod call_needs_expected_type {
    use super::*;

    #[explicit_fsm]
    async fn run(n: Option<u8>) -> Box<dyn Send> {
        ready(&n).await;
        n.map_or(Box::new(0), |_| Box::new("some"))
    }
}

mod move_closure_before_await {
    use super::*;

    fn apply(_: impl Fn(&str) -> usize, _: u8) {}

    #[explicit_fsm]
    async fn run(n: usize) {
        apply(move |text| text.len() + n, ready(1).await);
    }
}

mod guard_on_returned_borrow {
    use super::*;

    #[explicit_fsm]
    async fn run(mut text: Box<Option<String>>) {
        match Box::as_mut(&mut text) {
            Some(text) if text.is_empty() => ready(text).await.clear(),
            Some(text) => text.clear(),
            None => {}
        }
    }
}

mod import_shadows_variable {
    use super::*;

    #[explicit_fsm]
    async fn run(drop: u8) {
        ready(&drop).await;
        {
            use std::mem::drop;
            drop(1);
        }
        ready(()).await;
    }
}

mod left_of_operator {
    use super::*;

    use std::time::Duration;

    #[explicit_fsm]
    async fn run(total: &mut Duration) {
        *ready(total).await += ready(Duration::ZERO).await;
    }
}

mod index_through_deref {
    use super::*;

    struct Rows(Vec<Vec<u8>>);
    impl std::ops::Deref for Rows {
        type Target = Vec<Vec<u8>>;
        fn deref(&self) -> &Vec<Vec<u8>> {
            &self.0
        }
    }

    #[explicit_fsm]
    async fn run(mut rows: Rows) {
        rows[0].get(ready(0).await);
    }
}

fn main() {}
