-- Keeps the bank counter, and a shop too if one lists its template.

local banking = require("common.banking")
local services = require("common.services")
local shop = require("common.shop")
local training = require("common.training")

banker = services(shop, training, banking)
