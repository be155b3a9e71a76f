import { findDamage, head, importData, preview } from './datasets.ts';
import { explainExample, fields, openModel, saveModel, setDecision, supportSet } from './models.ts';
import { explainRow, predict } from './predict.ts';
import { preflight } from './preflight.ts';
import { train } from './train.ts';

/** Every job. The usual ones load in one piece as the worker starts, and the others when they are first needed. */
export const JOBS = {
  preview: () => preview,
  importData: () => importData,
  datasetHead: () => head,
  findDamage: () => findDamage,
  preflight: () => preflight,
  train: () => train,
  trainOnPipe: async () => (await import('./pipe.ts')).trainOnPipe,
  runTrials: async () => (await import('./tune.ts')).runTrials,
  fold: async () => (await import('./study.ts')).fold,
  minimality: async () => (await import('./study.ts')).minimality,
  fitTrial: async () => (await import('./fit.ts')).fitTrial,
  fitFinal: async () => (await import('./fit.ts')).fitFinal,
  fitBaseline: async () => (await import('./fit.ts')).fitBaseline,
  fitImportance: async () => (await import('./fit.ts')).fitImportance,
  fitFold: async () => (await import('./fit.ts')).fitFold,
  regions: async () => (await import('./regions.ts')).regions,
  openModel: () => openModel,
  supportSet: () => supportSet,
  evaluate: async () => (await import('./evaluate.ts')).evaluateModel,
  setDecision: () => setDecision,
  inputFields: () => fields,
  explain: () => explainExample,
  saveModel: () => saveModel,
  predict: () => predict,
  explainRow: () => explainRow,
  exportModel: async () => (await import('./export-model.ts')).writeExport,
  drawCharts: async () => (await import('./publish.ts')).drawCharts,
  previewCharts: async () => (await import('./publish.ts')).previewCharts,
  exportExperiment: async () => (await import('./publish.ts')).writeExperiment,
  outlinePlugin: async () => (await import('./plugins.ts')).outlinePlugin,
  checkPlugin: async () => (await import('./plugins.ts')).checkPlugin,
  logRounds: async () => (await import('./round-log.ts')).writeRoundLog,
  collectGarbage: async () => (await import('./collect-garbage.ts')).collectGarbage,
};
