-- What doors and their keys both need to know.

local props = require("common.props")

local doors = {}

---@param serial integer?
---@return boolean
function doors.is_door(serial)
    return serial ~= nil and item.script(serial) == "door" and item.location(serial) ~= nil
end

---The door, and the other half of a double door if that still exists.
---@param serial integer
---@return integer[]
function doors.leaves(serial)
    local link = props.integer(serial, "door.link")
    if link ~= serial and doors.is_door(link) then
        return { serial, link }
    end
    return { serial }
end

---Sets a prop on both halves.
---@param serial integer
---@param name string
---@param value boolean|integer
function doors.set(serial, name, value)
    for _, leaf in ipairs(doors.leaves(serial)) do
        item.set_prop(leaf, name, value)
    end
end

---The first half that is locked, if any.
---@param serial integer
---@return integer?
function doors.locked_leaf(serial)
    for _, leaf in ipairs(doors.leaves(serial)) do
        if props.flag(leaf, "locked") then
            return leaf
        end
    end
    return nil
end

return doors
