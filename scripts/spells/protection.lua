-- Adds to the armour for a time.

local magic = require("common.magic")

protection = magic.boon { "armor" }
