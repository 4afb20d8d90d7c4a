// The script of the lab's own page, and of the embedded view.

import { App } from '../lab/app.ts';
import { followPresets } from '../lab/follow-presets.ts';
import { syncAddressBar } from '../state/address-bar.ts';

const app = new App();
syncAddressBar(app.store, { showError: app.showError });
followPresets(app.store);
app.show();
