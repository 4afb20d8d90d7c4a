import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { openLibrary } from '../library/open-library.ts';
import { startBrowser } from '../library/test-browser.ts';
import { allWork, restoreWork } from '../state/homework-work.ts';
import { LessonProgress } from '../state/lesson-progress.ts';
import { readBackup } from './backup-file.ts';

// One browser wrote both files. It held two decks, a lecture's answers, a challenge solved by a rule, and homework.
const backupText = readFileSync('../internal/compat/testdata/v1/backups/backup.json', 'utf8');
const stored = JSON.parse(readFileSync('../internal/compat/testdata/v1/storage/library.json', 'utf8'));
const { decks, lectures, progress, homework, recordings } = JSON.parse(backupText);

function assertThatTheBrowserHoldsItAll(): void {
  assert.deepEqual(openLibrary().contents(), { decks, lectures });
  assert.deepEqual(new LessonProgress().all(), progress);
  assert.deepEqual(allWork(), homework);
}

test('what a browser stored in the released format opens whole', () => {
  startBrowser(stored);
  assertThatTheBrowserHoldsItAll();
});

test('a backup of the released format is restored whole', () => {
  startBrowser();
  const backup = readBackup(backupText);
  openLibrary().merge(backup);
  new LessonProgress().merge(backup.progress);
  restoreWork(backup.homework ?? []);
  assertThatTheBrowserHoldsItAll();
  assert.deepEqual(backup.recordings, recordings);
});
