-- A service: buying and selling, for an NPC that a shop lists among its vendors.

local speech = require("common.speech")

local shop = {}

local SPEECH_RANGE, MENU_RANGE = 4, 8
local BUY, SELL = 3006103, 3006104

---"vendor buy" goes to the nearest vendor, and "buy" with a name to the vendor of that name.
---@param serial integer
---@param speaker integer
---@param text string
---@param keywords integer[]
---@return boolean
function shop.on_speech(serial, speaker, text, keywords)
    if #keywords == 0 or not speech.is_within(serial, speaker, SPEECH_RANGE) then
        return false
    end
    local is_named = speech.says(text, assert(npc.name(serial)))
    local function asks(anyone, by_name)
        return speech.has(keywords, anyone) or is_named and speech.has(keywords, by_name)
    end
    if asks(SpeechKeywordType.VendorBuy, SpeechKeywordType.Buy) then
        return vendor.open_buy_once(serial, speaker)
    elseif asks(SpeechKeywordType.VendorSell, SpeechKeywordType.Sell) then
        return vendor.open_sell_once(serial, speaker)
    end
    return false
end

---@param serial integer
---@param player integer
---@return MenuItem[]
function shop.on_context_menu(serial, player)
    if not vendor.has_shop(serial) or mobile.is_dead(player) then
        return {}
    end
    return {
        { id = "buy", cliloc = BUY, range = MENU_RANGE },
        { id = "sell", cliloc = SELL, range = MENU_RANGE },
    }
end

---@param serial integer
---@param player integer
---@param id boolean|number|string
---@return boolean
function shop.on_context_menu_select(serial, player, id)
    return id == "buy" and vendor.open_buy(serial, player)
        or id == "sell" and vendor.open_sell(serial, player)
end

return shop
