// Builds the apps in src into the folder given as the argument.
import { copyFile, readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { build, type Plugin } from "esbuild";
import { compile } from "svelte/compiler";

const outdir = process.argv[2];
if (!outdir) throw new Error("usage: npm run build -- FOLDER");

const svelte: Plugin = {
  name: "svelte",
  setup(bundler) {
    bundler.onLoad({ filter: /\.svelte$/ }, async ({ path }) => ({
      contents: compile(await readFile(path, "utf8"), { filename: path }).js.code,
    }));
  },
};

await build({
  entryPoints: ["react.tsx", "react-suspense.tsx", "vue.ts", "vue-router.ts", "svelte.ts", "lit.ts", "angular.ts"].map(
    (name) => `src/${name}`,
  ),
  outdir,
  bundle: true,
  minify: true,
  format: "esm",
  plugins: [svelte],
  define: {
    "process.env.NODE_ENV": '"production"',
    __VUE_OPTIONS_API__: "false",
    __VUE_PROD_DEVTOOLS__: "false",
    __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
  },
});

for (const file of [
  "docsify/dist/docsify.min.js",
  "docsify/dist/themes/core.min.css",
  "swagger-ui-dist/swagger-ui-bundle.js",
  "swagger-ui-dist/swagger-ui.css",
]) {
  await copyFile(join("node_modules", file), join(outdir, basename(file)));
}
