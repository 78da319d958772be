import { sum } from 'd3';
import type { Frame } from './frame';
import { LINE_HEIGHT, placeLabels, type Label, type Line } from './labels';

export function drawLabels(frame: Frame): void {
  const { context, palette, brightnessOf } = frame;
  const useFont = ({ weight, size }: Line): void => {
    context.font = `${weight} ${size}px ${palette.font}`;
  };
  const measure = (line: Line): number => {
    useFont(line);
    return context.measureText(line.text).width;
  };
  context.textAlign = 'center';
  context.textBaseline = 'middle';

  for (const label of placeLabels(frame.shown, frame, measure)) {
    const { shown, style, lines, x } = label;
    if (style === 'tab') drawTab(frame, label);
    let top = label.y - sum(lines, ({ size }) => size * LINE_HEIGHT) / 2;
    for (const line of lines) {
      const y = top + (line.size * LINE_HEIGHT) / 2 + 0.5;
      useFont(line);
      const ink = line.quiet ? palette.secondary : palette.text;
      context.fillStyle = palette.tint(ink, 0.35 + 0.65 * brightnessOf(shown.place));
      context.fillText(line.text, x, y);
      top += line.size * LINE_HEIGHT;
    }
  }
}

function drawTab({ context, palette, colouring, brightnessOf }: Frame, label: Label): void {
  const { shown, x, y, width, height } = label;
  const { colour } = colouring(shown.place, palette);
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
  context.fillStyle = palette.tint(colour, shown.place.level === 'symbol' ? 0.16 : 0.04);
  context.fill();
  context.strokeStyle = palette.tint(colour, 0.6 * brightnessOf(shown.place));
  context.lineWidth = 1;
  context.stroke();
}
