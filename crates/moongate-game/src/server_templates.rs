//! The item templates that the server asks for by their ids.

use crate::decoration::Kind;
use crate::{bank, combat, death, gold};

/// Their ids. Those that the settings name are not among them.
pub fn server_templates() -> impl Iterator<Item = &'static str> {
    let own = [
        bank::BOX_TEMPLATE,
        combat::BLOOD_TEMPLATE,
        death::CORPSE_TEMPLATE,
        death::ROBE_TEMPLATE,
        death::SHROUD_TEMPLATE,
        gold::CHECK_TEMPLATE,
    ];
    own.into_iter().chain(Kind::templates())
}
