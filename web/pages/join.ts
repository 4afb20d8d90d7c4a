// A student's page: a form for the room's code, and then the room.

import { App } from '../lab/app.ts';
import { routeTo } from '../net/address.ts';
import { onceBack, post } from '../net/http.ts';
import { CODE_LENGTH, normaliseCode } from '../room/code.ts';
import { Follower } from '../room/follower.ts';
import { byId, setText } from '../ui/dom.ts';
import { ignoreStrayDoubleClicks } from '../ui/double-click.ts';

const WHOLE_ID = /^[0-9A-Z]{24}$/;

function enterRoom(id: string): void {
  routeTo(id.slice(0, CODE_LENGTH));
  byId('join-form').hidden = true;
  document.body.classList.add('joined');
  new Follower(new App(), id);
}

/** Exchanges a code for the room's whole id, which no other room can come to have. A pasted link works too. */
async function enterByCode(typed: string): Promise<void> {
  const code = normaliseCode(typed.replace(/.*room=/, '')).slice(0, CODE_LENGTH);
  routeTo(code);
  try {
    const response = await post('rooms', { code });
    const { id } = (await response.json()) as { id: string };
    // The form may have been sent twice.
    if (document.body.classList.contains('joined')) return;
    history.replaceState(null, '', `?room=${id}`);
    enterRoom(id);
  } catch (error) {
    setText(byId('join-error'), `You are not in yet: ${(error as Error).message}.`);
    onceBack(error, () => void enterByCode(typed));
  }
}

function showForm(): void {
  const form = byId('join-form');
  const input = byId<HTMLInputElement>('code');
  form.hidden = false;
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void enterByCode(input.value);
  });
  input.focus();
}

ignoreStrayDoubleClicks();
const roomInLink = normaliseCode(new URLSearchParams(location.search).get('room') ?? '');
if (WHOLE_ID.test(roomInLink)) {
  enterRoom(roomInLink);
} else {
  showForm();
  if (roomInLink) void enterByCode(roomInLink);
}
