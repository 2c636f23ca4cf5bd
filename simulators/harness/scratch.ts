import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A private temporary folder, made when the first file needs it. */
export class Scratch {
  private folder: string | undefined;

  write(name: string, content: string): string {
    this.folder ??= mkdtempSync(join(tmpdir(), "pulumi-steady-"));
    const path = join(this.folder, name);
    writeFileSync(path, content, { mode: 0o600 });
    return path;
  }

  remove(): void {
    if (this.folder) rmSync(this.folder, { recursive: true, force: true });
    this.folder = undefined;
  }
}
