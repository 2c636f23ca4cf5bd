// Gets the Pulumi engine and says which it is, so that no test has to wait for a download or a build.
import { getEngine } from "../engine";

getEngine().then(
  ({ version, bin }) => console.error(`Using Pulumi ${version} from ${bin ?? "PATH"}`),
  (error: Error) => {
    console.error(error.message);
    process.exitCode = 1;
  },
);
