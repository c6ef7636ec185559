-- What the scripts of spells share. The server has checked the range and taken the price before it
-- calls `cast`; the looks and sounds come from data/spells.toml.

local tell = require("common.tell")

local magic = {}

magic.WRONG_TARGET, magic.AT_WORK, magic.BLOCKED, magic.TOO_WEAK = 32615, 32631, 32633, 32645
local RESISTED, NOT_IN_TOWN, CURE_FIRST, CURED = 32630, 32632, 32643, 32644
local EYES = 14
---How many mobiles a spell looks at in an area, the nearest first.
local CROWD = 48

---@param serial integer
---@param name? SkillType Magery unless given.
---@return number
function magic.skill(serial, name)
    local points = mobile.skill(serial, name or SkillType.Magery)
    return points and points.value or 0
end

---How long a change lasts that the caster makes.
---@param caster integer
---@return number
function magic.seconds(caster)
    return math.max(10, magic.skill(caster) * 1.2)
end

---@param a Location|SpellAim
---@param b Location|SpellAim
---@return integer
function magic.distance(a, b)
    return math.max(math.abs(a.x - b.x), math.abs(a.y - b.y))
end

---@param a Location|SpellAim
---@param b Location|SpellAim
---@return boolean
function magic.in_sight(a, b)
    local height, other_height = math.min(a.z + EYES, 127), math.min(b.z + EYES, 127)
    return world.line_of_sight(a.map, a.x, a.y, height, b.x, b.y, other_height)
end

---@param place Location|SpellAim
---@return boolean
function magic.has_footing(place)
    return world.standing_z(place.map, place.x, place.y, place.z) == place.z
end

---@param serial integer
---@return SpellAim
function magic.aim_at(serial)
    local at = assert(mobile.location(serial))
    return { kind = "mobile", serial = serial, map = at.map, x = at.x, y = at.y, z = at.z }
end

---Shows and sounds the spell on a mobile, or else at the place.
---@param caster integer
---@param aim SpellAim|Location
---@param info SpellInfo
function magic.show(caster, aim, info)
    local body = aim.kind == "mobile" and aim.serial or aim.kind == "none" and caster
    if info.projectile ~= 0 and body then
        local speed = info.projectile_speed > 0 and info.projectile_speed or nil
        effect.moving(aim.reflected_by or caster, body, info.projectile, { speed = speed })
    end
    local duration = info.effect_duration > 0 and math.min(info.effect_duration, 255) or nil
    if info.effect ~= 0 and body then
        effect.on(body, info.effect, { duration = duration })
    elseif info.effect ~= 0 then
        effect.at(aim.map, aim.x, aim.y, aim.z, info.effect, { duration = duration })
    end
    if info.sound ~= 0 then
        world.play_sound(aim.map, aim.x, aim.y, aim.z, info.sound)
    end
end

---Rolls Resisting Spells, which a player may gain by it.
---@param caster integer
---@param victim integer
---@param info SpellInfo
---@return boolean
function magic.resists(caster, victim, info)
    if not info.resistable then
        return false
    end
    local points = magic.skill(victim, SkillType.ResistingSpells)
    -- Weak spells teach a master nothing.
    if points < info.circle * 10 + (info.circle > 6 and 50 or 25) then
        skill.check(victim, SkillType.ResistingSpells, 0, 100)
    end
    local against_caster = points - (magic.skill(caster) - 20) / 5 - info.circle * 5
    local has_resisted = math.random() * 100 < math.max(points / 5, against_caster) / 2
    if has_resisted then
        tell(victim, RESISTED)
    end
    return has_resisted
end

---A hostile spell that does no damage still breaks a spell being cast, and paralysis.
---@param victim integer
function magic.jolt(victim)
    spell.disturb(victim)
    mobile.release_paralysis(victim)
end

---@param caster integer
---@param victim integer
---@return number
local function force(caster, victim)
    local edge = magic.skill(caster, SkillType.EvaluatingIntelligence)
        - magic.skill(victim, SkillType.ResistingSpells)
    local factor = 1 + edge / (edge > 0 and 500 or 200) + (magic.skill(caster) - 100) / 400
    local is_beast = not mobile.is_player(victim) and mobile.body_type(victim) ~= BodyType.Human
    return math.max(factor, 0) * (is_beast and 2 or 1)
end

---@class Blow
---@field damage number Before the skills of both count.
---@field kind string As for `combat.harm`.
---@field resisted? number What is left of it if the victim resists; 0.75 unless given.
---@field most? integer

---@param caster integer
---@param aim SpellAim
---@param info SpellInfo
---@param blow Blow
function magic.hurt(caster, aim, info, blow)
    local victim = assert(aim.serial)
    if not spell.can_harm(caster, victim) then
        return
    end
    local damage = math.min(blow.damage * force(caster, victim), blow.most or 65535)
    if magic.resists(caster, victim, info) then
        damage = damage * (blow.resisted or 0.75)
    end
    combat.harm(victim, math.max(1, math.floor(damage)), aim.reflected_by or caster, blow.kind)
end

---A spell that hurts one mobile.
---@param attack { least: integer, most: integer, kind: string, resisted?: number, delay?: number }
---@return table
function magic.attack(attack)
    local function cast(caster, aim, info)
        magic.show(caster, aim, info)
        if attack.delay then
            wait(attack.delay)
        end
        local damage = math.random(attack.least, attack.most)
        magic.hurt(caster, aim, info, {
            damage = damage, kind = attack.kind, resisted = attack.resisted,
        })
    end
    return { cast = cast }
