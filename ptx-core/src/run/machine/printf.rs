//! Formats the arguments of `vprintf`, which lie in memory one after another.

use fish_printf::{Arg, locale::C_LOCALE, sprintf_locale};

use super::warp::Warp;
use crate::base::diagnostic::Code;
use crate::base::limits::MAX_PRINTED_BYTES;
use crate::base::suggest::quoted;
use crate::run::error::{Halt, Outcome};

/// The greatest width or precision of a conversion.
const MOST_WIDTH: u64 = 1 << 16;

/// Fails if a launch may not print this many bytes.
pub(super) fn require_printable(bytes: usize, lane: usize) -> Outcome {
    if bytes > MAX_PRINTED_BYTES {
        let message = format!("the kernel prints over {MAX_PRINTED_BYTES} bytes");
        return Err(Halt::fault(Code::Limit, lane, message));
    }
    Ok(())
}

impl Warp<'_> {
    /// Returns the text for a format and the values at an address, and the number of those values.
    pub(super) fn format(
        &self,
        lane: usize,
        format: &str,
        mut address: u64,
    ) -> Outcome<(String, u64)> {
        // Each value is aligned to its size.
        let mut next = |size: usize| -> Outcome<u64> {
            let (at, mut bytes) =
                (address.checked_next_multiple_of(size as u64).unwrap_or(0), [0; 8]);
            address = at.wrapping_add(size as u64);
            self.read_generic(lane, at, &mut bytes[..size]).map(|()| u64::from_le_bytes(bytes))
        };
        let (mut text, mut rest, mut count) = (String::new(), format, 0);
        while let Some((plain, after)) = rest.split_once('%') {
            text += plain;
            let end = after.find(|it| !"-+ #0123456789.*hlzjt".contains(it)).unwrap_or(after.len());
            let (options, mut letters) = (&after[..end], after[end..].chars());
            let conversion = letters.next().unwrap_or(' ');
            rest = letters.as_str();
            let refuse = || {
                let shown = quoted(&format!("%{options}{conversion}"));
                Halt::fault(Code::Unsupported, lane, format!("`printf` has no conversion {shown}"))
            };
            let flags = options.trim_end_matches(['h', 'l', 'z', 'j', 't']);
            let mut arguments = Vec::new();
            let mut widths: Vec<u64> = flags
                .split(|it: char| !it.is_ascii_digit())
                .filter(|it| !it.is_empty())
                .map(|it| it.parse().unwrap_or(u64::MAX))
                .collect();
            for _ in flags.matches('*') {
                let width = next(4)? as i32;
                widths.push(width.unsigned_abs().into());
                arguments.push(Arg::SInt(width.into(), 32));
            }
            let bits: u8 = match &options[flags.len()..] {
                "hh" => 8,
                "h" => 16,
                "" => 32,
                _ => 64,
            };
            let (size, spare) = (if bits == 64 { 8 } else { 4 }, 64 - bits);
            arguments.extend(match conversion {
                '%' => None,
                'd' | 'i' => Some(Arg::SInt((next(size)? << spare) as i64 >> spare, bits)),
                'u' | 'o' | 'x' | 'X' => Some(Arg::UInt(next(size)? << spare >> spare)),
                'c' => Some(Arg::String(char::from(next(4)? as u8).into())),
                'p' => Some(Arg::UInt(next(8)?)),
                'e' | 'E' | 'f' | 'F' | 'g' | 'G' | 'a' | 'A' => {
                    Some(Arg::Float(f64::from_bits(next(8)?)))
                }
                's' => Some(Arg::String(match next(8)? {
                    0 => "(null)".into(),
                    pointer => self.read_text(lane, pointer)?,
                })),
                _ => return Err(refuse()),
            });
            if widths.iter().any(|&width| width > MOST_WIDTH) {
                return Err(refuse());
            }
            count += arguments.len() as u64;
            let specification =
                format!("%{flags}{}", if conversion == 'c' { 's' } else { conversion });
            sprintf_locale(&mut text, specification.as_str(), &C_LOCALE, &mut arguments)
                .map_err(|_| refuse())?;
            // A short format with wide conversions could otherwise fill the host's memory.
            require_printable(text.len(), lane)?;
        }
        Ok((text + rest, count))
    }
}
