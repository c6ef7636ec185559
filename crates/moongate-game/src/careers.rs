//! Classes, experience, levels and flags.

use moongate_templates::DEFAULT_CLASS;
use moongate_world::MobileId;

use crate::state::State;

impl State {
    /// The id of a mobile's class, which the catalog has.
    #[allow(dead_code)]
    pub(crate) fn class_of(&self, id: MobileId) -> &str {
        let own = match self.world.npc_template(id) {
            Some(template) => template.class.iter().flatten().next(),
            None => (self.world.mobile(id)).and_then(|it| it.career().class.as_ref()),
        };
        let own = own.filter(|class| self.catalog().class(class).is_some());
        own.map_or(DEFAULT_CLASS, String::as_str)
    }
}
