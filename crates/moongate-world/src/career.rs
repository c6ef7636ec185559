use std::collections::BTreeSet;

/// What a character has earned and done.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Career {
    /// Its level follows from this.
    pub experience: u64,
    /// The id of its class, unless that is the default. The catalog may no longer have it.
    pub class: Option<String>,
    pub flags: BTreeSet<String>,
    /// What each talking NPC has given it and gives only once, by the NPC's template id.
    pub rewards: BTreeSet<(String, Reward)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reward {
    Experience,
    /// The exchange of the dialogue entry with this name.
    Items(String),
}

impl Career {
    pub(crate) fn blank() -> &'static Self {
        static BLANK: Career = Career {
            experience: 0,
            class: None,
            flags: BTreeSet::new(),
            rewards: BTreeSet::new(),
        };
        &BLANK
    }
}
