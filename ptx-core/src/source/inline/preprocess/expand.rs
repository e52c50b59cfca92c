//! Expanding one statement, or one use of a macro, as the compiler would in one build.
//!
//! Where the text depends on a condition that is not known, the expander chooses an outcome and
//! notes it. Running it again with another choice gives another reading.

use std::mem::take;

use typed_arena::Arena;

use super::condition::Truth;
use super::directives::{Definition, Directives};
use crate::base::limits::MAX_NESTING;
use crate::source::inline::lexer::first_token;
use crate::source::inline::token::{Kind, Token, bracketed, span_of, text_at};

/// The expansion is too long or too deep.
pub(super) struct TooLarge;

type Expanded<T> = Result<T, TooLarge>;

/// Tokens that wait to be scanned, the next one last.
struct Input<'a> {
    pending: Vec<Token<'a>>,
    /// Whether the file follows them. Nothing follows an argument.
    leads_to_file: bool,
}

pub(super) struct Expander<'e, 'a> {
    pub(super) file: &'a [Token<'a>],
    pub(super) directives: &'e Directives<'a>,
    pub(super) texts: &'a Arena<u8>,
    /// How many more tokens and bytes the file's expansions may come to.
    pub(super) budget: usize,
    /// The branch that the expansion starts in, and the definition if it is in one.
    pub(super) branch: usize,
    pub(super) definition: Option<&'e Definition<'a>>,
    /// The branches that are taken to hold, in the order in which they were chosen.
    pub(super) choices: Vec<usize>,
    pub(super) run: Run<'a>,
}

/// The state of one reading.
#[derive(Default)]
pub(super) struct Run<'a> {
    /// The index of the next token of the file, and that of the first directive that was passed.
    pub(super) next: usize,
    pub(super) first_directive: Option<usize>,
    /// Whether a statement names a macro that the file defines only under other choices.
    pub(super) lacks_definition: bool,
    /// Inside a statement, how many of its parentheses are open, and how many braces.
    parentheses: Option<usize>,
    braces: usize,
    /// Whether the next token inherits the space that stood before a macro's name.
    owes_space: bool,
    /// The macros that are being expanded. `nesting` counts the substitutions under way.
    active: Vec<&'a [u8]>,
    nesting: usize,
}

impl<'e, 'a> Expander<'e, 'a> {
    /// Appends the expansion of the token at `start`, and the rest of any statement that it begins.
    pub(super) fn expand(&mut self, start: usize, out: &mut Vec<Token<'a>>) -> Expanded<()> {
        self.run = Run { next: start, ..Run::default() };
        let mut input = Input { pending: Vec::new(), leads_to_file: true };
        loop {
            let Some(token) = self.pull(&mut input)? else { return Ok(()) };
            if let Some(token) = self.replace(token, &mut input)? {
                out.push(token);
                self.follow_statement(&token)?;
            }
            let is_used_up = input.pending.iter().rev().all(|token| token.kind == Kind::MacroEnd);
            if is_used_up && self.run.parentheses.is_none() {
                return Ok(());
            }
        }
    }

    /// Notes whether a statement is open after `token`. A `;` outside braces ends one that lacks a `)`.
    fn follow_statement(&mut self, token: &Token<'_>) -> Expanded<()> {
        self.run.parentheses = match (self.run.parentheses, token.text) {
            (None, _) => token.is_asm().then_some(0),
            (Some(MAX_NESTING), _) => return Err(TooLarge),
            (Some(open), b"(") => Some(open + 1),
            (Some(0), _) => (token.kind == Kind::Word).then_some(0),
            (Some(open), b")") => Some(open - 1).filter(|&open| open > 0),
            (Some(_), b";" | b"}") if self.run.braces == 0 => None,
            (open, text) => {
                self.run.braces += usize::from(text == b"{");
                self.run.braces -= usize::from(text == b"}");
                open
            }
        };
        Ok(())
    }

    fn spend(&mut self, amount: usize) -> Expanded<()> {
        self.budget = self.budget.checked_sub(amount).ok_or(TooLarge)?;
        if self.run.active.len() + self.run.nesting > MAX_NESTING { Err(TooLarge) } else { Ok(()) }
    }

