import { byId, html } from '../dom.ts';
import { Progress } from './progress.ts';
import { showProgress } from './tally.ts';

const progress = new Progress();
showProgress(progress);

byId('download').addEventListener('click', () => {
  const href = `data:application/json,${encodeURIComponent(progress.text())}`;
  html('a', { href, download: 'adaptlab-progress.json' }).click();
});
byId('reset').addEventListener('click', () => {
  if (confirm('Forget all your guesses and solved challenges?')) progress.reset();
});
