// The command that runs `animscript preview`.

import path from "node:path";
import * as vscode from "vscode";
import { findProgram } from "./program.js";

/**
 * The terminal of each script's preview.
 * @type {Map<string, vscode.Terminal>}
 */
const terminals = new Map();

/** @param {vscode.Uri} [uri] the script; by default, the one being edited */
export async function preview(uri = vscode.window.activeTextEditor?.document.uri) {
  const program = uri && vscode.workspace.isTrusted && findProgram();
  if (!program) return;
  await vscode.workspace.save(uri);

  let terminal = terminals.get(uri.fsPath);
  if (!terminal || terminal.exitStatus) {
    // The program stands in for the shell, so nothing in a file's name is taken for a command.
    terminal = vscode.window.createTerminal({
      name: `Preview ${path.basename(uri.fsPath)}`,
      shellPath: program,
      shellArgs: ["preview", uri.fsPath],
      isTransient: true,
    });
    terminals.set(uri.fsPath, terminal);
  }
  terminal.show(true);
}
