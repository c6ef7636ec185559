-- Leaves others alone, but fights back.

animal = require("common.creature").new { flee_at = 10 }
