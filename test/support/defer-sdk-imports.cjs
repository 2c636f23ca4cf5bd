// Preloaded into the program and the provider of a test stack. The Pulumi SDK imports the TypeScript compiler and
// npm's installer at start, which is most of its load time, though only serializing a closure needs them.
// Here each loads on first use instead.
const sdk = require("node:module").createRequire(require.resolve("@pulumi/pulumi"));

// The newest SDK does without the installer.
const installer = Object.keys(sdk("./package.json").dependencies).filter((name) => name === "@npmcli/arborist");

for (const name of ["./typescript-shim", ...installer]) {
  const id = sdk.resolve(name);
  /** @returns {Record<string | symbol, unknown>} */
  const load = () => {
    if (require.cache[id]?.exports === exports) delete require.cache[id];
    return require(id);
  };
  // The SDK's import helper copies every export at once, unless it is told that this is an ES module.
  const exports = new Proxy({}, { get: (_, key) => key === "__esModule" || load()[key] });
  require.cache[id] = /** @type {NodeJS.Module} */ ({ id, loaded: true, exports });
}
