import { posix } from 'node:path';

/** `CSV export`, `csvExport` and `csv_export` are all `csv-export`. */
export function slug(name: string): string {
  const spaced = name
    .normalize('NFKC')
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, ' ');
  return (spaced.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join('-');
}

/** The parts of the path of an OpenSpec delta: the `openspec` folder, the change and the capability. */
export function changeOf(spec: string): { root: string; change: string; capability: string } | undefined {
  const [, root, change, capability] =
    /^((?:.*\/)?openspec)\/changes\/([^/]+)\/specs\/(.+)\/spec\.md$/.exec(spec) ?? [];
  return root && change && capability ? { root, change, capability } : undefined;
}

/** A feature is called after its file or folder, which change less often than its title. */
export function nameFeature(spec: string, title = '', given?: string): { id: string; aliases: string[] } {
  const file = posix.basename(spec).replace(/(?:\.spec)?\.\w+$/i, '');
  const folders = posix
    .dirname(spec)
    .split('/')
    .filter((folder) => !/^(?:\.+|specs?|docs?|src)$/.test(folder));
  const placed = /^(?:spec|requirements|index)$/i.test(file) ? folders.at(-1) : file;
  const titled = slug(
    title.replace(/^(?:feature )?(?:spec(?:ification)?|feature)\s*:|\bspec(?:ification)?$/i, ''),
  );
  const change = changeOf(spec)?.change;
  const name = (given?.trim() || placed || titled || 'spec').replace(/[\s/]+/g, '-');
  const id = change && !given ? `${name}.${change}` : name;
  const aliases = [name, placed, placed?.replace(/^\d+[-_]/, ''), change, titled].map((alias) =>
    slug(alias ?? ''),
  );
  return { id, aliases: [...new Set(aliases)].filter((alias) => alias !== '' && alias !== slug(id)) };
}

/** Whether a user's word for a feature means this one. */
export function isCalled(
  { id, aliases = [] }: { id: string; aliases?: readonly string[] },
  name: string,
): boolean {
  return id === name || [slug(id), ...aliases].includes(slug(name));
}

/** Features that share a name, with each other or with one in `taken`, are called after their whole paths. */
export function withUniqueIds<T extends { id: string; spec: string; aliases?: readonly string[] }>(
  features: readonly T[],
  taken: readonly { id: string }[] = [],
): T[] {
  const namesakes = Map.groupBy([...features, ...taken], ({ id }) => id);
  return features.map((feature) => {
    if (namesakes.get(feature.id)?.length === 1) return feature;
    const id = feature.spec
      .replace(/\.\w+$/, '')
      .replace(/^[./]+/, '')
      .replace(/[\s/]+/g, '.');
    return { ...feature, id, aliases: [slug(feature.id), ...(feature.aliases ?? [])] };
  });
}
