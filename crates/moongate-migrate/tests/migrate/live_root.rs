//! Fitting a conversion into a root that others write in.

use moongate_content::{ItemFile, Model};
use moongate_migrate::Conversion;

use crate::bench::Bench;

#[test]
fn a_second_run_changes_no_byte() {
    let bench = Bench::new("");
    let read = |_: &_| {
        let items = ItemFile::parse("[[item]]\nid = 'gold_coin'\nitem_id = 0x0EED\nname = 'ducat'");
        let mut conversion = Conversion::new("uox");
        conversion.add("templates/items/uox/a.toml", "a.dfn", items.value.unwrap());
        Ok(conversion)
    };
    bench.convert(false, read).unwrap();
    let coin = bench.catalog().item("gold_coin").unwrap().name.clone();
    assert_eq!(coin.as_deref(), Some("ducat"));
    assert!(bench.text("templates/items/uox/a.toml").contains("a.dfn"));
    let before = bench.snapshot();
    assert_eq!(bench.convert(false, read).unwrap().changes().count(), 0);
    assert!(before == bench.snapshot());
}
