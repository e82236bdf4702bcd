-- Edits a small project with this set-up and the `animscript` that is on PATH:
--
--     nvim --clean -l editors/neovim/test.lua

vim.opt.runtimepath:append(vim.fn.fnamemodify(arg[0], ":p:h"))
vim.cmd.runtime("plugin/animscript.lua")

---@param what string
---@param holds fun(): boolean
local function eventually(what, holds)
  assert(vim.wait(30000, holds, 10), "this never happened: " .. what)
end

---@param number integer
---@return string
local function line(number)
  return vim.fn.getline(number) --[[@as string]]
end

---Puts the cursor on the first `text` of the buffer.
---@param text string
local function go_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, text)
end

---@param text string
---@return string
local function colour_of(text)
  go_to(text)
  return vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), 1), "name")
end

local project = vim.fn.tempname() .. " 游戏"
vim.fn.mkdir(project)
vim.fn.chdir(project)
vim.fn.writefile({ "sound(name)" }, "animscript.functions")
vim.fn.writefile({ "// Grows.", "anim pop { tween scale to 2 over 0.25 }" }, "lib.anim")
vim.fn.writefile({
  'import "lib.anim"',
  'set text = "门😀"; tween x to 1 ease BonceOut',
  'run   pop on finish { if true { sound("}") }; let over = 1; }',
  "wait 250ms",
}, "a.anim")

vim.fn.writefile({ "%YAML 1.1" }, "walk.anim")
vim.cmd.edit("walk.anim")
assert(vim.bo.filetype == "yaml")
assert(vim.filetype.match({ filename = "hero.anim.txt" }) == "animscript")

vim.cmd.edit("a.anim")

assert(colour_of("tween") == "animscriptStatement")
assert(colour_of("ease") == "animscriptModifier")
assert(colour_of("over") == "animscriptRhai")
assert(colour_of("250ms") == "animscriptNumber")

eventually("a diagnostic", function()
  return #vim.diagnostic.get(0) > 0
end)
local errors = vim.diagnostic.get(0)
assert(#errors == 1, vim.inspect(errors))
assert(line(2):sub(errors[1].col + 1, errors[1].end_col) == "BonceOut")

go_to("BonceOut")
vim.lsp.buf.code_action({ apply = true })
eventually("the quick fix", function()
  return vim.endswith(line(2), "ease BounceOut") and #vim.diagnostic.get(0) == 0
end)

vim.lsp.buf.format({ timeout_ms = 30000 })
go_to("run pop")

go_to("pop")
local client = assert(vim.lsp.get_clients({ name = "animscript" })[1])
local cursor = vim.lsp.util.make_position_params(0, client.offset_encoding)
local offered = assert(client:request_sync("textDocument/completion", cursor, 30000, 0)).result
assert(offered[1].label == "pop", vim.inspect(offered))
local hover = assert(client:request_sync("textDocument/hover", cursor, 30000, 0)).result
assert(hover.contents.value:find("It lasts 0.25 s", 1, true), hover.contents.value)

vim.lsp.buf.rename("跳")
eventually("the rename", function()
  return line(3):find("跳") ~= nil
end)

go_to("跳")
vim.lsp.buf.definition()
eventually("the jump to the definition", function()
  return vim.fn.expand("%:t") == "lib.anim"
end)
assert(vim.startswith(line(vim.fn.line(".")):sub(vim.fn.col(".")), "跳 {"))

print("The Neovim set-up works.\n")
