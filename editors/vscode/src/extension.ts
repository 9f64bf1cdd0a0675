// Starts `retracelint server`. Everything else is the server's work, through the standard client.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const NAME = "retracelint";
const ENVIRONMENTS = [".venv", "venv"];

let client: LanguageClient | undefined;
// Restarts take turns, so that two quick changes of a setting cannot leave two servers running.
let lastRestart: Promise<void> = Promise.resolve();

function findExecutable(): string {
  const folders = (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
  const configured = vscode.workspace.getConfiguration(NAME).get<string>("path", "").trim();
  if (configured) {
    const base = folders[0] ?? homedir();
    const expanded = configured.replace(/^~(?=\/)/, homedir).replaceAll("${workspaceFolder}", () => base);
    return expanded.includes(path.sep) ? path.resolve(base, expanded) : expanded;
  }
  // A program that came with an untrusted folder must not run merely because the folder was opened.
  const trusted = vscode.workspace.isTrusted ? folders : [];
  const candidates = trusted.flatMap((folder) => ENVIRONMENTS.map((name) => path.join(folder, name, "bin", NAME)));
  return candidates.find((candidate) => existsSync(candidate)) ?? NAME;
}

async function reportFailure(command: string, error: unknown): Promise<void> {
  const reason = error instanceof Error ? error.message : String(error);
  const choice = await vscode.window.showErrorMessage(
    `Could not start "${command} server" (${reason}). Install retracelint, or set ${NAME}.path.`,
    "Open Settings",
  );
  if (choice) {
    await vscode.commands.executeCommand("workbench.action.openSettings", `${NAME}.path`);
  }
}

async function start(outputChannel: vscode.OutputChannel): Promise<void> {
  const command = findExecutable();
  const starting = new LanguageClient(
    NAME,
    NAME,
    { command, args: ["server"] },
    {
      documentSelector: ["file", "untitled", "vscode-notebook-cell"].map((scheme) => ({ scheme, language: "python" })),
      initializationOptions: () => vscode.workspace.getConfiguration(NAME),
      outputChannel,
    },
  );
  try {
    await starting.start();
    client = starting;
  } catch (error) {
    void reportFailure(command, error);
  }
}

async function stop(): Promise<void> {
  const stopping = client;
  client = undefined;
  // A server that has died cannot be stopped, which must not keep the next one from starting.
  await stopping?.dispose().catch((error: unknown) => stopping.warn("The server did not stop cleanly.", error, false));
}

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const outputChannel = vscode.window.createOutputChannel(NAME);
  const restart = (): Promise<void> => (lastRestart = lastRestart.then(stop).then(() => start(outputChannel)));
  context.subscriptions.push(
    outputChannel,
    vscode.commands.registerCommand(`${NAME}.restart`, restart),
    vscode.workspace.onDidGrantWorkspaceTrust(restart),
    vscode.workspace.onDidChangeConfiguration((event) => {
      if (event.affectsConfiguration(`${NAME}.path`)) {
        void restart();
      }
    }),
  );
  await restart();
}

export function deactivate(): Promise<void> {
  return lastRestart.then(stop);
}
