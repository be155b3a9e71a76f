// Incremental against batch training, step by step.
import { findLearner } from '../../learners/choice.ts';
import { countedFolds } from '../../studies/coverage.ts';
import type { IncrementalStudy } from '../../studies/experiment.ts';
import { inTermsOf, type StudySummary, summariseStudy } from '../../studies/incremental/summary.ts';
import type { Axis, Figure, Series } from '../figure.ts';
import { learnerStyle } from '../palette.ts';
import { subtitleOf, VECTORS_AXIS } from './parts.ts';

const METHODS = [
  ['incremental', 'incremental-svm'],
  ['batch', 'svm'],
] as const;

export function studyCurves(experiment: IncrementalStudy): StudySummary {
  return summariseStudy(countedFolds(experiment));
}

export function studyFigures(experiment: IncrementalStudy): [accuracy: Figure, size: Figure] {
  const [summary, { target }] = [studyCurves(experiment), experiment.preflight.head];
  const figureOf = (title: string, y: Axis, quantity: 'accuracy' | 'supportSize'): Figure => ({
    title,
    subtitle: subtitleOf(experiment),
    x: { title: 'Chunks seen', unit: 'count', min: 0.5, max: experiment.config.steps + 0.5 },
    y,
    series: METHODS.map(([method, learner]): Series => ({
      label: findLearner(learner).title,
      style: learnerStyle(learner),
      kind: 'marked-line',
      x: summary[method][quantity].map((_, step) => step + 1),
      y: summary[method][quantity],
      spread: summary[method][`${quantity}Sd`],
    })),
  });
  return [
    figureOf(
      inTermsOf(target, 'Accuracy'),
      { title: inTermsOf(target, 'Test accuracy'), unit: 'percent' },
      'accuracy',
    ),
    figureOf('Model size', VECTORS_AXIS, 'supportSize'),
  ];
}
