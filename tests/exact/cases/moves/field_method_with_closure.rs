// A method that takes a closure moves a field or borrows it, also behind a pointer.
use explicit_fsm::explicit_fsm;
use support::*;

use std::rc::Rc;

struct User {
    email: Option<Noisy>,
    names: std::vec::IntoIter<Noisy>,
    tags: Vec<Noisy>,
}

fn user(email: bool) -> User {
    let email = email.then(|| noisy("email"));
    User { email, names: vec![noisy("name")].into_iter(), tags: vec![noisy("a"), noisy("bb")] }
}

#[explicit_fsm]
async fn owned(mut user: User, spare: Noisy) -> Result<u64, String> {
    user.tags.retain(|tag| tag.touch() > 1);
    let email = user.email.unwrap_or_else(move || spare);
    let sizes = user.names.map(|name| name.consume() + email.touch());
    pause("wait").await;
    Some(sizes.sum::<usize>() as u64).ok_or_else(|| "none".into())
}

#[explicit_fsm]
async fn behind_pointers(mut boxed: Box<User>, shared: Rc<User>, text: String, only: Box<Noisy>) -> usize {
    boxed.tags.retain(|tag| tag.touch() > 1);
    let long = shared.tags.partition_point(|tag| tag.touch() < 2) + (*text).len();
    let size = (*only).consume();
    step("wait", long + size).await
}

fn main() {
    drive(|| owned(user(true), noisy("spare")));
    drive(|| owned(user(false), noisy("spare")));
    drive(|| behind_pointers(Box::new(user(true)), Rc::new(user(true)), "text".into(), Box::new(noisy("only"))));
}
