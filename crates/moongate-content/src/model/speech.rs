use crate::declare::model;

model! {
    /// `data/keywords.toml`: what the server listens for in speech in which the client found no keyword.
    pub struct KeywordFile {
        /// One meaning, and the ways to say it.
        keyword: Vec<Keyword>, count(256);
    }

    /// A `[[keyword]]`.
    pub struct Keyword {
        /// The number that scripts get, as in the client's `speech.mul` and `SpeechKeywordType`.
        id: u16, required(), range(0, 4095);
        /// Whole words in a row, found anywhere in a line and in any letter case.
        phrases: Vec<String>, required(), non_empty(), non_blank(), count(32), length(100);
    }
}
