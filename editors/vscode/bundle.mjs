// Bundles the extension, with the licences of the packages in the bundle, into dist/retracelint.vsix.
import { copyFile, readFile, readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";

async function notice(folder) {
  const { name, version } = JSON.parse(await readFile(path.join(folder, "package.json"), "utf8"));
  const licence = (await readdir(folder)).find((file) => /^licen[cs]e/i.test(file));
  if (!licence) {
    throw new Error(`${name} is bundled but has no licence file`);
  }
  return `${name} ${version}\n\n${await readFile(path.join(folder, licence), "utf8")}`;
}

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node18",
  external: ["vscode"],
});

const packages = Object.keys(metafile.inputs).flatMap((file) => file.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const notices = await Promise.all([...new Set(packages)].sort().map(notice));
await writeFile("dist/THIRD_PARTY_NOTICES.txt", notices.join("\n\n"));
await copyFile("../../LICENSE", "dist/LICENSE.txt");

await createVSIX({
  packagePath: "dist/retracelint.vsix",
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
