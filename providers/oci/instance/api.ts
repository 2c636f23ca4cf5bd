export { deleteKeptVolumes as deleteRemains, describeKeptVolumes as describeRemains } from "./kept-volumes";
export { launch as create } from "./launch";
export { read } from "./read";
export { setAside } from "./set-aside";
export { terminate as delete } from "./states";
export { update } from "./update";
export { checkNew, validate } from "./validate";
