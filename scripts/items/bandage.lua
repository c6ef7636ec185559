-- Heals whoever it is used on, after some seconds, and can bring a ghost back.

local resurrection = require("common.resurrection")
local tell = require("common.tell")

bandage = {}

local TOO_FAR, WHOM, NO_PATIENT, NO_WOUND, STARTED = 31100, 31800, 31801, 31802, 31803
local TENDED, STRAYED, FAILED, HEALED = 31804, 31805, 31806, 31807
local UNSKILLED, MAY_RETURN, CURE_FIRST, CURED = 31808, 31809, 32643, 32644
local REACH, GHOST_REACH = 2, 8
local SKILL_TO_CURE, SKILL_TO_RAISE = 60, 80
local SOUND = 0x57
local EYES = 14

---The latest patient of each user. Starting again abandons the treatment before.
---@type table<integer, { patient: integer }>
local treatments = {}

---Whether both are in the world, within so many tiles, and in each other's sight.
---@param user integer
---@param patient integer
---@param range integer
---@return boolean
local function is_near(user, patient, range)
    local a, b = mobile.location(user), mobile.location(patient)
    if not (a and b) or a.map ~= b.map then
        return false
    end
    local height, other_height = math.min(a.z + EYES, 127), math.min(b.z + EYES, 127)
    return math.max(math.abs(a.x - b.x), math.abs(a.y - b.y)) <= range
        and world.line_of_sight(a.map, a.x, a.y, height, b.x, b.y, other_height)
end

---@param user integer
---@param patient integer
---@return number craft Healing, or Veterinary for a beast.
---@return number lore Anatomy, or Animal Lore.
---@return SkillType[] skills Those two.
local function skills_for(user, patient)
    local is_human = mobile.is_player(patient) or mobile.body_type(patient) == BodyType.Human
    local skills = is_human and { SkillType.Healing, SkillType.Anatomy }
        or { SkillType.Veterinary, SkillType.AnimalLore }
    return mobile.skill(user, skills[1]).value, mobile.skill(user, skills[2]).value, skills
end

---@param user integer
---@param patient integer
---@return number
local function seconds_needed(user, patient)
    local dexterity = mobile.stats(user).dexterity
    if user == patient then
        return 9.4 + 0.06 * math.max(120 - dexterity, 0)
    end
    local seconds = dexterity >= 100 and 3 or dexterity >= 40 and 4 or 5
    return mobile.is_dead(patient) and seconds + 5 or seconds
end

---@param user integer
---@param patient integer
---@return integer? message
local function obstacle(user, patient)
    local stats = assert(mobile.stats(patient))
    local craft, lore = skills_for(user, patient)
    if mobile.poison_level(patient) then
        return math.min(craft, lore) < SKILL_TO_CURE and CURE_FIRST or nil
    elseif not mobile.is_dead(patient) then
        return stats.hits >= stats.hits_max and NO_WOUND or nil
    elseif not mobile.is_player(patient) then
        return NO_WOUND
    end
    return math.min(craft, lore) < SKILL_TO_RAISE and UNSKILLED or nil
end

---@param user integer
---@param patient integer
local function finish(user, patient)
    local craft, lore, skills = skills_for(user, patient)
    local is_ghost, poison = mobile.is_dead(patient), mobile.poison_level(patient)
    local chance = is_ghost and (craft - 68) / 50 or poison and (craft - 30) / 50 - poison / 10
        or (craft + 10) / 100
    mobile.play_sound(patient, SOUND)
    if math.random() >= chance then
        tell(user, FAILED)
    elseif poison then
        mobile.cure(patient)
        tell(user, CURED)
    elseif is_ghost then
        tell(user, MAY_RETURN)
        resurrection.offer(patient, {
            is_near = function() return is_near(user, patient, GHOST_REACH) end,
            spares_murderers = true,
        })
    else
        local least, most = lore / 5 + craft / 5 + 3, lore / 5 + craft / 2 + 10
        local hits = mobile.stats(patient).hits
        mobile.set_stats(patient, { hits = hits + math.random(least // 1, most // 1) })
        tell(user, HEALED, mobile.stats(patient).hits - hits)
    end
    for _, trained in ipairs(skills) do
        skill.check(user, trained, 0, 100)
    end
end

---@param user integer
---@param patient integer
local function treat(user, patient)
    local treatment = { patient = patient }
    treatments[user] = treatment
    tell(user, STARTED)
    if user ~= patient and mobile.is_player(patient) then
        tell(patient, TENDED, mobile.name(user))
    end
    wait(seconds_needed(user, patient))
    if treatments[user] ~= treatment then
        return
    end
    treatments[user] = nil
    if mobile.is_dead(user) or not mobile.location(user) then
        return
    end
    local message = not is_near(user, patient, REACH) and STRAYED or obstacle(user, patient)
    if message then
        tell(user, message)
    else
        finish(user, patient)
    end
end

---@param serial integer
---@param user integer
---@return boolean handled
function bandage.on_use(serial, user)
    tell(user, WHOM)
    target.pick(user, function(picked)
        local patient = picked.serial
        if not patient then
            return
        end
        local is_at_hand = item.in_reach(serial, user, REACH)
        local message = not mobile.name(patient) and NO_PATIENT
            or not (is_at_hand and is_near(user, patient, REACH)) and TOO_FAR
            or obstacle(user, patient)
        if message then
            tell(user, message)
        elseif item.consume(serial) then
            treat(user, patient)
        end
    end)
    return true
end
