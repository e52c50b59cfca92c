//! Declarations and initialisers.

use super::{print_around, put};
use crate::lex::traits::{Print, print_list};
use crate::tree::initializer::{
    FieldValue, Initializer, Masked, MaskedValue, OpaqueField, SymbolAddress,
};
use crate::tree::initializer_list::{InitializerList, Piece};
use crate::tree::variable::{ArraySize, Attribute, Declarator, Extent, VariableDeclaration};

pub(super) fn print_bank(bank: Option<u8>, out: &mut String) {
    print_around("[", bank.map(u32::from).as_ref(), "]", out);
}

impl Print for VariableDeclaration {
    fn print(&self, out: &mut String) {
        print_around("", self.linkage.as_ref(), " ", out);
        self.space.print(out);
        print_bank(self.bank, out);
        if !self.attributes.is_empty() {
            out.push_str(" .attribute(");
            print_list(&self.attributes, out);
            out.push(')');
        }
        print_around(" .align ", self.alignment.as_ref(), "", out);
        print_around(" ", self.vector.as_ref(), "", out);
        put!(out: " ", self.type_, " ");
        print_list(&self.declarators, out);
        out.push(';');
    }
}

impl Print for Attribute {
    fn print(&self, out: &mut String) {
        match self {
            Self::Managed => out.push_str(".managed"),
            Self::UnifiedFuncStub => out.push_str(".unified_func_stub"),
            Self::Unified(upper, lower) => put!(out: ".unified(", upper, ", ", lower, ")"),
        }
    }
}

impl Print for Declarator {
    fn print(&self, out: &mut String) {
        put!(out: self.name, self.extent);
        print_around(" = ", self.initializer.as_ref(), "", out);
    }
}

impl Print for Extent {
    fn print(&self, out: &mut String) {
        match self {
            Self::Single => {}
            Self::Parameterised(count) => put!(out: "<", count, ">"),
            Self::Array(sizes) => sizes.iter().for_each(|size| size.print(out)),
        }
    }
}

impl Print for ArraySize {
    fn print(&self, out: &mut String) {
        match self {
            Self::Fixed(size) => put!(out: "[", size, "]"),
            Self::Unsized => out.push_str("[]"),
        }
    }
}

impl Print for Initializer {
    fn print(&self, out: &mut String) {
        match self {
            Self::Constant(constant) => constant.print(out),
            Self::Address(address) => address.print(out),
            Self::Masked(masked) => masked.print(out),
            Self::List(list) => list.print(out),
            Self::Fields(fields) => {
                out.push('{');
                print_list(fields, out);
                out.push('}');
            }
        }
    }
}

impl Print for InitializerList {
    fn print(&self, out: &mut String) {
        out.push('{');
        let mut needs_comma = false;
        for piece in self.pieces() {
            if needs_comma && !matches!(piece, Piece::Close) {
                out.push_str(", ");
            }
            needs_comma = !matches!(piece, Piece::Open);
            match piece {
                Piece::Open => out.push('{'),
                Piece::Close => out.push('}'),
                Piece::Value(value) => value.print(out),
            }
        }
        out.push('}');
    }
}

impl Print for SymbolAddress {
    fn print(&self, out: &mut String) {
        if self.generic {
            put!(out: "generic(", self.name, ")");
        } else {
            self.name.print(out);
        }
        if self.offset != 0 {
            put!(out: "+", self.offset);
        }
    }
}

impl Print for Masked {
    fn print(&self, out: &mut String) {
        out.push_str("0xFF");
        out.extend(std::iter::repeat_n("00", self.byte.into()));
        match &self.value {
            MaskedValue::Integer(value) => put!(out: "(", value, ")"),
            MaskedValue::Address(address) => put!(out: "(", address, ")"),
        }
    }
}

impl Print for OpaqueField {
    fn print(&self, out: &mut String) {
        put!(out: self.member, " = ");
        match self.value {
            FieldValue::Constant(constant) => constant.print(out),
            FieldValue::Mode(mode) => mode.print(out),
        }
    }
}
