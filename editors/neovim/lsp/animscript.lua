---@type vim.lsp.Config
return {
  cmd = { "animscript", "lsp" },
  -- Scripts import Rhai files, so the server must see their unsaved text too.
  filetypes = { "animscript", "rhai" },
  root_markers = { "animscript.functions", ".git" },
}
