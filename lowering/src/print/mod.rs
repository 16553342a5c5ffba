//! The printers, which turn the results of the passes into code or tables.

pub mod alike;
pub mod checked;
pub mod original;
pub mod plain;
#[cfg(feature = "views")]
pub mod sketch;
pub mod slots;
#[cfg(feature = "views")]
pub mod tables;
