import type { DriverFactory } from "./drivers";
import { type Ending, play, replay, type Step } from "./episode";
import { Generator, type Settings } from "./generate";
import type { Servers } from "./servers";
import { shrink } from "./shrink";

export const STEPS_PER_STORY = 20;

/** Plays the story that a seed stands for. */
export const playSeed = (
  servers: Servers,
  driver: DriverFactory,
  seed: number,
  settings: Partial<Settings> = {},
): Promise<Ending> =>
  play(servers, driver, (episode) => new Generator(episode, seed, { steps: STEPS_PER_STORY, ...settings }).play());

export const shrunk = (servers: Servers, driver: DriverFactory, failure: Ending): Promise<Ending> =>
  shrink(failure, (story) => replay(servers, driver, story));

/** JSON with a line for each change and each command. */
export function storyText(story: readonly Step[]): string {
  const stepText = ({ changes = [], ...command }: Step): string => {
    const lines = changes.map((change) => `\n    ${JSON.stringify(change)}`);
    return changes.length > 0
      ? `{"changes":[${lines.join(",")}],\n   ${JSON.stringify(command).slice(1)}`
      : JSON.stringify(command);
  };
  return `[\n  ${story.map(stepText).join(",\n  ")}\n]`;
}

export const report = ({ violation, story }: Ending): string =>
  `${violation.message}\nSave this story in a file, and replay it with \`npm run model -- --replay FILE --verbose\`:\n${storyText(story)}`;
