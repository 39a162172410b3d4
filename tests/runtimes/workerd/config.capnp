using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(
    name = "main",
    worker = (
      compatibilityDate = "2025-01-01",
      modules = [
        (name = "worker.js", esModule = embed "dist/worker.js"),
        (name = "engine.wasm", wasm = embed "dist/engine.wasm"),
      ],
    ),
  )],
  sockets = [(name = "http", address = "127.0.0.1:0", service = "main")],
);
