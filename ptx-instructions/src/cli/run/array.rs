//! The arrays of a launch: made from words or read from `.npy` files, and shown or saved afterwards.

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use npyz::{DType, NpyHeader, Order, WriteOptions, WriterBuilder};

use crate::limits::MAX_ALLOCATION_BYTES;
use crate::run::define::{Format, Rounding};
use crate::vocabulary::{DataType, TypeKind};

const MOST_HEADER_BYTES: usize = 16 << 10;
/// This leaves room for a record of records that holds an array.
const MOST_HEADER_NESTING: u32 = 6;

/// The types that the command line can spell, each with its name in a `.npy` file.
const ELEMENTS: [(DataType, &str); 11] = [
    (DataType::U8, "|u1"),
    (DataType::S8, "|i1"),
    (DataType::U16, "<u2"),
    (DataType::S16, "<i2"),
    (DataType::U32, "<u4"),
    (DataType::S32, "<i4"),
    (DataType::U64, "<u8"),
    (DataType::S64, "<i8"),
    (DataType::F16, "<f2"),
    (DataType::F32, "<f4"),
    (DataType::F64, "<f8"),
];

/// Returns the type that a word such as `f32` names.
pub fn element_type(word: &str) -> Result<DataType, String> {
    let names = ELEMENTS.map(|(type_, _)| &type_.as_str()[1..]);
    let index = names.iter().position(|name| *name == word);
    index
        .map(|index| ELEMENTS[index].0)
        .ok_or_else(|| format!("`{word}` is none of the types {}", names.join(", ")))
}

/// Reads a whole number, in decimal or after `0x`.
pub fn integer(word: &str) -> Option<i128> {
    word.strip_prefix("0x")
        .map_or_else(|| word.parse().ok(), |digits| i128::from_str_radix(digits, 16).ok())
}

/// Returns the bytes of a number as a value of a type.
pub fn encode(type_: DataType, word: &str) -> Result<Vec<u8>, String> {
    let bits = match Format::of(type_) {
        Some(format) => word.parse::<f64>().ok().and_then(|value| {
            let bits = format.encode(value, Rounding::NearestEven, false);
            (format.decode(bits).is_finite() == value.is_finite()).then_some(i128::from(bits))
        }),
        None if type_.kind() == TypeKind::Signed => {
            integer(word).filter(|it| matches!(it >> (type_.bits() - 1), 0 | -1))
        }
        None => integer(word).filter(|it| it >> type_.bits() == 0),
    };
    let bits = bits.ok_or_else(|| format!("`{word}` is no value of `{type_}`"))?;
    Ok(bits.to_le_bytes()[..type_.bits() as usize / 8].to_vec())
}

/// Spells the bits of a value of a type.
pub fn show(type_: DataType, bits: u128) -> String {
    let spare = 128 - type_.bits();
    match (Format::of(type_).filter(|_| type_.lanes() == 1), type_.kind()) {
        (Some(Format::F64), _) => format!("{:?}", f64::from_bits(bits as u64)),
        (Some(format), _) => format!("{:?}", format.decode(bits as u64) as f32),
        (None, TypeKind::Signed) => ((bits << spare) as i128 >> spare).to_string(),
        (None, TypeKind::Unsigned | TypeKind::Predicate) => bits.to_string(),
        _ => format!("{bits:#x}"),
    }
}

pub struct Array {
    type_: DType,
    pub shape: Vec<u64>,
    pub bytes: Vec<u8>,
}

fn size(element_bytes: usize, shape: &[u64]) -> Result<usize, String> {
    let bytes =
        shape.iter().try_fold(element_bytes as u64, |bytes, &length| bytes.checked_mul(length));
    let bytes = bytes
        .filter(|&bytes| bytes <= MAX_ALLOCATION_BYTES)
        .and_then(|bytes| bytes.try_into().ok());
    bytes.ok_or_else(|| format!("an array has at most {MAX_ALLOCATION_BYTES} bytes"))
}

