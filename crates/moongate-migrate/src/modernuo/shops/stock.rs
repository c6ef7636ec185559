//! The lines of the `SBInfo` classes: what a vendor sells, and what it buys.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use moongate_content::ShopLine;
use moongate_values::{Graphic, Hue};

use crate::Report;
use crate::modernuo::csharp::{Call, Code, Trace, Value, When};
use crate::modernuo::items::{Items, Template};

const KIND: &str = "shop lines";
const NOT_CONSTANT: &str = "it is worked out while the shard runs";
const NO_TEMPLATE: &str = "no item template";
const MAX_AMOUNT: u16 = 60_000;
const MAX_NAME: usize = 253;

#[derive(Default)]
pub(super) struct Stock {
    pub(super) buy: Vec<ShopLine>,
    pub(super) sell: Vec<ShopLine>,
}

/// `new GenericBuyInfo([name,] typeof(class), [content,] price, amount, graphic, hue)`.
struct Offer<'a> {
    name: Option<&'a str>,
    class: &'a str,
    price: &'a Value,
    amount: &'a Value,
    graphic: Graphic,
    hue: &'a Value,
    /// Its graphic is that of the vessel with this content.
    is_drink: bool,
}

struct Goods<'a> {
    code: &'a Code,
    items: &'a Items,
    /// What the shops draw each class as.
    graphics: HashMap<&'a str, BTreeSet<Graphic>>,
    /// The classes that they draw as each graphic.
    classes: HashMap<Graphic, BTreeSet<&'a str>>,
}

/// The stock of each of the `used` lists. The lines of the other lists are accounted for too.
pub(super) fn read(
    code: &Code,
    used: &BTreeSet<String>,
    items: &Items,
    report: &mut Report,
) -> BTreeMap<String, Stock> {
    let lists = code
        .mentioning("SBInfo")
        .filter(|class| class.base.as_deref() == Some("SBInfo"));
    let mut calls = Vec::new();
    for list in lists {
        for class in list.nested.iter().chain([list]) {
            let mut trace = Trace::new(code, vec![class]);
            trace.construct();
            if trace.is_cut_short() {
                report.warning(class.at.clone(), "this list does not end, and is left out");
                continue;
            }
            let added = trace.calls.into_iter().filter(|call| call.name == "Add");
            calls.extend(added.map(|call| (&list.name, call)));
        }
    }
    let mut goods = Goods {
        code,
        items,
        graphics: HashMap::new(),
        classes: HashMap::new(),
    };
    for offer in calls.iter().filter_map(|(_, call)| Offer::parse(call).ok()) {
        goods
            .graphics
            .entry(offer.class)
            .or_default()
            .insert(offer.graphic);
        goods
            .classes
            .entry(offer.graphic)
            .or_default()
            .insert(offer.class);
    }
    let mut stock = BTreeMap::<_, Stock>::new();
    for (list, call) in &calls {
        let stock = stock.entry((*list).clone()).or_default();
        let made = match &call.arguments[..] {
            _ if !used.contains(*list) => Err("no converted vendor has its list"),
            _ if call.when == When::Depends => Err("it depends on the era or the vendor"),
            [Value::Type(class), price] => goods.wanted(class, price, &mut stock.sell),
            _ => Offer::parse(call).and_then(|offer| goods.offered(&offer, &mut stock.buy, report)),
        };
        let (at, name) = (call.at.clone(), class_of(call).unwrap_or(list));
        match made {
            Ok(ids) => report.converted(KIND, at, name, ids),
            Err(why) => report.skipped(KIND, at, name, why),
        }
    }
    stock.values_mut().for_each(Stock::settle_prices);
    stock
}

fn class_of(call: &Call) -> Option<&str> {
    let arguments = match &call.arguments[..] {
        [Value::New(_, arguments)] => arguments,
        arguments => arguments,
    };
    arguments.iter().find_map(|argument| match argument {
        Value::Type(class) => Some(&**class),
        _ => None,
    })
}

