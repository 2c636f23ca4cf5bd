/** One word for a POSIX shell, quoted only if the shell would otherwise alter it. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export const exportLine = (name: string, value: string): string => `export ${name}=${shellWord(value)}`;
