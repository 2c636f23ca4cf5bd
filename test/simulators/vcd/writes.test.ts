import assert from "node:assert/strict";
import { startCloudAvenue, VCD_IDS } from "../../../simulators";
import { doc, SHOP, vmPath, withVcd } from "./support";

const VDC = `/api/vdc/${VCD_IDS.vdc.slice(-36)}`;
const nic = (index, mode, ip = "", mac = "") =>
  `<NetworkConnection network="lan"><NetworkConnectionIndex>${index}</NetworkConnectionIndex>${ip && `<IpAddress>${ip}</IpAddress>`}<IsConnected>true</IsConnected>${mac && `<MACAddress>${mac}</MACAddress>`}<IpAddressAllocationMode>${mode}</IpAddressAllocationMode></NetworkConnection>`;
const spec = (content, disks = "") =>
  `<VmSpecSection Modified="true"><ovf:Info/>${content}${disks}<HardwareVersion>vmx-19</HardwareVersion></VmSpecSection>`;
const memory = (size) => spec(`<MemoryResourceMb><Configured>${size}</Configured></MemoryResourceMb>`);
const reconfigure = (vm, content) => [
  "POST",
  `${vmPath(vm)}/action/reconfigureVm`,
  doc("Vm", content, `name="${vm.name}"`),
  "vm",
];
const recompose = (content) => [
  "POST",
  `${SHOP}/action/recomposeVApp`,
  doc("RecomposeVAppParams", content),
  "recomposeVAppParams",
];
const customize = (vm, content) => [
  "PUT",
  `${vmPath(vm)}/guestCustomizationSection/`,
  doc("GuestCustomizationSection", `<ovf:Info/>${content}`),
  "guestCustomizationSection",
];
const undeploy = (vm, how) => [
  "POST",
  `${vmPath(vm)}/action/undeploy`,
  doc("UndeployVAppParams", `<UndeployPowerAction>${how}</UndeployPowerAction>`),
  "undeployVAppParams",
];
const source = async (get, name) =>
  `<Source name="${name}" href="${(await get(`/api/vAppTemplate/vappTemplate-${VCD_IDS.debian.slice(-36)}`)).child("Children").href("Vm")}"/>`;
const create = async (get, name) => recompose(`<SourcedItem>${await source(get, name)}</SourcedItem>`);

