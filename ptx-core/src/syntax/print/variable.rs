//! Declarations and initialisers.

use crate::lex::buffer::Buffer;
use crate::lex::print::{Commas, Each, When};
use crate::lex::traits::Print;
use crate::tree::initializer::{
    FieldValue, Initializer, Masked, MaskedValue, OpaqueField, SymbolAddress,
};
use crate::tree::initializer_list::{InitializerList, Piece};
use crate::tree::variable::{ArraySize, Attribute, Declarator, Extent, VariableDeclaration};

print_structs! {
    VariableDeclaration { linkage, space, bank, attributes, alignment, vector, type_, declarators } =>
        Each("", linkage, " "), space, Each("[", &bank.map(u32::from), "]"),
        When(!attributes.is_empty(), " .attribute(", &Commas(attributes), ")"),
        Each(" .align ", alignment, ""), Each(" ", vector, ""), " ", type_,
        " ", Commas(declarators), ";";
    Declarator { name, extent, initializer } => name, extent, Each(" = ", initializer, "");
    Masked { byte, value } => "0xFF", "00".repeat(usize::from(*byte)), "(", value, ")";
    OpaqueField { member, value } => member, " = ", value;
}

print_cases! {
    Attribute {
        Self::Managed => ".managed";
        Self::UnifiedFuncStub => ".unified_func_stub";
        Self::Unified(upper, lower) => ".unified(", upper, ", ", lower, ")";
    }
    Extent {
        Self::Single => "";
        Self::Parameterised(count) => "<", count, ">";
        Self::Array(sizes) => Each("", sizes, "");
    }
    ArraySize {
        Self::Fixed(size) => "[", size, "]";
        Self::Unsized => "[]";
    }
    Initializer {
        Self::Constant(constant) => constant;
        Self::Address(address) => address;
        Self::Masked(masked) => masked;
        Self::List(list) => list;
        Self::Fields(fields) => "{", Commas(fields), "}";
    }
    SymbolAddress {
        Self { name, generic: false, offset } => name, When(*offset != 0, "+", offset, "");
        Self { name, offset, .. } => "generic(", name, ")", When(*offset != 0, "+", offset, "");
    }
    MaskedValue {
        Self::Integer(value) => value;
        Self::Address(address) => address;
    }
    FieldValue {
        Self::Constant(constant) => constant;
        Self::Mode(mode) => mode;
    }
}

impl Print for InitializerList {
    fn print(&self, out: &mut Buffer) {
        out.push('{');
        let mut needs_comma = false;
        for (small, piece) in self.runs() {
            for &number in small {
                out.push_padded(b", ", if needs_comma { 2 } else { 0 });
                out.push_small(number);
                needs_comma = true;
            }
            let Some(piece) = piece else { break };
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

syntax_node! {
    ArraySize, Attribute, Declarator, Extent, Initializer, InitializerList, Masked, OpaqueField,
    SymbolAddress, VariableDeclaration,
}
