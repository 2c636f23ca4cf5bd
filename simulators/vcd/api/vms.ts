import { productSections } from "../documents/annotations";
import { hardwareItem, hardwareSection } from "../documents/hardware";
import * as sections from "../documents/sections";
import { vmDocument } from "../documents/vm";
import { demand, forbidden, found } from "../errors";
import { byReference } from "../ids";
import { STATUS, type Vm } from "../model";
import { demandRight, demandRightsToChange, RIGHT_TO_START } from "../rights";
import type { Server } from "../server";
import { type Operation, vmJob } from "../tasks";
import { deleteVm } from "../vapps";
import { writeExtraConfig, writeProductSections } from "../vm/annotations";
import { writeCustomization } from "../vm/customization";
import { attachDisk, detachDisk } from "../vm/disks";
import { writeNics } from "../vm/nics";
import { awaitLeases, demandOff, demandOwnMacs, powerOn, stop, undeploy } from "../vm/power";
import { reconfigure } from "../vm/reconfigure";
import { resize, writeCapabilities } from "../vm/spec";
import type { Xml } from "../xml";
import { type App, accept, type Exchange, readXml, reply, UUID } from "./exchange";
import { metadataRoutes } from "./metadata";

const VM = `/api/vApp/:id{vm-${UUID}}`;

type Write = [
  route: string,
  operation: Operation,
  root: string,
  type: string,
  apply: (server: Server, vm: Vm, body: Xml) => void,
];

const READS: Record<string, (server: Server, vm: Vm) => Xml> = {
  "": vmDocument,
  "/networkConnectionSection": sections.nicSection,
  "/guestCustomizationSection": sections.customizationSection,
  "/vmCapabilities": sections.capabilities,
  "/productSections": productSections,
  "/virtualHardwareSection": hardwareSection,
  "/virtualHardwareSection/cpu": (server, vm) => hardwareItem(server, vm, "cpu", "Item"),
  "/virtualHardwareSection/memory": (server, vm) => hardwareItem(server, vm, "memory", "Item"),
};

const WRITES: Write[] = [
  ["POST /action/reconfigureVm", "reconfigureVm", "Vm", "vm", reconfigure],
  ["PUT ", "reconfigureVm", "Vm", "vm", reconfigure],
  [
    "PUT /networkConnectionSection",
    "nics",
    "NetworkConnectionSection",
    "networkConnectionSection",
    (server, vm, body) => writeNics(server, vm, body, "update"),
  ],
  [
    "PUT /guestCustomizationSection",
    "customization",
    "GuestCustomizationSection",
    "guestCustomizationSection",
    writeCustomization,
  ],
  [
    "PUT /vmCapabilities",
    "capabilities",
    "VmCapabilities",
    "vmCapabilitiesSection",
    (_, vm, body) => writeCapabilities(vm, body),
  ],
  [
    "PUT /productSections",
    "guestProperties",
    "ProductSectionList",
    "productSections",
    (_, vm, body) => writeProductSections(vm, body),
  ],
  [
    "PUT /virtualHardwareSection",
    "virtualHardware",
    "ovf:VirtualHardwareSection",
    "virtualHardwareSection",
    (_, vm, body) => writeExtraConfig(vm, body),
  ],
  [
    "PUT /virtualHardwareSection/cpu",
    "virtualHardware",
    "Item",
    "rasdItem",
    (server, vm, body) =>
      resize(server, vm, { cpus: body.integer("rasd:VirtualQuantity"), cpuCores: body.integer("vmw:CoresPerSocket") }),
  ],
  [
    "PUT /virtualHardwareSection/memory",
    "virtualHardware",
    "Item",
    "rasdItem",
    (server, vm, body) => resize(server, vm, { memory: body.integer("rasd:VirtualQuantity") }),
  ],
  ["POST /disk/action/attach", "attachDisk", "DiskAttachOrDetachParams", "diskAttachOrDetachParams", attachDisk],
  ["POST /disk/action/detach", "detachDisk", "DiskAttachOrDetachParams", "diskAttachOrDetachParams", detachDisk],
  [
    "POST /media/action/insertMedia",
    "media",
    "MediaInsertOrEjectParams",
    "mediaInsertOrEjectParams",
    (server, vm, body) => {
      vm.mediaId = found(byReference(server.media, body.href("Media")), "media").id;
    },
  ],
  [
    "POST /media/action/ejectMedia",
    "media",
    "MediaInsertOrEjectParams",
    "mediaInsertOrEjectParams",
    (_, vm) => {
      vm.mediaId = undefined;
    },
  ],
  [
    "POST /action/deploy",
    "powerOn",
    "DeployVAppParams",
    "deployVAppParams",
    (_, vm, body) => {
      if (body.attribute("powerOn") === undefined || body.is("powerOn")) powerOn(vm, body.is("forceCustomization"));
      else vm.deployed = true;
    },
  ],
];

