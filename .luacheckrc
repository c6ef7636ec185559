-- For a root's scripts/ folder, whose definitions.lua defines the server's globals.
std = "lua54"
max_line_length = 100
not_globals = { "collectgarbage", "debug", "dofile", "io", "loadfile", "os", "package", "rawset" }

-- A script defines a global table of its own name, which only the server reads.
allow_defined_top = true
ignore = { "131" }
