//! An explanation drawn in text, which a terminal and a web page colour in their own ways.

/// Lines of toned text. A picture must be clear with no colour at all.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture {
    pub lines: Vec<Vec<Span>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub tone: Tone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Background that does not bear on the answer.
    Dim,
    /// The region that decides the answer.
    Focus,
    /// What must change, or what went wrong.
    Alert,
    Plain,
}

impl Picture {
    /// Starts a new line with plain text, which may be empty.
    pub fn line(&mut self, text: impl AsRef<str>) -> &mut Self {
        self.lines.push(Vec::new());
        self.push(Tone::Plain, text)
    }

    /// Continues the last line.
    pub fn push(&mut self, tone: Tone, text: impl AsRef<str>) -> &mut Self {
        let text = text.as_ref();
        if self.lines.is_empty() {
            self.lines.push(Vec::new());
        }
        let last = self.lines.len() - 1;
        match self.lines[last].last_mut() {
            Some(span) if span.tone == tone => span.text.push_str(text),
            _ if text.is_empty() => {}
            _ => self.lines[last].push(Span { text: text.to_owned(), tone }),
        }
        self
    }

    /// The picture without its tones.
    pub fn plain(&self) -> String {
        let mut text = String::new();
        for line in &self.lines {
            text.extend(line.iter().map(|span| span.text.as_str()));
            text.push('\n');
        }
        text
    }
}
