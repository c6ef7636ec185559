//! A large root in the shape of a converted one: chains of bases, nested loot, dressed mobiles.

use std::path::Path;
use std::{fs, io};

const LOCATIONS_IN_A_BLOCK: usize = 5;

#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) items: usize,
    pub(super) mobiles: usize,
    pub(super) spawns: usize,
    pub(super) placements: usize,
    loots: usize,
    npc_lists: usize,
}

type Entry = fn(usize, Size) -> String;

impl Size {
    pub(super) const fn times(scale: usize) -> Self {
        Self {
            items: 10_000 * scale,
            mobiles: 1_000 * scale,
            spawns: 4_000 * scale,
            placements: 35_000 * scale,
            loots: 200 * scale,
            npc_lists: 100 * scale,
        }
    }
}

/// Adds the templates to the starter root in `root`, and gives how many bytes they take.
pub(super) fn generate(root: &Path, size: Size) -> io::Result<usize> {
    let blocks = size.placements / LOCATIONS_IN_A_BLOCK;
    let kinds: [(&str, usize, usize, Entry); 6] = [
        ("items", size.items, 100, item),
        ("loots", size.loots, 20, loot),
        ("mobiles", size.mobiles, 20, mobile),
        ("npc_lists", size.npc_lists, 50, npc_list),
        ("spawns/felucca", size.spawns, 100, spawn),
        ("decorations/britannia", blocks, 64, decoration),
    ];
    let mut bytes = 0;
    for (folder, count, in_a_file, entry) in kinds {
        let folder = root.join("templates").join(folder);
        fs::create_dir_all(&folder)?;
        for first in (0..count).step_by(in_a_file) {
            let numbers = first..count.min(first + in_a_file);
            let text: String = numbers.map(|number| entry(number, size) + "\n").collect();
            bytes += text.len();
            fs::write(folder.join(format!("generated_{first}.toml")), text)?;
        }
    }
    Ok(bytes)
}

/// A number below `count` that lies far from those of the neighbours of `number`.
const fn scatter(number: usize, count: usize) -> usize {
    number % count * 7919 % count
}

/// Of each ten, the first is a base and the others derive from it, up to three deep.
fn base_line(prefix: &str, number: usize) -> String {
    match number % 10 {
        0 => String::new(),
        place => format!("base_id = \"{prefix}_{}\"\n", number - place + place / 3),
    }
}

fn item(number: usize, _: Size) -> String {
    let more = match number % 10 {
        0 => "layer = \"shirt\"\nmovable = true\nstackable = false\ndecays = true\n",
        1..=3 => "weapon_type = \"sword\"\ndamage_min = 5\ndamage_max = 33\nspeed = 35\n",
        4..=6 => "hue = \"0x0455-0x0460\"\narmor_rating = 13\nmax_hits = 40\n",
        _ => "buy_price = 30\nsell_price = 15\n[item.tags]\nmaterial = \"iron\"\n",
    };
    format!(
        "[[item]]\nid = \"generated_item_{number}\"\n{}item_id = {:#06X}\n\
         name = \"a generated item {number}\"\nrarity = \"common\"\nweight = 2.5\n{more}",
        base_line("generated_item", number),
        0x1000 + number % 0x3000
    )
}

fn loot(number: usize, size: Size) -> String {
    let mut text = format!("[[loot]]\nid = \"generated_loot_{number}\"\n");
    for weight in 1..=10 {
        let item = scatter(number * 10 + weight, size.items);
        text += &format!(
            "[[loot.entries]]\nweight = {weight}\nitem_id = \"generated_item_{item}\"\n\
             amount = \"1-3\"\n"
        );
    }
    if !number.is_multiple_of(4) {
        let nested = number - 1;
        text += &format!("[[loot.entries]]\nloot_template_id = \"generated_loot_{nested}\"\n");
    }
    text
}

fn mobile(number: usize, size: Size) -> String {
    format!(
        "[[mobile]]\nid = \"generated_mobile_{number}\"\n{}name = \"a creature {number}\"\n\
         body = 0x11\nnotoriety = \"murderer\"\nstrength = \"1d25+95\"\ndexterity = \"1d25+80\"\n\
         intelligence = \"1d25+35\"\nhits = \"1d15+57\"\ndamage = \"3d3+2\"\narmor = 14\n\
         karma = -1500\nfame = 1500\ngold = \"1d50+49\"\nloot = [\"generated_loot_{}\"]\n\
         [mobile.resistances]\nfire = \"1d11+19\"\ncold = \"1d11+9\"\npoison = \"1d11+9\"\n\
         [mobile.skills]\ntactics = \"1d26+54\"\nwrestling = \"1d21+49\"\n\
         resisting_spells = \"1d26+49\"\n\
         [mobile.sounds]\nidle = 0x1B1\nattack = 0x1B2\nhurt = 0x1B3\ndeath = 0x1B4\n\
         [[mobile.equipment]]\nitems = [\"generated_item_{}\", \"generated_item_{}\"]\n",
        base_line("generated_mobile", number),
        scatter(number, size.loots),
        scatter(number * 2, size.items),
        scatter(number * 2 + 1, size.items),
    )
}

fn npc_list(number: usize, size: Size) -> String {
    let entries = (1..=10).map(|weight| {
        let mobile = scatter(number * 10 + weight, size.mobiles);
        format!("    {{ mobile_id = \"generated_mobile_{mobile}\", weight = {weight} }},\n")
    });
    let entries: String = entries.collect();
    format!("[[npc_list]]\nid = \"generated_list_{number}\"\nentries = [\n{entries}]\n")
}

fn spawn(number: usize, size: Size) -> String {
    let (x, y) = (scatter(number, 5000), scatter(number, 4000));
    format!(
        "[[spawn]]\nid = \"generated_spawn_{number}\"\nmap = \"felucca\"\n\
         name = \"Region {number}\"\nmobile_ids = [\"generated_mobile_{}\"]\n\
         npc_list_ids = [\"generated_list_{}\"]\nitem_ids = []\nmax = 4\nmin_minutes = 5\n\
         max_minutes = 10\ncall = 1\nexclude = []\nonly_outside = false\n\
         [[spawn.areas]]\nx1 = {x}\ny1 = {y}\nx2 = {}\ny2 = {}\n",
        scatter(number, size.mobiles),
        scatter(number, size.npc_lists),
        x + 20,
        y + 20
    )
}

fn decoration(number: usize, _: Size) -> String {
    let kind = match number % 4 {
        0 => "type = \"MetalDoor\"\nprops = { facing = \"west_cw\" }",
        1 => "type = \"Static\"\nprops = { hue = 0x0455 }",
        _ => "type = \"Static\"",
    };
    let (x, y) = (scatter(number, 5000), scatter(number, 4000));
    let locations = (0..LOCATIONS_IN_A_BLOCK).map(|step| format!("    [{}, {y}, 20],\n", x + step));
    format!(
        "[[decoration]]\ncomment = \"furniture\"\n{kind}\nitem_id = {:#06X}\nlocations = [\n{}]\n",
        0x0600 + number % 0x1000,
        locations.collect::<String>()
    )
}
