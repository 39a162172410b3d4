// Even with its telemetry off, promptfoo tells its makers that it is off. Nothing may leave the test.
const refuse = () => {
  throw new Error("the test is offline");
};
require("node:net").Socket.prototype.connect = refuse;
globalThis.fetch = async () => refuse();
