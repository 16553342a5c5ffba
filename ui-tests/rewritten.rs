//! The rewrite of each refused body, under the same name.
#![allow(warnings)]

use explicit_fsm::explicit_fsm;
use std::future::ready;

mod macro_in_pattern {
    use super::*;

    macro_rules! some {
        ($name:ident) => {
            Some($name)
        };
    }

    #[explicit_fsm]
    async fn run(input: Option<u8>) {
        if let Some(n) = input {
            ready(n).await;
        }
    }
}

mod jump_out_of_macro {
    use super::*;

    macro_rules! run {
        ($e:expr) => {
            $e
        };
    }

    #[explicit_fsm]
    async fn run() {
        loop {
            if run!(ready(true).await) {
                break;
            }
        }
    }
}

mod loop_of_macro {
    use super::*;

    macro_rules! run {
        ($e:expr) => {
            $e
        };
    }

    #[explicit_fsm]
    async fn run() {
        'outer: loop {
            let done = ready(true).await;
            run!(if done {
                break 'outer;
            });
        }
    }
}

mod cfg_on_argument {
    use super::*;

    #[explicit_fsm]
    async fn run() -> Vec<u8> {
        let mut all = Vec::new();
        #[cfg(any())]
        all.push(1);
        all.push(ready(2).await);
        all
    }
}

mod variable_in_definition {
    use super::*;

    #[explicit_fsm]
    async fn run(n: u8) -> u8 {
        macro_rules! next {
            ($n:expr) => {
                $n + 1
            };
        }
        ready(next!(n)).await
    }
}

mod item_name {
    use super::*;

    fn size() -> u8 {
        1
    }

    #[explicit_fsm]
    async fn run() -> u8 {
        let inner = {
            fn inner_size() -> u8 {
                2
            }
            ready(inner_size()).await
        };
        inner + size()
    }
}

mod guard_pattern {
    use super::*;

    #[explicit_fsm]
    async fn run(input: &u8) {
        match input {
            n if ready(*n > 1).await => {}
            _ => {}
        }
    }
}

mod if_let_guard {
    use super::*;

    #[explicit_fsm]
    async fn run(input: &str) {
        match input {
            text => {
                if let Ok(n) = text.parse::<u8>() {
                    ready(n).await;
                }
            }
        }
    }
}

mod assignment_in_operand {
    use super::*;

    #[explicit_fsm]
    async fn run(mut n: u32) -> u32 {
        let base = n;
        let power = ready({
            n = 2;
            3
        })
        .await;
        base.pow(power) + n
    }
}

mod lower_case_constant {
    use super::*;

    #[allow(non_upper_case_globals)]
    const limit: u8 = 3;

    #[explicit_fsm]
    async fn run(n: u8) -> u8 {
        match n {
            self::limit => ready(1).await + limit,
            _ => 0,
        }
    }
}

mod capitalised_variable {
    use super::*;

    #[explicit_fsm]
    async fn run(n: Option<u8>) -> u8 {
        match n {
            Some(other) => ready(1).await + other,
            None => 0,
        }
    }
}

mod capitalised_function {
    use super::*;

    fn Measure(text: &String) -> usize {
        text.len()
    }

    #[explicit_fsm]
    async fn run() -> usize {
        let text = String::new();
        let size = Measure(&text);
        ready(()).await;
        size
    }
}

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
        spend!({ text });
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
        if !ok {
            return Err(text);
        }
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
        async { fetch!(1) }.await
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
        ready(async { fetch!(1) }.await).await
    }
}

mod macro_declares {
    use super::*;

    macro_rules! declare {
        ($name:ident) => {
            let $name = 2;
        };
    }

    #[explicit_fsm]
    async fn run() -> u8 {
        let size = 2;
        ready(()).await;
        size
    }
}

mod macro_is_empty {
    use super::*;

    macro_rules! skip {
        ($e:expr) => {};
    }

    #[explicit_fsm]
    async fn run() {
        {
            skip!(1);
        }
        ready(()).await;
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
            return Ok(1);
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
            return 'a';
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
                break;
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
        use other::bail as note;
        note!();
        ready(()).await;
    }
}

mod standard_macro_redefined {
    use super::*;

    use std::vec as format;

    #[explicit_fsm]
    async fn run() -> Vec<u8> {
        let n = ready(1).await;
        format![n]
    }
}

mod array_pattern {
    use super::*;

