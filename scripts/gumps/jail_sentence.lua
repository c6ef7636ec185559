-- The script of templates/gumps/jail_sentence.xml: staff pick a cell for `args.prisoner`, or
-- release whoever has one.

local tell = require("common.tell")

jail_sentence = {}

local TITLE, FREE, RELEASE, AT_LOG_IN, TERM = 31875, 31878, 31879, 31889, 31867
-- The message for each `JailResultType` is this plus its number.
local FIRST_RESULT = 31850
local TOP, ROW, PER_PAGE, MAX_ROWS = 102, 24, 10, 500
local JAIL_BUTTON, RELEASE_BUTTON, FREE_HUE, TAKEN_HUE = 4005, 4017, 1152, 52

---@param cell JailCell
---@return fun(player: integer, response: table, args: table)
local function send_to(cell)
    return function(player, _, args)
        local prisoner = math.tointeger(tonumber(args.prisoner)) or 0
        local days = math.tointeger(tonumber(args.days)) or 0
        local result = jail.send(prisoner, cell.number, days, player, args.reason)
        tell(player, FIRST_RESULT + result, args.name or "", cell.number, jail.max_days())
        if result == JailResultType.BadDays or result == JailResultType.CellOccupied then
            gump.open(player, "jail_sentence", args)
        end
    end
end

---@param cell JailCell
---@return fun(player: integer)
local function release(cell)
    -- The command minds ranks, and is logged.
    return function(player) commands.execute_as(player, "unjail", cell.prisoner) end
end

---@param cell JailCell
---@return string
local function time_left(cell)
    if cell.pending then
        return localization.get(AT_LOG_IN)
    end
    local minutes = math.ceil(cell.seconds_left / 60)
    return localization.get(TERM, minutes // (24 * 60), minutes // 60 % 24, minutes % 60)
end

---@param g GumpBuilder
---@param y integer
---@param cell JailCell
local function add_row(g, y, cell)
    local button, on_click, hue, text = JAIL_BUTTON, send_to(cell), FREE_HUE, localization.get(FREE)
    if cell.prisoner then
        button, on_click, hue = RELEASE_BUTTON, release(cell), TAKEN_HUE
        text = localization.get(RELEASE, cell.name, time_left(cell)) .. " " .. cell.reason
    end
    g:text { x = 0, y = y + 1, hue = hue, plain = tostring(cell.number) }
    g:button { x = 34, y = y, up = button, down = button + 2, on_click = on_click }
    g:label_cropped { x = 70, y = y + 1, width = 330, height = 20, hue = hue, plain = text }
end

---Fills the slot `cells`.
---@param g GumpBuilder
---@param _ integer
---@param args table
function jail_sentence.cells(g, _, args)
    local title = localization.get(TITLE, args.name or "")
    g:label_cropped { x = 0, y = 0, width = 400, height = 20, hue = FREE_HUE, plain = title }
    local bottom = TOP + PER_PAGE * ROW + 10
    g:pager { previous = { x = 330, y = bottom }, next = { x = 366, y = bottom } }
    local cells = jail.cells()
    for index = 1, math.min(#cells, MAX_ROWS) do
        add_row(g, TOP + g:paginate(index, PER_PAGE) * ROW, cells[index])
    end
end
