//! Locates the statistics lines on a screen, such as `LENGTH = 13`.

/// The maximum length of `StatisticsLine::text`.
const MAX_LINE_BYTES: usize = 200;

/// The lines that end the screens of the IOI tasks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum StatisticsKind {
    /// `MYSTERIOUS: G=61 W=707 ALL=768`
    Initial,
    /// `EXPLORED: P=8 C=47 M=6 O=685 B=17 L=5 ALL=768`
    Final,
    /// `LENGTH = 13`
    RouteLength,
}

pub struct StatisticsLine {
    /// The index among the searched lines.
    pub line_index: usize,
    /// The text of the line, starting at the title.
    pub text: String,
}

impl StatisticsKind {
    pub const ALL: [Self; 3] = [Self::Initial, Self::Final, Self::RouteLength];

    pub fn get_title(self) -> &'static str {
        match self {
            Self::Initial => "MYSTERIOUS",
            Self::Final => "EXPLORED",
            Self::RouteLength => "LENGTH",
        }
    }

    /// Returns the last line of this kind in `lines`, whether or not its values are correct.
    pub fn find_last_line(self, lines: &[String]) -> Option<StatisticsLine> {
        find_last_line(lines, self.get_title(), |prefix, suffix| match self {
            Self::Initial | Self::Final => suffix.starts_with(':') && suffix.contains("ALL="),
            Self::RouteLength => {
                let value = suffix.strip_prefix('=');
                value.is_some_and(|value| starts_with_digit(value.trim_prefix('-')))
                    && !prefix.trim_end().ends_with(char::is_alphabetic)
            }
        })
    }

    /// Returns the text of `line` up to the end of its last value, without spaces.
    pub fn extract_values(self, line: &StatisticsLine) -> String {
        let last_key = if self == Self::RouteLength { "LENGTH=" } else { "ALL=" };
        let text = line.text.replace(' ', "");
        let value_start = text.find(last_key).map_or(0, |index| index + last_key.len());
        let digit_count = text[value_start..].bytes().take_while(u8::is_ascii_digit).count();
        text[..value_start + digit_count].into()
    }
}

/// Returns the last occurrence of `title` in `lines` that satisfies `predicate`. `predicate`
/// receives the text before `title`, and the text after `title` with all spaces removed.
pub fn find_last_line(
    lines: &[String],
    title: &str,
    predicate: impl Fn(&str, &str) -> bool,
) -> Option<StatisticsLine> {
    for (line_index, line) in lines.iter().enumerate().rev() {
        for (start, _) in line.rmatch_indices(title) {
            let text = &line[start..line.floor_char_boundary(start + MAX_LINE_BYTES)];
            if predicate(&line[..start], &text[title.len()..].replace(' ', "")) {
                return Some(StatisticsLine { line_index, text: text.into() });
            }
        }
    }
    None
}

impl StatisticsLine {
    /// Returns whether `self.text` starts with the tokens of `expected`. Trailing text is allowed
    /// unless it extends the last number.
    pub fn matches_text(&self, expected: &str) -> bool {
        self.strip_tokens(expected)
            .is_some_and(|remainder| !starts_with_digit(remainder.trim_prefix(['.', ','])))
    }

    /// Returns `self.text` without the tokens of `prefix`, ignoring whitespace between tokens.
    pub fn strip_tokens(&self, prefix: &str) -> Option<&str> {
        let is_same_token = |previous: &u8, next: &u8| {
            previous.is_ascii_alphanumeric() && next.is_ascii_alphanumeric()
        };
        let mut remainder = self.text.as_str();
        for token in prefix.as_bytes().chunk_by(is_same_token) {
            remainder = remainder.trim_start().strip_prefix(str::from_utf8(token).ok()?.trim())?;
        }
        Some(remainder)
    }
}

pub fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|character: char| character.is_ascii_digit())
}
