---@meta
-- Brickyard's API, for the Lua language server. It is generated from the rows in src/script/.

---@alias Color string|integer
---@class Task

---@alias Event
---| "tick" # () Sixty times a second.
---| "join" # (player: Player) A person has joined.
---| "leave" # (player: Player) A person has left.
---| "team" # (player: Player, team: string) Somebody has changed teams.
---| "spawn" # (player: Player) A person or a bot has spawned.
---| "shot" # (player: Player, weapon: string, from: Vector, way: Vector) They have fired, or swung.
---| "hurt" # (victim: Player, attacker: Player?, damage: number, weapon: string?) They have been hurt.
---| "defeat" # (victim: Player, attacker: Player?, weapon: string?) They have been defeated.
---| "strike" # (brick: integer, attacker: Player?, damage: number, weapon: string?) A weapon has hit a brick that moves or has components.
---| "interact" # (player: Player, brick: integer, tag: string) They have used a button, a switch, a seat or an Interact component, whose tag it gives.
---| "edit" # (player: Player, kind: string, count: integer, brick: integer?) They have built: `place`, `paste`, `remove`, `move`, `resize`, `paint`, `fit`, `undo` or `redo`, of so many bricks and entities, of which that is one.
---| "goal" # (player: Player, brick: integer) They have touched a goal pad.
---| "chat" # (player: Player, text: string) They have said something to all.
---| "press" # (player: Player, id: string, choice: integer) They have pressed a button on their screen, or chosen in a dialog: 0 if they closed it.
---| "round" # (number: integer) A round has begun.
---| "round_end" # (number: integer, winner: Player|string|nil) It has ended: the winner is a player, a team's name, or nobody.

---Calls the handler, as a task, each time that happens.
---@param event Event
---@param handler function
function on(event, handler) end

---Adds a chat command, unless the server has one of that name. The console is no player.
---@param name string
---@param handler fun(player: Player?, words: string)
function command(name, handler) end

---Offers a function to Script gates. It gets their inputs A to D, and its results become W to Z.
---@param name string
---@param handler function
function gate(name, handler) end

---Pauses this task: without seconds, for one tick.
---@param seconds? number
function wait(seconds) end

---Runs a function beside this one, until it first waits.
---@param body function
---@param ... any
---@return Task
function task(body, ...) end

---Runs it once, later.
---@param seconds number
---@param body function
---@return Task
function after(seconds, body) end

---Runs it again and again.
---@param seconds number
---@param body function
---@return Task
function every(seconds, body) end

---Ends a task where it next waits.
---@param task Task
function cancel(task) end

---Seconds since the game began.
---@return number
function now() end

---Writes a line to the log, and to whoever started the script.
---@param ... any
function print(...) end

---A vector. They add, subtract, scale and compare. Where one is taken, `{1, 2, 3}` will do.
---@param x? number
---@param y? number
---@param z? number
---@return Vector
function vec(x, y, z) end

---@class Vector
---@field x number In units, ten to a stud.
---@field y number Likewise.
---@field z number Upward.
---@operator add(Vector): Vector
---@operator sub(Vector): Vector
---@operator unm: Vector
---@operator mul(number): Vector
---@operator div(number): Vector
local Vector = {}

---Its length.
---@return number
function Vector:length() end

---How far apart they are.
---@param other Vector
---@return number
function Vector:distance(other) end

---The same way, and 1 long.
---@return Vector
function Vector:unit() end

---The first thing on that line that would stop a shot.
---@param from Vector
---@param to Vector
---@param ignored? Player
---@return Hit?
function ray(from, to, ignored) end

---@class Hit
---@field position Vector Where it was met.
---@field normal Vector The way that it faces there.
---@field distance number From the start.
---@field brick integer? The ground is none.
---@field entity integer? If it moves.
---@field player Player? Or a bot.
local Hit = {}

bricks = {}

---Adds a brick, or a list of up to 4,096 as one edit, which is far quicker. Gives the first one's id, from which the others count up, or false and the reason, such as an overlap.
---@param brick Brick|Brick[]
---@return integer|false
---@return string?
function bricks.add(brick) end