const setNested =
  (on: boolean) =>
  (vm: Vm): void => {
    demandOff(vm, "Nested virtualization");
    vm.nestedHypervisor = on;
  };

function reboot(vm: Vm): void {
  demand(vm.status === STATUS.on, `VM "${vm.name}" is not running.`);
  vm.history.starts++;
}

/** POSTs without a body. */
const ACTIONS: Record<string, [Operation, (vm: Vm) => void]> = {
  "/power/action/powerOn": ["powerOn", powerOn],
  "/power/action/powerOff": ["powerOff", (vm) => stop(vm, false)],
  "/power/action/reboot": ["reboot", reboot],
  "/power/action/reset": ["reboot", reboot],
  "/action/enableNestedHypervisor": ["nestedHypervisor", setNested(true)],
  "/action/disableNestedHypervisor": ["nestedHypervisor", setNested(false)],
  "/action/consolidate": [
    "consolidate",
    (vm) => {
      demandOff(vm, "The disk chain");
      vm.consolidated = true;
    },
  ],
};

const vmOf = (c: Exchange): Vm => c.var.server.vm(c.req.param("id") ?? "");

function change(c: Exchange, operation: Operation, edit: (draft: Vm) => void, graceful = false): Response {
  const { server, may } = c.var;
  const vm = vmOf(c);
  const job = vmJob(server, vm, operation, (draft) => {
    if (operation === "metadata" && !server.accounts.mayWriteMetadata && !c.var.user.system)
      throw forbidden("metadata");
    edit(draft);
    if (operation === "powerOn") demandOwnMacs(server, draft);
    else if (RIGHT_TO_START[operation] !== "vApp: Power Operations") demandRightsToChange(may, vm, draft);
  });
  const plan = (): (() => void) => {
    const commit = job.plan();
    return () => {
      commit();
      if (vm.deployed) server.vapp(vm.parentId).deployed = true;
      awaitLeases(server, vm);
    };
  };
  return accept(c, { ...job, plan, endless: graceful && vm.status === STATUS.on && vm.onShutdown === "hang" });
}

export function vmRoutes(app: App): void {
  for (const [path, show] of Object.entries(READS)) app.get(VM + path, (c) => reply(c, show(c.var.server, vmOf(c))));
  for (const [path, [operation, edit]] of Object.entries(ACTIONS))
    app.post(VM + path, (c) => change(c, operation, edit));
  for (const [route, operation, root, type, apply] of WRITES) {
    const [method = "", path] = route.split(" ");
    app.on(method, VM + path, (c) => {
      const body = readXml(c, root, type);
      return change(c, operation, (vm) => apply(c.var.server, vm, body));
    });
  }
  app.post(`${VM}/power/action/shutdown`, (c) => change(c, "powerOff", (vm) => stop(vm, true), true));
  app.post(`${VM}/action/undeploy`, (c) => {
    const action = readXml(c, "UndeployVAppParams", "undeployVAppParams").text("UndeployPowerAction");
    return change(c, "undeploy", (vm) => undeploy(vm, action), action === "shutdown");
  });
  app.delete(VM, (c) => {
    demandRight(c.var.may, "vApp: Delete");
    return accept(c, deleteVm(c.var.server, vmOf(c)));
  });
  metadataRoutes(app, VM, vmOf, change);
}
