-- What a script remembers of each NPC. None of it is saved, and a mind that has not thought for a
-- minute or two is forgotten.

---@generic Mind
---@param new_mind fun(serial: integer): Mind
---@return fun(serial: integer): Mind mind_of
return function(new_mind)
    local minds, older_minds = {}, {}
    timer.every(60, function()
        minds, older_minds = {}, minds
    end)
    return function(serial)
        local mind = minds[serial] or older_minds[serial] or new_mind(serial)
        minds[serial] = mind
        return mind
    end
end
