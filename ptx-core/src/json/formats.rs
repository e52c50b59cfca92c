//! The ways in which the value of a field or a variant is stored.

use std::marker::PhantomData;
use std::str::FromStr;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A way to store a `T`.
pub(super) trait Format<T>: Sized {
    fn write<S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error>;

    fn read<'de, D: Deserializer<'de>>(source: D) -> Result<T, D::Error>;

    /// Whether a field with this value is left out.
    fn omits(_: &T) -> bool {
        false
    }

    /// The value of a field that is left out, if it may be.
    fn absent() -> Option<T> {
        None
    }
}

/// The format that a table names, or [`Plain`] where it names none.
pub(super) type Named<F = Plain> = F;

/// A value to write in the format `F`.
pub(super) struct Written<'a, F, T>(pub &'a T, pub PhantomData<F>);

impl<F: Format<T>, T> Serialize for Written<'_, F, T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        F::write(self.0, out)
    }
}

/// A value that was read in the format `F`.
pub(super) struct Read<F, T>(pub T, pub PhantomData<F>);

impl<'de, F: Format<T>, T> Deserialize<'de> for Read<F, T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        Ok(Self(F::read(source)?, PhantomData))
    }
}

/// As the type itself is stored.
pub(super) struct Plain;

impl<T: Serialize + DeserializeOwned> Format<T> for Plain {
    fn write<S: Serializer>(value: &T, out: S) -> Result<S::Ok, S::Error> {
        value.serialize(out)
    }

    fn read<'de, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
        T::deserialize(source)
    }
}

/// A number of 64 bits as a string, since JavaScript rounds large numbers.
pub(super) struct Decimal;

impl<T: itoa::Integer + FromStr> Format<T> for Decimal {
    fn write<S: Serializer>(number: &T, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(itoa::Buffer::new().format(*number))
    }

    fn read<'de, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
        let number = String::deserialize(source)?.parse();
        number.map_err(|_| D::Error::custom("expected a 64-bit integer in decimal"))
    }
}

/// A value or `null`. On reading, the field may be left out.
pub(super) struct Optional<F = Plain>(F);

impl<F: Format<T>, T> Format<Option<T>> for Optional<F> {
    fn write<S: Serializer>(value: &Option<T>, out: S) -> Result<S::Ok, S::Error> {
        value.as_ref().map(|value| Written::<F, T>(value, PhantomData)).serialize(out)
    }

    fn read<'de, D: Deserializer<'de>>(source: D) -> Result<Option<T>, D::Error> {
        Ok(Option::<Read<F, T>>::deserialize(source)?.map(|read| read.0))
    }

    fn absent() -> Option<Option<T>> {
        Some(None)
    }
}

/// A flag that is written only where it is `true`.
pub(super) struct IfTrue;

impl<T: Copy + From<bool> + Into<bool>> Format<T> for IfTrue {
    fn write<S: Serializer>(flag: &T, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_bool((*flag).into())
    }

    fn read<'de, D: Deserializer<'de>>(source: D) -> Result<T, D::Error> {
        bool::deserialize(source).map(T::from)
    }

    fn omits(flag: &T) -> bool {
        !(*flag).into()
    }

    fn absent() -> Option<T> {
        Some(false.into())
    }
}

/// A list of at least `LEAST` elements in the format `F`.
pub(super) struct List<F, const LEAST: usize = 0>(F);

/// A list that PTX cannot leave empty.
pub(super) type NonEmpty<F = Plain> = List<F, 1>;

impl<F, T, L, const LEAST: usize> Format<L> for List<F, LEAST>
where
    F: Format<T>,
    L: std::ops::Deref<Target = [T]> + FromIterator<T>,
{
    fn write<S: Serializer>(list: &L, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(list.iter().map(|element| Written::<F, T>(element, PhantomData)))
    }

    fn read<'de, D: Deserializer<'de>>(source: D) -> Result<L, D::Error> {
        let list = Vec::<Read<F, T>>::deserialize(source)?;
        if list.len() < LEAST {
            return Err(D::Error::invalid_length(0, &"at least one element"));
        }
        Ok(list.into_iter().map(|read| read.0).collect())
    }
}

/// Declares a format that writes a value plainly, and reads it with the given code.
macro_rules! read_by {
    ($(#[$doc:meta])* $format:ident($source:ident) -> $value:ty $body:block) => {
        $(#[$doc])*
        struct $format;

        impl $crate::json::formats::Format<$value> for $format {
            fn write<S: serde::Serializer>(value: &$value, out: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(value, out)
            }

            fn read<'de, D: serde::Deserializer<'de>>($source: D) -> Result<$value, D::Error> $body
        }
    };
}

pub(super) use read_by;
