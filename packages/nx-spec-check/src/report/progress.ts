/** One line on a run that is under way. The time left assumes that the rest goes as fast as `rate`, in mutants a second. */
export function renderProgress(label: string, done: number, total: number, rate: number): string {
  const share = total > 0 ? Math.floor((100 * done) / total) : 0;
  const left = rate > 0 && done < total ? `, about ${duration((total - done) / rate)} left` : '';
  return `${label}: ${done} of ${total} mutants (${share}%)${left}`;
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
