import { PanelPlugin } from '@grafana/data';
import '../../../components/all.js';
import { addOptions } from './option-editors.js';
import type { PanelOptions } from './options.js';
import { Panel } from './panel.js';

export const plugin = new PanelPlugin<PanelOptions>(Panel).setPanelOptions(addOptions);
