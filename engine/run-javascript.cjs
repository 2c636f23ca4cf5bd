// Starts a JavaScript program without loading the TypeScript compiler first. `typescript: false` in Pulumi.yaml
// asks for the same, but the language host of a source build ignores runtime options.
delete process.env.PULUMI_NODEJS_TYPESCRIPT;
require("@pulumi/pulumi/cmd/run");
