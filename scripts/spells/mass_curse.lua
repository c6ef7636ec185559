-- Curses the foes within two tiles.

local magic = require("common.magic")

mass_curse = { check = magic.out_of_town }

local curse = magic.bane { "strength", "dexterity", "intelligence" }
---A curse costs a script as much as six blows.
local MOST_FOES = 24

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
function mass_curse.cast(caster, aim, info)
    local foes = magic.foes(caster, aim, 2)
    magic.show(caster, aim, info)
    for index = 1, math.min(#foes, MOST_FOES) do
        combat.aggress(caster, foes[index].serial)
        curse.cast(caster, foes[index], info)
    end
end
