-- The console commands with which the benchmark stages its scenes.

---@param name string
---@param run fun(...: integer): string?
local function stage(name, run)
    commands.register(name, { console = true }, function(_, words)
        for index, word in ipairs(words) do
            words[index] = math.tointeger(word)
        end
        return run(table.unpack(words)) or "done"
    end)
end

-- A player who cannot be killed, and who keeps moving so that hunters have to follow.
stage("bench_post", function(player, map, x, y)
    mobile.set_stats(player, { strength = 30000, hits = 30000 })
    local function shift()
        local to_x, to_y = x + math.random(-4, 4), y + math.random(-4, 4)
        local z = world.standing_z(map, to_x, to_y, 10)
        return z and mobile.teleport(player, to_x, to_y, z, map)
    end
    mobile.teleport(player, x, y, 0, map)
    timer.every(2 + math.random(), shift)
end)

local walker

stage("bench_walker", function(map, x, y, z)
    if walker then
        npc.delete(walker)
    end
    npc.spawn("bench_walker", map, x, y, z, function(serial)
        walker = serial
    end)
end)

stage("bench_walk", function(x, y, z)
    return npc.walk_to(walker, x, y, z)
end)
