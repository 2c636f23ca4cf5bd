import {
  type AnyTypes,
  type Api,
  brokenRules,
  type Context,
  type Current,
  computed,
  defineResource,
  parsePath,
  type Rule,
  type UpdateContext,
  type ValueMap,
} from "../../kit";
import { Vm } from "../vcd/vm/definition";
import { vmFields } from "../vcd/vm/fields";
import { xmlName } from "../vcd/vm/kinds";
import { BEARS_ON_ADDRESSES } from "../vcd/vm/network-fields";
import { vmRules } from "../vcd/vm/rules";
import { Layout } from "./layout";
import { cloudAvenueSystem } from "./system";

/** Cloud Avenue's arguments, each with its name on `vcd.Vm`. */
const layout = new Layout({
  vdc: "vdc",
  description: "description",
  securityTags: "securityTags",
  preventUpdatePowerOff: "preventUpdatePowerOff",
  forcePowerOff: "forcePowerOff",
  networkDhcpWaitSeconds: "networkDhcpWaitSeconds",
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
      enabled: "customization.enabled",
      force: "customization.force",
      changeSid: "customization.changeSid",
      allowLocalAdminPassword: "customization.allowLocalAdminPassword",
      autoGeneratePassword: "customization.autoGeneratePassword",
      adminPassword: "customization.adminPassword",
      mustChangePasswordOnFirstLogin: "customization.mustChangePasswordOnFirstLogin",
      numberOfAutoLogons: "customization.numberOfAutoLogons",
      joinDomain: "customization.joinDomain",
      joinOrgDomain: "customization.joinOrgDomain",
      joinDomainName: "customization.joinDomainName",
      joinDomainUser: "customization.joinDomainUser",
      joinDomainPassword: "customization.joinDomainPassword",
      joinDomainAccountOu: "customization.joinDomainAccountOu",
    },
  },
} as const);

const { toOriginal: toVcd, fromOriginal: fromVcd } = layout;

const { vappName } = vmFields;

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

const rules: Rule[] = [
  {
    on: [],
    problem: (args) =>
      brokenRules(vmRules as readonly Rule<object>[], toVcd.values(args)).map(({ path, reason }) => ({
        path: fromVcd.path(path),
        reason,
      })),
  },
];

type Attempt = Pick<UpdateContext<AnyTypes>, "current" | "patch" | "changes">;

function api(): Api<AnyTypes> {
  const inner = Vm.definition.api() as Required<Api<AnyTypes>>;
  // Orange's provider accepts no licence terms unasked.
  const translated = <C extends Context<AnyTypes>>(context: C): C => ({
    ...context,
    args: { acceptAllEulas: false, ...toVcd.values(context.args) },
  });
  const original = ({ raw, unsettled, failedToBuild }: Current<AnyTypes>): Current<AnyTypes> => ({
    ...(raw as Current<AnyTypes>),
    unsettled,
    failedToBuild,
  });
  const attemptOf = ({ current, patch, changes }: Attempt): Attempt => ({
    current: original(current),
    patch: toVcd.values(patch as ValueMap),
    changes: changes.map((change) => ({ ...change, path: toVcd.path(change.path) })),
  });
  return {
    identify: (context, given) => inner.identify(translated(context), given),
    find: (context) => inner.find(translated(context)),
    validate: (context) => inner.validate(translated(context)),
    create: (context) => inner.create(translated(context)),
    delete: (context) => inner.delete({ ...translated(context), current: original(context.current) }),
    lookUp: (context) =>
      inner.lookUp({ ...translated(context), path: toVcd.path(context.path), current: original(context.current) }),
    setAside: ({ old, change, ...context }) =>
      inner.setAside({
        ...translated(context),
        old: { ...old, args: toVcd.values(old.args), current: original(old.current) },
        change: (from, to) => change(fromVcd.values(from as ValueMap), fromVcd.values(to as ValueMap)),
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
      return snapshot && { ...snapshot, values: fromVcd.values(snapshot.values as ValueMap), raw: snapshot };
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
  kind: Vm.definition.kind,
  doc: "A VM in a vApp. Settings that are not declared keep the template's values.",
  fields,
  outputs: {
    primaryIp: computed<string | undefined>({
      stable: BEARS_ON_ADDRESSES.map((path) => fromVcd.text(path)),
      doc: "The primary NIC's address.",
    }),
    vappId: computed<string>({ stable: ["vappName"], doc: "The vApp's id." }),
    status: computed<number>({ doc: "The server's status code." }),
    statusText: computed<string>({ doc: "The same in words, such as `POWERED_ON`." }),
  },
  rules: rules as never,
  unique: { name: "name", within: ["vappName", "vdc"] },
  claims: Vm.definition.claims?.map((paths) => paths.map((path) => fromVcd.text(path))),
  respell: (args, applied, memo) =>
    fromVcd.values(Vm.definition.respell?.(toVcd.values(args), toVcd.values(applied), memo) ?? args),
  timeoutMinutes: Vm.definition.timeoutMinutes,
  api: api as never,
});
