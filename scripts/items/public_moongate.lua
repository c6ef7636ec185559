-- A public moongate offers every destination of data/moongates.toml, with a page for each map.

local tell = require("common.tell")

public_moongate = {}

local TOO_FAR, LEADS_NOWHERE, WHERE_TO = 31100, 31640, 31642
local OPEN_SOUND, TRAVEL_SOUND = 0x20E, 0x1FE
local REACH = 1
local TOP, ROW = 50, 26
local WHITE, WHITE_HUE = 0x7FFF, 1152

---@param gate integer
---@param player integer
---@param map MapType
---@param place MoongateDestination
local function travel(gate, player, map, place)
    -- The player may answer long after walking away.
    if not item.in_range(gate, player, REACH) then
        tell(player, TOO_FAR)
    elseif mobile.teleport(player, place.x, place.y, place.z, map) then
        mobile.play_sound(player, TRAVEL_SOUND)
    else
        tell(player, LEADS_NOWHERE)
    end
end

---@param g GumpBuilder
---@param x integer
---@param row integer
---@param cliloc integer The client's text, or 0 for `name`.
---@param name string
---@param button table What the button does.
local function add_row(g, x, row, cliloc, name, button)
    local y = TOP + (row - 1) * ROW
    button.x, button.y, button.up, button.down = x, y, 4005, 4007
    g:button(button)
    x, y = x + 36, y + 2
    if cliloc == 0 then
        g:label_cropped { x = x, y = y, width = 140, height = 20, plain = name, hue = WHITE_HUE }
    else
        g:html { x = x, y = y, width = 140, height = 20, cliloc = cliloc, color = WHITE }
    end
end

---@param map MapType
---@return string?
local function map_name(map)
    for name, known in pairs(MapType) do
        if known == map then
            return name
        end
    end
end

---The maps, with the one that the player is on first.
---@param player integer
---@return MoongateFacet[] facets
---@return integer rows The length of the longest list.
local function facets_for(player)
    local facets, rows, here = {}, 0, mobile.location(player).map
    for _, facet in ipairs(moongates.facets()) do
        table.insert(facets, facet.map == here and 1 or #facets + 1, facet)
        rows = math.max(rows, #facets, #facet.destinations)
    end
    return facets, rows
end

---@param gate integer
---@param player integer
local function offer(gate, player)
    local facets, rows = facets_for(player)
    if rows == 0 then
        return tell(player, LEADS_NOWHERE)
    end
    local g = gump.create("public_moongate", 100, 100)
    g:background { x = 0, y = 0, width = 400, height = TOP + rows * ROW + 16, gump = 5054 }
    g:text { x = 20, y = 16, hue = WHITE_HUE, plain = localization.get(WHERE_TO) }
    for _, facet in ipairs(facets) do
        g:page()
        for page, tab in ipairs(facets) do
            local cliloc = tab == facet and tab.selected_cliloc or tab.cliloc
            add_row(g, 20, page, cliloc, map_name(tab.map), { page = page })
        end
        for row, place in ipairs(facet.destinations) do
            local on_click = function() travel(gate, player, facet.map, place) end
            add_row(g, 200, row, place.cliloc, place.name, { on_click = on_click })
        end
    end
    gump.send(player, g)
    mobile.play_sound(player, OPEN_SOUND)
end

---@param serial integer
---@param player integer
function public_moongate.on_move_over(serial, player)
    offer(serial, player)
end

---@param serial integer
---@param user integer
---@return boolean handled
function public_moongate.on_use(serial, user)
    if item.in_range(serial, user, REACH) then
        offer(serial, user)
    else
        tell(user, TOO_FAR)
    end
    return true
end
