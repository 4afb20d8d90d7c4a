import { catalogue } from '../catalogue.ts';
import { byId, html, setText } from '../dom.ts';
import type { Lab } from '../lab.ts';
import { encodeLink, isExperiment } from '../link.ts';
import type { Preset } from '../protocol.gen.ts';
import type { State } from '../store.ts';

const presets = catalogue.groups.flatMap((group) => group.presets);

function stateOf({ experiment, view }: Preset): State {
  return structuredClone({ experiment, view });
}

export function openingState(): State {
  return stateOf(presets[0] as Preset);
}

/** The presets, and the ways in and out: files and links. */
export class Masthead {
  private readonly lab: Lab;
  private readonly menu = byId<HTMLSelectElement>('presets');
  private readonly keys = presets.map((preset) => JSON.stringify(preset.experiment));
  private readonly custom = html('option', { value: '', hidden: true });
  private base: Preset | undefined;

  constructor(lab: Lab) {
    this.lab = lab;
    this.menu.append(
      this.custom,
      ...catalogue.groups.map((group) =>
        html(
          'optgroup',
          { label: group.title },
          ...group.presets.map(({ name, title }) => html('option', { value: name }, title)),
        ),
      ),
    );
    this.menu.addEventListener('change', () => {
      this.base = presets.find(({ name }) => name === this.menu.value);
      if (this.base) lab.store.replace(stateOf(this.base), 'step');
    });
    const file = byId<HTMLInputElement>('file');
    byId('open').addEventListener('click', () => file.click());
    file.addEventListener('change', async () => {
      if (file.files?.[0]) await this.open(file.files[0]);
      file.value = '';
    });
    byId('save').addEventListener('click', () => this.save());
    byId('share').addEventListener('click', () => this.share(byId('sharing').hidden === true));
    addEventListener('keydown', (event) => event.key === 'Escape' && this.share(false));
    addEventListener(
      'pointerdown',
      (event) => !(event.target as Element).closest?.('#share, #sharing') && this.share(false),
    );
  }

  update(): void {
    const key = JSON.stringify(this.lab.store.state.experiment);
    const matches = presets.filter((_, i) => this.keys[i] === key);
    const match = matches.find((preset) => preset === this.base) ?? matches[0];
    this.base = match ?? this.base;
    setText(this.custom, this.base ? `${this.base.title} (changed)` : 'Your own experiment');
    this.menu.value = match?.name ?? '';
  }

  private async open(file: File): Promise<void> {
    try {
      const experiment: unknown = JSON.parse(await file.text());
      if (!isExperiment(experiment)) throw new Error('it needs a scenario and a list of filters');
      this.base = undefined;
      this.lab.store.replace({ experiment, view: {} }, 'step');
    } catch (error) {
      this.lab.complain(`${file.name} is not an experiment file: ${(error as Error).message}`);
    }
  }

  private save(): void {
    const text = JSON.stringify({ version: 1, ...this.lab.store.state.experiment }, null, 2);
    const href = URL.createObjectURL(new Blob([text, '\n'], { type: 'application/json' }));
    html('a', { href, download: 'experiment.json' }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10000);
  }

  private share(open: boolean): void {
    byId('sharing').hidden = !open;
    byId('share').setAttribute('aria-expanded', String(open));
    if (!open) return;
    const link = byId<HTMLInputElement>('link');
    link.value = new URL(encodeLink(this.lab.store.state), location.href).href;
    link.select();
    setText(byId('shared'), 'Copy this link. It holds the whole experiment.');
    // There is no clipboard on a plain http:// address; the selected text then does the job.
    navigator.clipboard?.writeText(link.value).then(
      () => setText(byId('shared'), 'Copied. The link holds the whole experiment.'),
      () => {},
    );
  }
}
