//! A shop, whose async fns are ejected.
#![deny(warnings)]

use labels::Tag;
use std::collections::BTreeMap;

mod labels {
    mod hidden {
        pub struct Tag(pub String);
    }
    pub use hidden::Tag;
}

/// Rolls a die.
pub async fn roll() -> u32 {
    // Chosen by a fair roll.
    4
}

/// Rolls for each face.
pub async fn tally(name: &str) -> usize {
    // What has come up.
    let mut seen = BTreeMap::new();
    let tag = Tag(name.to_owned()); // Held to the end.
    let faces = 1..7_u32;
    // The first roll.
    let first = roll().await;
    let word = match first {
        // The usual case.
        4 => stringify!(a+b),
        _ => "",
    };
    seen.insert(first, word.to_owned());
    roll().await;
    seen.len() + tag.0.len() + faces.len()
}

pub async fn send(bytes: &mut [u8]) {
    roll().await;
    bytes[0] = 1;
}

pub struct Till(pub u8);

impl Till {
    /// Lends a buffer.
    pub async fn count(&mut self) -> u8 {
        let mut buffer = [0; 4];
        send(&mut buffer).await;
        self.0 += buffer[0];
        self.0
    }

    pub async fn close(self) -> u8 {
        let mut buffer = [self.0];
        send(&mut buffer).await;
        buffer[0]
    }
}
