//! What a block's `type`, which is a name of ModernUO's, stands for.

use moongate_values::Light::{self, Circle150, Circle225, Circle300, WestBig};

use super::Skip;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Plain,
    Door,
    /// With the shape of its light, where the block gives none.
    Light(Light),
    Teleporter,
    KeywordTeleporter,
    Clock,
    Fillable,
    Bookcase,
    PublicMoongate,
    /// With the way from its first half to its second.
    Ankh {
        east: u16,
        south: u16,
    },
    TrainingDummy,
    ArcheryButte,
    BulletinBoard,
}

/// Built of several graphics, though their names do not say so.
const ADDONS: [&str; 7] = [
    "cannon",
    "championskullplatform",
    "maabuscoffin",
    "rejuvinationankhnorth",
    "rejuvinationankhwest",
    "watervateast",
    "watervatsouth",
];

impl Kind {
    pub(crate) fn of(name: &str) -> Result<Self, Skip> {
        let lower = name.trim().to_ascii_lowercase();
        Ok(match lower.as_str() {
            "static" => Self::Plain,
            "teleporter" => Self::Teleporter,
            "keywordteleporter" => Self::KeywordTeleporter,
            "clock" => Self::Clock,
            "librarybookcase" => Self::Bookcase,
            "publicmoongate" => Self::PublicMoongate,
            "ankhnorth" => Self::Ankh { east: 1, south: 0 },
            "ankhwest" => Self::Ankh { east: 0, south: 1 },
            // These addons are a single graphic.
            "trainingdummy" | "trainingdummyeastaddon" | "trainingdummysouthaddon" => {
                Self::TrainingDummy
            }
            "archerybutte" | "archerybutteaddon" => Self::ArcheryButte,
            "bulletinboard" => Self::BulletinBoard,
            "markcontainer" => return Err(Skip::Unsupported),
            it if it.ends_with("spawner") || it.ends_with("teleporter") => {
                return Err(Skip::Unsupported);
            }
            it if it.ends_with("addon") || ADDONS.contains(&it) => return Err(Skip::Addon),
            it if it.starts_with("fillable") => Self::Fillable,
            it if is_door(name, it) => Self::Door,
            it => light_of(it).map_or(Self::Plain, Self::Light),
        })
    }

    pub(super) fn template(self) -> &'static str {
        match self {
            Self::Plain => "decoration",
            Self::Door => "decoration_door",
            Self::Light(_) => "decoration_light",
            Self::Teleporter => "decoration_teleporter",
            Self::KeywordTeleporter => "decoration_keyword_teleporter",
            Self::Clock => "decoration_clock",
            Self::Fillable | Self::Bookcase => "decoration_fillable",
            Self::PublicMoongate => "decoration_public_moongate",
            Self::Ankh { .. } => "decoration_ankh",
            Self::TrainingDummy => "decoration_training_dummy",
            Self::ArcheryButte => "decoration_archery_butte",
            Self::BulletinBoard => "bulletin_board",
        }
    }

    /// The templates of all kinds.
    pub(crate) fn templates() -> [&'static str; 12] {
        let kinds = [
            Self::Plain,
            Self::Door,
            Self::Light(Light::Circle300),
            Self::Teleporter,
            Self::KeywordTeleporter,
            Self::Clock,
            Self::Fillable,
            Self::PublicMoongate,
            Self::Ankh { east: 1, south: 0 },
            Self::TrainingDummy,
            Self::ArcheryButte,
            Self::BulletinBoard,
        ];
        kinds.map(Self::template)
    }

    pub(crate) fn is_teleporter(self) -> bool {
        matches!(self, Self::Teleporter | Self::KeywordTeleporter)
    }
}

/// Without its capital, the word must end the name: an `OutdoorBench` is no door.
fn is_door(name: &str, lower: &str) -> bool {
    let stem = lower.trim_end_matches(|it: char| it.is_ascii_digit());
    let is_named = |capitalised, word| name.contains(capitalised) || stem.ends_with(word);
    (is_named("Door", "door") || is_named("Gate", "gate")) && !lower.contains("moongate")
}

fn light_of(lower: &str) -> Option<Light> {
    Some(match lower {
        "candle" | "candlelarge" | "candlelong" | "candleshort" | "candleskull" | "honorcandle"
        | "heatingstand" | "paperlantern" | "roundpaperlantern" | "shojilantern" => Circle150,
        "brazier" | "candelabra" | "candelabrastand" => Circle225,
        "braziertall"
        | "lamppost1"
        | "lamppost2"
        | "lamppost3"
        | "lantern"
        | "hanginglantern"
        | "redhanginglantern"
        | "whitehanginglantern"
        | "torch" => Circle300,
        "wallsconce" | "walltorch" => WestBig,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::Kind;

    #[test]
    fn doors_are_told_by_a_word_of_their_name() {
        for name in [
            "MetalDoor2",
            "IronGateShort",
            "metaldoor2",
            " DARKWOODGATE ",
        ] {
            assert_eq!(Kind::of(name), Ok(Kind::Door), "{name}");
        }
        for name in ["OutdoorBench", "Moongate", "ConfirmationMoonGate"] {
            assert_eq!(Kind::of(name), Ok(Kind::Plain), "{name}");
        }
    }
}
