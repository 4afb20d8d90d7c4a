import { ownClips } from '../data/clips.ts';
import { byId, setText } from '../dom.ts';
import type { Lab } from '../lab.ts';
import { encodeLink } from '../link.ts';
import { Sheet } from './sheet.ts';

/** Offers the link, and says so if it does not hold everything. */
export function offerLink(lab: Lab, saveFile: HTMLElement): void {
  byId('sharing').append(saveFile);
  new Sheet('share', 'sharing', (open) => {
    if (!open) return;
    const { state } = lab.store;
    const link = byId<HTMLInputElement>('link');
    link.value = new URL(encodeLink(state), location.href).href;
    link.select();
    const names = [...new Set(ownClips(state).map(({ name, recording }) => name ?? recording))];
    saveFile.hidden = names.length === 0;
    const holds = saveFile.hidden
      ? 'It holds the whole experiment.'
      : `It needs ${names.join(' and ')}, which only your browser has. For anyone else, send the experiment file, which carries the samples.`;
    setText(byId('shared'), `Copy this link. ${holds}`);
    // There is no clipboard on a plain http:// address; the selected text then does the job.
    navigator.clipboard?.writeText(link.value).then(
      () => setText(byId('shared'), `The link is copied. ${holds}`),
      () => {},
    );
  });
}
