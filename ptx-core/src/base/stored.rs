//! Helpers for serde: lists that may not be empty, and numbers.
//!
//! Numbers of 64 bits are decimal strings, since JavaScript rounds large numbers.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

struct Decimal<T>(T);

impl<T: Display> Serialize for Decimal<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de, T: FromStr> Deserialize<'de> for Decimal<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let number = String::deserialize(source)?.parse();
        number.map(Self).map_err(|_| D::Error::custom("expected a 64-bit integer in decimal"))
    }
}

pub(crate) mod decimal {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(
        number: &impl Display,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        Decimal(number).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, T: FromStr, D: Deserializer<'de>>(
        source: D,
    ) -> Result<T, D::Error> {
        Decimal::deserialize(source).map(|number| number.0)
    }
}

pub(crate) mod optional_decimal {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(
        number: &Option<u64>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        number.map(Decimal).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(
        source: D,
    ) -> Result<Option<u64>, D::Error> {
        Ok(Option::<Decimal<u64>>::deserialize(source)?.map(|number| number.0))
    }
}

/// One or more.
pub(crate) mod decimals {
    use super::*;

    pub(crate) fn serialize<S: Serializer>(
        numbers: &[u64],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(numbers.iter().map(Decimal))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<u64>, D::Error> {
        let numbers: Vec<Decimal<u64>> = non_empty(source)?;
        Ok(numbers.into_iter().map(|number| number.0).collect())
    }
}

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
