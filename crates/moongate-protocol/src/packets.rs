//! The packets, one module for each subject. Ids and lengths stand in the two tables.

mod boards;
mod books;
mod characters;
mod dialogs;
mod effects;
mod gumps;
mod items;
mod login;
mod mobiles;
mod movement;
mod session;
mod skills;
mod speech;
mod status;
mod surroundings;
mod targeting;
mod tooltips;
mod trade;

pub use boards::*;
pub use books::*;
pub use characters::*;
pub use dialogs::*;
pub use effects::*;
pub use gumps::*;
pub use items::*;
pub use login::*;
pub use mobiles::*;
pub use movement::*;
pub use session::*;
pub use skills::*;
pub use speech::*;
pub use status::*;
pub use surroundings::*;
pub use targeting::*;
pub use tooltips::*;
pub use trade::*;
