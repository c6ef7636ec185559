-- Reads from a corpse who killed it.

local aim = require("common.aim")
local lore = require("common.lore")
local tell = require("common.tell")

forensic_evaluation = {}

local NO_CORPSE, KILLED_BY, NO_KILLER = 33467, 33468, 33469
local RANGE = 10

---@param user integer
function forensic_evaluation.on_use(user)
    aim.at_item(user, RANGE, function(serial)
        if not item.get_prop(serial, "corpse.body") then
            tell(user, NO_CORPSE)
        elseif lore.knows(user, SkillType.ForensicEvaluation) then
            local killer = item.get_prop(serial, "corpse.killer_name")
            tell(user, killer and KILLED_BY or NO_KILLER, killer or "")
        end
    end)
end
