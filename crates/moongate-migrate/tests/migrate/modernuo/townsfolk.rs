//! Shops, guildmasters and tamable creatures.

use moongate_migrate::modernuo::{Options, Part};
use moongate_templates::Offer;

use super::{after_uox, assert_has, body, convert, convert_part};
use crate::bench::Bench;

pub(super) const ITEMS: &str = "item = [
    { id = 'base_urn', item_id = 0x7001 },
    { id = 'copper_urn', base_id = 'base_urn', hue = 5 },
    { id = 'urn_aos', aliases = ['0x7001_aos'], base_id = 'base_urn' },
    { id = 'urn', aliases = ['0x7001'], base_id = 'base_urn' },
    { id = 'turned_urn', item_id = 0x7002 },
    { id = 'gilt_jar', item_id = 0x7003, hue = 5 },
    { id = 'blank_deed', item_id = 0x7004 },
    { id = 'kiln_deed', item_id = 0x7004 },
    { id = 'red_tile', item_id = 0x7010 },
    { id = 'blue_tile', item_id = 0x7011 },
]";
pub(super) const MOBILES: &str = "mobile = [
    { id = 'potter', one_of = ['m_potter', 'f_potter'] }, { id = 'm_potter', body = 1 }, { id = 'f_potter', body = 1 },
    { id = 'old_potter', body = 1 }, { id = 'mole', body = 1 }, { id = 'tame_mole', body = 1 }, { id = 'wild_mole', body = 1 },
    { id = 'horse', body = 1 }, { id = 'brownhorse', body = 1 }, { id = 'titan_mole', body = 1 },
]";
pub(super) const SHOPS: &str = r#"--- Projects/UOContent/Potter.cs
public class Potter : BaseVendor
{
    public override void InitSBInfo()
    {
        /* m_SBInfos.Add(new SBGone()); */
        switch (Utility.Random(2))
        {
            case 0: m_SBInfos.Add(new SBUrns()); break;
            case 1: { m_SBInfos.Add(new SBUrns()); m_SBInfos.Add(new SBTiles()); break; }
        }
        if (IsTokunoVendor) { m_SBInfos.Add(new SBFar()); }
    }
}
--- Projects/UOContent/Others.cs
public class OldPotter : Potter { }
public class Nobody : Potter { }
[Flippable(0x7001, 0x7002)]
public class Amphora : Item { public Amphora(int amount = 1) : base(0x7001, amount) { } }
public static class Wares { public static Type[] Tiles { get; } = { typeof(RedTile), typeof(BlueTile) }; }
--- Projects/UOContent/SB.cs
public class SBUrns : SBInfo
{
    public class InternalBuyInfo : List<GenericBuyInfo>
    {
        public InternalBuyInfo()
        {
            Add(new GenericBuyInfo(typeof(Amphora), 12, Utility.Random(5, 10), 0x7001, Utility.RandomDyedHue()));
            Add(new GenericBuyInfo(typeof(Jar), 3, 20, 0x7003, 0));
            Add(new GenericBuyInfo("deed to a kiln", typeof(KilnDeed), 900, 99999, 0x7004, 0x21));
            Add(new GenericBuyInfo("deed to a castle", typeof(CastleDeed), 90000, 20, 0x7004, 0));
            Add(new AnimalBuyInfo(1, typeof(Mole), 5, 10, 201, 0));
            if (Core.AOS) { Add(new GenericBuyInfo(typeof(Amphora), 1, 1, 0x7002, 0)); }
            Add(new GenericBuyInfo(typeof(Amphora), 13, 1, 0x7010, 0));
        }
    }
    public class InternalSellInfo : GenericSellInfo
    {
        public InternalSellInfo() { Add(typeof(Amphora), 6); }
    }
}
public class SBTiles : SBInfo
{
    public class InternalBuyInfo : List<GenericBuyInfo>
    {
        public InternalBuyInfo()
        {
            var types = Wares.Tiles;
            for (var i = 0; i < types.Length; ++i)
            {
                var price = 10 + i * 5;
                if (i == 1) { price--; }
                Add(new GenericBuyInfo(types[i], price, 20, 0x7010 + i, 0));
            }
        }
    }
    public class Endless { public Endless() { for (var i = 0; i >= 0; i = i * 1) { Add(typeof(RedTile), 1); } } }
}"#;

