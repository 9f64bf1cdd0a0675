-- Drives Neovim's own client, from 0.7 on: waits for a diagnostic, takes its fix from the code action menu,
-- waits for the diagnostic to go, and saves. What it saw goes to seen.json.
local function wait_for(what, condition)
  assert(vim.wait(120000, condition, 10), "timed out waiting for " .. what)
end

local function run()
  local client = vim.lsp.start_client({
    name = "retracelint",
    cmd = { vim.env.RETRACELINT_BINARY, "server" },
    root_dir = vim.fn.getcwd(),
  })
  vim.lsp.buf_attach_client(0, client)
  wait_for("a diagnostic", function()
    return #vim.diagnostic.get(0) > 0
  end)
  local shown = vim.diagnostic.get(0)[1]
  local seen = {
    code = shown.code or shown.user_data.lsp.code,
    underlined = vim.fn.getline(shown.lnum + 1):sub(shown.col + 1, shown.end_col),
  }

  vim.ui.select = function(items, _, choose)
    choose(items[1], 1)
  end
  vim.api.nvim_win_set_cursor(0, { shown.lnum + 1, shown.col })
  vim.lsp.buf.code_action()
  wait_for("the diagnostic to clear", function()
    return #vim.diagnostic.get(0) == 0
  end)
  vim.cmd("write")

  vim.cmd("undo")
  wait_for("the diagnostic to return", function()
    return #vim.diagnostic.get(0) == 1
  end)
  vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
end

local succeeded, failure = pcall(run)
if not succeeded then
  io.stderr:write(failure, "\n")
end
vim.cmd(succeeded and "qall!" or "cquit!")
