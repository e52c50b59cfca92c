//! `.metadata_section`.

use foldhash::HashMap;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::check::context::Context;
use crate::check::names::report_duplicate;
use crate::tree::metadata::{MetadataSection, MetadataValue};
use crate::vocabulary::target::{Architecture, ArchitectureKind, Gate, Version};

const DOMAIN_GATE: Gate =
    Gate::new(Version::new(9, 5), &[Architecture::new(107, ArchitectureKind::Family)]);

/// Checks a section. `earlier` is the one before it in the module, of which there should be none.
pub(super) fn check_section(
    context: &Context<'_>,
    section: &MetadataSection,
    earlier: Option<Span>,
) {
    if let Some(earlier) = earlier {
        let message = "a module has only one `.metadata_section`";
        let error =
            Diagnostic::error(Code::DuplicateName, context.find(".metadata_section"), message);
        context.report(error.with_note(earlier, "the earlier one"));
    }
    match section.domain {
        None => {}
        Some(1) => context.require_word(DOMAIN_GATE, ".metadata_domain"),
        Some(_) => {
            let span = context.find(".metadata_domain");
            context.error(Code::InvalidDirective, span, "the only `.metadata_domain` is 1");
        }
    }
    let mut nodes = HashMap::default();
    for node in &section.nodes {
        for value in &node.values {
            if let MetadataValue::Index(index) = value
                && !nodes.contains_key(index)
            {
                let message = format!("there is no `.metadata {index}` before this");
                context.error(Code::UndeclaredName, node.span, message);
            }
        }
        if let Some(earlier) = nodes.insert(node.index, node.span) {
            report_duplicate(context, &format!("`.metadata {}`", node.index), node.span, earlier);
        }
    }
}
