use super::{passes, steps};

const TWO: &str = "player = [{ name = 'Ann', level = 'game_master' }, { name = 'Bob' }]\n";

#[test]
fn speech_carries_as_far_as_it_does_and_no_one_hears_their_own() {
    passes(&format!(
        "{TWO}{}",
        steps(
            "
        as = 'Bob', walk = '3 south', expect.at = '3 south'
        say = 'Good  day', expect_not.heard = 'good day'
        as = 'Bob', expect.heard = 'ann: GOOD day'
        whisper = 'psst'
        as = 'Bob', expect_not.heard = ['psst', 'good day']
        as = 'Bob', go = '14 south'
        yell = 'Ahoy'
        as = 'Bob', expect.heard = 'Ahoy'
    "
        )
    ));
}

#[test]
fn players_walk_to_places_and_things_and_are_stopped_by_walls() {
    passes(&steps(
        "
        walk = '2 north 1 south-east', expect.at = '(1497, 1627)'
        walk = '(1494, 1630, 0)', expect.at = '3 west 3 south'
        spawn = 'beggar', at = '5 north', expect.sees = 'beggar', expect_not.at = 'beggar'
        walk = 'beggar', expect.at = '4 north'
        say = 'hail', expect.heard = 'Tam: Alms?'
        walk = 'Britain', expect.at = '(1496, 1628)'
        walk = '12 east', expect = { refused = true, at = '9 east' }
        go = 'Yew', expect = { at = 'Yew', around.beggar = 0 }
        go = 'beggar', expect.around.beggar = 1
        go = '(100, 100)', map = 'felucca', expect = { map = 'felucca', at = '(100, 100, 0)' }
    ",
    ));
}

