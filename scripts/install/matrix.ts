const CHOICES = { source: ["tarball", "git"], manager: ["npm", "pnpm"], language: ["ts", "esm"] } as const;

export type Combination = { [Axis in keyof typeof CHOICES]: (typeof CHOICES)[Axis][number] };

/** The combinations that the words allow. Where no word names a choice, both are taken. */
export function combinations(words: readonly string[]): Combination[] {
  const known: string[] = Object.values(CHOICES).flat();
  const unknown = words.find((word) => !known.includes(word));
  if (unknown !== undefined) {
    throw new Error(`There is no filter ${JSON.stringify(unknown)}. Choose from ${known.join(", ")}.`);
  }
  const among = <T extends string>(choices: readonly T[]): readonly T[] => {
    const named = choices.filter((choice) => words.includes(choice));
    return named.length > 0 ? named : choices;
  };
  return among(CHOICES.source).flatMap((source) =>
    among(CHOICES.manager).flatMap((manager) =>
      among(CHOICES.language).map((language) => ({ source, manager, language })),
    ),
  );
}
