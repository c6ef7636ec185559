use std::fmt;

/// A language that a document can be translated into.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `eng`
    #[default]
    English,
    /// `ita`
    Italian,
    /// `fre`
    French,
    /// `ger`
    German,
    /// `spa`
    Spanish,
    /// `por`
    Portuguese,
    /// `pol`
    Polish,
    /// `cze`
    Czech,
}

impl Language {
    /// Every language.
    pub const ALL: &[Self] = &[
        Self::English,
        Self::Italian,
        Self::French,
        Self::German,
        Self::Spanish,
        Self::Portuguese,
        Self::Polish,
        Self::Czech,
    ];

    /// The three letters that name the language in content files.
    pub const fn code(self) -> &'static str {
        match self {
            Self::English => "eng",
            Self::Italian => "ita",
            Self::French => "fre",
            Self::German => "ger",
            Self::Spanish => "spa",
            Self::Portuguese => "por",
            Self::Polish => "pol",
            Self::Czech => "cze",
        }
    }

    /// The language with this code, in any letter case.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL
            .iter()
            .copied()
            .find(|language| language.code().eq_ignore_ascii_case(code.trim()))
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.code())
    }
}
