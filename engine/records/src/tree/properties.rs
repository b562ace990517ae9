//! A node's properties, packed into one string so that they take about the space they had in the
//! file.

/// A property that is not yet in a node: a name of capital letters, and one or more values.
#[derive(Debug)]
pub struct Property {
    pub name: String,
    pub values: Vec<Value>,
}

#[derive(Debug)]
pub struct Value {
    /// Without SGF's escapes.
    pub text: String,
    /// The value as the file had it, if it escaped a colon. An unescaped colon may separate two
    /// parts.
    pub spelling: Option<String>,
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self { text, spelling: None }
    }
}

/// What properties are made of, in the order in which SGF writes them.
pub enum Piece<'a> {
    Name(&'a str),
    Value { text: &'a str, spelling: Option<&'a str> },
}

/// No text holds this, so it can end each name, value and spelling.
const END: char = '\0';
const VALUE: char = '[';
const SPELLING: char = ']';

/// Sorted by name, and each name once. Its values follow it, each before any spelling that it has.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties(Box<str>);

impl Properties {
    /// The values of a name that comes twice are put together, and comments are joined.
    pub fn extend(&mut self, added: Vec<Property>) {
        let mut properties = self.unpack();
        properties.extend(added);
        properties.sort_by(|a, b| a.name.cmp(&b.name));
        let mut packed = String::new();
        for same_name in properties.chunk_by(|a, b| a.name == b.name) {
            let name = &same_name[0].name;
            let values = same_name.iter().flat_map(|property| &property.values);
            if name == "C" {
                let comments: Vec<_> = values.map(|value| value.text.as_str()).collect();
                pack(name, [&comments.join("\n").into()], &mut packed);
            } else {
                pack(name, values, &mut packed);
            }
        }
        self.0 = packed.into();
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut parts = self.0.split_terminator(END).peekable();
        std::iter::from_fn(move || {
            let part = parts.next()?;
            let Some(text) = part.strip_prefix(VALUE) else { return Some(Piece::Name(part)) };
            let spelling = parts.next_if(|next| next.starts_with(SPELLING));
            Some(Piece::Value { text, spelling: spelling.map(|part| &part[1..]) })
        })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.split_terminator(END).filter(|part| is_name(part))
    }

    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        let parts = self.0[self.span(name)].split_terminator(END);
        parts.filter_map(|part| part.strip_prefix(VALUE))
    }

    /// Replaces a property's values. With none, the property goes.
    pub fn set(&mut self, name: &str, values: impl IntoIterator<Item = String>) {
        let values: Vec<_> = values.into_iter().map(Value::from).collect();
        let span = self.span(name);
        let mut packed = self.0[..span.start].to_owned();
        if !values.is_empty() {
            pack(name, &values, &mut packed);
        }
        self.0 = (packed + &self.0[span.end..]).into();
    }

    pub fn unpack(&self) -> Vec<Property> {
        let mut properties = Vec::new();
        for piece in self.pieces() {
            match (piece, properties.last_mut()) {
                (Piece::Name(name), _) => {
                    properties.push(Property { name: name.to_owned(), values: Vec::new() });
                }
                (Piece::Value { text, spelling }, last) => {
                    let value = Value { text: text.into(), spelling: spelling.map(Into::into) };
                    last.expect("a name comes first").values.push(value);
                }
            }
        }
        properties
    }

    /// Where a property is, or else the empty place in which it would be.
    fn span(&self, name: &str) -> std::ops::Range<usize> {
        let (mut start, mut end) = (None, 0);
        for part in self.0.split_terminator(END) {
            if is_name(part) && part > name {
                break;
            }
            if is_name(part) && part == name {
                start = Some(end);
            }
            end += part.len() + 1;
        }
        start.unwrap_or(end)..end
    }
}

fn is_name(part: &str) -> bool {
    !part.starts_with([VALUE, SPELLING])
}

fn pack<'a>(name: &str, values: impl IntoIterator<Item = &'a Value>, packed: &mut String) {
    packed.push_str(name);
    packed.push(END);
    for Value { text, spelling } in values {
        let spelling = spelling.as_ref().map(|spelling| (SPELLING, spelling));
        for (marker, part) in [(VALUE, text)].into_iter().chain(spelling) {
            packed.push(marker);
            packed.push_str(part);
            packed.push(END);
        }
    }
}
