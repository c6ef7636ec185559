/// What a declaration asks of a key besides its type. Rules on a list or a table of free keys also
/// reach its elements.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub(crate) required: bool,
    pub(crate) lowest: Option<i64>,
    pub(crate) highest: Option<i64>,
    pub(crate) positive: bool,
    pub(crate) non_blank: bool,
    pub(crate) trimmed: bool,
    pub(crate) ascii: bool,
    pub(crate) script: bool,
    pub(crate) length: usize,
    pub(crate) non_empty: bool,
    pub(crate) one_or_more: bool,
    pub(crate) count: usize,
    pub(crate) numbered: bool,
    pub(crate) nested: bool,
    pub(crate) strict: bool,
    pub(crate) short: bool,
    pub(crate) idle: &'static [&'static str],
    pub(crate) inline: bool,
    pub(crate) hex: bool,
}

macro_rules! switches {
    ($($(#[$doc:meta])+ $name:ident,)+) => {$(
        $(#[$doc])+
        pub(crate) const fn $name(self) -> Self {
            Self { $name: true, ..self }
        }
    )+};
}

impl Rules {
    pub(crate) const NONE: Self = Self {
        required: false,
        lowest: None,
        highest: None,
        positive: false,
        non_blank: false,
        trimmed: false,
        ascii: false,
        script: false,
        length: 4096,
        non_empty: false,
        one_or_more: false,
        count: 500_000,
        numbered: false,
        nested: false,
        strict: false,
        short: false,
        idle: &[],
        inline: false,
        hex: false,
    };

    switches! {
        /// The key must be given.
        required,
        /// A number with a fraction must be above zero.
        positive,
        /// Text must hold more than white space.
        non_blank,
        /// Text loses its outer white space.
        trimmed,
        /// Text must be printable ASCII.
        ascii,
        /// Text must be a lower-case Lua name, or empty.
        script,
        /// A list must have an element.
        non_empty,
        /// A list of one element may be written as that element.
        one_or_more,
        /// An enum may also be written by number.
        numbered,
        /// A free value may be a list or a table.
        nested,
        /// An unknown key in the table is an error.
        strict,
        /// A table may be written as the text of its first key alone.
        short,
        /// Written as `{ .. }` or `[x, y, z]`, not under a header or as text.
        inline,
        /// Written in hexadecimal.
        hex,
    }

    /// A number, or every result of a roll, must lie within these.
    pub(crate) const fn range(self, lowest: i64, highest: i64) -> Self {
        Self {
            lowest: Some(lowest),
            highest: Some(highest),
            ..self
        }
    }

    pub(crate) const fn at_least(self, lowest: i64) -> Self {
        Self {
            lowest: Some(lowest),
            ..self
        }
    }

    /// The most characters in a text.
    pub(crate) const fn length(self, length: usize) -> Self {
        Self { length, ..self }
    }

    /// The most elements in a list, or keys in a table of free keys.
    pub(crate) const fn count(self, count: usize) -> Self {
        Self { count, ..self }
    }

    /// Text is the id of a template.
    pub(crate) const fn id(self) -> Self {
        self.non_blank().length(200)
    }

    /// Keys that the table recognises without acting on them. A declared key wins over this list.
    pub(crate) const fn idle(self, idle: &'static [&'static str]) -> Self {
        Self { idle, ..self }
    }

    /// `what`, followed by the declared bounds.
    pub(crate) fn bounded(&self, what: &str) -> String {
        match (self.lowest, self.highest) {
            (Some(lowest), Some(highest)) => format!("{what}, {lowest} to {highest}"),
            (Some(lowest), None) => format!("{what}, {lowest} or more"),
            _ => what.to_owned(),
        }
    }
}
