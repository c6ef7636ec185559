use crate::text::{Syntax, Text};
use crate::{BuiltIns, Field, RenderError, TextError};

/// The most UTF-16 units in a spoken line, with its variables filled in.
const MAX_UNITS: usize = 4096;
const SPEAKER: &str = "npc_name";

/// A line that an NPC speaks. It has the variables of a document, and `$npc_name`.
///
/// ```
/// use moongate_books::{BuiltIns, SpokenLine};
///
/// let line = SpokenLine::compile("They call me $npc_name.").expect("the line is sound");
/// assert_eq!(line.render(&BuiltIns::default(), "Orin")?, "They call me Orin.");
/// # Ok::<(), moongate_books::RenderError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpokenLine(Text);

impl SpokenLine {
    /// The variables that it has besides the [`BuiltIns`].
    pub const VARIABLES: &[&str] = &[SPEAKER];

    /// Checks `line`.
    ///
    /// # Errors
    ///
    /// Every mistake in it, each with the bytes that hold it.
    pub fn compile(line: &str) -> Result<Self, Vec<TextError>> {
        let is_known = |name: &str| name == SPEAKER || BuiltIns::NAMES.contains(&name);
        Text::parse(line, Syntax::Document, MAX_UNITS, is_known).map(Self)
    }

    /// The line with its variables filled in.
    ///
    /// # Errors
    ///
    /// A built-in value holds a control character, or the line passes 4,096 UTF-16 units.
    pub fn render(&self, built_ins: &BuiltIns, npc_name: &str) -> Result<String, RenderError> {
        self.0.render(Field::Content, MAX_UNITS, |name| match name {
            SPEAKER => Ok(npc_name.to_owned().into()),
            name => built_ins.written(name),
        })
    }
}
