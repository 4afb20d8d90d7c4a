import { byId } from '../ui/dom.ts';

/** On a narrow screen, the header's links and tools are folded away behind one button. The style sheet follows it. */
export function setUpHeaderMenu(): void {
  const toggle = byId('menu');
  const isOpen = (): boolean => toggle.getAttribute('aria-expanded') === 'true';
  toggle.addEventListener('click', () => toggle.setAttribute('aria-expanded', String(!isOpen())));
}
