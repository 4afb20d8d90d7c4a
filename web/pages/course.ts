// The page that lists all lessons.

import { backupControl } from '../backup/control.ts';
import { download } from '../export/download.ts';
import { followEdits } from '../lesson/follow-edits.ts';
import { setUpReset, showProgress } from '../lesson/progress-display.ts';
import { keepForOffline } from '../net/site-files.ts';
import { LessonProgress } from '../state/lesson-progress.ts';
import { byId } from '../ui/dom.ts';

/** A backup cannot hold progress that cannot be read, so that is offered as a file of its own. */
function offerUnreadableProgress(progress: LessonProgress): void {
  const downloadButton = byId('download-unreadable');
  downloadButton.addEventListener('click', () => {
    download('adaptlab-progress.json', new Blob([progress.unreadableText() ?? ''], { type: 'application/json' }));
  });
  const update = (): void => {
    downloadButton.hidden = progress.unreadableText() === undefined;
  };
  progress.changed.listen(update);
  update();
}

const progress = new LessonProgress();
showProgress(progress);
byId('backup').append(backupControl(progress));
offerUnreadableProgress(progress);
setUpReset(progress);
followEdits();
keepForOffline();