    #[explicit_fsm]
    async fn run(row: [String; 3]) -> String {
        ready(()).await;
        row[0].len();
        let [_first, _second, last] = { row };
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
            pair = (String::new(), String::new());
        }
    }
}

mod nested_fields {
    use super::*;

    #[explicit_fsm]
    async fn run(all: ((String, String), u8)) {
        let (mut pair, _) = all;
        for n in 0..2 {
            if n == 0 {
                drop(pair.0);
            } else {
                drop(pair);
            }
            ready(()).await;
            pair = Default::default();
        }
    }
}

mod block_takes_field {
    use super::*;

    #[explicit_fsm]
    async fn run(pair: (String, String)) {
        let second = pair.1;
        async move { drop(second) }.await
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
        let base = n;
        base.pow(bump(&mut n).await)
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
        let loud = LOUD;
        ready(&loud).await;
    }
}

mod closure_output {
    use super::*;

    #[explicit_fsm]
    async fn run() -> Box<dyn Fn() -> u8> {
        let n = ready(1).await;
        Box::new(move || n)
    }
}

mod select_variable {
    use super::*;

    macro_rules! fused {
        ($out:pat = $future:expr => $then:expr $(,)?) => {{
            let $out = (&mut $future).await;
            $then
        }};
    }
    use fused as select;

    #[explicit_fsm]
    async fn run() -> u8 {
        let mut next = ready(1);
        select! { n = &mut next => n }
    }
}

mod pins_by_hand {
    use super::*;

    #[explicit_fsm]
    async fn run(pair: (String, String)) {
        let (first, mut second) = pair;
        unsafe { std::pin::Pin::new_unchecked(&mut second) };
        ready(()).await;
        drop(first);
        ready(()).await;
    }
}

mod macro_in_closure_takes_field {
    use super::*;

    macro_rules! first_size {
        ($pair:expr) => {
            $pair.0.len()
        };
    }

    #[explicit_fsm]
    pub async fn run(pair: (String, String)) {
        ready(&pair).await;
        let size = move || {
            let _ = &pair;
            first_size!(pair)
        };
        ready(size()).await;
    }
}

mod field_of_box {
    use super::*;

    #[explicit_fsm]
    pub async fn run(pair: Box<(String, String)>) {
        ready(&pair).await;
        let first = pair.0;
        first.into_bytes();
        ready(()).await;
    }
}

mod move_before_exit {
    use super::*;

    fn fail() -> ! {
        panic!()
    }

    #[explicit_fsm]
    pub async fn run(text: String, stop: bool) {
        ready(()).await;
        if stop {
            Box::new(text);
            return fail();
        }
        ready(&text).await;
    }
}

mod field_before_exit {
    use super::*;

    fn fail() -> ! {
        panic!()
    }
    trait Join {
        fn join(self, _: u8);
    }
    impl Join for String {
        fn join(self, _: u8) {}
    }

    #[explicit_fsm]
    pub async fn run(pair: (String, String), stop: bool) {
        if stop {
            pair.0.join(ready(1).await);
            return fail();
        }
        ready(pair).await;
    }
}

mod pattern_before_exit {
    use super::*;

    fn fail() -> ! {
        panic!()
    }

    #[explicit_fsm]
    pub async fn run(pair: (Option<String>, Option<String>)) {
        ready(&pair).await;
        match pair {
            (Some(a), _) => {
                ready(a).await;
                return;
            }
            (_, Some(b)) => {
                ready(b).await;
                return fail();
            }
            _ => {}
        }
        ready(pair).await;
    }
}

mod macro_initialises {
    use super::*;

    macro_rules! set {
        ($place:expr, $value:expr) => {
            $place = $value
        };
    }

    #[explicit_fsm]
    async fn run() {
        let mut text = String::new();
        set!(text, String::new());
        ready(&text).await;
    }
}

mod macro_defined_again {
    use super::*;

    #[explicit_fsm]
    async fn run() -> u8 {
        macro_rules! one {
            () => {
                1
            };
        }
        let first = ready(one!()).await;
        macro_rules! two {
            () => {
                2
            };
        }
        first + two!()
    }
}

mod item_leaves_constant {
    use super::*;

    const LIMIT: u8 = 1;

    #[explicit_fsm]
    async fn run() {
        const LIMIT: u8 = 2;
        fn limit() -> u8 {
            LIMIT
        }
        if true {
            ready(limit()).await;
        }
    }
}

