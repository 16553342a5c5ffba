// A receiver that an earlier state held keeps its room unless each of its last calls moves it.
use explicit_fsm::explicit_fsm;
use support::*;

struct Request(Noisy, [usize; 8]);

fn request(name: &str) -> Request {
    Request(noisy(name), [7; 8])
}

impl Request {
    fn with(mut self, value: usize) -> Self {
        self.1[0] += value;
        self
    }

    fn map(self, change: impl Fn(usize) -> usize) -> Self {
        Self(self.0, self.1.map(change))
    }

    fn numbers(&self) -> &[usize] {
        &self.1
    }

    fn first(&mut self, offset: usize) -> &mut usize {
        &mut self.1[offset]
    }

    async fn send(self) -> usize {
        step("send", self.1).await.iter().sum()
    }
}

#[explicit_fsm]
async fn moved(parameter: Request, twice: bool) -> usize {
    let mut local = request("local");
    pause("held").await;
    if twice {
        local = local.with(1);
    }
    let sent = local.map(|n| n + 1).send().await;
    sent + parameter.with(step("argument", 2).await).send().await
}

#[explicit_fsm]
async fn moved_or_borrowed(moves: bool) -> usize {
    let held = request("held");
    pause("held").await;
    let numbers = if moves { &[held.with(1).1[0]][..1].to_vec() } else { held.numbers() };
    step("over it", [1_usize; 32]).await[0] + numbers.iter().sum::<usize>()
}

#[explicit_fsm]
async fn borrowed<T: AsRef<[usize]>>(generic: T) -> usize {
    let (mut unique, copied) = (request("unique"), [3_usize; 8]);
    pause("held").await;
    let first = unique.first(step("offset", 1).await);
    let (all, rest) = (generic.as_ref(), copied.iter());
    *first += step("over it", [1_usize; 32]).await[0];
    *first + all[0] + rest.sum::<usize>()
}

#[explicit_fsm]
async fn closures() -> usize {
    let (kept, given) = (noisy("kept"), noisy("given"));
    let (again, once) = (move || kept.touch(), move || given.consume());
    pause("held").await;
    let both = again() + once();
    step("over it", [1_usize; 32]).await[0] + both
}

fn main() {
    for choice in [true, false] {
        drive(|| moved(request("parameter"), choice));
        drive(|| moved_or_borrowed(choice));
    }
    drive(|| borrowed(vec![5]));
    drive(|| borrowed([5; 8]));
    drive(|| closures());
}
