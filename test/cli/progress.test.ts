import { expect, test } from 'vitest';
import { progressLine } from '../../main/cli/progress';

const stage = (name, status, done = 0, total = 0) => ({ name, status, done, total });

test('shows the stage under way, and how far it is', () => {
  const stages = [
    stage('scan', 'done'),
    stage('parse', 'running', 500, 2000),
    stage('link', 'queued'),
  ];
  expect(progressLine({ stages }, 80)).toBe(
    `[2/3] ${'█'.repeat(6)}${'░'.repeat(18)} parse 500/2,000`,
  );
  expect(progressLine({ stages }, 20)).toHaveLength(19);
});

test('shows a job that has not begun as waiting', () => {
  expect(progressLine({ stages: [stage('scan', 'queued')] }, 80)).toBe(
    `[0/1] ${'░'.repeat(24)} waiting`,
  );
});
