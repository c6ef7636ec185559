-- Calls a daemon.

local summons = require("common.summons")

summon_daemon = summons.servant { "summoned_daemon" }
