import type { Api } from "../../../kit";
import { deleteKeptVolumes } from "./kept-volumes";
import { launch } from "./launch";
import { read } from "./read";
import { setAside } from "./set-aside";
import { checkFixedSizes } from "./shapes";
import { terminate } from "./terminate";
import type { InstanceTypes } from "./types";
import { update } from "./update";
import { validate } from "./validate";

export const instanceApi: Api<InstanceTypes> = {
  read,
  create: launch,
  update,
  delete: terminate,
  deleteRemains: deleteKeptVolumes,
  setAside,
  validate,
  checkNew: checkFixedSizes,
};
