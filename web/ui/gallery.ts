import { assign, html, iconButton, setText } from './dom.ts';
import { GalleryTopic, type Topic } from './gallery-topic.ts';
import { indexOfLeast } from './least.ts';
import { matches } from './search.ts';

const CLOSE_ICON = 'M3.5 2.4 8 6.9l4.5-4.5 1.1 1.1L9.1 8l4.5 4.5-1.1 1.1L8 9.1l-4.5 4.5-1.1-1.1L6.9 8 2.4 3.5z';

/** What a gallery is opened for. */
export interface Request {
  /** The name of the card that is in use, if any is. */
  current: string;
  /** The cards that can be chosen. By default all can. */
  offered?: string[];
  choose(name: string): void;
  onClose(): void;
}

/** A dialog of cards with small pictures, by topic and with a search. It costs nothing until it is first opened. */
export class Gallery {
  readonly id: string;
  private readonly noun: string;
  private readonly title: string;
  private readonly topics: Topic[];
  private readonly dialog = html('dialog', { class: 'gallery' });
  private readonly search = html('input', { type: 'search', autocomplete: 'off', spellcheck: 'false' });
  private readonly count = html('p', { role: 'status' });
  private readonly sections = html('div', { class: 'sections' });
  private views: GalleryTopic[] = [];
  private request: Request | undefined;

  /** The noun is plural, and also names the files of pictures. */
  constructor(noun: string, title: string, topics: Topic[]) {
    this.id = `gallery-of-${noun}`;
    this.noun = noun;
    this.title = title;
    this.topics = topics;
  }

  open(request: Request): void {
    if (!this.dialog.isConnected) this.build();
    this.request = request;
    this.search.value = '';
    this.update();
    this.dialog.showModal();
    const current = this.shownCards().find(({ value }) => value === request.current);
    current?.closest('section')?.scrollIntoView();
    current?.scrollIntoView({ block: 'nearest' });
    // A phone's keyboard would cover the pictures.
    const first = matchMedia('(pointer: coarse)').matches ? (current ?? this.shownCards()[0]) : this.search;
    first?.focus();
  }

  close(): void {
    this.dialog.close();
  }

  /** Applies the search, and any change to the cards' words. */
  update(): void {
    if (!this.request) return;
    const { current, offered } = this.request;
    const query = this.search.value.trim();
    const shown = this.views.reduce((sum, view) => sum + view.update(query, current, offered), 0);
    const advice = query.includes(' ') ? 'Try fewer words.' : 'Try another word.';
    const found = shown === 0 ? `No ${this.noun} match. ${advice}` : `${shown} found`;
    setText(this.count, query === '' ? '' : found);
  }

  private build(): void {
    const { dialog, search, sections } = this;
    const choose = (name: string): void => {
      this.close();
      this.request?.choose(name);
    };
    this.views = this.topics.map((topic, i) => new GalleryTopic(topic, `${this.noun}-${i}`, choose));
    sections.append(...this.views.map(({ section }) => section));
    assign(search, { 'aria-label': `Search the ${this.noun}`, placeholder: 'Search' });
    assign(dialog, { id: this.id, 'aria-label': this.title });
    const closeButton = iconButton('Close', CLOSE_ICON, () => this.close());
    const header = html('header', {}, html('h2', {}, this.title), search, this.count, closeButton);
    dialog.append(header, sections, html('nav', { 'aria-label': 'Topics' }, ...this.views.map(({ entry }) => entry)));
    document.body.append(dialog);

    search.addEventListener('input', () => {
      this.update();
      sections.scrollTop = 0;
    });
    dialog.addEventListener('keydown', (event) => this.handleKey(event));
    dialog.addEventListener('close', () => this.request?.onClose());
    // Otherwise Back would change the experiment behind the gallery, and seem to do nothing.
    addEventListener('popstate', () => this.close());
    // The dialog's children cover it, so only a press on the backdrop has it as the target.
    dialog.addEventListener('mousedown', (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      this.close();
    });
    for (const view of this.views) this.loadPicturesWhenNear(view);
  }

  private loadPicturesWhenNear(view: GalleryTopic): void {
    const onChange = (changes: IntersectionObserverEntry[]): void => {
      if (changes.some(({ isIntersecting }) => isIntersecting)) view.loadPictures();
    };
    new IntersectionObserver(onChange, { root: this.sections, rootMargin: '50% 0px' }).observe(view.section);
  }

  private shownCards(): HTMLButtonElement[] {
    return [...this.sections.querySelectorAll<HTMLButtonElement>('.card:not([hidden])')];
  }

  /** Prefers a card whose title has the words of the search to one that only mentions them. */
  private bestMatch(cards: HTMLButtonElement[]): HTMLButtonElement | undefined {
    return cards.find(({ dataset }) => matches(this.search.value, dataset.title ?? '')) ?? cards[0];
  }

  private handleKey(event: KeyboardEvent): void {
    // The page's own shortcuts do not apply here.
    event.stopPropagation();
    const { key, target } = event;
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    const cards = this.shownCards();
    if (target === this.search) {
      if (key !== 'ArrowDown' && (key !== 'Enter' || this.search.value === '')) return;
      event.preventDefault();
      if (key === 'Enter') this.bestMatch(cards)?.click();
      else cards[0]?.focus();
    } else if (/^\S$/.test(key)) {
      this.search.focus();
    } else if (key.startsWith('Arrow') && cards.includes(target as HTMLButtonElement)) {
      event.preventDefault();
      const next = cardTowards(key, target as HTMLButtonElement, cards);
      if (next) next.focus();
      else if (key === 'ArrowUp') this.search.focus();
    }
  }
}

/** Returns the card to which an arrow key leads. Up and down, that is the nearest one in the next row. */
function cardTowards(key: string, from: HTMLElement, cards: HTMLElement[]): HTMLElement | undefined {
  const index = cards.indexOf(from);
  if (key === 'ArrowLeft') return cards[index - 1];
  if (key === 'ArrowRight') return cards[index + 1];
  const onTheWay = key === 'ArrowUp' ? cards.slice(0, index).reverse() : cards.slice(index);
  const rowTop = onTheWay.find(({ offsetTop }) => offsetTop !== from.offsetTop)?.offsetTop;
  const row = cards.filter(({ offsetTop }) => offsetTop === rowTop);
  const lefts = row.map(({ offsetLeft }) => offsetLeft);
  return row[indexOfLeast(lefts, (left) => Math.abs(left - from.offsetLeft))];
}
