// The life of the language server.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { LanguageClient } from "vscode-languageclient/node";
import { findProgram, offerHelp } from "./program.js";

/** @import { LogOutputChannel } from "vscode" */

export class Server {
  /** @type {LanguageClient | undefined} */
  #client;
  /** Starts and stops take turns, so that two quick restarts leave one server. */
  #turn = Promise.resolve();
  #output;

  /** @param {LogOutputChannel} output */
  constructor(output) {
    this.#output = output;
  }

  restart() {
    void this.stop();
    return this.#queue(() => this.#start());
  }

  stop() {
    return this.#queue(async () => {
      const client = this.#client;
      this.#client = undefined;
      await client?.dispose();
    });
  }

  /** @param {() => Promise<void>} step */
  #queue(step) {
    this.#turn = this.#turn.then(step).catch((error) => this.#output.error(String(error)));
    return this.#turn;
  }

  async #start() {
    const program = findProgram();
    if (!program) return;
    if (!(await hasServer(program))) {
      void offerHelp(
        `${program} has no \`lsp\` command. Install animscript again, with its default features.`,
      );
      return;
    }
    this.#client = new LanguageClient(
      "animscript",
      "animscript",
      { command: program, args: ["lsp"] },
      {
        documentSelector: [
          { scheme: "file", language: "animscript" },
          { scheme: "untitled", language: "animscript" },
          // Scripts import Rhai files, so the server must see their unsaved text too.
          { scheme: "file", language: "rhai" },
        ],
        outputChannel: this.#output,
      },
    );
    await this.#client.start();
  }
}

/**
 * Asking first gives one clear message, where the client would give several about broken pipes.
 * @param {string} program
 */
async function hasServer(program) {
  try {
    await promisify(execFile)(program, ["lsp", "--help"], { timeout: 30_000 });
    return true;
  } catch {
    return false;
  }
}
