-- What the scripts of abilities share.

local ability = {}

---An amount that grows with the user's level: about `base`, and half a point for each level.
---@param user integer
---@param base integer
---@return integer
function ability.force(user, base)
    return math.random(base - base // 2, base + base // 2) + (career.level(user) or 1) // 2
end

---Gives hit points back, up to the most.
---@param serial integer
---@param amount integer
function ability.heal(serial, amount)
    local stats = assert(mobile.stats(serial))
    mobile.set_stats(serial, { hits = math.min(stats.hits + amount, stats.hits_max) })
end

---Whether it has less than this percentage of its hits.
---@param serial integer
---@param percent integer
---@return boolean
function ability.is_below(serial, percent)
    local stats = assert(mobile.stats(serial))
    return stats.hits * 100 < stats.hits_max * percent
end

---Tells the user and the foe, if they are players, what was done.
---@param user integer
---@param foe integer
---@param message integer The id of a message about `{0}`, the user, and `{1}`, the foe.
function ability.announce(user, foe, message)
    local text = localization.get(message, mobile.name(user) or "", mobile.name(foe) or "")
    text = text:gsub("^%l", string.upper)
    mobile.message(user, text)
    mobile.message(foe, text)
end

return ability
