//! One line of text, read from left to right.

use crate::diagnostics::Problem;
use crate::sources::Span;

const MAX_NAME_BYTES: usize = 64;
const MAX_FACTORS: usize = 32;

pub type Parsed<T> = Result<T, Problem>;

#[derive(Clone, Debug)]
pub struct Name {
    /// As it was written. A local name has the label that it belongs to in front.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Atom {
    Number(f64),
    Name(Name),
}

/// `first`, multiplied or divided by each of `rest` in turn.
#[derive(Clone, Debug)]
pub struct Term {
    pub sign: f64,
    pub first: Atom,
    pub rest: Vec<(char, Atom)>,
}

#[derive(Clone, Debug)]
pub struct Sum {
    pub terms: Vec<Term>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Form {
    Plain(Sum),
    /// `array[index]`, or `[index]`.
    Element {
        array: Option<Name>,
        index: Sum,
    },
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub form: Form,
    pub span: Span,
}

impl Sum {
    pub fn lone_name(&self) -> Option<&Name> {
        match &self.terms[..] {
            [term] => term.lone_name(),
            _ => None,
        }
    }
}

impl Term {
    pub fn lone_name(&self) -> Option<&Name> {
        match self {
            Self { sign: 1.0, first: Atom::Name(name), rest } if rest.is_empty() => Some(name),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Cursor<'a> {
    /// What is left of the line. It never starts with white space.
    rest: &'a str,
    /// Its start is that of `rest`, and its end that of the last thing read.
    at: Span,
    /// The label that local names belong to.
    pub scope: String,
    factors: usize,
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '.')
}

impl<'a> Cursor<'a> {
    pub fn new(line: &'a str, at: Span, scope: String) -> Self {
        let mut cursor = Self { rest: line, at, scope, factors: 0 };
        cursor.take(0);
        cursor
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with(';')
    }

    /// From the start of `first` to the end of the last thing read.
    pub fn since(&self, first: Span) -> Span {
        first.to(self.at)
    }

    fn take(&mut self, bytes: usize) -> Span {
        let span = Span { end: self.at.start + bytes, ..self.at };
        let rest = self.rest[bytes..].trim_start();
        self.at = Span { start: self.at.start + self.rest.len() - rest.len(), ..span };
        self.rest = rest;
        span
    }

    fn word(&self) -> &'a str {
        self.rest.split(|character| !is_in_name(character)).next().unwrap_or_default()
    }

    pub fn eat(&mut self, symbol: char) -> bool {
        self.rest.starts_with(symbol).then(|| self.take(1)).is_some()
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        self.word().eq_ignore_ascii_case(word).then(|| self.take(word.len())).is_some()
    }

    pub fn expected(&self, what: &str) -> Problem {
        if self.is_done() {
            let end = Span { start: self.at.end, ..self.at };
            return Problem::new(end, "the line ends too soon", format!("expected {what}"));
        }
        let found = &self.rest[..self.rest.ceil_char_boundary(self.word().len().max(1))];
        let hint = match found {
            "/" | "#" => format!("expected {what}; a comment starts with `;`"),
            "“" | "”" | "'" => format!("expected {what}; a file's name goes between plain \" marks"),
            "−" | "–" | "—" => format!("expected {what}; a minus is a plain `-`"),
            "\u{fffd}" => "save the file as UTF-8".into(),
            _ => format!("expected {what}"),
        };
        let shown = if found.starts_with(['\'', '"', '\\']) {
            found.into()
        } else {
            found.escape_debug().to_string()
        };
        Problem::new(
            Span { end: self.at.start + found.len(), ..self.at },
            format!("unexpected `{shown}`"),
            hint,
        )
    }

    pub fn expect(&mut self, symbol: char) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn finish(&self, or: &str) -> Parsed<()> {
        if self.is_done() { Ok(()) } else { Err(self.expected(&format!("{or}the end of the line"))) }
    }

