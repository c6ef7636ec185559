-- Strolls about its home, and stands its ground when it is in a fight.

wander = {}

---@param serial integer
function wander.on_think(serial)
    if math.random(6) == 1 and not combat.target(serial) then
        npc.wander(serial)
    end
end
