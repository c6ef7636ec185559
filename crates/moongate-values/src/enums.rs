mod area;
mod item;
mod mobile;
mod place;
mod skill;

pub use area::*;
pub use item::*;
pub use mobile::*;
pub use place::*;
pub use skill::*;
