//! Checking the statements of one file, in order.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::marker::PhantomData;

use foldhash::HashSet;

use super::assembly::{Assembly, UNKNOWN_TEXT, Value, no_operand_for, operand_name};
use super::lint::subject::{File, Subject};
use super::lint::{Linter, allow};
use super::options::SourceOptions;
use super::outline::Side;
use super::preprocess::Program;
use super::preprocess::condition::Truth;
use super::readings::{Standing, read_statements, standings};
use super::report::{Coverage, InlineStatement, SkipReason, SourceReport};
use super::scopes::Scopes;
use super::token::{Token, span_of};
use super::unresolved::{Undeclared, Unresolved};
use super::{dialect, gaps};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::span::Span;
use crate::check::findings::capped;
use crate::check::fragment::Fragment;
use crate::check::fragment::options::FragmentOptions;
use crate::check::requirements::Requirements;
use crate::instruction::set::InstructionSet;
use crate::lex::name::Name;
use crate::lex::token::tokens_in;
use crate::tree::header::AddressSize;
use crate::vocabulary::types::ScalarType;

/// From this target on, compilers declare the registers of `f` and `d` as `.b32` and `.b64`.
const FIRST_WITH_UNTYPED_FLOATS: u32 = 100;

pub(super) struct Checker<'a, I> {
    source: &'a [u8],
    program: &'a Program<'a>,
    options: SourceOptions,
    mentions_cuda: bool,
    unresolved: Unresolved,
    linter: Linter,
    diagnostics: Vec<Diagnostic>,
    set: PhantomData<I>,
}

type Verdict = (Coverage, Option<Requirements>);

impl<'a, I: InstructionSet> Checker<'a, I> {
    pub(super) fn new(source: &'a [u8], program: &'a Program<'a>, options: &SourceOptions) -> Self {
        Self {
            source,
            program,
            linter: Linter::default(),
            options: *options,
            mentions_cuda: dialect::mentions_cuda(source),
            unresolved: Unresolved {
                has_unseen_text: program.has_includes,
                ..Unresolved::default()
            },
            diagnostics: program.errors.clone(),
            set: PhantomData,
        }
    }

    /// Checks every statement. `file` has the tokens before preprocessing.
    pub(super) fn run(mut self, file: &[Token<'_>]) -> SourceReport {
        let (mut statements, mut used, mut scopes) =
            (Vec::new(), HashSet::default(), None::<Scopes>);
        read_statements(self.source, self.program, self.options, &mut |readings| {
            let first = &readings[0];
            if let Some(ended) = scopes.take_if(|scopes| scopes.function != first.site.function) {
                self.unresolved.functions.push(ended.finish());
            }
            let (scopes, expansion) =
                (scopes.get_or_insert_with(|| Scopes::new(first)), first.expansion);
            let keywords = readings.iter().map(|each| each.tokens[0].span.start());
            used.extend(keywords.filter(|_| expansion.macro_use.is_some()));
            statements.push((self.statement(readings, scopes), expansion.is_in_definition));
        });
        // A statement in a macro counts at each use, or with no use at its definition.
        statements.retain(|(each, is_in_definition)| {
            !is_in_definition || !used.contains(&each.span.start())
        });
        self.unresolved.functions.extend(scopes.map(Scopes::finish));
        let mut diagnostics = self.diagnostics;
        diagnostics.extend(self.unresolved.judge(file));
        if let (Some(message), Some((first, _))) = (self.options.conflict(), statements.first()) {
            diagnostics.push(Diagnostic::error(Code::WrongGpu, first.span, message));
        }
        let file = File {
            source: self.source,
            written: file,
            tokens: &self.program.tokens,
            options: self.options,
        };
        let mut findings = self.linter.finish(file);
        findings.retain(|each| each.definition.is_none_or(|start| !used.contains(&start)));
        allow::merge(file, findings, &mut diagnostics);
        self.options.levels.apply(&mut diagnostics);
        // The readings of a statement, and the uses of a macro, repeat the same diagnostics.
        diagnostics.sort_by_key(|each| (each.span.start(), !each.is_error()));
        let mut seen = HashSet::default();
        diagnostics.retain(|each| seen.insert((each.span.start(), each.message.clone())));
        SourceReport {
            statements: statements.into_iter().map(|(statement, _)| statement).collect(),
            diagnostics: capped(diagnostics, false),
            is_complete: self.program.errors.is_empty(),
        }
    }

    fn statement(
        &mut self,
        mut readings: Vec<Assembly<'a>>,
        scopes: &mut Scopes,
    ) -> InlineStatement {
        readings.sort_by_key(|each| Reverse(each.reading.chosen.on_target));
        let errors_in = |assembly: &Assembly<'_>, ptx: &[u8], is_held| {
            let (fragment, _) = self.fragment(assembly, ptx, is_held, scopes);
            let errors = fragment.diagnostics().iter().filter(|each| each.is_error());
            Vec::from_iter(errors.filter(|each| each.code != Code::UndeclaredName).cloned())
        };
        for each in &mut readings {
            gaps::guess_constants(each, |each, ptx| errors_in(each, ptx, each.is_compiled()));
        }
        let standings = standings(&readings, |each, is_held| {
            each.diagnostics.iter().any(Diagnostic::is_error)
                || !errors_in(each, each.ptx.as_bytes(), is_held).is_empty()
        });
        let (first, expansion) = (&readings[0], readings[0].expansion);
        let judge = |(each, standing)| match standing {
            _ if expansion.around.is_disabled => (Coverage::Skipped(SkipReason::Disabled), None),
            Standing::Excused => (Coverage::Skipped(SkipReason::SplitByIf), None),
            _ => self.reading(each, standing == Standing::Held, scopes),
        };
        let (coverages, needs): (Vec<_>, Vec<_>) =
            readings.iter().zip(standings).map(judge).unzip();
        if expansion.readings.len() > 1 {
            scopes.lose_track();
        }
        let reason = coverages.iter().find_map(|coverage| coverage.reason());
        let reason = reason.or(expansion.has_more_readings.then_some(SkipReason::SplitByIf));
        let is_skipped = coverages.iter().all(|coverage| matches!(coverage, Coverage::Skipped(_)));
        let text = String::from_utf8_lossy(first.template.as_bytes());
        InlineStatement {
            span: expansion.macro_use.unwrap_or(span_of(first.tokens)),
            text: text.replace(char::from(UNKNOWN_TEXT), "…"),
            coverage: reason.map_or(
                Coverage::Whole,
                if is_skipped { Coverage::Skipped } else { Coverage::Partial },
            ),
            is_conditional: !first.is_compiled() || first.reading.chosen.on_target != Truth::Yes,
            is_volatile: first.is_volatile,
            clobbers_memory: first.clobbers_memory,
            requirements: needs.into_iter().next().flatten(),
        }
    }