---What it is now, with `entity` if it moves.
---@param id integer
---@return Brick?
function bricks.get(id) end

---Changes its `at`, `color`, `material`, `glow`, `solid`, `channels` or `visible`.
---@param id integer
---@param changes Brick
---@return boolean
---@return string?
function bricks.set(id, changes) end

---Removes those that are there, up to 4,096.
---@param ids integer|integer[]
---@return boolean
---@return string?
function bricks.remove(ids) end

---Those of the main grid that reach into the box, oldest first.
---@param from Vector
---@param to Vector
---@param shape? string
---@return integer[]
function bricks.find(from, to, shape) end

---In the whole world.
---@return integer
function bricks.count() end

---@class Brick
---@field at Vector? Its middle, or a prop's foot.
---@field size Vector? In even numbers of units. Without it: 20, 20, 12.
---@field from Vector? With `to`: two corners, in place of `at` and `size`.
---@field to Vector? The other corner.
---@field shape string? As `brickyard shapes` lists them. Without it: a plain brick.
---@field prop string? In place of a shape: a prop, such as `barrel`.
---@field gate string? In place of a shape: a gate, by its title or its key.
---@field settings table? That gate's inputs, by name.
---@field components table<string, table>? Each type with its fields, as for `components.set`.
---@field turn number? Degrees about the vertical: by 90 at a time, unless it is a prop.
---@field color Color? `"#rrggbb"`, or `0xrrggbb`.
---@field material string? `plastic`, `glass`, `translucent`, `glow`, `metallic` or `hologram`.
---@field glow integer? The material's strength, from 0 to 10.
---@field solid boolean? Whether it stops players, shots and bodies.
---@field channels string? The teams' collision channels that it stops, such as `"013"`.
---@field visible boolean? Whether it is drawn.
local Brick = {}

components = {}

---Its fields. The type is as in saves, where `Damage` will do for `Component_Damage`, or a gate's title.
---@param brick integer
---@param type string
---@return table?
function components.get(brick, type) end

---Adds the component if the brick lacks it, and sets those fields.
---@param brick integer
---@param type string
---@param fields? table
function components.set(brick, type, fields) end

---Takes it off.
---@param brick integer
---@param type string
function components.remove(brick, type) end

wires = {}

---Joins two bricks' ports, as the connector does. A microchip's are its pins' labels.
---@param from integer
---@param output string
---@param to integer
---@param input string
function wires.connect(from, output, to, input) end

---Cuts the wires that enter there.
---@param brick integer
---@param input string
function wires.cut(brick, input) end

---What is on that output now.
---@param brick integer
---@param output string
---@return any
function wires.read(brick, output) end

---Sets a pin or a rerouter that no wire enters.
---@param brick integer
---@param input string
---@param value any
function wires.drive(brick, input, value) end

entities = {}

---Makes one moving thing of those bricks, and gives its id.
---@param bricks Brick|Brick[]
---@param options? Body
---@return integer
function entities.add(bricks, options) end

---What it is now, or nil if it has gone. The others pass over one that has.
---@param id integer
---@return Body?
function entities.get(id) end

---All of them, or those with that tag.
---@param tag? string
---@return integer[]
function entities.list(tag) end

---Puts it there, with its machine: with `turn`, upright at so many degrees.
---@param id integer
---@param to Vector
---@param turn? number
function entities.move(id, to, turn) end

---Sets its speed, in units and degrees a second.
---@param id integer
---@param velocity Vector
---@param spin? Vector
function entities.throw(id, velocity, spin) end

---Freezes it, or with false lets it go.
---@param id integer
---@param frozen? boolean
function entities.freeze(id, frozen) end

---Removes it, with its bricks.
---@param id integer
function entities.remove(id) end

---A grenade's explosion, with its damage and radius multiplied.
---@param at Vector
---@param power? number
---@param size? number
function explode(at, power, size) end

prefabs = {}

