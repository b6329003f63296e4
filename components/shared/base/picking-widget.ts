import type { CSSResultGroup } from 'lit';
import type { InputName, InputValues } from '../../../src/inputs/names.js';
import { widgetStyles } from '../ui/styles.js';
import { renderFrame, renderNoData, renderRetryButton } from './frame.js';
import { LoadController, type Run } from './load-controller.js';
import { pick } from './picks.js';
import { Widget } from './widget.js';

/** A widget with one loader, whose options and frame are filled in by a subclass's methods. */
export abstract class PickingWidget<Result, Data = Result> extends Widget<Data> {
  static override styles: CSSResultGroup = widgetStyles;

  protected abstract readonly reads: readonly InputName[];
  protected readonly loader: LoadController<Result> = new LoadController<Result>(this, {
    reads: () => this.reads,
    ownInputs: () => this.ownInputs(),
    checkInputs: () => this.checkInputs?.(),
    load: (run) => this.load(run),
    isEmpty: (result) => !!this.isEmpty?.(result),
    drawn: () => this.drawn?.(),
    drawsAtOnce: this.inputs.role === 'view',
  });

  protected abstract load(run: Run<Result>): Promise<Result | undefined>;
  protected abstract toData(result: Result): Data;
  protected abstract renderContent(result: Result): unknown;
  protected checkInputs?(): void;
  protected isEmpty?(result: Result): boolean;
  protected drawn?(): Promise<unknown> | undefined;
  protected renderSubheading?(result: Result): unknown;
  protected renderActions?(result: Result): unknown;
  protected renderProgress?(): unknown;
  protected renderIdle?(): unknown;
  protected renderLoading?(): unknown;

  protected ownInputs(): unknown[] {
    return [];
  }

  protected renderEmpty(): unknown {
    return renderNoData(this);
  }

  protected renderRecovery(): unknown {
    return renderRetryButton(this);
  }

  protected get result(): Result | undefined {
    return this.loader.result;
  }

  protected get failure() {
    return this.loader.failure;
  }

  protected get isOnScreen(): boolean {
    return this.surroundings.isOnScreen;
  }

  protected get connection(): AbortSignal {
    return this.surroundings.connection;
  }

  protected pick(picked: InputValues): void {
    pick(this, picked);
  }

  protected readData(): Data | undefined {
    return this.result === undefined ? undefined : this.toData(this.result);
  }

  protected override render() {
    const { result } = this;
    const recovery = this.renderRecovery();
    if (result === undefined)
      return renderFrame(this, { recovery, idle: this.renderIdle?.(), loading: this.renderLoading?.() });
    return renderFrame(this, {
      recovery,
      content: this.loader.isEmpty ? this.renderEmpty() : this.renderContent(result),
      ...(this.renderSubheading && { subheading: this.renderSubheading(result) }),
      progress: this.renderProgress?.(),
      actions: this.renderActions?.(result),
    });
  }
}
