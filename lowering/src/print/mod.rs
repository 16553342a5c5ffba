//! The printers, which turn the results of the passes into code or tables.

pub mod checked;
pub mod original;
#[cfg(feature = "views")]
pub mod sketch;
pub mod slots;
#[cfg(feature = "views")]
pub mod tables;
