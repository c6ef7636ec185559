-- Runs once when the shard starts, before every other script. Subscribe to events and add
-- commands here. A script for an item goes into items/, in a file named after its `script_id`.

---@param event CharacterCreated
events.on("character_created", function(event)
    log.info("{Name} was created", event.name)
end)
