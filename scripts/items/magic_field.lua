-- One tile of a field or of a wall of stone.

local fields = require("common.fields")

magic_field = { on_move_over = fields.touch, on_npc_move_over = fields.touch }

---@param serial integer
function magic_field.on_timer(serial)
    item.delete(serial)
end
