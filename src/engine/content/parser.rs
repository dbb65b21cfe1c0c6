//! A recursive-descent parser from untrusted text to a [`RonNode`], within limits on depth and size.
//!
//! The syntax is RON without maps, characters or raw strings.

use std::sync::Arc;

use super::node::{RonNode, RonValue, SourceFile};
use super::{ContentError, EmbeddedFiles};

/// The deepest nesting of brackets. Both this parser and nanoserde recurse once for each level.
const MAX_DEPTH: usize = 48;
/// The most values in a file, which bounds its tree to a few megabytes.
const MAX_VALUES: usize = 100_000;
/// The most fields in one pair of brackets. Fields are found by linear search.
const MAX_FIELDS: usize = 200;
/// The longest name, number or quoted text. Errors quote tokens, and blueprints inherit copies of them.
const MAX_TOKEN_BYTES: usize = 512;

/// Parses text that holds exactly one value.
pub fn parse(file: &str, text: &str) -> Result<RonNode, ContentError> {
    parse_with_examples(file, text, &[])
}

/// Like [`parse`]. If the value has a misspelt field or variant, reading it may suggest a word from `examples`.
pub fn parse_with_examples(file: &str, text: &str, examples: EmbeddedFiles) -> Result<RonNode, ContentError> {
    let file = Arc::new(SourceFile { name: file.to_owned(), examples });
    let mut parser = RonParser { file, rest: text, line: 1, values: 0 };
    let node = parser.value(0)?;
    match parser.peek()? {
        None => Ok(node),
        Some(found) => Err(parser.error(format!("found {found:?} after the end of the value"))),
    }
}

#[derive(Clone)]
struct RonParser<'a> {
    file: Arc<SourceFile>,
    rest: &'a str,
    line: u32,
    values: usize,
}

impl<'a> RonParser<'a> {
    fn value(&mut self, depth: usize) -> Result<RonNode, ContentError> {
        if depth > MAX_DEPTH {
            return Err(self.error(format!("brackets are nested more than {MAX_DEPTH} deep")));
        }
        let first = self.peek()?;
        let line = self.line;
        self.values += 1;
        if self.values > MAX_VALUES {
            return Err(self.error(format!("the file holds more than {MAX_VALUES} values")));
        }
        let value = match first {
            Some('(') if self.fields_follow()? => RonValue::Fields(self.fields(depth)?),
            Some('(') => RonValue::Tuple(self.items(')', |parser| parser.value(depth + 1))?),
            Some('[') => RonValue::List(self.items(']', |parser| parser.value(depth + 1))?),
            Some('"') => RonValue::Text(self.text()?),
            Some('0'..='9' | '-' | '+' | '.') => self.number()?,
            Some(letter) if is_word_character(letter) => {
                let name = self.token(is_word_character)?.to_owned();
                let body = if self.peek()? == Some('(') { Some(Box::new(self.value(depth + 1)?)) } else { None };
                RonValue::Identifier(name, body)
            }
            found => return Err(self.expected("a value", found)),
        };
        Ok(RonNode { file: self.file.clone(), line, value })
    }

    /// Whether the bracket ahead opens `(name: value)` or `()`, not `(value, value)`.
    fn fields_follow(&self) -> Result<bool, ContentError> {
        let mut ahead = self.clone();
        ahead.take(1);
        if ahead.peek()? == Some(')') {
            return Ok(true);
        }
        ahead.take_while(is_word_character);
        Ok(ahead.peek()? == Some(':'))
    }

    fn fields(&mut self, depth: usize) -> Result<Vec<(String, RonNode)>, ContentError> {
        let mut seen = std::collections::BTreeSet::new();
        self.items(')', |parser| {
            let line = parser.line;
            let name = parser.token(is_word_character)?;
            match parser.peek()? {
                found if name.is_empty() => return Err(parser.expected("a field's name", found)),
                Some(':') => parser.take(1),
                _ if name.parse::<u64>().is_ok() => {
                    return Err(
                        parser.error(format!("expected a field's name, but found {name}; write fractions as 1.5"))
                    )
                }
                found => return Err(parser.expected(&format!("':' after `{name}`"), found)),
            };
            if !seen.insert(name) {
                return Err(parser.error(format!("the field `{name}` is given twice")));
            }
            if seen.len() > MAX_FIELDS {
                return Err(parser.error(format!("these brackets hold more than {MAX_FIELDS} fields")));
            }
            Ok((name.to_owned(), RonNode { line, ..parser.value(depth + 1)? }))
        })
    }