describe("Cloud Director simulator: writes", () => {
  it(
    "takes a VM from a template to its deletion",
    withVcd(async ({ sim, get, write, ok }) => {
      await ok(...(await create(get, "web1")));
      assert.match(await write(...(await create(get, "web1"))), /^400 .*already exists/);
      const vm = sim.vcd.vm("web1");
      assert.deepEqual([vm.status, vm.disks[0].sizeMb, vm.metadata.length], [8, 16384, 3]);
      await ok("POST", `${vmPath(vm)}/power/action/powerOn`);
      const remove = recompose(`<DeleteItem href="${sim.url}${vmPath(vm)}"/>`);
      assert.match(await write(...remove), /Stop the VM/);
      sim.vcd.ignoreShutdown("web1");
      assert.match(await write(...undeploy(vm, "shutdown")), /did not shut down/);
      await ok(...undeploy(vm, "powerOff"));
      assert.deepEqual(sim.vcd.vm("web1").history, { starts: 1, shutdowns: 0, powerOffs: 1, forcedCustomizations: 0 });
      await ok(...remove);
      assert.deepEqual(sim.vcd.vms(), []);
    }),
  );

  it(
    "makes standalone and empty VMs",
    withVcd(async ({ sim, get, ok, write }) => {
      const item = `<SourcedVmTemplateItem>${await source(get, "x")}</SourcedVmTemplateItem>`;
      await ok(
        "POST",
        `${VDC}/action/instantiateVmTemplate`,
        doc("InstantiateVmTemplateParams", item, 'name="solo"'),
        "instantiateVmTemplateParams",
      );
      const sections = `<GuestCustomizationSection><ovf:Info/><ComputerName>e</ComputerName></GuestCustomizationSection><NetworkConnectionSection><ovf:Info/>${nic(0, "POOL")}</NetworkConnectionSection>${spec("<OsType>ubuntu64Guest</OsType><Firmware>bios</Firmware>", "<DiskSection/>").replace("</VmSpec", "<VirtualCpuType>VM64</VirtualCpuType>$&")}`;
      const media = `<Media href="${sim.url}/api/media/${VCD_IDS.bootImage.slice(-36)}"/>`;
      for (const wrong of [/<DiskSection\/>/, /<VirtualCpuType>.*Type>/, /<Firmware>.*<\/Firmware>/]
        .map((part) => sections.replace(part, ""))
        .concat(sections.replace('"lan"', '"private"')))
        assert.match(
          await write(...recompose(`<CreateItem name="empty">${wrong}</CreateItem>`)),
          /^400 .*(needs a VmSpec|not found)/,
        );
      await ok(...recompose(`<CreateItem name="empty">${sections}${media}</CreateItem>`));
      await ok(
        "POST",
        `${VDC}/action/createVm`,
        doc("CreateVmParams", `<CreateVm name="bare">${sections}</CreateVm>`, 'name="bare"'),
        "CreateVmParams",
      );
      assert.deepEqual(
        sim.vcd.vms().map((vm) => [vm.name, vm.standalone, vm.mediaId]),
        [
          ["solo", true, undefined],
          ["empty", false, VCD_IDS.bootImage],
          ["bare", true, undefined],
        ],
      );
      await ok("DELETE", vmPath(sim.vcd.vm("solo")));
      assert.equal(sim.vcd.vapps().length, 2);
    }),
  );

  it(
    "is busy while a task runs, and can leave a failed VM",
    withVcd(
      async ({ sim, get, write }) => {
        sim.vcd.failNextTask("createVm", { leaveFailedVm: true });
        assert.equal(await write(...(await create(get, "a"))), "running");
        assert.match(
          await write(...(await create(get, "b"))),
          /^400 .*busy completing an operation VDC_RECOMPOSE_VAPP/,
        );
        sim.settle();
        assert.deepEqual([sim.vcd.vm("a").status, sim.vcd.tasks()[0].status], [-1, "error"]);
      },
      { manual: true },
    ),
  );

  it(
    "validates order, namespace and media type",
    withVcd(async ({ sim, write }) => {
      const vm = sim.vcd.addVm({ name: "web1" });
      const [method, path, body] = reconfigure(vm, "");
      assert.match(await write(...reconfigure(vm, `${memory(1024)}<Description/>`)), /cvc-complex-type.2.4.a/);
      assert.match(
        await write(...reconfigure(vm, "<VmSpecSection><ovf:Info/></VmSpecSection>")),
        /cvc-complex-type.2.4.b/,
      );
      assert.match(await write(method, path, '<Vm name="web1"/>', "vm"), /cvc-elt/);
      assert.match(await write(method, path, body, "vApp"), /^415/);
    }),
  );

  it(
    "has the traps of reconfigureVm",
    withVcd(async ({ sim, write, ok }) => {
      const vm = sim.vcd.addVm({ name: "web1", description: "front", memoryHotAdd: true });
      await ok(...reconfigure(vm, memory(2048)));
      assert.equal(sim.vcd.vm("web1").description, "");
      assert.match(await write(...reconfigure(vm, memory(1024))), /^400 .*running/);
      assert.match(
        await write(
          ...reconfigure(vm, `<ComputePolicy><VmSizingPolicy href="${VCD_IDS.sizing1024}"/></ComputePolicy>`),
        ),
        /Powered on/,
      );
      assert.deepEqual([sim.vcd.vm("web1").sizingPolicyId, sim.vcd.vm("web1").memory], [VCD_IDS.sizing1024, 2048]);
      await ok(...reconfigure(vm, spec("", "<DiskSection/>")));
      assert.deepEqual([sim.vcd.vm("web1").sizingPolicyId, sim.vcd.vm("web1").disks], [VCD_IDS.defaultSizing, []]);
    }),
  );

  it(
    "renumbers a NIC that is sent without its addresses, and reports DHCP late",
    withVcd(
      async ({ sim, send }) => {
        const vm = sim.vcd.addVm({ name: "web1" });
        const put = async (nics) => {
          await send(
            "PUT",
            `${vmPath(vm)}/networkConnectionSection/`,
            doc("NetworkConnectionSection", `<ovf:Info/>${nics}`),
            "networkConnectionSection",
          );
          sim.settle();
          return sim.vcd.vm("web1").nics;
        };
        const [old] = vm.nics;
        const [same, leased] = await put(nic(0, "MANUAL", old.ip, old.mac) + nic(1, "DHCP"));
        assert.deepEqual([same, leased.ip], [old, "192.0.2.254"]);
        const [fresh] = await put(nic(0, "POOL"));
        assert.ok(fresh.ip !== old.ip && fresh.mac !== old.mac);
      },
      { manual: true },
    ),
  );

  for (const [system, start, stays] of [
    ["vcd", undefined, false],
    ["cloudavenue", startCloudAvenue, true],
  ] as const) {
    it(
      `${stays ? "ignores" : "stores"} disabled customization as ${system}`,
      withVcd(
        async ({ sim, ok }) => {
          const vm = sim.vcd.addVm({ name: "web1", template: "auto-password" });
          await ok(
            ...customize(
              vm,
              "<Enabled>false</Enabled><AdminPasswordAuto>false</AdminPasswordAuto><ComputerName>new</ComputerName>",
            ),
          );
          const { AdminPasswordAuto, ComputerName } = sim.vcd.vm("web1").customization;
          assert.deepEqual([AdminPasswordAuto, ComputerName], [stays, "new"]);
        },
        {},
        start,
      ),
    );
  }

  it(
    "folds line ends as XML 1.0 does",
    withVcd(async ({ sim, get, ok }) => {
      const vm = sim.vcd.addVm({ name: "web1" });
      await ok(
        ...customize(vm, "<CustomizationScript>a\r\nb&#13;\n\u0085\u2028&amp;&lt;]]&gt;é</CustomizationScript>"),
      );
      assert.equal(
        (await get(`${vmPath(vm)}/guestCustomizationSection`)).text("CustomizationScript"),
        "a\nb\r\n\u0085\u2028&<]]>é",
      );
    }),
  );

  it(
    "takes XML from an outsider",
    withVcd(async ({ sim }) => {
      const vm = sim.vcd.addVm({ name: "web1" });
      await sim.call("POST", `${vmPath(vm)}/action/reconfigureVm`, doc("Vm", "", 'name="renamed"'));
      sim.settle();
      assert.equal(sim.vcd.vm(vm.id).name, "renamed");
    }),
  );
});
