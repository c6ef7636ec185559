//! The client's built-in questions: prompts, the hue picker and context menus. A reply counts once,
//! and only for the question that was put last.

use moongate_protocol::{
    ContextMenu, ContextMenuReply, HuePicker, HueReply, MenuEntry, MenuFlags, Prompt, PromptReply,
};
use moongate_script::Callback;
use moongate_values::{Graphic, Serial};
use moongate_world::{ItemId, Items, MobileId, Spot};

use crate::scripting::item_hooks::{MenuItem, ON_CONTEXT_MENU, ON_CONTEXT_MENU_SELECT};
use crate::speech::{is_dye, one_line};
use crate::state::State;

const MAX_ANSWER_CHARACTERS: usize = 256;
const MAX_MENU_ENTRIES: usize = 20;
const DEFAULT_MENU_RANGE: u16 = 18;

#[derive(Default)]
pub(crate) struct Dialogs {
    last_id: u32,
    prompt: Option<(u32, Callback)>,
    hue_picker: Option<(u32, Callback)>,
    menu: Option<(Serial, Vec<MenuItem>)>,
}

impl Dialogs {
    /// Never 0, to which ClassicUO sends no reply.
    fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        self.last_id
    }
}

impl State {
    pub(crate) fn ask_prompt(&mut self, player: MobileId, callback: Callback) {
        self.cancel_prompt(player);
        if let Some(dialogs) = self.dialogs(player) {
            let (serial, id) = (player.serial(), dialogs.next_id());
            dialogs.prompt = Some((id, callback));
            self.send(player, Prompt { serial, id });
        }
    }

    /// Returns whether the player had a prompt.
    pub(crate) fn cancel_prompt(&mut self, player: MobileId) -> bool {
        let Some((_, callback)) = self.dialogs(player).and_then(|it| it.prompt.take()) else {
            return false;
        };
        (self.queue).callback(callback, None::<String>, player.serial());
        true
    }

    pub(crate) fn answer_prompt(&mut self, player: MobileId, reply: PromptReply) {
        let dialogs = self.dialogs(player);
        if let Some((_, callback)) = dialogs.and_then(|it| it.prompt.take_if(|it| it.0 == reply.id))
        {
            let text = reply
                .text
                .map(|text| one_line(&text, MAX_ANSWER_CHARACTERS));
            self.queue.callback(callback, text, player.serial());
        }
    }

    pub(crate) fn open_hue_picker(
        &mut self,
        player: MobileId,
        graphic: Graphic,
        callback: Callback,
    ) {
        if let Some(dialogs) = self.dialogs(player) {
            let id = dialogs.next_id();
            dialogs.hue_picker = Some((id, callback));
            self.send(player, HuePicker { id, graphic });
        }
    }

    pub(crate) fn answer_hue_picker(&mut self, player: MobileId, reply: HueReply) {
        let picker = self.dialogs(player).map(|dialogs| &mut dialogs.hue_picker);
        if let Some((_, callback)) = picker.and_then(|it| it.take_if(|it| it.0 == reply.id)) {
            let hue = Some(reply.hue).filter(|hue| is_dye(*hue));
            self.queue.callback(callback, hue, player.serial());
        }
    }

    pub(crate) fn show_menu(&mut self, player: MobileId, serial: Serial) {
        if self.menu_spot(player, serial).is_none() || !self.may_act(player) {
            return;
        }
        let script = self.script_of_serial(serial).unwrap_or_default();
        let mut items = self.pet_menu(player, serial);
        self.queue.then(move |host| {
            let call = host.call(&script, &ON_CONTEXT_MENU, (serial, player.serial()), serial);
            items.extend(call.returned().flatten().unwrap_or_default());
            host.state().borrow_mut().send_menu(player, serial, items);
        });
    }

    pub(crate) fn choose_from_menu(&mut self, player: MobileId, reply: ContextMenuReply) {
        let menu = self.dialogs(player).and_then(|dialogs| dialogs.menu.take());
        if let Some((serial, items)) = menu.filter(|(serial, _)| *serial == reply.serial)
            && let Some(item) = items.get(usize::from(reply.index))
            && self.can_choose(player, serial, item)
            && !self.choose_order(player, serial, item)
            && let Some(script) = self.script_of_serial(serial)
        {
            let arguments = (serial, player.serial(), item.id.clone());
            (self.queue).hook(&script, &ON_CONTEXT_MENU_SELECT, arguments, serial);
        }
    }

    fn send_menu(&mut self, player: MobileId, serial: Serial, mut items: Vec<MenuItem>) {
        items.truncate(MAX_MENU_ENTRIES);
        let entries = items.iter().zip(0..).map(|(item, index)| MenuEntry {
            cliloc: item.cliloc,
            index,
            flags: match self.can_choose(player, serial, item) {
                true => MenuFlags::default(),
                false => MenuFlags::DISABLED,
            },
        });
        let entries = entries.collect();
        if let Some(dialogs) = self.dialogs(player).filter(|_| !items.is_empty()) {
            dialogs.menu = Some((serial, items));
            self.send(player, ContextMenu { serial, entries });
        }
    }

    fn can_choose(&self, player: MobileId, serial: Serial, item: &MenuItem) -> bool {
        let spots = self.spot_of(player).zip(self.menu_spot(player, serial));
        let range = item.range.unwrap_or(DEFAULT_MENU_RANGE);
        item.enabled != Some(false)
            && spots.is_some_and(|(here, there)| here.is_within(range, there))
    }

    /// Where a thing is, if the player may have its menu. A ghost gets none from items.
    fn menu_spot(&self, player: MobileId, serial: Serial) -> Option<Spot> {
        if let Some(npc) = MobileId::from_serial(serial) {
            return self.spot_of(npc).filter(|_| self.sees_mobile(player, npc));
        }
        let id = ItemId::from_serial(serial).filter(|id| self.sees_item(player, *id))?;
        (self.spot_of_place(self.world.item(id)?.place)).filter(|_| !self.is_dead(player))
    }

    fn dialogs(&mut self, player: MobileId) -> Option<&mut Dialogs> {
        self.players.get_mut(&player).map(|it| &mut it.dialogs)
    }
}
