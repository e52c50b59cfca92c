//! Source positions, strings and debug data.

use super::{print_around, put};
use crate::lex::traits::Print;
use crate::tree::debug::{
    CodeBlock, DebugSymbol, File, Inlining, IntermediateSource, Loc, LocIntermediate,
    SourcePosition,
};
use crate::tree::section::{Data, DataWidth, Dwarf, DwarfLine, Section, SectionEntry};
use crate::tree::text::{SectionName, SourceText, StringLiteral};

impl Print for StringLiteral {
    fn print(&self, out: &mut String) {
        put!(out: "\"", self.as_str(), "\"");
    }
}

impl Print for SectionName {
    fn print(&self, out: &mut String) {
        out.push_str(self.as_str());
    }
}

impl Print for File {
    fn print(&self, out: &mut String) {
        put!(out: ".file ", self.index, " ", self.path);
        let timestamp = self.timestamp.or(self.size.and(Some(0)));
        print_around(", ", timestamp.as_ref(), "", out);
        print_around(", ", self.size.as_ref(), "", out);
    }
}

impl Print for SourcePosition {
    fn print(&self, out: &mut String) {
        put!(out: self.file, " ", self.line, " ", self.column);
    }
}

impl Print for Loc {
    fn print(&self, out: &mut String) {
        put!(out: ".loc ", self.position);
        print_around(", ", self.inlining.as_deref(), "", out);
    }
}

fn print_offset(offset: u64, out: &mut String) {
    if offset != 0 {
        put!(out: "+", offset);
    }
}

impl Print for Inlining {
    fn print(&self, out: &mut String) {
        put!(out: "function_name ", self.function_name);
        print_offset(self.offset, out);
        put!(out: ", inlined_at ", self.inlined_at);
    }
}

impl Print for DebugSymbol {
    fn print(&self, out: &mut String) {
        match self {
            Self::Name(name) => name.print(out),
            Self::Section(section) => section.print(out),
        }
    }
}

impl Print for LocIntermediate {
    fn print(&self, out: &mut String) {
        put!(out: ".loc_intermediate ", self.position);
    }
}

impl Print for IntermediateSource {
    fn print(&self, out: &mut String) {
        out.push_str(".nv_intermediate_source_section\n{\n");
        for block in &self.blocks {
            put!(out: block, "\n");
        }
        out.push('}');
    }
}

impl Print for CodeBlock {
    fn print(&self, out: &mut String) {
        put!(out: ".code_block\n{\n.ir_name: ", self.ir_name);
        put!(out: "\n.sourceFileName: ", self.file, "\n", self.text, "\n}");
    }
}

impl Print for SourceText {
    fn print(&self, out: &mut String) {
        put!(out: ".source_begin\n", self.as_str(), ".source_end");
    }
}

impl Print for Section {
    fn print(&self, out: &mut String) {
        put!(out: ".section ", self.name, "\n{\n");
        for entry in &self.entries {
            put!(out: entry, "\n");
        }
        out.push('}');
    }
}

impl Print for SectionEntry {
    fn print(&self, out: &mut String) {
        match self {
            Self::Label(label) => label.print(out),
            Self::Data(data) => data.print(out),
        }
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

    fn print(&self, data: &Data, out: &mut String) {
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
                put!(out: keyword(*width), " ", symbol);
                print_offset(*offset, out);
            }
            Data::Difference { width, end, start } => {
                put!(out: keyword(*width), " ", end, "-", start);
            }
        }
    }

    fn print_numbers<T: Copy + Into<u64>>(&self, keyword: &str, numbers: &[T], out: &mut String) {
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
    fn print(&self, out: &mut String) {
        Dialect::SECTION.print(self, out);
    }
}

impl Print for Dwarf {
    fn print(&self, out: &mut String) {
        put!(out: "@@DWARF ", self.line);
    }
}

impl Print for DwarfLine {
    fn print(&self, out: &mut String) {
        match self {
            Self::Section { name, flags } => {
                put!(out: ".section ", name, ", ", flags, ", @progbits");
            }
            Self::Data(data) => Dialect::DWARF.print(data, out),
        }
    }
}
