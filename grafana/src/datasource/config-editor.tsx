import {
  onUpdateDatasourceJsonDataOption,
  onUpdateDatasourceSecureJsonDataOption,
  updateDatasourcePluginResetOption,
  type DataSourceJsonData,
  type DataSourcePluginOptionsEditorProps,
} from '@grafana/data';
import { Alert, Field, Input, SecretInput } from '@grafana/ui';
import React from 'react';

/** Grafana's proxy reads the header from these two names. */
export interface GatewayOptions extends DataSourceJsonData {
  httpHeaderName1?: string;
}
interface GatewaySecrets {
  httpHeaderValue1?: string;
}

const FIELD_WIDTH = 50;

export const EVERY_VIEWER_CAN_READ =
  'By default every Viewer in this organization can call the data source’s proxy, and so read every conversation, with or without a dashboard.';

export function ConfigEditor(props: DataSourcePluginOptionsEditorProps<GatewayOptions, GatewaySecrets>) {
  const { options, onOptionsChange } = props;
  const { url, jsonData, secureJsonData, secureJsonFields } = options;
  const hasSecret = !!secureJsonFields.httpHeaderValue1 || !!secureJsonData?.httpHeaderValue1;
  return (
    <>
      <Field
        label="URL"
        description="The gateway’s /oap, as Grafana’s server reaches it."
        required
        invalid={!!url && !/^https?:\/\/./i.test(url)}
        error="Start it with http:// or https://."
      >
        <Input
          id="oap-url"
          width={FIELD_WIDTH}
          placeholder="http://gateway:8128/oap"
          value={url}
          onChange={({ currentTarget }) =>
            onOptionsChange({ ...options, access: 'proxy', url: currentTarget.value.trim() })
          }
        />
      </Field>
      <Field
        label="Secret header"
        description="For a login in front of the gateway. Grafana’s server adds it; browsers never see its value."
        invalid={hasSecret && !jsonData.httpHeaderName1}
        error="Name the header, or its value is not sent."
      >
        <Input
          id="oap-header-name"
          width={FIELD_WIDTH}
          placeholder="Name, such as Authorization"
          value={jsonData.httpHeaderName1 ?? ''}
          onChange={onUpdateDatasourceJsonDataOption(props, 'httpHeaderName1')}
        />
      </Field>
      <Field label="Its value">
        <SecretInput
          id="oap-header-value"
          width={FIELD_WIDTH}
          isConfigured={!!secureJsonFields.httpHeaderValue1}
          value={secureJsonData?.httpHeaderValue1 ?? ''}
          onChange={onUpdateDatasourceSecureJsonDataOption(props, 'httpHeaderValue1')}
          onReset={() => updateDatasourcePluginResetOption(props, 'httpHeaderValue1')}
        />
      </Field>
      <Alert severity="warning" title="Before you start the gateway with --allow-conversations">
        {EVERY_VIEWER_CAN_READ}
      </Alert>
    </>
  );
}
