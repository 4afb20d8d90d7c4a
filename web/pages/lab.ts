// The script of the lab's own page, and of the embedded view.

import { GuidePanel } from '../controls/guide.ts';
import { App } from '../lab/app.ts';
import { followPresets } from '../lab/follow-presets.ts';
import { syncAddressBar } from '../state/address-bar.ts';
import { ignoreStrayDoubleClicks } from '../ui/double-click.ts';

const app = new App();
// An embedded figure has its own page's words around it.
if (document.body.dataset.page === 'lab') app.parts.push(new GuidePanel(app));
syncAddressBar(app.store, { showError: app.showError });
followPresets(app.store);
ignoreStrayDoubleClicks();
app.show();