    /// Takes the next token, unexpanded.
    fn pull(&mut self, input: &mut Input<'a>) -> Expanded<Option<Token<'a>>> {
        self.spend(1)?;
        while let Some(mut token) = input.pending.pop() {
            token.follows_space |= token.kind != Kind::MacroEnd && take(&mut self.run.owes_space);
            match token.kind {
                Kind::MacroEnd => _ = self.run.active.pop(),
                Kind::Word if self.run.active.contains(&token.text) => {
                    return Ok(Some(Token { kind: Kind::Other, ..token }));
                }
                _ => return Ok(Some(token)),
            }
        }
        while input.leads_to_file
            && let Some(mut token) = self.file.get(self.run.next).copied()
        {
            match token.kind {
                Kind::DirectiveEnd => break,
                Kind::Directive => self.pass_directive(&token)?,
                _ => {
                    self.run.next += 1;
                    token.follows_space |= take(&mut self.run.owes_space);
                    let is_parameter =
                        self.definition.is_some_and(|it| it.position(&token).is_some());
                    return Ok(Some(if is_parameter {
                        Token { kind: Kind::Unknown, ..token }
                    } else {
                        token
                    }));
                }
            }
        }
        Ok(None)
    }

    /// Moves into the arm of an `#if` that holds, or at the end of that arm past all the others.
    fn pass_directive(&mut self, name: &Token<'_>) -> Expanded<()> {
        let (lines, start) = (&self.directives.lines, self.run.next);
        let mut line = &lines[lines.partition_point(|line| line.start < start)];
        while let Some(next) = line.next_arm
            && (name.text.starts_with(b"el") || !self.holds(line.branch)?)
        {
            self.spend(1)?;
            line = &lines[next];
        }
        self.run.first_directive.get_or_insert(start);
        self.run.next = line.end + 1;
        self.spend(1)
    }

    /// Whether the condition of `branch` itself holds. If that is open, its `#if` arm is chosen.
    fn holds(&mut self, branch: usize) -> Expanded<bool> {
        let (directives, asked) = (self.directives, self.directives.branches[branch]);
        for assumed in directives.enclosing(self.branch).chain(self.choices.clone()) {
            self.spend(1)?;
            if directives.branches[assumed].question == asked.question {
                return Ok(directives.branches[assumed].answer == asked.answer);
            }
        }
        if asked.own.always != Truth::Maybe {
            return Ok(asked.own.always == Truth::Yes);
        }
        let is_first_arm = branch % 2 == 1;
        self.choices.push(if is_first_arm { branch } else { branch - 1 });
        Ok(is_first_arm)
    }

    /// The latest `#define` or `#undef` of `name` whose conditions hold.
    fn look_up(&mut self, name: &[u8]) -> Expanded<Option<&'e Definition<'a>>> {
        let definitions = self.directives.definitions(name, self.run.next);
        'definitions: for definition in definitions.iter().rev() {
            let branches = Vec::from_iter(self.directives.enclosing(definition.branch));
            self.spend(branches.len())?;
            for &branch in branches.iter().rev() {
                if !self.holds(branch)? {
                    continue 'definitions;
                }
            }
            return Ok(Some(definition));
        }
        self.run.lacks_definition |= !definitions.is_empty() && self.run.parentheses.is_some();
        Ok(None)
    }

