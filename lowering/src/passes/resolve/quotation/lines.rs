//! Breaks lines by Oppen's algorithm, with rustc's margins.

pub const INDENT: isize = 4;
const MARGIN: isize = 78;
/// However deep it is indented, a line has this much room.
const LEAST_ROOM: isize = 60;

/// Which gaps become line breaks in a group that is too long.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Breaks {
    All,
    AsNeeded,
}

pub enum Piece {
    Word(String),
    /// A space or a line break.
    Gap,
    /// The gap before a closing brace, with the text that ends the line if it breaks.
    LastGap(&'static str),
    /// Starts a group, with the indentation that it adds if it is too long.
    Open(Breaks, isize),
    Close,
}

fn width(piece: &Piece) -> isize {
    match piece {
        Piece::Word(word) => word.len() as isize,
        Piece::Gap | Piece::LastGap(_) => 1,
        Piece::Open(..) | Piece::Close => 0,
    }
}

/// For each gap and group, the width up to the next gap that is not in a later group.
fn reaches(pieces: &[Piece]) -> Vec<isize> {
    let (mut reaches, mut column) = (vec![0; pieces.len()], 0);
    // For each open group, the pieces in it whose reach is still growing.
    let mut growing: Vec<Vec<usize>> = vec![Vec::new()];
    for (index, piece) in pieces.iter().enumerate() {
        let mut innermost = growing.pop().unwrap_or_default();
        match piece {
            Piece::Word(_) | Piece::Close => {}
            Piece::Open(..) => innermost.push(index),
            Piece::Gap | Piece::LastGap(_) => {
                innermost.drain(..).for_each(|earlier| reaches[earlier] += column);
                innermost.push(index);
            }
        }
        match (piece, growing.last_mut()) {
            (Piece::Close, Some(outer)) => outer.append(&mut innermost),
            (Piece::Open(..), _) => growing.extend([innermost, Vec::new()]),
            _ => growing.push(innermost),
        }
        reaches[index] = -column;
        column += width(piece);
    }
    growing.into_iter().flatten().for_each(|index| reaches[index] += column);
    reaches
}

pub fn render(pieces: &[Piece]) -> String {
    let (mut text, mut room) = (String::new(), MARGIN);
    // Each open group's indentation, and how it breaks if it does.
    let mut groups: Vec<(isize, Option<Breaks>)> = Vec::new();
    for (piece, reach) in pieces.iter().zip(reaches(pieces)) {
        let (indent, breaks) = groups.last().copied().unwrap_or_default();
        let ends_line = breaks.is_some_and(|breaks| breaks == Breaks::All || reach > room);
        let mut new_line = |end: &str, indent: isize| {
            text.extend([end, "\n", &" ".repeat(indent.max(0) as usize)]);
            LEAST_ROOM.max(MARGIN - indent) + 1
        };
        match piece {
            Piece::Word(word) => text.push_str(word),
            Piece::Gap if ends_line => room = new_line("", indent),
            Piece::LastGap(end) if ends_line => room = new_line(end, indent - INDENT),
            Piece::Gap | Piece::LastGap(_) => text.push(' '),
            Piece::Open(breaks, more) if reach > room => {
                groups.push((indent + more, Some(*breaks)))
            }
            Piece::Open(..) => groups.push((indent, None)),
            Piece::Close => _ = groups.pop(),
        }
        room -= width(piece);
    }
    text
}
