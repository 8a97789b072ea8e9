-- The part of the API that is written in Lua: tasks, events, vectors, and the safe forms of some of Lua's own.
-- It runs first in each sandbox, and returns what the engine calls.

---@class Host
---@field resume fun(thread: thread, ...): integer? The ticks for which it waits, or nil when it has ended
---@field ticks fun(): integer
---@field answer fun(brick: integer, ...)
---@field offer fun(command: string)
---@field seed integer
---@field events table<string, boolean>
---@field methods table<string, function> Of players
---@field vector table The metatable of vectors
local host = ...

local create, resume, pack, unpack, sort = coroutine.create, coroutine.resume, table.pack, table.unpack, table.sort
local type, error, pcall, rawget, sorted_keys, seed = type, error, pcall, rawget, pairs, math.randomseed

---@param value any
---@param kind string
local function need(value, kind)
    if type(value) ~= kind then
        error("a " .. kind .. " is needed here, not a " .. type(value), 3)
    end
end

-- Lua runs a message handler before it unwinds, and then with no hook.
function xpcall(f, handler, ...)
    local results = pack(pcall(f, ...))
    if results[1] then
        return unpack(results, 1, results.n)
    end
    return false, handler(results[2])
end

function coroutine.wrap(f)
    local thread = create(f)
    return function(...)
        local results = pack(resume(thread, ...))
        if not results[1] then
            error(results[2], 0)
        end
        return unpack(results, 2, results.n)
    end
end

-- Each comparison is made in Lua, where it is counted.
function table.sort(list, before)
    sort(list, function(a, b)
        if before then
            return before(a, b)
        end
        return a < b
    end)
end

local gsub = string.gsub
function string.gsub(text, pattern, with, most)
    local found = type(with) == "table" and function(key) return with[key] end
    local called = type(with) == "function" and function(...) return with(...) end
    return gsub(text, pattern, found or called or with, most)
end

function pairs(t)
    local keys, at = sorted_keys(t), 0
    return function()
        repeat
            at = at + 1
        until keys[at] == nil or rawget(t, keys[at]) ~= nil
        if keys[at] ~= nil then
            return keys[at], rawget(t, keys[at])
        end
    end
end

function math.randomseed(number)
    seed(number or host.seed)
end
seed(host.seed)

-- Tasks.

---@type table<integer, table[]>
local sleepers = {}

---@param job table
local function run(job, ...)
    local ticks = job.thread and host.resume(job.thread, ...)
    if ticks then
        local due = host.ticks() + ticks
        sleepers[due] = sleepers[due] or {}
        sleepers[due][#sleepers[due] + 1] = job
    end
end

---@param f function
local function start(f, ...)
    need(f, "function")
    local job = {thread = create(f)}
    run(job, ...)
    return job
end
task = start

function cancel(job)
    job.thread = nil
end

function after(seconds, f)
    need(f, "function")
    return start(function()
        wait(seconds)
        f()
    end)
end

function every(seconds, f)
    need(f, "function")
    return start(function()
        while true do
            wait(seconds)
            f()
        end
    end)
end

-- Events.

---@type table<string, function[]>
local handlers = {}

---@param event string
---@param f function
local function listen(event, f)
    need(f, "function")
    handlers[event] = handlers[event] or {}
    handlers[event][#handlers[event] + 1] = f
end

function on(event, f)
    if not host.events[event] then
        error('there is no event "' .. tostring(event) .. '"', 2)
    end
    listen(event, f)
end

function command(name, f)
    need(name, "string")
    name = name:lower():gsub("^/", "")
    host.offer(name)
    listen("/" .. name, f)
end

function gate(name, f)
    need(f, "function")
    listen("gate " .. name, function(brick, ...)
        host.answer(brick, f(...))
    end)
end

local dialogs = 0
function host.methods.ask(player, text, choices, title)
    dialogs = dialogs + 1
    local id, answer = "?" .. dialogs, nil
    choices = choices or {"OK"}
    if player.is_bot then
        return nil
    end
    player:show(id, {text = text, title = title, choices = choices})
    handlers[id] = {function(_, _, choice) answer = choice end}
    while not answer and player.is_here do
        wait()
    end
    handlers[id] = nil
    return choices[answer or 0]
end

-- Vectors.

local vector = host.vector
vector.__metatable = "vector"
function vector.__add(a, b) return vec(a.x + b.x, a.y + b.y, a.z + b.z) end
function vector.__sub(a, b) return vec(a.x - b.x, a.y - b.y, a.z - b.z) end
function vector.__unm(a) return a * -1 end
function vector.__div(a, by) return a * (1 / by) end
function vector.__eq(a, b) return a.x == b.x and a.y == b.y and a.z == b.z end
function vector.__tostring(a) return ("(%g, %g, %g)"):format(a.x, a.y, a.z) end
function vector.length(a) return math.sqrt(a.x * a.x + a.y * a.y + a.z * a.z) end
function vector.distance(a, b) return (a - b):length() end
function vector.unit(a) return a:length() > 0 and a / a:length() or a end
function vector.__mul(a, by)
    if type(a) == "number" then
        a, by = by, a
    end
    return vec(a.x * by, a.y * by, a.z * by)
end
-- Scripts must not reach the table that is a metatable, or they could give it a finaliser.
vector.__index = {length = vector.length, distance = vector.distance, unit = vector.unit}

-- The REPL.

---@param value any
---@param depth integer
---@return string
local function describe(value, depth)
    if type(value) ~= "table" or getmetatable(value) then
        return type(value) == "string" and depth > 0 and ("%q"):format(value) or tostring(value)
    end
    local parts = {}
    for key, item in pairs(value) do
        if #parts == 20 or depth == 2 then
            parts[#parts + 1] = "..."
            break
        end
        parts[#parts + 1] = (key == #parts + 1 and "" or tostring(key) .. " = ") .. describe(item, depth + 1)
    end
    return "{" .. table.concat(parts, ", ") .. "}"
end

local last_tick = host.ticks()
return {
    handlers = handlers,
    start = start,
    evaluate = function(chunk)
        start(function()
            local results = pack(chunk())
            for i = 1, results.n do
                results[i] = describe(results[i], 0)
            end
            if results.n > 0 then
                print(unpack(results, 1, results.n))
            end
        end)
    end,
    dispatch = function(list, ...)
        for i = 1, #list do
            start(list[i], ...)
        end
    end,
    wake = function()
        while last_tick < host.ticks() do
            last_tick = last_tick + 1
            local jobs = sleepers[last_tick]
            sleepers[last_tick] = nil
            for i = 1, jobs and #jobs or 0 do
                run(jobs[i])
            end
        end
    end,
}
