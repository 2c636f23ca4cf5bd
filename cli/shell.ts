/** A line that sets a variable in a POSIX shell. The value is quoted only if the shell would otherwise alter it. */
export function exportLine(name: string, value: string): string {
  const word = /^[\w@%+=:,./-]+$/.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
  return `export ${name}=${word}`;
}
