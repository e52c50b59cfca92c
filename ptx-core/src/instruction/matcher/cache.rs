//! What the matcher remembers, so that it resolves each distinct head and list of operands once.

use foldhash::HashMap;

use super::arrange::Plan;
use super::head::{Candidate, Head, IndexedForm};
use super::shape::Shape;
use crate::base::error::Parsed;
use crate::instruction::explain::modifiers::head_error;
use crate::instruction::table::SetTable;
use crate::lex::bytes::{head_length, short_head, table_index};
use crate::lex::stream::PtxTokenStream;
use crate::lex::window::Window;

/// The cache starts again at this size, so that input with ever new heads costs no memory.
const MAX_CACHED_HEADS: usize = 4096;
const MAX_PLANS_PER_HEAD: usize = 8;
const RECENT_HEADS_LOG2: u32 = 8;

/// The index of a head in the cache.
#[derive(Clone, Copy)]
pub(super) struct HeadId(usize);

/// The index of a [`Recipe`] in the cache.
#[derive(Clone, Copy)]
pub(crate) struct RecipeId(usize);

/// How to build an instruction: which form, and where its fields come from.
pub(super) struct Recipe {
    /// The way through the nested enums to the form.
    pub(super) path: Box<[u16]>,
    pub(super) plan: Plan,
}

struct ResolvedHead {
    /// The first form that fits nearly always takes the operands, so the others are found on demand.
    candidates: Vec<Candidate>,
    has_all_candidates: bool,
    /// Stored inline to save a load: the choice of the form to build waits for this lookup.
    recipes: [(Shape, RecipeId); MAX_PLANS_PER_HEAD],
    recipe_count: usize,
}

pub(super) struct HeadCache {
    heads: Vec<ResolvedHead>,
    /// Index 0 is scratch space, for a recipe that serves only the current instruction.
    recipes: Vec<Recipe>,
    by_text: HashMap<Box<[u8]>, HeadId>,
    /// Heads with spaces, comments or repeats have endless spellings, so they go by their words.
    by_words: HashMap<(String, usize), HeadId>,
    by_mnemonic: HashMap<Box<str>, Vec<IndexedForm>>,
    /// A direct-mapped cache of short heads in front of `by_text`.
    recent: [([u64; 3], HeadId); 1 << RECENT_HEADS_LOG2],
}

impl HeadCache {
    pub(super) fn new() -> Self {
        Self {
            heads: Vec::new(),
            recipes: vec![Recipe { path: Box::default(), plan: Plan::EMPTY }],
            by_text: HashMap::default(),
            by_words: HashMap::default(),
            by_mnemonic: HashMap::default(),
            // No key is all ones, since each has a space or a control character.
            recent: [([u64::MAX; 3], HeadId(0)); _],
        }
    }

    /// The head that starts `window` and its length, if it is short and was met recently.
    #[inline(always)]
    pub(super) fn recent_head(&self, window: Window<'_>) -> Option<(HeadId, usize)> {
        let (key, length) = short_head(window.at(0)?)?;
        let (known, head) = self.recent[recent_index(key)];
        (known[0] == key[0] && known[1] == key[1] && known[2] == key[2]).then_some((head, length))
    }

    /// Reads the opcode and modifiers.
    #[inline(never)]
    pub(super) fn read_head(
        &mut self,
        stream: &mut PtxTokenStream<'_>,
        table: &SetTable,
    ) -> Parsed<HeadId> {
        let (start, rest) = (stream.position(), stream.rest());
        let recent = Window::over(rest).and_then(|window| self.recent_head(window));
        if let Some((head, length)) = recent.or_else(|| self.head_by_text(rest)) {
            stream.advance(length);
            // A head may go on after a space.
            if stream.peek() != b'.' {
                return Ok(head);
            }
            stream.resume_at(start);
        }
        self.resolve_head(stream, *table)
    }

    /// The head that starts `text` and its length, if it was met before. It becomes a recent one.
    fn head_by_text(&mut self, text: &[u8]) -> Option<(HeadId, usize)> {
        let length = head_length(text);
        let head = *self.by_text.get(&text[..length])?;
        if let Some((key, key_length)) = text.first_chunk().and_then(short_head)
            && key_length == length
        {
            self.recent[recent_index(key)] = (key, head);
        }
        Some((head, length))
    }

