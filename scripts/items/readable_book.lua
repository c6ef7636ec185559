-- A book: a double click opens it in the client's own book window.

readable_book = {}

---@param serial integer
---@param user integer
---@return boolean handled
function readable_book.on_use(serial, user)
    book.open(serial, user)
    return true
end