#[test]
fn a_vendors_lists_make_one_shop() {
    let bench = after_uox(SHOPS, ITEMS, MOBILES, "");
    assert_has(
        &convert(&bench),
        &[
            "Nobody: skipped, no mobile template",
            "SB.cs:8: Jar: skipped, no item template",
            "CastleDeed: skipped, no item template",
            "Mole: skipped, pets are not goods",
            "SB.cs:12: Amphora: skipped, it depends on the era or the vendor",
            "SBFar, which depends on the era or the vendor",
            "this list does not end",
        ],
    );
    let catalog = bench.catalog();
    let shop = catalog.shop_of("f_potter").unwrap();
    let lines = |offers: &[Offer]| {
        Vec::from_iter(
            offers
                .iter()
                .map(|line| format!("{} {} x{}", line.item.id, line.price, line.amount)),
        )
    };
    assert_eq!(
        lines(shop.wares()),
        [
            "urn 12 x5",
            "kiln_deed 900 x60000",
            "urn 13 x1",
            "red_tile 10 x20",
            "blue_tile 14 x20"
        ]
    );
    assert_eq!(
        (shop.wares()[1].hue.0, shop.wares()[1].name.as_deref()),
        (0x21, Some("deed to a kiln"))
    );
    assert_eq!(
        lines(shop.wanted()),
        [
            "copper_urn 6 x1",
            "turned_urn 6 x1",
            "urn 6 x1",
            "urn_aos 6 x1"
        ]
    );
    assert_eq!(
        lines(catalog.shop_of("old_potter").unwrap().wares()),
        lines(shop.wares())
    );
}

#[test]
fn shops_and_taming_ask_for_uox3_first() {
    let bench = Bench::new(SHOPS);
    for part in [Part::Shops, Part::Taming] {
        let error = convert_part(&bench, part, &Options::default()).unwrap_err();
        assert_has(&error.to_string(), &["run `moongate-convert uox` first"]);
    }
    assert!(!bench.root().exists());
}

#[test]
fn a_guildmaster_comes_in_both_genders_with_skills_outfit_and_guild() {
    let bench = Bench::new(
        r#"--- Projects/UOContent/a.cs
public class FisherGuildmaster : BaseGuildmaster
{
    public FisherGuildmaster() : base("angler")
    {
        SetSkill(SkillName.Fishing, 80.0, 100.0);
        SetSkill(SkillName.Macing, 36);
    }
    public override NpcGuild NpcGuild => NpcGuild.FishermensGuild;
    public override VendorShoeType ShoeType => Utility.RandomBool() ? VendorShoeType.Boots : VendorShoeType.Sandals;
    public override void InitOutfit()
    {
        base.InitOutfit();
        AddItem(new Robe(Utility.RandomBlueHue()));
        if (Utility.RandomBool()) { AddItem(new Kryss()); } else { AddItem(new Dagger()); }
    }
}"#,
    );
    convert(&bench);
    let text = body(&bench, "templates/mobiles/modernuo/guildmasters.toml");
    assert_has(
        &text,
        &[
            "id = \"m_fisher_guildmaster\"",
            "title = \"the angler guildmistress\"\ngender = \"female\"",
            "npc_guild = \"fishermen\"",
            "fishing = \"1d21+79\"\nmace_fighting = 36",
            "items = [\"robe\"]\nhue = \"0x0515-0x054A\"",
            "items = [\"kryss\", \"dagger\"]",
            "items = [\"boots\", \"sandals\"]",
        ],
    );
    assert_eq!(
        bench
            .catalog()
            .npc_list("fisherguildmaster")
            .unwrap()
            .entries
            .len(),
        2
    );
}

#[test]
fn tamable_creatures_keep_their_skill_slots_and_food() {
    let source = "--- Projects/UOContent/a.cs
class Mole : BaseCreature
{
    public Mole() { Tamable = true; MinTameSkill = -6.9; ControlSlots = Core.SE ? 2 : 1; }
    public override FoodType FavoriteFood => FoodType.Eggs | FoodType.Gold | FoodType.GrainsAndHay;
}
class WildMole : Mole { public WildMole() => Tamable = false; }
class TitanMole : Mole { public TitanMole() { MinTameSkill = 150; } }
class Horse : BaseMount { public Horse() { Tamable = true; MinTameSkill = 29.1; } }
class Unheard : BaseCreature { public Unheard() { Tamable = true; } }
--- Projects/UOContent/b.cs
class TameMole : Mole { public TameMole() { ControlSlots = 1; } }";
    let bench = after_uox(source, "", MOBILES, "");
    assert_has(
        &convert(&bench),
        &[
            "a.cs:1: `ControlSlots` depends on the era",
            "TitanMole: skipped, `MinTameSkill` is not a number from -50 to 120",
            "Unheard: skipped, no mobile template",
            "FoodType.Gold",
        ],
    );
    let text = bench.text("data/taming.toml");
    assert_has(
        &text,
        &[
            "template = \"brownhorse\"\nmin_skill = 29.1\n\n",
            "template = \"mole\"\nmin_skill = -6.9\nslots = 2\nfood = [\"grain\", \"eggs\"]",
            "template = \"tame_mole\"\nmin_skill = -6.9\nfood",
        ],
    );
    assert!(!text.contains("wild_mole") && !text.contains("titan_mole"));
}