    fn reading(&mut self, assembly: &Assembly<'a>, is_held: bool, scopes: &mut Scopes) -> Verdict {
        let (ptx, site) = (assembly.ptx.as_bytes(), assembly.site);
        if site.function.is_none()
            && dialect::declares_in_ptx(ptx)
            && ptx.trim_ascii_start().starts_with(b".")
        {
            self.note_unparsed(ptx);
            return (Coverage::Skipped(SkipReason::FileScope), None);
        }
        let (fragment, gap) = self.fragment(assembly, ptx, is_held, scopes);
        let is_ptx = fragment.statements().iter().any(dialect::is_only_ptx)
            || dialect::is_meant_as_ptx::<I>(assembly, self.mentions_cuda);
        if is_ptx {
            self.diagnostics
                .extend(assembly.diagnostics.iter().map(|each| assembly.at_use(each.clone())));
        } else {
            let is_foreign = assembly.has_foreign_constraint || site.side == Side::Host;
            // An invalid operand such as `%w0` suggests another processor, and hides no PTX.
            if let Some(reason) =
                gap.filter(|&gap| !is_foreign && gap != SkipReason::InvalidOperand)
            {
                self.unresolved.has_unseen_text = true;
                scopes.lose_track();
                return (Coverage::Skipped(reason), None);
            }
            // Text such as `trap;` or `}` does not tell its processor. It still counts in what seems a
            // host function, since a macro may supply `__device__` and its braces must be followed.
            let may_be_for_device = !is_foreign
                || (self.mentions_cuda && !assembly.has_foreign_constraint && !ptx.is_empty());
            let is_bare = assembly.gap.is_none()
                && fragment.is_whole()
                && fragment.statements().iter().all(dialect::is_bare);
            if !(may_be_for_device && is_bare) {
                return (Coverage::Skipped(SkipReason::NotPtx), None);
            }
        }

        self.report(assembly, &fragment, scopes);
        scopes.apply(&fragment, assembly);
        if assembly.gap.is_some() || !fragment.is_whole() {
            self.unresolved.has_unseen_text |=
                gap.is_some_and(|gap| gap != SkipReason::InvalidOperand);
            self.note_unparsed(ptx);
            scopes.lose_track();
        }
        let is_empty = fragment.is_whole() && fragment.instructions().next().is_none();
        let coverage = match gap {
            Some(reason) if is_empty => return (Coverage::Skipped(reason), None),
            Some(reason) => Coverage::Partial(reason),
            None => Coverage::Whole,
        };
        // An instruction that was kept unknown may need anything.
        let is_kept = |found: &Diagnostic| found.code == Code::UnknownOpcode && !found.is_error();
        let has_kept = I::scope().keeps_unknown() && fragment.diagnostics().iter().any(is_kept);
        let requirements =
            (fragment.is_whole() && !has_kept).then(|| fragment.requirements().clone());
        (coverage, requirements.map(|needs| needs.map_spans(|span| assembly.origin(span))))
    }

