//! What scripts can subscribe to with `events.on`.

use moongate_protocol::SpeechKind;
use moongate_script::{Api, Enum, Event, script_class};
use moongate_values::{Gender, MapId, Point3, Race, Serial};
use moongate_world::{Mobile, MobileId};

use crate::state::State;

const CREATED: Event<CharacterCreated> = Event::new(
    "character_created",
    "A player made a character, which is about to enter the world.",
);
const DELETED: Event<CharacterDeleted> = Event::new(
    "character_deletion_requested",
    "A player deleted a character.",
);
pub(crate) const ENTERED_WORLD: Event<CharacterPresence> = Event::new(
    "character_entered_world",
    "A character came into the world.",
);
pub(crate) const LEFT_WORLD: Event<CharacterPresence> = Event::new(
    "character_left_world",
    "A character left the world. Its props and items can still be changed.",
);
pub(crate) const SCORES_CHOSEN: Event<CharacterPresence> = Event::new(
    "character_scores_chosen",
    "A new character's player finished the gump for scores, and it has its starting kit.",
);
const REGION_CHANGED: Event<PlayerRegionChanged> = Event::new(
    "player_region_changed",
    "A player came into a region with a name, or left one: by a step, a teleport, entering the world or a reload.",
);
const SAID: Event<PlayerSay> =
    Event::new("player_say", "A player said something that was no command.");

script_class! {
    /// A new character.
    struct CharacterCreated {
        /// The character.
        serial: Serial,
        /// The number of its account.
        account_id: u32,
        /// Its name.
        name: String,
        /// Its race.
        race: Enum<Race>,
        /// Its gender.
        gender: Enum<Gender>,
        /// The map that it starts on.
        map: Enum<MapId>,
        /// Tiles east.
        x: u16,
        /// Tiles south.
        y: u16,
        /// The height.
        z: i8,
    }
}

script_class! {
    /// A deleted character.
    struct CharacterDeleted {
        /// The character.
        serial: Serial,
        /// The number of its account.
        account_id: u32,
        /// Its name.
        name: String,
    }
}

script_class! {
    /// A character that came or went.
    pub(crate) struct CharacterPresence {
        /// The character.
        serial: Serial,
        /// The number of its account.
        account_id: u32,
        /// Its name.
        name: String,
        /// Its map.
        map: Enum<MapId>,
        /// Tiles east.
        x: u16,
        /// Tiles south.
        y: u16,
        /// The height.
        z: i8,
    }
}

script_class! {
    /// A player in another region.
    struct PlayerRegionChanged {
        /// The character.
        serial: Serial,
        /// Its name.
        name: String,
        /// The region that it was in.
        previous: Option<String>,
        /// The region that it is in.
        current: Option<String>,
        /// Its map.
        map: Enum<MapId>,
        /// Tiles east.
        x: u16,
        /// Tiles south.
        y: u16,
        /// The height.
        z: i8,
    }
}

script_class! {
    /// What a player said.
    struct PlayerSay {
        /// The speaker.
        serial: Serial,
        /// The speaker's name.
        name: String,
        /// The words.
        text: String,
        /// A `SpeechType`.
        r#type: u8,
    }
}

pub(super) fn declare(api: &mut Api<State>) {
    api.event(&CREATED);
    api.event(&DELETED);
    api.event(&ENTERED_WORLD);
    api.event(&LEFT_WORLD);
    api.event(&SCORES_CHOSEN);
    api.event(&REGION_CHANGED);
    api.event(&SAID);
}

impl State {
    pub(crate) fn announce_creation(&self, id: MobileId) {
        let Some((mobile, account_id)) = self.character_and_account(id) else {
            return;
        };
        let Point3 { x, y, z } = mobile.spot().point;
        let fields = CharacterCreated {
            serial: id.serial(),
            account_id,
            name: mobile.name.clone(),
            race: Enum(mobile.race.unwrap_or(Race::Human)),
            gender: Enum(mobile.gender),
            map: Enum(mobile.spot().map),
            x,
            y,
            z,
        };
        self.queue.event(&CREATED, fields, id.serial());
    }

    pub(crate) fn announce_deletion(&self, id: MobileId) {
        if let Some((mobile, account_id)) = self.character_and_account(id) {
            let (serial, name) = (id.serial(), mobile.name.clone());
            let fields = CharacterDeleted {
                serial,
                account_id,
                name,
            };
            self.queue.event(&DELETED, fields, serial);
        }
    }

    pub(crate) fn announce_presence(&self, event: &Event<CharacterPresence>, id: MobileId) {
        let Some((mobile, account_id)) = self.character_and_account(id) else {
            return;
        };
        let Point3 { x, y, z } = mobile.spot().point;
        let fields = CharacterPresence {
            serial: id.serial(),
            account_id,
            name: mobile.name.clone(),
            map: Enum(mobile.spot().map),
            x,
            y,
            z,
        };
        self.queue.event(event, fields, id.serial());
    }

    pub(crate) fn announce_region(
        &self,
        id: MobileId,
        previous: Option<String>,
        current: Option<String>,
    ) {
        let Some(mobile) = self.world.mobile(id) else {
            return;
        };
        let Point3 { x, y, z } = mobile.spot().point;
        let fields = PlayerRegionChanged {
            serial: id.serial(),
            name: mobile.name.clone(),
            previous,
            current,
            map: Enum(mobile.spot().map),
            x,
            y,
            z,
        };
        self.queue.event(&REGION_CHANGED, fields, id.serial());
    }

    pub(crate) fn announce_speech(&self, id: MobileId, text: &str, kind: SpeechKind) {
        if let Some(mobile) = self.world.mobile(id) {
            let fields = PlayerSay {
                serial: id.serial(),
                name: mobile.name.clone(),
                text: text.to_owned(),
                r#type: kind as u8,
            };
            self.queue.event(&SAID, fields, id.serial());
        }
    }

    fn character_and_account(&self, id: MobileId) -> Option<(&Mobile, u32)> {
        let mobile = self.world.mobile(id)?;
        Some((mobile, mobile.character()?.account.0))
    }
}
