-- The note of a released prisoner. An old one, which has only the prop `jail.text`, opens too.

jail_note = {}

---@param serial integer
---@param user integer
---@return boolean handled
function jail_note.on_use(serial, user)
    book.open(serial, user)
    return true
end
