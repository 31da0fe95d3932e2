/* global document, location, matchMedia */
// Runs in the report's page: the theme, the filters, and the source view.
{
  const themeButton = document.querySelector('#theme');
  const setTheme = (dark) => {
    document.documentElement.dataset.theme = dark ? 'dark' : 'light';
    themeButton.ariaPressed = String(dark);
  };
  setTheme(matchMedia('(prefers-color-scheme: dark)').matches);
  themeButton.addEventListener('click', () => setTheme(themeButton.ariaPressed !== 'true'));

  const filters = document.querySelector('#filters');
  const features = [...document.querySelectorAll('.feature')].map((element) => {
    const heading = `${element.parentElement.querySelector('h2').firstChild.textContent} ${element.querySelector('h3').textContent}`;
    const rows = [...element.querySelectorAll('.criterion')];
    return {
      element,
      rows: rows.map((row) => ({ row, text: `${heading} ${row.textContent}`.toLowerCase() })),
    };
  });
  filters?.addEventListener('submit', (event) => event.preventDefault());
  filters?.addEventListener('input', () => {
    const { words, kind, shown } = filters.elements;
    const wanted = words.value.toLowerCase().split(/\s+/);
    let total = 0;
    for (const { element, rows } of features) {
      for (const { row, text } of rows) {
        row.hidden =
          (kind.value !== '' && kind.value !== row.dataset.kind) ||
          !wanted.every((word) => text.includes(word));
      }
      const left = rows.filter(({ row }) => !row.hidden).length;
      element.hidden = left === 0;
      total += left;
    }
    shown.value = `${total} shown`;
  });

  /** The mutants that one criterion reaches, each with the status that its own tests give it. */
  const narrowed = (report, criterion) => {
    const own = (mutant) => {
      const kills = mutant.killedBy.includes(criterion);
      if (kills || mutant.killedBy.length === 0)
        return { ...mutant, coveredBy: [criterion], killedBy: kills ? [criterion] : [] };
      const statusReason = `Killed only by the tests of ${mutant.killedBy.join(', ')}.`;
      return { ...mutant, status: 'Survived', statusReason, coveredBy: [criterion], killedBy: [] };
    };
    const files = Object.entries(report.files)
      .map(([path, file]) => [
        path,
        { ...file, mutants: file.mutants.filter(({ coveredBy }) => coveredBy.includes(criterion)).map(own) },
      ])
      .filter(([, { mutants }]) => mutants.length > 0);
    return { ...report, files: Object.fromEntries(files), testFiles: undefined };
  };

  const dialog = document.querySelector('dialog');
  document.addEventListener('click', ({ target }) => {
    const criterion = target.dataset?.source;
    if (criterion === undefined) return;
    const whole = JSON.parse(
      document.getElementById(`mutation-${target.closest('.project').dataset.position}`).textContent,
    );
    const report = criterion ? narrowed(whole, criterion) : whole;
    const [first, ...others] = Object.keys(report.files);
    // The viewer keeps its place in the address. A lone file opens at once.
    location.replace(first && others.length === 0 ? `#mutant/${first.split('/').at(-1)}` : '#mutant');
    const viewer = document.createElement('mutation-test-report-app');
    viewer.setAttribute('theme', document.documentElement.dataset.theme);
    viewer.report = report;
    dialog.querySelector('h2').textContent = criterion
      ? `The code that ${criterion} reaches`
      : 'All mutated code';
    dialog.append(viewer);
    dialog.showModal();
  });
  dialog.addEventListener('close', () => dialog.querySelector('mutation-test-report-app').remove());
}