mod own_standard_variant {
    use super::*;

    enum Status {
        Ok(u8),
        Bad,
    }
    use Status::*;

    #[explicit_fsm]
    async fn run(status: Status) {
        if let Status::Ok(n) = status {
            ready(n).await;
        }
    }
}

mod unit_struct_in_let {
    use super::*;

    struct Token;

    #[explicit_fsm]
    async fn run(token: Token) {
        ready(()).await;
        let Token {} = token;
    }
}

mod variant_of_alias {
    use super::*;

    type Maybe<'a> = Option<&'a String>;

    #[explicit_fsm]
    async fn run() {
        Maybe::Some(&String::new());
        ready(()).await;
    }
}

mod macro_makes_closure_in_closure {
    use super::*;

    macro_rules! later {
        ($e:expr) => {
            move || $e
        };
    }

    #[explicit_fsm]
    async fn run(n: u8) -> u8 {
        let make = || {
            let n = n;
            later!(n + 1)
        };
        ready(make()()).await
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
        let base = *n;
        base.pow(bump(n).await)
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
        let _guard = LOUD;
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
        let _text: &String = &String::new();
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
        let id = stats.id;
        async {
            stats.count += 1;
            (move || id)()
        }
        .await
            + stats.count
    }
}

mod box_refilled_whole {
    use super::*;

    #[explicit_fsm]
    async fn run(mut pair: Box<(String, String)>) {
        let first = std::mem::take(&mut pair.0);
        *pair = Default::default();
        ready(&pair).await;
    }
}

mod macro_replaces_owner {
    use super::*;

    #[explicit_fsm]
    async fn run(mut nest: ((String, String), u8)) {
        ready(&nest).await;
        let first = drop(std::mem::take(&mut nest.0.0));
        nest.0 = Default::default();
        format!("{first:?} {}", 1);
        ready(()).await;
    }
}

mod format_args_held {
    use super::*;

    #[explicit_fsm]
    async fn run(n: u8) {
        ready(format!("{n}")).await;
    }
}

mod standard_pin_as_statement {
    use super::*;

    use std::pin::pin;

    #[explicit_fsm]
    async fn run(text: String) {
        let _ = std::pin::pin!(text);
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
        let pair = (&String::new(), String::new());
        drop(pair);
        ready(()).await;
    }
}

mod lower_case_constructor {
    use super::*;

    struct wrap<'a>(&'a String);

    #[explicit_fsm]
    async fn run() {
        let text = String::new();
        let wrapped = wrap(&text);
        drop(wrapped);
        ready(()).await;
    }
}

mod lower_case_constructor_unbound {
    use super::*;

    struct wrap<'a>(&'a String);

    #[explicit_fsm]
    async fn run() {
        let text = String::new();
        let _ = wrap(&text);
        ready(()).await;
    }
}

mod promoted_constant {
    use super::*;

    #[explicit_fsm]
    async fn run() {
        let size = const { &size_of::<u8>() };
        let size = ready(size).await;
        ready(size).await;
    }
}

mod promoted_in_macro {
    use super::*;

    struct Port(u16);

    #[explicit_fsm]
    async fn run() {
        let ports = vec![ready(const { &Port(80) }).await];
        ready(ports).await;
    }
}

mod promoted_block {
    use super::*;

    #[explicit_fsm]
    async fn run() {
        ready(()).await;
        let n = ready(&1).await;
        ready(n).await;
    }
}

mod mutable_unit_struct {
    use super::*;

    struct Sink;

    #[explicit_fsm]
    async fn run() {
        let mut sink = Sink;
        ready(&mut sink).await;
    }
}

mod packed_pattern {
    use super::*;

    #[repr(C, packed)]
    struct Packet(u8, (String, String));

    #[explicit_fsm]
    async fn run(packet: Packet) {
        ready(()).await;
        let first = packet.1.0;
        ready(first).await;
    }
}

mod receiver_beside_closure {
    use super::*;

    #[explicit_fsm]
    async fn run(text: Option<String>) {
        let none = ready(0).await;
        text.map_or(none, |text| text.len());
    }
}

mod closure_calls_consuming_method {
    use super::*;

    #[explicit_fsm]
    async fn run(text: String) {
        ready(&text).await;
        Some(1).map(move |n| n + text.into_bytes().len());
        ready(()).await;
    }
}

mod block_consumes_two {
    use super::*;

