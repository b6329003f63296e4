import { DataSourcePlugin } from '@grafana/data';
import { ConfigEditor } from './config-editor.js';
import { GatewayDataSource } from './data-source.js';

export const plugin = new DataSourcePlugin(GatewayDataSource).setConfigEditor(ConfigEditor);