    /// If `name` starts the use of a macro, puts its replacement in front of `input`. Else returns it.
    fn replace(&mut self, name: Token<'a>, input: &mut Input<'a>) -> Expanded<Option<Token<'a>>> {
        // Files define `asm` itself, to add `volatile` or to hide it from an editor.
        if name.kind != Kind::Word || name.is_asm() {
            return Ok(Some(name));
        }
        let Some(definition @ &Definition { body: Some(body), .. }) = self.look_up(name.text)?
        else {
            return Ok(Some(name));
        };
        let mut arguments = Vec::new();
        if definition.parameters.is_some() {
            let next = self.pull(input)?;
            if !next.is_some_and(|next| next.is("(")) {
                input.pending.extend(next);
                return Ok(Some(name));
            }
            arguments = self.arguments(definition, input)?;
        }
        let mut replacement = Vec::new();
        self.substitute(body, &Call { definition, name, arguments }, &mut replacement)?;
        self.run.owes_space = name.follows_space;
        self.run.active.push(name.text);
        input.pending.push(Token::marker(Kind::MacroEnd));
        input.pending.extend(replacement.iter().rev());
        Ok(None)
    }

    fn arguments(
        &mut self,
        of: &Definition<'a>,
        input: &mut Input<'a>,
    ) -> Expanded<Vec<Vec<Token<'a>>>> {
        let count = of.parameters.as_ref().map_or(0, |parameters| parameters.len());
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        while let Some(token) = self.pull(input)?.filter(|token| depth > 0 || !token.is(")")) {
            depth = depth + usize::from(token.is("(")) - usize::from(token.is(")"));
            let takes_the_rest = of.is_variadic && arguments.len() + 1 == count;
            match depth == 0 && token.is(",") && !takes_the_rest {
                true => arguments.push(take(&mut argument)),
                false => argument.push(token),
            }
        }
        arguments.push(argument);
        arguments.resize(count, Vec::new());
        Ok(arguments)
    }

    /// Appends `body` with its parameters replaced, and `#` and `##` applied.
    fn substitute(
        &mut self,
        mut body: &[Token<'a>],
        call: &Call<'_, 'a>,
        out: &mut Vec<Token<'a>>,
    ) -> Expanded<()> {
        self.run.nesting += 1;
        // Where the left side of a `##` starts. Either side may be empty.
        let (mut left, mut is_pasted) = (out.len(), false);
        let (length, mut has_space) = (body.len(), false);
        while let [token, rest @ ..] = body {
            let (start, is_first) = (out.len(), body.len() == length);
            body = rest;
            match (token.text, call.argument(token)) {
                (b"##", _) => {}
                (b"#", _)
                    if let Some(argument) = rest.first().and_then(|next| call.argument(next)) =>
                {
                    out.push(self.stringify(argument)?);
                    body = &rest[1..];
                }
                (b"__VA_OPT__", _) if let Some((optional, after)) = bracketed(rest) => {
                    if call.arguments.last().is_some_and(|last| !last.is_empty()) {
                        self.substitute(optional, call, out)?;
                    }
                    body = after;
                }
                (_, Some(argument)) if is_pasted || text_at(rest, 0) == b"##" => {
                    out.extend(argument)
                }
                (_, Some(argument)) => self.expand_argument(argument, out)?,
                // Text that a macro adds to a statement is reported where the statement names it.
                _ if self.run.parentheses.is_some_and(|open| open > 0) => {
                    out.push(Token { span: call.name.span, is_moved: true, ..*token });
                }
                _ => out.push(*token),
            }
            self.spend(rest.len() - body.len() + 1 + out.len() - start)?;
            // The space before an empty piece goes to the next one.
            has_space |= token.follows_space && !is_first && !is_pasted && !token.is("##");
            if let Some(first) = out.get_mut(start) {
                first.follows_space = take(&mut has_space);
            }
            if !is_pasted && !token.is("##") {
                left = start;
            } else if is_pasted && start > left {
                self.paste(out, start)?;
            }
            is_pasted = token.is("##");
        }
        self.run.nesting -= 1;
        Ok(())
    }

    fn expand_argument(
        &mut self,
        argument: &[Token<'a>],
        out: &mut Vec<Token<'a>>,
    ) -> Expanded<()> {
        let pending = argument.iter().rev().copied().collect();
        let mut input = Input { pending, leads_to_file: false };
        while let Some(token) = self.pull(&mut input)? {
            let Some(mut token) = self.replace(token, &mut input)? else { continue };
            // Capitals after a dot or colon are a modifier, as in `.L2::128B`.
            let is_modifier = out.last().is_some_and(|last| last.is(".") || last.is(":"));
            let is_capitals = !token.text.iter().any(u8::is_ascii_lowercase) && !token.is("_");
            token.may_be_macro = token.kind == Kind::Word && is_capitals && !is_modifier;
            out.push(token);
        }
        Ok(())
    }

    fn stringify(&mut self, argument: &[Token<'a>]) -> Expanded<Token<'a>> {
        let mut text = vec![b'"'];
        for (index, token) in argument.iter().enumerate() {
            self.spend(token.text.len())?;
            text.extend((index > 0 && token.follows_space).then_some(b' '));
            for &byte in token.text {
                text.extend(
                    (token.kind == Kind::String && b"\"\\".contains(&byte)).then_some(b'\\'),
                );
                text.push(byte);
            }
        }
        text.push(b'"');
        Ok(self.made_of(argument, text))
    }

    /// Joins the token at `right` to the one before it.
    fn paste(&mut self, out: &mut Vec<Token<'a>>, right: usize) -> Expanded<()> {
        match out[right - 1..] {
            // In `, ##__VA_ARGS__`, the comma goes if no argument follows.
            [left] if left.is(",") => _ = out.pop(),
            [left, next, ..] if !left.is(",") => {
                self.spend(left.text.len() + next.text.len())?;
                let joined = self.made_of(&[left, next], [left.text, next.text].concat());
                out.splice(
                    right - 1..=right,
                    [Token { follows_space: left.follows_space, ..joined }],
                );
            }
            _ => {}
        }
        Ok(())
    }

    /// The token with the `text` that `#` or `##` makes of `parts`.
    fn made_of(&self, parts: &[Token<'a>], text: Vec<u8>) -> Token<'a> {
        let (kind, length) = first_token(&text, false);
        let is_unknown = parts.iter().any(|part| part.kind == Kind::Unknown || part.may_be_macro);
        let kind = if is_unknown || length != text.len() { Kind::Unknown } else { kind };
        let text = self.texts.alloc_extend(text);
        Token { text, span: span_of(parts), is_moved: true, ..Token::marker(kind) }
    }
}

/// One use of a macro.
struct Call<'e, 'a> {
    definition: &'e Definition<'a>,
    name: Token<'a>,
    arguments: Vec<Vec<Token<'a>>>,
}

impl<'a> Call<'_, 'a> {
    fn argument(&self, parameter: &Token<'_>) -> Option<&[Token<'a>]> {
        Some(self.arguments.get(self.definition.position(parameter)?)?)
    }
}
