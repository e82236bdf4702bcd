vim.bo.commentstring = "// %s"
vim.bo.expandtab = true
vim.bo.shiftwidth = 4
vim.bo.smartindent = true
vim.b.undo_ftplugin = "setlocal commentstring< expandtab< shiftwidth< smartindent<"
