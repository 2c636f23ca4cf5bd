import { ApiError, demand } from "../errors";
import type { Vm } from "../model";
import type { Server } from "../server";
import type { Xml } from "../xml";
import { writeExtraConfig } from "./annotations";
import { writeCustomization } from "./customization";
import { writeNics } from "./nics";
import { resize, writeBootOptions, writeCapabilities, writePolicies, writeSpec } from "./spec";

const MAX_NAME = 128;

export function checkName(siblings: readonly { name: string }[], name: string | undefined): string {
  demand(name, "cvc-complex-type.4: Attribute 'name' must appear.");
  demand(name.length <= MAX_NAME, `The name is longer than ${MAX_NAME} characters.`);
  if (siblings.some((other) => other.name === name))
    throw new ApiError(400, "DUPLICATE_NAME", `The name "${name}" already exists.`);
  return name;
}

/** Sections that are left out stay as they are. The name and the description are always applied. */
export function reconfigure(server: Server, vm: Vm, body: Xml): void {
  vm.name = checkName(
    server.childrenOf(vm.parentId).filter(({ id }) => id !== vm.id),
    body.attribute("name"),
  );
  vm.description = body.text("Description") ?? "";
  writePolicies(server, vm, body.child("ComputePolicy"));
  const { firmware } = vm;
  const profile = body.href("StorageProfile");
  if (profile) vm.storageProfile = server.storageProfileName(profile);
  writeSections(server, vm, body, "update");
  const [capabilities, boot] = [body.child("VmCapabilities"), body.child("BootOptions")];
  if (capabilities) writeCapabilities(vm, capabilities);
  if (boot) writeBootOptions(vm, boot, firmware);
}

export function writeSections(server: Server, vm: Vm, holder: Xml | undefined, when: "create" | "update"): void {
  const spec = holder?.child("VmSpecSection");
  if (spec && (spec.is("Modified") || holder?.name.startsWith("Create"))) writeSpec(server, vm, spec);
  else resize(server, vm, {});
  for (const section of holder?.children ?? []) {
    if (section.name === "NetworkConnectionSection") writeNics(server, vm, section, when);
    if (section.name === "GuestCustomizationSection") writeCustomization(server, vm, section);
    if (section.name === "ovf:VirtualHardwareSection") writeExtraConfig(vm, section);
  }
}