    /// Reads from an opening bracket to `close`, with commas between items and perhaps after the last.
    fn items<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Result<T, ContentError>,
    ) -> Result<Vec<T>, ContentError> {
        let opened_on = self.line;
        self.take(1);
        let mut items = Vec::new();
        loop {
            match self.peek()? {
                None => {
                    return Err(ContentError::at(
                        &self.file.name,
                        opened_on,
                        format!("this bracket has no closing {close:?}"),
                    ))
                }
                Some(found) if found == close => {
                    self.take(1);
                    return Ok(items);
                }
                Some(_) => items.push(item(self)?),
            }
            match self.peek()? {
                Some(',') => _ = self.take(1),
                Some(found) if found != close => return Err(self.expected(&format!("',' or {close:?}"), Some(found))),
                _ => {}
            }
        }
    }

    fn number(&mut self) -> Result<RonValue, ContentError> {
        let digits = self.token(|next| is_word_character(next) || "+-.".contains(next))?;
        if let Ok(integer) = digits.parse::<u64>() {
            return Ok(RonValue::Integer(integer));
        }
        match digits.parse::<f64>() {
            Ok(number) if (number as f32).is_finite() => Ok(RonValue::Float(number)),
            Ok(_) => Err(self.error(format!("the number {digits} is too large"))),
            Err(_) => Err(self.error(format!("`{digits}` is not a number"))),
        }
    }

    fn text(&mut self) -> Result<String, ContentError> {
        self.take(1);
        let mut text = String::new();
        loop {
            text.push_str(self.take_while(|next| !"\"\\\n".contains(next)));
            self.check_length(&text)?;
            let mut ahead = self.rest.chars();
            match (ahead.next(), ahead.next()) {
                (Some('"'), _) => {
                    self.take(1);
                    return Ok(text);
                }
                (Some('\\'), Some(escape)) => text.push(match escape {
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    '0' => '\0',
                    '"' | '\\' => escape,
                    _ => return Err(self.error(format!("{escape:?} cannot follow a backslash"))),
                }),
                _ => return Err(self.error("this text has no closing quote")),
            }
            self.take(2);
        }
    }

    /// Skips spaces and comments, and returns the next character without consuming it.
    fn peek(&mut self) -> Result<Option<char>, ContentError> {
        loop {
            self.take_while(char::is_whitespace);
            if self.rest.starts_with("//") {
                self.take_while(|next| next != '\n');
            } else if let Some(comment) = self.rest.strip_prefix("/*") {
                let length = comment.find("*/").ok_or_else(|| self.error("this comment has no closing */"))?;
                self.take(length + 4);
            } else {
                return Ok(self.rest.chars().next());
            }
        }
    }

    fn token(&mut self, wanted: impl Fn(char) -> bool) -> Result<&'a str, ContentError> {
        let token = self.take_while(wanted);
        self.check_length(token).map(|()| token)
    }

    fn check_length(&self, token: &str) -> Result<(), ContentError> {
        match token.len() {
            0..=MAX_TOKEN_BYTES => Ok(()),
            _ => Err(self.error(format!("a name, number or text may be {MAX_TOKEN_BYTES} bytes long at most"))),
        }
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|next| !wanted(next)).unwrap_or(self.rest.len()))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.matches('\n').count() as u32;
        self.rest = rest;
        taken
    }

    fn expected(&self, wanted: &str, found: Option<char>) -> ContentError {
        match found {
            Some(found @ ('“' | '”' | '„' | '«' | '‘' | '’' | '\'')) => {
                self.error(format!("expected {wanted}, but found {found}; text goes in straight double quotes"))
            }
            Some(found @ ('#' | ';')) => {
                self.error(format!("expected {wanted}, but found {found:?}; a comment begins with //"))
            }
            Some(found) => self.error(format!("expected {wanted}, but found {found:?}")),
            None => self.error(format!("expected {wanted}, but the file ends")),
        }
    }

    fn error(&self, cause: impl std::fmt::Display) -> ContentError {
        ContentError::at(&self.file.name, self.line, cause)
    }
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}