    #[explicit_fsm]
    async fn run(a: String, b: String) {
        ready(()).await;
        async move { (a.into_bytes(), b.into_bytes()) }.await;
    }
}

mod closure_moves_reference {
    use super::*;

    #[explicit_fsm]
    async fn run(text: &mut String) {
        ready(()).await;
        let clear = move || {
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
        let first = pair.0;
        match first {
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
        let (n, text, _) = row;
        ready((*n, text)).await;
    }
}

mod call_needs_expected_type {
    use super::*;

    #[explicit_fsm]
    async fn run(n: Option<u8>) -> Box<dyn Send> {
        ready(&n).await;
        n.map_or::<Box<dyn Send>, _>(Box::new(0), |_| Box::new("some"))
    }
}

mod move_closure_before_await {
    use super::*;

    fn apply(_: impl Fn(&str) -> usize, _: u8) {}

    #[explicit_fsm]
    async fn run(n: usize) {
        apply(move |text: &str| text.len() + n, ready(1).await);
    }
}

mod guard_on_returned_borrow {
    use super::*;

    #[explicit_fsm]
    async fn run(mut text: Box<Option<String>>) {
        match &mut *Box::as_mut(&mut text) {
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
        std::mem::drop(1);
        ready(()).await;
    }
}

mod macro_jumps_to_label {
    use super::*;

    macro_rules! leave {
        ($label:lifetime) => {
            break $label
        };
    }

    #[explicit_fsm]
    async fn run() {
        'all: loop {
            ready(()).await;
            break 'all;
        }
    }
}

mod reserved_name {
    use super::*;

    #[explicit_fsm]
    async fn run() {
        let size = 1;
        ready(()).await;
    }
}

mod large_pattern {
    use super::*;

    type Either = Result<String, String>;

    #[explicit_fsm]
    async fn run(all: (Either, Either, Either, Either, Either, Either, Either, String)) {
        ready(&all).await;
        let (a, b, c, d, e, f, g, _) = all;
        let (Ok(a) | Err(a)) = a;
        ready(()).await;
    }
}

mod left_of_operator {
    use super::*;

    use std::time::Duration;

    #[explicit_fsm]
    async fn run(total: &mut Duration) {
        let total = ready(total).await;
        *total += ready(Duration::ZERO).await;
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
        let column = ready(0).await;
        rows[0].get(column);
    }
}

mod closure_takes_two_fields {
    use super::*;

    #[derive(Default)]
    pub struct User {
        name: String,
        mail: String,
        city: String,
    }

    #[explicit_fsm]
    pub async fn run(user: User) {
        ready(&user).await;
        let (first, second) = (user.name, user.mail);
        let size = move || first.len() + second.len();
        ready(size()).await;
    }
}

mod cast_of_labelled_block {
    use super::*;

    #[explicit_fsm]
    async fn run() -> f32 {
        let value: f32 = 'a: {
            ready(()).await;
            0.1
        };
        value
    }
}

mod macro_left_of_compound {
    use super::*;

    macro_rules! pick {
        ($key:expr) => {
            $key % 2
        };
    }

    #[explicit_fsm]
    async fn run(rows: &mut [u8], key: usize) {
        let more = ready(1).await;
        rows[pick!(key)] += more;
    }
}

mod index_after_macro {
    use super::*;

    macro_rules! pairs {
        () => {
            ready([(1, 2)])
        };
    }

    #[explicit_fsm]
    async fn run(n: usize) -> u8 {
        let index = n - 1;
        let (a, b) = pairs!().await[index];
        a + b
    }
}

mod name_after_format {
    use super::*;

    macro_rules! say {
        ($($input:tt)*) => {
            println!($($input)*)
        };
    }

    macro_rules! size {
        ($name:ident) => {
            $name.len()
        };
    }

    #[explicit_fsm]
    async fn run(text: String) -> usize {
        say!("{}", text);
        let size = size!(text);
        ready(size).await + text.len()
    }
}

fn main() {
    explicit_fsm::block_on(macro_in_closure_takes_field::run(Default::default()));
    explicit_fsm::block_on(field_of_box::run(Default::default()));
    explicit_fsm::block_on(move_before_exit::run(Default::default(), Default::default()));
    explicit_fsm::block_on(field_before_exit::run(Default::default(), Default::default()));
    explicit_fsm::block_on(pattern_before_exit::run(Default::default()));
    explicit_fsm::block_on(closure_takes_two_fields::run(Default::default()));
}
