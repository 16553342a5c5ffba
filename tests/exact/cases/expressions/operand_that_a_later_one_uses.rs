// An operand keeps the value that it had before a later operand awaits and uses its variable.
use explicit_fsm::explicit_fsm;
use support::*;

struct Counter {
    count: usize,
    name: String,
}

impl Counter {
    async fn bump(&mut self) -> usize {
        self.count += step("bump", 1).await;
        self.count
    }

    async fn title(&self) -> String {
        step("title", self.name.clone()).await
    }

    #[explicit_fsm]
    async fn compare(&mut self) -> String {
        let grew = self.count < self.bump().await;
        let same = self.name == self.title().await;
        format!("{grew} {same} {} {}", self.count, self.title().await)
    }
}

#[explicit_fsm]
async fn copies(mut n: usize) -> (bool, usize, String) {
    let changed = n != {
        n += step("added", 1).await;
        n
    };
    n = n.max(step("operand", n).await + n);
    n = n.min(*step("borrowed", &n).await);
    (changed, n, Counter { count: n, name: String::from("name") }.compare().await)
}

#[explicit_fsm]
async fn beside_a_closure(items: Vec<Noisy>) -> usize {
    let _local = noisy("local");
    let sum = items.into_iter().fold(step("start", 1).await, |sum, item| sum + item.touch());
    let chosen = step("some", Some(noisy("some")))
        .await
        .map_or(step("default", noisy("default")).await, |item| item);
    sum + chosen.touch()
}

fn main() {
    drive(|| copies(1));
    drive(|| beside_a_closure(vec![noisy("a"), noisy("b")]));
}
