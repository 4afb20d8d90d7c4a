import type { PageSocket } from './socket.ts';

const WAITING = 'The server is busy. Waiting for your turn…';

/** Shows a sentence while any of the page's requests waits its turn on the server, and '' when that ends. */
export function reportWaits(socket: PageSocket, show: (text: string) => void): void {
  socket.messages.listen((message) => {
    if (message.type === 'waiting') show(message.waiting ? WAITING : '');
  });
}
