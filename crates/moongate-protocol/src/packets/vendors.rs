//! A vendor's two windows.
//!
//! The wares lie in two containers that the vendor wears, on the layers `ShopBuy` and `ShopResale`.
//! ClassicUO crashes if the window opens while it lacks either.

use moongate_values::{Graphic, Hue, Serial};

use crate::Fault;
use crate::wire::{Counted, Encoding, Latin, Layout, Measured, Reader, Wire, Writer, wire_struct};

/// More than both shelves hold.
const MAX_ORDER_LINES: usize = 512;
/// With longer names, a full list would not fit a packet.
const MAX_NAME_BYTES: usize = 249;

wire_struct! {
    /// 0x74: prices for the contents of a shelf, in the order of their `x`.
    pub struct PriceList {
        pub shelf: Serial,
        pub prices: Vec<Price> as Counted<u8, { PriceList::MAX_PRICES }>,
    }

    /// An entry of the [`PriceList`]. A name that is a number is read as a cliloc.
    pub struct Price {
        pub gold: u32,
        pub name: String as ShortName,
    }

    /// 0x9E: opens the window of what the player can sell. The client ignores an empty list.
    pub struct SellList {
        pub vendor: Serial,
        pub items: Vec<Saleable> as Counted<u16, { SellList::MAX_ITEMS }>,
    }

    /// An entry of the [`SellList`]. A name that is a number is read as a cliloc.
    pub struct Saleable {
        pub serial: Serial,
        pub graphic: Graphic,
        pub hue: Hue,
        pub amount: u16,
        pub price: u16,
        pub name: String as Measured<Latin, 128>,
    }

    /// 0x3B: closes either window.
    #[derive(Copy)]
    pub struct CloseShop {
        pub vendor: Serial,
        ..[0]
    }

    /// 0x3B: the player buys. An order without lines closes the window.
    pub struct Buy {
        pub vendor: Serial,
        pub lines: Vec<OrderLine> as Flagged,
    }

    /// 0x9F: the player sells.
    pub struct Sell {
        pub vendor: Serial,
        pub lines: Vec<OrderLine> as Counted<u16, MAX_ORDER_LINES>,
    }

    /// So many of one entry of a window.
    #[derive(Copy)]
    pub struct OrderLine {
        pub serial: Serial,
        pub amount: u16,
    }
}

impl PriceList {
    pub const MAX_PRICES: usize = 255;
    /// Clients sort the contents of a container with this graphic by `x`, and reverse any other's.
    pub const SHELF: Graphic = Graphic(0x2AF8);
    /// Opens the window of wares, as the gump of an `OpenContainer` that names the vendor.
    pub const GUMP: u16 = 0x30;
}

impl SellList {
    pub const MAX_ITEMS: usize = 250;
}

/// A one-byte length, then the text and a counted NUL.
struct ShortName;

impl Layout<String> for ShortName {
    fn put(name: &String, w: &mut Writer) {
        let length = name.chars().take(MAX_NAME_BYTES).count() + 1;
        u8::try_from(length).unwrap_or(u8::MAX).put(w);
        let written = Latin::write(name, MAX_NAME_BYTES, w);
        w.zeros(length - written);
    }

    fn get(r: &mut Reader) -> Result<String, Fault> {
        let length = r.get::<u8>()?;
        r.take(length.into()).map(Latin::read)
    }
}

/// 0 for no lines; or 2, then lines to the end of the packet, each after a layer.
struct Flagged;

impl Layout<Vec<OrderLine>> for Flagged {
    fn put(lines: &Vec<OrderLine>, w: &mut Writer) {
        w.bytes(&[if lines.is_empty() { 0 } else { 2 }]);
        for line in lines.iter().take(MAX_ORDER_LINES) {
            w.bytes(&[0x1A]);
            line.put(w);
        }
    }

    fn get(r: &mut Reader) -> Result<Vec<OrderLine>, Fault> {
        let count = match r.get::<u8>()? {
            2 => r.rest().len().div_ceil(7),
            _ => 0,
        };
        if count > MAX_ORDER_LINES {
            return Err(Fault::TooMany);
        }
        r.many(count, |r| r.skip(&[0x1A]).and_then(|()| r.get()))
    }
}
