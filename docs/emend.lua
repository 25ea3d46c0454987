---@meta
-- The types of all that a procedure may call, for editors that use the Lua language server. emend does not load this.

---@class emend.Input
---@field name string
---@field type? "integer"|"number"|"boolean"|"text" needed unless there are choices
---@field choices? string[]
---@field min? number
---@field max? number
---@field default? any
---@field optional? boolean it is nil if left out
---@field list? boolean it takes values with commas between, and is a list
---@field help? string

---@class emend.Procedure
---@field name string
---@field rule? string
---@field help? string
---@field inputs? emend.Input[]
---@field results? string[] the order in which to show them
---@field run fun(input: table): table

---@class emend.Query
---@field table string
---@field row? string|number
---@field column? string|number
---@field scale? string|integer
---@field group? string
---@field modifier? integer
---@field shift? integer
---@field quiet? boolean leave the lookup out of the trace

---@class emend.Found
---@field text string the cell
---@field number? number the figure that it starts with
---@field rest string what follows that figure, or all of it
---@field row string
---@field column string
---@field group string the row's group
---@field row_note string what follows the band in the row's label
---@field column_note string
---@field roll? integer from roll_on

---@class emend.Line
---@field label string
---@field group string
---@field min? number
---@field max? number

emend = {}

---@type table<string, function>
emend.steps = {}

---@param procedure emend.Procedure
function emend.procedure(procedure) end

---@param procedure string
---@param input emend.Input
function emend.input(procedure, input) end

---@param step { name: string, rule?: string, run: function }
function emend.step(step) end

---`run` gets the step that it replaces, and then that step's arguments.
---@param step { name: string, rule?: string, run?: function }
function emend.replace(step) end

---@param dice string
---@param purpose? string
---@return integer
function emend.roll(dice, purpose) end

---@param throw { dice?: integer, die?: string, min?: integer, max?: integer, purpose?: string }
---@return integer
function emend.count(throw) end

---@param query emend.Query
---@return emend.Found
function emend.lookup(query) end

---@param query emend.Query
---@return emend.Found
function emend.roll_on(query) end

---@param name string
---@return { rule: string, title: string, rows: emend.Line[], columns: emend.Line[] }
function emend.table(name) end

---@param format string
---@param ... any
function emend.say(format, ...) end

---@param format string
---@param ... any
function emend.warn(format, ...) end

---Does not return.
---@param format string
---@param ... any
---@return any
function emend.refuse(format, ...) end

---@param name string
---@param value string|number|boolean|(string|number|boolean)[]
function emend.record(name, value) end
