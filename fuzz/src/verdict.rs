//! What the comparison of one function came to.

use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Same,
    /// The logs differ in a way that `docs/attribute.md` states as an exception.
    Excepted(String),
    /// It compiles only without the attribute.
    Refused(String),
    /// The logs differ, or the program crashes.
    Differs(String),
    /// It does not compile without the attribute, which is a fault of the generator.
    Invalid(String),
}

/// Whether the only difference is the order of the drops after a panic in an unknown macro whose
/// input has not awaited. The generator writes no code that meets the other exceptions.
fn is_exception(difference: &str) -> Option<bool> {
    let (shared, rest) = difference.split_once("\n  then, plain:   ")?;
    let (plain, lowered) = rest.split_once("\n  then, lowered: ")?;
    // For each macro that is running, whether it has awaited.
    let mut running = Vec::new();
    for line in shared.split("; ") {
        match line {
            "enter macro" => running.push(false),
            "leave macro" => drop(running.pop()),
            _ if line.starts_with("poll step") => running.fill(true),
            _ => {}
        }
    }
    let [plain, lowered] = [plain, lowered].map(|log| {
        let (unwinding, after) = log.split_once("; panicked: ")?;
        let is_drop = |line: &&str| line.starts_with("drop ") || line.starts_with("release ");
        let mut lines: Vec<_> = unwinding.split("; ").collect();
        let drops = lines.iter().copied().take_while(is_drop).count();
        lines[..drops].sort_unstable();
        Some((lines, after))
    });
    Some(running.contains(&false) && plain? == lowered?)
}

impl Verdict {
    /// The verdict for a report of `support::difference`.
    pub(crate) fn of_difference(difference: String) -> Self {
        match is_exception(&difference) {
            Some(true) => Self::Excepted(difference),
            _ => Self::Differs(difference),
        }
    }

    pub fn is_failure(&self) -> bool {
        matches!(self, Self::Differs(_) | Self::Invalid(_))
    }

    /// The verdict without what is particular to one function, such as names.
    pub fn kind(&self) -> String {
        let general = |message: &str| message.split('`').step_by(2).collect::<Vec<_>>().join("_");
        match self {
            Self::Same => "same".to_owned(),
            Self::Excepted(_) => "excepted".to_owned(),
            Self::Differs(how) if how.contains("into a destructor") => {
                "differs: when a destructor panics".to_owned()
            }
            Self::Differs(_) => "differs".to_owned(),
            Self::Refused(message) => format!("refused: {}", general(message)),
            Self::Invalid(message) => format!("invalid: {}", general(message)),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Same => f.write_str("same"),
            Self::Excepted(how) => write!(f, "excepted: {how}"),
            Self::Refused(why) => write!(f, "refused: {why}"),
            Self::Differs(how) => write!(f, "differs: {how}"),
            Self::Invalid(why) => write!(f, "invalid: {why}"),
        }
    }
}
