// Declares the resources of a Terraform provider under Pulumi's bridge, with no generated SDK. `installBridge` puts this
// file in a sandbox as the package "bridged". Names are the bridge's: `vault_mount` is `Mount`, `max_ttl` is `maxTtl`.
//
//     const vault = require("bridged")("vault");
//     const provider = new vault.Provider("local", { address, token, skipChildToken: true });
//     const Mount = vault.resource("Mount", ["accessor"]);
//     exports.accessor = new Mount("pki", { path: "pki", type: "pki" }, { provider }).accessor;
//
// Without a provider, a resource is configured by stack config such as `vault:address`, and by the environment.
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const pulumi = require("@pulumi/pulumi");

/** What the bridge calls every provider that is a local file, and what `bridge.ts` calls the bridge. */
const VERSION = "0.0.0";

/** @param {string} name */
module.exports = function bridged(name) {
  const path = join(__dirname, `terraform-provider-${name}`);
  if (!existsSync(path))
    throw new Error(`The provider "${name}" is not installed here. Name it in the call to installBridge.`);
  const reference = () =>
    pulumi.runtime.registerPackage({
      baseProviderName: "terraform-provider",
      baseProviderVersion: VERSION,
      baseProviderDownloadUrl: "",
      packageName: name,
      packageVersion: VERSION,
      base64Parameter: Buffer.from(JSON.stringify({ local: { path } })).toString("base64"),
    });

  class Provider extends pulumi.ProviderResource {
    /**
     * @param {string} logicalName
     * @param {pulumi.Inputs} config
     * @param {pulumi.ResourceOptions} [options]
     */
    constructor(logicalName, config, options) {
      // A provider's settings travel as text, so a generated SDK sends any other value as JSON.
      /** @type {(value: unknown) => string} */
      const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));
      const settings = Object.entries(config).map(([key, value]) => [key, pulumi.output(value).apply(asText)]);
      super(name, logicalName, Object.fromEntries(settings), options, false, reference());
    }
  }

  /**
   * The class of one resource type.
   * @param {string} type
   * @param {string[]} outputs the properties that an instance has besides its arguments, `id` and `urn`
   */
  const resource = (type, outputs = []) =>
    class extends pulumi.CustomResource {
      /**
       * @param {string} logicalName
       * @param {pulumi.Inputs} args
       * @param {pulumi.CustomResourceOptions} [options]
       */
      constructor(logicalName, args, options) {
        const token = `${name}:index/${type.replace(/^./, (first) => first.toLowerCase())}:${type}`;
        const properties = { ...Object.fromEntries(outputs.map((output) => [output, undefined])), ...args };
        super(token, logicalName, properties, options, false, reference());
      }
    };

  return { Provider, resource };
};
