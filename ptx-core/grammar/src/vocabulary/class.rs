//! What the spelling of a modifier tells, whichever instruction has it.

use super::data_type::DataType;
use super::types::TypeKind;

/// A kind of modifier. Modifiers come in any order, except within one class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// `.u32`
    Type,
    /// `.global`
    Space,
    /// `.v4`
    Vector,
    /// `.m16n8k8`
    Shape,
    /// `.row`
    Layout,
    /// `.xor` or `.popc`
    BitOperation,
    /// `.b8x16`
    Format,
    /// `.L2::evict_last`
    EvictionPriority,
}

impl Class {
    /// Returns the class of a modifier, if it has one.
    pub fn of(word: &str) -> Option<Self> {
        let name = word.strip_prefix('.')?;
        Some(match name.as_bytes() {
            b"global" | b"local" | b"const" | b"shared" | b"param" => Self::Space,
            b"row" | b"col" => Self::Layout,
            b"and" | b"xor" | b"popc" => Self::BitOperation,
            b"b8x16" | b"b6x16_p32" | b"b4x16_p64" => Self::Format,
            // A mode of `prmt`, spelt like a type.
            b"f4e" | b"b4e" => return None,
            // The size of an opaque object, which may stand on either side of a type.
            b"b1024" => return None,
            [b'v', b'0'..=b'9', ..] => Self::Vector,
            [b'm', b'0'..=b'9', ..] => Self::Shape,
            _ if type_bits(word).is_some() => Self::Type,
            _ if ["shared::", "param::", "const["].iter().any(|start| name.starts_with(start)) => {
                Self::Space
            }
            _ if name.starts_with("L2::evict_") => Self::EvictionPriority,
            _ => return None,
        })
    }

    /// Returns the word for the class in a `where` block, as in `vec[0]`.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Vector => "vec",
            Self::Space => "space",
            _ => self.noun(),
        }
    }

    /// Returns what a message calls a modifier of the class.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Type => "type",
            Self::Space => "state space",
            Self::Vector => "vector size",
            Self::Shape => "shape",
            Self::Layout => "layout",
            Self::BitOperation => "bit operation",
            Self::Format => "format",
            Self::EvictionPriority => "eviction priority",
        }
    }
}

/// The width of a type such as `.u8`, `.bf16x2` or `.e4m3x4`, all lanes together.
pub fn type_bits(word: &str) -> Option<i64> {
    if let Some(known) = DataType::from_spelling(word) {
        return (known.kind() != TypeKind::Opaque).then_some(known.bits().into());
    }
    // A pasted block may have a type that is newer than this library.
    let element = match word.as_bytes() {
        [b'.', b'b' | b's' | b'u' | b'f', b'1'..=b'9', ..]
        | [b'.', b'b', b'f', b'1'..=b'9', ..] => nth_number(word, 0)?,
        [b'.', b'e', b'0'..=b'9', b'm', ..] | [b'.', b'u', b'e', b'0'..=b'9', b'm', ..] => 8,
        _ => return None,
    };
    let (stem, lanes) = word.rsplit_once('x').unwrap_or((word, "1"));
    let known = DataType::from_spelling(stem).map(|lane| lane.bits().into());
    known.unwrap_or(element).checked_mul(lanes.parse().ok()?)
}

/// Returns how the bits of a type are read. For one newer than this library, its first letters tell.
pub fn type_kind(word: &str) -> Option<TypeKind> {
    if let Some(known) = DataType::from_spelling(word) {
        return Some(known.kind());
    }
    Some(match word.as_bytes() {
        _ if Class::of(word) != Some(Class::Type) => return None,
        [_, b'b', b'0'..=b'9', ..] => TypeKind::Bits,
        [_, b's', ..] => TypeKind::Signed,
        [_, b'u', b'0'..=b'9', ..] => TypeKind::Unsigned,
        _ => TypeKind::Float,
    })
}

/// Whether a type is known, or is spelt as a future one could be: `.e3m4x4` or `.b256`, but not `.f46`.
pub fn may_be_type(word: &str) -> bool {
    let (stem, lanes) = word.rsplit_once('x').unwrap_or((word, "1"));
    let number = |index| nth_number(stem, index).unwrap_or(0).unsigned_abs();
    let is_lane = match &*stem.replace(|next: char| next.is_ascii_digit(), "") {
        _ if DataType::from_spelling(stem).or(DataType::from_spelling(word)).is_some() => true,
        ".em" | ".uem" => number(0).saturating_add(number(1)) <= 8,
        ".b" => number(0).is_power_of_two() || number(0) == 6,
        ".s" | ".u" => matches!(number(0), 1 | 6 | 128 | 256),
        ".f" | ".bf" => matches!(number(0), 4 | 8 | 32 | 128),
        _ => false,
    };
    is_lane && type_bits(word).is_some() && lanes.parse().is_ok_and(u32::is_power_of_two)
}

/// The run of digits at `index` in `word`: the 8 in `.m16n8k32` is at 1.
pub fn nth_number(word: &str, index: usize) -> Option<i64> {
    word.split(|character: char| !character.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .nth(index)?
        .parse()
        .ok()
}

/// Whether `ptxas` lets an instruction repeat this modifier.
pub fn is_repeatable(word: &str) -> bool {
    matches!(
        word,
        ".sat"
            | ".satfinite"
            | ".relu"
            | ".NaN"
            | ".cc"
            | ".approx"
            | ".shiftamt"
            | ".sync"
            | ".uni"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn widths_count_all_lanes() {
        for (word, bits) in [
            (".u8", 8),
            (".bf16x2", 32),
            (".e2m1x2", 8),
            (".e2m1p4x4", 32),
            (".e3m2x2", 16),
            (".s2f6x2", 16),
            (".ue8m0", 8),
            (".b256", 256),
            (".e2m1x8", 32),
            (".e3m4x2", 16),
        ] {
            assert_eq!(type_bits(word), Some(bits), "{word}");
        }
        assert_eq!(type_bits(".sat"), None);
    }

    #[test]
    fn formats_are_not_types() {
        assert_eq!(Class::of(".b8x16"), Some(Class::Format));
        assert_eq!(Class::of(".b8"), Some(Class::Type));
    }
}
