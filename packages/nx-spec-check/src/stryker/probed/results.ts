import type { FileResult } from '../../runners/protocol.js';

/** Adds what an earlier part of the job has met and used. */
export function joined(result: FileResult, { fault, inputs, residue, track }: FileResult): FileResult {
  return {
    ...result,
    fault: fault ?? result.fault,
    inputs: [...inputs, ...result.inputs],
    track: track &&
      result.track && {
        passed: [...track.passed, ...result.track.passed],
        unseen: [...track.unseen, ...result.track.unseen],
        kept: [...track.kept, ...result.track.kept],
      },
    residue: residue === 'unknown' || result.residue === 'none' ? residue : result.residue,
  };
}

/** Whether the next job could meet what this one did to a package, which no new load undoes. */
export function lastsInPackages({ spent, residue }: FileResult): boolean {
  return !spent && residue !== 'none';
}
