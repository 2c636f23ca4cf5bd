// Preloaded into the processes of a test stack. The SDK prints a program's uncaught error through `util.inspect`, in
// colour. On Node.js 20.20, colouring a frame such as `node_modules/@pulumi/resource.ts` loops until the string is too
// long, which takes some 25 seconds. No test reads colours.
const util = require("node:util");

Object.assign(util, {
  inspect: new Proxy(util.inspect, {
    apply: (inspect, _, [value, options, ...rest]) =>
      inspect(value, options?.colors ? { ...options, colors: false } : options, ...rest),
  }),
});