#[test]
fn items_are_moved_as_a_client_moves_them() {
    passes(&steps("
        add = 'wooden_box', at = '1 west', name = 'box'
        add = 'bag', into = 'box'
        put = 'gold_coin', amount = 300, into = 'box', expect = { has.gold_coin = 700, holds.box.gold_coin = 300 }
        add = 'apple', amount = 4, into = 'bag', expect.has.any_fruit = 0
        take = 'apple', amount = 3, from = 'box', expect = { has.any_fruit = '1-3', holds.box.apple = 1 }
        drop = 'apple', at = '1 north', expect = { around.apple = 3, holds.backpack.apple = 0 }
        drop = 'dagger', at = '5 north', expect = { refused = true, has.dagger = 1 }
        unequip = 'longsword', expect_not.wears = 'longsword'
        equip = 'dagger', expect = { wears = 'dagger', refused = false, tooltip.dagger = 'Damage' }
        equip = 'longsword', expect.refused = true
        walk = '4 east'
        take = 'apple', expect = { refused = true, heard = 'too far' }
        add = 'supply_crate', at = '1 north', expect.holds.bank.gold_coin = 0
        spawn = 'beggar'
        give = 'bread_loaf', to = 'beggar', expect.refused = true
    "));
}

#[test]
fn a_gump_is_answered_by_labels_and_keeps_what_is_left_alone() {
    passes(&format!("{TWO}{}", steps("
        say = '.gump example_form name=Ann has_horse=true', expect.gump = ['passage by ship', 'Ann']
        press = 'Choose a port', check = 'In a cabin', fill.Name = 'Anne'
        press = 'Vesper', expect.heard = 'sail to Vesper in a cabin, with a horse.', expect_not.open = 'gump'
        say = '.gump example_form name=Ann has_horse=true'
        press = 'port', uncheck = 3
        press = 'Britain', expect.heard = 'sail to Britain on deck.'
        say = '.gump example_list'
        press = 0, expect.heard = 'You stay ashore.'
    ")));
}

#[test]
fn cursors_prompts_menus_and_books_are_answered() {
    passes(&steps("
        add = 'dyes'
        add = 'dye_tub', name = 'tub'
        use = 'dyes', expect.open = 'cursor'
        target = 'tub', expect.open = 'hue_picker'
        pick_hue = 33, expect.lua = 'item.hue(named.tub) == 33'
        use = 'dyes'
        cancel = true, expect_not.open = 'cursor'
        add = 'bell'
        use = 'bell', expect = { open = 'prompt', heard = 'for whom' }
        answer = 'thee', expect.heard = 'It rings for thee'
        menu = 3006000, on = 'bell', expect.heard = 'Polished.'
        menu = 3006001, on = 'bell', expect.refused = true
        use = 'blank_book', expect.book = ['a book', 'Ann']
        add = 'welcome_letter', values.contact_name = 'Orm', name = 'second', expect.has.welcome_letter = 2
        use = 'second', expect.gump = 'letter to Orm'
    "));
}

#[test]
fn time_passes_and_the_shard_comes_back() {
    passes(&steps(
        "
        add = 'bell'
        use = 'bell'
        answer = 'later'
        wait = '59m', expect_not.heard = 'It rings'
        within = '2m', expect.heard = 'It rings for later'
        drop = 'bread_loaf'
        relog = true, expect = { heard = 'Welcome', sees = 'bread_loaf' }
        crash = true, expect = { has.bell = 1, sees = 'bread_loaf' }
        restart = true, away = '2d', expect.has.bell = 1
        within = '2h', expect_not.sees = 'bread_loaf'
    ",
    ));
}

#[test]
fn numbers_are_set_and_read_and_a_fight_is_fought() {
    passes(&steps("
        set = { strength = 90, hits = 85, skills.swordsmanship = 110.5 }
        expect = { status = { strength = 90, hits = '85-86', gold = '> 999' }, skills.swordsmanship = 110.5 }
        spawn = 'beggar', name = 'tam', expect_not.dead = ['tam', 'me']
        set.hits = 1, on = 'tam', expect.lua = 'mobile.stats(named.tam).hits == 1'
        attack = 'tam', within = '1m', expect.dead = ['tam', 'beggar']
        take = 'gold_coin', from = 'corpse', expect.has.gold_coin = 1007
        console = 'broadcast Hear ye', expect.heard = 'Hear ye'
        console = 'nonsense', expect.refused = true
        lua = 'mobile.message(me, [[from Lua]]) -- a comment', expect.heard = 'from Lua'
    "));
}

#[test]
fn every_number_of_the_status_window_can_be_expected() {
    use moongate_templates::content::{ExpectedStatus, Model};
    let keys = ExpectedStatus::keys();
    let lines: String = keys
        .iter()
        .map(|key| format!("expect.status.{} = '>= 0'\n", key.name))
        .collect();
    passes(&steps(&lines));
}

#[test]
fn deals_go_through_the_vendors_windows() {
    passes(&steps(
        "
        spawn = 'town_weaponsmith', name = 'smith'
        buy = 'club', amount = 2, from = 'smith', expect.has = { club = 2, gold_coin = 968 }
        sell = 'club', to = 'smith', expect.has = { club = 1, gold_coin = 976 }
        buy = 'longsword', amount = 19, from = 'smith', expect.refused = true
        buy = 'apple', from = 'smith', expect.refused = true
        sell = 'candle', to = 'smith', expect.refused = true
        say = 'vendor buy', expect = { open = 'shop', prices = { dagger = 21, club = '> 10' } }
        buy = 'dagger', expect.has.dagger = 2, expect_not.open = 'shop'
        say = 'vendor sell', expect.prices.dagger = 10
        sell = 'dagger', expect.has.dagger = 1
        spawn = 'beggar'
        buy = 'dagger', from = 'beggar', expect.refused = true
    ",
    ));
}

#[test]
fn a_chase_takes_the_attacker_to_the_foe() {
    passes(&steps("
        spawn = 'beggar', at = '6 north'
        attack = 'beggar', within = '10m', chase = true, expect.dead = 'beggar', expect_not.at = '0 north'
    "));
}
