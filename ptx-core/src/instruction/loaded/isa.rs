//! A compiled instruction set with blocks added to it.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fs::File;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::marker::PhantomData;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::{fmt, ptr};

use super::block::SyntaxBlock;
use crate::base::encoding::decode;
use crate::base::limits::{MAX_BLOCK_BYTES, MAX_BLOCKS};
use crate::instruction::page::{FamilyPage, Pages};
use crate::instruction::rules::rule::Effect;
use crate::instruction::scope::{Scope, Tables};
use crate::instruction::set::InstructionSet;
use crate::instruction::table::SetTable;
use crate::vocabulary::releases::ARCHITECTURES;
use crate::vocabulary::target::{Architecture, ArchitectureKind, Gate, Version};

/// The compiled instruction set `I`, and Syntax blocks that were loaded at run time.
///
/// The forms of `I` are tried first, then the blocks in their order. An instruction that none takes
/// is kept if the module's `.version` is newer than this library, or [on request](Self::keep_unknown).
///
/// It is a small handle that any thread may copy. The tables of each distinct text are made once,
/// and live as long as the process.
pub struct Isa<I> {
    scope: Scope,
    base: PhantomData<fn() -> I>,
}

/// Why blocks could not be loaded.
#[derive(Debug)]
#[non_exhaustive]
pub enum IsaError {
    /// The file with this name could not be read.
    Io(String, io::Error),
    /// The block with this name has errors. A text's name is its position, such as `<block 1>`.
    Invalid(String, &'static SyntaxBlock),
    /// There are more than [`MAX_BLOCKS`].
    TooManyBlocks,
}

impl<I: InstructionSet> Isa<I> {
    /// Returns the set with no block added.
    pub fn new() -> Self {
        Self::of(Scope { tables: Some(tables(Base::of::<I>(), &[])), ..Scope::NONE })
    }

