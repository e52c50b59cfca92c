//! Which bytes make up words. PTX is ASCII outside comments, so nothing needs decoding.

const WORD: u8 = 1;
const NAME_START: u8 = 2;
const HEAD: u8 = 4;

static CLASSES: [u8; 256] = {
    let mut classes = [0; 256];
    let mut index = 0;
    while index < 128 {
        classes[index] = match index as u8 {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => WORD | NAME_START | HEAD,
            b'0'..=b'9' => WORD | HEAD,
            b'.' | b':' => HEAD,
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
fn word_end(text: &[u8], mut end: usize) -> usize {
    while text.get(end).is_some_and(|&byte| is_word_byte(byte)) {
        end += 1;
    }
    end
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

/// The length of the run of words, dots and colons that starts `text`.
#[inline]
pub(crate) fn head_length(text: &[u8]) -> usize {
    text.iter().position(|&byte| CLASSES[usize::from(byte)] & HEAD == 0).unwrap_or(text.len())
}
