-- Makes one NPC's hooks out of several services, such as a shop and a bank counter.
--
-- A service is a table of mobile hooks. Each is asked in turn, until one returns true; only the
-- entries of the context menu are gathered from all. A long menu is cut, so a service with many
-- entries sets `is_listed_last`.

local ASKED_IN_TURN = { "on_speech", "on_drag_drop", "on_context_menu_select" }

---@param services table[]
---@param hook string
---@return fun(...): boolean
local function first_to_handle(services, hook)
    return function(...)
        for _, service in ipairs(services) do
            if service[hook] and service[hook](...) then
                return true
            end
        end
        return false
    end
end

---@param ... table The services.
---@return table hooks
return function(...)
    local services, hooks = { ... }, {}
    for _, hook in ipairs(ASKED_IN_TURN) do
        hooks[hook] = first_to_handle(services, hook)
    end

    ---@param serial integer
    ---@param player integer
    function hooks.on_context_menu(serial, player)
        local menu, last = {}, {}
        for _, service in ipairs(services) do
            local entries = service.on_context_menu and service.on_context_menu(serial, player)
            for _, entry in ipairs(entries or {}) do
                table.insert(service.is_listed_last and last or menu, entry)
            end
        end
        return table.move(last, 1, #last, #menu + 1, menu)
    end

    ---Strolls a little, but stands still for a customer.
    ---@param serial integer
    function hooks.on_think(serial)
        local is_idle = math.random(20) == 1 and not combat.target(serial)
        if is_idle and npc.home(serial) and #npc.players_in_sight(serial, 4, 1) == 0 then
            npc.wander(serial)
        end
    end

    return hooks
end
