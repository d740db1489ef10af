// With its telemetry off, promptfoo still posts one event to say so. This lets it reach nothing but the test server.
const net = require("node:net");

const connect = net.Socket.prototype.connect;
net.Socket.prototype.connect = function (...args) {
  const [options] = Array.isArray(args[0]) ? args[0] : args;
  if (options?.host === "127.0.0.1") {
    return connect.apply(this, args);
  }
  process.nextTick(() => this.destroy(new Error("the benchmark stays on loopback")));
  return this;
};
