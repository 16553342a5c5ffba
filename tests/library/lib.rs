//! Annotated functions for another crate to poll. That crate compiles their steps, which shows only
//! in an optimised build or with the feature `dump`.

use explicit_fsm::{explicit_fsm, leaf::yield_once};

fn double(n: usize) -> usize {
    n * 2
}

#[explicit_fsm]
async fn private(pair: (String, String)) -> usize {
    let first = pair.0.into_bytes();
    yield_once().await;
    first.iter().map(|_| double(1)).sum()
}

/// Its caller never sees the function that makes the machine.
pub fn hidden(text: &str) -> impl Future<Output = usize> + use<> {
    private((text.to_owned(), String::new()))
}

/// Makes a chain of functions, each of which awaits the next. rustc limits how deep layouts nest.
macro_rules! chain {
    (#[$attribute:meta] $last:ident) => {
        async fn $last(n: usize) -> usize {
            n
        }
    };
    (#[$attribute:meta] $name:ident $next:ident $($others:ident)*) => {
        #[explicit_fsm]
        #[$attribute]
        pub async fn $name(n: usize) -> usize {
            $next(n).await + 1
        }

        chain!(#[$attribute] $next $($others)*);
    };
}

pub mod plain {
    use super::*;

    chain!(#[inline] a b c d e f g h i j k l m n o p q r s t u v w x y z);
}

pub mod instrumented {
    use super::*;

    chain!(#[tracing::instrument] a b c d e f g h i j);
}
