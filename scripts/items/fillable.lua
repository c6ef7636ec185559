-- A container that restocks as it is opened, from the loot table `fillable_<content_type>`.

local props = require("common.props")

fillable = {}

local MINUTE = 60
local FEW, BOOKS = 2, 5
local VENDOR_RANGE = 20

-- A word in the id of a vendor's template, and the content type of the containers in that shop.
local TRADES = {
    alchemist = "alchemist", architect = "carpenter", armorer = "blacksmith",
    armourer = "blacksmith", baker = "baker", bard = "bard", blacksmith = "blacksmith",
    bowyer = "bowyer", butcher = "butcher", carpenter = "carpenter", cobbler = "cobbler",
    cook = "baker", farmer = "farm", fisher = "fisher", fisherman = "fisher", furtrader = "tanner",
    healer = "healer", herbalist = "herbalist", innkeeper = "inn", leatherworker = "tanner",
    mage = "mage", mapmaker = "mapmaker", miller = "mill", miner = "mine",
    provisioner = "provisioner", rancher = "farm", scribe = "library", shipwright = "mapmaker",
    spinner = "clothier", tailor = "clothier", tanner = "tanner", tavernkeeper = "inn",
    tinker = "tinker", veterinarian = "healer", weaponsmith = "blacksmith", weaver = "clothier",
}

---@param serial integer
---@return string? content_type
local function trade_nearby(serial)
    local at = item.location(serial)
    for _, other in ipairs(at and world.mobiles_in_range(at.map, at.x, at.y, VENDOR_RANGE) or {}) do
        local template = npc.script_id(other) ~= "monster" and mobile.template(other) or ""
        for word in template:gmatch("%a+") do
            if TRADES[word] then
                return TRADES[word]
            end
        end
    end
    return nil
end

---@param serial integer
---@param content_type string
---@return integer rolls
local function rolls_due(serial, content_type)
    local held = 0
    for _, content in ipairs(item.contents(serial)) do
        held = held + item.amount(content)
    end
    if held > FEW then
        return 0
    end
    return content_type == "library" and BOOKS - held or math.random(2 * (FEW + 1 - held))
end

---Returns nothing, so that the container then opens as any other.
---@param serial integer
function fillable.on_use(serial)
    local now = world.now()
    if now < (props.integer(serial, "fill.next") or 0) then
        return
    end
    local content_type = props.get(serial, "content_type") or trade_nearby(serial)
    if not content_type then
        item.set_prop(serial, "fill.next", now + 5 * MINUTE)
        return
    end
    if item.add_loot(serial, "fillable_" .. content_type, rolls_due(serial, content_type)) > 0 then
        item.set_prop(serial, "content_type", content_type)
        item.set_prop(serial, "fill.next", now + math.random(60 * MINUTE, 90 * MINUTE))
    end
end
