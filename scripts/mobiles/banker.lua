-- Keeps the bank counter, and a shop too if one lists its template.

local banking = require("common.banking")
local services = require("common.services")
local shop = require("common.shop")

banker = services(shop, banking)
