//! Source positions, strings, debug data and metadata.

use crate::lex::buffer::Buffer;
use crate::lex::print::{Each, When};
use crate::lex::traits::Print;
use crate::tree::debug::{
    CodeBlock, DebugSymbol, File, Inlining, IntermediateSource, Loc, LocIntermediate,
    SourcePosition,
};
use crate::tree::metadata::{MetadataNode, MetadataSection, MetadataValue};
use crate::tree::section::{Data, DataWidth, Dwarf, DwarfLine, Section, SectionEntry};
use crate::tree::text::{SectionName, SourceText, StringLiteral};

print_structs! {
    File { index, path, timestamp, size } =>
        ".file ", index, " ", path, Each(", ", &timestamp.or(size.and(Some(0))), ""),
        Each(", ", size, "");
    SourcePosition { file, line, column } => file, " ", line, " ", column;
    Loc { position, inlining } => ".loc ", position, Each(", ", inlining.as_deref(), "");
    Inlining { function_name, offset, inlined_at } =>
        "function_name ", function_name, When(*offset != 0, "+", offset, ""),
        ", inlined_at ", inlined_at;
    LocIntermediate { position } => ".loc_intermediate ", position;
    IntermediateSource { blocks } =>
        ".nv_intermediate_source_section\n{\n", Each("", blocks, "\n"), "}";
    CodeBlock { ir_name, file, text } =>
        ".code_block\n{\n.ir_name: ", ir_name, "\n.sourceFileName: ", file, "\n", text, "\n}";
    Section { name, entries } => ".section ", name, "\n{\n", Each("", entries, "\n"), "}";
    Dwarf { line } => "@@DWARF ", line;
    MetadataSection { domain, nodes } =>
        ".metadata_section\n{\n", Each(".metadata_domain ", domain, "\n"),
        Each("", nodes, "\n"), "}";
    MetadataNode { index, name, values } =>
        ".metadata ", index, " { ", name, Each(", ", values, ""), " }";
}

print_cases! {
    StringLiteral { text => "\"", text.as_str(), "\""; }
    SectionName { name => name.as_str(); }
    SourceText { text => ".source_begin\n", text.as_str(), ".source_end"; }
    DebugSymbol {
        Self::Name(name) => name;
        Self::Section(section) => section;
    }
    SectionEntry {
        Self::Label(label) => label;
        Self::Data(data) => data;
    }
    MetadataValue {
        Self::Text(text) => text;
        Self::Index(index) => ".metadata_index ", index;
    }
}

/// How data is laid out in a section, or after `@@DWARF`.
struct Dialect {
    byte: &'static str,
    word: &'static str,
    quad: &'static str,
    numbers_per_line: usize,
}

impl Dialect {
    const SECTION: Self = Self { byte: ".b8", word: ".b32", quad: ".b64", numbers_per_line: 32 };
    const DWARF: Self =
        Self { byte: ".byte", word: ".4byte", quad: ".quad", numbers_per_line: usize::MAX };

    fn print(&self, data: &Data, out: &mut Buffer) {
        let keyword = |width| match width {
            DataWidth::B32 => self.word,
            DataWidth::B64 => self.quad,
        };
        match data {
            Data::B8(numbers) => self.print_numbers(self.byte, numbers, out),
            Data::B16(numbers) => self.print_numbers(".b16", numbers, out),
            Data::B32(numbers) => self.print_numbers(self.word, numbers, out),
            Data::B64(numbers) => self.print_numbers(self.quad, numbers, out),
            Data::Address { width, symbol, offset } => {
                put!(out: keyword(*width), " ", symbol, When(*offset != 0, "+", offset, ""));
            }
            Data::Difference { width, end, start } => {
                put!(out: keyword(*width), " ", end, "-", start);
            }
        }
    }

    fn print_numbers<T: Copy + Into<u64>>(&self, keyword: &str, numbers: &[T], out: &mut Buffer) {
        for (index, line) in numbers.chunks(self.numbers_per_line).enumerate() {
            put!(out: if index == 0 { "" } else { "\n" }, keyword);
            let mut separator = ' ';
            for &number in line {
                out.push(separator);
                number.into().print(out);
                separator = ',';
            }
        }
    }
}

impl Print for Data {
    fn print(&self, out: &mut Buffer) {
        Dialect::SECTION.print(self, out);
    }
}

impl Print for DwarfLine {
    fn print(&self, out: &mut Buffer) {
        match self {
            Self::Section { name, flags } => {
                put!(out: ".section ", name, ", ", flags, ", @progbits");
            }
            Self::Data(data) => Dialect::DWARF.print(data, out),
        }
    }
}

syntax_node! {
    CodeBlock, Data, DebugSymbol, Dwarf, DwarfLine, File, Inlining, IntermediateSource, Loc,
    LocIntermediate, MetadataNode, MetadataSection, MetadataValue, Section, SectionEntry,
    SectionName, SourcePosition, SourceText, StringLiteral,
}