    /// Checks what is known of `ptx`, with the operands of `assembly`. Also says why the rest is not.
    fn fragment(
        &self,
        assembly: &Assembly<'_>,
        ptx: &[u8],
        is_held: bool,
        scopes: &Scopes,
    ) -> (Fragment<I>, Option<SkipReason>) {
        let mut options = FragmentOptions::new().allow_unmatched_braces();
        let target = self.options.target.filter(|_| is_held);
        if let Some(target) = target {
            options = options.with_target(target);
        }
        if let Some(version) = self.options.cuda.filter(|_| is_held).and_then(|it| it.ptx_version())
        {
            options = options.with_version(version);
        }
        if assembly.may_have_narrow_pointers {
            options = options.with_address_size(AddressSize::Bits32);
        }
        let known = gaps::known_part(ptx);
        let gap = assembly.gap.filter(|_| matches!(known, Cow::Owned(_)));
        if gap.is_some() || !assembly.constants_in_words.is_empty() {
            options = options.allow_undeclared_names();
        }
        let has_typed_floats = target.is_some_and(|it| it.number < FIRST_WITH_UNTYPED_FLOATS);
        let mut names = (0..).map(|index| Name::from_lexed(operand_name(index).as_bytes()));
        for alike in assembly.operands.chunk_by(|left, right| left.value == right.value) {
            let names = Vec::from_iter(names.by_ref().take(alike.len())).into_iter();
            options = match (alike[0].value, has_typed_floats) {
                (Value::Register(ScalarType::F32), false) => {
                    options.with_registers(ScalarType::B32, names)
                }
                (Value::Register(ScalarType::F64), false) => {
                    options.with_registers(ScalarType::B64, names)
                }
                (Value::Register(type_), _) => options.with_registers(type_, names),
                (Value::Integer, _) => names.fold(options, FragmentOptions::with_unknown_constant),
                _ => options,
            };
        }
        (Fragment::parse_and_check(&known, &scopes.declare_for(&known, options)), gap)
    }

    /// Takes over the diagnostics of `fragment`, and runs the lints if it has no error of its own.
    fn report(&mut self, assembly: &Assembly<'_>, fragment: &Fragment<I>, scopes: &Scopes) {
        let mut found = fragment.diagnostics().to_vec();
        let is_fatal = |each: &Diagnostic| {
            each.is_error() && !matches!(each.code, Code::UndeclaredName | Code::Limit)
        };
        if !found.iter().any(is_fatal) {
            // The undeclared names that filled the list may yet be declared by another statement.
            found.retain(|each| each.code != Code::Limit || !fragment.is_whole());
            self.linter.lint(&Subject::new(assembly, fragment, scopes, self.options));
        }
        for mut diagnostic in found {
            let (span, was_declared) = (diagnostic.span, !diagnostic.notes.is_empty());
            let is_near =
                |at: usize| (span.start().saturating_sub(1)..=span.end() + 1).contains(&at);
            match assembly.suspects.iter().find(|(at, _)| diagnostic.is_error() && is_near(*at)) {
                Some((_, cause)) => diagnostic = cause.clone(),
                None => assembly.move_to_file(&mut diagnostic),
            }
            let word = assembly.ptx.as_bytes().get(span.range()).unwrap_or_default();
            let error = assembly.at_use(diagnostic);
            match (error.code, Assembly::index_of(word)) {
                // Unknown text may hold the braces that part the two declarations.
                (Code::DuplicateName, _) if assembly.gap.is_some() => {}
                (Code::UndeclaredName, Some(index))
                    if index < assembly.operands.len() || assembly.has_unknown_operands => {}
                (Code::UndeclaredName, Some(_)) => {
                    let message = no_operand_for(word);
                    self.diagnostics.push(Diagnostic::error(
                        Code::InvalidPlaceholder,
                        error.span,
                        message,
                    ));
                }
                (Code::UndeclaredName, None) => self.unresolved.names.push(Undeclared {
                    name: word.to_vec(),
                    function: self.unresolved.functions.len(),
                    is_in_definition: assembly.expansion.is_in_definition,
                    was_declared,
                    error,
                }),
                _ => self.diagnostics.push(error),
            }
        }
    }

    fn note_unparsed(&mut self, ptx: &[u8]) {
        let words = tokens_in(ptx, Span::new(0, ptx.len())).map(|(word, _)| word.to_vec());
        self.unresolved.unparsed_words.extend(words);
    }
}
