-- A marked rune can be given a name. Staff mark one with `.mark_rune`.

local magic = require("common.magic")
local runes = require("common.runes")
local tell = require("common.tell")

recall_rune = {}

local NOT_IN_PACK, MARKED, WHAT_NAME, PICK = 32639, 32641, 32642, 32648
local LONGEST_NAME = 40

---@param serial integer
---@param user integer
---@return boolean
local function is_carried(serial, user)
    return item.owner(serial) == user and item.in_reach(serial, user)
end

---@param serial integer
---@param user integer
---@return boolean handled
function recall_rune.on_use(serial, user)
    if not runes.destination(serial) then
        tell(user, runes.UNMARKED)
    elseif not is_carried(serial, user) then
        tell(user, NOT_IN_PACK)
    else
        tell(user, WHAT_NAME)
        prompt.ask(user, function(text)
            if text and text ~= "" and is_carried(serial, user) then
                local cut = utf8.offset(text, LONGEST_NAME + 1)
                runes.name(serial, cut and text:sub(1, cut - 1) or text)
            end
        end)
    end
    return true
end

commands.register("mark_rune", {
    help = "Marks the rune that you pick with where you stand.",
}, function(player)
    target.pick(player, function(picked)
        if picked.serial and runes.is_rune(picked.serial) then
            runes.mark(picked.serial, assert(mobile.location(player)))
            tell(player, MARKED)
        elseif picked.serial then
            tell(player, magic.WRONG_TARGET)
        end
    end)
    return localization.get(PICK)
end)
