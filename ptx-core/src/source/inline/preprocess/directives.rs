//! The directives of a file: its macros, and the arms of each `#if`.

use foldhash::HashMap;
use memchr::memmem;
use typed_arena::Arena;

use super::condition::{Build, Truth, truth};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::source::inline::token::{Kind, Token, bracketed, looks_like_macro, text_at};

/// The most tokens that are looked at to evaluate one condition.
const LONGEST_CONDITION: usize = 256;

/// What is known of one or more conditions that must all hold.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    /// Whether they hold in every build of device code, and in the one that the user named.
    pub(crate) always: Truth,
    pub(crate) on_target: Truth,
    /// A bit for each name that they depend on. Conditions that share none are independent.
    pub(super) inputs: u64,
    /// Whether one is `#if 0`.
    pub(crate) is_disabled: bool,
    pub(crate) tests_pointer_width: bool,
}

impl Facts {
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            always: self.always.min(other.always),
            on_target: self.on_target.min(other.on_target),
            inputs: self.inputs | other.inputs,
            is_disabled: self.is_disabled || other.is_disabled,
            tests_pointer_width: self.tests_pointer_width || other.tests_pointer_width,
        }
    }
}

/// The text under one outcome of a condition. The first branch is the file. The others come in
/// pairs, an `#if` and then its `#else`, and an `#elif` is an `#if` inside an `#else`.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub(super) parent: usize,
    /// A number that equal conditions share. `answer` is the value with which this branch is taken.
    pub(super) question: usize,
    pub(super) answer: bool,
    pub(super) own: Facts,
    /// The facts of its own condition and of all enclosing ones.
    pub(super) all: Facts,
}

/// A directive, from the index of its name to that of its end.
pub(super) struct Line {
    pub(super) start: usize,
    pub(super) end: usize,
    /// The branch that the text after it is in.
    pub(super) branch: usize,
    /// The line that ends the arm which this one starts.
    pub(super) next_arm: Option<usize>,
}

/// A `#define`, or an `#undef`, which has no body.
pub(super) struct Definition<'a> {
    pub(super) start: usize,
    pub(super) branch: usize,
    pub(super) parameters: Option<HashMap<&'a [u8], usize>>,
    pub(super) is_variadic: bool,
    pub(super) body: Option<&'a [Token<'a>]>,
}

impl Definition<'_> {
    /// The index of the parameter that `token` names.
    pub(super) fn position(&self, token: &Token<'_>) -> Option<usize> {
        self.parameters.as_ref()?.get(token.text).copied()
    }
}

#[derive(Default)]
struct Name<'a> {
    definitions: Vec<Definition<'a>>,
    inputs: u64,
}

#[derive(Default)]
pub(super) struct Directives<'a> {
    pub(super) lines: Vec<Line>,
    pub(super) branches: Vec<Branch>,
    /// The error for an `#if` with no end.
    pub(super) error: Option<Diagnostic>,
    names: HashMap<&'a [u8], Name<'a>>,
    /// The number of each condition. The key counts the definitions of each word, since a new one
    /// may change the answer.
    questions: HashMap<Vec<(&'a [u8], usize)>, usize>,
    tested_names: u32,
}

