//! Which bytes make up words. PTX is ASCII outside comments, so nothing needs decoding.

const WORD: u8 = 1;
const NAME_START: u8 = 2;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut index = 0;
    while index < 128 {
        classes[index] = match index as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => WORD | NAME_START,
            b'0'..=b'9' => WORD,
            b'%' => NAME_START,
            _ => 0,
        };
        index += 1;
    }
    classes
};

/// Whether `byte` may follow the first byte of a word.
#[inline]
pub(crate) fn is_word_byte(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & WORD != 0
}

#[inline]
pub(crate) fn is_name_start(byte: u8) -> bool {
    CLASSES[usize::from(byte)] & NAME_START != 0
}

#[inline]
fn word_end(text: &[u8], start: usize) -> usize {
    let others = |bytes| {
        let letters = in_range(bytes | (EACH_BYTE * 0x20), b'a', b'z');
        let signs = in_range(bytes, b'_', b'_') | in_range(bytes, b'$', b'$');
        !(letters | signs | in_range(bytes, b'0', b'9')) & TOP_BITS
    };
    let rest = text.get(start..).unwrap_or_default();
    let Some(first) = rest.first_chunk::<16>() else {
        return start + run_length(rest, others);
    };
    let length = run_length(first, others);
    if length < first.len() {
        return start + length;
    }
    let skipped = whole_word_chunks(rest);
    start + skipped + run_length(&rest[skipped..], others)
}

/// The length of the chunks of word bytes that start `text`. Mangled names run to hundreds of
/// bytes, and this loop compiles to vector instructions.
#[inline(never)]
fn whole_word_chunks(text: &[u8]) -> usize {
    const CHUNK: usize = 32;
    let belongs = |byte: u8| {
        let is_letter = (byte | 0x20).wrapping_sub(b'a') < 26;
        is_letter | (byte.wrapping_sub(b'0') < 10) | (byte == b'_') | (byte == b'$')
    };
    let is_whole = |chunk: &&[u8; CHUNK]| chunk.iter().fold(true, |all, &byte| all & belongs(byte));
    text.as_chunks().0.iter().take_while(is_whole).count() * CHUNK
}

/// The length of the identifier or dotted word that starts `text`, or 0.
#[inline]
pub(crate) fn word_length(text: &[u8]) -> usize {
    match *text {
        [first, ..] if is_name_start(first) => word_end(text, 1),
        [b'.', next, ..] if is_word_byte(next) => word_end(text, 2),
        _ => 0,
    }
}

/// The length of the modifier that starts `text`, or 0.
#[inline]
pub(crate) fn modifier_length(text: &[u8]) -> usize {
    if text.first() != Some(&b'.') {
        return 0;
    }
    let mut end = word_length(text);
    let mut is_qualified = false;
    while end > 0 {
        end = match text[end..] {
            [b':', b':', next, ..] if is_word_byte(next) => word_end(text, end + 3),
            // The ratio in `.sp::2:4`.
            [b':', b'0'..=b'9', ..] if is_qualified => word_end(text, end + 2),
            // The bank in `.const[3]`.
            [b'[', b'0'..=b'9', b']', ..] if &text[..end] == b".const" => return end + 3,
            [b'[', b'1', b'0'..=b'9', b']', ..] if &text[..end] == b".const" => return end + 4,
            _ => break,
        };
        is_qualified = true;
    }
    end
}

/// 1 in each of eight bytes. Arithmetic on all at once has no branch that depends on a word's length.
pub(crate) const EACH_BYTE: u64 = u64::MAX / 0xFF;
const TOP_BITS: u64 = EACH_BYTE * 0x80;

/// The top bit of each byte from `low` to `high`. Bytes after one that is not ASCII may be wrong.
#[inline(always)]
fn in_range(bytes: u64, low: u8, high: u8) -> u64 {
    let from_low = bytes.wrapping_add(EACH_BYTE * u64::from(0x80 - low));
    let past_high = bytes.wrapping_add(EACH_BYTE * u64::from(0x7F - high));
    from_low & !past_high & !bytes & TOP_BITS
}

/// The length of the first byte and the small letters and digits after it, or 8 if all are.
#[inline(always)]
pub(crate) fn register_length(bytes: u64) -> usize {
    let belongs = in_range(bytes, b'a', b'z') | in_range(bytes, b'0', b'9') | 0x80;
    (!belongs & TOP_BITS).trailing_zeros() as usize / 8
}

