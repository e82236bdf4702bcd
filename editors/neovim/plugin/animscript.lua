vim.filetype.add({
  extension = { anim = "animscript", rhai = "rhai" },
  filename = { ["animscript.functions"] = "animscript" },
})
vim.lsp.enable("animscript")