---Places a prefab that the world or its mode carries, or a [schematic](schematics.md) as a table. Gives its entity if it moves, and else its first brick, or false and the reason.
---@param prefab string|table
---@param at Vector
---@param options? Body
---@return integer|false
---@return string?
function prefabs.place(prefab, at, options) end

---@class Body
---@field at Vector? Where it is. Only for reading.
---@field velocity Vector? In units a second.
---@field frozen boolean? It stays where it is.
---@field seconds number? It goes after so long, or when the world is reset for a round. With 0, only then.
---@field tag string? For zones, gates and `entities.list`.
---@field moves boolean? Whether a prefab becomes an entity.
local Body = {}

players = {}

---That team's members, or else all who play: people who are not builders, and the mode's bots.
---@param team? string
---@return Player[]
function players.all(team) end

---The people alone, builders too.
---@param team? string
---@return Player[]
function players.people(team) end

---By their whole name, in any letter case.
---@param name string
---@return Player?
function players.find(name) end

---Whoever typed this line, or loaded this script.
---@return Player?
function players.me() end

---@class Player
---@field name string This and the next three last after they have left. The others are then nil.
---@field id string A person's is the same whenever they come, so it suits `store`.
---@field is_bot boolean Whether the game plays them.
---@field is_here boolean False once they have left.
---@field is_alive boolean False from a defeat until they respawn.
---@field is_playing boolean Whether `players.all()` has them.
---@field position Vector Of their feet.
---@field eye Vector Where they look from.
---@field aim Vector The way that they look.
---@field velocity Vector In units a second.
---@field health number 100 when unhurt, unless their team has more or less.
---@field team string Its name.
---@field lives number With this one. `math.huge`: endless.
---@field weapon string? The key of the one in hand.
---@field tool string? The one in hand: `placer`, `painter`, `hammer`, `resizer`, `selector`, `applicator`, `connector`, `manipulator` or `drafter`.
---@field seat integer? The brick that they sit on.
local Player = {}

---Puts them there, or in the nearest room, facing so many degrees from +X.
---@param feet Vector
---@param turn? number
---@return boolean
function Player:teleport(feet, turn) end

---Throws them.
---@param velocity Vector
function Player:launch(velocity) end

---Not in the second after they spawn.
---@param damage number
---@param attacker? Player
function Player:hurt(damage, attacker) end

---Without a number, fully.
---@param health? number
function Player:heal(health) end

---At once.
function Player:defeat() end

---Even if they were out of the round.
function Player:respawn() end

---A weapon with a box of its ammunition, and so many rounds more. A bot holds only one.
---@param weapon string
---@param rounds? integer
function Player:give(weapon, rounds) end

---Takes their weapons.
function Player:disarm() end

---They respawn in it. One who is pinned cannot leave it.
---@param team string
---@param pinned? boolean
function Player:set_team(team, pinned) end

---0 puts them out of the round.
---@param lives integer
function Player:set_lives(lives) end

---They look like that prop until the round ends, or with nil like themselves. Bots are fooled while they are unhurt.
---@param prop? string
function Player:disguise(prop) end

---By its [key](permissions.md).
---@param permission string
---@return boolean
function Player:may(permission) end

bots = {}

---A bot that lasts as long as the script. It takes no part in winning a round.
---@param feet Vector
---@param bot? Bot
---@return Player
function bots.add(feet, bot) end

---Changes a bot. One of the mode's is as its team says again when it respawns.
---@param changes Bot
function Player:steer(changes) end

---Has a bot use its weapon once, if that is ready.
---@param at Vector
function Player:fire(at) end

---Takes a bot out of the game.
function Player:remove() end