impl<'a> Directives<'a> {
    pub(super) fn new(tokens: &'a [Token<'a>], build: Build, texts: &'a Arena<u8>) -> Self {
        let mut all = Self { branches: vec![Branch::default()], ..Self::default() };
        // For each open `#if`, the branch around it and the line of its latest arm.
        let (mut open, mut branch) = (Vec::<(usize, usize)>::new(), 0);
        let line_end =
            |from| (from..tokens.len()).find(|&at| tokens[at].kind == Kind::DirectiveEnd);
        for start in (0..tokens.len()).filter(|&at| tokens[at].kind == Kind::Directive) {
            let Some(end) = line_end(start) else { break };
            let (line, name) = (&tokens[start..end], tokens[start].text);
            if matches!(name, b"if" | b"ifdef" | b"ifndef") {
                open.push((branch, all.lines.len()));
                // An include guard is followed by its definition, and then by more than `#endif`.
                let after = line_end(end + 1).map_or(&[][..], |end| text_at(tokens, end + 1));
                let defines =
                    text_at(tokens, end + 1) == b"define" && !matches!(after, b"endif" | b"else");
                let guarded = defines.then(|| text_at(tokens, end + 2));
                branch = all.fork(branch, line, guarded, build, texts);
            } else if (name == b"endif" || name.starts_with(b"el"))
                && let Some((outer, arm)) = open.pop()
            {
                all.lines[arm].next_arm = Some(all.lines.len());
                open.extend((name != b"endif").then_some((outer, all.lines.len())));
                let otherwise = branch + branch % 2;
                branch = match name {
                    b"endif" => outer,
                    b"else" => otherwise,
                    _ => all.fork(otherwise, line, None, build, texts),
                };
            }
            if let (b"define" | b"undef", [_, defined, rest @ ..]) = (name, line) {
                all.define(defined, (name == b"define").then_some(rest), start, branch);
            }
            all.lines.push(Line { start, end, branch, next_arm: None });
        }
        all.error = open.last().map(|&(_, arm)| {
            Diagnostic::error(
                Code::Syntax,
                tokens[all.lines[arm].start].span,
                "no `#endif` ends this",
            )
        });
        all
    }

    /// Every `#define` and `#undef` of `name` that starts before the token `position`.
    pub(super) fn definitions(&self, name: &[u8], position: usize) -> &[Definition<'a>] {
        let all = self.names.get(name).map_or(&[][..], |name| &name.definitions);
        &all[..all.partition_point(|definition| definition.start < position)]
    }

    /// `branch` and those around it, innermost first.
    pub(super) fn enclosing(&self, branch: usize) -> impl Iterator<Item = usize> {
        let parent = |&branch: &usize| Some(self.branches[branch].parent);
        std::iter::successors(Some(branch), parent).take_while(|&branch| branch != 0)
    }

    fn define(
        &mut self,
        name: &Token<'a>,
        body: Option<&'a [Token<'a>]>,
        start: usize,
        branch: usize,
    ) {
        let mut definition =
            Definition { start, branch, parameters: None, is_variadic: false, body };
        let has_list = |body: &&[Token<'_>]| text_at(body, 0) == b"(" && !body[0].follows_space;
        if let Some((list, body)) = body.filter(has_list).and_then(bracketed) {
            let parameters = list.split(|token| token.is(",")).filter_map(<[_]>::first);
            let names = parameters.map(|it| if it.is(".") { b"__VA_ARGS__" } else { it.text });
            definition.parameters = Some(names.zip(0..).collect());
            definition.is_variadic = list.last().is_some_and(|token| token.is("."));
            definition.body = Some(body);
        }
        let name = self.names.entry(name.text).or_default();
        name.inputs |= self.branches[branch].all.inputs;
        name.definitions.push(definition);
    }

    /// Adds the two branches of the condition on `line`, and returns the first.
    fn fork(
        &mut self,
        parent: usize,
        line: &[Token<'a>],
        guarded: Option<&[u8]>,
        build: Build,
        texts: &'a Arena<u8>,
    ) -> usize {
        let word = |text| Token { text, ..Token::marker(Kind::Other) };
        let mut condition = match line[0].text {
            b"ifdef" | b"elifdef" => vec![word(b"defined")],
            b"ifndef" | b"elifndef" => vec![word(b"!"), word(b"defined")],
            _ => Vec::new(),
        };
        condition.extend(line[1..].iter().map(|&token| match token.text {
            b"and" => word(b"&&"),
            b"or" => word(b"||"),
            b"not" => word(b"!"),
            _ => token,
        }));
        // The parentheses of `defined(X)` change nothing, and `!X` asks what `X` asks.
        let is_simple = condition.iter().filter(|it| !b"!()".contains(&it.text[0])).count() <= 2;
        let words = condition.iter().map(|token| token.text);
        let words = Vec::from_iter(words.filter(|text| !is_simple || !b"()".contains(&text[0])));
        let (answer, asked) = match &words[..] {
            [b"!", _] | [b"!", b"defined", _] => (false, &words[1..]),
            all => (true, all),
        };
        let key = asked.iter().map(|&word| (word, self.definitions(word, usize::MAX).len()));
        let (key, count) = (key.collect(), self.questions.len());
        let question = *self.questions.entry(key).or_insert(count);

        let is_guard = guarded.is_some_and(|name| !answer && asked == [b"defined", name]);
        let always = match is_guard {
            true => Truth::Yes,
            false => self.evaluate(&condition, Build::default(), |it| it.always, texts),
        };
        let mut own =
            Facts { always, on_target: always, is_disabled: words == [b"0"], ..Facts::default() };
        if always == Truth::Maybe {
            own.on_target = self.evaluate(&condition, build, |it| it.on_target, texts);
            for token in condition.iter().filter(|it| it.kind == Kind::Word && !it.is("defined")) {
                own.inputs |= self.inputs_of(token.text);
                own.tests_pointer_width |= names_pointer_width(token.text);
            }
        }
        let other = Facts { always: !always, on_target: !own.on_target, is_disabled: false, ..own };
        for (answer, own) in [(answer, own), (!answer, other)] {
            let all = self.branches[parent].all.and(own);
            self.branches.push(Branch { parent, question, answer, own, all });
        }
        self.branches.len() - 2
    }

    fn inputs_of(&mut self, name: &'a [u8]) -> u64 {
        let name = self.names.entry(name).or_default();
        if name.inputs == 0 {
            name.inputs = 1 << (self.tested_names % u64::BITS);
            self.tested_names += 1;
        }
        name.inputs
    }

    /// Evaluates `condition` with the macros that `build` is sure to have or lack.
    fn evaluate(
        &self,
        condition: &[Token<'a>],
        build: Build,
        holds: fn(&Facts) -> Truth,
        texts: &'a Arena<u8>,
    ) -> Truth {
        let number = |value: u32| Token {
            text: texts.alloc_str(itoa::Buffer::new().format(value)).as_bytes(),
            ..Token::marker(Kind::Number)
        };
        let meaning = |name| {
            let (is_defined, value) = build.predefined(name);
            let holds = |definition: &Definition<'_>| holds(&self.branches[definition.branch].all);
            let mut latest =
                self.definitions(name, usize::MAX).iter().rev().take(LONGEST_CONDITION);
            match latest.find(|it| is_defined == Truth::Maybe && holds(it) != Truth::No) {
                Some(own) if holds(own) == Truth::Yes => {
                    let body = own
                        .body
                        .filter(|it| own.parameters.is_none() && it.len() < LONGEST_CONDITION);
                    (own.body.is_some().into(), body.map(<[_]>::to_vec))
                }
                _ => (is_defined, value.map(|value| vec![number(value)])),
            }
        };
        let (mut pending, mut known) =
            (Vec::from_iter(condition.iter().rev().copied()), Vec::new());
        for _ in 0..LONGEST_CONDITION {
            let Some(token) = pending.pop() else { return truth(&known) };
            if token.is("defined") {
                let has_parentheses = pending.pop_if(|next| next.is("(")).is_some();
                let name = pending.pop().unwrap_or_default();
                pending.pop_if(|_| has_parentheses);
                known.push(match meaning(name.text).0 {
                    Truth::Maybe => name,
                    is_defined => number((is_defined == Truth::Yes).into()),
                });
                continue;
            }
            match meaning(token.text) {
                (Truth::No, _) => known.push(number(0)),
                (_, Some(body)) => pending.extend(body.iter().rev()),
                _ => known.push(token),
            }
        }
        Truth::Maybe
    }
}

/// Whether `word` is a macro such as `__LP64__`, `_WIN64` or `__SIZEOF_POINTER__`.
fn names_pointer_width(word: &[u8]) -> bool {
    let parts = ["64", "32", "i386", "POINTER", "PTR"];
    looks_like_macro(word) && parts.iter().any(|part| memmem::find(word, part.as_bytes()).is_some())
}
