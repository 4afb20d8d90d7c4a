import { namesOf, ownClips } from '../data/clips.ts';
import { addressOfPage } from '../net/address.ts';
import type { View } from '../net/protocol.gen.ts';
import { accessTo, isRestricted, type LinkControl } from '../state/access.ts';
import type { Lab } from '../state/lab.ts';
import { encodeLink } from '../state/link.ts';
import { assign, byId, html, setText } from '../ui/dom.ts';
import { Sheet } from '../ui/sheet.ts';
import { frameWarning } from './frame-warning.ts';
import { setUpFigureSharing } from './share-figure.ts';

const CONTROL_LABELS: Record<LinkControl, string> = {
  step: 'Step sizes',
  spread: 'Eigenvalue spread',
  taps: 'Taps',
  filters: 'Choice of filters',
  more: 'Setup',
  plots: 'Choice of plots',
  playback: 'Playback',
  readouts: 'The sentence and the table',
  export: 'Export',
};

const SLIDERS: LinkControl[] = ['step', 'spread', 'taps'];
const ABOUT_HIDING =
  'Hiding a slider does not keep its value secret: the plots and readouts still show it, or what follows from it. ' +
  'For a secret, set homework.';

function restrictionMenu(control: LinkControl): HTMLSelectElement {
  const option = (value: string, text: string): HTMLOptionElement => html('option', { value }, text);
  // These change nothing, so there is nothing in them to lock.
  const lock = control === 'readouts' || control === 'export' ? [] : [option('lock', 'locked')];
  return html('select', { name: control }, option('', 'shown'), ...lock, option('hide', 'hidden'));
}

/** The Share sheet. It offers the link, which can lock or hide controls, and says what the link does not hold. */
export class Share {
  private readonly lab: Lab;
  private readonly saveButton: HTMLElement;
  private readonly linkBox = byId<HTMLInputElement>('link');
  /** Its value is the path of the page that the link opens. */
  private readonly opensAs = byId<HTMLSelectElement>('link-form');
  private readonly menus = new Map<LinkControl, HTMLSelectElement>();
  private readonly hidingNote = html('p', { id: 'about-hiding', hidden: true }, ABOUT_HIDING);

  /** The button saves the experiment as a file. It is shown when a link would lack a recording. */
  constructor(lab: Lab, saveButton: HTMLElement) {
    this.lab = lab;
    this.saveButton = saveButton;
    byId('assignment').before(saveButton);
    for (const control of Object.keys(CONTROL_LABELS) as LinkControl[]) {
      const menu = restrictionMenu(control);
      this.menus.set(control, menu);
      byId('restrictions').append(html('label', {}, html('span', {}, CONTROL_LABELS[control]), menu));
    }
    byId('setup-locked').after(this.hidingNote);
    byId('assignment').addEventListener('change', () => this.offerLink());
    setUpFigureSharing(lab);
    new Sheet('share', 'sharing', (open) => {
      if (!open) return;
      // The block is written when its section is opened. It would show what an assignment hides.
      assign(byId('as-figure'), { open: false, hidden: isRestricted(lab.store.state.view) });
      this.offerLink();
      this.linkBox.select();
    });
  }

  private controlsSetTo(choice: 'lock' | 'hide'): LinkControl[] | undefined {
    const controls = [...this.menus.keys()].filter((control) => this.menus.get(control)?.value === choice);
    return controls.length > 0 ? controls : undefined;
  }

  /** A page that was opened with restrictions passes them on unchanged. */
  private withRestrictions(view: View): View {
    if (isRestricted(view)) return view;
    return { ...view, lock: this.controlsSetTo('lock') as View['lock'], hide: this.controlsSetTo('hide') };
  }

  private offerLink(): void {
    const { state } = this.lab.store;
    byId('restrictions').hidden = isRestricted(state.view);
    const shared = { ...state, view: this.withRestrictions(state.view) };
    const isSetupLocked = accessTo({ store: { state: shared } }, 'more').locked;
    const isSetupChosen = this.menus.get('more')?.value !== '';
    byId('setup-locked').hidden = !isSetupLocked || isSetupChosen || isRestricted(state.view);
    this.hidingNote.hidden = !this.controlsSetTo('hide')?.some((control) => SLIDERS.includes(control));
    const fragment = encodeLink(shared);
    const address = addressOfPage(this.opensAs.value + fragment);
    const isFrame = this.opensAs.value === 'embed';
    const frame = html('iframe', { src: address.href, title: 'adaptlab', width: '100%', height: 520 });
    this.linkBox.value = isFrame ? frame.outerHTML : address.href;
    setText(byId('frame-warning'), isFrame ? frameWarning(address) : '');

    const clips = ownClips(state);
    this.saveButton.hidden = clips.length === 0;
    const contents =
      clips.length === 0
        ? 'It holds the whole experiment.'
        : `It needs ${namesOf(clips)}, which only your browser has. ` +
          'For anyone else, send the experiment file, which carries the samples.';
    void this.copy(isFrame ? 'code' : 'link', contents);
  }

  private async copy(noun: string, contents: string): Promise<void> {
    setText(byId('shared'), `Copy this ${noun}. ${contents}`);
    try {
      await navigator.clipboard.writeText(this.linkBox.value);
      setText(byId('shared'), `The ${noun} is copied. ${contents}`);
    } catch {
      // A page on a plain http:// address has no clipboard, so the user copies the selected text.
    }
  }
}
