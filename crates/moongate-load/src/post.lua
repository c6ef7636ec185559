-- The command with which a bot of the benchmark takes up its post.

local SIDE = 3
local SEARCH = 8
local STURDY = { strength = 2000, hits = 2000 }

---@param map integer
---@param x integer
---@param y integer
---@return integer? z The height of the square that starts there, if it is level and clear.
local function clear_square(map, x, y)
    local z = world.standing_z(map, x, y, 0)
    for tile = 1, (SIDE + 1) ^ 2 - 1 do
        if not z or world.standing_z(map, x + tile % (SIDE + 1), y + tile // (SIDE + 1), 15) ~= z then
            return nil
        end
    end
    return z
end

commands.register("post", { level = AccountType.Regular }, function(player, words)
    local x, y, map = math.tointeger(words[1]), math.tointeger(words[2]), math.tointeger(words[3])
    if not map then
        mobile.teleport(player, x, y, 0)
        return
    end
    -- Bots that are to fight get room to run, and do not die.
    mobile.set_stats(player, STURDY)
    timer.every(10, function()
        mobile.set_stats(player, STURDY)
    end)
    for shift = 0, SEARCH * SEARCH - 1 do
        local to_x, to_y = x + shift % SEARCH * SIDE, y + shift // SEARCH * SIDE
        local z = clear_square(map, to_x, to_y)
        if z then
            mobile.teleport(player, to_x, to_y, z, map)
            return
        end
        wait(0.01)
    end
    mobile.teleport(player, x, y, 0, map)
end)
