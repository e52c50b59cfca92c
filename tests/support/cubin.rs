//! Reading what `ptxas` assembles.

use std::collections::BTreeMap;

use object::{Object, ObjectSection};

/// These quote the PTX text or its line numbers, so any change of layout changes them.
const TEXT_SECTIONS: &[&str] =
    &["debug_ptx_txt", "debug_line_sass", ".shstrtab", ".strtab", ".symtab", ".note.nv.tkinfo"];

/// Sections of these types have a size and no bytes: global, local and shared memory.
const MEMORY_TYPES: &[u32] = &[0x7000_0007, 0x7000_0009, 0x7000_000A];

/// The size and bytes of each section that does not depend on the layout of the text.
pub fn sections(cubin: &[u8]) -> BTreeMap<String, (u64, Vec<u8>)> {
    let file = object::read::elf::ElfFile64::<object::LittleEndian>::parse(cubin)
        .expect("a cubin is an ELF file");
    let entry = |section: object::read::elf::ElfSection64<'_, '_, object::LittleEndian>| {
        let has_bytes =
            !MEMORY_TYPES.contains(&section.elf_section_header().sh_type.get(object::LittleEndian));
        let bytes =
            if has_bytes { section.data().expect("a section lies in the file") } else { &[] };
        (section.name().expect("a section has a name").to_owned(), (section.size(), bytes.to_vec()))
    };
    file.sections()
        .map(entry)
        .filter(|(name, _)| !TEXT_SECTIONS.iter().any(|text| name.contains(text)))
        .collect()
}
