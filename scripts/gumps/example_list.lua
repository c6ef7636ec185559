-- The script of templates/gumps/example_list.xml.
example_list = {}

local PORTS = { "Britain", "Jhelom", "Magincia", "Moonglow", "Skara Brae", "Trinsic", "Vesper" }
local CABIN = 2

---@param player integer
---@param port string
---@param args table What example_form's controls have bound.
local function book_passage(player, port, args)
    local berth = args.berth == CABIN and "in a cabin" or "on deck"
    local horse = args.has_horse and ", with a horse" or ""
    mobile.message(player, ("You would sail to %s %s%s."):format(port, berth, horse))
end

---Fills the slot `ports` each time that the gump opens.
---@param g GumpBuilder
function example_list.ports(g)
    g:pager { previous = { x = 190, y = 124 }, next = { x = 230, y = 124 } }
    for index, port in ipairs(PORTS) do
        local y = g:paginate(index, 4) * 26
        g:text { x = 36, y = y + 1, hue = 1152, text = port }
        g:button {
            x = 0, y = y, up = 4005, down = 4007,
            on_click = function(player, _, args) book_passage(player, port, args) end,
        }
    end
end

---@param player integer
---@param _ table
---@param reason string
function example_list.on_close(player, _, reason)
    if reason == "player" then
        mobile.message(player, "You stay ashore.")
    end
end
