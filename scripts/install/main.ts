// Installs the package into new Pulumi projects outside the checkout, and uses it there. It needs a package registry.
//
//     npm run test:install                       all eight combinations
//     npm run test:install -- tarball npm esm    those that match: tarball or git, npm or pnpm, ts or esm
//
// The tarball is packed from the working tree. The git URL gives the last commit.
import { exercise } from "./exercise";
import { combinations } from "./matrix";
import { install, MAIN, newProject } from "./project";

async function main(): Promise<void> {
  for (const combination of combinations(process.argv.slice(2))) {
    const title = Object.values(combination).join(" ");
    const started = Date.now();
    const project = await newProject(combination);
    try {
      install(project, combination);
      await exercise(project, MAIN[combination.language]);
      console.log(`passed: ${title} (${Math.round((Date.now() - started) / 1000)} s)`);
    } catch (error) {
      console.error(`FAILED: ${title}\n${(error as Error).message}`);
      process.exitCode = 1;
    } finally {
      await project.dispose();
    }
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
