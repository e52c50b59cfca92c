//! The macros that turn a table of fields or variants into serde's traits.
//!
//! A field is `name`, then `as "key"` if its key differs, then `: Format` unless it is stored
//! plainly. Fields after a `;` are not stored, and read back as their defaults.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::Deserializer;
use serde::de::{DeserializeSeed, EnumAccess, Error, MapAccess, VariantAccess, Visitor};

use crate::base::error::PtxParseError;

pub(super) type Keys = &'static [&'static str];

/// Reads a key, without a copy if it is one of these.
pub(super) struct Key(pub Keys);

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Cow<'static, str>;

    fn deserialize<D: Deserializer<'de>>(self, source: D) -> Result<Self::Value, D::Error> {
        source.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Key {
    type Value = Cow<'static, str>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a key")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        let known = self.0.iter().find(|key| **key == text);
        Ok(known.map_or_else(|| text.to_owned().into(), |&key| key.into()))
    }
}

/// A struct, or a variant with named fields. It is stored as an object.
pub(super) trait Record {
    type Value;
    const NAME: &str;
    const KEYS: Keys;

    fn read<'de, A: MapAccess<'de>>(fields: A) -> Result<Self::Value, A::Error>;
}

pub(super) struct RecordVisitor<R>(pub PhantomData<R>);

impl<'de, R: Record> Visitor<'de> for RecordVisitor<R> {
    type Value = R::Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "an object with the keys of `{}`", R::NAME)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<R::Value, A::Error> {
        R::read(fields)
    }
}

/// An enum. A variant is stored as an object with one key, or as that key alone if it has no data.
pub(super) trait Variants: Sized {
    const NAME: &str;
    const KEYS: Keys;

    fn read<'de, A: VariantAccess<'de>>(key: &str, data: A) -> Result<Self, A::Error>;

    /// Reads one of the variants that `keys` lists.
    fn read_among<'de, D: Deserializer<'de>>(source: D, keys: Keys) -> Result<Self, D::Error> {
        source.deserialize_enum(Self::NAME, keys, VariantVisitor(keys, PhantomData))
    }
}

struct VariantVisitor<V>(Keys, PhantomData<V>);

impl<'de, V: Variants> Visitor<'de> for VariantVisitor<V> {
    type Value = V;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "a kind of `{}`", V::NAME)
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V, A::Error> {
        match variant.variant_seed(Key(self.0))? {
            (Cow::Borrowed(key), data) => V::read(key, data),
            (Cow::Owned(key), _) => Err(Error::unknown_variant(&key, self.0)),
        }
    }
}

/// Reads a string without copying it, and gives what the function makes of it.
struct Text<F>(F);

impl<T, F: FnOnce(&str) -> T> Visitor<'_> for Text<F> {
    type Value = T;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        Ok(self.0(text))
    }
}

/// Reads a string, and makes a node of it.
pub fn read_text<'de, T, D: Deserializer<'de>>(
    source: D,
    parse: fn(&str) -> Result<T, PtxParseError>,
) -> Result<T, D::Error> {
    source.deserialize_str(Text(parse))?.map_err(|error| Error::custom(error.message()))
}

macro_rules! key {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident $key:literal) => {
        $key
    };
}

/// Writes fields that are bound to variables, after `$open` has been given their number.
macro_rules! write_fields {
    ($open:expr; $($field:ident $(as $key:literal)? $(: $format:ty)?),+) => {{
        let mut fields = $open(0 $(+ usize::from(!<Named<$($format)?>>::omits($field)))+)?;
        $(if !<Named<$($format)?>>::omits($field) {
            let value = Written::<Named<$($format)?>, _>($field, PhantomData);
            fields.serialize_field(key!($field $($key)?), &value)?;
        })+
        fields.end()
    }};
}

/// The items of a [`Record`] that makes a `$value` with the constructor `$new`.
macro_rules! read_fields {
    ($name:ident, $value:ty, $($new:ident)::+ {
        $($field:ident $(as $key:literal)? $(: $format:ty)?),+ $(; $($unstored:ident),+)?
    }) => {
        type Value = $value;
        const NAME: &str = stringify!($name);
        const KEYS: Keys = &[$(key!($field $($key)?)),+];

        fn read<'de, A: MapAccess<'de>>(mut fields: A) -> Result<$value, A::Error> {
            $(let mut $field = None;)+
            while let Some(key) = fields.next_key_seed(Key(Self::KEYS))? {
                match &*key {
                    $(key!($field $($key)?) if $field.is_none() => {
                        $field = Some(fields.next_value::<Read<Named<$($format)?>, _>>()?.0);
                    })+
                    _ => return Err(Key(Self::KEYS).refuse_field(&key)),
                }
            }
            Ok($($new)::+ {
                $($field: match $field.or(<Named<$($format)?>>::absent()) {
                    Some(value) => value,
                    None => return Err(Error::missing_field(key!($field $($key)?))),
                },)+
                $($($unstored: Default::default(),)+)?
            })
        }
    };
}

impl Key {
    /// The error for a field that is not one of these, or that came before.
    pub(super) fn refuse_field<E: Error>(self, text: &str) -> E {
        match self.0.iter().find(|key| **key == text) {
            Some(key) => E::duplicate_field(key),
            None => E::unknown_field(text, self.0),
        }
    }
}

