// The plain AWX provider, unchanged, under `wrapProvider`.
const { comparedAs, wrapProvider } = require("pulumi-steady/kit");
const { provider } = require("./plain-awx.cjs");

exports.Resource = wrapProvider({ name: "plain:Inventory", provider, fields: { variables: comparedAs("yaml") } });
