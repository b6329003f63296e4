import {
  createDataFrame,
  CustomVariableSupport,
  DataSourceApi,
  FieldType,
  type DataQueryRequest,
  type DataQueryResponse,
  type DataSourceInstanceSettings,
} from '@grafana/data';
import { getTemplateSrv } from '@grafana/runtime';
import type { DataQuery } from '@grafana/schema';
import { defer } from 'rxjs';
import { listNames, NAME_KINDS } from '../shared/names.js';
import { endpointOf } from '../shared/proxy.js';
import { resolve } from '../shared/variables.js';
import { checkConnection } from './check-connection.js';
import type { GatewayOptions } from './config-editor.js';
import { VariableEditor, type VariableQuery } from './variable-editor.js';

class Variables extends CustomVariableSupport<GatewayDataSource, VariableQuery> {
  editor = VariableEditor;

  constructor(readonly settings: DataSourceInstanceSettings) {
    super();
  }

  // Grafana calls it apart from its object.
  query = ({ targets: [{ kind = 'agents', agent }], range, scopedVars }: DataQueryRequest<VariableQuery>) =>
    defer(async (): Promise<DataQueryResponse> => {
      if (!Object.hasOwn(NAME_KINDS, kind)) throw new Error(`kind takes: ${Object.keys(NAME_KINDS).join(', ')}.`);
      const owner = kind === 'agents' ? '' : resolve(agent, (text) => getTemplateSrv().replace(text, scopedVars));
      const values = await listNames(this.settings, { kind, agent: owner, range });
      return { data: [createDataFrame({ fields: [{ name: 'text', type: FieldType.string, values }] })] };
    });
}

/** Holds the gateway's address and feeds variables. The widgets fetch their own data through its proxy. */
export class GatewayDataSource extends DataSourceApi<DataQuery, GatewayOptions> {
  constructor(readonly settings: DataSourceInstanceSettings<GatewayOptions>) {
    super(settings);
    this.variables = new Variables(settings);
  }

  query(): Promise<DataQueryResponse> {
    const message = 'This data source feeds variables and the “AI agent widget” panel. Choose that visualization.';
    return Promise.resolve({ data: [], errors: [{ message }] });
  }

  testDatasource() {
    return checkConnection(endpointOf(this.settings));
  }
}
