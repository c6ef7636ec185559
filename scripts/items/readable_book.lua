-- A book: a double click opens it in the client's own book window. One without a text gets
-- the document that its template's tag `book` names, so loot and shops can hold books.

readable_book = {}

---@param serial integer
---@param user integer
---@return boolean handled
function readable_book.on_use(serial, user)
    local document = item.tag(serial, "book")
    if document and not item.get_prop(serial, "book.template") then
        book.write(serial, document, user)
    end
    book.open(serial, user)
    return true
end
