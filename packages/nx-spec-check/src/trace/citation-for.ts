import { isPositional } from '../spec/ids.js';
import type { Criterion, Feature } from '../spec/model.js';

/** The words that cite a criterion in a title. With a feature, they cite it whatever other specs define. */
export function citationFor(
  feature: Pick<Feature, 'id'> | undefined,
  { id, scenario }: Pick<Criterion, 'id' | 'scenario'>,
): string {
  const citation = scenario ? `Scenario: ${id}` : isPositional(id) ? `Req ${id}` : id;
  return feature ? `${feature.id}/${citation}` : citation;
}
