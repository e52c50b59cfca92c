//! What the `Isa` in force on this thread adds to the built-in tables.
//!
//! `FromStr`, serde and the parser's traits have no parameter that could carry it. Without the
//! feature `isa`, no scope is ever in force and all of this folds away.

use std::any::TypeId;
use std::cell::Cell;
use std::fmt;

use super::page::Pages;
use super::table::SetTable;
use crate::base::encoding::without_byte_order_mark;
use crate::lex::stream::PtxTokenStream;
use crate::lex::traits::PtxParser;
use crate::vocabulary::releases::ARCHITECTURES;
use crate::vocabulary::target::{Architecture, Version};

/// A compiled set together with some loaded blocks. Each distinct one is made once, and never freed.
pub(crate) struct Tables {
    /// The type of the compiled set.
    pub base: TypeId,
    /// The compiled set, the loaded families, and [`SetTable::Unknown`].
    pub members: [SetTable; 3],
    pub pages: Pages,
    /// The text of each block, in the order given.
    pub texts: Vec<&'static str>,
    /// The newest version that the library or a block names.
    pub version: Version,
    /// The library's architectures and those that the blocks name, each with its first version.
    pub architectures: Vec<(Architecture, Version)>,
}

/// The loaded tables, and whether an instruction that they lack is kept.
#[derive(Clone, Copy)]
pub struct Scope {
    pub(crate) tables: Option<&'static Tables>,
    /// Whether the user has asked to keep unknown instructions.
    pub(crate) always_keeps_unknown: bool,
    /// Whether the module being read is newer than this library.
    pub(crate) is_newer: bool,
}

thread_local! {
    static CURRENT: Cell<Scope> = const { Cell::new(Scope::NONE) };
}

impl Scope {
    pub(crate) const NONE: Self =
        Self { tables: None, always_keeps_unknown: false, is_newer: false };

    #[inline]
    pub(crate) fn current() -> Self {
        if cfg!(feature = "isa") { CURRENT.get() } else { Self::NONE }
    }

    /// Runs `work` with this scope in force on this thread.
    #[inline]
    pub(crate) fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        struct Restore(Scope);
        impl Drop for Restore {
            fn drop(&mut self) {
                CURRENT.set(self.0);
            }
        }
        let _outer = cfg!(feature = "isa").then(|| Restore(CURRENT.replace(self)));
        work()
    }

    pub(crate) fn for_version(self, version: Version) -> Self {
        Self { is_newer: self.tables.is_some() && version > Version::LATEST, ..self }
    }

    /// Returns the scope for the `.version` that a module's decoded `text` starts with.
    pub(crate) fn for_text(self, text: &[u8]) -> Self {
        let mut stream = PtxTokenStream::new(without_byte_order_mark(text));
        let version = stream.eat_word(".version").then(|| Version::parse(&mut stream).ok());
        self.for_version(version.flatten().unwrap_or(Version::LATEST))
    }

    pub(crate) fn has_blocks(self) -> bool {
        self.tables.is_some_and(|tables| !tables.texts.is_empty())
    }

    pub(crate) fn keeps_unknown(self) -> bool {
        self.always_keeps_unknown || self.is_newer
    }

    #[inline]
    pub(crate) fn table(self) -> Option<SetTable> {
        let members = &self.tables?.members;
        Some(SetTable::Set(if self.keeps_unknown() { members } else { &members[..2] }))
    }

    /// Returns the table without its fallback for unknown instructions, if a loaded block covers `words`.
    ///
    /// A newer module may have unknown instructions. But one that starts with the fixed words of a
    /// loaded form, or with a mnemonic that only loaded forms have, is a mistake if it fails to match.
    pub(crate) fn strict_table_for(self, words: &[&str]) -> Option<SetTable> {
        let members @ [compiled, loaded, _] =
            &self.tables.filter(|_| !self.always_keeps_unknown)?.members;
        let mnemonic = words.first().copied();
        let is_described = loaded.forms(mnemonic).iter().any(|form| {
            let fixed = form.head().iter().take_while(|slot| slot.field.is_empty());
            fixed
                .enumerate()
                .all(|(index, slot)| words.get(index).is_some_and(|word| slot.accepts(word)))
                || compiled.forms(mnemonic).is_empty()
        });
        is_described.then(|| SetTable::Set(&members[..2]))
    }

    pub(crate) fn newest_version(self) -> Version {
        self.tables.map_or(Version::LATEST, |tables| tables.version)
    }

    /// Each known architecture with the first version that may name it, by rising number.
    pub(crate) fn architectures(self) -> &'static [(Architecture, Version)] {
        self.tables.map_or(ARCHITECTURES, |tables| &tables.architectures)
    }

    pub(crate) fn first_version(self, target: Architecture) -> Option<Version> {
        self.architectures().iter().find(|(known, _)| *known == target).map(|&(_, first)| first)
    }
}

impl PartialEq for Scope {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.tables.map(std::ptr::from_ref), it.always_keeps_unknown);
        key(self) == key(other) && self.is_newer == other.is_newer
    }
}

impl Eq for Scope {}

impl fmt::Debug for Scope {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let blocks = self.tables.map_or(0, |tables| tables.texts.len());
        let mut fields = formatter.debug_struct("Isa");
        fields.field("blocks", &blocks).field("keeps_unknown", &self.keeps_unknown()).finish()
    }
}
