// An operator, an index, a `?`, a `for` loop and a call in a macro keep their line and column.
use explicit_fsm::explicit_fsm;
use std::ops::{Add, AddAssign, Index, IndexMut, Neg};
use std::panic::Location;
use support::*;

#[track_caller]
fn here(what: &str) -> Spot {
    event(format_args!("{what} at {}:{}", Location::caller().line(), Location::caller().column()));
    Spot
}

#[derive(Debug)]
struct Spot;

impl Add for Spot {
    type Output = Self;

    #[track_caller]
    fn add(self, _: Self) -> Self {
        here("add")
    }
}

impl AddAssign for Spot {
    #[track_caller]
    fn add_assign(&mut self, _: Self) {
        here("add_assign");
    }
}

impl Neg for Spot {
    type Output = Self;

    #[track_caller]
    fn neg(self) -> Self {
        here("neg")
    }
}

impl PartialEq for Spot {
    #[track_caller]
    fn eq(&self, _: &Self) -> bool {
        here("eq");
        true
    }
}

impl Index<u8> for Spot {
    type Output = Self;

    #[track_caller]
    fn index(&self, _: u8) -> &Self {
        here("index");
        self
    }
}

impl IndexMut<u8> for Spot {
    #[track_caller]
    fn index_mut(&mut self, _: u8) -> &mut Self {
        here("index_mut");
        self
    }
}

struct Passes;

impl IntoIterator for Spot {
    type Item = ();
    type IntoIter = Passes;

    #[track_caller]
    fn into_iter(self) -> Passes {
        here("into_iter");
        Passes
    }
}

impl Iterator for Passes {
    type Item = ();

    #[track_caller]
    fn next(&mut self) -> Option<()> {
        here("next");
        None
    }
}

impl From<()> for Spot {
    #[track_caller]
    fn from((): ()) -> Self {
        here("from")
    }
}

#[explicit_fsm]
async fn operators(mut total: Spot, first: Spot, second: Spot) -> Result<Spot, Spot> {
    total += step("right", Spot).await;
    total[0] += -step("negated", Spot).await;
    total[step("index", 1).await] += first + second;
    let sum = here("call") + step("added", Spot).await + Spot;
    if step("compared", Spot).await == total[2] {
        for () in step("iterator", sum).await {
            pause("pass").await;
        }
    }
    Ok(total
        + step(
            "a result that does not fit on the line of the operand before it",
            Err::<Spot, ()>(()),
        )
        .await?)
}

impl Spot {
    #[track_caller]
    fn spend(self) -> Self {
        here("spend")
    }
}

#[explicit_fsm]
async fn in_macro(spot: Spot) {
    event(format_args!("{:?}", &spot));
    pause("a").await;
    event(format!("{:?}", spot.spend()));
    pause("b").await;
}

fn main() {
    drive(|| in_macro(Spot));
    drive(|| operators(Spot, Spot, Spot));
}
