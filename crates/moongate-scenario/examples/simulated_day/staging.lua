-- What the bots of the simulated day cannot do for themselves.

-- Sends a bot on a trip: alive, with new arms, and rid of its loot.
commands.register("bot_trip", { console = true }, function(_, words)
    local bot, map, x, y = table.unpack(words)
    bot, map, x, y = math.tointeger(bot), math.tointeger(map), math.tointeger(x), math.tointeger(y)
    if mobile.is_dead(bot) then
        mobile.resurrect(bot)
    end
    for _, thing in ipairs(item.contents(mobile.backpack(bot))) do
        item.delete(thing)
    end
    local strength = math.random(50, 400)
    mobile.set_stats(bot, { strength = strength, hits = strength, dexterity = 100, stamina = 100 })
    for _, skill in ipairs({ "Swordsmanship", "Wrestling", "Tactics" }) do
        mobile.set_skill(bot, skill, 90)
    end
    if mobile.has_free_hand(bot) then
        item.equip(item.give(bot, "katana"), bot)
    end
    mobile.teleport(bot, x, y, world.standing_z(map, x, y, 10) or 0, map)
    return tostring(item.give(bot, "dagger"))
end)
