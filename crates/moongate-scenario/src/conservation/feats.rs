macro_rules! feats {
    ($($feat:ident,)*) => {
        /// Something that was seen to happen, as opposed to being asked for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Feat { $($feat,)* }

        impl Feat {
            pub const ALL: &[Self] = &[$(Self::$feat,)*];
        }
    };
}

feats! {
    Lift,
    Split,
    Merge,
    DropOnGround,
    PutInContainer,
    Equip,
    Bounce,
    Offer,
    Trade,
    CancelTrade,
    Buy,
    BuyBack,
    Sell,
    PutInBank,
    Deposit,
    Withdraw,
    WriteCheck,
    CashCheck,
    Gift,
    Letter,
    ClaimLetter,
    Eat,
    Death,
    Resurrection,
    Spawn,
    Kill,
    Carve,
    Loot,
    Decay,
    Forgery,
    Replay,
    Garbage,
    LogIn,
    LeaveHolding,
    LeaveTrading,
    Reload,
    Restart,
    Crash,
    CrashWithDiskBehind,
    Audit,
}
