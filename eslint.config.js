import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["pkg/", "target/", "fuzz/target/", "pkg-template/generated/", "examples/*/prompts.gen.*"]),
  js.configs.recommended,
  typescript.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  {
    // These two files escape control characters, so all output goes through them.
    files: ["pkg-template/**"],
    ignores: ["pkg-template/cli/terminal.ts", "pkg-template/node/print-error.ts"],
    rules: {
      "no-console": "error",
      "no-restricted-syntax": [
        "error",
        {
          selector: "MemberExpression[object.property.name=/^std(out|err)$/][property.name='write']",
          message: "Write through cli/terminal.ts, which escapes control characters.",
        },
      ],
    },
  },
);
