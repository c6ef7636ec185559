-- Keeps the shop that lists its template among its vendors.

local services = require("common.services")
local shop = require("common.shop")

shopkeeper = services(shop)
