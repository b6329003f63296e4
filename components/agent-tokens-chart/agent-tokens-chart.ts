import { property } from 'lit/decorators.js';
import type { TokenType } from '../../src/metrics/catalog.js';
import { labelText } from '../../src/metrics/labels.js';
import { parseTokenTypes } from '../../src/metrics/token-types.js';
import { ChartElement } from '../shared/chart/chart-element.js';

/**
 * Tokens over time, by type, source or model.
 * @tag agent-tokens-chart
 */
export class AgentTokensChart extends ChartElement {
  /** `type` (default), `source` or `model`. */
  @property() by?: string | null;
  /** Counts only these token types, such as `input,output`. The others are `cacheRead` and `cacheCreation`. */
  @property() types?: string | null;

  protected readonly group = 'tokens';

  protected choice(): [string, string | null | undefined] {
    return ['by', this.by];
  }

  protected override ownInputs(): unknown[] {
    return [...super.ownInputs(), this.types];
  }

  protected override tokenTypes(): TokenType[] | undefined {
    return parseTokenTypes(String(this.types ?? ''));
  }

  protected override headingDetail(): string | undefined {
    return this.tokenTypes()
      ?.map((type) => labelText(this.locale, type))
      .join(' + ');
  }
}

declare global {
  interface HTMLElementTagNameMap {
    'agent-tokens-chart': AgentTokensChart;
  }
}
