//! Every function of the game's modules, called with things in every kind of place.

use moongate_scenario::ClientId;

use super::stage;
use crate::shard::{SECOND, START, Shard, at};

/// `try(name)` calls a function with each of `things` first, and each of `rests` after it.
const SCRIPT: &str = r#"
function names()
    local all = {}
    for _, module in ipairs { "item", "mobile", "world", "book", "board", "effect" } do
        for name in pairs(_G[module]) do all[#all + 1] = module .. "." .. name end
    end
    return table.concat(all, " ")
end
function try(action)
    local rests = {
        {}, { 0 }, { 1 }, { 0x0E75 }, { 65535, 65535, 65535 }, { 1497, 1628, 0 }, { 65535, 0, -128 },
        { 1496, 1628, 127, 32 }, { 65535, 65535, 127, 0, 0, -128 }, { "ruby", 65535 }, { "any_gem", 2 },
        { "", 0.001 }, { ("é"):rep(200) }, { bob, 0xFFFFFFFF, ("é"):rep(3000) }, { true },
        { { strength = 65535, hits = math.mininteger } },
    }
    for _, other in ipairs(things) do rests[#rests + 1] = { other } end
    for _, thing in ipairs(things) do
        timer.after(0.01, function()
            for _, rest in ipairs(rests) do pcall(action, thing, table.unpack(rest)) end
        end)
    end
end
"#;

/// Ann offers Bob a bag and has another on her cursor.
fn busy_stage() -> (Shard, [ClientId; 2]) {
    let (mut shard, ann) = stage(SCRIPT);
    let bob = shard.enter("Bob");
    let (offered, held) = (shard.give(ann, "bag"), shard.give(ann, "bag"));
    let inside = [offered, held].map(|bag| shard.add_into("arrow 9", bag));
    let (robe, lying) = (shard.give(bob, "robe"), shard.add("arrow 5", at(1, 0)));
    let chest = shard.add("bag", START);
    let partner = shard.serial(bob);
    shard.move_onto(ann, offered, partner);
    shard.play(ann, |client| client.lift(held));
    shard.lua(&format!(
        "bob = {partner} things = {{ item.container({offered}), {offered}, {held}, {}, {}, {robe}, {lying}, {chest}, mobile.backpack(ann), ann, bob, 1 }}",
        inside[0], inside[1]
    ));
    (shard, [ann, bob])
}

#[test]
fn no_call_damages_the_world_or_confuses_a_client() {
    let names = busy_stage().0.lua("names()");
    assert!(names.contains("item.move_into") && names.contains("effect.at"));
    let mut faults = Vec::new();
    for name in names.split(' ') {
        let (mut shard, players) = busy_stage();
        shard.lua(&format!("try({name})"));
        shard.advance(SECOND);
        let log = shard.script_log();
        assert!(!log.iter().any(|line| line.contains("budget")), "{log:?}");
        assert!(players.iter().all(|id| shard.is_connected(*id)), "{name}");
        let found = shard.inspect(moongate_world::World::verify);
        let warnings: Vec<_> = shard
            .clients()
            .flat_map(|it| it.view().warnings.clone())
            .collect();
        if !found.is_empty() || !warnings.is_empty() {
            faults.push(format!("{name}: {found:?} {warnings:?}"));
            std::mem::forget(shard);
            continue;
        }
        shard.commit_and_crash();
        shard.script_log();
    }
    assert_eq!(faults, [""; 0]);
}
