// npm runs this to build the package when it installs it from git, and before it packs it.

// npm 10 runs it even for `npm pack --ignore-scripts`, which asks for the build that is already there.
if (process.env.npm_config_ignore_scripts !== "true") await import("./build.js");
