-- An item's settings. Its own prop wins, and its template's `tags` give the default. Files often
-- hold numbers and flags as text, so these functions accept that too.

local props = {}

---@param serial integer
---@param key string
---@return boolean|number|string|nil
function props.get(serial, key)
    local value = item.get_prop(serial, key)
    if value == nil then
        return item.tag(serial, key)
    end
    return value
end

---@param serial integer
---@param key string
---@return integer?
function props.integer(serial, key)
    local number = tonumber(props.get(serial, key))
    return number and math.tointeger(number)
end

---@param serial integer
---@param key string
---@param default? boolean What an absent flag counts as.
---@return boolean
function props.flag(serial, key, default)
    local value = props.get(serial, key)
    if value == nil then
        return default == true
    end
    return tostring(value):lower() == "true"
end

---Reads a number of seconds, or `h:m:s`.
---@param serial integer
---@param key string
---@return number
function props.seconds(serial, key)
    local seconds = 0
    for part in tostring(props.get(serial, key)):gmatch("[%d.]+") do
        seconds = seconds * 60 + (tonumber(part) or 0)
    end
    return seconds
end

return props