impl<'a> Offer<'a> {
    fn parse(call: &'a Call) -> Result<Self, &'static str> {
        let [Value::New(info, arguments)] = &call.arguments[..] else {
            return Err(NOT_CONSTANT);
        };
        let (name, rest) = match &arguments[..] {
            _ if &**info == "AnimalBuyInfo" => return Err("pets are not goods"),
            [Value::Text(name), rest @ ..] => (Some(&**name), rest),
            rest => (None, rest),
        };
        let is_drink = &**info == "BeverageBuyInfo";
        let (class, rest) = match rest {
            [Value::Type(class), _content, rest @ ..] if is_drink => (class, rest),
            [Value::Type(class), rest @ ..] => (class, rest),
            _ => return Err(NOT_CONSTANT),
        };
        let [price, amount, Value::Int(graphic), hue, ..] = rest else {
            return Err(NOT_CONSTANT);
        };
        let graphic = Graphic(u16::try_from(*graphic).map_err(|_| NO_TEMPLATE)?);
        Ok(Self {
            name,
            class,
            price,
            amount,
            graphic,
            hue,
            is_drink,
        })
    }
}

impl Goods<'_> {
    fn offered(
        &self,
        offer: &Offer<'_>,
        lines: &mut Vec<ShopLine>,
        report: &mut Report,
    ) -> Result<String, &'static str> {
        let mut line = line(&self.sold_as(offer).ok_or(NO_TEMPLATE)?.id, offer.price)?;
        let amount = offer.amount.lowest().ok_or(NOT_CONSTANT)?.max(1);
        line.amount = u16::try_from(amount).unwrap_or(MAX_AMOUNT).min(MAX_AMOUNT);
        match *offer.hue {
            Value::Int(hue) => {
                line.hue = Hue(hue.try_into().map_err(|_| "its hue is out of range")?)
            }
            _ => report.dropped(KIND, "a random hue"),
        }
        // A number names one of the client's texts.
        match offer.name.filter(|name| name.parse::<u32>().is_err()) {
            Some(name) if name.is_ascii() && name.len() <= MAX_NAME => {
                name.clone_into(&mut line.name)
            }
            Some(_) => report.dropped(KIND, "a name that the shop's window cannot show"),
            None => {}
        }
        let id = line.item.clone();
        lines.push(line);
        Ok(id)
    }

    fn sold_as(&self, offer: &Offer<'_>) -> Option<&Template> {
        let (items, class) = (self.items, offer.class);
        let own = self.code.graphics(class);
        items.named_and_drawn(class, offer.graphic).or_else(|| {
            if self.is_shared(offer.graphic, class, usize::from(offer.name.is_none())) {
                items.named(class)
            } else if own.is_empty() || own.contains(&offer.graphic) || offer.is_drink {
                items.best(class, &[offer.graphic])
            } else {
                // The window shows one thing, and the player gets another.
                items.best(class, &own)
            }
        })
    }

    /// Whether more than `most` other classes are sold as `graphic`. Only its name tells one deed
    /// from the next.
    fn is_shared(&self, graphic: Graphic, class: &str, most: usize) -> bool {
        let classes = self.classes.get(&graphic).into_iter().flatten();
        classes.filter(|other| **other != class).count() > most
    }

    /// A vendor takes a class in every era and material, and so every template that looks like it.
    fn wanted(
        &self,
        class: &str,
        price: &Value,
        lines: &mut Vec<ShopLine>,
    ) -> Result<String, &'static str> {
        let mut graphics = BTreeSet::from_iter(self.code.graphics(class));
        let has_own = !graphics.is_empty();
        let mut shown = self
            .graphics
            .get(class)
            .into_iter()
            .flatten()
            .copied()
            .collect::<Vec<_>>();
        shown.retain(|graphic| !has_own || self.items.named_and_drawn(class, *graphic).is_some());
        graphics.extend(shown);
        let mut ids = BTreeSet::from_iter(self.items.named(class).map(|template| &template.id));
        for graphic in graphics {
            let is_shared = self.is_shared(graphic, class, 1);
            let alike = self
                .items
                .drawn_as(graphic)
                .filter(|template| !is_shared || template.is_named_like(class));
            ids.extend(alike.map(|template| &template.id));
        }
        for id in &ids {
            lines.push(line(id, price)?);
        }
        let ids: Vec<_> = ids.into_iter().map(String::as_str).collect();
        (!ids.is_empty()).then(|| ids.join(", ")).ok_or(NO_TEMPLATE)
    }
}

impl Stock {
    /// A template that stands for several classes fetches the lowest of their prices.
    fn settle_prices(&mut self) {
        let mut lowest = HashMap::new();
        for line in &self.sell {
            let price = lowest.entry(line.item.clone()).or_insert(line.price);
            *price = line.price.min(*price);
        }
        for line in &mut self.sell {
            line.price = lowest[&line.item];
        }
    }
}

fn line(item: &str, price: &Value) -> Result<ShopLine, &'static str> {
    let price = i32::try_from(price.lowest().ok_or(NOT_CONSTANT)?)
        .ok()
        .filter(|price| *price > 0);
    let mut line = ShopLine::default();
    line.item = item.to_owned();
    line.price = Some(price.ok_or("its price is out of range")?.unsigned_abs());
    Ok(line)
}
