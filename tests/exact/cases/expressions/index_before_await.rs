// An index is evaluated, and may panic, before a later operand awaits.
use explicit_fsm::explicit_fsm;
use std::collections::{HashMap, VecDeque};
use std::ops::Index;
use support::*;

struct Logged(Vec<String>);

impl Index<usize> for Logged {
    type Output = String;

    fn index(&self, at: usize) -> &String {
        event(format_args!("index {at}"));
        &self.0[at]
    }
}

struct Table {
    rows: Vec<Vec<Noisy>>,
    queue: Box<VecDeque<[String; 2]>>,
    names: HashMap<u8, String>,
}

impl Table {
    #[explicit_fsm]
    async fn fill(&mut self, at: usize) -> bool {
        self.rows[noisy("i").touch() + at - 1].push(step("item", noisy("item")).await);
        self.queue[0][step("column", at).await].push_str(step("text", "text").await);
        self.rows[step("row", 0).await][step("column", at).await].mark();
        self.rows[at][0].touch();
        self.names[&1].starts_with(step("prefix", 'o').await)
    }
}

#[explicit_fsm]
async fn owned(at: usize) -> usize {
    let mut table = Table {
        rows: vec![vec![noisy("first")], Vec::new()],
        queue: Box::new(VecDeque::from([Default::default()])),
        names: HashMap::from([(1, String::from("one"))]),
    };
    table.rows[at].insert(noisy("zero").touch() - 4, step("item", noisy("inserted")).await);
    let mut bytes = [0; 4];
    bytes[at..at + 2].copy_from_slice(&step("bytes", [1, 2]).await);
    usize::from(table.fill(at).await) + bytes[1]
}

#[explicit_fsm]
async fn shared(at: usize) -> bool {
    let list = Logged(vec![String::from("one")]);
    list[at].starts_with(step("prefix", 'o').await) && list[0][step("range", 1..).await].is_empty()
}

fn main() {
    for at in 0..3 {
        drive(|| owned(at));
        drive(|| shared(at));
    }
}
