-- For `luacheck scripts`, from this folder.
std = "lua54"
max_line_length = 100
not_globals = { "collectgarbage", "debug", "dofile", "io", "loadfile", "os", "package", "rawset" }

-- A script defines a global table of its own name, which only the server reads.
allow_defined_top = true
ignore = { "131" }

-- The server's modules and enums, each with its members, so that a misspelt one is found.
-- `cargo xtask docs` writes the page.
local server, members = { "wait" }, {}
for line in io.lines("docs/reference/lua.md") do
    local name = line:match("^## `([%w_]+)`")
    if name then
        members = {}
        server[name] = { fields = members }
    elseif line:match("^## ") then
        members = {}
    end
    members[#members + 1] = line:match("^| `[%w_]+%.([%w_]+)%(") or line:match("^| `([%w_]+)` |")
    for member in line:gmatch("`([%w_]+)` %d") do
        members[#members + 1] = member
    end
end
read_globals = server
