//! The declarations. A key's type decides how it passes down `base_id`: an `Option` takes the
//! base's value when unset, a map merges key by key, a graphic of 0 takes the base's, and any other
//! type is the template's own.

mod areas;
mod books;
mod characters;
mod creatures;
mod dialogue;
mod game_settings;
mod items;
mod lint;
mod loot;
mod mobiles;
mod places;
mod regions;
mod scenarios;
mod settings;
mod shops;
mod spawns;
mod speech;

pub use areas::*;
pub use books::*;
pub use characters::*;
pub use creatures::*;
pub use dialogue::*;
pub use game_settings::*;
pub use items::*;
pub use lint::*;
pub use loot::*;
pub use mobiles::*;
pub use places::*;
pub use regions::*;
pub use scenarios::*;
pub use settings::*;
pub use shops::*;
pub use spawns::*;
pub use speech::*;
