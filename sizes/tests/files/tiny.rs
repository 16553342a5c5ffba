//! The source of the object files beside it, which rustc 1.96 (1.85 for Arm) made with:
//!
//! ```text
//! rustc tiny.rs --edition 2024 --crate-type lib --emit obj=TARGET.o --target TARGET \
//!     -g -Copt-level=1 -Cpanic=abort -Clink-dead-code -Cno-prepopulate-passes -Ccodegen-units=1 \
//!     --remap-path-prefix "$PWD=/files"
//! ```

#![no_std]

pub struct Link;

impl Link {
    pub async fn read() -> u8 {
        let buffer = [0u8; 300];
        core::future::pending::<()>().await;
        buffer[0]
    }
}

pub fn poll(context: &mut core::task::Context<'_>) -> bool {
    core::pin::pin!(Link::read()).poll(context).is_ready()
}