    pub fn name(&mut self, what: &str) -> Parsed<Name> {
        let word = self.word();
        if word.is_empty() || self.is_at_number() {
            return Err(self.expected(what));
        }
        let span = self.take(word.len());
        if word.len() > MAX_NAME_BYTES {
            return Err(Problem::new(
                span,
                "the name is too long",
                format!("use at most {MAX_NAME_BYTES} letters"),
            ));
        }
        Ok(Name { text: if word.starts_with('.') { self.scope.clone() + word } else { word.into() }, span })
    }

    pub fn label(&mut self) -> Option<Name> {
        if !self.rest[self.word().len()..].trim_start().starts_with(':') {
            return None;
        }
        let mut ahead = self.clone();
        let name = ahead.name("a label").ok()?;
        ahead.eat(':');
        if !self.rest.starts_with('.') {
            ahead.scope = name.text.clone();
        }
        *self = ahead;
        Some(name)
    }

    pub fn quoted(&mut self) -> Parsed<(&'a str, Span)> {
        let inside = self.rest.strip_prefix('"').and_then(|rest| rest.split_once('"'));
        let (inside, _) =
            inside.ok_or_else(|| self.expected("a file's name, as in `include \"std.asm\"`"))?;
        Ok((inside, self.take(inside.len() + 2)))
    }

    pub fn argument(&mut self) -> Parsed<Argument> {
        let start = self.at;
        let is_element = self.rest[self.word().len()..].trim_start().starts_with('[');
        if !is_element {
            return self.sum().map(|sum| Argument { span: sum.span, form: Form::Plain(sum) });
        }
        let array = if self.word().is_empty() { None } else { Some(self.name("a variable")?) };
        self.expect('[')?;
        let index = self.sum()?;
        self.expect(']')?;
        Ok(Argument { form: Form::Element { array, index }, span: self.since(start) })
    }

    pub fn sum(&mut self) -> Parsed<Sum> {
        let (start, mut terms) = (self.at, Vec::new());
        self.factors = 0;
        while terms.is_empty() || self.rest.starts_with(['+', '-']) {
            let mut sign = 1.0;
            while let Some(symbol) = ['+', '-'].into_iter().find(|&symbol| self.eat(symbol)) {
                sign = if symbol == '-' { -sign } else { sign };
            }
            let mut term = Term { sign, first: self.atom()?, rest: Vec::new() };
            while !self.rest.starts_with("//")
                && let Some(operator) = ['*', '/'].into_iter().find(|&symbol| self.eat(symbol))
            {
                term.sign = if self.eat('-') { -term.sign } else { term.sign };
                term.rest.push((operator, self.atom()?));
            }
            terms.push(term);
        }
        Ok(Sum { terms, span: self.since(start) })
    }

    fn is_at_number(&self) -> bool {
        self.rest.strip_prefix('.').unwrap_or(self.rest).starts_with(|first: char| first.is_ascii_digit())
    }

    fn atom(&mut self) -> Parsed<Atom> {
        self.factors += 1;
        if self.factors > MAX_FACTORS {
            return Err(self.expected(&format!("at most {MAX_FACTORS} numbers and names in an expression")));
        }
        if !self.is_at_number() {
            return self.name("a number or a name").map(Atom::Name);
        }
        let mut word = self.word();
        let hexadecimal = word.strip_prefix("0x").or(word.strip_prefix("0X"));
        if let Some(exponent) = self.rest[word.len()..].strip_prefix(['+', '-'])
            && word.ends_with(['e', 'E'])
            && hexadecimal.is_none()
        {
            word = &self.rest[..word.len() + 1 + exponent.bytes().take_while(u8::is_ascii_digit).count()];
        }
        let span = self.take(word.len());
        let number = match hexadecimal {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(f64::from),
            None => word.parse().ok(),
        };
        let problem = || {
            Problem::new(
                span,
                format!("`{word}` is not a number"),
                "write numbers like 12, 0.5, 1e-3 or 0x1f",
            )
        };
        number.map(Atom::Number).ok_or_else(problem)
    }
}
