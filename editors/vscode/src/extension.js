// What VS Code calls.

import * as vscode from "vscode";
import { preview } from "./preview.js";
import { PATH_SETTING } from "./program.js";
import { Server } from "./server.js";

/** @type {Server | undefined} */
let server;

/** @param {vscode.ExtensionContext} context */
export function activate(context) {
  const output = vscode.window.createOutputChannel("animscript", { log: true });
  server = new Server(output);
  const restart = () => server?.restart();
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("animscript.preview", preview),
    vscode.commands.registerCommand("animscript.restart", restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration(PATH_SETTING) && restart(),
    ),
  );
  void restart();
}

export function deactivate() {
  return server?.stop();
}
