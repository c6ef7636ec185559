-- What NPCs ask about a line that they have heard.

local speech = {}

---@param keywords integer[]
---@param wanted integer
---@return boolean
function speech.has(keywords, wanted)
    for _, keyword in ipairs(keywords) do
        if keyword == wanted then
            return true
        end
    end
    return false
end

---Whether the text holds these words, whole and in any letter case.
---@param text string
---@param words string
---@return boolean
function speech.says(text, words)
    local function spaced(any)
        return " " .. any:lower():gsub("[%p%s]+", " ") .. " "
    end
    return spaced(text):find(spaced(words), 1, true) ~= nil
end

---@param serial integer The NPC.
---@param speaker integer
---@param tiles integer
---@return boolean
function speech.is_within(serial, speaker, tiles)
    local at = mobile.location(speaker)
    return at ~= nil and npc.distance_to(serial, at.x, at.y) <= tiles
end

return speech
