// The app has no pages. It holds the data source, the panel and the dashboards, so that they install as one.
import { AppPlugin } from '@grafana/data';

export const plugin = new AppPlugin();