end

---The `check` of a spell for the living.
---@param _ integer
---@param aim SpellAim
---@return integer? refusal
function magic.living(_, aim)
    return mobile.is_dead(aim.serial) and magic.WRONG_TARGET or nil
end

---The `check` of a spell that guarded regions forbid.
---@param caster integer
---@param aim SpellAim
---@return integer? refusal
function magic.out_of_town(caster, aim)
    local here = assert(mobile.location(caster))
    local is_guarded = world.is_guarded(here.map, here.x, here.y, here.z)
        or world.is_guarded(aim.map, aim.x, aim.y, aim.z)
    return is_guarded and not world.is_staff(caster) and NOT_IN_TOWN or nil
end

---A spell that heals a part of the caster's Magery, and a die.
---@param share number
---@param die integer
---@return table
function magic.healing(share, die)
    local function check(caster, aim)
        return magic.living(caster, aim) or mobile.poison_level(aim.serial) and CURE_FIRST
    end
    local function cast(caster, aim, info)
        local healed = math.floor(magic.skill(caster) * share) + math.random(die)
        mobile.set_stats(aim.serial, { hits = mobile.stats(aim.serial).hits + healed })
        magic.show(caster, aim, info)
    end
    return { check = check, cast = cast }
end

---@param caster integer
---@param patient integer
function magic.cure(caster, patient)
    local level = mobile.poison_level(patient)
    if not level then
        return
    elseif math.random() * 100 >= 100 + magic.skill(caster) * 0.75 - (level + 1) * 17.5 then
        return tell(caster, magic.TOO_WEAK)
    end
    mobile.cure(patient)
    tell(patient, CURED)
    if patient ~= caster then
        tell(caster, CURED)
    end
end

---How much the caster changes a statistic.
---@param caster integer
---@return integer
function magic.offset(caster)
    return 1 + math.floor(magic.skill(caster) / 10)
end

---A spell that raises these for a time.
---@param stats string[] As for `mobile.add_stat_bonus`.
---@return table
function magic.boon(stats)
    local function check(caster, aim)
        for _, stat in ipairs(stats) do
            if mobile.stat_bonus(aim.serial, stat) < magic.offset(caster) then
                return magic.living(caster, aim)
            end
        end
        return magic.AT_WORK
    end
    local function cast(caster, aim, info)
        local amount, seconds = magic.offset(caster), magic.seconds(caster)
        for _, stat in ipairs(stats) do
            mobile.add_stat_bonus(aim.serial, stat, amount, seconds, true)
        end
        magic.show(caster, aim, info)
    end
    return { check = check, cast = cast }
end

---A spell that lowers these for a time, which resisting halves.
---@param stats string[]
---@return table
function magic.bane(stats)
    local function cast(caster, aim, info)
        local seconds = magic.seconds(caster) / (magic.resists(caster, aim.serial, info) and 2 or 1)
        for _, stat in ipairs(stats) do
            mobile.add_stat_curse(aim.serial, stat, magic.offset(caster), seconds)
        end
        magic.jolt(aim.serial)
        magic.show(caster, aim, info)
    end
    return { cast = cast }
end

---Whether a spell that is not aimed at it may harm it. It spares the caster's own creatures, and
---the innocent unless the two are fighting or the caster is a murderer.
---@param caster integer
---@param other integer
---@return boolean
function magic.is_fair_game(caster, other)
    if not spell.can_harm(caster, other) or world.is_staff(other) then
        return false
    end
    return pet.owner(other) ~= caster
        and (mobile.notoriety(other) ~= "innocent" or mobile.is_murderer(caster)
            or combat.target(other) == caster or combat.target(caster) == other)
end

---The living mobiles in sight of a place, for which `is_wanted` holds.
---@param place SpellAim
---@param range integer
---@param is_wanted fun(other: integer): boolean
---@return SpellAim[]
function magic.around(place, range, is_wanted)
    local found = {}
    for index, other in ipairs(world.mobiles_in_range(place.map, place.x, place.y, range)) do
        if index > CROWD then
            break
        end
        local aim = magic.aim_at(other)
        if not mobile.is_dead(other) and is_wanted(other) and magic.in_sight(place, aim) then
            found[#found + 1] = aim
        end
    end
    return found
end

---@param caster integer
---@param place SpellAim
---@param range integer
---@return SpellAim[]
function magic.foes(caster, place, range)
    return magic.around(place, range, function(other)
        return other ~= caster and magic.is_fair_game(caster, other)
    end)
end

---The caster and the innocent, so that helping a crowd is never a crime.
---@param caster integer
---@param place SpellAim
---@param range integer
---@return SpellAim[]
function magic.friends(caster, place, range)
    return magic.around(place, range, function(other)
        return other == caster or pet.owner(other) == caster
            or mobile.notoriety(other) == "innocent" and not world.is_staff(other)
    end)
end

---A spell whose damage the foes within two tiles share.
---@param kind string
---@param on_each? fun(victim: integer)
---@return table
function magic.storm(kind, on_each)
    local function cast(caster, aim, info)
        local foes, damage = magic.foes(caster, aim, 2), math.random(27, 48)
        if #foes == 0 then
            magic.show(caster, aim, info)
        end
        for _, foe in ipairs(foes) do
            magic.show(caster, foe, info)
            if on_each then
                on_each(foe.serial)
            end
            magic.hurt(caster, foe, info, { damage = damage / #foes, kind = kind, resisted = 0.5 })
        end
    end
    return { check = magic.out_of_town, cast = cast }
end

return magic
