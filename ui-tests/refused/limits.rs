//! Functions past each limit. Each `x` doubles the body, or nests it sixteen deeper.

use explicit_fsm::explicit_fsm;

macro_rules! doubled {
    ($name:ident [x $($x:tt)*] $($body:tt)*) => { doubled!($name [$($x)*] $($body)* $($body)*); };
    ($name:ident [] $($body:tt)*) => { #[explicit_fsm] async fn $name() { $($body)* () } };
}

macro_rules! nested {
    ([x $($x:tt)*] $body:tt) => { nested!([$($x)*] (((((((((((((((($body))))))))))))))))); };
    ([] $body:tt) => { #[explicit_fsm] async fn deep() { $body } };
}

doubled!(many_awaits [x x x x x x x x x x x x x] std::future::ready(()).await;);
doubled!(long_chain [x x x x x x x x x x x] 1 +);
nested!([x x x x x x x x x x] ());

fn main() {}
