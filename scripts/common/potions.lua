-- What a potion is. Its colour says the kind, unless the prop or tag `potion.kind` does;
-- `potion.strength` is from 1, lesser, upwards.

local props = require("common.props")

local potions = {}

---The message that names each kind.
potions.NAMES = {
    heal = 33510, cure = 33511, refresh = 33512, strength = 33513, agility = 33514,
    night_sight = 33515, poison = 33516, explosion = 33517,
}

local BY_GRAPHIC = {
    [0x0F06] = "night_sight", [0x0F07] = "cure", [0x0F08] = "agility", [0x0F09] = "strength",
    [0x0F0A] = "poison", [0x0F0B] = "refresh", [0x0F0C] = "heal", [0x0F0D] = "explosion",
}

---@param serial integer
---@return string? kind
---@return integer strength
function potions.identify(serial)
    local kind = props.get(serial, "potion.kind") or BY_GRAPHIC[item.item_id(serial)]
    local strength = math.max(props.integer(serial, "potion.strength") or 1, 1)
    return potions.NAMES[kind] and kind or nil, strength
end

---The entry for a strength; the last serves for all above it.
---@generic T
---@param grades T[]
---@param strength integer
---@return T
function potions.grade(grades, strength)
    return grades[math.min(strength, #grades)]
end

return potions
