//! The words that stand for a kernel's arguments.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;

use super::array::{Array, element_type, encode, integer};
use super::tensor_map;
use crate::run::{Argument, Pointer, TensorMap};

pub enum Value {
    Plain(Option<Argument<'static>>),
    Array {
        array: Array,
        /// The hash of the bytes that it started with, unless it was made to take results.
        before: Option<u64>,
        /// What the kernel gets in place of a pointer.
        map: Option<TensorMap>,
    },
}

fn hash(array: &Array) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(&array.bytes);
    hasher.finish()
}

fn array(word: &str) -> Result<Option<(Array, bool)>, String> {
    if word.ends_with(".npy") {
        return Array::load(Path::new(word)).map(|array| Some((array, true)));
    }
    let Some((name, inside)) = word.strip_suffix(']').and_then(|word| word.split_once('[')) else {
        return Ok(None);
    };
    let items = inside.split(',').map(str::trim);
    let Some(name) = name.strip_suffix(':') else {
        let shape =
            items.map(|length| length.parse().map_err(|_| format!("`{length}` is no length")));
        return Array::zeros(element_type(name)?, shape.collect::<Result<_, _>>()?)
            .map(|array| Some((array, false)));
    };
    let type_ = element_type(name)?;
    let elements: Vec<_> = items.map(|item| encode(type_, item)).collect::<Result<_, _>>()?;
    let mut array = Array::zeros(type_, vec![elements.len() as u64])?;
    array.bytes = elements.concat();
    Ok(Some((array, true)))
}

/// Reads a typed number, or several that make a struct, which is padded as in C.
fn typed_bytes(word: &str) -> Result<Vec<u8>, String> {
    let (mut bytes, mut alignment) = (Vec::new(), 1);
    for field in word.split(',') {
        let (name, number) =
            field.split_once(':').ok_or("it is no number, array, `.npy` file or `null`")?;
        let field = encode(element_type(name)?, number)?;
        bytes.resize(bytes.len().next_multiple_of(field.len()), 0);
        alignment = field.len().max(alignment);
        bytes.extend(field);
    }
    bytes.resize(bytes.len().next_multiple_of(alignment), 0);
    Ok(bytes)
}

impl Value {
    pub fn parse(word: &str) -> Result<Self, String> {
        let (tensor, map) = word.split_at(word.rfind(":box=").unwrap_or(word.len()));
        if let Some((array, is_given)) = array(tensor)? {
            let before = is_given.then(|| hash(&array));
            let map = map.strip_prefix(':').map(|it| tensor_map::parse(&array, it)).transpose()?;
            return Ok(Self::Array { array, before, map });
        }
        let repeated =
            word.strip_prefix('@').and_then(|position| position.parse().ok()).map(Argument::SameAs);
        let argument = match repeated
            .or(integer(word).map(Argument::Integer))
            .or(word.parse().ok().map(Argument::Float))
        {
            Some(argument) => argument,
            None if word == "null" => Pointer::NULL.into(),
            None => Argument::Bytes(typed_bytes(word)?),
        };
        Ok(Self::Plain(Some(argument)))
    }

    pub fn argument(&mut self) -> Option<Argument<'_>> {
        match self {
            Self::Plain(argument) => argument.take(),
            Self::Array { array, map, .. } => {
                let array = Argument::ArrayMut(&mut array.bytes);
                Some(match map.take() {
                    Some(map) => map.over(array),
                    None => array,
                })
            }
        }
    }

    /// Returns the array, if it holds results.
    pub fn result(&self) -> Option<&Array> {
        match self {
            Self::Array { array, before, .. }
                if before.is_none_or(|before| before != hash(array)) =>
            {
                Some(array)
            }
            _ => None,
        }
    }
}
