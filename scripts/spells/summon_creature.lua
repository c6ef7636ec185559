-- Calls an animal.

local summons = require("common.summons")

summon_creature = summons.servant {
    "black_bear", "grizzly_bear", "timber_wolf", "cougar", "eagle", "boar", "hind", "snake",
}
