use moongate_templates::books::BuiltIns;
use moongate_templates::values::{Gender, Hue, Race, Skill};
use moongate_templates::{NameRefusal, book_values};

use crate::{catalog, rng};

#[test]
fn names_are_held_to_the_rules_and_the_banned_list() {
    let catalog = catalog("");
    for name in ["Al", "Ann O'Dea-Ray Jr", "Ann Jr.", "Lordan", "Sigmund"] {
        assert_eq!(catalog.check_name(&format!(" {name} ")), Ok(name));
    }
    for (name, refusal) in [
        ("A", NameRefusal::Length),
        ("Abcdefghijklmnopq", NameRefusal::Length),
        ("Zoë", NameRefusal::Character),
        ("R2", NameRefusal::Character),
        ("-Ann", NameRefusal::Separator),
        ("Ann. Lee", NameRefusal::Separator),
        ("Ann..", NameRefusal::Separator),
        ("gMan", NameRefusal::Banned("gm".into())),
        ("Dark-LORD", NameRefusal::Banned("lord".into())),
        ("A Town-Crier", NameRefusal::Banned("town crier".into())),
    ] {
        assert_eq!(catalog.check_name(name), Err(refusal), "{name}");
    }
}

#[test]
fn sets_come_by_best_skill_then_common_then_by_race_and_gender() {
    let sets = [
        "race = 'human'",
        "gender = 'male'",
        "common = true",
        "skill = 'alchemy'",
        "skill = 'anatomy'",
        "skill = 'magery'",
        "skill = 'tactics'",
        "skill = 'magery'\nrace = 'elf'",
        "gender = 'female'",
    ];
    let file = sets
        .map(|set| {
            format!("[[set]]\ncomment = '''{set} '''\n{set}\nitems = [{{ items = ['bow'] }}]\n")
        })
        .concat();
    let catalog = catalog(&format!("--- data/starting_items.toml\n{file}"));
    let given = |skills: &[(Skill, u16)]| -> Vec<&str> {
        let sets = catalog.starting_sets_for(skills.iter().copied(), Race::Human, Gender::Female);
        sets.iter().map(|set| set.comment.trim()).collect()
    };
    let tied = [
        (Skill::Tactics, 20),
        (Skill::Anatomy, 20),
        (Skill::Alchemy, 20),
        (Skill::Magery, 50),
    ];
    assert_eq!(given(&tied), [5, 3, 4, 2, 0, 8].map(|index| sets[index]));
    assert_eq!(
        given(&[(Skill::Alchemy, 0)]),
        [2, 0, 8].map(|index| sets[index])
    );
}

#[test]
fn a_starting_entry_gives_a_pile_or_copies_and_its_letter_renders() {
    let catalog = catalog(
        r#"
--- config/moongate.toml
ultima.localization.language = "ita"
--- templates/books/deep/letter.toml
title = "For $player_name"
content = "Ask $friend."
variables = ["friend"]
attachments = [{ item_template = "0x0eed_gold_coin", amount = 100, hue = 3 }]
translations.ita.content = "Chiedi a $friend."
--- data/starting_items.toml
[[set]]
common = true
items = [
    { items = ["gold_coin"], amount = 1000 },
    { items = ["readable_scroll"], amount = 2, hue = 7, book_template = "letter", book_values = { friend = 1.5 } },
]"#,
    );
    let (entries, mut rng) = (&catalog.starting_sets()[0].items, rng());
    let mut roll = |index: usize| -> Vec<_> {
        catalog
            .roll_starting_item(&entries[index], &mut rng)
            .iter()
            .map(|item| (item.amount, item.hue))
            .collect()
    };
    assert_eq!(
        (roll(0), roll(1)),
        (vec![(1000, Hue::NONE)], vec![(1, Hue(7)); 2])
    );

    let (letter, mut built_ins) = (catalog.book("letter").unwrap(), BuiltIns::default());
    built_ins.player_name = "Ann".into();
    let values = book_values(entries[1].book_values.as_ref().unwrap());
    let text = letter
        .document()
        .render(catalog.book_language(), &built_ins, &values)
        .unwrap();
    assert_eq!(
        (text.title.as_str(), text.content.as_str()),
        ("For Ann", "Chiedi a 1.5.")
    );
    let gift = &catalog.roll_attachment(&letter.attachments[0], &mut rng)[0];
    assert_eq!(
        (gift.template.id.as_str(), gift.amount, gift.hue),
        ("gold_coin", 100, Hue(3))
    );
    let motd: Vec<_> = catalog
        .motd()
        .iter()
        .map(|line| line.render(&built_ins).unwrap())
        .collect();
    assert_eq!(motd, ["Welcome, Ann."]);
}
