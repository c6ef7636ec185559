-- Sends elsewhere whoever says its `substring`, or the client's `keyword`, within its `range`.

local props = require("common.props")
local teleport = require("common.teleport")

keyword_teleport = {}

local MAX_RANGE = 18
-- Lets every item hear the words first, or one at the far end might send the speaker back.
local MOMENT = 0.01

---@param serial integer
---@param text string
---@param keywords integer[]
---@return boolean
local function is_called(serial, text, keywords)
    local keyword = props.integer(serial, "keyword")
    for _, heard in ipairs(keywords) do
        if heard == keyword then
            return true
        end
    end
    local phrase = tostring(props.get(serial, "substring") or ""):lower()
    return phrase ~= "" and text:lower():find(phrase, 1, true) ~= nil
end

---@param serial integer
---@param speaker integer
---@param text string
---@param keywords integer[]
function keyword_teleport.on_speech(serial, speaker, text, keywords)
    if is_called(serial, text, keywords) then
        local range = math.min(props.integer(serial, "range") or 0, MAX_RANGE)
        teleport.trigger(serial, speaker, range, MOMENT)
    end
end
