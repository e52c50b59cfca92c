//! The source lines that `.loc` and `.file` give to statements.

use std::iter::successors;

use foldhash::HashMap;

use crate::base::source_line::SourceLine;
use crate::base::span::{Span, Spanned};
use crate::lex::name::Name;
use crate::symbols::resolved::ids::StatementId;
use crate::symbols::resolved::numbered_statements;
use crate::tree::debug::{DebugSymbol, Loc, SourcePosition};
use crate::tree::function::Function;
use crate::tree::module::{Item, Module};
use crate::tree::section::{Data, DataWidth, Section, SectionEntry};
use crate::tree::statement::Statement;

/// The section that spells the names of inlined functions.
const NAMES_SECTION: &str = ".debug_str";
/// A longer name is cut, so that a lookup takes bounded time.
const LONGEST_NAME: usize = 1 << 16;

/// Leads from a statement to the source line that it was compiled from, and to its inlined callers.
///
/// A statement has the last `.loc` before it in its function, and a label that of the next
/// instruction. Line 0, which compilers give to code that stands for no one line, is left out.
///
/// ```
/// use ptx_core::{Module, UntypedInstruction};
///
/// let module: Module<UntypedInstruction> = r#".version 8.0 .target sm_80
///     .entry k {
///         .loc 1 30 5
///         .loc 1 7 9, function_name .debug_str, inlined_at 1 30 5
///         trap;
///     }
///     .file 1 "k.cu"
///     .section .debug_str { .b8 102, 0 }"#.parse()?;
/// let (map, trap) = (module.source_map(), module.instructions().next().unwrap());
/// let lines = Vec::from_iter(map.lines_at(trap.span));
/// assert_eq!([lines[0].to_string(), lines[1].to_string()], ["k.cu:7:9", "k.cu:30:5"]);
/// assert_eq!(lines[0].function.as_deref(), Some("f"));
/// # Ok::<(), ptx_core::PtxParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: HashMap<u32, String>,
    /// The bytes of the section with the names.
    names: Vec<u8>,
    /// One for each `.loc`.
    places: Vec<Place>,
    marks: Vec<Mark>,
    /// Whether the spans are out of order, as in a module that was joined from several texts.
    has_mixed_spans: bool,
}

#[derive(Clone, Copy, Debug)]
struct Place {
    position: SourcePosition,
    /// Where in `names` the name of the inlined function starts.
    name: Option<usize>,
    /// The index of the place of the call, which is an earlier one.
    caller: Option<usize>,
}

/// Gives a place to the statements from here to the next mark.
#[derive(Clone, Copy, Debug)]
struct Mark {
    /// The index of the item, and that of the statement in it.
    statement: (u32, u32),
    offset: usize,
    place: Option<usize>,
}

impl<I> Module<I> {
    /// Indexes the `.loc` directives in one pass. A lookup in the result is a binary search.
    pub fn source_map(&self) -> SourceMap {
        SourceMap::of(&[&self.items])
    }
}

impl SourceMap {
    /// Indexes a module whose items come in several lists.
    pub(crate) fn of<I>(lists: &[&[Item<I>]]) -> Self {
        let (mut builder, items) = (Builder::default(), lists.iter().copied().flatten());
        for item in items.clone() {
            match item {
                Item::File(file) => {
                    builder.map.files.insert(file.index, unescaped(file.path.as_str()));
                }
                Item::Section(section) if section.name.as_str() == NAMES_SECTION => {
                    builder.add_names(section);
                }
                _ => {}
            }
        }
        if !builder.map.files.is_empty() {
            for (index, item) in (0..).zip(items) {
                if let Item::Function(function) = item {
                    builder.add_function(index, function);
                }
            }
        }
        builder.map
    }

    /// Returns the line of a statement, and then that of each call that it was inlined through.
    ///
    /// The last line is in the source of the statement's own function.
    pub fn lines(&self, id: StatementId) -> impl Iterator<Item = SourceLine<'_>> {
        self.lines_after(self.marks.partition_point(|it| it.statement <= (id.item, id.index)))
    }

    /// Returns the [lines](Self::lines) of the statement in which `span` starts.
    ///
    /// A statement that was built by hand has no span, and is found by its id alone.
    pub fn lines_at(&self, span: Span) -> impl Iterator<Item = SourceLine<'_>> {
        self.lines_after(match self.has_mixed_spans || span.end() == 0 {
            true => 0,
            false => self.marks.partition_point(|mark| mark.offset <= span.start()),
        })
    }

    /// Returns the lines that hold after the first `count` marks.
    fn lines_after(&self, count: usize) -> impl Iterator<Item = SourceLine<'_>> {
        let innermost = self.marks[..count].last().and_then(|mark| mark.place);
        let places = successors(innermost, |&index| self.places[index].caller);
        places.filter_map(|index| self.line(self.places[index]))
    }

    fn line(&self, Place { position, name, .. }: Place) -> Option<SourceLine<'_>> {
        let SourcePosition { file, line, column } = position;
        let file = self.files.get(&file).filter(|_| line > 0)?.into();
        let name = name.and_then(|start| self.names.get(start..)).unwrap_or_default();
        let name = &name[..name.len().min(LONGEST_NAME)];
        let name = &name[..memchr::memchr(0, name).unwrap_or(name.len())];
        let function = (!name.is_empty()).then(|| String::from_utf8_lossy(name));
        Some(SourceLine { file, line, column, function })
    }
}

