//! Shops: one for each vendor class, from the `SBInfo` classes that it lists.

mod stock;

use std::collections::{BTreeMap, BTreeSet};

use moongate_content::{Shop, ShopFile};

use super::csharp::{Class, Code, Trace, Value, When};
use super::items::Items;
use super::mobiles::Mobiles;
use super::reader::{Input, Reader};
use crate::{Error, file_name};
use stock::Stock;

const KIND: &str = "vendors";
const METHOD: &str = "InitSBInfo";

pub(super) fn read(input: &Input, reader: &mut Reader<'_>) -> Result<(), Error> {
    let code = reader.code(input)?;
    reader.guess_past_errors(&code, "SBInfo");
    let mobiles = Mobiles::new(reader);
    let own = code.mentioning(METHOD);
    let own = own.filter(|class| class.has_method(METHOD) && !lists_of(class, &code).is_empty());
    let mut classes = code.with_heirs(own);
    classes.sort_by_key(|class| !mobiles.has_own(&class.name));
    let (mut taken, mut used, mut vendors) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    for class in classes {
        let mut ids = mobiles.all_for(&class.name);
        let why = if ids.is_empty() {
            "no mobile template"
        } else {
            "another class has its template"
        };
        reader.lacks_templates |= ids.is_empty();
        ids.retain(|id| taken.insert(id.clone()));
        if ids.is_empty() {
            reader
                .report()
                .skipped(KIND, class.at.clone(), &class.name, why);
            continue;
        }
        let mut lists = Vec::new();
        for (list, when) in lists_of(class, &code) {
            if when == When::Depends {
                let list = format_args!("{list}, which depends on the era or the vendor");
                reader.report().dropped(KIND, list);
            } else if !lists.contains(&list) {
                used.insert(list.clone());
                lists.push(list);
            }
        }
        vendors.push((class, ids, lists));
    }
    let stock = stock::read(&code, &used, &Items::new(reader), reader.report());
    for (class, ids, lists) in vendors {
        let mut shop = shop(&lists, &stock);
        (shop.id, shop.vendors) = (file_name(&class.name), ids);
        if shop.buy.is_empty() && shop.sell.is_empty() {
            reader.lacks_templates = true;
            let why = "none of its goods converts";
            reader
                .report()
                .skipped(KIND, class.at.clone(), &class.name, why);
            continue;
        }
        reader
            .report()
            .converted(KIND, class.at.clone(), &class.name, &shop.id);
        let (path, mut file) = (format!("modernuo/{}.toml", shop.id), ShopFile::default());
        file.shop.push(shop);
        reader.add(&path, &class.at.file, file);
    }
    Ok(())
}

/// The `SBInfo` classes of a vendor.
fn lists_of(class: &Class, code: &Code) -> Vec<(String, When)> {
    let mut trace = Trace::new(code, code.lineage(class, "BaseVendor"));
    trace.call(METHOD);
    let mut lists = Vec::new();
    for call in trace.calls.iter().filter(|call| call.name == "Add") {
        for argument in call.arguments.iter().flat_map(Value::alternatives) {
            if let Value::New(list, _) = argument {
                lists.push((list.to_string(), call.when));
            }
        }
    }
    lists
}

/// The lines of `lists`, each once.
fn shop(lists: &[String], stock: &BTreeMap<String, Stock>) -> Shop {
    let (mut shop, mut offered, mut wanted) = (Shop::default(), BTreeSet::new(), BTreeSet::new());
    for stock in lists.iter().filter_map(|list| stock.get(list)) {
        let buy = stock
            .buy
            .iter()
            .filter(|line| offered.insert((&line.item, line.price, line.hue)));
        shop.buy.extend(buy.cloned());
        shop.sell.extend(
            stock
                .sell
                .iter()
                .filter(|line| wanted.insert(&line.item))
                .cloned(),
        );
    }
    shop
}
