std = "lua54"
max_line_length = 150

-- The API's names come from its generated definitions.
local api = {}
for line in io.lines("docs/brickyard.d.lua") do
    api[#api + 1] = line:match("^function ([a-z_]+)%(") or line:match("^([a-z]+) = {}")
end
read_globals = api

files["content/lua/prelude.lua"] = {
    globals = {"on", "command", "gate", "task", "after", "every", "cancel", "xpcall", "pairs", "coroutine", "table", "string", "math"},
}
-- Definitions have no bodies, so nothing in them is used.
files["docs/brickyard.d.lua"] = {globals = api, max_line_length = false, ignore = {"21", "24"}}
