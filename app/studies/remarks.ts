// The warnings and failures of an experiment's runs, as one short list.
import { type Message, message, spell } from '../core/message.ts';
import type { Warning } from '../data/wording.ts';
import { firstRuns, titleOf } from './comparison.ts';
import type { Experiment, Run } from './experiment.ts';

/** Remarks that differ in their figures alone are of one kind. */
const kindOfRemark = (remark: Warning) => spell(remark).replace(/\d[\d.,]*/g, '');

/** Each kind of remark once for each learner, after its title. Where runs differ, it is the first that has it. */
export function remarksOf({ runs }: Pick<Experiment, 'runs'>, read: (run: Run) => Warning[]): Message[] {
  const variants = firstRuns(runs).map(({ learner }) => learner);
  return variants.flatMap((learner, variant) => {
    const own = runs.filter((run) => run.variant === variant);
    const byKind = new Map<string, Warning[]>();
    for (const remark of own.flatMap(read))
      byKind.set(kindOfRemark(remark), [...(byKind.get(kindOfRemark(remark)) ?? []), remark]);
    return [...byKind.values()].map((remarks) => {
      const isAlike = remarks.every((one) => spell(one) === spell(remarks[0]));
      const where =
        isAlike && remarks.length === own.length
          ? ''
          : `, in ${remarks.length} of ${own.length} runs${isAlike ? '' : ', with the figures of the first'}`;
      return message`${titleOf(learner, variants)}${where}: ${remarks[0]}`;
    });
  });
}

export const failureOf = ({ failure }: Run): Warning[] =>
  failure && !failure.cancelled ? [failure.parts ?? failure.message] : [];
