//! Helpers over tokens and syntax trees, and the options. They know nothing of the IR.

pub mod bits;
pub mod cfg;
pub mod flips;
pub mod limits;
pub mod names;
pub mod options;
pub mod redefined;
pub mod tokens;