/// Refuses a header that `npyz` would take gigabytes to read, or a time exponential in its nesting.
fn require_modest_header(start: &[u8]) -> Result<(), String> {
    let (length, rest) = match start.strip_prefix(b"\x93NUMPY") {
        Some(&[1, _, a, b, ref rest @ ..]) => (u32::from_le_bytes([a, b, 0, 0]), rest),
        Some(&[_, _, a, b, c, d, ref rest @ ..]) => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return Err("it is no `.npy` file".into()),
    };
    let header = rest.get(..length as usize).ok_or("its header is cut short, or too long")?;
    let (mut depth, mut quote, mut bytes) = (0_u32, None, header.iter());
    while let Some(&byte) = bytes.next() {
        match (quote, byte) {
            (Some(_), b'\\') => _ = bytes.next(),
            (Some(open), _) => quote = (byte != open).then_some(open),
            (None, b'\'' | b'"') => quote = Some(byte),
            (None, b'(' | b'[' | b'{') => depth += 1,
            (None, b')' | b']' | b'}') => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MOST_HEADER_NESTING {
            return Err(format!("its header nests more than {MOST_HEADER_NESTING} deep"));
        }
    }
    Ok(())
}

impl Array {
    pub fn zeros(type_: DataType, shape: Vec<u64>) -> Result<Self, String> {
        let name = ELEMENTS
            .iter()
            .find(|(known, _)| *known == type_)
            .and_then(|(_, name)| name.parse().ok());
        let bytes = vec![0; size(type_.bits() as usize / 8, &shape)?];
        Ok(Self { type_: DType::Plain(name.ok_or("the type has no name in NumPy")?), shape, bytes })
    }

    pub fn load(path: &Path) -> Result<Self, String> {
        let file = File::open(path).map_err(|error| error.to_string())?;
        let mut file = BufReader::with_capacity(MOST_HEADER_BYTES, file);
        require_modest_header(file.fill_buf().map_err(|error| error.to_string())?)?;
        let header = NpyHeader::from_reader(&mut file)
            .map_err(|error| format!("it is no `.npy` file: {error}"))?;
        let (type_, shape) = (header.dtype(), header.shape().to_vec());
        let element = type_
            .num_bytes()
            .filter(|_| !type_.uses_pickled_array() && !type_.descr().contains("'>"));
        let size =
            size(element.ok_or("it holds Python objects, or its bytes are swapped")?, &shape)?;
        if header.order() == Order::Fortran {
            return Err("it is in Fortran's order: save `numpy.ascontiguousarray` of it".into());
        }
        let mut bytes = Vec::new();
        file.take(size as u64).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        match bytes.len() == size {
            true => Ok(Self { type_, shape, bytes }),
            false => Err(format!("it ends after {} of its {size} bytes", bytes.len())),
        }
    }

    pub fn element_type(&self) -> Option<DataType> {
        let DType::Plain(name) = &self.type_ else { return None };
        ELEMENTS.iter().find(|(_, known)| *known == name.to_string()).map(|(type_, _)| *type_)
    }

    /// Spells the elements, if they are numbers and at most `most`.
    pub fn spelled(&self, most: usize) -> Option<String> {
        let type_ = self.element_type()?;
        let elements = self.bytes.chunks(type_.bits() as usize / 8);
        let bits =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |high, &byte| high << 8 | u128::from(byte));
        (elements.len() <= most)
            .then(|| Vec::from_iter(elements.map(|it| show(type_, bits(it)))).join(", "))
    }

    /// Writes the array to a new file in a folder, whose name starts with `stem`.
    pub fn save(&self, folder: &Path, stem: &str) -> io::Result<PathBuf> {
        let mut file = tempfile::Builder::new().make_in(folder, |it| File::create_new(it))?;
        WriteOptions::new_header_only()
            .dtype(self.type_.clone())
            .shape(&self.shape)
            .writer(&mut file)
            .write_header_only()?;
        file.write_all(&self.bytes)?;
        let mut path = folder.join(format!("{stem}.npy"));
        for number in 1.. {
            match file.persist_noclobber(&path) {
                Ok(_) => break,
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => file = taken.file,
                Err(failure) => return Err(failure.error),
            }
            path = folder.join(format!("{stem}.{number}.npy"));
        }
        Ok(path)
    }
}
