---Unity's own clips end in `.anim` too.
---@param buffer integer?
local function script_or_clip(_, buffer)
  local first_line = buffer and vim.api.nvim_buf_get_lines(buffer, 0, 1, false)[1] or ""
  return vim.startswith(first_line, "%YAML") and "yaml" or "animscript"
end

vim.filetype.add({
  extension = { anim = script_or_clip, rhai = "rhai" },
  pattern = { [".*%.anim%.txt"] = "animscript", [".*%.rhai%.txt"] = "rhai" },
  filename = { ["animscript.functions"] = "animscript" },
})
vim.lsp.enable("animscript")
