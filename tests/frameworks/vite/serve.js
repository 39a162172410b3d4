// Runs a dev server with the plugin. `/prompts` answers with what server code renders, and `/log` with Vite's errors.

import { promptree } from "promptree/vite";

const { vite, roots, usePolling } = JSON.parse(process.argv[2]);
const { createLogger, createServer } = await import(vite);

const logged = [];
const answers = {
  "/log": () => logged.join("\n"),
  async "/prompts"() {
    const { prompts } = await server.ssrLoadModule("/gen.ts");
    return prompts
      .list()
      .map((name) => prompts.render(name))
      .join(" ");
  },
};
const answering = {
  name: "answering",
  configureServer({ middlewares }) {
    middlewares.use(async ({ url }, response) =>
      response.end(await Promise.resolve(answers[url]()).catch(String)),
    );
  },
};
const server = await createServer({
  configFile: false,
  customLogger: { ...createLogger("silent"), error: (message) => logged.push(message) },
  plugins: [promptree({ out: "gen.ts", roots }), answering],
  server: { host: "127.0.0.1", port: 0, ws: false, watch: { usePolling, interval: 50 } },
});
await server.listen();
console.log(server.resolvedUrls.local[0]);
