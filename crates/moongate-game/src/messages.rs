//! What the server says to players. Each message has a number, by which a root's
//! `data/messages/` gives it other words; the English here serves where the root has none.
//! The starter root has every number in each language, in `data/messages/LANGUAGE/server.toml`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::LazyLock;

use moongate_content::Value;
use moongate_templates::Message as Wording;

use crate::state::State;

macro_rules! messages {
    ($($name:ident = $number:literal $english:literal;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Message {
            $($name = $number,)+
        }

        const ENGLISH: &[(u32, &str)] = &[$(($number, $english)),+];
    };
}

messages! {
    Uncommon = 30001 "Uncommon";
    Rare = 30002 "Rare";
    Epic = 30003 "Epic";
    Legendary = 30004 "Legendary";

    North = 32000 "north";
    NorthEast = 32001 "north-east";
    East = 32002 "east";
    SouthEast = 32003 "south-east";
    South = 32004 "south";
    SouthWest = 32005 "south-west";
    West = 32006 "west";
    NorthWest = 32007 "north-west";
    Up = 32008 "up";
    Down = 32009 "down";
    Exits = 32010 "Exits: {0}";
    NoExits = 32011 "You see no way out.";
    Door = 32012 "door";
    PassageLies = 32013 "The passage lies to the {0}. Steps from you: {1}.";
    IsHere = 32014 "{0} is here.";
    LiesHere = 32015 "{0} is here on the ground.";
    MoreHere = 32016 "There is more here.";
    NothingSpecial = 32017 "You see nothing special.";
    NotHere = 32018 "You see no such thing here.";
    Peaceful = 32019 "This is a place of peace.";
    RoomNotForYou = 32020 "That way is closed to your class.";
    NotForYourClass = 32021 "Your class cannot use that.";
    TooltipMaterial = 32022 "Material: {0}";
    TooltipMagic = 32023 "Magic";
    TooltipGlow = 32024 "Glowing";
    TooltipHum = 32025 "Humming";
    TooltipClasses = 32026 "Only for: {0}";
    TooltipRent = 32027 "Rent: {0} a day";
    TooltipUnrentable = 32028 "Left behind at logout";
    TooltipHeld = 32029 "Held for rent: {0}";
    HeldForRent = 32030 "The bank holds that until its rent is paid.";
    Unrentable = 32031 "If you log out, this stays on the ground: {0}.";
    RentDropped = 32032 "Items that stayed on the ground when you left: {0}.";
    RentPaid = 32033 "Days away: {0}. Rent paid: {1} gold.";
    RentHeld = 32034 "The bank holds this until you pay {1} gold: {0}.";
    RentOwed = 32035 "You still owe {0} gold of rent.";
    ArrearsPaid = 32036 "You pay {0} gold of overdue rent.";
    NotYourPet = 33400 "That is not your pet.";
    BadPetName = 33401 "A pet cannot have that name.";
    LabelSummoned = 33402 "Summoned";
    LabelPet = 33403 "Owner: {0}";
    PetObeys = 33404 "Your pet obeys: {0}.";
    PetRefuses = 33405 "Your pet refuses: {0}.";
    PetCannot = 33406 "Your pet cannot do that: {0}.";
    PetEats = 33407 "Your pet eats, and looks happier: {0}.";
    PetNotHungry = 33408 "Your pet is not hungry: {0}.";
    PetRestless = 33409 "Your pet will leave you unless it is fed: {0}.";
    PetGoesWild = 33410 "Your pet is yours no more: {0}.";
    PickWhom = 33411 "Whom do you mean?";
    ReleaseQuestion = 33412 "Do you set {0} free?";
    GiftQuestion = 33413 "{1} offers you a pet: {0}. Do you take it?";
    PetOffered = 33414 "You offer {0} to {1}.";
    PetDeclined = 33415 "{1} does not take {0}.";
    PetGiven = 33416 "{1} now owns {0}.";
    PetNotAtHand = 33417 "The pet must be near its owner and its taker.";
    PetIsFighting = 33418 "Not while the pet is in a fight.";
    TakerHasNoRoom = 33419 "{1} has too many followers to take {0}.";
    TakerUnskilled = 33420 "{1} could not control {0}.";
    Yes = 33421 "Yes";
    No = 33422 "No";
    AlreadyMounted = 33423 "You are riding already.";
    CannotRide = 33424 "You cannot ride as you are.";
    NoSuchPlayer = 33425 "Nobody named {0} is playing.";
    ItemHasNoUse = 33430 "You find no way to use that.";
    SkillNotReady = 33431 "You must wait before you use another skill.";
    MeditationEnds = 33432 "You stop meditating.";

    Poisoned = 32600 "You are poisoned.";
    PoisonWoreOff = 32601 "The poison has worn off.";
    Paralyzed = 32602 "You cannot move a limb.";

    SpellUnknown = 32603 "That spell does not work here.";
    NotInBook = 32604 "You have no book with that spell at hand.";
    NotEnoughMana = 32605 "You have too little mana.";
    NoReagents = 32606 "You lack reagents for that spell.";
    CastingAlready = 32607 "You are casting a spell already.";
    NotRecovered = 32608 "You need a moment before the next spell.";
    SpellDisturbed = 32609 "You lose your concentration, and the spell with it.";
    Fizzles = 32610 "The spell fizzles.";
    NoSpellsInJail = 32611 "No spell works in jail.";
    NoSpellsWhileFrozen = 32612 "You cannot cast while you cannot move.";
    HandsNotFree = 32613 "Your hands must be free, and your backpack has no room.";
    ScrollNotInPack = 32614 "The scroll must be in your backpack.";
    WrongTarget = 32615 "The spell does not work on that.";
    NoSpellbook = 32616 "There is no spellbook at hand.";
    InBookAlready = 32617 "The book has that spell already.";
    Scribed = 32618 "The book now holds {0}.";
    TrapSprung = 32619 "A magic trap goes off.";
    PickBook = 32620 "Pick a spellbook, or someone who has one.";
    SpellsAdded = 32621 "Spells added: {0}.";
    ReagentsAdded = 32622 "Kinds of reagents added: {0}, with {1} of each.";
    NoSuchSpell = 32623 "There is no spell {0}.";

    Newbied = 31000 "Kept at death";
    Blessed = 31001 "Blessed";
    Cursed = 31002 "Cursed";
    TooltipWeight = 31003 "Weight: {0}";
    TooltipContents = 31004 "Items: {0}, stones: {1}";
    TooltipDamage = 31005 "Damage: {0}-{1}";
    TooltipSpeed = 31006 "Speed: {0}";
    TooltipArmor = 31007 "Armor: {0}";
    TooltipStrength = 31008 "Strength required: {0}";
    TooltipTwoHanded = 31009 "Two-handed";
    TooltipDurability = 31010 "Durability: {0}/{1}";

    Score = 32100 "{0}: level {1}, {2}.";
    ExperienceAndNext = 32101 "Experience: {0}. The next level is at {1}.";
    Experience = 32102 "Experience: {0}.";
    GainedExperience = 32103 "You gain {0} experience.";
    ReachedLevel = 32104 "You have reached level {0}.";
    NewClass = 32105 "Your class is now: {0}.";
    NobodyCalled = 32106 "Nobody near you is called {0}.";
    NothingToSay = 32107 "{0} has nothing to say about that.";
    NothingMore = 32108 "{0} has nothing more for you.";
    NothingToGive = 32109 "{0} has nothing to give just now. Come back later.";
    NoRoomForReward = 32110 "Your backpack cannot take what {0} has for you.";
    WantsMore = 32111 "{0} wants {1} of those at once.";
    EmptyItFirst = 32112 "Empty it before you give it away.";
    Received = 32113 "You receive: {0}.";
    ConsiderTrivial = 32114 "{0} is no match for you.";
    ConsiderEasy = 32115 "{0} would be an easy fight.";
    ConsiderEven = 32116 "{0} would be a fair fight.";
    ConsiderHard = 32117 "{0} would be a hard fight.";
    ConsiderDeadly = 32118 "{0} would be the death of you.";
    ConsiderUnknown = 32119 "{0} is hard to judge.";
    ConsiderImmortal = 32120 "{0} cannot be fought.";
    Flags = 32121 "Flags: {0}";
    UnknownClassOrFlag = 32122 "Unknown class or flag: {0}.";
    Abilities = 32123 "Your abilities: {0}";
    AbilityNeedsFoe = 32124 "Attack a creature that has a level first.";
    AbilityFails = 32125 "This is not the moment for that.";
    Stunned = 32126 "You cannot move!";

    TooFar = 31100 "That is too far away.";
    OutOfSight = 31101 "You cannot see that.";
    NotYours = 31102 "That is not yours.";
    TooFast = 31103 "Wait a moment.";
    NoRoom = 31104 "There is no room for it there.";
    ContainerFull = 31105 "That container cannot hold more items.";
    ContainerTooHeavy = 31106 "That container cannot hold more weight.";
    InsideItself = 31107 "A container cannot go inside itself.";
    NotWearable = 31108 "You cannot wear that.";
    LayerTaken = 31109 "You are already wearing something there.";
    HandsFull = 31110 "A two-handed weapon needs both hands.";
    TooWeak = 31111 "You are not strong enough to wear that.";
    NoGuild = 31112 "You are not in a guild.";

    TooltipEffect = 31950 "{0}: {1}";
    WornAlready = 31951 "You are already wearing one of those.";
    WornCap = 31952 "You cannot wear more {0}: the limit is {1}.";
    WornFull = 31953 "You cannot wear anything more.";
    ScoresFirst = 31955 "Choose your starting scores first.";
    NoKit = 31956 "Your starting kit cannot be made. Tell the staff, and log in again later.";
    MethodArray = 31960 "Standard array";
    MethodPointBuy = 31961 "Point buy";
    MethodManual = 31962 "Free choice";
    MethodBudget = 31963 "Share out points";
    MethodRoll = 31964 "Dice";
    RuleDealt = 31965 "Give each of these to one score: {0}.";
    RulePointBuy = 31966 "Spend up to {0} points. Scores and their costs: {1}.";
    RuleManual = 31967 "Each score is from {0} to {1}.";
    RuleBudget = 31968 "Share out up to {0} points. Each score is from {1} to {2}.";
    RuleRoll = 31969 "Roll {0} scores from {1} to {2}, then assign them.";
    RuleInput = 31970 "{0}: {1} to {2}.";
    ScoresAccept = 31971 "Accept";
    ScoresRoll = 31972 "Roll the scores";
    ScoresRollAgain = 31973 "Roll all again";
    ScoresCount = 31974 "Count the points";
    ScoresNoSkill = 31975 "(no skill)";
    ScoresSpent = 31976 "That takes {0} of your {1} points.";
    ScoresOverspent = 31977 "That takes {0} points, and you have only {1}.";
    ScoresNotNumbers = 31978 "Each score must be a whole number.";
    ScoresDoNotFit = 31979 "Those scores do not follow the rule above.";
    ScoresAboveCaps = 31980 "Together, those are more than this shard allows.";
    ScoresAre = 31985 "Starting scores: {0}";
    NoScores = 31986 "No starting scores are on record.";
    ScoresNotChanged = 31987 "Nothing was changed: {0}.";

    AlreadyTrading = 31600 "Finish your trade first.";
    PartnerBusy = 31601 "They are trading with someone else.";
    OfferChanged = 31602 "The offer has just changed. Look again before you accept.";
    TradeDone = 31603 "The trade is complete.";
    TradeCancelled = 31604 "The trade is cancelled.";
    TradeNoRoom = 31605 "The backpack of {0} cannot hold that many items.";
    TradeTooHeavy = 31606 "The backpack of {0} cannot hold that much weight.";
    PickGoldReceiver = 31610 "Who should get {0} gold?";
    GoldAdded = 31611 "{1} has {0} gold more.";
    NoBackpack = 31612 "That has no backpack.";

    VendorOutOfReach = 31900 "The vendor is too far away, or out of sight.";
    NoDealWithMurderers = 31901 "I do no business with murderers.";
    NothingForSale = 31902 "I have nothing for sale just now.";
    NothingWanted = 31903 "You have nothing that I buy.";
    OrderOutdated = 31904 "That offer no longer stands. Ask the vendor again.";
    OrderTooLong = 31905 "That is too many things for one deal.";
    OrderTooDear = 31906 "That is too much gold for one deal.";
    NotInStock = 31907 "I do not have that many left.";
    CannotAfford = 31908 "You cannot afford that.";
    NoRoomForGoods = 31909 "You have no room for all that, not even at your feet.";
    NoRoomForGold = 31910 "Neither your backpack nor your bank box has room for the gold.";
    Bought = 31911 "That comes to {0} gold. Thank you.";
    BoughtOnCredit = 31912 "That comes to {0} gold, {1} of it from your bank box. Thank you.";
    BoughtForNothing = 31913 "For you there is no charge.";
    GoodsAtFeet = 31914 "What did not fit into your backpack lies at your feet.";
    Sold = 31915 "Here is your {0} gold.";
    SoldIntoBank = 31916 "I have sent your {0} gold to your bank box.";
    TooltipWorth = 31917 "Worth: {0} gold";
    CheckCreated = 31918 "A check for {0} gold is in your backpack.";

    LoggedInElsewhere = 31200 "Your account has logged in from somewhere else.";
    Banned = 31201 "Your account may no longer play here.";
    ShuttingDown = 31202 "The shard is shutting down.";
    ShutdownIn = 31203 "The shard shuts down in {0} seconds.";
    Saved = 31204 "Everything is on disk.";
    DiskFailing = 31205 "The world is not being saved: {0}. Changes wait in memory, so do not kill the server.";
    DiskRecovered = 31206 "The world is being saved again, and nothing was lost.";

    UnknownCommand = 31300 "Unknown command: {0}. Try help.";
    Usage = 31301 "Usage: {0}";
    OnlyInGame = 31302 "Only a character in the world can use {0}.";
    UnknownTemplate = 31303 "Unknown item template: {0}.";
    DidYouMean = 31304 "Did you mean {0}?";
    PickSpot = 31305 "Where should {0} go?";
    Added = 31306 "Added {0} ({1}) at {2}.";
    PickRemoved = 31307 "What should be removed?";
    Removed = 31308 "Removed {0} ({1}).";
    NotRemovable = 31309 "That cannot be removed.";
    YouAreAt = 31310 "You are at {0}.";
    ThatIsAt = 31311 "That is at {0}.";
    UnknownPlace = 31312 "There is no such place: {0}.";
    NotAdded = 31313 "Nothing was added: {0}.";
    Uptime = 31314 "Up for {0}. Players online: {1}.";
    Announced = 31315 "Players who were told: {0}.";
    NoneDeleted = 31316 "No deleted character is kept.";
    NotDeleted = 31317 "{0} is not a deleted character.";
    NoFreeSlot = 31318 "The account of {0} has no free slot.";
    Restored = 31319 "{0} can be played again.";
    CommandFailed = 31320 "That command's script failed. The log says why.";
    UnknownMobile = 31321 "Unknown mobile template: {0}.";
    PickMobile = 31322 "On whom?";
    Done = 31323 "Done.";
    NotDone = 31324 "That cannot be done to it.";
    NowHidden = 31325 "You are hidden.";
    NowSeen = 31326 "You can be seen.";

    Hungry = 31700 "You are hungry.";
    Starving = 31701 "You are starving, and your wounds no longer heal.";
    Thirsty = 31702 "You are thirsty.";
    Parched = 31703 "You are parched, and your stamina no longer returns.";
    TooLaden = 31704 "You carry too much to take another step.";
    TooTiredToRun = 31705 "You are too tired to run.";
    NowCriminal = 31706 "That was a crime.";
    GainedFame = 31707 "You have gained fame.";
    GainedKarma = 31708 "You have gained karma.";
    LostKarma = 31709 "You have lost karma.";
    Invulnerable = 31710 "That one cannot be harmed.";
    Broke = 31711 "Your {0} breaks.";
    YouAreDead = 31712 "You are dead. Find a healer or an ankh.";
    NotWhileDead = 31713 "The dead cannot do that.";
    CorpseOf = 31714 "the corpse of {0}";
    NothingToCarve = 31715 "There is nothing on it to carve.";
    Carved = 31716 "You carve the corpse. What you cut lies in it.";
    NotWanted = 31717 "That is not wanted.";
    SkillHasNoUse = 31718 "That skill cannot be used this way on this shard.";

    NpcsSpawned = 31750 "Spawned {0} NPC(s). The spawn regions hold {1} of {2}.";
    SpawnTotals = 31751 "{0} spawn region(s) hold {1} of {2} NPCs and {3} of {4} items.";
    SpawnRegionIs = 31752 "{0}: {1} of {2}, next round in {3} min.";
    UnknownSpawnRegion = 31753 "Unknown spawn region: {0}.";
    FillingSpawns = 31754 "Filling {0} spawn region(s).";
    Jailed = 31850 "{0} is in cell {1}.";
    NoJail = 31851 "This shard has no jail: data/jail.toml is missing.";
    NoSuchCell = 31852 "There is no cell {1}.";
    CellOccupied = 31853 "Cell {1} is taken.";
    JailBadDays = 31854 "A sentence is 1 to {2} whole days.";
    PrisonerGone = 31855 "{0} is no longer in the world.";
    JailRefused = 31856 "You can judge only those of a lower level than yours.";
    CellOffTheMap = 31857 "Cell {1} is not on a map that is loaded.";
    JailPending = 31858 "Cell {1} is kept for {0}, whose term starts at the next log-in.";
    JailFull = 31859 "Every cell is taken.";
    NobodyNamed = 31860 "No character is called {0}.";
    Namesakes = 31861 "Several characters are called {0}. Give one of their serials:";
    Unjailed = 31862 "{0} is free.";
    NotJailed = 31863 "{0} is not a prisoner.";
    JailEmpty = 31864 "The jail is empty.";
    CellHolds = 31865 "Cell {0}: {1} ({2}), {3} left, jailed by {4}.";
    CellAwaits = 31866 "Cell {0}: {1} ({2}), {3} from the next log-in, jailed by {4}.";
    JailTerm = 31867 "{0} d {1} h {2} min";
    TheStaff = 31868 "the staff";
    YouAreJailed = 31869 "You have been jailed by {0}. Days to serve: {1}.";
    JailReason = 31870 "The reason: {0}";
    StillJailed = 31871 "You are in jail for another {0}.";
    SentenceServed = 31872 "You have served your sentence, and paid a fine of {0} gold.";
    ReleasedEarly = 31873 "You have been released.";
    NoSkillsInJail = 31874 "You cannot use skills in jail.";

    LessonPrice = 31880 "For {1} gold I will teach you all I can of {0}. Less gold buys less.";
    CannotTeach = 31881 "I am no master of {0}.";
    NothingLeftToTeach = 31882 "I have nothing more to teach you of {0}.";
    SkillNotRaised = 31883 "Set your {0} to rise first.";
    NoRoomToLearn = 31884 "Your head is full. Set another skill to fall first.";
    LessonGiven = 31885 "Watch closely, then.";
    SkillTaught = 31886 "Your {0} is now {1}, for {2} gold.";
    GuildFee = 31890 "Hand me exactly {0} gold, and you are one of us.";
    GuildJoined = 31891 "Welcome to the guild.";
    AlreadyAMember = 31892 "You are one of us already.";
    InAnotherGuild = 31893 "Resign from your other guild first.";
    ThievesNoKillers = 31894 "We take purses, not lives. No murderer joins us.";
    ThievesNeedSkill = 31895 "Come back when your Stealing is 60 or better.";
    NotAMember = 31896 "You are not one of us.";
    GuildTooSoon = 31897 "You have only just joined. Give it a week.";
    GuildLeft = 31898 "So be it. You are no longer one of us.";

    ReportQuestion = 31770 "{0} attacked you before you died. Do you report it as a murder?";
    ReportIt = 31771 "Report it";
    LetItPass = 31772 "Let it pass";
    ReportMade = 31773 "You have reported {0}.";
    ReportedForMurder = 31774 "You have been reported for murder. Your murders: {0}.";
    NowMurderer = 31775 "You are now known as a murderer.";
    NoLongerMurderer = 31776 "You are no longer known as a murderer.";

    DocumentAuthor = 31450 "by {0}";
    ClaimButton = 31451 "Claim attachments";
    Claimed = 31452 "The attachments are now in your backpack.";
    NothingToClaim = 31453 "This letter has nothing left to claim.";
    ClaimNotCarried = 31454 "The letter must be in your backpack.";
    ClaimNoRoom = 31455 "Your backpack cannot hold the attachments. Make room and open the letter again.";
    ClaimUnavailable = 31456 "These attachments cannot be claimed. Ask the staff.";
    NothingWritten = 31457 "Nothing is written on it.";
    TooLongToShow = 31458 "The text is too long to be shown.";
    CannotWrite = 31459 "Nothing was saved: you cannot write in that book now.";
    PageUnfit = 31460 "Nothing was saved: that does not fit on the page.";
    BookFull = 31461 "Nothing was saved: the book is full.";
    TitleTooLong = 31462 "The cover was not saved: the title is too long.";
    AuthorTooLong = 31463 "The cover was not saved: the author's name is too long.";
    UnknownDocument = 31464 "Unknown document: {0}.";
    DocumentGiven = 31465 "{0} ({1}) is in your backpack.";

    Decorated = 31500 "Decorated: {0} placed, {1} upgraded, {2} there already, {3} skipped.";
    DecoratedAmong = 31501 "Among them, town doors: {0}; listed moongates: {1}. Double doors linked: {2}.";
    Skipped = 31502 "Skipped {0}, {1}: {2}";
    SkipNoTemplate = 31503 "for want of the item template {0}";
    SkipNoSuchMap = 31504 "on a map that the shard lacks";
    SkipAddon = 31505 "built of several graphics";
    SkipUnsupported = 31506 "of a kind that cannot be placed";
    SkipNoGraphic = 31507 "without an item_id";
    SkipOffTheMap = 31508 "outside the map";
    SkipNoDestination = 31509 "without a usable point_dest or map_dest";
    SkipLeadsOffTheMap = 31510 "leading off the shard's maps";
    SkipFurnished = 31511 "in a doorway that furniture fills";
    SkipTileFull = 31512 "on a tile that is full";
    DecoratingAlready = 31513 "The world is being decorated already.";
    DecoratingCut = 31514 "The shard stopped while it was being decorated. Decorate again to finish.";
    DoorJammed = 31515 "The door is jammed, but you squeeze into the doorway.";
    DoorLocked = 31516 "That is locked.";

    TimeIs = 31550 "It is {0}.";
    LightForced = 31551 "The darkness is now {0} everywhere.";
    LightFreed = 31552 "The light follows the time of day.";
    WeatherIs = 31553 "Weather of the profile {0}: {1}, density {2}, temperature {3}.";
    NoWeatherProfile = 31554 "This place has no weather profile. Give its region, or its map, a `weather`.";
    SeasonIs = 31555 "The season is {0} on {1}, and {2} here.";
    MusicIs = 31556 "The music of this place: {0}.";
    MusicPlayed = 31557 "Playing {0}.";
    UnknownMusic = 31558 "Unknown music: {0}.";

    MinutesAgo = 31570 "{0} min ago";
    HoursAgo = 31571 "{0} h ago";
    DaysAgo = 31572 "{0} d ago";
    PostEmpty = 31573 "Nothing was posted: write a subject or a text.";
    PostTooLong = 31574 "Nothing was posted: a post holds {0} bytes in {1} lines.";
    PostTooSoon = 31575 "Nothing was posted: you can post again in {0} s.";
    PostGone = 31576 "That post is no longer there.";
    PostNotYours = 31577 "You can remove only your own posts.";
    PostRemoved = 31578 "The post was removed.";
    NoPostRead = 31579 "Read the post first.";
    UnknownGump = 31400 "Unknown gump: {0}.";
}

/// What only the shipped scripts and gumps say. They name it by its number.
const FOR_SCRIPTS: &[(u32, &str)] = &[
    (31620, "That is locked."),
    (31621, "It is locked, but opens for staff."),
    (31622, "Your key lets you through."),
    (31623, "Someone is in the way."),
    (31624, "Which lock?"),
    (31625, "That has no lock."),
    (31626, "The key does not fit."),
    (31627, "It is now locked."),
    (31628, "It is now unlocked."),
    (31629, "The key is in your backpack."),
    (31630, "That light is not yours to tend."),
    (31631, "Take one from the pile first."),
    (31632, "It is {0}."),
    (31640, "It leads nowhere."),
    (31641, "The gate leads to {0}."),
    (31642, "Where do you want to go?"),
    (31650, "You are too full to eat."),
    (31651, "You eat, but are still hungry."),
    (31652, "You eat, and feel better for it."),
    (31653, "You eat your fill."),
    (31654, "You are not thirsty."),
    (31655, "It is empty."),
    (31656, "You take a sip."),
    (31657, "empty pitcher"),
    (31658, "empty glass"),
    (31660, "Which dye tub?"),
    (31661, "That is not a dye tub."),
    (31662, "What do you want to dye?"),
    (31663, "That cannot be dyed."),
    (31664, "That cannot be dyed while it is worn."),
    (31670, "Back"),
    (31671, "Go to: {0}"),
    (31875, "Jail {0}"),
    (31876, "Days"),
    (31877, "Reason"),
    (31878, "Free: jail here"),
    (31879, "Release {0} ({1})"),
    (31887, "I teach {0}."),
    (31888, "I have nothing to teach you."),
    (31889, "at log-in"),
    (31719, "What do you want to carve?"),
    (31780, "Not in this town!"),
    (31781, "The watch has seen enough of you."),
    (31782, "Your mischief ends here."),
    (31785, "Your time has not come yet. Let me help you."),
    (31786, "I will not raise a criminal."),
    (31787, "I will not raise a murderer."),
    (31790, "Do you want to return to life?"),
    (31791, "Live again"),
    (31792, "Stay dead"),
    (31793, "You are alive again."),
    (31794, "Your murders have cost you strength and skill."),
    (31795, "It has nothing to offer the living."),
    (31800, "Whom do you want to bandage?"),
    (31801, "Only the living and the dead can be bandaged."),
    (31802, "There is no wound to dress."),
    (31803, "You start to apply the bandage."),
    (31804, "{0} is tending to you."),
    (31805, "You did not stay close enough to finish."),
    (31806, "The bandage does no good."),
    (31807, "You dress the wound. Hits healed: {0}."),
    (
        31808,
        "Raising the dead takes 80 points of Healing and of Anatomy.",
    ),
    (31809, "The spirit may now return."),
    (31815, "It is for blades and fists, not for shooting."),
    (31816, "Wait until it stops swinging."),
    (31817, "It has nothing more to teach you."),
    (31820, "You need a bow or a crossbow."),
    (
        31821,
        "Shoot from straight in front of it, five or six tiles away.",
    ),
    (31822, "You have nothing to shoot."),
    (31823, "A miss."),
    (31824, "A hit: {0} points."),
    (31825, "You gather the arrows and bolts."),
    (32140, "{0} bashes {1}."),
    (32141, "{0} bounces off {1}."),
    (32142, "{0} breathes acid."),
    (32143, "{0} drains life."),
    (32144, "{0} hurls fire."),
    (32145, "{0} closes a wound."),
    (32146, "{0} strikes in a rage."),
    (32147, "{0} looses a volley."),
    (32148, "{0} lands a flurry of blows."),
    (32149, "{0} stabs from behind."),
    (32150, "{0} hums a lullaby."),
    (32151, "{0} calls up roots."),
    (32630, "You resist some of the magic."),
    (32631, "That spell is at work already."),
    (32632, "That spell is not allowed in town."),
    (32633, "That place is blocked."),
    (32634, "Something here thwarts that magic."),
    (32635, "No magic leads to that place."),
    (32636, "That rune is not marked."),
    (
        32650,
        "This gate leads away from the guards. Double-click it to go through.",
    ),
    (32637, "A criminal does not get away so easily."),
    (32638, "You carry too much for that."),
    (32639, "The rune must be in your backpack."),
    (32640, "a recall rune: {0}"),
    (32641, "The rune is marked."),
    (32642, "What shall the rune be called?"),
    (32643, "The poison must be cured first."),
    (32644, "The poison is cured."),
    (32645, "The spell is not strong enough."),
    (32646, "You cannot command another creature."),
    (32647, "Which shape do you take?"),
    (32648, "Pick a recall rune."),
    (32649, "You must dismount first."),
    (31920, "I do no business with criminals."),
    (31921, "You have {0} gold with us."),
    (31922, "Here is your {0} gold."),
    (31923, "{0} gold is now in your bank box."),
    (31924, "A check for {0} gold is in your bank box."),
    (31925, "You do not have that much gold."),
    (31926, "I cannot hand out that much at once."),
    (31927, "Your backpack cannot take any more."),
    (31928, "Your bank box is full."),
    (31929, "I write no check that small."),
    (31930, "I write no check that large."),
    (31931, "I take only gold and checks."),
    (31932, "The bank cannot do that just now."),
    (31933, "A check can be cashed only in your open bank box."),
    (31934, "{0} gold stays on the check."),
    (33440, "Which item do you mean?"),
    (33441, "That is not a creature."),
    (33442, "That is not an item."),
    (33443, "Where?"),
    (33444, "You cannot tell."),
    (
        33445,
        "You judge the strength at {0} and the dexterity at {1}.",
    ),
    (33446, "Stamina left: {0}%."),
    (33447, "You judge the intelligence at {0}."),
    (33448, "Mana left: {0}%."),
    (33449, "That is not a beast."),
    (
        33450,
        "Hits {0}/{1}, strength {2}, dexterity {3}, intelligence {4}.",
    ),
    (33451, "Taming it takes {0} points. Follower slots: {1}."),
    (33452, "It eats: {0}."),
    (33453, "Loyalty: {0} of 100."),
    (33454, "meat"),
    (33455, "fruit and vegetables"),
    (33456, "grain and hay"),
    (33457, "fish"),
    (33458, "eggs"),
    (33459, "That is neither a weapon nor armour."),
    (33460, "It does {0} to {1} damage."),
    (33461, "It gives {0} armour."),
    (33462, "Its state of repair: {0}%."),
    (33463, "It is: {0}. One is worth about {1} gold."),
    (33464, "It is: {0}. It has no set price."),
    (33465, "That is not a potion."),
    (33466, "The potion: {0}, of strength {1}."),
    (33467, "That is not a corpse."),
    (33468, "The killer was {0}."),
    (33469, "Nobody's hand did this."),
    (33470, "That cannot be tamed."),
    (33471, "That has an owner already."),
    (33472, "You have too many followers."),
    (33473, "You lack the skill to tame that."),
    (33474, "An attempt is under way already."),
    (33475, "You begin to tame it."),
    (33476, "Easy, now. Nobody will hurt you."),
    (33477, "It is too far away to go on."),
    (33478, "It has been hurt, and is too angry to go on."),
    (33479, "You fail to tame it."),
    (33480, "It takes you for its owner."),
    (33481, "You cannot hide from a foe who is watching you."),
    (33482, "You fail to hide."),
    (33483, "You are well hidden."),
    (33484, "You must hide first."),
    (33485, "That takes {0} points of Hiding."),
    (
        33486,
        "You cannot move quietly in heavy armour or in the saddle.",
    ),
    (33487, "You make a noise, and are seen."),
    (33488, "You move quietly. Steps: {0}."),
    (33489, "You find nobody hiding there."),
    (33490, "You find {0}."),
    (33491, "You have been found."),
    (33492, "Your mana is full."),
    (33493, "You cannot meditate with a weapon in hand."),
    (33494, "You cannot clear your mind."),
    (33495, "You begin to meditate."),
    (33500, "That is not locked."),
    (33501, "No lockpick opens that lock."),
    (33502, "That lock is beyond your skill."),
    (33503, "The lock holds."),
    (33504, "The lock holds, and your lockpick breaks."),
    (33505, "The lock gives way."),
    (33506, "The lock gives way, and snaps shut again."),
    (33510, "healing"),
    (33511, "antidote"),
    (33512, "refreshment"),
    (33513, "strength"),
    (33514, "agility"),
    (33515, "night sight"),
    (33516, "poison"),
    (33517, "explosion"),
    (33520, "You need a free hand for that."),
    (33521, "That potion would do nothing for you now."),
    (33522, "It is too soon for another such potion."),
    (33523, "It cannot heal you while you are poisoned."),
    (33524, "Hit points regained: {0}."),
    (33525, "The potion is too weak for the poison."),
    (33526, "You feel the potion work."),
    (33530, "Which pet shall I keep? It costs {0} gold."),
    (
        33531,
        "It is in good hands. Say 'claim' at any stable to have it back.",
    ),
    (33532, "Here is your pet: {0}."),
    (33533, "I keep no pet of yours."),
    (33534, "I do not keep summoned creatures."),
    (33535, "I have no room for more of your pets."),
    (33536, "I cannot serve you as you are."),
    (32060, "It does not answer you."),
    (32061, "You will know this tree from afar."),
    (32062, "You know no other tree."),
    (32063, "To which tree?"),
    (32064, "That tree does not let you through."),
    (32065, "The rock wakes, and follows you."),
    (32066, "The rock sleeps too deeply."),
    (32067, "A rock follows you already."),
    (32068, "The rock crumbles."),
];

impl State {
    /// A message in the shard's language, with `{0}`, `{1}` and so on filled in.
    pub(crate) fn text(&self, message: Message, values: &[&dyn Display]) -> String {
        let values: Vec<_> = values
            .iter()
            .map(|it| Value::Text(it.to_string()))
            .collect();
        let wording = self.wording(message as u32);
        wording
            .expect("every message has English words")
            .format(&values)
    }

    /// The words for a number: the root's, or else the server's own.
    pub(crate) fn wording(&self, number: u32) -> Option<&Wording> {
        static PARSED: LazyLock<BTreeMap<u32, Wording>> = LazyLock::new(|| {
            let parse = |text| Wording::parse(text).expect("our own holes are well formed");
            (ENGLISH.iter().chain(FOR_SCRIPTS))
                .map(|(number, text)| (*number, parse(text)))
                .collect()
        });
        self.catalog()
            .message(number)
            .or_else(|| PARSED.get(&number))
    }
}