    /// Loads blocks. Each text holds what goes between the braces of one `ptx_instruction!`.
    pub fn from_texts(texts: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self, IsaError> {
        let named = |(number, text)| Ok((format!("<block {number}>"), Self::read_block(text)));
        Self::from_blocks(&mut (1..=MAX_BLOCKS + 1).zip(texts).map(named))
    }

    /// Loads a block from each file.
    pub fn from_files(paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<Self, IsaError> {
        let read = |path: &Path| {
            let (name, mut text) = (path.display().to_string(), Vec::new());
            let limit = MAX_BLOCK_BYTES as u64 + 1;
            match File::open(path).and_then(|file| file.take(limit).read_to_end(&mut text)) {
                Ok(_) => Ok((name, Self::read_block(text))),
                Err(error) => Err(IsaError::Io(name, error)),
            }
        };
        Self::from_blocks(&mut paths.into_iter().map(|path| read(path.as_ref())))
    }

    fn from_blocks(
        named: &mut dyn Iterator<Item = Result<(String, &'static SyntaxBlock), IsaError>>,
    ) -> Result<Self, IsaError> {
        let mut blocks = Vec::new();
        for outcome in named {
            match outcome? {
                _ if blocks.len() == MAX_BLOCKS => return Err(IsaError::TooManyBlocks),
                (_, block) if block.is_valid() => blocks.push(block),
                (name, block) => return Err(IsaError::Invalid(name, block)),
            }
        }
        Ok(Self::of(Scope { tables: Some(tables(Base::of::<I>(), &blocks)), ..Scope::NONE }))
    }

    /// Reads one block, for its errors and warnings. Loading it afterwards does not read it again.
    pub fn read_block(text: impl AsRef<[u8]>) -> &'static SyntaxBlock {
        SyntaxBlock::read(TypeId::of::<I>(), I::PAGES, text.as_ref())
    }

    /// Returns the loaded blocks with their warnings, in the order given.
    pub fn blocks(self) -> impl Iterator<Item = &'static SyntaxBlock> {
        self.scope.tables.into_iter().flat_map(|tables| &tables.texts).map(Self::read_block)
    }

    /// Sets whether to keep every instruction that no form takes, whatever the module's version.
    #[must_use]
    pub fn keep_unknown(self, always_keeps_unknown: bool) -> Self {
        Self::of(Scope { always_keeps_unknown, ..self.scope })
    }

    /// Returns whether it keeps instructions that no form takes.
    pub fn keeps_unknown(self) -> bool {
        self.scope.keeps_unknown()
    }

    /// Returns a copy that keeps unknown instructions if `version` is newer than this library.
    #[must_use]
    pub fn for_version(self, version: Version) -> Self {
        Self::of(self.scope.for_version(version))
    }

    /// Calls [`for_version`](Self::for_version) with the `.version` that the text of a module starts with.
    #[must_use]
    pub fn for_text(self, text: impl AsRef<[u8]>) -> Self {
        Self::of(self.scope.for_text(&decode(text.as_ref())))
    }

    /// Runs `work` with this `Isa` as the thread's current one.
    ///
    /// It applies to all text that is parsed or checked as [`Extended<I>`](super::set::Extended).
    /// Scopes nest.
    /// What has been parsed needs no scope to be printed, analysed or stored.
    pub fn scope<T>(self, work: impl FnOnce() -> T) -> T {
        self.scope.enter(work)
    }

    /// Returns the `Isa` whose [`scope`](Self::scope) this thread is in, or else one with no block.
    pub fn current() -> Self {
        let scope = in_force::<I>();
        if scope.tables.is_some() { Self::of(scope) } else { Self::new() }
    }

    fn of(scope: Scope) -> Self {
        Self { scope, base: PhantomData }
    }
}

/// The scope of this thread, if it adds to the set `I`.
pub(super) fn in_force<I: InstructionSet>() -> Scope {
    let scope = Scope::current();
    let is_for_set = scope.tables.is_some_and(|tables| tables.base == TypeId::of::<I>());
    if is_for_set { scope } else { Scope::NONE }
}

/// A compiled set's type and tables, so that the code that joins tables need not be generic.
struct Base {
    type_: TypeId,
    table: SetTable,
    pages: Pages,
}

impl Base {
    fn of<I: InstructionSet>() -> Self {
        Self { type_: TypeId::of::<I>(), table: I::TABLE, pages: I::PAGES }
    }
}

/// The tables that have been made, by their compiled set and the addresses of their blocks.
static MADE: Mutex<BTreeMap<(TypeId, Vec<usize>), &Tables>> = Mutex::new(BTreeMap::new());

fn tables(base: Base, blocks: &[&'static SyntaxBlock]) -> &'static Tables {
    let key = (base.type_, blocks.iter().map(|&block| ptr::from_ref(block).addr()).collect());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.entry(key).or_insert_with(|| Box::leak(Box::new(joined(base, blocks))))
}

fn joined(base: Base, blocks: &[&'static SyntaxBlock]) -> Tables {
    let own = Vec::from_iter(blocks.iter().flat_map(|block| &block.family).map(Pages::Family));
    let own = Pages::Set(own.leak());
    // A block that is given twice counts once.
    let mut families = Vec::new();
    own.gather(&mut families);
    let rules = families.iter().filter_map(|family| family.forms.first()).flat_map(|it| it.rules);
    let gates = Vec::from_iter(rules.filter_map(|rule| match rule.effect {
        Effect::Since(gate) => Some(gate),
        _ => None,
    }));
    let loaded = SetTable::Set(Vec::from_iter(families.into_iter().map(table_of)).leak());
    Tables {
        base: base.type_,
        members: [base.table, loaded, SetTable::Unknown],
        pages: Pages::Set(Box::leak(Box::new([base.pages, own]))),
        texts: blocks.iter().map(|block| block.text()).collect(),
        version: gates.iter().map(|gate| gate.version).fold(Version::LATEST, Version::max),
        architectures: architectures(&gates),
    }
}

fn table_of(family: &'static FamilyPage) -> SetTable {
    let first_slots = family.forms.iter().filter_map(|form| form.head().first());
    let mut mnemonics = Vec::from_iter(first_slots.flat_map(|slot| slot.spellings).copied());
    mnemonics.sort_unstable();
    mnemonics.dedup();
    SetTable::Forms { mnemonics: mnemonics.leak(), forms: family.forms }
}

/// Returns the library's architectures and those that `gates` name. A new number gets its `a` and `f` targets too.
fn architectures(gates: &[Gate]) -> Vec<(Architecture, Version)> {
    use ArchitectureKind::{Baseline, Family, Specific};
    // A gate does not tell when its target came out, so assume the first version after ours.
    let next = Version::new(Version::LATEST.major, Version::LATEST.minor + 1);
    let mut all = BTreeMap::new();
    for gate in gates {
        let has_version = gate.version > Version::new(1, 0);
        let version = if has_version { gate.version.min(next) } else { Version::LATEST };
        for target in gate.targets {
            let is_new = Architecture::known().all(|known| known.number != target.number);
            let kinds = [Baseline, Family, Specific].into_iter();
            for kind in kinds.filter(|&kind| is_new || kind == target.kind) {
                let first = all.entry(Architecture::new(target.number, kind)).or_insert(version);
                *first = version.min(*first);
            }
        }
    }
    all.extend(ARCHITECTURES.iter().copied());
    all.into_iter().collect()
}

impl<I: InstructionSet> Default for Isa<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I> Clone for Isa<I> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<I> Copy for Isa<I> {}

impl<I> PartialEq for Isa<I> {
    fn eq(&self, other: &Self) -> bool {
        self.scope == other.scope
    }
}

impl<I> Eq for Isa<I> {}

impl<I> Hash for Isa<I> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.scope.tables.map(ptr::from_ref).hash(state);
    }
}

impl<I> fmt::Debug for Isa<I> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.scope.fmt(formatter)
    }
}

/// An invalid block shows as a line `NAME:LINE:COLUMN: error: MESSAGE` for each error.
impl fmt::Display for IsaError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io(name, error) => write!(formatter, "cannot read {name}: {error}"),
            Self::TooManyBlocks => write!(formatter, "at most {MAX_BLOCKS} blocks can be loaded"),
            Self::Invalid(name, block) => {
                let lines = block.diagnostics().iter().map(|error| {
                    let (line, column) = error.span.line_and_column(block.text());
                    format!("{name}:{line}:{column}: {error}")
                });
                formatter.write_str(&Vec::from_iter(lines).join("\n"))
            }
        }
    }
}

impl std::error::Error for IsaError {}
