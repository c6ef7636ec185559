//! `[SHOPLIST name]`, and the vendors who keep each.

use std::collections::{BTreeMap, HashMap, HashSet};

use moongate_content::{Shop, ShopFile, ShopLine};

use super::dfn::Line;
use super::ids::{self, Ids, stem};
use super::items::Draft;
use super::job::Job;
use super::lists::Lists;
use super::mobiles::Mobiles;
use crate::Kind;

const ROW: &str = "shop lists";
const MAX_STOCK: u16 = 60_000;
const MAX_NAME: usize = 253;

struct Stock<'a> {
    job: &'a Job<'a>,
    lists: &'a Lists<'a>,
    /// The items with each `sectionid`, in lower case.
    sections: HashMap<String, Vec<(&'a str, &'a Draft<'a>)>>,
}

pub(super) fn convert(job: &Job<'_>, lists: &Lists<'_>, mobiles: &Mobiles<'_>) {
    let folder = lists.items.folder;
    if !job.writes(Kind::Shops) {
        let blocks = folder.of_kind("shoplist");
        return blocks.for_each(|block| job.skipped(ROW, block, "there is no --shops-destination"));
    }
    let (stock, mut taken) = (Stock::new(job, lists), Ids::default());
    let mut shops = BTreeMap::new();
    for block in folder.of_kind("shoplist") {
        let mut shop = stock.shop(&Vec::from_iter(&block.lines));
        (shop.id, shop.comment) = (taken.fresh(&stem(block.name())), ids::comment(block));
        job.converted(ROW, block, &shop.id);
        shops.insert(block.index, shop);
    }
    let list = |line: &Line| {
        let list = folder.find("shoplist", &line.use_up().value);
        if list.is_none() {
            job.missing(line, "shop list", &line.value);
        }
        list
    };
    let mut mixed = ShopFile::default();
    for (vendor, draft) in mobiles.all().filter(|(_, draft)| !draft.shop.is_empty()) {
        if let [only] = draft.shop[..]
            && only.tag == "shoplist"
        {
            if let Some(shop) = list(only).and_then(|block| shops.get_mut(&block.index)) {
                shop.vendors.push(vendor.to_owned());
            }
            continue;
        }
        let lines = draft.shop.iter().flat_map(|&line| match line.tag.as_str() {
            "shoplist" => list(line).into_iter().flat_map(|it| &it.lines).collect(),
            _ => vec![line],
        });
        let mut shop = stock.shop(&Vec::from_iter(lines));
        (shop.id, shop.vendors) = (taken.fresh(&format!("{vendor}_shop")), vec![vendor.into()]);
        mixed.shop.push(shop);
    }
    for (block, shop) in shops {
        let mut file = ShopFile::default();
        file.shop.push(shop);
        job.add_like(Kind::Shops, &folder.blocks[block], file);
    }
    let path = format!("{}uox/vendors.toml", Kind::Shops.place());
    job.add(&path, "NPCs with wares of their own", mixed);
}

impl<'a> Stock<'a> {
    fn new(job: &'a Job<'a>, lists: &'a Lists<'a>) -> Self {
        let mut sections = HashMap::<_, Vec<_>>::new();
        for (id, draft) in lists.items.all() {
            if let Some(section) = draft.section {
                let alike = sections.entry(section.to_lowercase()).or_default();
                alike.push((id, draft));
            }
        }
        Self {
            job,
            lists,
            sections,
        }
    }

    /// UOX3's `SELLITEM` is what the vendor sells, and so what players `buy`.
    fn shop(&self, lines: &[&Line]) -> Shop {
        let mut shop = Shop::default();
        for (index, line) in lines.iter().enumerate() {
            if !matches!(line.tag.as_str(), "sellitem" | "shopitem" | "rshopitem") {
                continue;
            }
            let Some(target) = self.lists.item(self.job, line, &line.value) else {
                continue;
            };
            let value = lines.get(index + 1).filter(|next| next.tag == "value");
            let price = value.map(|line| self.job.pair(line, &line.value).0.unsigned_abs());
            for item in self.lists.picks(target).items {
                match line.tag.as_str() {
                    "rshopitem" => shop.sell.extend(self.wanted(line, item, price)),
                    _ => shop.buy.extend(self.ware(line, item, price)),
                }
            }
        }
        for lines in [&mut shop.buy, &mut shop.sell] {
            let mut seen = HashSet::new();
            lines.retain(|line| seen.insert(line.item.clone()));
        }
        shop
    }

    fn ware(&self, line: &Line, item: usize, price: Option<u32>) -> Option<ShopLine> {
        let (_, draft) = *self.lists.items.candidates(item).first()?;
        let mut ware = self.priced(
            line,
            self.lists.items.id(item),
            price.or(draft.item.buy_price),
        )?;
        ware.amount = draft.restock.saturating_add(1).min(MAX_STOCK);
        let is_plain = |name: &&str| name.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        let name = draft
            .true_name
            .filter(|name| *name != "#" && name.len() <= MAX_NAME);
        ware.name = name.filter(is_plain).unwrap_or_default().to_owned();
        Some(ware)
    }

    /// A line for each template that UOX3's vendor takes for `item`.
    fn wanted(&self, line: &Line, item: usize, value: Option<u32>) -> Vec<ShopLine> {
        let candidates = self.lists.items.candidates(item);
        let alike = candidates.iter().flat_map(|candidate @ (_, draft)| {
            let section = draft.section.unwrap_or(&line.value).to_lowercase();
            let others = self.sections.get(&section).into_iter().flatten();
            let others = others.filter(|(_, other)| other.item.name == draft.item.name);
            let price = value.map(|value| value / 2).or(draft.item.sell_price);
            others.chain([candidate]).map(move |(id, _)| (*id, price))
        });
        Vec::from_iter(alike.filter_map(|(id, price)| self.priced(line, id, price)))
    }

    /// The price is written out, as the item's template may be one that the owner wrote.
    fn priced(&self, line: &Line, id: &str, price: Option<u32>) -> Option<ShopLine> {
        let Some(price) = price.filter(|price| (1..=i32::MAX.unsigned_abs()).contains(price))
        else {
            let message = format!("`{}` has no `value`; left it out of the shop", line.value);
            self.job.guess(line, message);
            return None;
        };
        let mut priced = ShopLine::default();
        (priced.item, priced.price) = (id.to_owned(), Some(price));
        Some(priced)
    }
}
