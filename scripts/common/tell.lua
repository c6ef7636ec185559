---Shows a player a message of data/messages/, or the server's own words for that number.
---@param player integer
---@param id integer
---@param ... boolean|number|string The values for `{0}`, `{1}` and so on.
return function(player, id, ...)
    mobile.message(player, localization.get(id, ...))
end
