-- Hunts players and innocent NPCs.

monster = require("common.creature").new { hunts = true, flee_at = 20 }
