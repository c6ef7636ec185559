use crate::text::{Syntax, Text};
use crate::{BuiltIns, Field, RenderError, TextError};

/// The most UTF-16 units in a line of the message of the day: what one speech packet carries.
pub const MAX_MOTD_UNITS: usize = 32_742;

/// A line of the message of the day.
///
/// Only `${name}` expands, and only for the [`BuiltIns`]. Any other `$` is itself.
///
/// ```
/// use moongate_books::{BuiltIns, MotdLine};
///
/// let line = MotdLine::compile("${users_online} online, entry $5").expect("the line is sound");
/// assert_eq!(line.render(&BuiltIns::default())?, "0 online, entry $5");
/// # Ok::<(), moongate_books::RenderError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MotdLine(Text);

impl MotdLine {
    /// Checks `line`.
    ///
    /// # Errors
    ///
    /// Every mistake in it, each with the bytes that hold it.
    pub fn compile(line: &str) -> Result<Self, Vec<TextError>> {
        let is_known = |name: &str| BuiltIns::NAMES.contains(&name);
        Text::parse(line, Syntax::BracesOnly, MAX_MOTD_UNITS, is_known).map(Self)
    }

    /// The line with its variables filled in.
    ///
    /// # Errors
    ///
    /// A value holds a control character, or the line passes [`MAX_MOTD_UNITS`].
    pub fn render(&self, built_ins: &BuiltIns) -> Result<String, RenderError> {
        self.0.render(Field::Content, MAX_MOTD_UNITS, |name| {
            built_ins.written(name)
        })
    }
}
