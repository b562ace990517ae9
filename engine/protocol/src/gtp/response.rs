//! What a GTP engine answers: `=` or `?`, an id, some lines of text, and an empty line.

use std::fmt;

use crate::words::one_line;
use crate::{Error, Line};

/// The answer to one command. It displays up to, but without, the ending of its empty last line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// The command's id. Some engines repeat a stale one.
    pub id: Option<u64>,
    /// The answer, or why the command failed.
    pub result: Result<String, String>,
}

impl fmt::Display for Response {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mark, text) = match &self.result {
            Ok(text) => ('=', text),
            Err(text) => ('?', text),
        };
        let id = self.id.map(|id| id.to_string()).unwrap_or_default();
        let mut lines = text.lines().map(one_line);
        writeln!(f, "{mark}{id} {}", lines.next().unwrap_or_default())?;
        // An empty line would end the response early.
        lines.filter(|line| !line.trim().is_empty()).try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Gathers an engine's lines into responses, and passes over anything between them.
#[derive(Debug, Default)]
pub struct ResponseReader {
    open: Option<Response>,
}

impl ResponseReader {
    /// Takes the next line, and returns the response that it ends, if any.
    pub fn push(&mut self, line: &str) -> Result<Option<Response>, Error> {
        let Some(response) = &mut self.open else {
            self.open = read_first_line(line.trim());
            return Ok(None);
        };
        if line.trim().is_empty() {
            return Ok(self.open.take());
        }
        let (Ok(text) | Err(text)) = &mut response.result;
        if text.len() + line.len() > Line::LIMIT {
            self.open = None;
            return Err(Error::ResponseTooLong);
        }
        text.push('\n');
        text.push_str(line);
        Ok(None)
    }
}

pub(crate) fn read_first_line(line: &str) -> Option<Response> {
    let rest = line.strip_prefix(['=', '?'])?;
    let (id, text) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let text = text.trim().to_owned();
    let result = if line.starts_with('=') { Ok(text) } else { Err(text) };
    Some(Response { id: id.parse().ok(), result })
}
