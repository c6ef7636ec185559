use moongate_values::Hue;

use crate::declare::model;

model! {
    /// A file under `templates/shops/`.
    pub struct ShopFile {
        /// What one kind of vendor trades in.
        shop: Vec<Shop>;
    }

    /// A `[[shop]]`.
    pub struct Shop {
        /// The shop's stable name.
        id: String, required(), id();
        /// A note for people.
        comment: String;
        /// The rules of `mgctl lint` that are allowed or denied for it.
        lint: crate::LintLevels, inline();
        /// The mobile templates that keep this shop. A template keeps one shop at most.
        vendors: Vec<String>, id();
        /// Something that players can buy.
        buy: Vec<ShopLine>;
        /// Something that players can sell. Only `item` and `price` count here.
        sell: Vec<ShopLine>;
    }

    /// A `[[shop.buy]]` or a `[[shop.sell]]`.
    pub struct ShopLine {
        /// The item template.
        item: String, required(), id();
        /// Gold for one piece. Unset, the item's `buy_price` or `sell_price`.
        price: Option<u32>, range(1, 2_147_483_647);
        /// The stock that a vendor starts with.
        amount: u16 = 1, range(1, 60_000);
        /// Unset or 0, the item's own hue.
        hue: Hue;
        /// The name in the shop's window. Unset or `""`, the client's name for the graphic.
        name: String, ascii(), length(253);
    }
}
