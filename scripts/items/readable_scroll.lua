-- A letter: a double click shows its text on a sheet of parchment.

readable_scroll = {}

---@param serial integer
---@param user integer
---@return boolean handled
function readable_scroll.on_use(serial, user)
    book.open(serial, user)
    return true
end
