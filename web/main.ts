import { App } from './app.ts';
import { followAddress } from './link.ts';

const app = new App();
followAddress(app.store, app.complain);
app.show();
