-- A service: lessons in the skills that the NPC has at 60 or more.

local speech = require("common.speech")

local training = { is_listed_last = true }

local I_TEACH, NOTHING_TO_TEACH = 31887, 31888
local SPEECH_RANGE, MENU_RANGE, NAMES_PER_LINE = 4, 8, 4
-- The client's "Train Alchemy"; the other skills follow by their numbers.
local FIRST_MENU_TEXT = 3006000
local LAST_SKILL = SkillType.Throwing

---The skill whose name has most of the words that were said. "swords" means Swordsmanship.
---@param text string
---@return SkillType?
local function skill_named_in(text)
    local words = {}
    for word in text:lower():gmatch("[^%s%p]+") do
        if #word >= 4 and #words < 8 then
            words[#words + 1] = " " .. word
        end
    end
    local best, best_count = nil, 0
    for skill = 0, LAST_SKILL do
        local name, count = " " .. trainer.skill_name(skill):lower():gsub("%p", " "), 0
        for _, word in ipairs(words) do
            count = count + (name:find(word, 1, true) and 1 or 0)
        end
        if count > best_count then
            best, best_count = skill, count
        end
    end
    return best
end

---@param serial integer
---@param player integer
local function list_skills(serial, player)
    local names = {}
    for index, skill in ipairs(trainer.skills(serial, player)) do
        names[index] = trainer.skill_name(skill)
    end
    if #names == 0 then
        npc.say(serial, localization.get(NOTHING_TO_TEACH))
    end
    for first = 1, #names, NAMES_PER_LINE do
        local last = math.min(first + NAMES_PER_LINE - 1, #names)
        npc.say(serial, localization.get(I_TEACH, table.concat(names, ", ", first, last)))
    end
end

---"train" lists the skills, and "train SKILL" asks the price.
---@param serial integer
---@param speaker integer
---@param text string
---@param keywords integer[]
---@return boolean handled
function training.on_speech(serial, speaker, text, keywords)
    local is_asked = speech.has(keywords, SpeechKeywordType.Train)
    if not is_asked or not speech.is_within(serial, speaker, SPEECH_RANGE) then
        return false
    end
    npc.look_at(serial, speaker)
    local skill = skill_named_in(text)
    if skill then
        trainer.quote(serial, speaker, skill)
    else
        list_skills(serial, speaker)
    end
    return true
end

---@param serial integer
---@param giver integer
---@param dropped integer
---@return boolean handled
function training.on_drag_drop(serial, giver, dropped)
    return trainer.pay(serial, giver, dropped)
end

---An entry for each skill that the NPC can teach the player.
---@param serial integer
---@param player integer
---@return MenuItem[]
function training.on_context_menu(serial, player)
    local entries = {}
    for _, skill in ipairs(mobile.is_dead(player) and {} or trainer.skills(serial, player)) do
        local id, cliloc = "train " .. skill, FIRST_MENU_TEXT + skill
        entries[#entries + 1] = { id = id, cliloc = cliloc, range = MENU_RANGE }
    end
    return entries
end

---@param serial integer
---@param player integer
---@param id boolean|number|string
---@return boolean handled
function training.on_context_menu_select(serial, player, id)
    local skill = tostring(id):match("^train (%d+)$")
    if skill then
        trainer.quote(serial, player, tonumber(skill))
    end
    return skill ~= nil
end

return training
