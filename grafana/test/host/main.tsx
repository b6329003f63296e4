// A page with Grafana's own Scenes, panel frames and controls. `window.setup` says what it shows.
import './boot.js';
import { createTheme, ThemeContext } from '@grafana/data';
import { initPluginTranslations } from '@grafana/i18n';
import { getDataSourceSrv, locationService, LocationServiceProvider } from '@grafana/runtime';
import { sceneGraph, UrlSyncContextProvider } from '@grafana/scenes';
import { GlobalStyles, PortalContainer } from '@grafana/ui';
import * as React from 'react';
import { createRoot } from 'react-dom/client';
import { Router } from 'react-router-dom';
import { toScene } from './dashboard.js';
import { OptionsPane, SettingsPage, VariablePage } from './editors.js';
import { startServices } from './services.js';

const { dashboard, theme = 'dark', editor } = window.setup;

function App({ scene, plugins }) {
  const [mode, setMode] = React.useState(theme);
  const history = locationService.getHistory();
  const [location, setLocation] = React.useState(history.location);
  React.useLayoutEffect(() => history.listen(setLocation), [history]);
  window.setTheme = setMode;
  return (
    <ThemeContext.Provider value={React.useMemo(() => createTheme({ colors: { mode } }), [mode])}>
      <GlobalStyles />
      <LocationServiceProvider service={locationService}>
        <Router location={location} navigator={history}>
          <UrlSyncContextProvider scene={scene}>
            <div style={{ display: 'flex', gap: 16, padding: 16 }}>
              <scene.Component model={scene} />
              {editor && (
                <aside style={{ flex: '0 0 420px' }}>
                  {editor === 'panel' && (
                    <OptionsPane plugin={plugins.panel} panel={sceneGraph.findByKey(scene, 'panel-1')} />
                  )}
                  {editor === 'settings' && <SettingsPage plugin={plugins.source} />}
                  {editor === 'variable' && <VariablePage variable={scene.state.$variables.state.variables.at(-1)} />}
                </aside>
              )}
            </div>
          </UrlSyncContextProvider>
        </Router>
      </LocationServiceProvider>
      <PortalContainer />
    </ThemeContext.Provider>
  );
}

async function start() {
  const [plugins] = await Promise.all([startServices(() => window.scene), initPluginTranslations('grafana-scenes')]);
  const scene = toScene(dashboard);
  Object.assign(window, { scene, getDataSourceSrv, locationService, reactVersion: React.version });
  createRoot(document.getElementById('root')).render(<App scene={scene} plugins={plugins} />);
}

void start();
