-- Keeps players' pets, and is a shopkeeper besides.

local guild = require("common.guild")
local services = require("common.services")
local shop = require("common.shop")
local stabling = require("common.stabling")
local training = require("common.training")

stable_keeper = services(stabling, shop, training, guild)
