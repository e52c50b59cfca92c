//! What nodes are printed into.

use std::fmt;

/// Text that is being printed. Unlike a `String`, it takes a padded word with one store.
#[derive(Default)]
pub(crate) struct Buffer(Vec<u8>);

/// For each number up to 255: its decimal digits, padded to three, and then how many they are.
static DIGITS: [[u8; 4]; 256] = {
    let mut table = [[0; 4]; 256];
    let mut value = 0;
    while value < table.len() {
        let (byte, ones) = (value as u8, b'0' + value as u8 % 10);
        table[value] = match byte {
            0..10 => [ones, 0, 0, 1],
            10..100 => [b'0' + byte / 10, ones, 0, 2],
            _ => [b'0' + byte / 100, b'0' + byte / 10 % 10, ones, 3],
        };
        value += 1;
    }
    table
};

impl Buffer {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(Vec::with_capacity(bytes))
    }

    #[inline]
    pub fn push(&mut self, ascii: char) {
        debug_assert!(ascii.is_ascii());
        self.0.push(ascii as u8);
    }

    #[inline]
    pub fn push_str(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    /// Appends the first `length` of some ASCII bytes, with no call and no branch on the length.
    #[inline]
    pub fn push_padded<const N: usize>(&mut self, padded: &[u8; N], length: usize) {
        let end = self.0.len() + length;
        self.0.extend_from_slice(padded);
        self.0.truncate(end);
    }

    /// Appends a number of at most 255, which is what tables and debug data are made of.
    #[inline]
    pub fn push_small(&mut self, number: u8) {
        let digits = &DIGITS[usize::from(number)];
        self.push_padded(digits, digits[3].into());
    }

    pub fn into_string(self) -> String {
        String::from_utf8(self.0).unwrap_or_default()
    }
}

impl fmt::Write for Buffer {
    #[inline]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push_str(text);
        Ok(())
    }
}
