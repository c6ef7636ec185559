-- Which spell a creature with `spell_circles` casts, and when.

local sorcery = {}

local RANGE = 12
local ATTACKS = {
    "magic_arrow", "weaken", "harm", "fireball", "poison", "lightning", "curse", "mind_blast",
    "paralyze", "energy_bolt", "explosion", "flamestrike",
}
---The spells that would change nothing just now.
local is_pointless = {
    weaken = function(foe) return mobile.stat_bonus(foe, "strength") < 0 end,
    curse = function(foe) return mobile.stat_bonus(foe, "dexterity") < 0 end,
    poison = function(foe) return mobile.poison_level(foe) ~= nil end,
    paralyze = function(foe) return mobile.flags(foe).frozen end,
}

---@param serial integer
---@param foe integer
---@param circles integer
---@return string? key
---@return integer? at
local function choose(serial, foe, circles)
    local stats = assert(mobile.stats(serial))
    circles = math.min(circles, math.ceil(mobile.skill(serial, SkillType.Magery).value / 10))
    local function is_able(key)
        local info = spell.info(key)
        return info and info.enabled and info.circle <= circles and info.mana <= stats.mana
    end
    local healing = is_able("greater_heal") and "greater_heal" or "heal"
    local remedy = mobile.poison_level(serial) and "cure"
        or stats.hits * 2 < stats.hits_max and healing
    if remedy and math.random(3) == 1 and is_able(remedy) then
        return remedy, serial
    end
    -- From a random place in the list, down to the first that it can cast.
    for index = math.random(#ATTACKS), 1, -1 do
        local key = ATTACKS[index]
        if is_able(key) and not (is_pointless[key] and is_pointless[key](foe)) then
            return key, foe
        end
    end
    return nil, nil
end

---Starts a spell every three to six seconds, while the foe is in range and in sight.
---@param serial integer
---@param foe integer
---@param mind { circles: integer, next_spell?: integer }
---@param now integer
---@return boolean is_casting
function sorcery.try(serial, foe, mind, now)
    if spell.is_casting(serial) then
        return true
    elseif now < (mind.next_spell or 0) or not npc.can_see(serial, foe, RANGE) then
        return false
    end
    mind.next_spell = now + math.random(3, 6)
    local key, at = choose(serial, foe, mind.circles)
    if not key then
        return false
    end
    npc.look_at(serial, foe)
    return spell.cast(serial, key, at)
end

return sorcery
