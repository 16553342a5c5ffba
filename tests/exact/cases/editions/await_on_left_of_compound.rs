// With an await on the left of `+=`, the right side comes first only for primitive types.
use explicit_fsm::explicit_fsm;
use std::cell::RefCell;
use support::*;

#[explicit_fsm]
async fn primitive(items: Vec<Noisy>) -> usize {
    let total = RefCell::new(0);
    *step("lock", &total).await.borrow_mut() += items.len();
    *step("lock", &total).await.borrow_mut() += noisy("temporary").touch();
    *step("lock", &total).await.borrow_mut() *=
        items.iter().map(|item| item.touch()).sum::<usize>();
    *step("lock", total.borrow_mut()).await += noisy("awaited").inspect().await;
    let (closed, spent) = (noisy("closed"), noisy("spent"));
    *step("lock", &total).await.borrow_mut() += closed.close().await;
    *step("lock", &total).await.borrow_mut() += Noisy::consume(spent);
    let mut row = [1, 2];
    row[step("index", 1).await] += row[0] + noisy("beside").touch();
    total.take() + row[1]
}

#[explicit_fsm]
async fn overloaded(item: Noisy) -> String {
    let text = RefCell::new(String::new());
    *step("lock", &text).await.borrow_mut() += item.name();
    *step("lock", &text).await.borrow_mut() += noisy("temporary").name();
    *step("lock", &text).await.borrow_mut() += &format!("{item}");
    *step("lock", text.borrow_mut()).await += &step("awaited", noisy("awaited")).await.to_string();
    *step("lock", &text).await.borrow_mut() += &Noisy::consume(item).to_string();
    text.take()
}

fn main() {
    drive(|| primitive(vec![noisy("item")]));
    drive(|| overloaded(noisy("item")));
}
