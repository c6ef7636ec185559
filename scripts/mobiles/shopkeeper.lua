-- Keeps the shop that lists its template among its vendors, teaches, and admits to its guild.

local guild = require("common.guild")
local services = require("common.services")
local shop = require("common.shop")
local training = require("common.training")

shopkeeper = services(shop, training, guild)
