-- A service: joining and leaving the guild that the NPC's template names as its `npc_guild`.

local speech = require("common.speech")

local guild = {}

---Its name and "join" asks the fee; its name and "resign" leaves the guild.
---@param serial integer
---@param speaker integer
---@param text string
---@param keywords integer[]
---@return boolean handled
function guild.on_speech(serial, speaker, text, keywords)
    local first_name = npcguild.of(serial) and (npc.name(serial) or ""):match("%S+")
    if not first_name or #keywords == 0 or not speech.says(text, first_name) then
        return false
    elseif speech.has(keywords, SpeechKeywordType.Join) then
        npcguild.quote(serial, speaker)
    elseif speech.has(keywords, SpeechKeywordType.Resign) then
        npcguild.resign(serial, speaker)
    else
        return false
    end
    return true
end

---@param serial integer
---@param giver integer
---@param dropped integer
---@return boolean handled
function guild.on_drag_drop(serial, giver, dropped)
    return npcguild.join(serial, giver, dropped)
end

return guild
