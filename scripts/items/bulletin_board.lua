-- A bulletin board: a double click lists its posts. Each board keeps its own.

bulletin_board = {}

---@param serial integer
---@param user integer
---@return boolean handled
function bulletin_board.on_use(serial, user)
    board.open(serial, user)
    return true
end
