-- Runs once before any script: takes away what reaches outside the game and replaces what would
-- escape a budget or differ from one run to the next.

---@type table, table, integer
local primitives, modules, seed = ...

local first_key, keys_after, stopped = primitives.first_key, primitives.keys_after, primitives.stopped
local error, getmetatable, rawequal, rawget, rawset, type =
    error, getmetatable, rawequal, rawget, rawset, type
local lua_load, lua_pairs, lua_setmetatable, lua_xpcall = load, pairs, setmetatable, xpcall
local move, randomseed, yield = table.move, math.randomseed, coroutine.yield

---Raises Lua's own kind of argument error at the script's line.
local function expect(value, kind, position, name)
    if type(value) ~= kind then
        error(("bad argument #%d to '%s' (%s expected, got %s)"):format(position, name, kind, type(value)), 3)
    end
end

_G.collectgarbage, _G.dofile, _G.loadfile, _G.rawset, _G.warn, string.dump = nil, nil, nil, nil, nil, nil
_G.coroutine = { running = coroutine.running, status = coroutine.status }
_G.tostring = primitives.tostring

randomseed(seed)
function math.randomseed(first, ...)
    -- Without an argument, Lua would seed from the clock.
    expect(first, "number", 1, "randomseed")
    return randomseed(first, ...)
end

function _G.load(text, _, _, ...)
    expect(text, "string", 1, "load")
    return lua_load(text, "=load", "t", ...)
end

function _G.setmetatable(target, metatable)
    expect(target, "table", 1, "setmetatable")
    if metatable ~= nil then
        expect(metatable, "table", 2, "setmetatable")
        -- Finalisers run outside every budget, and both depend on when memory is collected.
        if rawget(metatable, "__gc") ~= nil or rawget(metatable, "__mode") ~= nil then
            error("__gc and __mode are not available to scripts", 2)
        end
    end
    return lua_setmetatable(target, metatable)
end

function _G.xpcall(body, handler, ...)
    expect(handler, "function", 2, "xpcall")
    return lua_xpcall(body, function(problem)
        -- Lua counts no instructions in the handler of an error that the counter raised.
        if stopped() then
            return problem
        end
        return handler(problem)
    end, ...)
end

-- The traversal that `next` is making of each table, so that a loop sorts the keys only once.
local traversals = lua_setmetatable({}, { __mode = "k" })

local function next(target, key)
    expect(target, "table", 1, "next")
    if key == nil then
        traversals[target] = nil
        key = first_key(target)
        if key == nil then
            return nil
        end
        return key, rawget(target, key)
    end
    local keys = traversals[target]
    if not (keys and rawequal(keys[keys.position], key)) then
        keys = keys_after(target, key)
        keys.position = 0
        traversals[target] = keys
    end
    for position = keys.position + 1, #keys do
        local value = rawget(target, keys[position])
        if value ~= nil then
            keys.position = position
            return keys[position], value
        end
    end
    traversals[target] = nil
    return nil
end
_G.next = next

local lua_next = lua_pairs({})

local function pairs(target)
    expect(target, "table", 1, "pairs")
    if getmetatable(target) ~= nil then
        local step, state, first = lua_pairs(target)
        if step ~= lua_next then
            return step, state, first
        end
    end
    local keys, position = keys_after(target), 0
    return function()
        while true do
            position = position + 1
            local key = keys[position]
            if key == nil then
                return nil
            end
            local value = rawget(target, key)
            if value ~= nil then
                return key, value
            end
        end
    end, target, nil
end
_G.pairs = pairs

local function ascending(a, b)
    return a < b
end

-- A stable merge sort. Lua's own takes pivots from the clock, which reorders equal elements.
function table.sort(list, before)
    expect(list, "table", 1, "sort")
    before = before or ascending
    expect(before, "function", 2, "sort")
    local count, width = #list, 1
    local from, to = move(list, 1, count, 1, {}), {}
    while width < count do
        for low = 1, count, 2 * width do
            local middle, high = low + width, low + 2 * width - 1
            if high > count then
                high = count
            end
            local left, right = low, middle
            for position = low, high do
                if right <= high and (left == middle or before(from[right], from[left])) then
                    to[position], right = from[right], right + 1
                else
                    to[position], left = from[left], left + 1
                end
            end
        end
        from, to, width = to, from, 2 * width
    end
    move(from, 1, count, 1, list)
end

local park = modules.wait
function modules.wait(seconds)
    park(seconds)
    yield()
end

local function read_only(name, members)
    return lua_setmetatable({}, {
        __index = members,
        __newindex = function()
            error(("`%s` is read-only"):format(name), 2)
        end,
        __pairs = function()
            return (pairs(members))
        end,
        __metatable = false,
    })
end

for name, members in pairs(modules) do
    _G[name] = nil
    if type(members) == "table" then
        modules[name] = read_only(name, members)
    end
end

lua_setmetatable(_G, {
    __index = modules,
    __newindex = function(globals, name, value)
        if modules[name] ~= nil then
            error(("`%s` is built in and cannot be replaced"):format(name), 2)
        end
        rawset(globals, name, value)
    end,
    __metatable = false,
})
