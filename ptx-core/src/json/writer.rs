//! A serializer that writes what `serde_json` does, in half the time.
//!
//! Most of a tree's JSON is keys. Those come from this layer's tables and need no escaping, so each
//! is one copy of a known length. Whatever is rare goes to `serde_json`.

use serde::ser::{
    Impossible, SerializeSeq, SerializeStruct, SerializeStructVariant, SerializeTuple,
};
use serde::{Serialize, Serializer};
use serde_json::{Error, Result};

/// Appends the JSON of a node of the tree.
pub(super) fn append(node: &impl Serialize, out: &mut Vec<u8>) {
    node.serialize(Writer(out)).expect("a tree has only the kinds of value that are written here");
}

struct Writer<'a>(&'a mut Vec<u8>);

/// An open list or object. Each entry is followed by a comma, and the end replaces the last one.
struct Open<'a>(&'a mut Vec<u8>);

#[inline(always)]
fn write_key(key: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    out.extend_from_slice(key.as_bytes());
    out.extend_from_slice(b"\":");
}

impl Open<'_> {
    #[inline(always)]
    fn entry<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(Writer(self.0))?;
        self.0.push(b',');
        Ok(())
    }

    #[inline(always)]
    fn close<const N: usize>(self, end: &[u8; N]) -> Result<()> {
        self.0.pop_if(|last| *last == b',');
        self.0.extend_from_slice(end);
        Ok(())
    }
}

macro_rules! by_serde_json {
    ($($method:ident($value:ty))+) => {$(
        #[inline]
        fn $method(self, value: $value) -> Result<()> {
            serde_json::to_writer(self.0, &value)
        }
    )+};
}

macro_rules! unused {
    ($($method:ident($($parameter:ty),*) -> $result:ty;)+) => {$(
        #[inline]
        fn $method(self, $(_: $parameter),*) -> Result<$result> {
            Err(serde::ser::Error::custom(stringify!($method)))
        }
    )+};
}

type Word = &'static str;

impl<'a> Serializer for Writer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Open<'a>;
    type SerializeTuple = Open<'a>;
    type SerializeStruct = Open<'a>;
    type SerializeStructVariant = Open<'a>;
    type SerializeTupleStruct = Impossible<(), Error>;
    type SerializeTupleVariant = Impossible<(), Error>;
    type SerializeMap = Impossible<(), Error>;

    by_serde_json! {
        serialize_bool(bool) serialize_char(char) serialize_bytes(&[u8])
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_f32(f32) serialize_f64(f64)
    }

    unused! {
        serialize_unit() -> ();
        serialize_unit_struct(Word) -> ();
        serialize_map(Option<usize>) -> Self::SerializeMap;
        serialize_tuple_struct(Word, usize) -> Self::SerializeTupleStruct;
        serialize_tuple_variant(Word, u32, Word, usize) -> Self::SerializeTupleVariant;
    }

    #[inline]
    fn serialize_str(self, text: &str) -> Result<()> {
        let is_special = |byte: u8| (byte < b' ') | (byte == b'"') | (byte == b'\\');
        if text.bytes().fold(false, |any, byte| any | is_special(byte)) {
            return serde_json::to_writer(self.0, text);
        }
        self.0.push(b'"');
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(b'"');
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Result<()> {
        self.0.extend_from_slice(b"null");
        Ok(())
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Word, value: &T) -> Result<()> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_unit_variant(self, _: Word, _: u32, key: Word) -> Result<()> {
        self.serialize_str(key)
    }

    #[inline(always)]
    fn serialize_newtype_variant<T>(self, _: Word, _: u32, key: Word, value: &T) -> Result<()>
    where
        T: Serialize + ?Sized,
    {
        self.0.push(b'{');
        write_key(key, self.0);
        value.serialize(Writer(self.0))?;
        self.0.push(b'}');
        Ok(())
    }

    #[inline]
    fn serialize_seq(self, _: Option<usize>) -> Result<Open<'a>> {
        self.0.push(b'[');
        Ok(Open(self.0))
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Open<'a>> {
        self.serialize_seq(None)
    }

    #[inline]
    fn serialize_struct(self, _: Word, _: usize) -> Result<Open<'a>> {
        self.0.push(b'{');
        Ok(Open(self.0))
    }

    #[inline]
    fn serialize_struct_variant(self, name: Word, _: u32, key: Word, _: usize) -> Result<Open<'a>> {
        self.0.push(b'{');
        write_key(key, self.0);
        self.serialize_struct(name, 0)
    }
}

/// Implements serde's trait for one kind of open list or object.
macro_rules! open {
    ($($kind:ident::$method:ident($($key:ident)?) ends $end:literal;)+) => {$(
        impl $kind for Open<'_> {
            type Ok = ();
            type Error = Error;

            #[inline(always)]
            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Word,)? value: &T) -> Result<()> {
                $(write_key($key, self.0);)?
                self.entry(value)
            }

            #[inline(always)]
            fn end(self) -> Result<()> {
                self.close($end)
            }
        }
    )+};
}

open! {
    SerializeSeq::serialize_element() ends b"]";
    SerializeTuple::serialize_element() ends b"]";
    SerializeStruct::serialize_field(key) ends b"}";
    SerializeStructVariant::serialize_field(key) ends b"}}";
}
