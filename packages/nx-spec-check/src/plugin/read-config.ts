import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** A JSON or YAML file. One that is absent or broken reads as empty, since Nx itself reports it. */
export async function readConfig<Shape>(workspaceRoot: string, path: string): Promise<Partial<Shape>> {
  try {
    const text = new TextDecoder().decode(readFileSync(join(workspaceRoot, path)));
    const config: unknown = path.endsWith('.yaml')
      ? (await import('yaml')).parse(text)
      : await parseJson(text);
    return config ?? {};
  } catch {
    return {};
  }
}

/** Nx allows comments, but its parser takes longer to load than all else that the plugin does. */
async function parseJson(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch {
    return (await import('@nx/devkit')).parseJson(text);
  }
}
