-- A service: taking pets in and handing them back. The server keeps them; this listens and answers.

local speech = require("common.speech")
local tell = require("common.tell")

local stabling = {}

local RANGE = 12
local STABLE, CLAIM_ALL = 3006126, 3006127
local TOO_FAR, WHICH, STABLED, HERE, NONE = 31100, 33530, 33531, 33532, 33533
local REFUSALS = {
    [StableResultType.NotOwner] = 33400,
    [StableResultType.Summoned] = 33534,
    [StableResultType.Fighting] = 33418,
    [StableResultType.Full] = 33535,
    [StableResultType.NotEnoughGold] = 31925,
    [StableResultType.NoSuchPet] = NONE,
    [StableResultType.TooManyFollowers] = 33472,
    [StableResultType.NoPlayer] = 33536,
}

---@param player integer
---@param other integer
---@return boolean
local function is_near(player, other)
    return combat.can_see(player, other, RANGE)
end

---@param serial integer
---@param player integer
local function take_in(serial, player)
    npc.say(serial, localization.get(WHICH, stable.fee()))
    target.pick(player, function(picked)
        local beast = picked.serial
        if not beast or not npc.name(serial) then
            return
        elseif not mobile.name(beast) then
            return npc.say(serial, localization.get(REFUSALS[StableResultType.NotOwner]))
        elseif not (is_near(player, serial) and is_near(player, beast)) then
            return tell(player, TOO_FAR)
        end
        npc.say(serial, localization.get(REFUSALS[stable.stable(player, beast)] or STABLED))
    end)
end

---Hands back the pets that the text names, or else all that the player has room for.
---@param serial integer
---@param player integer
---@param text string
local function hand_back(serial, player, text)
    local all, named = stable.pets(player), {}
    for _, kept in ipairs(all) do
        named[#named + 1] = speech.says(text, (kept.name:gsub("^an? ", ""))) and kept or nil
    end
    local claimed, refusal = 0, #all == 0 and NONE
    for _, kept in ipairs(#named > 0 and named or all) do
        -- Each that is claimed moves the later ones up.
        local result = stable.claim(player, kept.place - claimed, kept.template)
        if result == StableResultType.Ok then
            claimed = claimed + 1
            npc.say(serial, localization.get(HERE, kept.name))
        end
        refusal = refusal or REFUSALS[result]
    end
    if refusal then
        npc.say(serial, localization.get(refusal))
    end
end

---@param serial integer
---@param speaker integer
---@param text string
---@param keywords integer[]
---@return boolean
function stabling.on_speech(serial, speaker, text, keywords)
    local serve = speech.has(keywords, SpeechKeywordType.Claim) and hand_back
        or speech.has(keywords, SpeechKeywordType.Stable) and take_in
    if not (serve and is_near(speaker, serial) and stable.attend(speaker)) then
        return false
    end
    serve(serial, speaker, text)
    return true
end

---@param _ integer
---@param player integer
---@return MenuItem[]
function stabling.on_context_menu(_, player)
    if mobile.is_dead(player) then
        return {}
    end
    return {
        { id = "stable", cliloc = STABLE, range = RANGE },
        { id = "claim", cliloc = CLAIM_ALL, range = RANGE, enabled = #stable.pets(player) > 0 },
    }
end

---@param serial integer
---@param player integer
---@param id boolean|number|string
---@return boolean
function stabling.on_context_menu_select(serial, player, id)
    local serve = id == "claim" and hand_back or id == "stable" and take_in
    if serve then
        serve(serial, player, "")
    end
    return serve ~= false
end

return stabling
