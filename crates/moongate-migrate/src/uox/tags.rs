//! The tags that UOX3 knows, to tell a typo from a tag that has no counterpart.

use moongate_content::closest;
use moongate_values::Skill;

use super::Era;
use super::dfn::Block;
use super::job::Job;

/// In the order of UOX3's skill numbers.
const SKILLS: &str = "alchemy anatomy animallore itemid armslore parrying begging blacksmithing \
    bowcraft peacemaking camping carpentry cartography cooking detectinghidden enticement \
    evaluatingintel healing fishing forensics herding hiding provocation inscription lockpicking \
    magery magicresistance tactics snooping musicianship poisoning archery spiritspeak stealing \
    tailoring taming tasteid tinkering tracking veterinary swordsmanship macefighting fencing \
    wrestling lumberjacking mining meditation stealth removetrap necromancy focus chivalry bushido \
    ninjitsu spellweaving imbuing mysticism throwing";

/// Tags of items and NPCs that take no value.
const FLAGS: &str = "backpack colormatchhair colourmatchhair dispellable hireling killbeard \
    killhair killpack newbie nohireling notrain runs shopkeeper";

const TEMPLATES: &str = "ac addmenuitem advobj ammo ammofx amount artifactrarity att awake \
    baserange carve cold color colorlist colour colourlist controlslots corpse creator \
    custominttag customstringtag damage damageable damageincrease decay def defbonus defensechance \
    dex dexadd dexterity dir direction disabled doorflag durabilityhpbonus dx dx2 dye dyeable \
    dyebeard dyehair elementresist emotecolor emotecolour equipitem erbonus event fame flag fleeat \
    fleeingspeed fleeingspeedmounted food fx1 fx2 fy1 fy2 fz1 get glow glowbc glowtype gold good \
    haircolor haircolour healthbonus healthleech healthregenbonus heat hidamage hitchance hp hpmax \
    id in in2 int intadd intelligence interval itemlist karma layer light lightning lodamage loot \
    lowerstatreq loyalty luck mana manabonus manaleech manamax manaregenbonus maxhp maxitems \
    maxloyalty maxrange maxuses more more0 more1 more2 morex morey morez movable name name2 \
    namelist npcai npcguild npclist npcwander offspell origin packitem pileable poisondamage \
    poisoned poisonstrength poly priv race rain rank reattackat resistcold resistfire \
    resistlightning resistpoison restock rshopitem runningspeed runningspeedmounted saycolor \
    saycolour script sectionid sellitem shopitem shoplist sk_made skill skin skinlist snow \
    spadelay spattack spawnobj spawnobjlist spd speed spells split splitchance st st2 stamina \
    staminabonus staminaleech staminamax staminaregenbonus stealable str stradd strength \
    swingspeedincrease tamedhunger tamedthirst tithing title topeace toprov totame type usesleft \
    value visible walkingspeed walkingspeedmounted weight weightmax willhunger willthirst wipe";

const SPAWNS: &str = "call defz eras excludearea forcespawn get instanceid isspawner item itemlist \
    maxitems maxnpcs maxtime mintime name npc npclist onlyoutside prefz validlandpos validwaterpos \
    world x1 x2 y1 y2";

const REGIONS: &str = "abweath appearance buyable chanceforbigore disabled dungeon escorts gate \
    good guarded guardlist guardnum guardowner housing instanceid magicdamage mark midilist \
    musiclist name orepref parentregion race randomvalue recall safezone script sellable spawn \
    teleport world x1 x2 y1 y2";

pub(super) fn stands_alone(tag: &str) -> bool {
    FLAGS.split(' ').any(|flag| flag == tag)
}

pub(super) fn skill_named(tag: &str) -> Option<Skill> {
    let (number, _) = (0..)
        .zip(SKILLS.split(' '))
        .find(|(_, name)| *name == tag)?;
    skill_numbered(number)
}

/// UOX3 has two skills the other way round from the client.
pub(super) fn skill_numbered(number: i32) -> Option<Skill> {
    match number {
        55 => Some(Skill::Imbuing),
        56 => Some(Skill::Mysticism),
        _ => Skill::from_number(number.try_into().ok()?),
    }
}

/// Counts the lines of a converted block that had no effect, and warns of those that have none in
/// UOX3 either.
pub(super) fn report_unused(job: &Job<'_>, row: &'static str, block: &Block) {
    let known: &[&str] = match row {
        super::items::ROW | super::mobiles::ROW => &[TEMPLATES, FLAGS, SKILLS],
        super::spawns::ROW => &[SPAWNS],
        super::regions::ROW => &[REGIONS],
        _ => &[],
    };
    let known = || known.iter().flat_map(|tags| tags.split(' '));
    for line in block.lines.iter().filter(|line| !line.is_used()) {
        if !block.is_skipped.get() {
            job.report(|report| report.dropped(row, &line.tag));
        }
        let is_known = Era::of_get(&line.tag).is_some() || known().any(|tag| tag == line.tag);
        if !is_known && known().next().is_some() {
            let meant = closest(&line.tag, known());
            let help = meant.map(|meant| format!("; did you mean `{meant}`?"));
            let (tag, help) = (&line.text, help.unwrap_or_default());
            job.warn(
                line,
                format_args!("UOX3 ignores the unknown tag `{tag}`{help}"),
            );
        }
    }
}
