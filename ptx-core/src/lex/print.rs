//! The parts that nodes are printed from, and the tables that put them in order.

use super::buffer::Buffer;
use super::traits::Print;

/// Prints each part in turn.
macro_rules! put {
    ($out:ident: $($part:expr),+) => {{ $($part.print($out);)+ }};
}

/// Implements `Print` for structs, from the fields that each binds and the parts that it prints.
macro_rules! print_structs {
    ($($node:ident $(<$set:ident>)? { $($field:ident),+ } => $($part:expr),+;)+) => {$(
        impl$(<$set: InstructionSet>)? Print for $node$(<$set>)? {
            fn print(&self, out: &mut $crate::lex::buffer::Buffer) {
                let Self { $($field,)+ .. } = self;
                put!(out: $($part),+)
            }
        }
    )+};
}

/// Implements `Print` for any types, from a pattern for each case and the parts that it prints.
macro_rules! print_cases {
    ($($node:ident $(<$set:ident>)? { $($case:pat => $($part:expr),+;)+ })+) => {$(
        impl$(<$set: InstructionSet>)? Print for $node$(<$set>)? {
            fn print(&self, out: &mut $crate::lex::buffer::Buffer) {
                match self {
                    $($case => put!(out: $($part),+),)+
                }
            }
        }
    )+};
}

impl Print for str {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        out.push_str(self);
    }
}

impl Print for u64 {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        match u8::try_from(*self) {
            Ok(small) => out.push_small(small),
            Err(_) => out.push_str(itoa::Buffer::new().format(*self)),
        }
    }
}

impl Print for u32 {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        u64::from(*self).print(out);
    }
}

impl Print for i64 {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        match *self {
            // The literal 9223372036854775808 is unsigned, and so would its negation be.
            i64::MIN => out.push_str("(.s64)0x8000000000000000"),
            value @ ..0 => put!(out: "-", value.unsigned_abs()),
            value => value.unsigned_abs().print(out),
        }
    }
}

/// Items with `, ` between them.
pub(crate) struct Commas<'a, T>(pub &'a [T]);

impl<T: Print> Print for Commas<'_, T> {
    fn print(&self, out: &mut Buffer) {
        for (index, item) in self.0.iter().enumerate() {
            if index > 0 {
                out.push_str(", ");
            }
            item.print(out);
        }
    }
}

/// Each item of a list, or the value of an option, between two fixed pieces of text.
pub(crate) struct Each<I>(pub &'static str, pub I, pub &'static str);

impl<'a, T: Print + 'a, I: IntoIterator<Item = &'a T> + Copy> Print for Each<I> {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        for item in self.1 {
            put!(out: self.0, item, self.2);
        }
    }
}

/// A part between two fixed pieces of text, all of which are left out unless the condition holds.
pub(crate) struct When<'a>(pub bool, pub &'static str, pub &'a dyn Print, pub &'static str);

impl Print for When<'_> {
    #[inline]
    fn print(&self, out: &mut Buffer) {
        if self.0 {
            put!(out: self.1, self.2, self.3);
        }
    }
}
