interface Fixtures {
  readonly _registrations: ReadonlyMap<string, unknown>;
  readonly constructor: { _definitions?: Fixtures[] };
}

/**
 * Vitest keeps a set of fixtures for each test that it has ever collected, and visits them all after each file, so a
 * warm worker would get slower with every job. The empty sets can go.
 */
export function forgetFixtures(test: object): void {
  const key = Object.getOwnPropertySymbols(test).find(
    ({ description }) => description === 'kChainableContext',
  );
  const context = key && (Reflect.get(test, key) as { getFixtures?(): Fixtures | undefined });
  const owner = context?.getFixtures?.()?.constructor;
  if (owner?._definitions)
    owner._definitions = owner._definitions.filter((each) => each._registrations.size > 0);
}
