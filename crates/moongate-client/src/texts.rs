//! Words that a real client takes from its own files.

use moongate_protocol::LiftRefusal;
use moongate_values::{Named, Skill};

/// The menu entry that trains the first skill; the others follow in their order.
const FIRST_TRAINING: u32 = 3_006_000;

/// A short text of our own for the clilocs that the server and its scripts send.
pub fn cliloc_text(cliloc: u32, arguments: &str) -> Option<String> {
    Some(match cliloc {
        1_042_971 | 1_070_722 => arguments.to_owned(),
        3_006_103 => "Buy".to_owned(),
        3_006_104 => "Sell".to_owned(),
        3_006_105 => "Open the bank box".to_owned(),
        3_006_107 => "Guard".to_owned(),
        3_006_108 => "Follow".to_owned(),
        3_006_111 => "Kill".to_owned(),
        3_006_112 => "Stop".to_owned(),
        3_006_113 => "Transfer".to_owned(),
        3_006_114 => "Stay".to_owned(),
        3_006_118 => "Release".to_owned(),
        3_006_126 => "Stable a pet".to_owned(),
        3_006_127 => "Claim all pets".to_owned(),
        _ => {
            let number = cliloc.checked_sub(FIRST_TRAINING)?.try_into().ok()?;
            format!(
                "Train {}",
                Skill::from_number(number)?.name().replace('_', " ")
            )
        }
    })
}

/// What a client says by itself when an item cannot be lifted.
pub fn refusal_words(refusal: LiftRefusal) -> Option<&'static str> {
    match refusal {
        LiftRefusal::CannotLift => Some("You cannot pick that up."),
        LiftRefusal::TooFar => Some("That is too far away."),
        LiftRefusal::OutOfSight => Some("That is out of sight."),
        LiftRefusal::NotYours => Some("That is not yours."),
        LiftRefusal::AlreadyHolding => Some("You are already holding an item."),
        LiftRefusal::Silent => None,
    }
}
