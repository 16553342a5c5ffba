// The tail of a block that stands as a statement has the type `()`.
use explicit_fsm::explicit_fsm;
use support::*;

fn make<T: Default>() -> Result<T, u8> {
    record(std::any::type_name::<T>());
    Ok(T::default())
}

#[explicit_fsm]
async fn tails(n: u8) -> Result<(), u8> {
    if n > 0 {
        pause("if").await;
        make()?
    }
    match n {
        0 => step("arm", make()).await?,
        _ => make()?,
    }
    for _ in 0..2 {
        pause("for").await;
        make()?
    }
    {
        pause("block").await;
        Default::default()
    }
    Ok(())
}

fn main() {
    drive(|| tails(0));
    drive(|| tails(1));
}
