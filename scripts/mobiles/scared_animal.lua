-- Runs from whatever strikes it.

scared_animal = require("common.creature").new { timid = true, flee_at = 100 }
