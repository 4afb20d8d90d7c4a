import { postTo } from '../connection.ts';
import { carry, unpack } from '../data/experiment-file.ts';
import { Signal } from '../dom.ts';
import { download } from '../export/download.ts';
import type { Deck } from '../protocol.gen.ts';
import { Stored } from '../stored.ts';

const MOST_UNDONE = 50;

export const emptyDeck = (): Deck => ({ version: 1, title: '', steps: [] });

async function checked(deck: unknown): Promise<Deck> {
  return (await (await postTo('api/deck', deck)).json()) as Deck;
}

/** The deck in hand. It is kept in the browser as it changes. */
export class Decks {
  deck: Deck;
  readonly changed = new Signal();
  private readonly stored = new Stored<Deck>('deck');
  private readonly earlier: Deck[] = [];
  private readonly report: (text: string) => void;

  constructor(report: (text: string) => void) {
    this.report = report;
    this.deck = this.stored.read() ?? emptyDeck();
    this.stored.watch(() => {
      this.deck = this.stored.read() ?? this.deck;
      this.changed.emit();
    });
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  change(edit: (draft: Deck) => void): void {
    const draft = structuredClone(this.deck);
    edit(draft);
    this.replace(draft);
  }

  replace(deck: Deck): void {
    this.earlier.push(this.deck);
    this.earlier.splice(0, this.earlier.length - MOST_UNDONE);
    this.set(deck);
  }

  undo(): void {
    this.set(this.earlier.pop() ?? this.deck);
  }

  private set(deck: Deck): void {
    this.deck = deck;
    const lasting = this.stored.write(deck);
    this.changed.emit();
    this.report(lasting ? '' : 'This browser could not keep the deck. Save it as a file before you leave.');
  }

  /** Throws what is wrong with the deck, naming the step as the page counts them. */
  async check(deck: unknown = this.deck): Promise<Deck> {
    try {
      return await checked(deck);
    } catch (error) {
      throw new Error((error as Error).message.replace(/^steps\.(\d+)[.:] ?/, (_, i) => `step ${Number(i) + 1}, `));
    }
  }

  async save(): Promise<void> {
    const { deck } = this;
    // A file that could not be opened again would be lost work.
    await this.check();
    const text = JSON.stringify({ ...deck, recordings: await carry(deck) }, null, 2);
    const name = deck.title.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/^-|-$/g, '') || 'lecture';
    download(`${name}.deck.json`, new Blob([text, '\n'], { type: 'application/json' }));
  }

  async open(file: File): Promise<void> {
    const text = await new Response(file).text();
    const { recordings, ...rest } = Object(JSON.parse(text));
    const deck = await this.check(rest);
    await unpack(recordings, deck);
    this.replace(deck);
  }
}