---@class Bot
---@field name string? Above its head.
---@field team string? Only when it is added.
---@field goal Vector|false? It finds its way there, and fights as it goes.
---@field weapon string|false? It never runs out.
---@field skill number? From 0 to 1.
---@field aggression number? From 0 to 1: how readily it attacks, and how near it comes.
---@field health number? 100 is a person's.
---@field speed number? 1 is a walk, and 2 a sprint.
---@field damage number? Multiplies its weapon's.
---@field sight number? In units.
---@field roam number? How far it wanders from where it spawned. 0: it stands.
---@field fights boolean? Whether it attacks foes.
---@field seeks boolean? Whether it goes looking for them.
---@field respawns boolean? One that was added does not, unless this says so.
local Bot = {}

game = {}

---Its number, from 1.
---@return integer
function game.round() end

---Whether a round is being played.
---@return boolean
function game.is_on() end

---Seconds of the round, or of the pause after it.
---@return number
function game.time_left() end

---Ends the round for a player or a team, or with nil for nobody. The verdict replaces "... won".
---@param winner? Player|string
---@param verdict? string
function game.win(winner, verdict) end

---In the next tick, entities go home, spawned ones go, and pickups come back.
function game.reset() end

---Changes the [environment](environment.md), as in `"time=22 rain=1"`.
---@param settings string
function game.set_sky(settings) end

---Their names.
---@return string[]
function game.teams() end

---A [setting](modes.md#settings) of the mode, or of that team.
---@param key string
---@param team? string
---@return any
function game.setting(key, team) end

---A player's or a team's figure on the leaderboard. Without a column: `Score`.
---@param whose Player|string
---@param column? string
---@return integer
function game.score(whose, column) end

---Sets it. A new name adds a column.
---@param whose Player|string
---@param value integer
---@param column? string
function game.set_score(whose, value, column) end

---Adds to it: a player's counts for their team too.
---@param whose Player|string
---@param amount integer
---@param column? string
function game.add_score(whose, amount, column) end

---Puts a line in everybody's chat.
---@param text string
function say(text) end

---Puts it on everybody's screen, in place of the one with that id. With nil, takes that off.
---@param id string
---@param widget? Widget|string
function show(id, widget) end

---Puts a line in their chat.
---@param text string
function Player:tell(text) end

---As `show`, for them alone.
---@param id string
---@param widget? Widget|string
function Player:show(id, widget) end

---Opens a dialog, and waits. Gives their choice, or nil if they closed it or left.
---@param text string
---@param choices? string[]
---@param title? string
---@return string?
function Player:ask(text, choices, title) end

---Plays a [sound](sound.md#the-sounds) once, to everybody.
---@param sound string
---@param how? Playing
function play(sound, how) end

---The same, to them alone.
---@param sound string
---@param how? Playing
function Player:play(sound, how) end

---@class Playing
---@field at Vector? Where it comes from. Without it: everywhere.
---@field range number? How far from there it is heard. Without it: 1,000 units.
---@field volume number? A multiple, up to 4.
---@field pitch number? A multiple, from 0.1 to 8.
local Playing = {}

---@class Widget
---@field text string? It is never read as markup.
---@field icon string? `heart`, `key`, `coin`, `star`, `flag`, `clock`, or a weapon's key.
---@field keys string? Shows the player's own keys for a [control](playing.md), by its name in the settings file: `jump`, `walk` or `slot.2`.
---@field color Color? Of its text, bar or ring.
---@field size integer? Of its text, in points. Without it: 16.
---@field x number? With `y`: its middle, as shares of the screen. Without them it is stacked at the left.
---@field y number? From the top.
---@field bar number? Makes it a bar, so full, from 0 to 1.
---@field button boolean? Makes it a button, which fires `press`.
---@field at Vector? Makes it a marker, at that place in the world.
---@field radius number? With `at`: makes it a ring of light around that place.
---@field choices string[]? Makes it a dialog, with up to six buttons, which fires `press`.
---@field title string? A dialog's.
local Widget = {}

store = {}

---A copy of what this script has stored under that key.
---@param key string
---@param otherwise? any
---@return any
function store.get(key, otherwise) end

---Keeps a boolean, a number, a text or a table of those, in the world's save. Nil removes it.
---@param key string
---@param value any
function store.set(key, value) end

---All that it has.
---@return string[]
function store.keys() end
