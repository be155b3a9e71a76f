// The published baselines against their authors' programs, on a9a at budget 500. The binaries are named by the
// variables KOL, BUDGETEDSVM (budgetedsvm-train, with budgetedsvm-predict beside it) and LASVM (la_svm, with la_test).
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { feed, kernelOf, newTrainer, readPlainLibsvm } from '../support/examples.ts';
import {
  available,
  budgetron,
  dataFile,
  inTurn,
  percent,
  scratch,
  seconds,
  table,
  timed,
  times,
} from './measure.ts';

const [GAMMA, BUDGET] = [0.04, 500];
const TICKS_PER_SECOND = 100;

/** Adds the processor time, user and system, of the processes that the work starts. Only Linux tells it. */
async function withCpu(work) {
  const spent = () => {
    const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13);
    return (Number(user) + Number(system)) / TICKS_PER_SECOND;
  };
  const before = spent();
  return { ...(await work()), cpu: spent() - before };
}

const figure = (text, label) => Number(new RegExp(`${label}\\s*([\\d.]+)`).exec(text)[1]) / 100;
const beside = (binary, name) => path.join(path.dirname(binary), name);

const PEERS = {
  async KOL(binary, train, test, flags) {
    const args = ['-i', train, '-gamma', GAMMA, ...flags];
    const { cpu } = await withCpu(() => timed(binary, args));
    const { text } = await timed(binary, [...args, '-t', test]);
    return { cpu, mistakes: 1 - figure(text, 'Learn ac+uracy:'), error: 1 - figure(text, 'Test ac+uracy:') };
  },
  async BUDGETEDSVM(binary, train, test, flags) {
    // Its gamma is twice ours. It makes one pass in the file's order, without a bias.
    const args = ['-g', 2 * GAMMA, '-e', 1, '-r', 0, '-b', 0, '-D', 123, ...flags, train, scratch('model')];
    const { cpu } = await withCpu(() => timed(binary, args));
    const predict = beside(binary, 'budgetedsvm-predict');
    const { text } = await timed(predict, ['-v', 1, test, scratch('model'), scratch('labels')]);
    return { cpu, error: figure(text, 'error rate:') };
  },
  async LASVM(binary, train, test, flags) {
    const { cpu } = await withCpu(() => timed(binary, ['-g', GAMMA, ...flags, train, scratch('model')]));
    const { text } = await timed(beside(binary, 'la_test'), [test, scratch('model'), scratch('labels')]);
    return { cpu, error: 1 - figure(text, 'accuracy=') };
  },
};

const DUELS = [
  ['bpa', { budget: BUDGET, C: 1 }, 'KOL', `-opt kernel-bpas -B ${BUDGET} -cbpas 1`],
  ['bpa', { budget: BUDGET, C: 0.1 }, 'KOL', `-opt kernel-bpas -B ${BUDGET} -cbpas 0.1`],
  [
    'bogd',
    { budget: BUDGET, rate: 0.5, lambda: 0.001 },
    'KOL',
    `-opt kernel-bogd -B ${BUDGET} -eta 0.5 -lambda 0.001`,
  ],
  [
    'bogd',
    { budget: BUDGET, rate: 0.2, lambda: 0.005 },
    'KOL',
    `-opt kernel-bogd -B ${BUDGET} -eta 0.2 -lambda 0.005`,
  ],
  // KOL does not divide its features by √B.
  ['fogd', { budget: BUDGET, rate: 0.5 }, 'KOL', `-opt kernel-fogd -D ${BUDGET} -eta ${0.5 / BUDGET}`],
  ['nogd', { budget: BUDGET }, 'KOL', `-opt kernel-nogd -B ${BUDGET} -knogd ${BUDGET}`],
  ['nogd', { budget: BUDGET, rank: 100 }, 'KOL', `-opt kernel-nogd -B ${BUDGET} -knogd 100`],
  ['bsgd', { budget: BUDGET, lambda: 0.0001 }, 'BUDGETEDSVM', `-A 4 -B ${BUDGET} -L 0.0001`],
  ['lasvm', { C: 1 }, 'LASVM', '-c 1'],
];

export async function baselines() {
  const [train, test] = [dataFile('a9a.svm'), dataFile('a9a.test.svm')];
  if (!train || !test || !available(existsSync('/proc/self/stat'), 'processor times, which need Linux'))
    return;
  for (const name in PEERS)
    available(process.env[name], `a peer, since the variable ${name} does not name its binary`);
  const { examples, classes } = readPlainLibsvm(train);
  const kernel = kernelOf('gaussian', { gamma: GAMMA });
  const row = table(
    'Learner',
    'Peer',
    'Work, ours',
    'Theirs',
    'Ratio',
    'Whole',
    'Mistakes, ours',
    'Theirs',
    'Test error, ours',
    'Theirs',
  );
  for (const [name, parameters, peer, flags] of DUELS) {
    const settings = Object.entries(parameters).map((pair) => pair.join('='));
    const command = [
      'train',
      train,
      '--order',
      'file',
      '--gamma',
      GAMMA,
      '--learner',
      [name, ...settings].join(':'),
    ];
    const learn = () => {
      const before = process.cpuUsage();
      feed(newTrainer(name, { parameters, kernel, classes }), examples);
      const { user, system } = process.cpuUsage(before);
      return { cpu: (user + system) / 1e6 };
    };
    const binary = process.env[peer];
    const [work, whole, theirs = {}] = await inTurn([
      learn,
      () => withCpu(() => budgetron(...command)),
      binary && (() => PEERS[peer](binary, train, test, flags.split(' '))),
    ]);
    const tested = await budgetron(...command, '--test', test);
    row(
      ...[`${name} ${settings.join(' ')}`, peer, seconds(work.cpu), seconds(theirs.cpu)],
      ...[times(theirs.cpu / work.cpu), times(theirs.cpu / whole.cpu)],
      ...[
        tested.mistakes / tested.examples,
        theirs.mistakes,
        tested.test.errors / tested.test.examples,
        theirs.error,
      ].map(percent),
    );
  }
}
