import { withFormulae } from '../net/formulae.ts';
import { assign, button, html, rebuild } from './dom.ts';
import { withSubscripts } from './format.ts';
import { matches } from './search.ts';
import { emptyThumbnail, fillThumbnails } from './thumbnail.ts';

export interface Card {
  name: string;
  title: string;
  /** A line under the title. */
  about?: string;
  /** More words by which a search finds it. */
  keywords?: string;
}

export interface Topic {
  title: string;
  cards: Card[];
}

/** One topic of a gallery: its section of cards, and its entry in the list of topics. */
export class GalleryTopic {
  readonly section: HTMLElement;
  readonly entry: HTMLButtonElement;
  private readonly topic: Topic;
  private readonly picturesFile: string;
  private readonly thumbnails = new Map<string, SVGSVGElement>();
  private readonly buttons: HTMLButtonElement[];
  private hasAskedForPictures = false;

  constructor(topic: Topic, picturesFile: string, choose: (name: string) => void) {
    this.topic = topic;
    this.picturesFile = picturesFile;
    this.buttons = topic.cards.map(({ name, title }) => {
      const thumbnail = emptyThumbnail();
      this.thumbnails.set(name, thumbnail);
      const content = [thumbnail, html('b', {}, ...withSubscripts(title)), html('small')];
      return button({ class: 'card', value: name, 'data-title': title }, () => choose(name), ...content);
    });
    const heading = html('h3', { tabindex: -1 }, topic.title);
    this.section = html('section', {}, heading, html('div', { class: 'cards' }, ...this.buttons));
    const goToSection = (): void => {
      this.section.scrollIntoView();
      heading.focus();
    };
    this.entry = button({}, goToSection, topic.title);
  }

  /** Shows the cards that are offered and that match a query, and returns how many those are. */
  update(query: string, current: string, offered?: string[]): number {
    for (const [i, { name, title, about = '', keywords = '' }] of this.topic.cards.entries()) {
      const element = this.buttons[i] as HTMLButtonElement;
      const words = [this.topic.title, name, title, about, keywords].join(' ');
      const isShown = (offered?.includes(name) ?? true) && matches(query, words);
      assign(element, { hidden: !isShown, 'aria-current': name === current && 'true' });
      rebuild(element.lastElementChild as Element, about, () => withFormulae(about));
    }
    const shown = this.buttons.filter(({ hidden }) => !hidden).length;
    this.section.hidden = shown === 0;
    this.entry.hidden = shown === 0;
    return shown;
  }

  /** The cards work without their pictures, so a failure only means that the next call tries again. */
  loadPictures(): void {
    if (this.hasAskedForPictures) return;
    this.hasAskedForPictures = true;
    fillThumbnails(this.picturesFile, this.thumbnails).catch(() => {
      this.hasAskedForPictures = false;
    });
  }
}