/// Splits a word that is padded with zeros, if it has digits at its end and nowhere else.
#[inline]
pub(crate) fn split_final_digits(word: u64) -> Option<(u64, u32)> {
    let digits = in_range(word, b'0', b'9');
    let (start, unused) = (digits.trailing_zeros() & !7, word.leading_zeros() & !7);
    let prefix = word & !u64::MAX.checked_shl(start)?;
    let digit_bytes = (digits >> 7) * 0xFF;
    (word & !digit_bytes == prefix)
        .then(|| (prefix, decimal_value((word & digit_bytes & (EACH_BYTE * 0x0F)) << unused)))
}

/// The number whose digits are these bytes, the last in the highest.
#[inline(always)]
pub(crate) fn decimal_value(ones: u64) -> u32 {
    let hundreds = ones.wrapping_mul(10).wrapping_add(ones >> 8) & 0x00FF_00FF_00FF_00FF;
    let myriads = hundreds.wrapping_mul(100).wrapping_add(hundreds >> 16) & 0x0000_FFFF_0000_FFFF;
    myriads.wrapping_mul(10_000).wrapping_add(myriads >> 32) as u32
}

/// Spreads text that was read as a number over a table of `1 << size_log2` entries.
#[inline(always)]
pub(crate) fn table_index(bytes: u64, size_log2: u32) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    (bytes.wrapping_mul(GOLDEN_RATIO) >> (64 - size_log2)) as usize
}

/// The length of the text before the first space or `;`, which is how a head usually ends.
#[inline]
pub(crate) fn head_length(text: &[u8]) -> usize {
    run_length(text, |bytes| in_range(bytes, 0, b' ') | in_range(bytes, b';', b';'))
}

/// The text before the first space or control character, if there is one in `text`: its bytes with
/// that character as numbers, and its length.
#[inline(always)]
pub(crate) fn short_head(text: &[u8; 24]) -> Option<([u64; 3], usize)> {
    // The bytes through the first such character, and its index, if there is one among these eight.
    let through_end = |bytes: u64| {
        // The lowest bit set is the top bit of that byte. Higher ones may be wrong.
        let ends = bytes.wrapping_sub(EACH_BYTE * u64::from(b'!')) & !bytes & TOP_BITS;
        (ends != 0).then(|| (bytes & (ends ^ (ends - 1)), ends.trailing_zeros() as usize / 8))
    };
    let &[low, middle, high] = text.as_chunks().0 else { return None };
    let [low, middle, high] = [low, middle, high].map(u64::from_le_bytes);
    if let Some((low, length)) = through_end(low) {
        Some(([low, 0, 0], length))
    } else if let Some((middle, length)) = through_end(middle) {
        Some(([low, middle, 0], 8 + length))
    } else {
        through_end(high).map(|(high, length)| ([low, middle, high], 16 + length))
    }
}

/// The length of the text before the first byte whose top bit `ends` sets. Zero must be such a byte.
#[inline(always)]
fn run_length(text: &[u8], ends: impl Fn(u64) -> u64) -> usize {
    let (chunks, tail) = text.as_chunks();
    for (index, chunk) in chunks.iter().enumerate() {
        let ends = ends(u64::from_le_bytes(*chunk));
        if ends != 0 {
            return index * 8 + ends.trailing_zeros() as usize / 8;
        }
    }
    let padded = tail.iter().rfold(0, |bytes, &byte| bytes << 8 | u64::from(byte));
    chunks.len() * 8 + ends(padded).trailing_zeros() as usize / 8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eight_bytes_at_once_end_where_one_at_a_time_would() {
        for (byte, before, after) in (0..=u8::MAX)
            .flat_map(|byte| (0..90).flat_map(move |before| [0, 9, 40].map(|n| (byte, before, n))))
        {
            let text = [vec![b'a'; before], vec![byte], vec![b'z'; after]].concat();
            let end = |goes_on: bool| if goes_on { text.len() } else { before };
            assert_eq!(word_end(&text, 0), end(is_word_byte(byte)), "{text:?}");
            assert_eq!(head_length(&text), end(byte > b' ' && byte != b';'), "{text:?}");
            if let Some(start) = text.first_chunk() {
                let expected = start
                    .iter()
                    .position(|&byte| byte <= b' ')
                    .map(|length| ([&start[..=length], &[0; 23][length..]].concat(), length));
                let found = short_head(start);
                assert_eq!(
                    found.map(|(key, length)| (key.map(u64::to_le_bytes).concat(), length)),
                    expected
                );
            }
        }
    }
}
