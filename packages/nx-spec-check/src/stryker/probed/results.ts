import type { FileResult } from '../../runners/protocol.js';

/** Adds what an earlier part of the job has met and used. */
export function joined(result: FileResult, { fault, inputs, residue, passed }: FileResult): FileResult {
  return {
    ...result,
    fault: fault ?? result.fault,
    inputs: [...inputs, ...result.inputs],
    passed: passed && result.passed && [...passed, ...result.passed],
    residue: residue === 'unknown' || result.residue === 'none' ? residue : result.residue,
  };
}

/** Whether the next job could meet what this one did to a package, which no new load undoes. */
export function lastsInPackages({ spent, residue }: FileResult): boolean {
  return !spent && residue !== 'none';
}
