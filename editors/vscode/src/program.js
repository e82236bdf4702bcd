// The `animscript` program that the settings choose, and what the user is told when it fails.

import os from "node:os";
import * as vscode from "vscode";
import { locate } from "./locate.js";

export const PATH_SETTING = "animscript.path";

/**
 * The program's path. If there is none, the user is told why.
 * @returns {string | undefined}
 */
export function findProgram() {
  const { isTrusted, workspaceFolders } = vscode.workspace;
  // The manifest restricts this setting, so an untrusted workspace's value is never seen here.
  const setting = vscode.workspace.getConfiguration().get(PATH_SETTING);
  const located = locate(typeof setting === "string" ? setting : "", {
    env: process.env,
    home: os.homedir(),
    trustedFolder: isTrusted ? workspaceFolders?.[0]?.uri.fsPath : undefined,
  });
  if ("program" in located) return located.program;
  void offerHelp(located.problem);
  return undefined;
}

/** @param {string} problem */
export async function offerHelp(problem) {
  // A notification makes a link of `[text](target)`, and a path may hold anything.
  const plain = problem.replaceAll("](", "] (");
  const choice = await vscode.window.showErrorMessage(plain, "Open Settings", "Try Again");
  if (choice === "Open Settings") {
    await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
  } else if (choice === "Try Again") {
    await vscode.commands.executeCommand("animscript.restart");
  }
}
