import {
  type AnyTypes,
  type Api,
  brokenRules,
  type Context,
  type Current,
  computed,
  defineResource,
  type Problem,
  parsePath,
  type Rule,
  type UpdateContext,
  type ValueMap,
} from "../../kit";
import { Vm } from "../vcd/vm/definition";
import { vmFields, vmOutputs } from "../vcd/vm/fields";
import { customizationFields } from "../vcd/vm/guest-fields";
import { xmlName } from "../vcd/vm/kinds";
import { vmRules } from "../vcd/vm/rules";
import { Layout, placesIn } from "./layout";
import { cloudAvenueSystem } from "./system";

const { initscript: _, ...sameNamed } = customizationFields;

/** Cloud Avenue's arguments, each with its name on `vcd.Vm`. */
const layout = new Layout({
  vdc: "vdc",
  description: "description",
  securityTags: "securityTags",
  preventUpdatePowerOff: "preventUpdatePowerOff",
  forcePowerOff: "forcePowerOff",
  networkDhcpWaitSeconds: "networkDhcpWaitSeconds",
  overrideTemplateDisks: "overrideTemplateDisks",
  internalDisks: "internalDisks",
  disks: "disks",
  deployOs: {
    vappTemplateId: "vappTemplateId",
    catalogName: "catalogName",
    templateName: "templateName",
    vmNameInTemplate: "vmNameInTemplate",
    bootImageId: "bootImageId",
    acceptAllEulas: "acceptAllEulas",
  },
  state: { powerOn: "powerOn" },
  resource: {
    cpus: "cpus",
    cpusCores: "cpuCores",
    memory: "memory",
    cpuHotAddEnabled: "cpuHotAddEnabled",
    memoryHotAddEnabled: "memoryHotAddEnabled",
    networks: "networks",
  },
  settings: {
    osType: "osType",
    storageProfile: "storageProfile",
    exposeHardwareVirtualization: "exposeHardwareVirtualization",
    guestProperties: "guestProperties",
    affinityRuleId: "placementPolicyId",
    customization: {
      hostname: "computerName",
      initScript: "customization.initscript",
      ...placesIn("customization", sameNamed),
    },
  },
} as const);

const { toOriginal: toVcd, fromOriginal: fromVcd } = layout;

const { vappName } = vmFields;
const { primaryIp, vappId, status, statusText, templateDiskIds } = vmOutputs;
const original = Vm.definition;

const fields = {
  name: xmlName({
    required: true,
    maxLength: 80,
    problem: (name) => (/^[a-z\d-]+$/i.test(name) ? undefined : "must hold only letters, digits and hyphens"),
    doc: "Unique in its vApp.",
  }),
  vappName: { ...vappName, options: { ...vappName.options, required: true, doc: "An existing vApp." } },
  ...layout.fields(vmFields, {
    deployOs: "What the VM is made from. Without a template it is empty.",
    state: "Its power.",
    resource: "Its size and NICs.",
    settings: "Its guest, storage and placement.",
    customization: "Guest customization. It reaches the guest at the first boot, or with `force`.",
  }),
};

function problem(args: ValueMap): Problem[] {
  const problems = brokenRules(vmRules as readonly Rule<object>[], toVcd.values(args));
  return problems.map(({ path, reason }) => ({ path: fromVcd.path(path), reason }));
}

type Attempt = Pick<UpdateContext<AnyTypes>, "current" | "patch" | "changes">;

function api(): Api<AnyTypes> {
  const inner = original.api() as Required<Api<AnyTypes>>;
  // Orange's provider accepts no licence terms unasked.
  const translated = <C extends Context<AnyTypes>>(context: C): C => ({
    ...context,
    args: { acceptAllEulas: false, ...toVcd.values(context.args) },
  });
  const asRead = ({ raw, unsettled, failedToBuild }: Current<AnyTypes>): Current<AnyTypes> => ({
    ...(raw as Current<AnyTypes>),
    unsettled,
    failedToBuild,
  });
  const attemptOf = ({ current, patch, changes }: Attempt): Attempt => ({
    current: asRead(current),
    patch: toVcd.values(patch),
    changes: changes.map((change) => ({ ...change, path: toVcd.path(change.path) })),
  });
  return {
    identify: (context, given) => inner.identify(translated(context), given),
    find: (context) => inner.find(translated(context)),
    validate: (context) => inner.validate(translated(context)),
    create: (context) => inner.create(translated(context)),
    delete: (context) => inner.delete({ ...translated(context), current: asRead(context.current) }),
    lookUp: (context) =>
      inner.lookUp({ ...translated(context), path: toVcd.path(context.path), current: asRead(context.current) }),
    checkNew: (context) => inner.checkNew(translated(context)),
    setAside: ({ old, change, ...context }) =>
      inner.setAside({
        ...translated(context),
        old: { ...old, args: toVcd.values(old.args), current: asRead(old.current) },
        change: (from, to) => change(fromVcd.values(from), fromVcd.values(to)),
      }),
    async read(context) {
      const needs = (field: string): boolean => {
        const path = fromVcd.text(field);
        return Object.hasOwn(fields, parsePath(path)[0] ?? "") && context.needs(path);
      };
      const previous = context.previous && {
        ...context.previous,
        outputs: toVcd.values(context.previous.outputs),
        applied: toVcd.values(context.previous.applied),
      };
      const snapshot = await inner.read({ ...translated(context), needs, previous });
      return snapshot && { ...snapshot, values: fromVcd.values(snapshot.values), raw: snapshot };
    },
    update: (context) =>
      inner.update({
        ...translated(context),
        ...attemptOf(context),
        merge: (write) => context.merge((fresh) => write(attemptOf(fresh))),
      }),
  };
}

export const CloudAvenueVm = defineResource({
  system: cloudAvenueSystem,
  name: "Vm",
  kind: original.kind,
  doc: "A VM in a vApp. Settings that are not declared keep the template's values.",
  fields,
  outputs: {
    primaryIp: computed<string | undefined>({ ...primaryIp, stable: primaryIp.stable?.map(fromVcd.text) }),
    vappId: { ...vappId, doc: "The vApp's id." },
    status,
    statusText,
    templateDiskIds,
  },
  rules: [{ on: [], problem }],
  unique: { name: "name", within: ["vappName", "vdc"] },
  claims: original.claims?.map((paths) => paths.map(fromVcd.text)),
  respell: (args, applied, memo) =>
    fromVcd.values(original.respell?.(toVcd.values(args), toVcd.values(applied), memo) ?? args),
  checksNew: original.checksNew,
  checksUnknowns: true,
  timeoutMinutes: original.timeoutMinutes,
  api: api as never,
});