/// Stores each struct as an object.
macro_rules! records {
    ($($name:ident $(<$set:ident>)? {
        $($field:ident $(as $key:literal)? $(: $format:ty)?),+ $(,)? $(; $($unstored:ident),+)?
    })+) => {$(
        impl$(<$set: InstructionSet>)? Serialize for $name$(<$set>)? {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let Self { $($field,)+ $($($unstored: _,)+)? } = self;
                let open = |count| out.serialize_struct(stringify!($name), count);
                write_fields!(open; $($field $(as $key)? $(: $format)?),+)
            }
        }

        impl$(<$set: InstructionSet>)? Record for $name$(<$set>)? {
            read_fields!($name, Self, Self {
                $($field $(as $key)? $(: $format)?),+ $(; $($unstored),+)?
            });
        }

        impl<'de, $($set: InstructionSet)?> Deserialize<'de> for $name$(<$set>)? {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                source.deserialize_struct(Self::NAME, Self::KEYS, RecordVisitor::<Self>(PhantomData))
            }
        }
    )+};
}

/// Stores each struct as the one field that it has beside its span.
macro_rules! wrappers {
    ($($name:ident { $field:ident $(: $format:ty)? })+) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                <Named<$($format)?>>::write(&self.$field, out)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                Ok(Self { $field: <Named<$($format)?>>::read(source)?, span: Default::default() })
            }
        }
    )+};
}

/// Stores each enum by the keys of its variants.
macro_rules! variants {
    ($($name:ident $(<$set:ident>)? {$(
        $key:literal => $variant:ident
            $(($($item:ident $(: $item_format:ty)?),+))?
            $({ $($field:ident $(: $format:ty)?),+ })?,
    )+})+) => {$(
        impl$(<$set: InstructionSet>)? Serialize for $name$(<$set>)? {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                enum Index { $($variant),+ }
                match self {$(
                    Self::$variant $(($($item),+))? $({ $($field),+ })? => variants!(
                        @write out, (Self::NAME, Index::$variant as u32, $key)
                        $(($($item $(: $item_format)?),+))? $({ $($field $(: $format)?),+ })?
                    ),
                )+}
            }
        }

        impl$(<$set: InstructionSet>)? Variants for $name$(<$set>)? {
            const NAME: &str = stringify!($name);
            const KEYS: Keys = &[$($key),+];

            fn read<'de, A: VariantAccess<'de>>(key: &str, data: A) -> Result<Self, A::Error> {
                match key {
                    $($key => variants!(
                        @read data, $name::$variant
                        $(($($item $(: $item_format)?),+))? $({ $($field $(: $format)?),+ })?
                    ),)+
                    _ => Err(Error::unknown_variant(key, Self::KEYS)),
                }
            }
        }

        impl<'de, $($set: InstructionSet)?> Deserialize<'de> for $name$(<$set>)? {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                Self::read_among(source, Self::KEYS)
            }
        }
    )+};
    (@write $out:ident, ($($tag:expr),+)) => {
        $out.serialize_unit_variant($($tag),+)
    };
    // Several items make a tuple, and the parentheses around one make nothing.
    (@write $out:ident, ($($tag:expr),+) ($($item:ident $(: $format:ty)?),+)) => {
        $out.serialize_newtype_variant($($tag),+, &($(Written::<Named<$($format)?>, _>($item, PhantomData)),+))
    };
    (@write $out:ident, ($($tag:expr),+) { $($fields:tt)+ }) => {
        write_fields!(|count| $out.serialize_struct_variant($($tag),+, count); $($fields)+)
    };
    (@read $data:ident, $name:ident::$variant:ident) => {
        $data.unit_variant().map(|()| Self::$variant)
    };
    (@read $data:ident, $name:ident::$variant:ident ($($item:ident $(: $format:ty)?),+)) => {{
        #[allow(unused_parens)]
        let ($(Read::<Named<$($format)?>, _>($item, _)),+) = $data.newtype_variant()?;
        Ok(Self::$variant($($item),+))
    }};
    (@read $data:ident, $name:ident::$variant:ident $fields:tt) => {{
        struct Fields;
        impl Record for Fields {
            read_fields!($variant, $name, $name::$variant $fields);
        }
        $data.struct_variant(Fields::KEYS, RecordVisitor::<Fields>(PhantomData))
    }};
}

/// Stores each kind of validated text as its contents, without quotes.
macro_rules! store_contents {
    ($($text:ident)+) => {$(
        impl Serialize for $text {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.serialize_str(self.as_str())
            }
        }

        impl<'de> Deserialize<'de> for $text {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                read_text(source, Self::new)
            }
        }
    )+};
}

/// Stores each node as its PTX text, and reads it back through the parser.
#[doc(hidden)]
#[macro_export]
macro_rules! __store_as_text {
    ($($node:ident)*) => {$(
        impl __Serialize for $node {
            fn serialize<__S: __Serializer>(&self, out: __S) -> __Result<__S::Ok, __S::Error> {
                __S::collect_str(out, self)
            }
        }

        impl<'de> __Deserialize<'de> for $node {
            fn deserialize<__D: __Deserializer<'de>>(source: __D) -> __Result<Self, __D::Error> {
                __parse_stored(source)
            }
        }
    )*};
}

/// Reads a string, and parses it.
pub fn parse_stored<'de, T, D>(source: D) -> Result<T, D::Error>
where
    T: std::str::FromStr<Err = PtxParseError>,
    D: Deserializer<'de>,
{
    read_text(source, T::from_str)
}