    #[inline(never)]
    fn resolve_head(&mut self, stream: &mut PtxTokenStream<'_>, table: SetTable) -> Parsed<HeadId> {
        let start = stream.position();
        let head = Head::lex(stream)?;
        let text = &stream.source()[stream.span_from(start).range()];
        let is_padded = text.len() > head.words.iter().map(|word| word.len()).sum();
        let words = is_padded.then(|| (head.words.concat(), head.unbroken));
        let known = match &words {
            Some(words) => self.by_words.get(words),
            None => self.by_text.get(text),
        };
        if let Some(&id) = known {
            return Ok(id);
        }
        let candidates = self.find_candidates(&head, table, 1);
        if candidates.is_empty() && table.unknown_path().is_none() {
            return Err(head_error(stream.source(), &head, table));
        }
        if self.heads.len() == MAX_CACHED_HEADS {
            *self = Self::new();
        }
        let id = HeadId(self.heads.len());
        match words {
            Some(words) => self.by_words.insert(words, id),
            None => self.by_text.insert(text.into(), id),
        };
        self.heads.push(ResolvedHead {
            candidates,
            has_all_candidates: false,
            recipes: [(Shape::EMPTY, RecipeId(0)); _],
            recipe_count: 0,
        });
        Ok(id)
    }

    fn find_candidates(
        &mut self,
        head: &Head<'_>,
        table: SetTable,
        limit: usize,
    ) -> Vec<Candidate> {
        if let Some(forms) = self.by_mnemonic.get(head.mnemonic()) {
            return head.candidates(forms, limit);
        }
        let forms = IndexedForm::with_mnemonic(table, head.mnemonic());
        let candidates = head.candidates(&forms, limit);
        // Only the table's own mnemonics are kept, so their number is bounded.
        if !forms.is_empty() {
            self.by_mnemonic.insert(head.mnemonic().into(), forms);
        }
        candidates
    }

    /// Finds every form that fits `head`, whose text `stream` is at.
    pub(super) fn find_all_candidates(
        &mut self,
        head: HeadId,
        stream: &mut PtxTokenStream<'_>,
        table: SetTable,
    ) -> Parsed<()> {
        if !self.heads[head.0].has_all_candidates {
            self.heads[head.0].candidates =
                self.find_candidates(&Head::lex(stream)?, table, usize::MAX);
            self.heads[head.0].has_all_candidates = true;
        }
        Ok(())
    }

    /// The forms whose modifiers fit `head`, as far as they have been found.
    pub(super) fn candidates(&self, head: HeadId) -> &[Candidate] {
        &self.heads[head.0].candidates
    }

    /// The recipe that was kept for `head` with operands of this shape.
    #[inline(always)]
    pub(super) fn find_recipe(&self, head: HeadId, shape: Shape) -> Option<RecipeId> {
        let head = &self.heads[head.0];
        let mut recipes = head.recipes.iter().take(head.recipe_count);
        recipes.find(|(known, _)| *known == shape).map(|&(_, recipe)| recipe)
    }

    #[inline(always)]
    pub(super) fn recipe(&self, id: RecipeId) -> &Recipe {
        &self.recipes[id.0]
    }

    pub(super) fn has_room_for_recipe(&self, head: HeadId) -> bool {
        self.heads[head.0].recipe_count < MAX_PLANS_PER_HEAD
    }

    /// Keeps `recipe` for every later instruction with this head and shape.
    pub(super) fn keep(&mut self, head: HeadId, shape: Shape, recipe: Recipe) -> RecipeId {
        let id = RecipeId(self.recipes.len());
        self.recipes.push(recipe);
        let head = &mut self.heads[head.0];
        head.recipes[head.recipe_count] = (shape, id);
        head.recipe_count += 1;
        id
    }

    /// Keeps `recipe` until the next call.
    pub(super) fn keep_once(&mut self, recipe: Recipe) -> RecipeId {
        self.recipes[0] = recipe;
        RecipeId(0)
    }
}

#[inline(always)]
fn recent_index([low, middle, high]: [u64; 3]) -> usize {
    table_index(low ^ middle.rotate_left(4) ^ high, RECENT_HEADS_LOG2)
}
