//! What the spelling of a modifier tells, whichever instruction has it.
//!
//! `ptx-core` has the same rules, and a macro crate cannot call it without being built after it.
//! A test compares the two on every built-in modifier.

/// A kind of modifier. The variants are those of `ptx-core`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Type,
    Space,
    Vector,
    Shape,
    Layout,
    BitOperation,
    Format,
    EvictionPriority,
}

impl Class {
    pub(crate) fn of(word: &str) -> Option<Self> {
        Some(match word.as_bytes() {
            b".global" | b".local" | b".const" | b".shared" | b".param" => Self::Space,
            b".row" | b".col" => Self::Layout,
            b".and" | b".xor" | b".popc" => Self::BitOperation,
            b".b8x16" | b".b6x16_p32" | b".b4x16_p64" => Self::Format,
            // Two modes of `prmt` and the size of an opaque object, all spelt like types.
            b".f4e" | b".b4e" | b".b1024" => return None,
            [b'.', b'v', b'0'..=b'9', ..] => Self::Vector,
            [b'.', b'm', b'0'..=b'9', ..] => Self::Shape,
            _ if type_bits(word).is_some() => Self::Type,
            _ if word.starts_with(".shared::")
                || word.starts_with(".param::")
                || word.starts_with(".const[") =>
            {
                Self::Space
            }
            _ if word.starts_with(".L2::evict_") => Self::EvictionPriority,
            _ => return None,
        })
    }

    /// Returns the word for the class in a `where` block, as in `vec[0]`.
    pub(super) fn keyword(self) -> &'static str {
        if self == Self::Vector {
            "vec"
        } else if self == Self::Space {
            "space"
        } else {
            self.noun()
        }
    }

    /// Returns what a message calls a modifier of the class.
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Space => "state space",
            Self::Vector => "vector length",
            Self::Shape => "shape",
            Self::Layout => "layout",
            Self::BitOperation => "bit operation",
            Self::Format => "format",
            Self::EvictionPriority => "eviction priority",
        }
    }
}

/// Returns the width of a type such as `.u8`, `.bf16x2` or `.e4m3x4`, all lanes together.
pub(crate) fn type_bits(word: &str) -> Option<i64> {
    let element = match word.as_bytes() {
        b".pred" => 1,
        b".tf32" => 32,
        [b'.', b's', b'2', b'f', b'6', ..] => 8,
        [b'.', b'b' | b's' | b'u' | b'f', b'1'..=b'9', ..]
        | [b'.', b'b', b'f', b'1'..=b'9', ..] => nth_number(word, 0)?,
        // Four-bit floats are packed unless padded; the others take a byte each.
        [b'.', b'e', b'2', b'm', b'1'] | [b'.', b'e', b'2', b'm', b'1', b'x', ..] => 4,
        [b'.', b'e', b'0'..=b'9', b'm', ..] | [b'.', b'u', b'e', b'0'..=b'9', b'm', ..] => 8,
        _ => return None,
    };
    let lanes = word.rsplit_once('x').map_or(Some(1), |(_, lanes)| lanes.parse().ok())?;
    element.checked_mul(lanes)
}

/// Returns the run of digits at `index` in `word`: the 8 in `.m16n8k32` is at 1.
pub(super) fn nth_number(word: &str, index: usize) -> Option<i64> {
    word.split(|character: char| !character.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .nth(index)?
        .parse()
        .ok()
}
