//! What each form takes and needs, in words. Its rustdoc and the catalogue of `ptx-core` both show this.

mod conditions;
mod line;
mod markdown;
mod operands;
mod page;

use super::family::Family;
use super::instances::space::Space;
use super::tables::{leak, leak_text};
use crate::packed::Packed;
use crate::page::FamilyPage;
use crate::table::Form;
use page::Page;

/// Returns the family's page, and the rustdoc of each form. `listed` gives a form's space without its tolerated values.
pub(super) fn describe<'a>(
    family: &Family,
    forms: &'static [Form],
    spaces: &[Space<'a>],
    listed: &dyn Fn(usize) -> Space<'a>,
) -> (FamilyPage, Vec<String>) {
    let (mut pages, mut rustdocs) = (Vec::new(), Vec::new());
    for (index, space) in spaces.iter().enumerate() {
        let has_tolerated = space.form.modifiers().any(|slot| !slot.tolerated.is_empty());
        let listed = has_tolerated.then(|| listed(index));
        let page = Page::new(&family.entries, listed.as_ref().unwrap_or(space), &spaces[..index]);
        pages.push(page.stored());
        rustdocs.push(markdown::markdown(family, &page));
    }
    let (name, summary) = (leak_text(&family.name), leak_text(&family.summary()));
    let (forms, pages) = (leak(Packed::unpacked(forms)), Packed::unpacked(pages.leak()));
    (FamilyPage { name, module: "", summary, text: family.text, forms, pages }, rustdocs)
}
