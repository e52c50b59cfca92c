//! What serde needs to store a tree exactly, and to read back only what PTX can spell.

mod flat;
mod json;
mod module;
mod numbers;

pub use json::JsonError;
pub(crate) use numbers::{decimal, decimals, optional_decimal};

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::{Data, SectionEntry};

/// Reads a list that PTX cannot leave empty.
pub(crate) fn non_empty<'de, T, D>(source: D) -> Result<Vec<T>, D::Error>
where
    T: Deserialize<'de>,
    D: Deserializer<'de>,
{
    let list = Vec::deserialize(source)?;
    if list.is_empty() {
        return Err(D::Error::invalid_length(0, &"at least one element"));
    }
    Ok(list)
}

/// Reads the entries of a section, and joins adjacent numbers of one width as the parser does.
pub(crate) fn merged_runs<'de, D: Deserializer<'de>>(
    source: D,
) -> Result<Vec<SectionEntry>, D::Error> {
    let mut entries = Vec::<SectionEntry>::deserialize(source)?;
    entries.dedup_by(|later, earlier| {
        let (SectionEntry::Data(earlier), SectionEntry::Data(later)) = (earlier, later) else {
            return false;
        };
        match (earlier, later) {
            (Data::B8(run), Data::B8(more)) => run.append(more),
            (Data::B16(run), Data::B16(more)) => run.append(more),
            (Data::B32(run), Data::B32(more)) => run.append(more),
            (Data::B64(run), Data::B64(more)) => run.append(more),
            _ => return false,
        }
        true
    });
    Ok(entries)
}
