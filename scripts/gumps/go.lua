-- The script of templates/gumps/go.xml: staff browse data/locations.toml, and go to a place.

go = {}

local BACK, TITLE = 31670, 31671
local TOP, ROW, PER_PAGE, MAX_ROWS = 32, 24, 12, 600
local BUTTON, BACK_BUTTON, FOLDER_HUE, PLACE_HUE = 4005, 4014, 52, 1152

---@param path string
---@return fun(player: integer)
local function browse(path)
    return function(player) gump.open(player, "go", { path = path }) end
end

---@param place NamedPlace
---@return fun(player: integer)
local function visit(place)
    return function(player) mobile.teleport(player, place.x, place.y, place.z, place.map) end
end

---@param g GumpBuilder
---@param y integer
---@param row { name: string, hue: integer, on_click: fun(player: integer) }
local function add_row(g, y, row)
    g:button { x = 0, y = y, up = BUTTON, down = BUTTON + 2, on_click = row.on_click }
    g:label_cropped { x = 36, y = y + 1, width = 220, height = 20, hue = row.hue, plain = row.name }
end

---Fills the slot `places` with the category `args.path`.
---@param g GumpBuilder
---@param _ integer
---@param args table
function go.places(g, _, args)
    -- A reload may have taken the category away.
    local node = locations.node(args.path) or locations.node()
    local rows = {}
    for _, folder in ipairs(node.categories) do
        rows[#rows + 1] = { name = folder.name, hue = FOLDER_HUE, on_click = browse(folder.path) }
    end
    for _, place in ipairs(node.locations) do
        rows[#rows + 1] = { name = place.name, hue = PLACE_HUE, on_click = visit(place) }
    end

    local title = localization.get(TITLE, node.path)
    g:label_cropped { x = 0, y = 0, width = 260, height = 20, hue = PLACE_HUE, plain = title }
    local bottom = TOP + PER_PAGE * ROW + 8
    if node.path ~= "" then
        local back = browse(node.path:match("^(.*)/") or "")
        g:button { x = 0, y = bottom, up = BACK_BUTTON, down = BACK_BUTTON + 2, on_click = back }
        g:text { x = 36, y = bottom + 1, hue = PLACE_HUE, plain = localization.get(BACK) }
    end
    g:pager { previous = { x = 190, y = bottom }, next = { x = 226, y = bottom } }
    for index = 1, math.min(#rows, MAX_ROWS) do
        add_row(g, TOP + g:paginate(index, PER_PAGE) * ROW, rows[index])
    end
end
