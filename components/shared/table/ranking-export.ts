import type { RankedRow } from '../../../src/metrics/rankings/ranking.js';
import { drawRanking, type RankingPicture } from '../../../src/picture/ranking.js';
import type { Widget } from '../base/widget.js';
import { openExportMenu } from '../export/menu.js';
import type { CsvFile } from '../ui/download.js';

export function open<Row extends RankedRow>(
  widget: Widget,
  button: HTMLElement,
  { picture, csv }: { picture: RankingPicture<Row>; csv: CsvFile },
): void {
  openExportMenu(widget, button, {
    name: csv.name,
    draw: (sheet) => drawRanking(sheet, picture),
    csvRows: () => csv.rows,
  });
}
