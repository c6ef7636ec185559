-- The load under which the pauses are timed.
local NPCS, SLICE = 10000, 100
local npcs = {}

---@param index integer
---@return integer x, integer y
local function home(index)
    return 2000 + index % 100 * 10, 2000 + index // 100 * 10
end

commands.register("crowd", { console = true }, function()
    local last = #npcs
    for index = last + 1, math.min(last + SLICE, NPCS) do
        local x, y = home(index)
        npc.spawn("timber_wolf", "felucca", x, y, 0, function(serial)
            npcs[index] = serial
        end)
    end
    return last == NPCS and "full" or "growing"
end)

-- They all set off within a second, and then step once a second.
commands.register("drift", { console = true }, function()
    local count = 0
    timer.every(0.01, function()
        for _ = 1, SLICE do
            count = count + 1
            npc.step(npcs[count % NPCS + 1], count // NPCS % 2 == 0 and "East" or "West")
        end
    end)
end)

commands.register("burst", { console = true }, function()
    for _ = 1, 500 do
        assert(item.create("dagger", "felucca", math.random(1900), math.random(1900), 0))
    end
end)