#[derive(Default)]
struct Builder<'m> {
    map: SourceMap,
    /// The offset of each label in the section with the names.
    labels: HashMap<&'m Name, usize>,
    /// The last place with each position, which is the one that `inlined_at` means.
    latest: HashMap<SourcePosition, usize>,
}

impl<'m> Builder<'m> {
    fn add_names(&mut self, section: &'m Section) {
        let names = &mut self.map.names;
        for entry in &section.entries {
            match entry {
                SectionEntry::Label(label) => _ = self.labels.insert(&label.name, names.len()),
                SectionEntry::Data(Data::B8(bytes)) => names.extend(bytes),
                SectionEntry::Data(Data::B16(words)) => {
                    words.iter().for_each(|word| names.extend(word.to_le_bytes()));
                }
                SectionEntry::Data(Data::B32(words)) => {
                    words.iter().for_each(|word| names.extend(word.to_le_bytes()));
                }
                SectionEntry::Data(Data::B64(words)) => {
                    words.iter().for_each(|word| names.extend(word.to_le_bytes()));
                }
                SectionEntry::Data(
                    Data::Address { width, .. } | Data::Difference { width, .. },
                ) => {
                    names.resize(names.len() + if *width == DataWidth::B32 { 4 } else { 8 }, 0);
                }
            }
        }
    }

    fn add_function<I>(&mut self, item: u32, function: &Function<I>) {
        // The marks of the labels since the last instruction.
        let (mut place, mut waiting) = (None, Vec::new());
        for (index, statement) in (0..).zip(numbered_statements(function)) {
            match statement {
                Statement::Loc(loc) => {
                    place = Some(self.add_place(loc));
                    self.mark((item, index), loc.span.start(), place);
                }
                Statement::Label(label) => {
                    waiting.push(self.map.marks.len());
                    self.mark((item, index), label.span.start(), None);
                    self.mark((item, index + 1), label.span.end(), place);
                }
                Statement::Instruction(_) => {
                    while let Some(label) = waiting.pop() {
                        self.map.marks[label].place = place;
                    }
                }
                _ => {}
            }
        }
        self.mark((item, u32::MAX), function.body.span().end(), None);
    }

    fn add_place(&mut self, loc: &Loc) -> usize {
        let mut place = Place { position: loc.position, name: None, caller: None };
        if let Some(inlining) = &loc.inlining {
            let start = match &inlining.function_name {
                DebugSymbol::Name(label) => self.labels.get(label).copied(),
                DebugSymbol::Section(name) => (name.as_str() == NAMES_SECTION).then_some(0),
            };
            place.name =
                start.and_then(|start| start.checked_add(inlining.offset.try_into().ok()?));
            place.caller = self.latest.get(&inlining.inlined_at).copied();
        }
        self.latest.insert(loc.position, self.map.places.len());
        self.map.places.push(place);
        self.map.places.len() - 1
    }

    fn mark(&mut self, statement: (u32, u32), offset: usize, place: Option<usize>) {
        let previous = self.map.marks.last().map_or(0, |last| last.offset);
        self.map.has_mixed_spans |= (1..previous).contains(&offset);
        self.map.marks.push(Mark { statement, offset: offset.max(previous), place });
    }
}

/// Decodes a path, in which compilers write a backslash as `\\` and a byte past ASCII as `\303`.
fn unescaped(path: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), path.as_bytes());
    while let [first, after @ ..] = rest {
        let byte;
        (byte, rest) = match (first, after) {
            (b'\\', [b'\\', after @ ..]) => (b'\\', after),
            (b'\\', [high @ b'2'..=b'3', middle @ b'0'..=b'7', low @ b'0'..=b'7', after @ ..]) => {
                ((high - b'0') << 6 | (middle - b'0') << 3 | (low - b'0'), after)
            }
            _ => (*first, after),
        };
        bytes.push(byte);
    }
    // A folder such as `C:\2024` only looks like an escape.
    String::from_utf8(bytes).unwrap_or_else(|_| path.to_owned())
}
