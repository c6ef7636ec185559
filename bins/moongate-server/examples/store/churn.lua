-- Keeps 20,000 items, and replaces 100 of them at random at each `churn`. Old items outlive
-- their neighbours, which leaves the store's pages as sparse as a real shard's.
local KEPT, REPLACED = 20000, 100
local items = {}

commands.register("churn", { console = true }, function()
    for _ = 1, REPLACED do
        local index = #items < KEPT and #items + 1 or math.random(KEPT)
        if items[index] then
            assert(item.delete(items[index]))
        end
        local x, y = math.random(5000), math.random(4000)
        items[index] = assert(item.create("dagger", "felucca", x, y, 0))
    end
end)
