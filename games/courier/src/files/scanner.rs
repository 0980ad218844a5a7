//! Reads the Haskell notation of the judges' files, in which white space is free.

use std::str::FromStr;

use botyard_core::text;

use crate::board::Square;

pub struct Scanner<'a> {
    text: &'a str,
    offset: usize,
    first_line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self::at_line(text, 1)
    }

    pub fn at_line(text: &'a str, first_line: usize) -> Self {
        Self { text, offset: 0, first_line }
    }

    /// Where the next token begins.
    #[inline]
    pub fn here(&mut self) -> usize {
        self.offset = self.text.len() - self.text[self.offset..].trim_start().len();
        self.offset
    }

    pub fn error_at(&self, offset: usize, problem: impl std::fmt::Display) -> String {
        let before = &self.text[..offset];
        let line = self.first_line + before.matches('\n').count();
        let column = 1 + before.chars().rev().take_while(|&character| character != '\n').count();
        format!("line {line}, column {column}: {problem}")
    }

    pub fn expected(&mut self, wanted: &str) -> String {
        let offset = self.here();
        let found = match self.text[offset..].split_whitespace().next() {
            Some(word) => format!("`{}`", text::shorten(word, 20).escape_debug()),
            None => "the end".into(),
        };
        self.error_at(offset, format_args!("expected {wanted}, but found {found}"))
    }

    /// Takes the token, if it is next.
    #[inline]
    pub fn accept(&mut self, token: &str) -> bool {
        let offset = self.here();
        let is_next = self.text[offset..].starts_with(token);
        self.offset += if is_next { token.len() } else { 0 };
        is_next
    }

    #[inline]
    pub fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.accept(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    #[inline]
    pub fn number<T: FromStr>(&mut self, wanted: &str) -> Result<T, String> {
        let offset = self.here();
        let rest = &self.text[offset..];
        let length = rest.bytes().take_while(|byte| byte.is_ascii_digit() || *byte == b'-').count();
        let number = rest[..length].parse().map_err(|_| self.expected(wanted))?;
        self.offset += length;
        Ok(number)
    }

    /// A constructor's name.
    pub fn word(&mut self, wanted: &str) -> Result<&'a str, String> {
        let offset = self.here();
        self.offset += self.text[offset..].bytes().take_while(u8::is_ascii_alphabetic).count();
        if self.offset > offset { Ok(&self.text[offset..self.offset]) } else { Err(self.expected(wanted)) }
    }

    /// What stands between quotes, with its escapes as they are.
    pub fn quoted(&mut self) -> Result<&'a str, String> {
        self.expect("\"")?;
        let (rest, mut is_escaped) = (&self.text[self.offset..], false);
        let length = rest.bytes().position(|byte| {
            let closes = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            closes
        });
        let length = length.ok_or_else(|| self.error_at(self.offset - 1, "this quote is never closed"))?;
        self.offset += length + 1;
        Ok(&rest[..length])
    }

    /// Goes on to the comma or bracket that ends a list's item.
    pub fn skip_rest_of_item(&mut self) -> Result<(), String> {
        let mut depth = 0usize;
        while let Some(next) = self.text[self.offset..].chars().next() {
            match next {
                '"' => {
                    self.quoted()?;
                    continue;
                }
                ',' | ')' | ']' | '}' if depth == 0 => break,
                '(' | '[' | '{' => depth += 1,
                ')' | ']' | '}' => depth -= 1,
                _ => {}
            }
            self.offset += next.len_utf8();
        }
        Ok(())
    }

    pub fn square(&mut self) -> Result<Square, String> {
        self.expect("(")?;
        let x = self.number("an x from 1 to 1000")?;
        self.expect(",")?;
        let y = self.number("a y from 1 to 1000")?;
        self.expect(")").map(|()| Square::new(x, y))
    }

    /// Calls `item` for each thing in `[a, b, c]`.
    pub fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<(), String>) -> Result<(), String> {
        self.expect("[")?;
        while !self.accept("]") {
            item(self)?;
            if !self.accept(",") {
                return if self.accept("]") { Ok(()) } else { Err(self.expected("`,` or `]`")) };
            }
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), String> {
        if self.here() == self.text.len() { Ok(()) } else { Err(self.expected("nothing more")) }
    }
}
