//! Stored numbers. Those of 64 bits are decimal strings, since JavaScript rounds large numbers.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::AddressSize;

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
        let numbers: Vec<Decimal<u64>> = crate::stored::non_empty(source)?;
        Ok(numbers.into_iter().map(|number| number.0).collect())
    }
}

impl Serialize for AddressSize {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AddressSize {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Self::from_bits(u32::deserialize(source)?)
            .ok_or_else(|| D::Error::custom("the address size must be 32 or 64"))
    }
}
