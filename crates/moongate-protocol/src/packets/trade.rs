//! The trade window. Each side of it shows a container, a tray, that its trader holds on no layer.

use moongate_values::{Graphic, Serial};

use crate::wire::{Fixed, Latin, wire_struct};

wire_struct! {
    /// 0x6F/0: opens the window. The client must know both trays already.
    pub struct OpenTrade {
        pub partner: Serial,
        pub own_tray: Serial,
        pub their_tray: Serial,
        [1] pub name: String as Fixed<Latin, 30>,
    }

    /// 0x6F/1: closes the window, from either end. ClassicUO answers the server's with its own.
    #[derive(Copy)]
    pub struct CloseTrade {
        pub own_tray: Serial,
    }

    /// 0x6F/2: sets both ticks. Only this makes ClassicUO redraw a tray that the partner took from.
    #[derive(Copy)]
    pub struct TradeTicks {
        pub own_tray: Serial,
        [0; 3] pub own: bool,
        [0; 3] pub theirs: bool,
    }

    /// 0x6F/2: the player sets or clears their tick.
    #[derive(Copy)]
    pub struct AcceptTrade {
        pub own_tray: Serial,
        [0; 3] pub accepted: bool,
    }
}

impl OpenTrade {
    /// What clients know a tray by.
    pub const TRAY: Graphic = Graphic(0x1E5E);
}
