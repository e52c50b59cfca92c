//! Tables packed into one string, which is how the macro hands them to the run time.
//!
//! As nested Rust literals they would take a sixth of the families' build to type-check and
//! evaluate, and their pointers half of a program's start to relocate. A program unpacks only the
//! families whose mnemonics it meets.
//!
//! Every number ends in a space. A string or a list is its length and its contents, an enum the
//! index of its variant and its fields, and a struct its fields.

mod values;

use std::ops::Deref;
use std::sync::OnceLock;

use crate::rule::{Function, Rule, Words};

/// A list that is unpacked when it is first used, and then kept.
pub struct Packed<T: 'static> {
    text: &'static str,
    module: &'static str,
    functions: &'static [Function],
    items: OnceLock<&'static [T]>,
}

impl<T> Packed<T> {
    /// Takes the result of [`pack`], and what that leaves out: the path of the family's module, and its Rust functions.
    pub const fn new(
        text: &'static str,
        module: &'static str,
        functions: &'static [Function],
    ) -> Self {
        Self { text, module, functions, items: OnceLock::new() }
    }

    /// Wraps a list that was made at run time.
    pub fn unpacked(items: &'static [T]) -> Self {
        Self { items: items.into(), ..Self::new("", "", &[]) }
    }
}

impl<T: Pack> Packed<T> {
    #[inline]
    pub fn get(&self) -> &'static [T] {
        self.items.get_or_init(|| {
            let Self { text, module, functions, .. } = *self;
            Pack::unpack(&mut Unpacker { text, module, functions, rules: None, lists: Vec::new() })
        })
    }
}

impl<T: Pack> Deref for Packed<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        self.get()
    }
}

/// Packs `items`. A Rust function among them becomes its index in `functions`.
#[cfg(feature = "read")]
pub fn pack<T: Pack>(items: &Packed<T>, functions: &[Function]) -> String {
    let mut out = Packer { text: String::new(), functions, has_rules: false, lists: Vec::new() };
    items.get().pack(&mut out);
    out.text
}

/// A part of the tables.
pub trait Pack: Sized + 'static {
    #[cfg(feature = "read")]
    fn pack(&self, out: &mut Packer<'_>);
    fn unpack(input: &mut Unpacker) -> Self;
}

#[cfg(feature = "read")]
pub struct Packer<'a> {
    text: String,
    functions: &'a [Function],
    has_rules: bool,
    /// The distinct lists of spellings so far.
    lists: Vec<Words>,
}

#[cfg(feature = "read")]
impl Packer<'_> {
    fn number(&mut self, number: u128) {
        // The macro runs this unoptimised, where formatting is slow, and most numbers are one digit.
        match number {
            ..10 => self.text.push(char::from(b'0' + number as u8)),
            _ => self.text += &number.to_string(),
        }
        self.text.push(' ');
    }

    /// Only the compiler knows the module's path.
    fn module(&mut self, _: &str) {}

    /// The forms of a family share their rules, so only the first is packed with them.
    fn rules(&mut self, rules: &'static [Rule]) {
        if !std::mem::replace(&mut self.has_rules, true) {
            rules.pack(self);
        }
    }

    /// Slots share their spellings, so a list is its index, and its words only the first time.
    fn spellings(&mut self, list: Words) {
        let known = self.lists.iter().position(|other| *other == list);
        known.unwrap_or(self.lists.len()).pack(self);
        if known.is_none() {
            self.lists.push(list);
            list.pack(self);
        }
    }
}

/// Reads what a `Packer` of the same release wrote, so it looks for no errors.
pub struct Unpacker {
    /// What is left to read.
    text: &'static str,
    module: &'static str,
    functions: &'static [Function],
    rules: Option<&'static [Rule]>,
    lists: Vec<Words>,
}

impl Unpacker {
    fn number(&mut self) -> u128 {
        let (bytes, mut number, mut length) = (self.text.as_bytes(), 0, 0);
        while bytes[length] != b' ' {
            number = number * 10 + u128::from(bytes[length] - b'0');
            length += 1;
        }
        self.text = &self.text[length + 1..];
        number
    }

    fn module(&self) -> &'static str {
        self.module
    }

    fn rules(&mut self) -> &'static [Rule] {
        let rules = self.rules.unwrap_or_else(|| Pack::unpack(self));
        self.rules.insert(rules)
    }

    fn spellings(&mut self) -> Words {
        let index = usize::unpack(self);
        if index == self.lists.len() {
            let list = Pack::unpack(self);
            self.lists.push(list);
        }
        self.lists[index]
    }
}
